#pragma once

#include <sys/cdefs.h>
#include <sys/types.h>
#include <asm/fcntl.h>
#include <asm/socket.h>
#include <linux/socket.h>
#include <linux/sockios.h>
#include <linux/uio.h>

#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define SOCK_RAW 3
#define SOCK_RDM 4
#define SOCK_SEQPACKET 5
#define SOCK_DCCP 6
#define SOCK_PACKET 10
#define SOCK_CLOEXEC O_CLOEXEC
#define SOCK_NONBLOCK O_NONBLOCK
#define AF_UNSPEC 0
#define AF_UNIX 1
#define AF_LOCAL 1
#define AF_INET 2
#define AF_IPX 4
#define AF_APPLETALK 5
#define AF_INET6 10
#define AF_NETLINK 16
#define AF_ROUTE 16
#define AF_PACKET 17
#define AF_CAN 29
#define AF_BLUETOOTH 31
#define AF_ALG 38
#define AF_VSOCK 40
#define PF_UNSPEC 0
#define PF_UNIX 1
#define PF_LOCAL 1
#define PF_INET 2
#define PF_IPX 4
#define PF_APPLETALK 5
#define PF_INET6 10
#define PF_NETLINK 16
#define PF_ROUTE 16
#define PF_PACKET 17
#define PF_CAN 29
#define PF_BLUETOOTH 31
#define PF_ALG 38
#define PF_VSOCK 40
#define MSG_OOB 0x1
#define MSG_PEEK 0x2
#define MSG_DONTROUTE 0x4
#define MSG_CTRUNC 0x8
#define MSG_TRUNC 0x20
#define MSG_DONTWAIT 0x40
#define MSG_EOR 0x80
#define MSG_WAITALL 0x100
#define MSG_CONFIRM 0x800
#define MSG_ERRQUEUE 0x2000
#define MSG_NOSIGNAL 0x4000
#define MSG_MORE 0x8000
#define MSG_WAITFORONE 0x10000
#define MSG_FASTOPEN 0x20000000
#define MSG_CMSG_CLOEXEC 0x40000000
#define SOL_IP 0
#define SOL_TCP 6
#define SOL_UDP 17
#define SOL_IPV6 41
#define SOL_ICMPV6 58
#define SOL_RAW 255
#define SOL_PACKET 263
#define SOL_NETLINK 270
#define SHUT_RD 0
#define SHUT_WR 1
#define SHUT_RDWR 2
#define SCM_RIGHTS 1
#define SCM_CREDENTIALS 2
#define SOMAXCONN 128

typedef unsigned short sa_family_t;
struct timespec;

struct sockaddr {
  sa_family_t sa_family;
  char sa_data[14];
};

struct linger {
  int l_onoff, l_linger;
};

struct msghdr {
  void* msg_name;
  socklen_t msg_namelen;
  struct iovec* msg_iov;
  size_t msg_iovlen;
  void* msg_control;
  size_t msg_controllen;
  int msg_flags;
};

struct mmsghdr {
  struct msghdr msg_hdr;
  unsigned msg_len;
};

struct cmsghdr {
  size_t cmsg_len;
  int cmsg_level, cmsg_type;
};

struct ucred {
  pid_t pid;
  uid_t uid;
  gid_t gid;
};

#define CMSG_ALIGN(size) (((size) + sizeof(long) - 1) & ~(sizeof(long) - 1))
#define CMSG_LEN(size) (sizeof(struct cmsghdr) + (size))
#define CMSG_SPACE(size) CMSG_LEN(CMSG_ALIGN(size))
#define CMSG_DATA(header) ((unsigned char*)(header) + sizeof(struct cmsghdr))
#define CMSG_NXTHDR(message, header) __cmsg_nxthdr(message, header)
#define CMSG_FIRSTHDR(message) \
  ((struct cmsghdr*)((message)->msg_controllen >= CMSG_LEN(0) ? (message)->msg_control : NULL))

__BEGIN_DECLS

struct cmsghdr* __cmsg_nxthdr(struct msghdr*, struct cmsghdr*);
int socket(int, int, int), socketpair(int, int, int, int[2]), listen(int, int), shutdown(int, int);
int bind(int, const struct sockaddr*, socklen_t), connect(int, const struct sockaddr*, socklen_t);
int accept(int, struct sockaddr*, socklen_t*), accept4(int, struct sockaddr*, socklen_t*, int);
int getsockname(int, struct sockaddr*, socklen_t*), getpeername(int, struct sockaddr*, socklen_t*);
int getsockopt(int, int, int, void*, socklen_t*), setsockopt(int, int, int, const void*, socklen_t);
ssize_t send(int, const void*, size_t, int), recv(int, void*, size_t, int);
ssize_t sendto(int, const void*, size_t, int, const struct sockaddr*, socklen_t);
ssize_t recvfrom(int, void*, size_t, int, struct sockaddr*, socklen_t*);
ssize_t sendmsg(int, const struct msghdr*, int), recvmsg(int, struct msghdr*, int);
int sendmmsg(int, const struct mmsghdr*, unsigned, int);
int recvmmsg(int, struct mmsghdr*, unsigned, int, const struct timespec*);

__END_DECLS
