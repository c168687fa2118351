#pragma once

#include <sys/endian.h>
