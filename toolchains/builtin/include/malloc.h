#pragma once

#include <sys/cdefs.h>
#include <stddef.h>
#include <stdio.h>

#define M_DECAY_TIME (-100)
#define M_PURGE (-101)
#define M_PURGE_ALL (-104)

struct mallinfo {
  size_t arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks, fordblks, keepcost;
};

__BEGIN_DECLS

void* malloc(size_t) __mallocfunc __attribute__((__alloc_size__(1)));
void* calloc(size_t, size_t) __mallocfunc __attribute__((__alloc_size__(1, 2)));
void* realloc(void*, size_t) __attribute__((__alloc_size__(2)));
void* reallocarray(void*, size_t, size_t) __INTRODUCED_IN(29);
void* memalign(size_t, size_t) __mallocfunc;
void free(void*);
size_t malloc_usable_size(const void*);
struct mallinfo mallinfo(void);
int malloc_info(int, FILE*) __INTRODUCED_IN(23);
int mallopt(int, int) __INTRODUCED_IN(26);

__END_DECLS
