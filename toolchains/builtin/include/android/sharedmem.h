#pragma once

#include <sys/cdefs.h>
#include <stddef.h>

__BEGIN_DECLS

int ASharedMemory_create(const char*, size_t) __INTRODUCED_IN(26);
size_t ASharedMemory_getSize(int) __INTRODUCED_IN(26);
int ASharedMemory_setProt(int, int) __INTRODUCED_IN(26);

__END_DECLS
