#include "bench/outcome.h"

#include "bench/terminal.h"
#include "os/interrupt.h"

void ws_outcome_note(ws_outcome *outcome, const ws_error *error) {
    const ws_status status = error->status;
    if (status == WS_ERROR_ARGUMENT || status == WS_ERROR_LIMIT || status == WS_ERROR_FILE)
        outcome->bad_input = true;
    else
        outcome->device_failed = true;
}

int ws_outcome_status(const ws_outcome *outcome) {
    if (ws_interrupted())
        return WS_STATUS_INTERRUPTED;
    if (outcome->bad_input)
        return 2;
    if (outcome->wrong)
        return 1;
    if (outcome->device_failed)
        return 3;
    return outcome->slower ? 4 : 0;
}

int ws_exit_with(const ws_error *error) {
    ws_outcome outcome = {0};
    ws_complain(error->message);
    ws_outcome_note(&outcome, error);
    return ws_outcome_status(&outcome);
}
