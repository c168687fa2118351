#pragma once

#include <sys/cdefs.h>
#include <stddef.h>
#include <stdint.h>
#include <linux/types.h>
#include <linux/posix_types.h>
#include <bits/pthread_types.h>

typedef unsigned int uid_t, gid_t, id_t, nlink_t, useconds_t;
typedef int pid_t, clockid_t, key_t, daddr_t;
typedef long clock_t, time_t, suseconds_t;
typedef unsigned long blkcnt_t, blksize_t, fsblkcnt_t, fsfilcnt_t, ino_t;
typedef uint64_t ino64_t;
typedef __kernel_mode_t mode_t;
typedef __kernel_ssize_t ssize_t;
typedef void* timer_t;
typedef char* caddr_t;

#ifdef __LP64__
typedef uint64_t dev_t;
typedef uint32_t socklen_t;
#else
typedef uint32_t dev_t;
typedef int32_t socklen_t;
#endif

typedef int64_t off64_t, loff_t;
#ifdef __USE_FILE_OFFSET64
typedef off64_t off_t;
#else
typedef long off_t;
#endif

typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_short, u_int16_t;
typedef unsigned int u_int, uint, uint_t, u_int32_t;
typedef unsigned long u_long;
typedef uint64_t u_int64_t;
