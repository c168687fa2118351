#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>
#include <linux/ptrace.h>

#define PTRACE_PEEKUSER PTRACE_PEEKUSR
#define PTRACE_POKEUSER PTRACE_POKEUSR

__BEGIN_DECLS

long ptrace(int, ...);

__END_DECLS
