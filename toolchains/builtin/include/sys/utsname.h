#pragma once

#include <sys/cdefs.h>

#define SYS_NMLN 65

struct utsname {
  char sysname[SYS_NMLN], nodename[SYS_NMLN], release[SYS_NMLN], version[SYS_NMLN];
  char machine[SYS_NMLN], domainname[SYS_NMLN];
};

__BEGIN_DECLS

int uname(struct utsname*);

__END_DECLS
