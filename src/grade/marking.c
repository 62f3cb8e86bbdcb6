// Takes one submission through all the tests, and gives it its outcome and its points.
#include "grade/judging.h"

#include "kernel_file/adding.h"
#include "kernel_file/task.h"

// The other two merits count only for a right result, or an empty kernel would earn them.
static void give_points(const ws_grader *self, const ws_file_summary *summary) {
    ws_submission *submission = self->submission;
    const bool is_traced = self->is_right && !self->is_unchecked;
    const bool earns[] = {self->is_right, is_traced && submission->outcome != WS_OUTCOME_RACE,
                          is_traced && !self->is_over_budget};
    memcpy(submission->task, summary->task, sizeof submission->task);
    for (size_t merit = 0; merit < WS_MERITS; merit++) {
        const size_t to = merit == WS_MERIT_BUDGET && !summary->has_budget ? WS_MERIT_RIGHT : merit;
        submission->most_points[to] += summary->scores[merit];
        submission->points[to] += earns[to] ? summary->scores[merit] : 0;
    }
}

// The task is the teacher's: that of --task, or else that of the exercise whose name the file has.
static bool read_submission(ws_grader *self, ws_file_summary *summary, ws_error *error) {
    ws_submission *submission = self->submission;
    const char *path = submission->path.chars;
    const ws_label by_name = ws_task_of_file_name(path);
    const char *task = self->grading->task ? self->grading->task
                       : by_name.text[0]   ? by_name.text
                                           : NULL;
    if (submission->message.chars) { // it is known to be missing
        if (task)
            ws_task_summarise(&self->catalog, task, summary, error);
        return false;
    }
    if (ws_kernel_file_summarise(&self->catalog, path, task, summary, error))
        return true;
    const uint32_t line = ws_line_in(error->message, path); // of a wrong //! line
    submission->outcome = WS_OUTCOME_CORRECT;
    ws_submission_note(submission,
                       line || error->status == WS_ERROR_UNSUPPORTED ? WS_OUTCOME_COMPILE_ERROR
                                                                     : WS_OUTCOME_MISSING,
                       line, error->message);
    return false;
}

static bool grade(ws_grader *self, ws_file_summary *summary, ws_error *error) {
    const bool has_task = summary->task[0] != '\0';
    summary->is_graded = has_task;
    summary->implied = self->grading->implied;
    if (!ws_grader_begin(self, summary, error))
        return false;
    ws_order_columns(self);
    const bool ok = ws_grader_trace_all(self, has_task, error) &&
                    ws_grader_run_all(self, has_task, error) &&
                    (!has_task || !self->task.workload->path || ws_try_suggestions(self, error));
    const ws_label slowness = ws_pace_excess(self);
    if (slowness.text[0]) {
        ws_submission_note(self->submission, WS_OUTCOME_OVER_BUDGET, 0, slowness.text);
        self->is_over_budget = true;
    }
    if (!has_task && self->coverage.text[0])
        ws_submission_note(
            self->submission, WS_OUTCOME_CORRECT, 0,
            ws_format("no finding in %s%s", self->coverage.text,
                      self->column_count > 1 ? ", nor with the lets' other values" : "")
                .text);
    ws_text *message = &self->submission->message;
    if (self->submission->outcome == WS_OUTCOME_CORRECT && self->remark.text[0])
        ws_text_print(message, "%s%s", message->length ? "; " : "", self->remark.text);
    return ws_grader_end(self, ok, error);
}

bool ws_grade_submission(ws_submission *submission, const ws_grading *grading, ws_worker *worker,
                         ws_error *error) {
    ws_grader *self = ws_grader_create(submission, grading, worker, error);
    if (!self)
        return false;
    ws_file_summary summary = {0};
    error->status = WS_OK;
    const bool ok = read_submission(self, &summary, error) ? grade(self, &summary, error)
                                                           : error->status != WS_ERROR_MEMORY;
    give_points(self, &summary);
    free(self);
    return ok;
}
