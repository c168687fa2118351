#pragma once

#include <sys/cdefs.h>
#include <paths.h>
#include <stdio.h>

struct mntent {
  char *mnt_fsname, *mnt_dir, *mnt_type, *mnt_opts;
  int mnt_freq, mnt_passno;
};

__BEGIN_DECLS

FILE* setmntent(const char*, const char*);
struct mntent *getmntent(FILE*), *getmntent_r(FILE*, struct mntent*, char*, int);
int endmntent(FILE*);
char* hasmntopt(const struct mntent*, const char*) __INTRODUCED_IN(26);

__END_DECLS
