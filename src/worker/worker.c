#include "worker/worker.h"

#include "os/channel.h"
#include "os/driver_cache.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/system.h"

#include <math.h>

static const char *const activities[] = {[WS_PHASE_START] = "starting the worker",
                                         [WS_PHASE_LOAD_OPENCL] = "loading OpenCL",
                                         [WS_PHASE_OPEN_GL] = "opening OpenGL",
                                         [WS_PHASE_OPEN] = "opening the device",
                                         [WS_PHASE_FIND_EDGES] = "planning",
                                         [WS_PHASE_MAKE_INPUT] = "making the input",
                                         [WS_PHASE_BUILD] = "compiling or allocating",
                                         [WS_PHASE_EXAMINE] = "compiling or tracing",
                                         [WS_PHASE_TRY] = "running",
                                         [WS_PHASE_MEASURE] = "running",
                                         [WS_PHASE_OUTPUT] = "fetching the result",
                                         [WS_PHASE_PEAKS] = "measuring the peaks",
                                         [WS_PHASE_DROP_JOB] = "cleaning up",
                                         [WS_PHASE_DROP_INPUT] = "freeing the input",
                                         [WS_PHASE_CLOSE] = "closing the devices"};

static const double longest_peaks = 60;
static const double longest_probe = 120;

static void drop_fresh_cache(ws_worker *worker) {
    ws_driver_cache_remove(&worker->fresh_cache, worker->evicts);
    worker->wants_fresh_cache = worker->evicts = false;
}

static ws_channel_end finish(ws_worker *worker) {
    const ws_channel_end end = ws_channel_finish(worker->channel);
    worker->channel = NULL;
    worker->workload = NULL;
    worker->has_input = false;
    worker->tripped_sanitizer |= end.status == WS_STATUS_SANITIZER;
    worker->was_disturbed = end.was_disturbed;
    worker->was_idle = end.was_idle;
    worker->passed_memory_limit = end.status == WS_STATUS_PAST_MEMORY_LIMIT;
    if (worker->setup.keeps_compiled && worker->fresh_cache.text[0] && !end.is_late &&
        end.status == 0 && end.signal == 0)
        ws_tree_copy_take(worker->setup.keeps_compiled, worker->fresh_cache.text);
    drop_fresh_cache(worker);
    return end;
}

static ws_label describe(const ws_worker *worker, ws_channel_end end) {
    if (end.is_late && ws_interrupted())
        return ws_format("did not stop when interrupted");
    if (end.is_late && end.was_disturbed)
        return ws_format("was stopped from outside");
    if (worker->passed_memory_limit)
        return ws_format("passed the limit of %d GiB of memory", WS_SOURCE_GIB);
    const bool has_limit = isfinite(worker->limit) && worker->phase != WS_PHASE_CLOSE;
    if (end.is_late)
        return ws_format("passed the limit of %g s",
                         has_limit ? worker->limit : WS_CHANNEL_PATIENCE_SECONDS);
    return ws_format("ended %s", ws_describe_end(end.status, end.signal).text);
}

// A user's file that crashed the compiler is still listed among the edited files that ran.
static bool record_loss(ws_worker *worker, ws_outcome loss, const char *how, ws_error *error) {
    worker->loss = loss;
    for (size_t i = 0; i < WS_FOLDER_FILES; i++)
        if (worker->is_being_built[i])
            worker->setup.folder->files[i].edit_ran_at = ++worker->setup.folder->builds;
    return WS_FAIL(error, WS_ERROR_DEVICE, "%s while %s", how, activities[worker->phase]);
}

static bool record_end(ws_worker *worker, ws_channel_end end, ws_error *error) {
    return record_loss(worker, end.is_late ? WS_OUTCOME_TIMEOUT : WS_OUTCOME_CRASH,
                       describe(worker, end).text, error);
}

static bool reject(ws_worker *worker, ws_error *error) {
    ws_worker_abandon(worker);
    return record_loss(worker, WS_OUTCOME_CRASH, "sent a damaged message", error);
}

static bool send_bytes(ws_worker *worker, const void *bytes, size_t size, ws_error *error) {
    if (ws_channel_send(worker->channel, bytes, size))
        return true;
    return record_end(worker, finish(worker), error);
}

static bool receive_bytes(ws_worker *worker, void *bytes, size_t size, ws_error *error) {
    if (ws_channel_receive(worker->channel, bytes, size))
        return true;
    return record_end(worker, finish(worker), error);
}

