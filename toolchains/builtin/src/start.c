/* The start-up object: of a shared library, or with EXECUTABLE of a program. */
#include <stdint.h>

#define HIDDEN __attribute__((visibility("hidden")))

int __cxa_atexit(void (*)(void*), void*, void*);
void __cxa_finalize(void*);
int __register_atfork(void (*)(void), void (*)(void), void (*)(void), void*);

/* Tells tools which API level the file was built for. */
__attribute__((used, section(".note.android.ident"), aligned(4))) static const struct {
  uint32_t name_size, description_size, type;
  char name[8];
  uint32_t api;
} android_ident = {8, 4, 1, "Android", __ANDROID_API__};

/* Handlers are registered under this address, so that unloading a library removes its own. */
HIDDEN void* const __dso_handle = (void*)&__dso_handle;

static void call(void* function) {
  if (function) ((void (*)(void))function)();
}

HIDDEN int atexit(void (*function)(void)) {
  return __cxa_atexit(call, (void*)function, (void*)&__dso_handle);
}

#if __ANDROID_API__ >= 23
HIDDEN int pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void)) {
  return __register_atfork(prepare, parent, child, (void*)&__dso_handle);
}
#endif

#ifndef EXECUTABLE

__attribute__((destructor)) static void unload(void) { __cxa_finalize((void*)&__dso_handle); }

#else

int main(int, char**, char**);
void __libc_init(void*, void*, int (*)(int, char**, char**), void*);
extern HIDDEN void (*__fini_array_start[])(void), (*__fini_array_end[])(void);

static void run_destructors(void) {
  for (void (**next)(void) = __fini_array_end; next != __fini_array_start;) (*--next)();
}

/* This object is linked first, so the handler is registered first and runs last. */
__attribute__((constructor)) static void register_destructors(void) { atexit(run_destructors); }

__attribute__((used)) HIDDEN void __start_program(void* stack) {
  static void* no_arrays[8]; /* The dynamic linker has run the constructors. */
  __libc_init(stack, 0, main, no_arrays);
}

__attribute__((naked)) void _start(void) {
#if defined(__aarch64__)
  __asm__("mov x29, #0; mov x30, #0; mov x0, sp; b __start_program");
#elif defined(__arm__)
  __asm__("mov r0, sp; b __start_program");
#elif defined(__x86_64__)
  __asm__("xor %ebp, %ebp; mov %rsp, %rdi; and $-16, %rsp; call __start_program");
#else
  __asm__("mov %esp, %eax; and $-16, %esp; sub $12, %esp; push %eax; call __start_program");
#endif
}

#endif
