#pragma once

#include <sys/cdefs.h>
#include <sys/time.h>
#include <xlocale.h>

#define CLOCKS_PER_SEC 1000000
#define TIME_UTC 1

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
  long tm_gmtoff;
  const char* tm_zone;
};

struct sigevent;

__BEGIN_DECLS

extern char* tzname[];
extern int daylight;
extern long timezone;
void tzset(void);

time_t time(time_t*), mktime(struct tm*), timegm(struct tm*), timelocal(struct tm*);
clock_t clock(void);
double difftime(time_t, time_t);
struct tm *gmtime(const time_t*), *gmtime_r(const time_t*, struct tm*);
struct tm *localtime(const time_t*), *localtime_r(const time_t*, struct tm*);
char *asctime(const struct tm*), *asctime_r(const struct tm*, char*);
char *ctime(const time_t*), *ctime_r(const time_t*, char*);
size_t strftime(char*, size_t, const char*, const struct tm*);
size_t strftime_l(char*, size_t, const char*, const struct tm*, locale_t);
char* strptime(const char*, const char*, struct tm*);
int timespec_get(struct timespec*, int) __INTRODUCED_IN(29);
int timespec_getres(struct timespec*, int) __INTRODUCED_IN(35);

int nanosleep(const struct timespec*, struct timespec*);
int clock_nanosleep(clockid_t, int, const struct timespec*, struct timespec*);
int clock_getres(clockid_t, struct timespec*), clock_gettime(clockid_t, struct timespec*);
int clock_settime(clockid_t, const struct timespec*);
int clock_getcpuclockid(pid_t, clockid_t*) __INTRODUCED_IN(23);
int timer_create(clockid_t, struct sigevent*, timer_t*), timer_delete(timer_t);
int timer_settime(timer_t, int, const struct itimerspec*, struct itimerspec*);
int timer_gettime(timer_t, struct itimerspec*), timer_getoverrun(timer_t);

__END_DECLS
