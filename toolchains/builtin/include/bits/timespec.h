#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>

/* The kernel's linux/time.h honours the same guard. */
#ifndef _STRUCT_TIMESPEC
#define _STRUCT_TIMESPEC
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};
#endif
