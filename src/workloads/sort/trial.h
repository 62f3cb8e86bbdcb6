// One call of the public library on seeded, awkward input, checked against the host. All its arrays
// lie in one buffer, and every byte around them must survive.
#ifndef WS_WORKLOADS_SORT_TRIAL_H
#define WS_WORKLOADS_SORT_TRIAL_H

#include "library/sorter.h"
#include "workloads/sort/reference.h"

typedef struct ws_sort_trial {
    ws_sort_method method;
    ws_key_type type;
    size_t count;
    bool pairs, descending;
    size_t segments; // of random lengths, some empty, with keys left over at both ends
    uint32_t begin_bit, end_bit, stride;
    size_t spare; // if not 0, the count is on the device, and its bound this much higher
    uint64_t seed;
    size_t key_spacing; // if not 0, it is ws_argsort, with this many keys' room for each key
    size_t offset;      // of the first array, in bytes: a multiple of 8
} ws_sort_trial;

typedef enum ws_number_call { WS_CALL_SELECT, WS_CALL_REDUCE, WS_CALL_SCAN } ws_number_call;

typedef struct ws_number_trial {
    ws_number_call call;
    ws_key_type type;
    ws_operation operation;
    bool exclusive;
    size_t count, spare, offset; // as above
    uint64_t seed;
} ws_number_trial;

// False means that the call failed, not that its result is wrong.
bool ws_sort_trial_run(ws_sorter *sorter, const ws_sort_trial *trial, ws_verdict *verdict,
                       ws_error *error);
bool ws_number_trial_run(ws_sorter *sorter, const ws_number_trial *trial, ws_verdict *verdict,
                         ws_error *error);

// A buffer, and reading its start, in a way that OpenGL ES has too. `data` may be NULL.
GLuint ws_readable_buffer(const ws_gl *gl, size_t size, const void *data);
bool ws_read_by_mapping(const ws_gl *gl, GLuint buffer, size_t size, void *data, ws_error *error);

#endif
