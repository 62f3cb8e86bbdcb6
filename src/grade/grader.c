// Traces a kernel at the sizes of its task, and then runs it on every pattern.
#include "grade/judging.h"

#include "kernel_file/adding.h"
#include "kernel_file/lines.h"
#include "kernel_file/task.h"
#include "os/interrupt.h"

void ws_submission_note(ws_submission *submission, ws_outcome outcome, uint32_t line,
                        const char *message) {
    if (outcome < submission->outcome ||
        (outcome == submission->outcome && submission->message.length > 0))
        return;
    submission->outcome = outcome;
    submission->line = line;
    ws_text_free(&submission->message);
    ws_text_print(&submission->message, "%s", message);
}

static void remark(ws_grader *self, const char *text) {
    if (*text && !self->remark.text[0])
        self->remark = ws_format("note: %s (%s)", text, ws_case_text(self).text);
}

uint32_t ws_line_in(const char *message, const char *path) {
    return ws_starts_with(message, path) && message[strlen(path)] == ':'
               ? (uint32_t)strtoul(message + strlen(path) + 1, NULL, 10)
               : 0;
}

// A compiler's log has lines such as "FILE:21: error: ...". The first is the one to act on.
static void note_compile_error(const ws_grader *self, const char *log) {
    const char *first = strstr(log, ws_format("\n%s:", self->method->file).text), *place = first;
    first = first ? first + 1 : log;
    ws_text message = {0};
    ws_text_print(&message, "%.*s", (int)(place ? strcspn(first, "\n") : strlen(first)), first);
    for (char *letter = message.chars; letter && *letter; letter++)
        if (*letter == '\n')
            *letter = ' ';
    ws_submission_note(self->submission, WS_OUTCOME_COMPILE_ERROR,
                       ws_line_in(first, place ? self->method->file : self->method->path),
                       message.failed ? "" : message.chars);
    ws_text_free(&message);
}

// False means that the failure is not the submission's.
static bool note_failure(const ws_grader *self, const ws_error *failure) {
    const ws_worker *worker = self->worker;
    const ws_label size = ws_case_text(self);
    if (worker->machine_failed)
        return false;
    if (worker->loss == WS_OUTCOME_TIMEOUT)
        ws_submission_note(self->submission, WS_OUTCOME_TIMEOUT, 0,
                           ws_format("it %s %s; look for %s", failure->message, size.text,
                                     worker->phase == WS_PHASE_EXAMINE
                                         ? "very long loops, macros that multiply, or huge arrays"
                                         : "a loop that never ends")
                               .text);
    else if (worker->loss)
        ws_submission_note(self->submission, WS_OUTCOME_CRASH, 0,
                           ws_format("it %s %s; look for an index or a pointer that goes astray",
                                     failure->message, size.text)
                               .text);
    else if (worker->phase == WS_PHASE_EXAMINE || worker->passed_memory_limit)
        note_compile_error(self, failure->message);
    else
        ws_submission_note(self->submission, WS_OUTCOME_CRASH, 0,
                           ws_format("%s, %s", size.text, failure->message).text);
    return true;
}

// A kernel that has damaged its process may bring it down only when that cleans up.
static bool note_late_failure(const ws_grader *self, ws_error *error) {
    ws_worker *worker = self->worker;
    if (worker->was_disturbed) {
        worker->loss = WS_OUTCOME_CORRECT;
        return true;
    }
    return ws_worker_check_machine(worker, self->task.workload->uses_opencl, error) &&
           note_failure(self, error);
}

// A worker that was lost is replaced.
static bool give_input(ws_grader *self, ws_test_case wanted, ws_error *error) {
    ws_label unwanted;
    self->has_traced_input = false;
    if (!ws_choose_case(self, wanted, error))
        return false;
    if (!ws_worker_drop_input(self->worker, error) && !note_late_failure(self, error))
        return false;
    if (!ws_worker_open(self->worker, self->task.workload, error))
        return false;
    ws_worker_restart_clock(self->worker);
    return ws_worker_make_input(self->worker, &self->task, &unwanted, error);
}

static void keep_worst(ws_grader *self, ws_test_case traced, ws_seriality found) {
    ws_seriality *worst = &self->worst;
    self->spans[traced.column] = WS_MAX(self->spans[traced.column], found.span);
    worst->span = WS_MAX(worst->span, found.span);
    if (traced.column == 0 || !ws_fills_groups(self->task.size, self->method->own->sizes[0]))
        return;
    worst->idle_lanes = WS_MAX(worst->idle_lanes, found.idle_lanes);
    worst->imbalance = WS_MAX(worst->imbalance, found.imbalance);
    worst->serial_steps = WS_MAX(worst->serial_steps, found.serial_steps);
    worst->lone_reads = WS_MAX(worst->lone_reads, found.lone_reads);
}

