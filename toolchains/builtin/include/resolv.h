#pragma once

#include <sys/cdefs.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/types.h>

__BEGIN_DECLS

int res_init(void);
int res_query(const char*, int, int, u_char*, int), res_search(const char*, int, int, u_char*, int);
int dn_expand(const u_char*, const u_char*, const u_char*, char*, int);

__END_DECLS
