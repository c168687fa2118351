#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>

#if defined(__arm__) || defined(__aarch64__)
#define FE_INVALID 0x01
#define FE_DIVBYZERO 0x02
#define FE_OVERFLOW 0x04
#define FE_UNDERFLOW 0x08
#define FE_INEXACT 0x10
#define FE_DENORMAL 0x80
#define FE_ALL_EXCEPT 0x9f
#define FE_TONEAREST 0
#define FE_UPWARD 1
#define FE_DOWNWARD 2
#define FE_TOWARDZERO 3
#else
#define FE_INVALID 0x01
#define FE_DENORMAL 0x02
#define FE_DIVBYZERO 0x04
#define FE_OVERFLOW 0x08
#define FE_UNDERFLOW 0x10
#define FE_INEXACT 0x20
#define FE_ALL_EXCEPT 0x3f
#define FE_TONEAREST 0
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00
#endif

#if defined(__aarch64__)
typedef struct { uint32_t __control, __status; } fenv_t;
typedef uint32_t fexcept_t;
#elif defined(__arm__)
typedef uint32_t fenv_t, fexcept_t;
#elif defined(__x86_64__)
typedef struct {
  struct { uint32_t __control, __status, __tag, __others[4]; } __x87;
  uint32_t __mxcsr;
} fenv_t;
typedef uint32_t fexcept_t;
#else
typedef struct {
  uint16_t __control, __mxcsr_hi, __status, __mxcsr_lo;
  uint32_t __tag;
  char __other[16];
} fenv_t;
typedef uint16_t fexcept_t;
#endif

__BEGIN_DECLS

extern const fenv_t __fe_dfl_env;
#define FE_DFL_ENV (&__fe_dfl_env)

int feclearexcept(int), feraiseexcept(int), fetestexcept(int);
int fegetexceptflag(fexcept_t*, int), fesetexceptflag(const fexcept_t*, int);
int fegetround(void), fesetround(int);
int fegetenv(fenv_t*), feholdexcept(fenv_t*), fesetenv(const fenv_t*), feupdateenv(const fenv_t*);
int feenableexcept(int), fedisableexcept(int), fegetexcept(void);

__END_DECLS
