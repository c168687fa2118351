#pragma once

#include <sys/cdefs.h>
#include <jni.h>
#include <android/asset_manager.h>

__BEGIN_DECLS

AAssetManager* AAssetManager_fromJava(JNIEnv*, jobject);

__END_DECLS
