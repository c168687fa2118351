#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>

__BEGIN_DECLS

ssize_t sendfile(int, int, off_t*, size_t) __LARGE_FILE(sendfile64);
ssize_t sendfile64(int, int, off64_t*, size_t);

__END_DECLS
