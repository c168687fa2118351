#pragma once

#include <sys/cdefs.h>
#include <endian.h>
#include <netinet/in.h>
#include <sys/types.h>
#include <linux/ip.h>
