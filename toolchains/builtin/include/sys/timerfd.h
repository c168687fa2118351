#pragma once

#include <sys/cdefs.h>
#include <fcntl.h>
#include <time.h>
#include <sys/types.h>
#include <linux/timerfd.h>

__BEGIN_DECLS

int timerfd_create(clockid_t, int), timerfd_gettime(int, struct itimerspec*);
int timerfd_settime(int, int, const struct itimerspec*, struct itimerspec*);

__END_DECLS
