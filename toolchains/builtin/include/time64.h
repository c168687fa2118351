#pragma once

#include <sys/cdefs.h>
#include <stdint.h>
#include <time.h>

#ifdef __LP64__
#error "time64.h is for the 32-bit ABIs; here time_t has 64 bits already."
#endif

typedef int64_t time64_t;

__BEGIN_DECLS

time64_t mktime64(const struct tm*), timegm64(const struct tm*), timelocal64(const struct tm*);
struct tm *gmtime64(const time64_t*), *gmtime64_r(const time64_t*, struct tm*);
struct tm *localtime64(const time64_t*), *localtime64_r(const time64_t*, struct tm*);

__END_DECLS
