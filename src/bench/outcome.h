// Everything that bears on the exit status.
#ifndef WS_BENCH_OUTCOME_H
#define WS_BENCH_OUTCOME_H

#include "base/error.h"

typedef struct ws_outcome {
    bool bad_input, wrong, device_failed, slower;
} ws_outcome;

void ws_outcome_note(ws_outcome *outcome, const ws_error *error);
int ws_outcome_status(const ws_outcome *outcome);

// Prints the error, and returns the status that it calls for.
int ws_exit_with(const ws_error *error);

#endif
