#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>
#include <linux/times.h>

__BEGIN_DECLS

clock_t times(struct tms*);

__END_DECLS
