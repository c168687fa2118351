#pragma once

#include <sys/cdefs.h>
#include <fcntl.h>
#include <sys/types.h>

__BEGIN_DECLS

int flock(int, int);

__END_DECLS
