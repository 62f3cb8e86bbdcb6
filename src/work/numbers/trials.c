// Further inputs, run once and outside the clock, on which a lost element cannot hide.
//
// Rounding can hide one in a long sum of floats, and so can a zero. A minimum or a maximum depends
// on just one element. So each trial has an exact answer that its elements matter to.
#include "work/numbers/numbers.h"

#include "base/number.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_FLOATS = 1 << 24, SAMPLED_VALUES = 1 << 16, PLANTED_EXTREMES = 6 };

typedef struct trial {
    ws_job *job;
    const ws_numbers_params *params;
    void *input, *result;
    ws_label *failure;
} trial;

static bool try_input(const trial *self, const char *name, ws_error *error) {
    ws_job *job = self->job;
    double seconds = 0;
    if (self->failure->text[0])
        return true;
    if (!ws_runner_write(&job->runner, WS_NUMBERS_INPUT, self->input, error))
        return false;
    if (!ws_job_load(job, 0, error) || !ws_job_run(job, &seconds, error))
        return false;
    if (!ws_runner_read(&job->runner, WS_NUMBERS_RESULT, 0,
                        ws_numbers_size(job) * ws_combined_of(job)->result.rows, self->result,
                        error))
        return false;
    ws_numbers_errors errors;
    const ws_verdict verdict = ws_numbers_judge(self->params, ws_numbers_of(job)->is_running,
                                                self->input, self->result, 0, &errors);
    if (!verdict.correct)
        *self->failure = ws_format("on a test input %s, %s", name, verdict.message.text);
    return true;
}

static void set_number(const trial *self, size_t index, double value) {
    ws_number_put(self->params->type, self->input, index,
                  ws_number_from(self->params->type, value));
}

// Each position has its turn, beside as many others as FP32 can count.
static bool try_small_numbers(const trial *self, ws_error *error) {
    const uint32_t count = self->params->count;
    const uint32_t turn = self->params->type == WS_KEY_F32 ? WS_MIN(count, EXACT_FLOATS) : count;
    const uint32_t largest = WS_MAX(WS_MIN(EXACT_FLOATS / turn, 9), 1);
    uint64_t random = 1;
    for (uint32_t first = 0; first < count; first += turn) {
        memset(self->input, 0, ws_numbers_bytes(self->params));
        for (uint32_t i = first; i < WS_MIN(first + turn, count); i++)
            set_number(self, i, 1 + ws_random_below(&random, largest));
        if (!try_input(self, "of small whole numbers", error))
            return false;
    }
    return true;
}

// For a fault that depends on the values: a sample of the real ones, cut until their sums are
// exact.
static bool try_real_values(const trial *self, ws_error *error) {
    const ws_array *values = &ws_numbers_of(self->job)->input;
    const size_t count = self->params->count, spacing = ws_divide_up(count, SAMPLED_VALUES) | 1;
    double magnitude = 0;
    for (size_t i = 0; i < count; i += spacing)
        magnitude += fabs(ws_array_get(values, i).nearest);
    const double unit = ws_exact_unit(self->params->type, magnitude);
    memset(self->input, 0, ws_numbers_bytes(self->params));
    for (size_t i = 0; i < count; i += spacing)
        set_number(self, i, trunc(ws_array_get(values, i).nearest / unit) * unit);
    return try_input(self, "of the real values with fewer digits", error);
}

// All the others are alike, and lie on the side of zero on which a zero would win.
static bool try_extremes(const trial *self, bool at_every_place, ws_error *error) {
    const ws_numbers_params *params = self->params;
    const double outwards = params->operation == WS_OP_MIN ? -1 : 1;
    const double usual = ws_number_element(params->type).kind == WS_UNSIGNED ? 7 : -7 * outwards;
    for (size_t i = 0; i < params->count; i++)
        set_number(self, i, usual);
    uint64_t random = params->count;
    for (uint32_t turn = 0; turn < (at_every_place ? params->count : PLANTED_EXTREMES); turn++) {
        uint32_t place = turn;
        if (!at_every_place)
            place = turn < 2 ? turn * (params->count - 1) : ws_random_below(&random, params->count);
        set_number(self, place, usual + outwards);
        if (!try_input(self,
                       ws_format("of %u numbers with its extreme at %u", params->count, place).text,
                       error))
            return false;
        set_number(self, place, usual);
    }
    return true;
}

