// The host's answer to a sort, and comparing a result with it. No GL here.
#ifndef WS_WORKLOADS_SORT_REFERENCE_H
#define WS_WORKLOADS_SORT_REFERENCE_H

#include "work/workload.h"

typedef struct ws_sort_order {
    ws_key_type type;
    bool descending;
    const uint32_t *offsets; // segment_count + 1 of them, covering all keys
    size_t segment_count;
} ws_sort_order;

// Keys in host memory, and their values if `values` is not NULL.
typedef struct ws_host_keys {
    void *keys;
    uint32_t *values;
    size_t count;
} ws_host_keys;

bool ws_host_keys_create(ws_host_keys *keys, ws_key_type type, size_t count, bool pairs,
                         ws_error *error);
void ws_host_keys_copy(ws_host_keys *to, const ws_host_keys *from, ws_key_type type);
void ws_host_keys_destroy(ws_host_keys *keys);

// Whether both hold the same bits.
bool ws_host_keys_equal(const ws_host_keys *a, const ws_host_keys *b, ws_key_type type);

// A number that grows in sorted order, and is the same for keys that count as equal.
uint64_t ws_key_rank(ws_key_type type, bool descending, uint64_t bits);

bool ws_reference_is_sorted(const ws_sort_order *order, const ws_host_keys *keys);

// A stable sort in place.
bool ws_reference_sort(const ws_sort_order *order, ws_host_keys *keys, ws_error *error);

// A stable result must equal `expected` bit for bit. An unstable one may shuffle equal keys.
bool ws_reference_compare(const ws_sort_order *order, const ws_host_keys *expected,
                          const ws_host_keys *actual, bool stable, ws_verdict *verdict,
                          ws_error *error);

#endif
