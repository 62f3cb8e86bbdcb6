// The inside of a worker process: in most modes, the only code that touches a driver.
#include "worker/protocol.h"

#include "io/cache.h"
#include "io/file.h"
#include "io/trace_report.h"
#include "os/channel.h"
#include "os/clock.h"
#include "os/driver_cache.h"
#include "os/process.h"
#include "scope/rewrite/rewrite.h"

#include <stdio.h>

static const double seconds_per_case = 0.4, progress_interval = 0.1;
static const size_t source_bytes = (size_t)WS_SOURCE_GIB << 30;

typedef struct server {
    ws_edits edits; // passes on to the folder's, and tells the parent
    ws_catalog *catalog;
    ws_greeting greeting;
    char *texts[WS_TEXT_COUNT];
    ws_input inputs[WS_MAX_INPUTS];
    ws_source_folder *folder;
    ws_machine machine;

    ws_order order;
    ws_problem *problem;
    ws_job *job;
    ws_tracing tracing; // its programs are kept from one examination or trial run to the next
    size_t sources_copied;
    ws_array output;
    double progress_due;
} server;

// A failure to send is ignored: the parent has left, which reading the next order will show.
static void send_reply(ws_reply *reply) {
    fflush(stdout); // what a kernel printed belongs before the row
    reply->mark = WS_REPLY_MARK;
    ws_parent_send(reply, sizeof *reply);
}

static void send_progress(void *listener, double share) {
    server *self = listener;
    if (!self->greeting.wants_progress || ws_now() < self->progress_due)
        return;
    send_reply(&(ws_reply){.kind = WS_REPLY_PROGRESS, .share = share});
    self->progress_due = ws_now() + progress_interval;
}

static void send_probe(void *listener, bool is_done) {
    (void)listener;
    send_reply(&(ws_reply){.kind = is_done ? WS_REPLY_PROBE_DONE : WS_REPLY_PROBE_BEGUN});
}

static void send_round(void *listener, const ws_round *round) {
    const server *self = listener;
    if (!self->order.wants_rounds || !round->verdict || round->count < 2) {
        send_progress(listener, round->count ? (round->index + 1.0) / round->count : -1);
        return;
    }
    send_reply(&(ws_reply){.kind = WS_REPLY_ROUND,
                           .round_index = round->index,
                           .round_count = round->count,
                           .result.measurement = {.seconds = round->seconds,
                                                  .items = round->items,
                                                  .verdict = *round->verdict}});
    char go_on = 0;
    ws_parent_receive(&go_on, 1);
}

// The parent is told of each file as it is used, because a crash would leave no later chance.
static void send_file(const server *self, ws_reply_kind kind, const char *name) {
    for (size_t i = 0; i < self->folder->file_count; i++)
        if (strcmp(self->folder->files[i].name.text, name) == 0)
            send_reply(&(ws_reply){.kind = kind, .file = self->folder->files[i]});
}

static bool read_file(ws_state owner, const char *name, ws_text *text, ws_error *error) {
    const server *self = WS_STATE(server, owner);
    const bool ok = self->folder->edits.read(self->folder->edits.owner, name, text, error);
    send_file(self, WS_REPLY_FILE_READ, name);
    return ok;
}

static void note_built(ws_state owner, const char *name) {
    const server *self = WS_STATE(server, owner);
    self->folder->edits.note_built(self->folder->edits.owner, name);
    send_file(self, WS_REPLY_FILE_BUILT, name);
}

// Each text is saved before it is compiled, because the compiler may crash.
static void copy_source(void *listener, const ws_source *source) {
    server *self = listener;
    const ws_file_path path =
        ws_format_path("%s/%zu-%s", self->texts[WS_TEXT_SOURCE_COPIES], ++self->sources_copied,
                       ws_source_base_name(source->files[0].text));
    ws_file_write(path.text, source->text.chars, NULL);
}