static bool open_trial(trial *self, ws_job *job, ws_label *failure, ws_error *error) {
    const size_t size = ws_numbers_size(job);
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    *self = (trial){job, params, ws_allocate(params->count, size, error),
                    ws_allocate(ws_combined_of(job)->result.rows, size, error), failure};
    return self->input && self->result;
}

static void close_trial(const trial *self) {
    free(self->input);
    free(self->result);
}

// Only a run for each position shows that a least or greatest looks at every one. That is too slow
// at the real size, so an edited shader does it on two work groups and the same remainder.
static bool try_every_lane(ws_job *job, ws_label *failure, ws_error *error) {
    const ws_pass *first = job->plan.passes;
    while (ws_pass_arg(first, "count").value == 0) // it only resets the result
        first++;
    const uint64_t per_lane = job->method->variant == WS_NUMBERS_TUNED ? 8 : 1;
    const uint64_t per_group = per_lane * first->group_size[0];
    ws_task task = job->problem->task;
    task.size.count = WS_MIN(task.size.count, 2 * per_group + task.size.count % per_group);
    ws_problem *problem = ws_problem_describe(&task, &job->problem->device, error);
    if (!problem)
        return false;
    problem->machine = job->problem->machine;
    WS_STATE(ws_numbers, problem->state)->device = ws_numbers_of(job)->device;
    ws_job *small = ws_job_create(problem, job->method, error);
    trial self = {0};
    const bool ok =
        small && open_trial(&self, small, failure, error) && try_extremes(&self, true, error);
    close_trial(&self);
    ws_job_destroy(small);
    ws_problem_destroy(problem);
    return ok;
}

static bool run_trials(const trial *self, ws_error *error) {
    ws_job *job = self->job;
    const ws_numbers *numbers = ws_numbers_of(job);
    const bool is_sum = numbers->params.operation == WS_OP_SUM;
    if (!(is_sum ? try_small_numbers(self, error) : try_extremes(self, false, error)))
        return false;
    if (!numbers->is_exact && !try_real_values(self, error))
        return false;
    if (!is_sum && job->is_edited && !try_every_lane(job, self->failure, error))
        return false;
    return ws_runner_write(&job->runner, WS_NUMBERS_INPUT, numbers->input.data, error) &&
           ws_runner_write(&job->runner, WS_NUMBERS_RESULT, ws_combined_of(job)->result.data,
                           error);
}

// The method is right, but whoever gives a file and no --type wants NumPy's answer or none.
static bool check_for_loss(const ws_job *job, ws_error *error) {
    const ws_task *task = &job->problem->task;
    const char *loss = ws_combined_of(job)->loss.text;
    return !loss[0] || task->files.count == 0 || task->options[WS_NUMBERS_TYPE].is_given ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "%s: %s loses small values to rounding: %s; --type f64 accepts that",
                   task->files.inputs->name, job->method->name, loss);
}

bool ws_numbers_cross_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    const ws_numbers *numbers = ws_numbers_of(job);
    ws_combined *own = ws_combined_of(job);
    const bool is_telling =
        numbers->params.operation == WS_OP_SUM && numbers->is_exact && !numbers->is_bland;
    bool ok = true;
    if (job->method->plan && verdict->correct && !is_telling && !own->was_tried) {
        own->was_tried = true;
        trial self;
        ok = open_trial(&self, job, &own->trial_failure, error) && run_trials(&self, error);
        close_trial(&self);
    }
    if (verdict->correct)
        ws_verdict_overrule(verdict, own->trial_failure.text);
    return ok && (!verdict->correct || check_for_loss(job, error));
}
