#pragma once

#include <sys/cdefs.h>

#if defined(__aarch64__)
#define _JBLEN 32
#elif defined(__arm__)
#define _JBLEN 64
#elif defined(__x86_64__)
#define _JBLEN 11
#else
#define _JBLEN 10
#endif

typedef long jmp_buf[_JBLEN];
typedef long sigjmp_buf[_JBLEN + 1];

__BEGIN_DECLS

int setjmp(jmp_buf) __returns_twice;
int _setjmp(jmp_buf) __returns_twice;
int sigsetjmp(sigjmp_buf, int) __returns_twice;
void longjmp(jmp_buf, int) __noreturn;
void _longjmp(jmp_buf, int) __noreturn;
void siglongjmp(sigjmp_buf, int) __noreturn;
#define setjmp(buffer) setjmp(buffer)

__END_DECLS