bool ws_grader_examine(ws_grader *self, ws_test_case wanted, ws_examination *result,
                       ws_error *error) {
    ws_examination found;
    if (!give_input(self, wanted, error))
        return false;
    if (!ws_worker_examine(self->worker, self->method,
                           result                                               ? WS_FOR_RESULT
                           : wanted.is_large || wanted.column >= WS_SIZE_TURNED ? WS_FOR_SAMPLE
                                                                                : WS_FOR_WORKER,
                           0, &found, error))
        return note_failure(self, error);
    if (ws_is_unbudgeted(self->grading, wanted.column)) {
        found.is_over_budget = false;
        if (found.outcome == WS_OUTCOME_OVER_BUDGET) {
            found.outcome = WS_OUTCOME_CORRECT;
            found.message = (ws_label){""};
        }
    }
    self->has_traced_input = found.outcome <= WS_OUTCOME_OVER_BUDGET && self->worker->has_input;
    if (found.outcome == WS_OUTCOME_UNCHECKED && wanted.is_large && !result)
        return true;
    if (found.outcome == WS_OUTCOME_UNCHECKED && ws_size_volume(found.size) == 0)
        self->obstacle = ws_format("; also, %s", found.message.text);
    const bool is_usual =
        wanted.column == 0 && wanted.pattern == WS_USUAL_PATTERN && !wanted.is_large;
    if (is_usual && found.outcome == WS_OUTCOME_OVER_BUDGET &&
        self->submission->outcome == found.outcome)
        ws_text_free(&self->submission->message); // here the budget is the task's own figure
    if (found.outcome == WS_OUTCOME_CORRECT)
        remark(self, found.message.text);
    else if (self->task.workload->resize && ws_size_volume(found.size) > 0)
        ws_submission_note(self->submission, found.outcome, found.line,
                           ws_format("%s (%s)", found.message.text, ws_case_text(self).text).text);
    else
        ws_submission_note(self->submission, found.outcome, found.line,
                           ws_examination_text(&found, (ws_size){0}).text);
    keep_worst(self, wanted, found.seriality);
    if (!result)
        ws_note_pace(self, wanted, found.seriality);
    if (is_usual) {
        self->coverage = found.coverage;
        self->seriality = found.seriality;
    }
    self->is_over_budget |= found.is_over_budget;
    self->is_unchecked |= found.outcome == WS_OUTCOME_UNCHECKED;
    if (result)
        *result = found;
    return true;
}

static void note_wrong(ws_grader *self, const ws_mistake *mistake, bool overran) {
    ws_text message = {0};
    ws_text_print(&message, "%s (%s)%s%s", mistake->result.text, ws_case_text(self).text,
                  mistake->input.text[0] ? "; given " : "", mistake->input.text);
    ws_submission_note(self->submission, overran ? WS_OUTCOME_OUT_OF_BOUNDS : WS_OUTCOME_WRONG,
                       mistake->line, message.failed ? "" : message.chars);
    ws_text_free(&message);
}

// A trace knows who wrote a wrong value, if its copy goes wrong too.
static bool run(ws_grader *self, ws_test_case wanted, bool has_input, ws_error *error) {
    ws_verdict verdict = {0};
    self->is_right = false;
    if (!self->is_miscompiled && !has_input && !give_input(self, wanted, error))
        return false;
    self->has_traced_input = false;
    if (!self->is_miscompiled &&
        !ws_worker_try(self->worker, self->method, false, self->limit, &verdict, error))
        return note_failure(self, error);
    remark(self, verdict.note.text);
    ws_examination traced = {0};
    const bool is_quick =
        self->is_miscompiled || ws_size_volume(self->task.size) <= 32 * WS_LARGE_GRID;
    if (!verdict.correct && is_quick && self->submission->outcome < WS_OUTCOME_WRONG &&
        !ws_grader_examine(self, wanted, &traced, error))
        return false;
    self->is_miscompiled |= traced.outranks_driver;
    self->is_right =
        verdict.correct || traced.outranks_driver ||
        (self->is_miscompiled && traced.coverage.text[0] &&
         traced.outcome <= WS_OUTCOME_OVER_BUDGET && traced.outcome != WS_OUTCOME_UNCHECKED);
    if (traced.mistake.result.text[0] || (!self->is_right && verdict.message.text[0]))
        note_wrong(self,
                   traced.mistake.result.text[0] ? &traced.mistake
                                                 : &(ws_mistake){.result = verdict.message},
                   verdict.overran && !traced.mistake.result.text[0]);
    else if (self->is_miscompiled)
        remark(self, "PoCL compiles its barriers wrongly, so it was judged by its traced copy");
    return true;
}

