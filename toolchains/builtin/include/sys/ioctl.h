#pragma once

#include <sys/cdefs.h>
#include <linux/ioctl.h>
#include <linux/termios.h>
#include <linux/tty.h>
#include <bits/ioctl.h>
