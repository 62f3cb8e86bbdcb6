// Memory for one rewriting, which is all freed at once, and the way out of it.
//
// Rewriting is deeply recursive and can give up anywhere. So giving up jumps straight back to
// where it began. Nothing leaks, since all that was allocated on the way is in the pool.
#ifndef WS_SCOPE_REWRITE_POOL_H
#define WS_SCOPE_REWRITE_POOL_H

#include "base/text.h"

#include <setjmp.h>

// Starts zeroed. Call setjmp on `way_out` before anything else.
typedef struct ws_pool {
    struct ws_pool_block *blocks;
    size_t size;
    jmp_buf way_out;
    ws_label obstacle; // what could not be traced: "inline assembly"
    bool refuses;      // the source is past a limit, which `obstacle` gives, and must not run
    uint32_t line;     // where the work has come to, numbered as in a ws_source
} ws_pool;

_Noreturn void ws_give_up(ws_pool *pool, const char *format, ...) WS_PRINTF(2, 3);

// These never fail, but may give up. The memory is zeroed.
void *ws_pool_take(ws_pool *pool, size_t size);
const char *ws_pool_print(ws_pool *pool, const char *format, ...) WS_PRINTF(2, 3);

// Gives the array of `count` elements, or a copy of it, with room for one more. The array must be
// NULL or come from this function, and may only ever have grown by one element at a time.
void *ws_pool_grow(ws_pool *pool, void *array, size_t count, size_t element_size);

void ws_pool_free(ws_pool *pool);

#endif
