#pragma once

#include <sys/cdefs.h>

typedef struct {
  unsigned char __opaque[sizeof(long)];
} mbstate_t;
