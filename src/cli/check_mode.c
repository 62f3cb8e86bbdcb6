// --check: grades the submissions, several at once, and writes the reports.
#include "cli/modes.h"

#include "grade/grader.h"
#include "io/file.h"
#include "kernel_file/adding.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/process.h"

#include <stdlib.h>
#include <uv.h>

static const double usual_limit = 10, longest_start = 120;

// The threads take submissions in their order, and rows are printed in that order too.
typedef struct desk {
    ws_pile pile;
    ws_grading grading;
    ws_terminal terminal;
    uv_mutex_t lock; // for the rest
    bool *is_graded;
    size_t taken, printed;
    bool has_stopped, tripped_sanitizer;
    ws_error error; // why it has stopped
} desk;

static ws_grading grading_for(const ws_options *options) {
    ws_grading grading = {ws_add_built_in_workloads, options->task,
                          ws_worker_setup_for(options, NULL),
                          options->timeout > 0 ? options->timeout : usual_limit,
                          .gives_points = options->gradescope != NULL};
    grading.setup.timeout = longest_start;
    grading.setup.is_grading = true;
    grading.setup.files = (ws_files){0};
    return grading;
}

static bool vet(ws_grading *grading, ws_error *error) {
    ws_worker worker = {0};
    const bool ok = ws_vet_task(grading, &worker, error);
    return grading->task && ws_interrupted() ? WS_FAIL(error, WS_ERROR_DEVICE, "interrupted") : ok;
}

int ws_vet_given_task(const ws_options *options, ws_seriality *implied) {
    ws_grading grading = grading_for(options);
    ws_error error;
    const bool ok = vet(&grading, &error);
    ws_grading_free(&grading);
    if (!ok)
        return ws_exit_with(&error);
    *implied = grading.implied;
    return 0;
}

static bool gather(ws_pile *pile, const ws_options *options, ws_error *error) {
    ws_file_summary task;
    if (options->task && !ws_task_summarise(options->request.catalog, options->task, &task, error))
        return false;
    for (size_t i = 0; i < options->path_count; i++)
        ws_pile_add(pile, options->paths[i], options->task ? task.task_path.text : NULL);
    const char *const reports[] = {options->json, options->csv, options->junit,
                                   options->gradescope};
    for (size_t i = 0; !pile->failed && i < pile->count; i++)
        for (size_t j = 0; j < WS_COUNT(reports); j++)
            if (reports[j] && !ws_is_stream(reports[j]) &&
                ws_is_same_file(reports[j], pile->items[i].path.chars))
                return WS_FAIL(error, WS_ERROR_ARGUMENT,
                               "%s is a submission, and would be lost; name another file",
                               reports[j]);
    return !pile->failed || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
}

static void print_rows(desk *self) {
    for (; self->printed < self->pile.count && self->is_graded[self->printed]; self->printed++) {
        const ws_submission *next = &self->pile.items[self->printed];
        ws_terminal_cell(&self->terminal,
                         next->outcome == WS_OUTCOME_CORRECT ? WS_INK_GREEN : WS_INK_RED, -15,
                         ws_submission_outcome(next));
        ws_terminal_cell(&self->terminal, WS_INK_DIM, -21, ws_format("%s ", next->task).text);
        ws_terminal_print(&self->terminal, WS_INK_PLAIN, "%s%s%s\n", next->path.chars,
                          next->message.length ? ": " : "", ws_submission_message(next));
    }
    if (self->printed < self->pile.count)
        ws_terminal_progress(&self->terminal, "grading",
                             (double)self->printed / (double)self->pile.count);
}

static void grade_until_done(void *context) {
    desk *self = context;
    ws_worker worker = {0};
    uv_mutex_lock(&self->lock);
    while (!self->has_stopped && self->taken < self->pile.count) {
        const size_t index = self->taken++;
        ws_submission *submission = &self->pile.items[index];
        uv_mutex_unlock(&self->lock);
        ws_error error;
        const double start = ws_now();
        const bool ok =
            ws_grade_submission(submission, &self->grading, &worker, &error) && !ws_interrupted();
        submission->seconds = ws_now() - start;
        uv_mutex_lock(&self->lock);
        if (!ok && ws_interrupted())
            ws_error_set(&self->error, WS_ERROR_DEVICE, "interrupted");
        else if (!ok && !self->has_stopped)
            ws_error_set(&self->error, WS_ERROR_DEVICE, "grading stopped at %s: %s",
                         submission->path.chars, error.message);
        self->has_stopped |= !ok;
        self->is_graded[index] = ok;
        print_rows(self);
    }
    self->tripped_sanitizer |= worker.tripped_sanitizer;
    uv_mutex_unlock(&self->lock);
}

