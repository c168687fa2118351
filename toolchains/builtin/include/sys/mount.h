#pragma once

#include <sys/cdefs.h>
#include <sys/ioctl.h>
#include <linux/fs.h>

#define MNT_FORCE 1
#define MNT_DETACH 2
#define MNT_EXPIRE 4
#define UMOUNT_NOFOLLOW 8

__BEGIN_DECLS

int mount(const char*, const char*, const char*, unsigned long, const void*);
int umount(const char*), umount2(const char*, int);

__END_DECLS