static bool receive(void *bytes, size_t size, ws_error *error) {
    return ws_parent_receive(bytes, size) || WS_FAIL(error, WS_ERROR_FILE, "the parent has left");
}

static bool receive_greeting(server *self, ws_error *error) {
    ws_greeting *greeting = &self->greeting;
    if (!receive(greeting, sizeof *greeting, error))
        return false;
    for (size_t i = 0; i < WS_TEXT_COUNT; i++) {
        if (greeting->text_sizes[i] == 0)
            continue;
        self->texts[i] = ws_allocate(greeting->text_sizes[i], 1, error);
        if (!self->texts[i])
            return false;
        if (!receive(self->texts[i], greeting->text_sizes[i], error))
            return false;
    }
    for (size_t i = 0; i < greeting->input_count; i++) {
        ws_input *input = &self->inputs[i];
        *input = (ws_input){.name = self->texts[WS_TEXT_INPUT_NAME + i],
                            .exact_types = greeting->inputs[i].exact_types,
                            .is_npy = greeting->inputs[i].is_npy};
        if (!ws_array_from_header(&greeting->inputs[i].array, &input->array, error))
            return false;
        if (!receive(input->array.data, ws_array_bytes(&input->array), error))
            return false;
    }
    return true;
}

static bool start(server *self, ws_error *error) {
    if (!receive_greeting(self, error))
        return false;
    if (self->greeting.has_fresh_cache)
        ws_driver_cache_use(self->texts[WS_TEXT_FRESH_CACHE]);
    for (size_t i = WS_TEXT_KERNEL; i < WS_TEXT_COUNT && self->texts[i]; i++)
        if (!ws_catalog_add_kernel(self->catalog, self->texts[i],
                                   &self->greeting.kernels[i - WS_TEXT_KERNEL], error))
            return false;
    if (self->texts[WS_TEXT_SOURCE_DIR] || self->texts[WS_TEXT_KERNEL]) {
        self->folder = ws_source_folder_open(self->texts[WS_TEXT_SOURCE_DIR], self->catalog, error);
        if (!self->folder)
            return false;
    }
    self->machine = (ws_machine){
        .gl_choice = self->texts[WS_TEXT_GL_CHOICE],
        .cl_choice = self->texts[WS_TEXT_CL_CHOICE],
        .interop = self->greeting.interop,
        .sources = {ws_app_files, .edits = self->folder ? &self->edits : NULL,
                    .on_compile = self->texts[WS_TEXT_SOURCE_COPIES] ? copy_source : NULL,
                    .listener = self},
        .folder = self->folder,
        .on_probe = send_probe,
        .without_guards = self->greeting.without_guards};
    if (self->greeting.without_gl)
        ws_error_set(&self->machine.gl_failure, WS_ERROR_DEVICE, "OpenGL's driver does not open");
    ws_error warning; // which the parent has given already
    ws_tuning_load(&self->machine.tuning, &warning);
    return true;
}

static bool open_device(server *self, ws_reply *answer, ws_error *error) {
    ws_tracing_close(&self->tracing);
    const ws_machine *machine = &self->machine;
    const bool ok =
        ws_workload_open(self->order.task.workload, &self->machine, &answer->is_gpu, error);
    ws_device_names *names = &answer->devices;
    if (machine->context) {
        names->gl_device = machine->context->info.renderer;
        names->gl_driver = machine->context->info.version;
        names->gl_context = ws_format("%s", ws_context_api_name(machine->context->api));
    }
    if (machine->has_bridge) {
        names->cl_device = machine->bridge.cl.device.name;
        names->cl_driver = machine->bridge.cl.device.driver_version;
        names->interop = ws_format("%s", machine->bridge.shared ? "share" : "copy");
    }
    return ok;
}

static bool find_edges(server *self, ws_edges *edges, ws_error *error) {
    const ws_task *task = &self->order.task;
    const ws_device device = ws_workload_device(task->workload, &self->machine);
    return ws_find_edges(task, &task->workload->methods[self->order.method], &device,
                         self->order.axis, self->order.longest, edges, error);
}

