/* The Java Native Interface, with the types that Android gives it. */
#pragma once

#include <sys/cdefs.h>
#include <stdarg.h>
#include <stdint.h>

#define JNI_H_

typedef uint8_t jboolean;
typedef int8_t jbyte;
typedef uint16_t jchar;
typedef int16_t jshort;
typedef int32_t jint, jsize;
typedef int64_t jlong;
typedef float jfloat;
typedef double jdouble;

#ifdef __cplusplus
class _jobject {};
typedef _jobject* jobject;
#define __JNI_REFERENCE(name, base) \
  class _##name : public _##base {}; \
  typedef _##name* name
#else
typedef void* jobject;
#define __JNI_REFERENCE(name, base) typedef base name
#endif
__JNI_REFERENCE(jclass, jobject);
__JNI_REFERENCE(jstring, jobject);
__JNI_REFERENCE(jthrowable, jobject);
__JNI_REFERENCE(jarray, jobject);
__JNI_REFERENCE(jobjectArray, jarray);
__JNI_REFERENCE(jbooleanArray, jarray);
__JNI_REFERENCE(jbyteArray, jarray);
__JNI_REFERENCE(jcharArray, jarray);
__JNI_REFERENCE(jshortArray, jarray);
__JNI_REFERENCE(jintArray, jarray);
__JNI_REFERENCE(jlongArray, jarray);
__JNI_REFERENCE(jfloatArray, jarray);
__JNI_REFERENCE(jdoubleArray, jarray);
#undef __JNI_REFERENCE
typedef jobject jweak;
typedef struct _jfieldID* jfieldID;
typedef struct _jmethodID* jmethodID;

typedef union jvalue {
  jboolean z;
  jbyte b;
  jchar c;
  jshort s;
  jint i;
  jlong j;
  jfloat f;
  jdouble d;
  jobject l;
} jvalue;

typedef enum jobjectRefType {
  JNIInvalidRefType, JNILocalRefType, JNIGlobalRefType, JNIWeakGlobalRefType
} jobjectRefType;

typedef struct {
  const char *name, *signature;
  void* fnPtr;
} JNINativeMethod;

typedef struct JavaVMAttachArgs {
  jint version;
  const char* name;
  jobject group;
} JavaVMAttachArgs;

typedef struct JavaVMOption {
  const char* optionString;
  void* extraInfo;
} JavaVMOption;

typedef struct JavaVMInitArgs {
  jint version, nOptions;
  JavaVMOption* options;
  jboolean ignoreUnrecognized;
} JavaVMInitArgs;

#define JNI_FALSE 0
#define JNI_TRUE 1
#define JNI_VERSION_1_1 0x00010001
#define JNI_VERSION_1_2 0x00010002
#define JNI_VERSION_1_4 0x00010004
#define JNI_VERSION_1_6 0x00010006
#define JNI_OK 0
#define JNI_ERR (-1)
#define JNI_EDETACHED (-2)
#define JNI_EVERSION (-3)
#define JNI_ENOMEM (-4)
#define JNI_EEXIST (-5)
#define JNI_EINVAL (-6)
#define JNI_COMMIT 1
#define JNI_ABORT 2
#define JNIEXPORT __attribute__((visibility("default")))
#define JNIIMPORT
#define JNICALL

typedef const struct JNINativeInterface* C_JNIEnv;
#ifdef __cplusplus
typedef struct _JNIEnv JNIEnv;
typedef struct _JavaVM JavaVM;
#else
typedef const struct JNINativeInterface* JNIEnv;
typedef const struct JNIInvokeInterface* JavaVM;
#endif

struct JNINativeInterface {
  void *reserved0, *reserved1, *reserved2, *reserved3;
#define __JNI(result, name, count, ...) result (*name)(JNIEnv*, ##__VA_ARGS__);
#define __JNI_VARIADIC(result, name, count, ...) result (*name)(JNIEnv*, __VA_ARGS__, ...);
#include <bits/jni_functions.h>
#undef __JNI
#undef __JNI_VARIADIC
};

struct JNIInvokeInterface {
  void *reserved0, *reserved1, *reserved2;
  jint (*DestroyJavaVM)(JavaVM*);
  jint (*AttachCurrentThread)(JavaVM*, JNIEnv**, void*);
  jint (*DetachCurrentThread)(JavaVM*);
  jint (*GetEnv)(JavaVM*, void**, jint);
  jint (*AttachCurrentThreadAsDaemon)(JavaVM*, JNIEnv**, void*);
};

struct _JNIEnv {
  const struct JNINativeInterface* functions;

#ifdef __cplusplus
#define __JNI_TAKE0(...)
#define __JNI_TAKE1(A) A __last
#define __JNI_TAKE2(A, B) A __a, B __last
#define __JNI_TAKE3(A, B, C) A __a, B __b, C __last
#define __JNI_TAKE4(A, B, C, D) A __a, B __b, C __c, D __last
#define __JNI_PASS0 this
#define __JNI_PASS1 this, __last
#define __JNI_PASS2 this, __a, __last
#define __JNI_PASS3 this, __a, __b, __last
#define __JNI_PASS4 this, __a, __b, __c, __last
#define __JNI(result, name, count, ...) \
  result name(__JNI_TAKE##count(__VA_ARGS__)) { return functions->name(__JNI_PASS##count); }
/* va_end does nothing on Android's ABIs, so a method can return without it. */
#define __JNI_VARIADIC(result, name, count, ...)          \
  result name(__JNI_TAKE##count(__VA_ARGS__), ...) {      \
    va_list __rest;                                       \
    va_start(__rest, __last);                             \
    return functions->name##V(__JNI_PASS##count, __rest); \
  }
#include <bits/jni_functions.h>
#undef __JNI
#undef __JNI_VARIADIC
#endif
};

struct _JavaVM {
  const struct JNIInvokeInterface* functions;

#ifdef __cplusplus
  jint DestroyJavaVM() { return functions->DestroyJavaVM(this); }
  jint DetachCurrentThread() { return functions->DetachCurrentThread(this); }
  jint GetEnv(void** __env, jint __version) { return functions->GetEnv(this, __env, __version); }
  jint AttachCurrentThread(JNIEnv** __env, void* __arguments) {
    return functions->AttachCurrentThread(this, __env, __arguments);
  }
  jint AttachCurrentThreadAsDaemon(JNIEnv** __env, void* __arguments) {
    return functions->AttachCurrentThreadAsDaemon(this, __env, __arguments);
  }
#endif
};

__BEGIN_DECLS

/* A library defines these; Android calls them. */
JNIEXPORT jint JNI_OnLoad(JavaVM*, void*);
JNIEXPORT void JNI_OnUnload(JavaVM*, void*);

__END_DECLS
