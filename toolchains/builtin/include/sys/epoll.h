#pragma once

#include <sys/cdefs.h>
#include <signal.h>
#include <sys/types.h>
#include <linux/eventpoll.h>

typedef union epoll_data {
  void* ptr;
  int fd;
  uint32_t u32;
  uint64_t u64;
} epoll_data_t;

struct epoll_event {
  uint32_t events;
  epoll_data_t data;
} EPOLL_PACKED;

__BEGIN_DECLS

int epoll_create(int), epoll_create1(int), epoll_ctl(int, int, int, struct epoll_event*);
int epoll_wait(int, struct epoll_event*, int, int);
int epoll_pwait(int, struct epoll_event*, int, int, const sigset_t*);

__END_DECLS
