#pragma once

#include <sys/cdefs.h>
#include <stddef.h>
#include <bits/mbstate_t.h>

#ifndef __cplusplus
typedef unsigned char char8_t;
typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
#endif

__BEGIN_DECLS

size_t c16rtomb(char*, char16_t, mbstate_t*);
size_t c32rtomb(char*, char32_t, mbstate_t*);
size_t mbrtoc16(char16_t*, const char*, size_t, mbstate_t*);
size_t mbrtoc32(char32_t*, const char*, size_t, mbstate_t*);

__END_DECLS
