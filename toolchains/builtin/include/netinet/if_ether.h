#pragma once

#include <sys/cdefs.h>
#include <net/ethernet.h>
#include <net/if_arp.h>
