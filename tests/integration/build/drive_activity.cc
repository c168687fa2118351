// Plays Android's part for the native template: its real asset manager opens the model in the
// APK, and a fake window and input queue stand in for the screen.
#include <android/log.h>
#include <android/native_activity.h>
#include <androidfw/Asset.h>
#include <androidfw/AssetManager.h>

#include <cstdio>
#include <deque>
#include <vector>

struct AAsset {
  android::Asset *inner;
};
struct AInputEvent {
  int type;
  float x, y;
};
struct AInputQueue {
  std::deque<AInputEvent *> waiting;
  ALooper_callbackFunc callback;
  void *data;
};
struct ANativeWindow {
  int width = 100, height = 200, stride = 128;
  std::vector<uint32_t> pixels = std::vector<uint32_t>(stride * height);
};

AAsset *AAssetManager_open(AAssetManager *manager, const char *name, int) {
  auto *inner = static_cast<android::AssetManager *>(manager)->open(name, android::Asset::ACCESS_RANDOM);
  return inner ? new AAsset{inner} : nullptr;
}
off64_t AAsset_getLength64(AAsset *asset) { return asset->inner->getLength(); }
int AAsset_openFileDescriptor64(AAsset *asset, off64_t *start, off64_t *length) {
  int descriptor = asset->inner->openFileDescriptor(start, length);
  printf("descriptor %s, offset in its page %ld\n", descriptor < 0 ? "refused" : "given", *start % 16384);
  return descriptor;
}
int AAsset_read(AAsset *, void *, size_t) { return -1; }
void AAsset_close(AAsset *asset) { delete asset->inner, delete asset; }

int32_t ANativeWindow_setBuffersGeometry(ANativeWindow *, int32_t, int32_t, int32_t) { return 0; }
int32_t ANativeWindow_getWidth(ANativeWindow *window) { return window->width; }
int32_t ANativeWindow_getHeight(ANativeWindow *window) { return window->height; }
int32_t ANativeWindow_lock(ANativeWindow *window, ANativeWindow_Buffer *buffer, ARect *) {
  *buffer = {window->width, window->height, window->stride, 2, window->pixels.data()};
  return 0;
}
int32_t ANativeWindow_unlockAndPost(ANativeWindow *window) {
  return printf("drew %08x\n", window->pixels[window->stride * (window->height - 1)]), 0;
}

ALooper *ALooper_forThread() { return nullptr; }
void AInputQueue_attachLooper(AInputQueue *queue, ALooper *, int, ALooper_callbackFunc callback, void *data) {
  queue->callback = callback, queue->data = data;
}
void AInputQueue_detachLooper(AInputQueue *) {}
int32_t AInputQueue_getEvent(AInputQueue *queue, AInputEvent **event) {
  if (queue->waiting.empty()) return -1;
  *event = queue->waiting.front();
  queue->waiting.pop_front();
  return 0;
}
int32_t AInputQueue_preDispatchEvent(AInputQueue *, AInputEvent *) { return 0; }
void AInputQueue_finishEvent(AInputQueue *, AInputEvent *, int handled) { printf("finished %d\n", handled); }
int32_t AInputEvent_getType(const AInputEvent *event) { return event->type; }
float AMotionEvent_getX(const AInputEvent *event, size_t) { return event->x; }
float AMotionEvent_getY(const AInputEvent *event, size_t) { return event->y; }
void ANativeActivity_finish(ANativeActivity *) { puts("gave up"); }

int __android_log_print(int, const char *, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  return puts("");
}

int main(int, char **arguments) {
  android::AssetManager assets;
  assets.addAssetPath(android::String8(arguments[1]), nullptr);
  ANativeActivityCallbacks on = {};
  ANativeActivity activity = {};
  activity.callbacks = &on;
  activity.assetManager = &assets;
  ANativeActivity_onCreate(&activity, nullptr, 0);
  if (!on.onDestroy) return 0;

  ANativeWindow window;
  AInputEvent touch = {AINPUT_EVENT_TYPE_MOTION, 100, 0}, back = {AINPUT_EVENT_TYPE_KEY};
  AInputQueue queue = {{&touch, &back}};
  on.onInputQueueCreated(&activity, &queue);
  on.onNativeWindowCreated(&activity, &window);
  printf("still listening %d\n", queue.callback(0, 0, queue.data));
  on.onNativeWindowDestroyed(&activity, &window);
  on.onInputQueueDestroyed(&activity, &queue);
  on.onDestroy(&activity);
}
