// Every workload, in the order of their keys.
#ifndef WS_BENCH_CATALOG_H
#define WS_BENCH_CATALOG_H

#include "work/workload.h"

enum { WS_WORKLOAD_COUNT = 4, WS_MAX_METHODS = 16 };

extern const ws_workload *const ws_workloads[WS_WORKLOAD_COUNT];

const ws_workload *ws_workload_find(const char *name);

// Whether it runs without being asked for: the plain host code, and the host's BLAS.
bool ws_is_host_baseline(const ws_method *method);

typedef struct ws_method_list {
    const ws_method *items[WS_MAX_METHODS];
    size_t count;
} ws_method_list;

// Everything that can run on the workload's problems: the baseline, peers, then its own methods.
ws_method_list ws_catalog_methods(const ws_workload *workload);
const ws_method *ws_catalog_method(const ws_workload *workload, const char *name);

#endif