bool ws_grader_run(ws_grader *self, ws_test_case wanted, ws_error *error) {
    return run(self, wanted, false, error);
}

static bool may_run(const ws_grader *self) {
    const ws_outcome outcome = self->submission->outcome;
    return outcome < WS_OUTCOME_WRONG ||
           (outcome == WS_OUTCOME_RACE && self->grading->gives_points);
}

// Making a large input, with the solution's result for it, takes longer than a sample's trace. So
// the run keeps the trace's.
static bool trace_and_run(ws_grader *self, ws_test_case wanted, ws_error *error) {
    if (!ws_grader_examine(self, wanted, NULL, error))
        return false;
    self->is_right = may_run(self);
    return !self->is_right || run(self, wanted, self->has_traced_input, error);
}

bool ws_grader_try(ws_grader *self, ws_test_case wanted, bool traces, ws_trial *trial,
                   ws_error *error) {
    ws_submission *real = self->submission;
    const ws_label obstacle = self->obstacle;
    const bool was_right = self->is_right, was_over_budget = self->is_over_budget,
               was_unchecked = self->is_unchecked;
    *trial = (ws_trial){.verdict.path = real->path};
    self->submission = &trial->verdict;
    const bool ok = (traces ? trace_and_run : ws_grader_run)(self, wanted, error);
    trial->is_right = self->is_right;
    trial->is_over_budget = self->is_over_budget;
    self->submission = real;
    self->obstacle = obstacle;
    self->is_right = was_right;
    self->is_over_budget = was_over_budget;
    self->is_unchecked = was_unchecked;
    return ok;
}

void ws_grader_adopt(ws_grader *self, const ws_trial *trial) {
    const ws_submission *verdict = &trial->verdict;
    ws_submission_note(self->submission, verdict->outcome, verdict->line,
                       ws_submission_message(verdict));
    self->is_right &= trial->is_right;
    self->is_over_budget |= trial->is_over_budget;
}

static bool goes_on_tracing(const ws_grader *self) {
    return self->submission->outcome < WS_OUTCOME_OUT_OF_BOUNDS && !self->worker->loss &&
           !ws_interrupted();
}

bool ws_grader_trace_all(ws_grader *self, bool varies, ws_error *error) {
    const ws_workload *workload = self->task.workload;
    bool ok = true;
    for (uint32_t i = 0; ok && i < self->column_count && goes_on_tracing(self); i++) {
        const uint32_t column = self->columns[i];
        const bool is_small = ws_column_volume(self, column) <= WS_LARGE_GRID;
        if (!varies || (is_small && column > 0))
            ok =
                ws_grader_examine(self,
                                  (ws_test_case){column, .pattern = varies ? workload->plain_pattern
                                                                           : WS_USUAL_PATTERN},
                                  NULL, error);
        else if (column == 0)
            ok = ws_grader_examine(self, (ws_test_case){0, .pattern = WS_USUAL_PATTERN}, NULL,
                                   error);
        else if (self->method->own->has_budget && column < WS_SIZE_TURNED &&
                 self->submission->outcome == WS_OUTCOME_CORRECT)
            ok = ws_grader_examine(self, (ws_test_case){column, WS_USUAL_PATTERN, .is_large = true},
                                   NULL, error);
    }
    // The host's tasks take the same path through any input.
    for (size_t pattern = 1;
         ok && varies && workload->path && pattern < WS_RANDOM_AS_FAINT && goes_on_tracing(self);
         pattern++)
        ok = ws_grader_examine(self, (ws_test_case){0, .pattern = pattern}, NULL, error);
    return ok;
}