static void note_file(ws_worker *worker, const ws_folder_file *used, bool is_built) {
    ws_source_folder *folder = worker->setup.folder;
    if (!folder || worker->setup.keeps_folder)
        return;
    size_t i = 0;
    while (i < folder->file_count && strcmp(folder->files[i].name.text, used->name.text) != 0)
        i++;
    if (i == WS_FOLDER_FILES)
        return;
    folder->file_count += i == folder->file_count;
    ws_folder_file *file = &folder->files[i];
    file->name = used->name;
    file->is_edited = used->is_edited;
    file->was_wanted |= used->was_wanted;
    if (is_built && used->is_edited)
        file->edit_ran_at = ++folder->builds;
    worker->is_being_built[i] = used->is_edited && !is_built;
}

// The library's probe of the driver compiles seven sorts that the case did not ask for, so it has a
// limit of its own.
static void time_probe(ws_worker *worker, bool is_done) {
    if (!is_done)
        worker->limit_before_probe = worker->limit;
    ws_worker_allow(worker,
                    is_done ? worker->limit_before_probe : WS_MAX(worker->limit, longest_probe));
}

static bool take_event(ws_worker *worker, const ws_reply *event, ws_error *error) {
    if (event->kind == WS_REPLY_PROBE_BEGUN || event->kind == WS_REPLY_PROBE_DONE)
        time_probe(worker, event->kind == WS_REPLY_PROBE_DONE);
    if (event->kind == WS_REPLY_FILE_READ || event->kind == WS_REPLY_FILE_BUILT)
        note_file(worker, &event->file, event->kind == WS_REPLY_FILE_BUILT);
    if (event->kind == WS_REPLY_PROGRESS && worker->on_progress)
        worker->on_progress(worker->listener, event->share);
    if (event->kind != WS_REPLY_ROUND)
        return true;
    if (!worker->on_round || event->round_index >= event->round_count)
        return reject(worker, error);
    const ws_measurement *measured = &event->result.measurement;
    worker->on_round(worker->listener, &(ws_round){.index = event->round_index,
                                                   .count = event->round_count,
                                                   .seconds = measured->seconds,
                                                   .items = measured->items,
                                                   .verdict = &measured->verdict});
    return send_bytes(worker, "", 1, error);
}

static bool await_answer(ws_worker *worker, ws_reply *reply, ws_error *error) {
    for (;;) {
        if (!receive_bytes(worker, reply, sizeof *reply, error))
            return false;
        if (!ws_reply_accept(reply))
            return reject(worker, error);
        if (reply->kind == WS_REPLY_ANSWER)
            break;
        if (!take_event(worker, reply, error))
            return false;
    }
    memset(worker->is_being_built, 0, sizeof worker->is_being_built);
    if (reply->error.status == WS_OK)
        return true;
    return WS_FAIL(error, reply->error.status, "%s",
                   reply->error.message[0] ? reply->error.message : "it gave no reason");
}

static void forget_failure(ws_worker *worker) {
    worker->loss = WS_OUTCOME_CORRECT;
    worker->machine_failed = worker->was_disturbed = worker->passed_memory_limit = false;
}

bool ws_worker_ask(ws_worker *worker, ws_order order, ws_reply *answer, ws_error *error) {
    worker->phase = order.phase;
    forget_failure(worker);
    if (order.phase == WS_PHASE_MAKE_INPUT)
        worker->input_order = order;
    if (order.phase == WS_PHASE_BUILD)
        worker->build_order = order;
    if (!send_bytes(worker, &order, sizeof order, error))
        return false;
    const bool ok = await_answer(worker, answer, error);
    worker->has_input |= ok && order.phase == WS_PHASE_MAKE_INPUT;
    return ok;
}

static bool tell(ws_worker *worker, ws_phase phase, ws_error *error) {
    ws_reply answer;
    return ws_worker_ask(worker, (ws_order){.phase = phase}, &answer, error);
}

