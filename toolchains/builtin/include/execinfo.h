#pragma once

#include <sys/cdefs.h>

__BEGIN_DECLS

int backtrace(void**, int) __INTRODUCED_IN(33);
char** backtrace_symbols(void* const*, int) __INTRODUCED_IN(33);
void backtrace_symbols_fd(void* const*, int, int) __INTRODUCED_IN(33);

__END_DECLS
