#pragma once

#include <sys/cdefs.h>
#include <xlocale.h>

__BEGIN_DECLS

#define __CHARACTER_FUNCTION(name) \
  int name(int) __attribute_pure__; \
  int name##_l(int, locale_t) __attribute_pure__
__CHARACTER_FUNCTION(isalnum);
__CHARACTER_FUNCTION(isalpha);
__CHARACTER_FUNCTION(isblank);
__CHARACTER_FUNCTION(iscntrl);
__CHARACTER_FUNCTION(isdigit);
__CHARACTER_FUNCTION(isgraph);
__CHARACTER_FUNCTION(islower);
__CHARACTER_FUNCTION(isprint);
__CHARACTER_FUNCTION(ispunct);
__CHARACTER_FUNCTION(isspace);
__CHARACTER_FUNCTION(isupper);
__CHARACTER_FUNCTION(isxdigit);
__CHARACTER_FUNCTION(tolower);
__CHARACTER_FUNCTION(toupper);
#undef __CHARACTER_FUNCTION

int isascii(int);
int toascii(int);
int _tolower(int);
int _toupper(int);

__END_DECLS
