// Turns what each work-item recorded by itself into what each warp does together.
#ifndef WS_SCOPE_LOCKSTEP_H
#define WS_SCOPE_LOCKSTEP_H

#include "scope/trace.h"

// Gives the pass its accesses and moments, from `count` words of records. A barrier's access gets
// its path as its value.
bool ws_put_in_lockstep(ws_traced_pass *pass, const uint32_t *records, size_t count, uint32_t warp,
                        ws_error *error);

#endif
