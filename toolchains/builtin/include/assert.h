/* No include guard: each inclusion looks at NDEBUG afresh. */

#include <sys/cdefs.h>

#undef assert
#ifdef NDEBUG
#define assert(...) __BIONIC_CAST(static_cast, void, 0)
#else
#define assert(...)                                    \
  ((__VA_ARGS__) ? __BIONIC_CAST(static_cast, void, 0) \
                 : __assert2(__FILE__, __LINE__, __PRETTY_FUNCTION__, #__VA_ARGS__))
#endif

#if !defined(__cplusplus) && __STDC_VERSION__ >= 201112L && __STDC_VERSION__ < 202311L
#undef static_assert
#define static_assert _Static_assert
#endif

__BEGIN_DECLS

void __assert(const char*, int, const char*) __noreturn;
void __assert2(const char*, int, const char*, const char*) __noreturn;

__END_DECLS
