// Checks a teacher's task, and finds the sizes and limits that its solution implies.
#include "grade/judging.h"

#include "kernel_file/adding.h"
#include "kernel_file/task.h"

// Whether the solution is sound and quick at a size that the task does not list.
static bool try_adding(ws_grader *self, uint32_t column, bool *copes, ws_error *error) {
    const ws_test_case added = {column, .pattern = WS_USUAL_PATTERN};
    *copes = ws_choose_case(self, added, error) &&
             (column == WS_SIZE_ENLARGED
                  ? ws_size_volume(self->task.size) > WS_LARGE_GRID
                  : memcmp(&self->task.size, self->method->own->sizes, sizeof(ws_size)) != 0);
    if (!*copes)
        return true;
    ws_trial trial;
    self->limit = self->grading->limit / 5;
    const bool ok = ws_grader_try(self, added, true, &trial, error);
    *copes = ok && trial.verdict.outcome <=
                       (column == WS_SIZE_ENLARGED ? WS_OUTCOME_UNCHECKED : WS_OUTCOME_CORRECT);
    ws_text_free(&trial.verdict.message);
    return ok;
}

// The span leaves room for a block of 4 by 4 in each work-item, and the imbalance and the serial
// steps for those that fetch the corners of a halo. One alone may fetch those of a halo that is one
// wide.
static ws_seriality implied_limits(const ws_grader *self) {
    enum {
        SPAN_FACTOR = 20,
        BUSY_FACTOR = 3,
        IMBALANCE_MARGIN = 2,
        FEW_STEPS = 24,
        FEW_READS = 6,
        WORK_FACTOR = 4,
        LARGEST_BLOCK = 128
    };
    const ws_seriality own = self->seriality;
    return (ws_seriality){.span = SPAN_FACTOR * own.span,
                          .idle_lanes = 100 - (100 - own.idle_lanes) / BUSY_FACTOR,
                          .imbalance = own.imbalance + IMBALANCE_MARGIN,
                          .serial_steps =
                              2 * own.serial_steps + WS_MAX(3 * own.span / 4, FEW_STEPS),
                          .work = WORK_FACTOR * own.work,
                          .writes_each = LARGEST_BLOCK * own.writes_each,
                          .lone_reads = 2 * own.lone_reads + FEW_READS,
                          .span_growth = (double)self->worst.span / (double)WS_MAX(own.span, 1),
                          .idle_elsewhere = self->worst.idle_lanes,
                          .imbalance_elsewhere = self->worst.imbalance,
                          .serial_elsewhere = self->worst.serial_steps,
                          .lone_elsewhere = self->worst.lone_reads};
}

// The solution is first traced as any kernel file is, since judging a submission runs it untraced.
static bool vet_solution(ws_grader *self, ws_grading *grading, ws_error *error) {
    ws_file_summary task, summary;
    if (!ws_task_summarise(&self->catalog, grading->task, &task, error) ||
        !ws_kernel_file_summarise(&self->catalog, grading->task, "", &summary, error))
        return false;
    memcpy(summary.sizes, task.sizes, sizeof summary.sizes);
    memcpy(summary.lets, task.lets, sizeof summary.lets);
    if (!ws_grader_begin(self, &summary, error))
        return false;
    ws_order_columns(self);
    bool ok = ws_grader_trace_all(self, false, error) && ws_grader_trace_all(self, true, error),
         is_large = false;
    for (uint32_t i = 0; i < task.column_count; i++)
        is_large |= ws_size_volume(task.sizes[i]) > WS_LARGE_GRID;
    for (uint32_t column = WS_SIZE_TURNED;
         ok && self->submission->outcome <= WS_OUTCOME_UNCHECKED && column < WS_SIZES_END;
         column++) {
        bool copes = false;
        ok = (column == WS_SIZE_ENLARGED && is_large) || try_adding(self, column, &copes, error);
        grading->added_sizes |= copes ? ws_size_bit(column) : 0;
    }
    grading->takes_huge_sizes = grading->added_sizes & ws_size_bit(WS_SIZE_FULL_HD) &&
                                self->spans[WS_SIZE_FULL_HD] <= 2 * self->spans[0];
    memcpy(grading->spans, self->spans, sizeof grading->spans);
    grading->span_follows_input = self->spans[0] > self->seriality.span;
    if (task.has_budget)
        grading->implied = implied_limits(self);
    return ws_grader_end(self, ok, error);
}

// A budget that was written for one radius may not suit another on a large grid. Such a size still
// shows whether a kernel is right.
static bool find_unbudgeted_sizes(ws_grading *grading, ws_error *error) {
    ws_test_case cases[WS_SIZES_END - WS_SIZE_TURNED] = {0};
    ws_outcome outcomes[WS_COUNT(cases)] = {0};
    size_t count = 0;
    for (uint32_t column = WS_SIZE_TURNED; column < WS_SIZES_END; column++)
        if (grading->added_sizes & ws_size_bit(column))
            cases[count++] = (ws_test_case){column, WS_USUAL_PATTERN, .is_large = true};
    if (!ws_try_solution_in(grading, cases, count, outcomes, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (outcomes[i] == WS_OUTCOME_OVER_BUDGET)
            grading->unbudgeted_sizes |= ws_size_bit(cases[i].column);
    return true;
}

bool ws_vet_task(ws_grading *grading, ws_worker *worker, ws_error *error) {
    if (!grading->task || ws_is_built_in_task(grading->task))
        return true;
    grading->setup.precompiled = grading->setup.keeps_compiled = &grading->compiled;
    ws_submission solution = {0};
    ws_text_print(&solution.path, "%s", grading->task);
    ws_grader *self =
        solution.path.failed ? NULL : ws_grader_create(&solution, grading, worker, error);
    bool ok = self && vet_solution(self, grading, error);
    free(self);
    if (ok && solution.outcome <= WS_OUTCOME_UNCHECKED) {
        ws_text_free(&solution.message);
        ok = ws_grade_submission(&solution, grading, worker, error);
    }
    if (ok && solution.outcome == WS_OUTCOME_OVER_BUDGET)
        ok = find_unbudgeted_sizes(grading, error);
    if (ok && grading->unbudgeted_sizes) {
        ws_text_free(&solution.message);
        ok = ws_grade_submission(&solution, grading, worker, error);
    }
    // Every right answer would be unchecked if the solution is, so that is a fault too.
    if (ok && solution.outcome != WS_OUTCOME_CORRECT)
        ok = WS_FAIL(
            error, WS_ERROR_FILE,
            "the task %s judges nobody until its own solution is correct, and that is %s: %s",
            grading->task, ws_outcome_names[solution.outcome], ws_submission_message(&solution));
    ws_text_free(&solution.path);
    ws_text_free(&solution.message);
    grading->setup.keeps_compiled = NULL;
    return ok;
}

void ws_grading_free(ws_grading *grading) {
    ws_tree_copy_free(&grading->compiled);
}