static bool run_patterns(ws_grader *self, uint32_t column, ws_error *error) {
    const ws_workload *workload = self->task.workload;
    size_t count = 0;
    while (workload->options[0].choices[count])
        count++;
    bool ok = true;
    for (size_t i = 0; ok && i < count && self->is_right && !ws_interrupted(); i++) {
        const size_t pattern = (workload->plain_pattern + i) % count;
        // Faint results get no allowance for terms that cancel, which a tiny size would need.
        if (!workload->path || pattern != WS_RANDOM_AS_FAINT || column == 0)
            ok = ws_grader_run(self, (ws_test_case){column, .pattern = pattern}, error);
    }
    return ok;
}

// PoCL compiles a kernel again for its first grid with a side past 65,535, unless it has begun with
// such a one. A failure waits for its turn, since a smaller input may show it too.
static bool begin_with_widest(ws_grader *self, bool *is_done, ws_error *error) {
    *is_done = false;
    if (!(self->grading->added_sizes & ws_size_bit(WS_SIZE_WIDEST)) ||
        self->submission->outcome != WS_OUTCOME_CORRECT || ws_interrupted())
        return true;
    ws_trial trial;
    const bool ok =
        ws_grader_try(self, (ws_test_case){WS_SIZE_WIDEST, WS_USUAL_PATTERN, .is_large = true},
                      true, &trial, error);
    *is_done = trial.verdict.outcome == WS_OUTCOME_CORRECT;
    ws_text_free(&trial.verdict.message);
    return ok;
}

// The kernel itself runs only once its traces have found nothing that could hang a device. The
// first input that it gets wrong is the smallest, and the easiest to read.
bool ws_grader_run_all(ws_grader *self, bool varies, ws_error *error) {
    self->is_right = may_run(self);
    bool has_run_widest = false, ok = begin_with_widest(self, &has_run_widest, error);
    for (uint32_t i = 0; ok && i < self->column_count && self->is_right && !ws_interrupted(); i++) {
        const uint32_t column = self->columns[i];
        if (column == WS_SIZE_WIDEST && has_run_widest)
            continue;
        // The added sizes are there for their shapes, so one pattern is enough.
        if (varies && column < WS_SIZE_TURNED)
            ok = run_patterns(self, column, error);
        else if (column >= WS_SIZE_TURNED && ws_column_volume(self, column) > WS_LARGE_GRID &&
                 self->submission->outcome == WS_OUTCOME_CORRECT)
            ok = trace_and_run(self, (ws_test_case){column, WS_USUAL_PATTERN, .is_large = true},
                               error);
        else
            ok = ws_grader_run(self, (ws_test_case){column, .pattern = WS_USUAL_PATTERN}, error);
    }
    return ok;
}

bool ws_grader_begin(ws_grader *self, const ws_file_summary *summary, ws_error *error) {
    if (!ws_catalog_add_kernel(&self->catalog, self->submission->path.chars, summary, error))
        return false;
    const ws_own_kernel *kernel = self->catalog.kernels;
    self->task.workload = &self->catalog.workloads[kernel->workload];
    self->method = ws_workload_method(self->task.workload, kernel->name);
    self->submission->outcome = WS_OUTCOME_CORRECT;
    self->limit = self->grading->limit;
    ws_worker_setup *setup = &self->worker->setup;
    *setup = self->grading->setup;
    setup->will_use_opencl = self->task.workload->uses_opencl;
    setup->folder = ws_source_folder_open(NULL, &self->catalog, error);
    return setup->folder != NULL;
}

bool ws_grader_end(ws_grader *self, bool ok, ws_error *error) {
    ws_worker *worker = self->worker;
    if (self->submission->outcome > WS_OUTCOME_UNCHECKED)
        ws_text_print(&self->submission->message, "%s", self->obstacle.text);
    if (!ws_worker_stop(worker, ok ? error : NULL) && ok) {
        self->is_right = false;
        ok = note_late_failure(self, error);
    }
    // A driver that accepts all work and runs none would make every submission wrong.
    if (ok && self->submission->outcome == WS_OUTCOME_WRONG &&
        !worker->has_passed_check[self->task.workload->uses_opencl])
        ok = ws_worker_check_machine(worker, self->task.workload->uses_opencl, error);
    ws_source_folder_close(worker->setup.folder);
    worker->setup.folder = NULL;
    worker->loss = WS_OUTCOME_CORRECT;
    return ok;
}

ws_grader *ws_grader_create(ws_submission *submission, const ws_grading *grading, ws_worker *worker,
                            ws_error *error) {
    ws_grader *self = ws_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->submission = submission;
    self->grading = grading;
    self->worker = worker;
    grading->add_workloads(&self->catalog);
    return self;
}
