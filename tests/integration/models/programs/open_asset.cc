// Opens a model through Android's own asset manager, built for the host. The functions below are
// the thin layer that libandroid puts over it.
#include <androidfw/Asset.h>
#include <androidfw/AssetManager.h>

#include "models/net.h"

struct AAsset {
  android::Asset *inner;
};

AAsset *AAssetManager_open(AAssetManager *manager, const char *name, int) {
  auto *assets = static_cast<android::AssetManager *>(manager);
  android::Asset *inner = assets->open(name, android::Asset::ACCESS_STREAMING);
  return inner ? new AAsset{inner} : nullptr;
}
off64_t AAsset_getLength64(AAsset *asset) { return asset->inner->getLength(); }
int AAsset_openFileDescriptor64(AAsset *asset, off64_t *start, off64_t *length) {
  return asset->inner->openFileDescriptor(start, length);
}
int AAsset_read(AAsset *asset, void *out, size_t count) { return asset->inner->read(out, count); }
void AAsset_close(AAsset *asset) {
  delete asset->inner;
  delete asset;
}

// open_asset APK manager|path OUTPUT
int main(int, char **arguments) {
  android::AssetManager assets;
  droidbuild_model model;
  if (!strcmp(arguments[2], "manager")) {
    assets.addAssetPath(android::String8(arguments[1]), nullptr);
    droidbuild_model_open(&model, &net_asset, &assets);
  } else {
    droidbuild_model_open_apk(&model, &net_asset, arguments[1]);
  }
  if (!model.data) return printf("%s", model.error), 1;
  FILE *output = fopen(arguments[3], "wb");
  fwrite(model.data, 1, model.size, output);
  fclose(output);
  printf("%s at %d", model.copied ? "copied" : "mapped", int(uintptr_t(model.data) % 16));
  droidbuild_model_close(&model);
}