// Such as "7 of 9 correct, 1 race, 1 missing". `task` is NULL for all the rows.
static ws_label tally(const ws_submission *items, size_t count, const char *task) {
    size_t counts[WS_OUTCOME_MISSING + 1] = {0}, rows = 0, clean = 0, with_task = 0;
    for (const ws_submission *item = items; item < items + count; item++) {
        if (task && strcmp(item->task, task) != 0)
            continue;
        rows++;
        counts[item->outcome]++;
        with_task += item->task[0] != '\0';
        clean += item->outcome == WS_OUTCOME_CORRECT && !item->task[0];
    }
    ws_label text = ws_format("%zu of %zu %s", counts[WS_OUTCOME_CORRECT], rows,
                              !clean && (with_task || rows == 0)   ? "correct"
                              : counts[WS_OUTCOME_CORRECT] > clean ? "correct or clean"
                                                                   : "clean");
    for (size_t outcome = WS_OUTCOME_CORRECT + 1; task && outcome < WS_COUNT(counts); outcome++)
        if (counts[outcome] > 0)
            ws_label_append(&text, ", %zu %s", counts[outcome], ws_outcome_names[outcome]);
    return text;
}

static void print_summary(desk *self) {
    const ws_submission *items = self->pile.items;
    for (size_t i = 0; self->printed > 1 && i < self->printed; i++) {
        size_t first = 0;
        while (strcmp(items[first].task, items[i].task) != 0)
            first++;
        if (first == i)
            ws_terminal_print(&self->terminal, WS_INK_PLAIN, "%s  %-20s %s\n", i ? "" : "\n",
                              items[i].task[0] ? items[i].task : "no task",
                              tally(items, self->printed, items[i].task).text);
    }
    ws_terminal_print(&self->terminal, WS_INK_BOLD, "%s%s\n",
                      tally(items, self->printed, NULL).text,
                      self->printed < self->pile.count
                          ? ws_format(", and %zu not graded", self->pile.count - self->printed).text
                          : "");
}

// What was graded before an interrupt or a failure is still reported, but a part of a student's
// score is not.
static int report(desk *self, const ws_options *options) {
    const size_t done = self->printed;
    ws_error error;
    ws_failures failures = {0};
    int status = done < self->pile.count ? ws_exit_with(&self->error) : 0;
    ws_partial partial;
    if (done > 0 && done < self->pile.count)
        options = ws_partial_options(options, &partial);
    const struct {
        const char *path;
        bool (*save)(const ws_submission *items, size_t count, const char *path, ws_error *error);
    } reports[] = {
        {options->json, ws_marks_save_json},
        {options->csv, ws_marks_save_csv},
        {options->junit, ws_marks_save_junit},
        {done == self->pile.count ? options->gradescope : NULL, ws_marks_save_gradescope}};
    for (size_t i = 0; done > 0 && i < WS_COUNT(reports); i++)
        if (reports[i].path && !reports[i].save(self->pile.items, done, reports[i].path, &error))
            status = ws_exit_with(&error);
    for (size_t i = 0; i < done; i++)
        failures.wrong |= self->pile.items[i].outcome != WS_OUTCOME_CORRECT;
    if (self->tripped_sanitizer)
        return WS_STATUS_SANITIZER;
    return status ? status : ws_exit_status(&failures);
}

// A submission is traced many times, each with a fresh buffer of 100 MB. In ordinary pages, the
// page faults take longer than the traces. This asks glibc for huge ones, in the workers that start
// later.
static void prefer_huge_pages(void) {
    if (!getenv("GLIBC_TUNABLES"))
        uv_os_setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
}

int ws_run_check(const ws_options *options) {
    prefer_huge_pages();
    desk self = {.grading = grading_for(options),
                 .terminal = ws_terminal_open(ws_stdout_owner() ? stderr : stdout),
                 .error = {WS_ERROR_MEMORY, "out of memory"}};
    if (gather(&self.pile, options, &self.error) && vet(&self.grading, &self.error))
        self.is_graded = ws_allocate(self.pile.count, sizeof *self.is_graded, &self.error);
    int status = 0;
    if (self.is_graded && uv_mutex_init(&self.lock) == 0) {
        print_rows(&self);
        ws_on_several_cores(self.pile.count, grade_until_done, &self);
        uv_mutex_destroy(&self.lock);
        print_summary(&self);
        status = report(&self, options);
    } else {
        status = ws_exit_with(&self.error);
    }
    free(self.is_graded);
    ws_grading_free(&self.grading);
    ws_pile_free(&self.pile);
    return status;
}