static bool make_input(server *self, ws_label *note, ws_error *error) {
    ws_task task = self->order.task;
    task.files = (ws_files){self->inputs, self->greeting.input_count, self->texts[WS_TEXT_COLUMN],
                            self->texts[WS_TEXT_DECIMAL], self->texts[WS_TEXT_SEPARATOR]};
    self->problem = ws_problem_create(&task, &self->machine, error);
    if (!self->problem)
        return false;
    *note = self->problem->note;
    return true;
}

static const ws_method *ordered_method(const server *self) {
    return &self->problem->task.workload->methods[self->order.method];
}

// A text that cannot be read is left for the compiler to report.
static bool read_sources(const server *self, const ws_plan *plan, bool *prints, ws_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < plan->kernel_count; i++) {
        const ws_kernel *kernel = &plan->kernels[i];
        ws_source source;
        if (!ws_source_expand(&self->machine.sources, kernel->file, kernel->defines.text, &source,
                              NULL))
            continue;
        ok = ws_check_macros(&source, error);
        *prints |= kernel->entry && strstr(source.text.chars, WS_SILENT_PRINTF);
        ws_text_free(&source.text);
    }
    return ok;
}

// A simulator such as Oclgrind takes many times the memory that the kernel uses, so no limit suits
// it.
static bool limit_memory(const server *self, size_t bytes, ws_error *error) {
    return ws_cl_is_simulator(&self->problem->device.cl) || ws_memory_limit_set(bytes, error);
}

static size_t bytes_of(const ws_plan *plan) {
    size_t bytes = 0;
    for (size_t i = 0; i < plan->buffer_count; i++)
        bytes += plan->buffers[i].size;
    return bytes;
}

// Besides the compiler's, a trace takes memory for what it remembers of each element.
static bool examine(server *self, ws_reply *answer, ws_error *error) {
    enum { BYTES_FOR_EACH_TRACED = 16 };
    const ws_method *method = ordered_method(self);
    // Planning a submission compiles too. Any other file's arrays may rightly be past the limit.
    if (self->greeting.is_grading && ws_is_submission(method) &&
        !limit_memory(self, source_bytes, error))
        return false;
    ws_job *planned = ws_job_plan(self->problem, method, self->order.wants_steps, error);
    ws_memory_limit_lift();
    if (!planned)
        return false;
    const bool is_edited = ws_plan_has_edit(&planned->plan, &self->machine.sources);
    bool prints = false, ok = !is_edited || read_sources(self, &planned->plan, &prints, error);
    const size_t bytes = source_bytes + BYTES_FOR_EACH_TRACED * bytes_of(&planned->plan);
    ws_job_destroy(planned);
    self->tracing.groups = self->order.groups ? self->order.groups : self->greeting.groups;
    self->tracing.keeps_size = self->order.groups == WS_ALL_GROUPS;
    self->tracing.prints = self->order.prints;
    if (ok && self->order.only_traces) {
        const char *report = self->texts[WS_TEXT_TRACE_REPORT];
        const ws_method_trace traced =
            limit_memory(self, bytes, error)
                ? ws_trace_method(&self->tracing, self->problem, method, error)
                : (ws_method_trace){0};
        ok = traced.trace && (!report || ws_trace_save(&traced, method->name, report, error));
        ws_trace_destroy(traced.trace);
    } else if (ok && is_edited) {
        ok = limit_memory(self, bytes, error) &&
             ws_examine(&self->tracing, self->problem, method,
                        !self->greeting.is_grading && !self->order.prints, &answer->examination,
                        error);
    }
    answer->examination.is_edited = is_edited;
    answer->examination.prints = prints;
    return ok;
}

