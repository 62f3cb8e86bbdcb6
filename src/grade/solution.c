// Puts a teacher's own solution to the cases that a submission meets.
#include "grade/judging.h"

#include "kernel_file/adding.h"
#include "kernel_file/task.h"

bool ws_try_solution_in(const ws_grading *grading, const ws_test_case *cases, size_t count,
                        ws_outcome *outcomes, ws_error *error) {
    ws_worker worker = {0};
    ws_submission solution = {0};
    ws_file_summary summary = {0};
    ws_text_print(&solution.path, "%s", grading->task);
    ws_grader *self =
        solution.path.failed ? NULL : ws_grader_create(&solution, grading, &worker, error);
    const bool is_read = self && ws_kernel_file_summarise(&self->catalog, grading->task,
                                                          grading->task, &summary, error);
    summary.is_graded = true;
    summary.implied = grading->implied;
    const bool has_begun = is_read && ws_grader_begin(self, &summary, error);
    bool ok = has_begun;
    for (size_t i = 0; ok && i < count; i++) {
        ws_trial trial;
        ok = ws_grader_try(self, cases[i], true, &trial, error);
        outcomes[i] = trial.verdict.outcome;
        ws_text_free(&trial.verdict.message);
    }
    ok = has_begun && ws_grader_end(self, ok, error);
    free(self);
    ws_text_free(&solution.path);
    ws_text_free(&solution.message);
    return ok;
}

bool ws_try_solution(const ws_grading *grading, ws_test_case wanted, ws_outcome *outcome,
                     ws_error *error) {
    *outcome = WS_OUTCOME_CORRECT;
    return !grading->task || ws_is_built_in_task(grading->task) ||
           ws_try_solution_in(grading, &wanted, 1, outcome, error);
}
