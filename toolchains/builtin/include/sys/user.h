#pragma once

#include <sys/cdefs.h>
#include <stddef.h>
#include <stdint.h>
#include <bits/page_size.h>

#if defined(__aarch64__)
struct user_regs_struct {
  uint64_t regs[31], sp, pc, pstate;
};
struct user_fpsimd_struct {
  __uint128_t vregs[32];
  uint32_t fpsr, fpcr;
};
#elif defined(__arm__)
struct user_regs {
  unsigned long uregs[18];
};
#endif
