#pragma once

#include <sys/cdefs.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/types.h>
#include <bits/wait.h>

typedef int idtype_t;

__BEGIN_DECLS

pid_t wait(int*), waitpid(pid_t, int*, int), wait4(pid_t, int*, int, struct rusage*);
int waitid(idtype_t, id_t, siginfo_t*, int);

__END_DECLS
