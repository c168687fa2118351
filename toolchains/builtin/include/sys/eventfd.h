#pragma once

#include <sys/cdefs.h>
#include <fcntl.h>
#include <linux/eventfd.h>

typedef uint64_t eventfd_t;

__BEGIN_DECLS

int eventfd(unsigned, int), eventfd_read(int, eventfd_t*), eventfd_write(int, eventfd_t);

__END_DECLS
