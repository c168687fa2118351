/* bits/syscall_names.h is derived from the kernel's headers when the toolchain is put together. */
#pragma once

#include <sys/cdefs.h>
#include <asm/unistd.h>
#include <bits/syscall_names.h>
