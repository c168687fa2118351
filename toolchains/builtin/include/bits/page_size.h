/* A 64-bit device may have 4 KB or 16 KB pages, so there only getpagesize() can tell. */
#pragma once

#include <sys/cdefs.h>

#ifndef __LP64__
#define PAGE_SIZE 4096
#define PAGE_MASK (~(PAGE_SIZE - 1))
#endif
