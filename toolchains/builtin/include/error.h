#pragma once

#include <sys/cdefs.h>

__BEGIN_DECLS

void error(int, int, const char*, ...) __printflike(3, 4) __INTRODUCED_IN(23);

__END_DECLS