// Drivers leave much of the compiling to the first launch, so a user's source stays under the limit
// while it runs. Its buffers, and the host's copies for checking them, come on top of that.
static ws_job *compile(server *self, bool wants_steps, ws_runner *programs, ws_error *error) {
    enum { COPIES_OF_BUFFERS = 8 };
    const ws_method *method = ordered_method(self);
    if (self->folder && method->plan && !limit_memory(self, source_bytes, error))
        return NULL;
    ws_job *job = ws_job_compile(self->problem, method, wants_steps, programs, error);
    ws_memory_limit_lift();
    if (!job || !job->is_edited)
        return job;
    // Only the first call can fail.
    limit_memory(self, source_bytes + COPIES_OF_BUFFERS * bytes_of(&job->plan), NULL);
    return job;
}

static bool try_job(ws_job *job, ws_verdict *verdict, ws_error *error) {
    if (!ws_job_allocate(job, error) || !ws_job_load(job, 0, error))
        return false;
    if (!job->wants_steps && !ws_job_run(job, error))
        return false;
    for (size_t step = 0; job->wants_steps && step < job->plan.step_count; step++)
        if (!ws_job_step(job, step, true, error))
            return false;
    return ws_job_verify(job, verdict, error);
}

// Calibrating or checking the job could run its kernel again.
static bool print_once(server *self, ws_error *error) {
    self->machine.sources.lets_print = true;
    ws_job *job = compile(self, false, NULL, error);
    self->machine.sources.lets_print = false;
    const bool ok = job && ws_runner_allocate(&job->runner, error) && ws_job_load(job, 0, error) &&
                    ws_job_run(job, error);
    ws_job_destroy(job);
    return ok;
}

static bool try_method(server *self, ws_verdict *verdict, ws_error *error) {
    if (self->order.prints)
        return print_once(self, error);
    ws_tracing_serve(&self->tracing,
                     ws_method_uses_opencl(self->problem->task.workload, ordered_method(self)));
    ws_runner *programs = &self->tracing.programs;
    ws_job *job = compile(self, self->order.wants_steps, programs, error);
    const bool ok = job && try_job(job, verdict, error);
    if (job && job->method->plan)
        ws_job_retire(job, programs);
    else
        ws_job_destroy(job);
    return ok;
}

// A baseline that would take longer than this for a run, or for all its rounds, is timed on a part.
static bool is_too_slow(const ws_problem *problem, const ws_method *method) {
    const double longest_run = 15, longest_rounds = 45;
    if (method->role != WS_ROLE_BASELINE)
        return false;
    const double seconds = problem->task.workload->host_seconds(&problem->task);
    return seconds > longest_run || seconds * problem->rounds > longest_rounds;
}

// A baseline that is too slow gets no job.
static bool build(server *self, ws_error *error) {
    const ws_method *method = ordered_method(self);
    ws_tracing_close(&self->tracing); // the job may need the tracer's memory
    if (is_too_slow(self->problem, method))
        return true;
    ws_job *job = compile(self, false, NULL, error);
    if (!job || !ws_job_allocate(job, error)) {
        ws_job_destroy(job);
        return false;
    }
    self->job = job;
    self->job->progress = send_progress;
    self->job->listener = self;
    return true;
}

static bool measure(server *self, ws_case_result *result, ws_error *error) {
    ws_job *job = self->job;
    if (!job) {
        ws_fields_set_count(&result->fields, "estimated", 1);
        return ws_estimate_baseline(self->problem, seconds_per_case, &result->measurement, error);
    }
    const double budget = self->problem->task.workload->budget;
    const ws_measure_params params = {.repeat = self->order.repeat,
                                      .budget = budget > 0 ? budget : seconds_per_case,
                                      .on_round = send_round,
                                      .listener = self,
                                      .raises_clock = true,
                                      .with_yardstick = !self->problem->on_gpu &&
                                                        job->method->role < WS_ROLE_BASELINE};
    if (!ws_measure(job, &params, &result->measurement, error))
        return false;
    result->compile_seconds = job->compile_seconds;
    result->fields = job->fields;
    if (params.with_yardstick)
        ws_fields_set_real(&result->fields, "yardstick_time",
                           1e6 * result->measurement.yardstick_seconds);
    if (result->measurement.by_host_clock)
        ws_fields_set_text(&result->fields, "clock", "host");
    result->totals = job->totals;
    if (result->measurement.verdict.correct) // a finding must not read as an excuse
        result->finding = job->finding;
    result->note = job->note;
    return true;
}

