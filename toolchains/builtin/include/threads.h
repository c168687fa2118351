/* C11's threads, written over pthreads so that they work at every API level. */
#pragma once

#include <sys/cdefs.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#define thread_local _Thread_local
#endif
#define ONCE_FLAG_INIT PTHREAD_ONCE_INIT
#define TSS_DTOR_ITERATIONS PTHREAD_DESTRUCTOR_ITERATIONS

typedef pthread_t thrd_t;
typedef pthread_mutex_t mtx_t;
typedef pthread_cond_t cnd_t;
typedef pthread_key_t tss_t;
typedef pthread_once_t once_flag;
typedef int (*thrd_start_t)(void*);
typedef void (*tss_dtor_t)(void*);

enum {
  mtx_plain = 1, mtx_recursive = 2, mtx_timed = 4,
};
enum {
  thrd_success = 0, thrd_busy = 1, thrd_error = 2, thrd_nomem = 3, thrd_timedout = 4,
};

__BEGIN_DECLS

static __inline__ int __thrd_result(int __error) {
  if (__error == 0) return thrd_success;
  if (__error == EBUSY) return thrd_busy;
  if (__error == ENOMEM) return thrd_nomem;
  return __error == ETIMEDOUT ? thrd_timedout : thrd_error;
}

struct __thrd_call {
  thrd_start_t __function;
  void* __argument;
};

static __inline__ void* __thrd_enter(void* __pointer) {
  struct __thrd_call __call = *(struct __thrd_call*)__pointer;
  free(__pointer);
  return (void*)(intptr_t)__call.__function(__call.__argument);
}

static __inline__ int thrd_create(thrd_t* __thread_id, thrd_start_t __function, void* __argument) {
  struct __thrd_call* __call = (struct __thrd_call*)malloc(sizeof *__call);
  int __error;
  if (!__call) return thrd_nomem;
  __call->__function = __function;
  __call->__argument = __argument;
  __error = pthread_create(__thread_id, NULL, __thrd_enter, __call);
  if (__error) free(__call);
  return __thrd_result(__error);
}

static __inline__ int thrd_join(thrd_t __t, int* __result) {
  void* __value;
  if (pthread_join(__t, &__value)) return thrd_error;
  if (__result) *__result = (int)(intptr_t)__value;
  return thrd_success;
}

static __inline__ int thrd_sleep(const struct timespec* __duration, struct timespec* __left) {
  return nanosleep(__duration, __left) == 0 ? 0 : errno == EINTR ? -1 : -2;
}

static __inline__ __noreturn void thrd_exit(int __code) { pthread_exit((void*)(intptr_t)__code); }
static __inline__ thrd_t thrd_current(void) { return pthread_self(); }
static __inline__ int thrd_detach(thrd_t __t) { return __thrd_result(pthread_detach(__t)); }
static __inline__ int thrd_equal(thrd_t __a, thrd_t __b) { return pthread_equal(__a, __b); }
static __inline__ void thrd_yield(void) { sched_yield(); }
static __inline__ void call_once(once_flag* __o, void (*__f)(void)) { pthread_once(__o, __f); }

static __inline__ int mtx_init(mtx_t* __m, int __type) {
  pthread_mutexattr_t __attributes;
  pthread_mutexattr_init(&__attributes);
  if (__type & mtx_recursive) pthread_mutexattr_settype(&__attributes, PTHREAD_MUTEX_RECURSIVE);
  return __thrd_result(pthread_mutex_init(__m, &__attributes));
}
static __inline__ void mtx_destroy(mtx_t* __m) { pthread_mutex_destroy(__m); }
static __inline__ int mtx_lock(mtx_t* __m) { return __thrd_result(pthread_mutex_lock(__m)); }
static __inline__ int mtx_trylock(mtx_t* __m) { return __thrd_result(pthread_mutex_trylock(__m)); }
static __inline__ int mtx_unlock(mtx_t* __m) { return __thrd_result(pthread_mutex_unlock(__m)); }
static __inline__ int mtx_timedlock(mtx_t* __m, const struct timespec* __until) {
  return __thrd_result(pthread_mutex_timedlock(__m, __until));
}

static __inline__ int cnd_init(cnd_t* __c) { return __thrd_result(pthread_cond_init(__c, NULL)); }
static __inline__ void cnd_destroy(cnd_t* __c) { pthread_cond_destroy(__c); }
static __inline__ int cnd_signal(cnd_t* __c) { return __thrd_result(pthread_cond_signal(__c)); }
static __inline__ int cnd_broadcast(cnd_t* __c) {
  return __thrd_result(pthread_cond_broadcast(__c));
}
static __inline__ int cnd_wait(cnd_t* __c, mtx_t* __m) {
  return __thrd_result(pthread_cond_wait(__c, __m));
}
static __inline__ int cnd_timedwait(cnd_t* __c, mtx_t* __m, const struct timespec* __until) {
  return __thrd_result(pthread_cond_timedwait(__c, __m, __until));
}

static __inline__ int tss_create(tss_t* __key, tss_dtor_t __destructor) {
  return __thrd_result(pthread_key_create(__key, __destructor));
}
static __inline__ void tss_delete(tss_t __key) { pthread_key_delete(__key); }
static __inline__ void* tss_get(tss_t __key) { return pthread_getspecific(__key); }
static __inline__ int tss_set(tss_t __key, void* __value) {
  return __thrd_result(pthread_setspecific(__key, __value));
}

__END_DECLS
