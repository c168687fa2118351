#pragma once

#include <sys/cdefs.h>
#include <stddef.h>
#include <stdint.h>

typedef long pthread_t, pthread_mutexattr_t, pthread_condattr_t, pthread_rwlockattr_t;
typedef int pthread_key_t, pthread_once_t, pthread_barrierattr_t;

typedef struct {
  uint32_t flags;
  void* stack_base;
  size_t stack_size, guard_size;
  int32_t sched_policy, sched_priority;
#ifdef __LP64__
  char __reserved[16];
#endif
} pthread_attr_t;

#ifdef __LP64__
typedef struct { int32_t __private[10]; } pthread_mutex_t;
typedef struct { int32_t __private[12]; } pthread_cond_t;
typedef struct { int32_t __private[14]; } pthread_rwlock_t;
#else
typedef struct { int32_t __private[1]; } pthread_mutex_t;
typedef struct { int32_t __private[1]; } pthread_cond_t;
typedef struct { int32_t __private[10]; } pthread_rwlock_t;
#endif
typedef struct { long __private[32 / sizeof(long)]; } pthread_barrier_t;
typedef struct { long __private[8 / sizeof(long)]; } pthread_spinlock_t;
