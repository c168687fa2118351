#include <android/log.h>
#include <android/native_activity.h>
#include <stdio.h>

#include "classify.h"

static const float kFeatures[FEATURES] = {0.5f, -1.0f, 2.0f, 0.25f};

/* Runs the model and closes it. Writes the scores, or what went wrong. */
static int describe_result(droidbuild_model *model, char *text, size_t size) {
  float scores[CLASSES];
  const char *error = model->data ? classify(model, kFeatures, scores) : model->error;
  if (error) {
    snprintf(text, size, "%s", error);
  } else {
    snprintf(text, size, "%.6f %.6f %.6f", scores[0], scores[1], scores[2]);
  }
  droidbuild_model_close(model);
  return error == NULL;
}

void ANativeActivity_onCreate(ANativeActivity *activity, void *state, size_t state_size) {
  (void)state, (void)state_size;
  droidbuild_model model;
  char text[256];
  droidbuild_model_open(&model, &weights_asset, activity->assetManager);
  int good = describe_result(&model, text, sizeof text);
  __android_log_write(good ? ANDROID_LOG_INFO : ANDROID_LOG_ERROR, "classifier", text);
}

/* The same without an activity. */
int self_test(const char *apk_path) {
  droidbuild_model model;
  char text[256];
  droidbuild_model_open_apk(&model, &weights_asset, apk_path);
  int good = describe_result(&model, text, sizeof text) && !model.copied;
  puts(text);
  return good ? 0 : 1;
}
