// The worker's orders that compile or run a kernel, and deciding whose fault it is when one fails.
//
// A full disk, a damaged file in a driver's cache or a lack of processes looks just like a kernel
// that crashes or does not compile, and drivers do not say which it was. So the order is repeated
// in a new process, and then in one with nothing cached. If it still fails, a built-in kernel
// serves as the control. Work that succeeds pays nothing for this.
#include "worker/worker.h"

#include "base/cancel.h"
#include "os/driver_cache.h"
#include "os/interrupt.h"

#include <math.h>

static const double longest_control = 60;

// An order, and what became of it the last time that it was given.
typedef struct run {
    ws_worker *worker;
    const ws_workload *workload;
    const ws_method *method;
    ws_order order;
    double limit;
    bool ok;
    ws_reply answer;
} run;

static bool is_called_off(void) {
    return ws_interrupted() || ws_cancelled();
}

static bool blame_machine(ws_worker *worker, const char *cause, ws_error *error) {
    worker->loss = WS_OUTCOME_CORRECT;
    worker->machine_failed = true;
    return WS_FAIL(error, WS_ERROR_DEVICE, "this machine is at fault, and no kernel: %s: %s", cause,
                   error->message);
}

// The first method of the first workload is the plainest that an API has.
static bool run_control(ws_worker *control, const ws_workload *workload, bool traces,
                        ws_error *error) {
    ws_task task = {workload, .size = workload->window_size};
    ws_label note;
    ws_reply answer;
    if (!ws_task_fit_size(&task, error) || !ws_worker_open(control, workload, error) ||
        !ws_worker_make_input(control, &task, &note, error))
        return false;
    const ws_order trace = {WS_PHASE_EXAMINE, .only_traces = true};
    if ((traces && !ws_worker_ask(control, trace, &answer, error)) ||
        !ws_worker_ask(control, (ws_order){.phase = WS_PHASE_TRY}, &answer, error))
        return false;
    const ws_verdict *verdict = &answer.result.measurement.verdict;
    if (!verdict->correct)
        return WS_FAIL(error, WS_ERROR_DEVICE, "%s", verdict->message.text);
    return ws_worker_stop(control, error);
}

static bool check_machine(ws_worker *worker, bool is_opencl, bool traces, ws_error *error) {
    const ws_worker_setup *setup = &worker->setup;
    const ws_workload *workload = ws_catalog_first_on(setup->folder->catalog, is_opencl);
    ws_worker control = {{setup->gl_choice, setup->cl_choice, setup->interop,
                          .will_use_opencl = is_opencl, .is_grading = true,
                          .timeout = longest_control},
                         .without_gl = worker->without_gl,
                         .without_opencl = worker->without_opencl,
                         .wants_fresh_cache = true};
    ws_worker_abandon(worker);
    ws_error failure;
    const bool ok = run_control(&control, workload, traces, &failure);
    ws_worker_abandon(&control);
    worker->tripped_sanitizer |= control.tripped_sanitizer;
    worker->has_passed_check[is_opencl] = ok;
    if (ok || is_called_off())
        return true;
    *error = failure;
    return blame_machine(worker, "a built-in kernel fails too", error);
}

bool ws_worker_check_machine(ws_worker *worker, bool is_opencl, ws_error *error) {
    return check_machine(worker, is_opencl, false, error);
}

// ws_source_blame writes a compiler's complaint about the text as "\nFILE:LINE: ".
static bool names_a_line(const char *message) {
    const char *log = strstr(message, "does not compile:\n");
    for (const char *colon = log; colon; colon = strchr(colon + 1, ':')) {
        const size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && ws_starts_with(colon + 1 + digits, ": "))
            return true;
    }
    return false;
}

static bool may_be_the_machine(const run *self, const ws_error *error) {
    const ws_worker *worker = self->worker;
    if (is_called_off() || worker->passed_memory_limit)
        return false;
    if (self->ok)
        return self->answer.examination.driver_failed;
    if (worker->loss || worker->phase != self->order.phase)
        return true;
    switch (error->status) {
    case WS_ERROR_DEVICE: return !names_a_line(error->message);
    // Compiling gives this status to all that goes wrong with a user's own file.
    case WS_ERROR_ARGUMENT: return self->method->file && !names_a_line(error->message);
    // A benchmark may well be too large, but the grader's sizes are all small.
    case WS_ERROR_MEMORY: return worker->setup.is_grading;
    default: return false;
    }
}

static bool catch_up(run *self, ws_error *error) {
    ws_worker *worker = self->worker;
    if (!ws_worker_open(worker, self->workload, error))
        return false;
    ws_worker_restart_clock(worker);
    if (!ws_worker_ask(worker, worker->input_order, &self->answer, error))
        return false;
    // With nothing cached, compiling takes time that the first attempt may not have needed.
    ws_worker_allow(worker, self->limit + (worker->wants_fresh_cache ? WS_SOURCE_SECONDS : 0));
    return self->order.phase != WS_PHASE_MEASURE ||
           ws_worker_ask(worker, worker->build_order, &self->answer, error);
}

