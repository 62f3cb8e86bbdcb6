// --tune: searches, then saves.
#include "app/modes.h"
#include "app/strays.h"

#include "bench/tuner.h"
#include "bench/tuning_cache.h"
#include "os/interrupt.h"
#include "workloads/matmul/workload.h"

int ws_run_tune(const ws_options *options, ws_machine *machine) {
    const ws_request *request = &options->request;
    ws_terminal terminal = ws_terminal_open(stdout);
    for (size_t i = 0; i < request->workload_count; i++)
        if (request->workloads[i] != &ws_matmul_workload)
            ws_terminal_print(
                &terminal, WS_INK_PLAIN,
                "%s has nothing to tune: it works its parameters out from the device's limits.\n",
                request->workloads[i]->name);
    if (!ws_request_covers(request, &ws_matmul_workload))
        return 0;
    ws_error error;
    if (!ws_tune_matmul(machine, request, &terminal, &error))
        return ws_exit_with(&error);
    if (ws_interrupted())
        return ws_exit_with(&(ws_error){WS_ERROR_DEVICE, "interrupted, so nothing is stored"});
    if (!ws_check_sources_used(machine->folder, &error) ||
        !ws_tuning_save(&machine->tuning, &error))
        return ws_exit_with(&error);
    ws_text path = ws_tuning_path();
    ws_terminal_print(&terminal, WS_INK_PLAIN, "Saved in %s\n", path.chars);
    ws_text_free(&path);
    return 0;
}
