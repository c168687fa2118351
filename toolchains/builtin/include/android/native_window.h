#pragma once

#include <sys/cdefs.h>
#include <stdbool.h>
#include <stdint.h>
#include <android/hardware_buffer.h>
#include <android/rect.h>

enum ANativeWindow_LegacyFormat {
  WINDOW_FORMAT_RGBA_8888 = 1, WINDOW_FORMAT_RGBX_8888 = 2, WINDOW_FORMAT_RGB_565 = 4,
};
enum ANativeWindowTransform {
  ANATIVEWINDOW_TRANSFORM_IDENTITY = 0, ANATIVEWINDOW_TRANSFORM_MIRROR_HORIZONTAL = 1,
  ANATIVEWINDOW_TRANSFORM_MIRROR_VERTICAL = 2, ANATIVEWINDOW_TRANSFORM_ROTATE_180 = 3,
  ANATIVEWINDOW_TRANSFORM_ROTATE_90 = 4, ANATIVEWINDOW_TRANSFORM_ROTATE_270 = 7,
};

typedef struct ANativeWindow ANativeWindow;

typedef struct ANativeWindow_Buffer {
  int32_t width, height, stride, format;
  void* bits;
  uint32_t reserved[6];
} ANativeWindow_Buffer;

__BEGIN_DECLS

void ANativeWindow_acquire(ANativeWindow*), ANativeWindow_release(ANativeWindow*);
int32_t ANativeWindow_getWidth(ANativeWindow*), ANativeWindow_getHeight(ANativeWindow*);
int32_t ANativeWindow_getFormat(ANativeWindow*);
int32_t ANativeWindow_setBuffersGeometry(ANativeWindow*, int32_t, int32_t, int32_t);
int32_t ANativeWindow_lock(ANativeWindow*, ANativeWindow_Buffer*, ARect*);
int32_t ANativeWindow_unlockAndPost(ANativeWindow*);
int32_t ANativeWindow_setBuffersTransform(ANativeWindow*, int32_t) __INTRODUCED_IN(26);

__END_DECLS
