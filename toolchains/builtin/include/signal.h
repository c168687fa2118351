#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>
#include <asm/sigcontext.h>
#include <bits/signal_types.h>
#include <bits/timespec.h>
#include <sys/ucontext.h>

#define SIGRTMIN (__libc_current_sigrtmin())
#define SIGRTMAX (__libc_current_sigrtmax())

__BEGIN_DECLS

extern const char* const sys_siglist[_NSIG];
extern const char* const sys_signame[_NSIG];
int __libc_current_sigrtmin(void), __libc_current_sigrtmax(void);

sighandler_t signal(int, sighandler_t);
int sigaction(int, const struct sigaction*, struct sigaction*), siginterrupt(int, int);
int sigaltstack(const stack_t*, stack_t*);
int sigemptyset(sigset_t*), sigfillset(sigset_t*), sigismember(const sigset_t*, int);
int sigaddset(sigset_t*, int), sigdelset(sigset_t*, int);
int sigprocmask(int, const sigset_t*, sigset_t*), pthread_sigmask(int, const sigset_t*, sigset_t*);
int sigpending(sigset_t*), sigsuspend(const sigset_t*), sigwait(const sigset_t*, int*);
int sigtimedwait(const sigset_t*, siginfo_t*, const struct timespec*) __INTRODUCED_IN(23);
int sigwaitinfo(const sigset_t*, siginfo_t*) __INTRODUCED_IN(23);
int raise(int), kill(pid_t, int), killpg(int, int), tgkill(int, int, int);
int pthread_kill(pthread_t, int);
int sigqueue(pid_t, int, const union sigval) __INTRODUCED_IN(23);
void psignal(int, const char*), psiginfo(const siginfo_t*, const char*);

__END_DECLS
