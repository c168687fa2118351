#pragma once

#include <sys/cdefs.h>

#define alloca(size) __builtin_alloca(size)
