// A limit on the memory that this process really holds. Limits on address space will not do, since
// a GPU's driver or a sanitizer reserves terabytes of that.
#ifndef WS_OS_MEMORY_LIMIT_H
#define WS_OS_MEMORY_LIMIT_H

#include "base/error.h"

enum { WS_STATUS_PAST_MEMORY_LIMIT = 98 };

// Ends the process with that status if it grows by more than this from now on. Call these from one
// thread.
bool ws_memory_limit_set(size_t bytes, ws_error *error);
void ws_memory_limit_lift(void);

#endif
