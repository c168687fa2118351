#pragma once

#include <sys/cdefs.h>
#include <linux/errno.h>

#define ENOTSUP EOPNOTSUPP
#define errno (*__errno())

__BEGIN_DECLS

int* __errno(void) __attribute_const__;

__END_DECLS
