#pragma once

#include <sys/cdefs.h>
#include <stdint.h>
#include <sys/types.h>

#define ST_RDONLY 0x1
#define ST_NOSUID 0x2
#define ST_NODEV 0x4
#define ST_NOEXEC 0x8
#define ST_SYNCHRONOUS 0x10
#define ST_MANDLOCK 0x40
#define ST_NOATIME 0x400
#define ST_NODIRATIME 0x800
#define ST_RELATIME 0x1000
#define ST_NOSYMFOLLOW 0x2000

#ifdef __LP64__
#define __STATVFS_GAP uint32_t __gap[6];
#else
#define __STATVFS_GAP
#endif
#define __STATVFS_FIELDS                   \
  unsigned long f_bsize, f_frsize;         \
  fsblkcnt_t f_blocks, f_bfree, f_bavail;  \
  fsfilcnt_t f_files, f_ffree, f_favail;   \
  unsigned long f_fsid, f_flag, f_namemax; \
  __STATVFS_GAP

struct statvfs { __STATVFS_FIELDS };
struct statvfs64 { __STATVFS_FIELDS };
#undef __STATVFS_FIELDS
#undef __STATVFS_GAP

__BEGIN_DECLS

int statvfs(const char*, struct statvfs*), fstatvfs(int, struct statvfs*);
int statvfs64(const char*, struct statvfs64*), fstatvfs64(int, struct statvfs64*);

__END_DECLS
