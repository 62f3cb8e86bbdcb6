// The workloads of this run of the program, and their methods.
#ifndef WS_WORK_CATALOG_H
#define WS_WORK_CATALOG_H

#include "work/workload.h"

enum { WS_MAX_WORKLOADS = 9 + 2 }; // each is chosen by a digit, apart from the probes

// Starts zeroed. It holds its own copy of each workload, so that methods can be added to one.
typedef struct ws_catalog {
    ws_workload workloads[WS_MAX_WORKLOADS]; // in the order of their keys
    size_t count;                            // without the two probes, which follow them
} ws_catalog;

void ws_catalog_add(ws_catalog *catalog, const ws_workload *declared);

// After all the others: the workloads that measure a device's peaks, through each API.
void ws_catalog_add_probes(ws_catalog *catalog, const ws_workload *gl, const ws_workload *opencl);

static inline const ws_workload *ws_catalog_probe(const ws_catalog *catalog, bool is_opencl) {
    return &catalog->workloads[catalog->count + is_opencl];
}

// A method with an F-key gets the next one. That moves the methods without a key, so add all before
// using any. Fails if the name is taken, or the list is full.
bool ws_workload_add_method(ws_workload *workload, const ws_method *method, ws_error *error);

// Each gives NULL, or for an option -1, if there is none of that name.
const ws_workload *ws_catalog_find(const ws_catalog *catalog, const char *name);
const ws_method *ws_workload_method(const ws_workload *workload, const char *name);
int ws_workload_option(const ws_workload *workload, const char *name);

ws_label ws_catalog_names(const ws_catalog *catalog); // with commas between

size_t ws_workload_key_count(const ws_workload *workload);          // methods with F-keys
const ws_method *ws_workload_baseline(const ws_workload *workload); // NULL for a probe

#endif
