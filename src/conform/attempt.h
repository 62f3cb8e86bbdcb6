// Running one case in the worker, and shrinking one that fails.
#ifndef WS_CONFORM_ATTEMPT_H
#define WS_CONFORM_ATTEMPT_H

#include "conform/pairs.h"
#include "worker/worker.h"

// From WS_END_WRONG on, they are failures.
typedef enum ws_end {
    WS_END_PASSED,
    WS_END_SKIPPED,
    WS_END_WRONG,
    WS_END_ERROR,
    WS_END_CRASH,
    WS_END_TIMEOUT
} ws_end;
extern const char *const ws_end_names[];

typedef struct ws_attempt {
    ws_setup setup; // with its size
    ws_end end;
    ws_error reason; // why it failed or was skipped
    double seconds;
} ws_attempt;

// What a failed call of the worker means.
ws_end ws_end_of_error(const ws_worker *worker, const ws_error *error);

// `limit` is the seconds that compiling and running may take, or 0 for one that suits the size.
double ws_attempt_seconds(const ws_setup *setup, double limit);
ws_attempt ws_attempt_run(ws_worker *worker, const ws_setup *setup, double limit);

// Does what `--bench --repeat 1` does, which runs twice in the same buffers. Abandon the worker
// after.
bool ws_attempt_fails_as_benchmark(ws_worker *worker, const ws_setup *setup, double limit);

// A case that fails in the same way, with as small a size and as few options as a few dozen
// attempts can find.
ws_attempt ws_attempt_shrink(ws_worker *worker, const ws_attempt *failed, double limit);

// Whether `large` could shrink to `small`: the same method, with no more options and no more size.
bool ws_could_shrink_to(const ws_setup *large, const ws_setup *small);

#endif
