// A trial is one call of the public library on seeded, awkward input, checked against the host. All
// its arrays lie in one buffer, and every byte around them must survive.
#ifndef WS_WORKLOADS_SORT_TRIAL_H
#define WS_WORKLOADS_SORT_TRIAL_H

#include "library/sorter.h"
#include "workloads/sort/reference.h"

// Fields without a comment are passed on to the call, if it has such a parameter.
typedef struct ws_call_trial {
    ws_sort_method method;
    ws_key_type type;
    size_t count;
    ws_call_kind kind; // from WS_CALL_SORT to WS_CALL_SCAN
    bool pairs, descending, exclusive;
    size_t segments; // They have random lengths, some are empty, and keys remain at both ends.
    uint32_t begin_bit, end_bit, stride;
    ws_operation operation;
    size_t spare; // If not 0, the count is on the device, and its bound is this much higher.
    uint64_t seed;
    size_t key_spacing; // An argsort's keys lie this many keys apart. 0 means 1.
    uint32_t spread; // If not 0, the bits of a sort's keys lie within this distance of each other.
    bool has_stray;  // The second key lies outside that spread.
    size_t offset;   // the bytes before the first array: a multiple of 8
} ws_call_trial;

// Returns false if the call failed. A wrong result shows in the verdict instead.
bool ws_call_trial_run(ws_sorter *sorter, const ws_call_trial *trial, ws_verdict *verdict,
                       ws_error *error);

#endif
