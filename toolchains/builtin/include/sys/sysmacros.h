#pragma once

#include <sys/cdefs.h>

#define __DEVICE_BITS(value, mask) (__BIONIC_CAST(static_cast, unsigned long long, value) & (mask))
#define makedev(high, low)                                                    \
  (__DEVICE_BITS(high, 0xfffff000) << 32 | __DEVICE_BITS(high, 0xfff) << 8 |  \
   __DEVICE_BITS(low, 0xffffff00) << 12 | __DEVICE_BITS(low, 0xff))
#define major(device) \
  ((unsigned)(__DEVICE_BITS(device, 0xfffffULL << 44) >> 32 | __DEVICE_BITS(device, 0xfff00) >> 8))
#define minor(device) \
  ((unsigned)(__DEVICE_BITS(device, 0xffffffULL << 20) >> 12 | __DEVICE_BITS(device, 0xff)))
