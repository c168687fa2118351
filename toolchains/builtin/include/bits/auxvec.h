#pragma once

#include <sys/cdefs.h>
#include <linux/auxvec.h>

#if defined(__arm__) || defined(__aarch64__)
#include <asm/hwcap.h>
#else
#include <asm/hwcap2.h>
/* Android's x86 kernels run 32-bit programs too, which takes one more entry. */
#undef AT_VECTOR_SIZE_ARCH
#define AT_VECTOR_SIZE_ARCH 3
#endif

#define AT_FPUCW 18
#define AT_DCACHEBSIZE 19
#define AT_ICACHEBSIZE 20
#define AT_UCACHEBSIZE 21
#define AT_IGNOREPPC 22
