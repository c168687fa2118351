#pragma once

#include <sys/cdefs.h>
#include <bits/auxvec.h>

__BEGIN_DECLS

unsigned long getauxval(unsigned long);

__END_DECLS
