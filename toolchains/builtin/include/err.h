#pragma once

#include <sys/cdefs.h>
#include <stdarg.h>
#include <sys/types.h>

__BEGIN_DECLS

void err(int, const char*, ...) __noreturn __printflike(2, 3);
void errx(int, const char*, ...) __noreturn __printflike(2, 3);
void verr(int, const char*, va_list) __noreturn __printflike(2, 0);
void verrx(int, const char*, va_list) __noreturn __printflike(2, 0);
void warn(const char*, ...) __printflike(1, 2);
void warnx(const char*, ...) __printflike(1, 2);
void vwarn(const char*, va_list) __printflike(1, 0);
void vwarnx(const char*, va_list) __printflike(1, 0);

__END_DECLS
