#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>

typedef struct AAssetManager AAssetManager;
typedef struct AAssetDir AAssetDir;
typedef struct AAsset AAsset;

enum {
  AASSET_MODE_UNKNOWN = 0, AASSET_MODE_RANDOM, AASSET_MODE_STREAMING, AASSET_MODE_BUFFER,
};

__BEGIN_DECLS

AAsset* AAssetManager_open(AAssetManager*, const char*, int);
AAssetDir* AAssetManager_openDir(AAssetManager*, const char*);
const char* AAssetDir_getNextFileName(AAssetDir*);
void AAssetDir_rewind(AAssetDir*), AAssetDir_close(AAssetDir*), AAsset_close(AAsset*);
int AAsset_read(AAsset*, void*, size_t), AAsset_isAllocated(AAsset*);
const void* AAsset_getBuffer(AAsset*);
off_t AAsset_seek(AAsset*, off_t, int) __LARGE_FILE(AAsset_seek64);
off_t AAsset_getLength(AAsset*) __LARGE_FILE(AAsset_getLength64);
off_t AAsset_getRemainingLength(AAsset*) __LARGE_FILE(AAsset_getRemainingLength64);
int AAsset_openFileDescriptor(AAsset*, off_t*, off_t*) __LARGE_FILE(AAsset_openFileDescriptor64);
off64_t AAsset_seek64(AAsset*, off64_t, int);
off64_t AAsset_getLength64(AAsset*), AAsset_getRemainingLength64(AAsset*);
int AAsset_openFileDescriptor64(AAsset*, off64_t*, off64_t*);

__END_DECLS
