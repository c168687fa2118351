/* Thread-local variables below API 29, where Android's linker has none: the compiler turns each
 * access into a call to __emutls_get_address. A thread takes no lock once it has its copy. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The compiler makes one of these for each variable. */
struct variable {
  size_t size, alignment;
  size_t number; /* From 1; 0 until the first use. */
  const void* initial_value;
};

struct copies {
  size_t capacity;
  int spared; /* See release(). */
  void* of[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t key;
static size_t variable_count;

/* Other keys' destructors, among them the one that runs C++'s below API 23, may still use the
 * variables. Setting the key again puts this off until their round is over. */
static void release(void* pointer) {
  struct copies* copies = pointer;
  if (!copies->spared++) {
    pthread_setspecific(key, copies);
    return;
  }
  for (size_t i = 0; i < copies->capacity; i++) free(copies->of[i]);
  free(copies);
}

/* A thread that ends after dlclose must not call release(), which is gone by then. The priority
 * puts this after the library's other destructors. */
__attribute__((destructor(101))) static void unload(void) {
  if (variable_count) pthread_key_delete(key);
}

static size_t assign_number(struct variable* variable) {
  pthread_mutex_lock(&lock);
  if (!variable->number) {
    if (!variable_count && pthread_key_create(&key, release)) abort();
    __atomic_store_n(&variable->number, ++variable_count, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&lock);
  return variable->number;
}

__attribute__((noinline)) static void* make_copy(struct variable* variable) {
  size_t number = assign_number(variable);
  struct copies* copies = pthread_getspecific(key);
  if (!copies || number > copies->capacity) {
    size_t old_size = copies ? sizeof *copies + copies->capacity * sizeof(void*) : 0;
    size_t capacity = 2 * number, size = sizeof *copies + capacity * sizeof(void*);
    if (!(copies = realloc(copies, size))) abort();
    memset((char*)copies + old_size, 0, size - old_size);
    copies->capacity = capacity;
    pthread_setspecific(key, copies);
  }
  void* copy;
  size_t alignment = variable->alignment > sizeof(void*) ? variable->alignment : sizeof(void*);
  if (posix_memalign(&copy, alignment, variable->size ? variable->size : 1)) abort();
  if (variable->initial_value) {
    memcpy(copy, variable->initial_value, variable->size);
  } else {
    memset(copy, 0, variable->size);
  }
  return copies->of[number - 1] = copy;
}

void* __emutls_get_address(struct variable* variable) {
  size_t number = __atomic_load_n(&variable->number, __ATOMIC_ACQUIRE);
  struct copies* copies = number ? pthread_getspecific(key) : NULL;
  void* copy = copies && number <= copies->capacity ? copies->of[number - 1] : NULL;
  return copy ? copy : make_copy(variable);
}
