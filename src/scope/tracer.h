// Traces methods. It keeps what it has compiled, so use one for one workload and one state of the
// sources, at as many sizes as you like.
#ifndef WS_SCOPE_TRACER_H
#define WS_SCOPE_TRACER_H

#include "scope/trace.h"

typedef struct ws_tracer ws_tracer;

ws_tracer *ws_tracer_create(uint32_t warp, ws_error *error);
void ws_tracer_destroy(ws_tracer *tracer); // after its traces; takes NULL, too

// Frees what it has on the device. Its traces stay, but it can make no more.
void ws_tracer_let_go(ws_tracer *tracer);

// The programs of the methods as they were written, for ws_job_compile and ws_job_retire.
ws_runner *ws_tracer_programs(ws_tracer *tracer);

// Nothing runs but the instrumented copies. Where the method compiles and yet cannot be traced,
// `is_untraceable` is set: the error is then WS_ERROR_LIMIT if that is only due to the size.
ws_trace *ws_trace_at_size(ws_tracer *tracer, ws_problem *problem, const ws_method *method,
                           bool *is_untraceable, ws_error *error);

// The same at a small size: the problem's own if that is one, and otherwise a smaller one that
// leaves the same remainders in tiles and groups.
ws_trace *ws_trace_small(ws_tracer *tracer, ws_problem *problem, const ws_method *method,
                         bool *is_untraceable, ws_error *error);

bool ws_is_small(const ws_task *task);

#endif
