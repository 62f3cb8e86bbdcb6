// The devices of one run, each opened when it is first needed.
#ifndef WS_WORK_MACHINE_H
#define WS_WORK_MACHINE_H

#include "gpu/bridge/bridge.h"
#include "gpu/runner.h"
#include "work/tuning.h"

// Set the first six fields, and `context` to use a window's; the rest starts zeroed.
typedef struct ws_machine {
    const char *gl_choice, *cl_choice;
    ws_interop interop;
    ws_sources sources;
    struct ws_source_folder *folder; // behind sources.edits, or NULL
    bool without_guards;             // of OpenCL buffers

    // If set, this gets sources.listener before and after the sorts' probe, which can take seconds.
    void (*on_probe)(void *listener, bool is_done);

    ws_tuning tuning;    // the caller's to load and free
    ws_context *context; // owned
    ws_bridge bridge;
    bool has_bridge;
    double clock_high_until; // by ws_now(); see ws_measure_params.raises_clock
    bool is_abandoned;       // to a thread that is stuck in a driver, so it cannot be closed
    ws_error gl_failure, cl_failure; // remembered, so that a missing driver is sought once
} ws_machine;

const ws_context *ws_machine_gl(ws_machine *machine, ws_error *error);
const ws_bridge *ws_machine_cl(ws_machine *machine, ws_error *error);
// On a device that is open. Close the runner even if this fails.
bool ws_machine_open_runner(const ws_machine *machine, bool is_opencl, ws_runner *runner,
                            const ws_plan *plan, ws_sources sources, ws_error *error);
void ws_machine_close(ws_machine *machine); // the devices; they can be opened again
void ws_machine_close_opencl(ws_machine *machine);

#endif
