#pragma once

#include <sys/cdefs.h>
#include <stdbool.h>
#include <stdint.h>

__BEGIN_DECLS

bool ATrace_isEnabled(void) __INTRODUCED_IN(23);
void ATrace_beginSection(const char*) __INTRODUCED_IN(23);
void ATrace_endSection(void) __INTRODUCED_IN(23);
void ATrace_beginAsyncSection(const char*, int32_t) __INTRODUCED_IN(29);
void ATrace_endAsyncSection(const char*, int32_t) __INTRODUCED_IN(29);
void ATrace_setCounter(const char*, int64_t) __INTRODUCED_IN(29);

__END_DECLS
