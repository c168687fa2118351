#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>
#include <linux/udp.h>
