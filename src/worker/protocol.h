// What passes between the first process and its worker. Both are the same binary, so plain structs
// cross as they are, but no pointers. Each order gets any number of events and then one answer.
#ifndef WS_WORKER_PROTOCOL_H
#define WS_WORKER_PROTOCOL_H

#include "io/source_folder.h"
#include "work/edges.h"
#include "work/examine.h"
#include "work/measure.h"

#define WS_WORKER_ARGUMENT "--worker"

// What a user's source may take to be compiled and traced. The heaviest built-in method takes about
// 3 s and 0.4 GiB on a CPU.
enum { WS_SOURCE_SECONDS = 30, WS_SOURCE_GIB = 2 };

// An order is one phase, so that the parent knows in which one a worker died without being told.
typedef enum ws_phase {
    WS_PHASE_START, // has a ws_greeting in place of an order
    WS_PHASE_LOAD_OPENCL,
    WS_PHASE_OPEN_GL,
    WS_PHASE_OPEN,
    WS_PHASE_FIND_EDGES,
    WS_PHASE_MAKE_INPUT,
    WS_PHASE_EXAMINE,
    WS_PHASE_TRY,
    WS_PHASE_BUILD,
    WS_PHASE_MEASURE,
    WS_PHASE_OUTPUT, // the array's bytes follow the answer
    WS_PHASE_PEAKS,
    WS_PHASE_DROP_JOB,
    WS_PHASE_DROP_INPUT,
    WS_PHASE_CLOSE // the end of the pipe stands for this order, and the exit status for its answer
} ws_phase;

typedef struct ws_array_header {
    uint64_t rows, columns, rank, shape[WS_MOST_AXES];
    uint32_t kind, size, is_matrix, has_positions, is_boolean, padding;
} ws_array_header;

// The strings that follow a greeting.
enum {
    WS_TEXT_GL_CHOICE,
    WS_TEXT_CL_CHOICE,
    WS_TEXT_SOURCE_DIR,
    WS_TEXT_SOURCE_COPIES,
    WS_TEXT_FRESH_CACHE,
    WS_TEXT_TRACE_REPORT,
    WS_TEXT_COLUMN,
    WS_TEXT_DECIMAL,
    WS_TEXT_SEPARATOR,
    WS_TEXT_INPUT_NAME,
    WS_TEXT_KERNEL = WS_TEXT_INPUT_NAME + WS_MAX_INPUTS, // a path for each
    WS_TEXT_COUNT = WS_TEXT_KERNEL + WS_MAX_OWN_KERNELS
};

// The first message to a worker. The bytes of the texts follow it, and then those of the inputs.
typedef struct ws_greeting {
    ws_interop interop;
    bool without_guards, without_gl, wants_progress, is_grading, has_fresh_cache;
    uint64_t groups;                  // to trace, as in a ws_trace_request
    size_t text_sizes[WS_TEXT_COUNT]; // with the final zero, or 0 for NULL
    ws_file_summary kernels[WS_MAX_OWN_KERNELS];
    size_t input_count;
    struct {
        ws_array_header array;
        ws_exact_types exact_types;
        bool is_npy;
    } inputs[WS_MAX_INPUTS];
} ws_greeting;

// A phase reads only the fields that it needs.
typedef struct ws_order {
    ws_phase phase;
    size_t workload, method; // their places in the catalog
    ws_task task;            // without its workload and its files
    uint32_t repeat;
    bool wants_rounds, wants_steps;
    bool only_traces; // for ws_worker_trace
    uint64_t groups;  // to trace, or 0 for as many as the greeting says
    bool prints;      // the trace or the trial run is only for what the kernel prints
    size_t axis;      // as for ws_find_edges
    uint64_t longest; // as for ws_find_edges
} ws_order;

// Each is empty if that device is not open.
typedef struct ws_device_names {
    ws_label gl_device, gl_driver, gl_context, cl_device, cl_driver, interop;
} ws_device_names;

typedef struct ws_case_result {
    ws_measurement measurement;
    double compile_seconds;
    ws_fields fields;
    ws_label totals, finding, note;
} ws_case_result;

typedef enum ws_reply_kind {
    WS_REPLY_ANSWER,
    WS_REPLY_PROGRESS,
    WS_REPLY_ROUND, // the worker waits for a byte, so that nothing is printed during a timed run
    WS_REPLY_PROBE_BEGUN,
    WS_REPLY_PROBE_DONE,
    WS_REPLY_FILE_READ,
    WS_REPLY_FILE_BUILT
} ws_reply_kind;

enum { WS_REPLY_MARK = 0x57617270 };

// All replies have one size, so that there is no length to trust. Unused fields are zero.
typedef struct ws_reply {
    uint32_t mark;
    ws_reply_kind kind;

    ws_error error; // WS_OK if the phase succeeded
    ws_device_names devices;
    bool is_gpu;
    ws_label input_note;
    ws_case_result result; // of a round, only the seconds, the items and the verdict
    ws_array_header array;
    ws_examination examination;
    ws_edges edges;
    ws_peaks peaks;
    double share;
    uint32_t round_index, round_count;
    ws_folder_file file;
} ws_reply;

// A kernel may have written anywhere in the worker. This makes a reply safe to use, or fails.
bool ws_reply_accept(ws_reply *reply);

ws_array_header ws_array_header_of(const ws_array *array);
bool ws_array_header_is_sound(const ws_array_header *header);

// Makes room for the bytes that follow a sound header. Free the array even if this fails.
bool ws_array_from_header(const ws_array_header *header, ws_array *array, ws_error *error);

// The size in bytes of an array's positions, which follow its header and its data.
size_t ws_array_positions_size(const ws_array *array);

// Carries out the parent's orders until there are no more, and returns the exit status.
// Call ws_parent_attach first.
int ws_serve(ws_catalog *catalog);

#endif