static bool take_output(server *self, ws_reply *answer, ws_error *error) {
    self->job->note = (ws_label){""}; // the parent has had it with the measurement
    if (!self->problem->task.workload->output(self->job, &self->output, error))
        return false;
    answer->array = ws_array_header_of(&self->output);
    answer->result.note = self->job->note;
    return true;
}

static void drop_job(server *self) {
    ws_job_destroy(self->job);
    self->job = NULL;
}

static void drop_input(server *self) {
    drop_job(self);
    ws_problem_destroy(self->problem);
    self->problem = NULL;
}

static bool run_phase(server *self, ws_reply *answer, ws_error *error) {
    switch (self->order.phase) {
    case WS_PHASE_START: return start(self, error);
    case WS_PHASE_LOAD_OPENCL: ws_cl_load_drivers(); break;
    case WS_PHASE_OPEN_GL: ws_machine_gl(&self->machine, NULL); break;
    case WS_PHASE_OPEN: return open_device(self, answer, error);
    case WS_PHASE_FIND_EDGES: return find_edges(self, &answer->edges, error);
    case WS_PHASE_MAKE_INPUT: return make_input(self, &answer->input_note, error);
    case WS_PHASE_EXAMINE: return examine(self, answer, error);
    case WS_PHASE_TRY: return try_method(self, &answer->result.measurement.verdict, error);
    case WS_PHASE_BUILD: return build(self, error);
    case WS_PHASE_MEASURE: return measure(self, &answer->result, error);
    case WS_PHASE_OUTPUT: return take_output(self, answer, error);
    case WS_PHASE_PEAKS:
        answer->peaks = ws_measure_peaks(self->order.task.workload, &self->machine);
        break;
    case WS_PHASE_DROP_JOB: drop_job(self); break;
    case WS_PHASE_DROP_INPUT: drop_input(self); break;
    case WS_PHASE_CLOSE: break;
    }
    return true;
}

static bool obey(server *self) {
    ws_reply answer = {.kind = WS_REPLY_ANSWER};
    ws_error error = {WS_ERROR_DEVICE, "it failed and gave no reason"};
    self->order.task.workload = &self->catalog->workloads[self->order.workload];
    if (self->order.phase != WS_PHASE_MEASURE) // which runs what the last order has built
        ws_memory_limit_lift();
    const bool ok = run_phase(self, &answer, &error);
    if (!ok)
        answer.error = error;
    send_reply(&answer);
    if (ok && self->order.phase == WS_PHASE_OUTPUT) {
        ws_parent_send(self->output.data, ws_array_bytes(&self->output));
        ws_parent_send(self->output.positions, ws_array_positions_size(&self->output));
    }
    ws_array_free(&self->output);
    return ok;
}

int ws_serve(ws_catalog *catalog) {
    server self = {.edits = {read_file, note_built, WS_STATE_OF(server)},
                   .catalog = catalog,
                   .order.phase = WS_PHASE_START};
    self.edits.owner.data = &self;
    const bool has_started = obey(&self);
    while (has_started && ws_parent_receive(&self.order, sizeof self.order))
        obey(&self);
    drop_input(&self);
    ws_tracing_close(&self.tracing);
    ws_machine_close(&self.machine);
    ws_tuning_free(&self.machine.tuning);
    ws_source_folder_close(self.folder);
    for (size_t i = 0; i < WS_MAX_INPUTS; i++)
        ws_array_free(&self.inputs[i].array);
    for (size_t i = 0; i < WS_TEXT_COUNT; i++)
        free(self.texts[i]);
    return has_started ? EXIT_SUCCESS : EXIT_FAILURE;
}