// Gives the order again, in a new process. Returns whether the machine may still be at fault.
static bool repeat(run *self, bool with_fresh_cache, ws_error *error) {
    ws_worker *worker = self->worker;
    ws_worker_abandon(worker);
    worker->wants_fresh_cache = with_fresh_cache;
    self->ok = catch_up(self, error) && ws_worker_ask(worker, self->order, &self->answer, error);
    return may_be_the_machine(self, error);
}

// A kernel that used up its time would only do so again. A worker that slept through it may have
// been waiting for a disk or a file server.
static bool is_worth_repeating(const ws_worker *worker) {
    return worker->loss != WS_OUTCOME_TIMEOUT || worker->was_disturbed ||
           (worker->was_idle && worker->setup.is_grading);
}

// Repeats with the usual driver cache, and then with an empty one. Returns whether the machine may
// still be at fault.
static bool repeat_both_ways(run *self, bool has_cause, ws_error *error) {
    ws_worker *worker = self->worker;
    if (!is_worth_repeating(worker))
        return true;
    // A failure that comes and goes with no known cause is what someone who tests a driver or a
    // kernel needs to hear of. Only a student gets the benefit of the doubt.
    const bool stands = !self->ok && !has_cause && !worker->setup.is_grading;
    const ws_error first = self->ok ? (ws_error){0} : *error;
    const ws_outcome first_loss = worker->loss;
    if (!repeat(self, false, error)) {
        if (stands && self->ok) {
            ws_worker_abandon(worker);
            self->ok = false;
            worker->loss = first_loss;
            *error = first;
        }
        return false;
    }
    if (!is_worth_repeating(worker) || repeat(self, true, error))
        return true;
    worker->evicts = worker->wants_fresh_cache && !is_called_off();
    return false;
}

static void find_fault(run *self, ws_error *error) {
    ws_worker *worker = self->worker;
    const ws_phase phase = self->order.phase;
    const bool has_cause = worker->was_disturbed || !ws_driver_cache_has_room();
    if (!has_cause && worker->faulty_method == self->method && worker->faulty_phase == phase)
        return;
    if (!repeat_both_ways(self, has_cause, error))
        return;
    // A benchmark can do without a trace, and says so.
    const bool needs_control = worker->setup.folder && (!self->ok || worker->setup.is_grading);
    // The control takes longer if it is traced too, which a compiler's plain refusal does not need.
    const bool traces =
        phase == WS_PHASE_EXAMINE && (self->ok || worker->loss || error->status == WS_ERROR_MEMORY);
    if (worker->was_disturbed)
        blame_machine(worker, "the worker is ended from outside, perhaps for lack of memory",
                      error);
    else if (worker->phase != phase)
        blame_machine(worker, "a new worker does not get as far", error);
    else if (needs_control)
        check_machine(worker, ws_method_uses_opencl(self->workload, self->method), traces, error);
    else if (!self->ok) // it has the fresh cache, in which every other case would be slow
        ws_worker_abandon(worker);
    self->ok &= !worker->machine_failed;
    worker->faulty_method = worker->machine_failed ? NULL : self->method;
    worker->faulty_phase = phase;
}

static bool carry_out(ws_worker *worker, ws_order order, ws_reply *answer, ws_error *error) {
    const ws_method *method = &worker->workload->methods[order.method];
    run self = {worker, worker->workload, method, order, .limit = worker->limit};
    self.ok = ws_worker_ask(worker, order, &self.answer, error);
    if (may_be_the_machine(&self, error))
        find_fault(&self, error);
    *answer = self.answer;
    if (self.ok || !worker->passed_memory_limit)
        return self.ok;
    worker->loss = WS_OUTCOME_CORRECT; // it is refused, as a source that does not compile is
    return WS_FAIL(error, WS_ERROR_FILE, "%s %s; look for macros that multiply, or for huge arrays",
                   method->file ? method->file : method->name, error->message);
}

static ws_order order_for(const ws_worker *worker, ws_phase phase, const ws_method *method) {
    return (ws_order){.phase = phase, .method = (size_t)(method - worker->workload->methods)};
}

static bool examine(ws_worker *worker, ws_order order, ws_reply *answer, ws_error *error) {
    const ws_worker_setup *setup = &worker->setup;
    // Whoever asks for many groups has to wait for them.
    ws_worker_allow(worker, setup->groups > 0 && setup->trace_timeout == 0
                                ? HUGE_VAL
                                : fmax(WS_SOURCE_SECONDS, setup->trace_timeout));
    const bool ok = carry_out(worker, order, answer, error);
    ws_worker_restart_clock(worker);
    return ok;
}

