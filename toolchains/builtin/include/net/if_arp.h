#pragma once

#include <sys/cdefs.h>
#include <sys/socket.h>
#include <linux/if_arp.h>
