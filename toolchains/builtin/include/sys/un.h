#pragma once

#include <sys/cdefs.h>
#include <string.h>
#include <linux/un.h>

typedef unsigned short sa_family_t;

#define SUN_LEN(address) (offsetof(struct sockaddr_un, sun_path) + strlen((address)->sun_path))
