#pragma once

#include <sys/cdefs.h>
#include <jni.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  ANDROID_BITMAP_RESULT_SUCCESS = 0, ANDROID_BITMAP_RESULT_BAD_PARAMETER = -1,
  ANDROID_BITMAP_RESULT_JNI_EXCEPTION = -2, ANDROID_BITMAP_RESULT_ALLOCATION_FAILED = -3,
};
enum AndroidBitmapFormat {
  ANDROID_BITMAP_FORMAT_NONE = 0, ANDROID_BITMAP_FORMAT_RGBA_8888 = 1,
  ANDROID_BITMAP_FORMAT_RGB_565 = 4, ANDROID_BITMAP_FORMAT_RGBA_4444 = 7,
  ANDROID_BITMAP_FORMAT_A_8 = 8, ANDROID_BITMAP_FORMAT_RGBA_F16 = 9,
  ANDROID_BITMAP_FORMAT_RGBA_1010102 = 10,
};
enum {
  ANDROID_BITMAP_FLAGS_ALPHA_PREMUL = 0, ANDROID_BITMAP_FLAGS_ALPHA_OPAQUE = 1,
  ANDROID_BITMAP_FLAGS_ALPHA_UNPREMUL = 2, ANDROID_BITMAP_FLAGS_ALPHA_MASK = 3,
  ANDROID_BITMAP_FLAGS_ALPHA_SHIFT = 0,
};

typedef struct {
  uint32_t width, height, stride;
  int32_t format;
  uint32_t flags;
} AndroidBitmapInfo;

__BEGIN_DECLS

int AndroidBitmap_getInfo(JNIEnv*, jobject, AndroidBitmapInfo*);
int AndroidBitmap_lockPixels(JNIEnv*, jobject, void**), AndroidBitmap_unlockPixels(JNIEnv*, jobject);

__END_DECLS
