#pragma once

#include <sys/cdefs.h>

#define _PATH_BSHELL "/system/bin/sh"
#define _PATH_DEV "/dev/"
#define _PATH_DEVNULL "/dev/null"
#define _PATH_TTY "/dev/tty"