// A race or an unset value only spoils a result, but any other finding could hang or crash a GPU.
// On a CPU the worker can be given up for lost, so there an access out of bounds is left to the
// guard zones, and in OpenCL a long loop gets the chance to end.
static bool is_safe(const ws_worker *worker, const ws_method *method, ws_outcome outcome,
                    ws_destination destination) {
    // `is_gpu` does not speak of a shader among OpenCL's kernels.
    const bool is_expendable = destination == WS_FOR_WORKER && !worker->is_gpu &&
                               !(method->is_shader && worker->workload->uses_opencl);
    switch (outcome) {
    case WS_OUTCOME_BARRIER: return false;
    case WS_OUTCOME_OUT_OF_BOUNDS: return is_expendable;
    case WS_OUTCOME_TIMEOUT:
        return is_expendable && ws_method_uses_opencl(worker->workload, method);
    default: return true;
    }
}

static bool fail_examination(const ws_worker *worker, ws_examination *found) {
    found->is_edited |= worker->loss || worker->machine_failed || worker->passed_memory_limit;
    found->outcome = worker->machine_failed ? WS_OUTCOME_UNCHECKED
                     : worker->loss         ? worker->loss
                                            : WS_OUTCOME_COMPILE_ERROR;
    found->must_not_run = true;
    return false;
}

// A kernel that might crash or hang prints from its instrumented copy. Any other prints for itself,
// and so from all its groups, at its real size.
static bool print_once(ws_worker *worker, const ws_method *method, ws_outcome outcome,
                       ws_error *error) {
    const bool is_risky = outcome > WS_OUTCOME_WRONG && outcome != WS_OUTCOME_RACE;
    ws_order order = order_for(worker, is_risky ? WS_PHASE_EXAMINE : WS_PHASE_TRY, method);
    ws_reply answer;
    order.prints = true;
    return examine(worker, order, &answer, error);
}

bool ws_worker_examine(ws_worker *worker, const ws_method *method, ws_destination destination,
                       double seconds, ws_examination *found, ws_error *error) {
    enum { SAMPLE = 24 };
    ws_reply answer = {0};
    ws_order order = order_for(worker, WS_PHASE_EXAMINE, method);
    order.wants_steps = destination == WS_FOR_WINDOW;
    order.groups = destination == WS_FOR_RESULT   ? WS_ALL_GROUPS
                   : destination == WS_FOR_SAMPLE ? SAMPLE
                                                  : 0;
    const bool ok = examine(worker, order, &answer, error);
    *found = ok ? answer.examination : (ws_examination){.is_edited = answer.examination.is_edited};
    if (!ok)
        return fail_examination(worker, found);
    found->must_not_run = !is_safe(worker, method, found->outcome, destination);
    if (found->prints && !worker->setup.is_grading &&
        !print_once(worker, method, found->outcome, error))
        return fail_examination(worker, found);
    ws_verdict verdict;
    if (destination != WS_FOR_WINDOW || !found->is_edited || found->must_not_run ||
        ws_worker_try(worker, method, true, seconds, &verdict, error))
        return true;
    if (!worker->loss)
        return fail_examination(worker, found);
    if (found->outcome < WS_OUTCOME_WRONG) // a finding of the trace says more
        *found = (ws_examination){
            worker->loss, .is_edited = true,
            .message = ws_format("it was tried in a process of its own, which %s", error->message)};
    found->must_not_run = true;
    return true;
}

bool ws_worker_trace(ws_worker *worker, const ws_method *method, ws_error *error) {
    ws_reply answer;
    ws_order order = order_for(worker, WS_PHASE_EXAMINE, method);
    order.only_traces = true;
    return examine(worker, order, &answer, error);
}

bool ws_worker_try(ws_worker *worker, const ws_method *method, bool wants_steps, double seconds,
                   ws_verdict *verdict, ws_error *error) {
    ws_order order = order_for(worker, WS_PHASE_TRY, method);
    ws_reply answer;
    order.wants_steps = wants_steps;
    ws_worker_allow(worker, seconds);
    if (!carry_out(worker, order, &answer, error))
        return false;
    *verdict = answer.result.measurement.verdict;
    return true;
}

bool ws_worker_build(ws_worker *worker, const ws_method *method, ws_error *error) {
    ws_reply answer;
    return carry_out(worker, order_for(worker, WS_PHASE_BUILD, method), &answer, error);
}

bool ws_worker_measure(ws_worker *worker, uint32_t repeat, ws_case_result *result,
                       ws_error *error) {
    const ws_order order = {WS_PHASE_MEASURE, .method = worker->build_order.method,
                            .repeat = repeat, .wants_rounds = worker->on_round != NULL};
    ws_reply answer;
    if (!carry_out(worker, order, &answer, error))
        return false;
    *result = answer.result;
    return true;
}
