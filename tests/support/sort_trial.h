// One call of ws_sort on seeded, awkward input, checked against the host.
#ifndef WS_TESTS_SORT_TRIAL_H
#define WS_TESTS_SORT_TRIAL_H

#include "support/support.h"

#include "library/plans.h"
#include "library/sorter.h"
#include "workloads/sort/workload.h"

typedef struct sort_trial {
    ws_sort_method method;
    ws_key_type type;
    size_t count;
    bool pairs, descending;
    size_t segments; // of random lengths, some empty, with keys left over at both ends
    uint32_t begin_bit, end_bit, stride;
    size_t spare; // if not 0, the count is on the device, and its bound this much higher
    uint64_t seed;
    size_t key_spacing; // if not 0, it is ws_argsort, with this many keys' room for each key
} sort_trial;

ws_sorter *make_sorter(ws_machine *machine, ws_sort_path path);

// The same, but where OpenGL ES has no subgroups it takes the core path in their place.
ws_sorter *make_nearest_sorter(ws_machine *machine, ws_sort_path path);

// A buffer, and reading its start, in a way that OpenGL ES has too. `data` may be NULL.
GLuint readable_buffer(const ws_gl *gl, size_t size, const void *data);
void read_buffer(const ws_gl *gl, GLuint buffer, size_t size, void *data);

// Plans a sort with no device. The caller frees the plan.
ws_plan plan_sort(const ws_sort_device *device, ws_sort_params params);

// All arrays lie at odd offsets in one buffer, and every byte around them must survive.
void run_trial(ws_sorter *sorter, sort_trial trial);

#endif
