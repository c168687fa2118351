#pragma once

#include <sys/cdefs.h>
#include <signal.h>
#include <linux/signalfd.h>

__BEGIN_DECLS

int signalfd(int, const sigset_t*, int);

__END_DECLS