static bool greet(ws_worker *worker, ws_error *error) {
    const ws_worker_setup *setup = &worker->setup;
    const ws_files *files = &setup->files;
    const char *texts[WS_TEXT_COUNT] = {
        [WS_TEXT_GL_CHOICE] = setup->gl_choice,
        [WS_TEXT_CL_CHOICE] = worker->without_opencl ? NULL : setup->cl_choice,
        [WS_TEXT_SOURCE_DIR] = setup->folder ? setup->folder->path : NULL,
        [WS_TEXT_SOURCE_COPIES] = setup->source_copies,
        [WS_TEXT_TRACE_REPORT] = setup->trace_report,
        [WS_TEXT_FRESH_CACHE] = worker->fresh_cache.text,
        [WS_TEXT_COLUMN] = files->column,
        [WS_TEXT_DECIMAL] = files->decimal,
        [WS_TEXT_SEPARATOR] = files->separator};
    ws_greeting greeting = {.interop = setup->interop,
                            .without_guards = setup->without_guards,
                            .is_grading = setup->is_grading,
                            .has_fresh_cache = worker->wants_fresh_cache,
                            .without_gl = worker->without_gl,
                            .wants_progress = worker->on_progress != NULL,
                            .groups = setup->groups,
                            .input_count = files->count};
    for (size_t i = 0; i < files->count; i++) {
        texts[WS_TEXT_INPUT_NAME + i] = files->inputs[i].name;
        greeting.inputs[i].array = ws_array_header_of(&files->inputs[i].array);
        greeting.inputs[i].exact_types = files->inputs[i].exact_types;
        greeting.inputs[i].is_npy = files->inputs[i].is_npy;
    }
    for (size_t i = 0; setup->folder && i < setup->folder->catalog->kernel_count; i++) {
        texts[WS_TEXT_KERNEL + i] = setup->folder->catalog->kernels[i].path;
        greeting.kernels[i] = setup->folder->catalog->kernels[i].summary;
    }
    for (size_t i = 0; i < WS_TEXT_COUNT; i++)
        greeting.text_sizes[i] = texts[i] ? strlen(texts[i]) + 1 : 0;
    if (!send_bytes(worker, &greeting, sizeof greeting, error))
        return false;
    for (size_t i = 0; i < WS_TEXT_COUNT; i++)
        if (!send_bytes(worker, texts[i], greeting.text_sizes[i], error))
            return false;
    for (size_t i = 0; i < files->count; i++) {
        const ws_array *array = &files->inputs[i].array;
        if (!send_bytes(worker, array->data, ws_array_bytes(array), error))
            return false;
    }
    ws_reply answer;
    return await_answer(worker, &answer, error);
}

// PoCL keeps no checksums, so a cached kernel that was altered could run and earn a bad mark. So a
// process that grades gets a cache of its own. It is empty where a cache is under suspicion.
static void provide_cache(ws_worker *worker) {
    const ws_tree_copy *precompiled = worker->wants_fresh_cache ? NULL : worker->setup.precompiled;
    worker->wants_fresh_cache |= worker->setup.is_grading && worker->setup.will_use_opencl;
    if (!worker->wants_fresh_cache)
        return;
    worker->fresh_cache = ws_driver_cache_create();
    if (!precompiled || !worker->fresh_cache.text[0] ||
        ws_tree_copy_put(precompiled, worker->fresh_cache.text))
        return;
    ws_driver_cache_remove(&worker->fresh_cache, false);
    worker->fresh_cache = ws_driver_cache_create();
}

static bool start(ws_worker *worker, ws_error *error) {
    worker->phase = WS_PHASE_START;
    memset(worker->is_being_built, 0, sizeof worker->is_being_built);
    ws_error reason;
    worker->channel = ws_channel_start(WS_WORKER_ARGUMENT, worker->setup.is_grading, &reason);
    if (!worker->channel)
        return record_loss(worker, WS_OUTCOME_CRASH, reason.message, error);
    provide_cache(worker);
    ws_worker_restart_clock(worker);
    if (!greet(worker, error)) {
        if (worker->channel)
            finish(worker);
        return false;
    }
    if (!worker->setup.will_use_opencl || worker->without_opencl)
        return true;
    return tell(worker, WS_PHASE_LOAD_OPENCL, error);
}

static void note_devices(ws_device_names *known, const ws_device_names *open) {
    if (open->gl_context.text[0]) {
        known->gl_device = open->gl_device;
        known->gl_driver = open->gl_driver;
        known->gl_context = open->gl_context;
    }
    if (open->interop.text[0]) {
        known->cl_device = open->cl_device;
        known->cl_driver = open->cl_driver;
        known->interop = open->interop;
    }
}

static bool try_to_open(ws_worker *worker, const ws_workload *workload, ws_error *error) {
    forget_failure(worker);
    worker->is_gpu = false;
    ws_worker_restart_clock(worker);
    if (!worker->channel && !start(worker, error))
        return false;
    if (workload->uses_opencl && !tell(worker, WS_PHASE_OPEN_GL, error))
        return false;
    ws_reply answer = {0};
    const ws_order order = {.phase = WS_PHASE_OPEN, .workload = workload->index};
    const bool ok = ws_worker_ask(worker, order, &answer, error);
    if (worker->loss)
        return false;
    note_devices(&worker->devices, &answer.devices);
    worker->is_gpu = answer.is_gpu;
    worker->workload = ok ? workload : NULL;
    return ok;
}

