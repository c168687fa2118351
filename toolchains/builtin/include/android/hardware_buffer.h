#pragma once

#include <sys/cdefs.h>
#include <inttypes.h>
#include <android/rect.h>

enum AHardwareBuffer_Format {
  AHARDWAREBUFFER_FORMAT_R8G8B8A8_UNORM = 1, AHARDWAREBUFFER_FORMAT_R8G8B8X8_UNORM = 2,
  AHARDWAREBUFFER_FORMAT_R8G8B8_UNORM = 3, AHARDWAREBUFFER_FORMAT_R5G6B5_UNORM = 4,
  AHARDWAREBUFFER_FORMAT_R16G16B16A16_FLOAT = 0x16, AHARDWAREBUFFER_FORMAT_BLOB = 0x21,
  AHARDWAREBUFFER_FORMAT_Y8Cb8Cr8_420 = 0x23, AHARDWAREBUFFER_FORMAT_R10G10B10A2_UNORM = 0x2b,
  AHARDWAREBUFFER_FORMAT_D16_UNORM = 0x30, AHARDWAREBUFFER_FORMAT_D24_UNORM = 0x31,
  AHARDWAREBUFFER_FORMAT_D24_UNORM_S8_UINT = 0x32, AHARDWAREBUFFER_FORMAT_D32_FLOAT = 0x33,
  AHARDWAREBUFFER_FORMAT_D32_FLOAT_S8_UINT = 0x34, AHARDWAREBUFFER_FORMAT_S8_UINT = 0x35,
};
enum AHardwareBuffer_UsageFlags {
  AHARDWAREBUFFER_USAGE_CPU_READ_NEVER = 0, AHARDWAREBUFFER_USAGE_CPU_READ_RARELY = 2,
  AHARDWAREBUFFER_USAGE_CPU_READ_OFTEN = 3, AHARDWAREBUFFER_USAGE_CPU_READ_MASK = 0xf,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_NEVER = 0, AHARDWAREBUFFER_USAGE_CPU_WRITE_RARELY = 0x20,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_OFTEN = 0x30, AHARDWAREBUFFER_USAGE_CPU_WRITE_MASK = 0xf0,
  AHARDWAREBUFFER_USAGE_GPU_SAMPLED_IMAGE = 0x100, AHARDWAREBUFFER_USAGE_GPU_FRAMEBUFFER = 0x200,
  AHARDWAREBUFFER_USAGE_GPU_COLOR_OUTPUT = 0x200, AHARDWAREBUFFER_USAGE_COMPOSER_OVERLAY = 0x800,
  AHARDWAREBUFFER_USAGE_PROTECTED_CONTENT = 0x4000, AHARDWAREBUFFER_USAGE_VIDEO_ENCODE = 0x10000,
  AHARDWAREBUFFER_USAGE_SENSOR_DIRECT_DATA = 0x800000,
  AHARDWAREBUFFER_USAGE_GPU_DATA_BUFFER = 0x1000000, AHARDWAREBUFFER_USAGE_GPU_CUBE_MAP = 0x2000000,
  AHARDWAREBUFFER_USAGE_GPU_MIPMAP_COMPLETE = 0x4000000,
  AHARDWAREBUFFER_USAGE_VENDOR_4 = 0x1000000000000,
};

typedef struct AHardwareBuffer AHardwareBuffer;

typedef struct AHardwareBuffer_Desc {
  uint32_t width, height, layers, format;
  uint64_t usage;
  uint32_t stride, rfu0;
  uint64_t rfu1;
} AHardwareBuffer_Desc;

typedef struct AHardwareBuffer_Plane {
  void* data;
  uint32_t pixelStride, rowStride;
} AHardwareBuffer_Plane;

typedef struct AHardwareBuffer_Planes {
  uint32_t planeCount;
  AHardwareBuffer_Plane planes[4];
} AHardwareBuffer_Planes;

__BEGIN_DECLS

int AHardwareBuffer_allocate(const AHardwareBuffer_Desc*, AHardwareBuffer**) __INTRODUCED_IN(26);
void AHardwareBuffer_acquire(AHardwareBuffer*) __INTRODUCED_IN(26);
void AHardwareBuffer_release(AHardwareBuffer*) __INTRODUCED_IN(26);
void AHardwareBuffer_describe(const AHardwareBuffer*, AHardwareBuffer_Desc*) __INTRODUCED_IN(26);
int AHardwareBuffer_lock(AHardwareBuffer*, uint64_t, int32_t, const ARect*, void**)
    __INTRODUCED_IN(26);
int AHardwareBuffer_unlock(AHardwareBuffer*, int32_t*) __INTRODUCED_IN(26);
int AHardwareBuffer_lockPlanes(AHardwareBuffer*, uint64_t, int32_t, const ARect*,
                               AHardwareBuffer_Planes*) __INTRODUCED_IN(29);
int AHardwareBuffer_isSupported(const AHardwareBuffer_Desc*) __INTRODUCED_IN(29);

__END_DECLS
