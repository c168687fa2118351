#pragma once

#include <sys/cdefs.h>
#include <linux/personality.h>

__BEGIN_DECLS

int personality(unsigned);

__END_DECLS
