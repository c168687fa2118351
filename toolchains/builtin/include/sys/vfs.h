#pragma once

#include <sys/cdefs.h>
#include <stdint.h>
#include <sys/types.h>
#include <linux/magic.h>

typedef struct { int __val[2]; } fsid_t;

#ifdef __LP64__
typedef uint64_t __statfs_word;
#else
typedef uint32_t __statfs_word;
#endif
#define __STATFS_FIELDS                                   \
  __statfs_word f_type, f_bsize;                          \
  uint64_t f_blocks, f_bfree, f_bavail, f_files, f_ffree; \
  fsid_t f_fsid;                                          \
  __statfs_word f_namelen, f_frsize, f_flags, f_spare[4];

struct statfs { __STATFS_FIELDS };
struct statfs64 { __STATFS_FIELDS };
#undef __STATFS_FIELDS

__BEGIN_DECLS

int statfs(const char*, struct statfs*), fstatfs(int, struct statfs*);
int statfs64(const char*, struct statfs64*), fstatfs64(int, struct statfs64*);

__END_DECLS
