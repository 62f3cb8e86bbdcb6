// The shaders that work on keys: their files, what they do to the keys, and what they cost.
#ifndef WS_LIBRARY_SHADERS_H
#define WS_LIBRARY_SHADERS_H

#include "gpu/plan.h"

// In a plan that works on keys, ws_pass.role is one of these.
typedef enum ws_sort_shader {
    WS_SHADER_OTHER, // not one of the library's
    WS_SHADER_MERGE,
    WS_SHADER_BITONIC,
    WS_SHADER_BATCHED,
    WS_SHADER_TWO_PHASE_SEARCH,
    WS_SHADER_TWO_PHASE_GATHER,
    WS_SHADER_BITONIC_TILE,
    WS_SHADER_BITONIC_WIDE,
    WS_SHADER_TILE_SORT,
    WS_SHADER_PARTITION,
    WS_SHADER_TILE_MERGE,
    WS_SHADER_STRETCH_MERGE,
    WS_SHADER_MULTIWAY_MERGE,
    WS_SHADER_RADIX_LABEL,
    WS_SHADER_RADIX_COUNT,
    WS_SHADER_RADIX_SCAN,
    WS_SHADER_RADIX_SCATTER,
    WS_SHADER_RADIX_RESET,
    WS_SHADER_RADIX_HISTOGRAM,
    WS_SHADER_RADIX_SWEEP,
    WS_SHADER_RADIX_SINGLE,
    WS_SHADER_RADIX_SERIAL_COUNT,
    WS_SHADER_RADIX_SERIAL_SCAN,
    WS_SHADER_RADIX_SERIAL_SCATTER,
    WS_SHADER_SEGMENT_WINDOWS,
    WS_SHADER_SEGMENT_SORT,
    WS_SHADER_SEGMENT_HISTOGRAM,
    WS_SHADER_SEGMENT_SWEEP,
    WS_SHADER_RECORD_HISTOGRAM,
    WS_SHADER_RECORD_SWEEP,
    WS_SHADER_BUCKET_SAMPLE,
    WS_SHADER_BUCKET_DEAL,
    WS_SHADER_BUCKET_FINISH,
    WS_SHADER_COPY,
    WS_SHADER_FILL,
    WS_SHADER_GENERATE,
    WS_SHADER_CHECK,
    WS_SHADER_COUNT
} ws_sort_shader;

enum { WS_MULTIWAY_SHARES = 4 }; // invocations for each key, as in multiway_merge.comp

typedef enum ws_shader_effect {
    WS_MOVES_KEYS, // It writes the keys. The check, which is no part of a sort, is listed here too.
    WS_COUNTS_KEYS, // It reads every key, and writes only counts of their digits.
    WS_FILLS_TABLE  // Each invocation writes about one word of a table.
} ws_shader_effect;

const char *ws_sort_shader_file(ws_sort_shader shader);
ws_shader_effect ws_sort_shader_effect(ws_sort_shader shader);

// The keys, or the entries of a table, that one of the pass's work groups deals with.
uint64_t ws_sort_group_elements(const ws_pass *pass);

// The work groups that live keys need, or the pass's own `live` where only its planner can tell.
ws_live_grid ws_sort_live_grid(const ws_pass *pass);

// Estimates ws_pass.group_cost. `words` is the size of a key with its value and its label, in
// 32-bit words. `lookups` is the number of steps in the search for a key's segment.
double ws_sort_group_cost(const ws_pass *pass, size_t words, size_t lookups);

#endif