bool ws_worker_open(ws_worker *worker, const ws_workload *workload, ws_error *error) {
    if (worker->workload == workload)
        return true;
    if (workload->uses_opencl ? worker->without_opencl : worker->without_gl) {
        worker->without_opencl = worker->without_gl = false;
        if (!ws_worker_stop(worker, error))
            return false;
    }
    if (try_to_open(worker, workload, error))
        return true;
    if (!worker->loss)
        return false;
    // A signal to our group, even one that nohup ignores, ends a process that has only just begun.
    if (worker->phase == WS_PHASE_START && worker->loss == WS_OUTCOME_CRASH)
        return try_to_open(worker, workload, error);
    if (worker->phase != (workload->uses_opencl ? WS_PHASE_OPEN_GL : WS_PHASE_LOAD_OPENCL))
        return false;
    worker->without_gl = workload->uses_opencl;
    worker->without_opencl = !workload->uses_opencl;
    worker->passed_over = *error;
    return try_to_open(worker, workload, error);
}

void ws_worker_allow(ws_worker *worker, double seconds) {
    worker->limit = seconds;
    if (worker->channel)
        ws_channel_allow(worker->channel, seconds);
}

void ws_worker_restart_clock(ws_worker *worker) {
    ws_worker_allow(worker, worker->setup.timeout > 0 ? worker->setup.timeout : HUGE_VAL);
}

double ws_worker_patience(const ws_worker *worker, const ws_task *task) {
    const double least = 10, times_the_host = 40;
    return worker->setup.timeout > 0
               ? worker->setup.timeout
               : ceil(least + times_the_host * task->workload->host_seconds(task) - 0.5);
}

static ws_order order_with_task(ws_phase phase, const ws_task *task) {
    ws_order order = {.phase = phase, .workload = task->workload->index, .task = *task};
    order.task.workload = NULL;
    order.task.files = (ws_files){0};
    return order;
}

bool ws_worker_find_edges(ws_worker *worker, const ws_task *task, const ws_method *method,
                          size_t axis, uint64_t longest, ws_edges *edges, ws_error *error) {
    ws_order order = order_with_task(WS_PHASE_FIND_EDGES, task);
    order.method = (size_t)(method - task->workload->methods);
    order.axis = axis;
    order.longest = longest;
    ws_reply answer;
    if (!ws_worker_ask(worker, order, &answer, error))
        return false;
    *edges = answer.edges;
    return true;
}

bool ws_worker_make_input(ws_worker *worker, const ws_task *task, ws_label *note, ws_error *error) {
    const ws_order order = order_with_task(WS_PHASE_MAKE_INPUT, task);
    ws_reply answer;
    if (!ws_worker_ask(worker, order, &answer, error))
        return false;
    *note = answer.input_note;
    return true;
}

bool ws_worker_output(ws_worker *worker, ws_array *array, ws_label *note, ws_error *error) {
    ws_reply answer;
    if (!ws_worker_ask(worker, (ws_order){.phase = WS_PHASE_OUTPUT}, &answer, error))
        return false;
    if (!ws_array_header_is_sound(&answer.array))
        return reject(worker, error);
    *note = answer.result.note;
    if (!ws_array_from_header(&answer.array, array, error)) {
        ws_worker_abandon(worker); // the bytes that it is sending have nowhere to go
        return false;
    }
    if (!receive_bytes(worker, array->data, ws_array_bytes(array), error))
        return false;
    return receive_bytes(worker, array->positions, ws_array_positions_size(array), error);
}

bool ws_worker_peaks(ws_worker *worker, const ws_workload *workload, ws_peaks *peaks,
                     ws_error *error) {
    ws_reply answer;
    ws_worker_allow(worker, longest_peaks);
    if (!ws_worker_ask(worker, (ws_order){.phase = WS_PHASE_PEAKS, .workload = workload->index},
                       &answer, error))
        return false;
    *peaks = answer.peaks;
    return true;
}

bool ws_worker_drop_job(ws_worker *worker, ws_error *error) {
    return !worker->channel || tell(worker, WS_PHASE_DROP_JOB, error);
}

bool ws_worker_drop_input(ws_worker *worker, ws_error *error) {
    if (!worker->has_input)
        return true;
    worker->has_input = false;
    ws_worker_restart_clock(worker);
    return tell(worker, WS_PHASE_DROP_INPUT, error);
}

bool ws_worker_stop(ws_worker *worker, ws_error *error) {
    worker->faulty_method = NULL;
    if (!worker->channel)
        return true;
    worker->phase = WS_PHASE_CLOSE;
    const ws_channel_end end = finish(worker);
    if (!end.is_late && end.signal == 0 && end.status == 0)
        return true;
    return record_end(worker, end, error);
}

void ws_worker_abandon(ws_worker *worker) {
    if (!worker->channel)
        return;
    ws_channel_kill(worker->channel);
    finish(worker);
}
