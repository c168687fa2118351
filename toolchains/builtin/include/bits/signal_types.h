#pragma once

#include <sys/cdefs.h>
#include <limits.h>
#include <sys/types.h>
#include <linux/signal.h>

/* One more than the highest signal's number. */
#define _NSIG 65
#define NSIG _NSIG

typedef int sig_atomic_t;
typedef __sighandler_t sig_t, sighandler_t;

struct sigaction {
#ifdef __LP64__
  int sa_flags;
#endif
  __extension__ union {
    sighandler_t sa_handler;
    void (*sa_sigaction)(int, struct siginfo*, void*);
  };
  sigset_t sa_mask;
#ifndef __LP64__
  int sa_flags;
#endif
  void (*sa_restorer)(void);
};
