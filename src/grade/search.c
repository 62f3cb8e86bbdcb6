#include "grade/search.h"

#include "os/interrupt.h"

bool ws_search_goes_on(const ws_search *self) {
    return !self->has_failed && self->grader->is_right && self->dismissals < WS_MOST_DISMISSALS &&
           !ws_interrupted();
}

// Nobody has vouched for these cases, so a failure counts only if the solution does better. The
// kernel has compiled by now, so a refusal means that the case is past a limit of the device.
void ws_search_try(ws_search *self, ws_test_case wanted, bool traces) {
    ws_grader *grader = self->grader;
    const ws_outcome so_far = grader->submission->outcome;
    ws_trial trial = {0};
    ws_outcome solutions = WS_OUTCOME_CORRECT;
    wanted.is_large = true;
    if (!ws_search_goes_on(self))
        return;
    self->has_failed = !ws_grader_try(grader, wanted, traces, &trial, self->error);
    const ws_outcome outcome = trial.verdict.outcome;
    const bool is_news = outcome > WS_OUTCOME_UNCHECKED && (outcome > so_far || !trial.is_right);
    if (!self->has_failed && is_news && outcome != WS_OUTCOME_COMPILE_ERROR)
        self->has_failed = !ws_try_solution(grader->grading, wanted, &solutions, self->error);
    if (is_news && outcome != WS_OUTCOME_COMPILE_ERROR &&
        solutions < WS_MIN(outcome, WS_OUTCOME_WRONG))
        ws_grader_adopt(grader, &trial);
    else if (is_news)
        self->dismissed[self->dismissals++] = wanted;
    ws_text_free(&trial.verdict.message);
}
