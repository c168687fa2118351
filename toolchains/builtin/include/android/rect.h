#pragma once

#include <sys/cdefs.h>
#include <stdint.h>

typedef struct ARect {
  int32_t left, top, right, bottom;
} ARect;
