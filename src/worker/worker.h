// A process that runs case after case for this one, so that a crash or a hang costs only a case.
#ifndef WS_WORKER_WORKER_H
#define WS_WORKER_WORKER_H

#include "os/tree_copy.h"
#include "worker/protocol.h"

// What scripts/sanitize.sh has the sanitizers exit with.
enum { WS_STATUS_SANITIZER = 99 };

// What it points to must outlive the worker. Change it only while no process runs.
typedef struct ws_worker_setup {
    const char *gl_choice, *cl_choice;
    ws_interop interop;
    bool without_guards;
    bool will_use_opencl;      // OpenCL's drivers are then loaded before OpenGL's
    ws_source_folder *folder;  // optional; it learns which of its files the worker used
    bool keeps_folder;         // leave `folder` as it is, since this process compiles from it too
    bool is_grading;           // what kernels print is dropped, and the caller checks budgets
    const char *source_copies; // optional: a folder that gets each text that is compiled
    const char *trace_report;  // optional: the file that ws_worker_trace writes
    // Both are optional, and for grading, where no process trusts the usual driver cache. Each
    // process's own cache starts with the first. The second gets that of one that ends cleanly.
    const ws_tree_copy *precompiled;
    ws_tree_copy *keeps_compiled;
    ws_files files;
    uint64_t groups;      // to trace, as in a ws_trace_request
    double timeout;       // seconds, or 0 for none
    double trace_timeout; // for compiling and tracing, if more than WS_SOURCE_SECONDS
} ws_worker_setup;

// Set the first four fields; the rest starts zeroed.
typedef struct ws_worker {
    ws_worker_setup setup;
    void (*on_progress)(void *listener, double share);       // optional
    void (*on_round)(void *listener, const ws_round *round); // optional
    void *listener;

    // WS_OUTCOME_CRASH or WS_OUTCOME_TIMEOUT if the last call failed because the process was lost,
    // and otherwise 0.
    ws_outcome loss;
    bool machine_failed;      // the last call failed for a reason that lies in no kernel
    bool was_disturbed;       // the process that was lost was killed or stopped from outside
    bool was_idle;            // the process that was lost had hardly run when its time was up
    bool passed_memory_limit; // the last call failed because the process took too much memory
    bool tripped_sanitizer;   // a sanitizer has ended one of the processes so far
    ws_error passed_over;     // why ws_worker_open did without the other API, if it did
    ws_device_names devices;  // the devices that any of the processes has opened
    bool is_gpu;              // the device that was opened last is a GPU
    bool has_input;

    struct ws_channel *channel;
    ws_phase phase;
    double limit; // in seconds, as last allowed
    double limit_before_probe;
    const ws_workload *workload;          // whose device is open
    bool without_gl, without_opencl;      // that API's driver crashed or hung, so it is not loaded
    bool is_being_built[WS_FOLDER_FILES]; // the user's files that the compiler is working on
    ws_order input_order, build_order;    // the latest, to be repeated in a new process
    bool wants_fresh_cache;               // the next process gets an empty driver cache
    ws_file_path fresh_cache;             // the folder of that cache
    bool evicts; // the usual cache is damaged, so drop its copies of what this process compiles
    // This method was found to be at fault in this phase, so a second such failure needs no
    // inquiry.
    const ws_method *faulty_method;
    ws_phase faulty_phase;
    bool has_passed_check[2]; // ws_worker_check_machine succeeded, for OpenGL and for OpenCL
} ws_worker;

// When one of these fails, `loss` tells an ordinary error from the loss of the process. The
// message then says how and in which phase, and the next ws_worker_open starts another.

// Opens the workload's device, unless that is done. It has the time limit to itself. If the driver
// of the other API is what crashes or hangs, it does without that one.
bool ws_worker_open(ws_worker *worker, const ws_workload *workload, ws_error *error);

// Each starts a time limit, which all the calls until the next share: the setup's, or `seconds`.
void ws_worker_restart_clock(ws_worker *worker);
void ws_worker_allow(ws_worker *worker, double seconds);

// How long one run of a user's kernel may take: the setup's limit, or else one that suits the task.
double ws_worker_patience(const ws_worker *worker, const ws_task *task);

// Plans the task on the open device, as ws_find_edges does.
bool ws_worker_find_edges(ws_worker *worker, const ws_task *task, const ws_method *method,
                          size_t axis, uint64_t longest, ws_edges *edges, ws_error *error);

// Has the process make the task's problem. `note` gets the problem's note.
bool ws_worker_make_input(ws_worker *worker, const ws_task *task, ws_label *note, ws_error *error);

// Has the process carry out one order.
bool ws_worker_ask(ws_worker *worker, ws_order order, ws_reply *answer, ws_error *error);

// Fetches the result of the job that was measured. Free the array even if this fails.
bool ws_worker_output(ws_worker *worker, ws_array *array, ws_label *note, ws_error *error);

// These are in runs.c, and each needs the input. A failure of theirs may be the machine's fault, so
// they first repeat the work in a new process, and give its result if that mends it. Where they
// find the machine at fault but cannot get round it, they fail with `machine_failed` and no loss.
// After any failure, the process may be gone.

// Where a method is going to run. The window has no other process to lose in its place.
// For a result, it does not run at all: every group is traced, at the input's own size. For a
// sample, only a few groups are, those at the corners and edges first.
typedef enum ws_destination {
    WS_FOR_WORKER,
    WS_FOR_WINDOW,
    WS_FOR_RESULT,
    WS_FOR_SAMPLE
} ws_destination;

// Decides whether a method may run. One with a user's text in it is traced, within a time limit of
// its own. For the window it is then also run once, step by step, within `seconds`. This is the one
// time that its printf prints, unless the worker is grading.
//
// False means that it could not be examined. `found` then says whether it crashed, timed out or
// does not compile, or is WS_OUTCOME_UNCHECKED if the machine is at fault.
bool ws_worker_examine(ws_worker *worker, const ws_method *method, ws_destination destination,
                       double seconds, ws_examination *found, ws_error *error);
// Finds out whether the method can be traced at the input's own size, within the same limits.
bool ws_worker_trace(ws_worker *worker, const ws_method *method, ws_error *error);
// Runs the method once, whole or step by step. It must finish within `seconds`, and leaves no job.
bool ws_worker_try(ws_worker *worker, const ws_method *method, bool wants_steps, double seconds,
                   ws_verdict *verdict, ws_error *error);
bool ws_worker_build(ws_worker *worker, const ws_method *method, ws_error *error);
bool ws_worker_measure(ws_worker *worker, uint32_t repeat, ws_case_result *result, ws_error *error);

// Ends the process, and has another compile and run a built-in kernel of that API with nothing
// cached. It fails as those above do if the result is not right. The setup must have a folder.
bool ws_worker_check_machine(ws_worker *worker, bool is_opencl, ws_error *error);

// Measures the peaks of the device that is open. It has a time limit of its own.
bool ws_worker_peaks(ws_worker *worker, const ws_workload *workload, ws_peaks *peaks,
                     ws_error *error);

// Each succeeds if no process runs. Stopping fails unless the process ends cleanly and soon.
bool ws_worker_drop_job(ws_worker *worker, ws_error *error);
bool ws_worker_drop_input(ws_worker *worker, ws_error *error);
bool ws_worker_stop(ws_worker *worker, ws_error *error);
void ws_worker_abandon(ws_worker *worker); // kills the process, if there is one

#endif
