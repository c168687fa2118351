#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>
#include <linux/xattr.h>

__BEGIN_DECLS

ssize_t getxattr(const char*, const char*, void*, size_t), listxattr(const char*, char*, size_t);
ssize_t lgetxattr(const char*, const char*, void*, size_t), llistxattr(const char*, char*, size_t);
ssize_t fgetxattr(int, const char*, void*, size_t), flistxattr(int, char*, size_t);
int setxattr(const char*, const char*, const void*, size_t, int);
int lsetxattr(const char*, const char*, const void*, size_t, int);
int fsetxattr(int, const char*, const void*, size_t, int);
int removexattr(const char*, const char*), lremovexattr(const char*, const char*);
int fremovexattr(int, const char*);

__END_DECLS
