#pragma once

#include <sys/cdefs.h>

__BEGIN_DECLS

int ioctl(int, int, ...);
/* Many requests do not fit an int. The overload takes them without a conversion warning. */
int ioctl(int, unsigned, ...) __RENAME(ioctl) __attribute__((__overloadable__, __enable_if__(1, "")));

__END_DECLS
