#pragma once

#include <sys/cdefs.h>

#define complex _Complex
#define _Complex_I (__extension__ 1.0iF)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

__BEGIN_DECLS

/* The functions came in two releases, and which came when depends on the type. */
#define __COMPLEX_FUNCTIONS(T, s, trigonometry)                                      \
  __INTRODUCED_IN(23) T cabs##s(T complex), carg##s(T complex), cimag##s(T complex), \
      creal##s(T complex);                                                           \
  __INTRODUCED_IN(23) T complex conj##s(T complex), cproj##s(T complex),             \
      csqrt##s(T complex);                                                           \
  __INTRODUCED_IN(trigonometry) T complex cacos##s(T complex), casin##s(T complex),  \
      catan##s(T complex), ccos##s(T complex), csin##s(T complex),                   \
      ctan##s(T complex), cacosh##s(T complex), casinh##s(T complex),                \
      catanh##s(T complex), ccosh##s(T complex), csinh##s(T complex),                \
      ctanh##s(T complex), cexp##s(T complex);                                       \
  __INTRODUCED_IN(26) T complex clog##s(T complex), cpow##s(T complex, T complex)
__COMPLEX_FUNCTIONS(double, , 23);
__COMPLEX_FUNCTIONS(float, f, 23);
__COMPLEX_FUNCTIONS(long double, l, 26);
#undef __COMPLEX_FUNCTIONS

__END_DECLS
