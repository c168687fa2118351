#pragma once

#include <sys/cdefs.h>
#include <stdint.h>

typedef struct AChoreographer AChoreographer;
typedef void (*AChoreographer_frameCallback)(long, void*);
typedef void (*AChoreographer_frameCallback64)(int64_t, void*);

__BEGIN_DECLS

AChoreographer* AChoreographer_getInstance(void) __INTRODUCED_IN(24);
void AChoreographer_postFrameCallback(AChoreographer*, AChoreographer_frameCallback, void*)
    __INTRODUCED_IN(24);
void AChoreographer_postFrameCallback64(AChoreographer*, AChoreographer_frameCallback64, void*)
    __INTRODUCED_IN(29);

__END_DECLS
