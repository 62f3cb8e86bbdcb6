// Further inputs, run once and outside the clock, on which a lost element cannot hide.
//
// Rounding can hide one in a long sum of floats, and so can a zero. A minimum or a maximum depends
// on just one element. So each trial has an exact answer that its elements matter to.
#include "work/numbers/numbers.h"

#include "base/number.h"
#include "base/random.h"
#include "work/numbers/reference.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_FLOATS = 1 << 24, SAMPLED_VALUES = 1 << 16, PLANTED_EXTREMES = 6 };

typedef struct trial {
    ws_job *job;
    const ws_numbers *numbers;
    uint32_t *input, *result;
    ws_label *failure;
} trial;

static bool try_input(const trial *self, const char *name, ws_error *error) {
    ws_job *job = self->job;
    double seconds = 0, largest_error = 0;
    if (self->failure->text[0])
        return true;
    if (!ws_runner_write(&job->runner, WS_NUMBERS_INPUT, self->input, error))
        return false;
    if (!ws_job_load(job, 0, error) || !ws_job_run(job, &seconds, error))
        return false;
    if (!ws_runner_read(&job->runner, WS_NUMBERS_RESULT, 0, 4 * ws_combined_of(job)->result.rows,
                        self->result, error))
        return false;
    const ws_verdict verdict = ws_numbers_judge(&self->numbers->params, self->numbers->is_running,
                                                self->input, self->result, 0, &largest_error);
    if (!verdict.correct)
        *self->failure = ws_format("on a test input %s, %s", name, verdict.message.text);
    return true;
}

// Each position has its turn, beside as many others as FP32 can count.
static bool try_small_numbers(const trial *self, ws_error *error) {
    const ws_numbers_params *params = &self->numbers->params;
    const bool is_float = params->type == WS_KEY_F32;
    const uint32_t turn = is_float ? WS_MIN(params->count, EXACT_FLOATS) : params->count;
    const uint32_t largest = WS_MAX(WS_MIN(EXACT_FLOATS / turn, 9), 1);
    uint64_t random = 1;
    for (uint32_t first = 0; first < params->count; first += turn) {
        memset(self->input, 0, 4 * (size_t)params->count);
        for (uint32_t i = first; i < WS_MIN(first + turn, params->count); i++) {
            const uint32_t whole = 1 + ws_random_below(&random, largest);
            self->input[i] = is_float ? ws_float_bits((float)whole) : whole;
        }
        if (!try_input(self, "of small whole numbers", error))
            return false;
    }
    return true;
}

// For a fault that depends on the values: a sample of the real ones, cut until their sums are
// exact.
static bool try_real_values(const trial *self, ws_error *error) {
    const float *values = self->numbers->input.data;
    const size_t count = self->numbers->params.count,
                 spacing = ws_divide_up(count, SAMPLED_VALUES) | 1;
    double magnitude = 0;
    for (size_t i = 0; i < count; i += spacing)
        magnitude += fabsf(values[i]);
    const double unit = fmax(exp2(ceil(log2(magnitude)) - 24), FLT_MIN);
    memset(self->input, 0, 4 * count);
    for (size_t i = 0; i < count; i += spacing)
        self->input[i] = ws_float_bits((float)(trunc(values[i] / unit) * unit));
    return try_input(self, "of the real values with fewer digits", error);
}

// All the others are alike, and lie on the side of zero on which a zero would win.
static bool try_extremes(const trial *self, ws_error *error) {
    const ws_numbers_params *params = &self->numbers->params;
    const int32_t outwards = params->operation == WS_OP_MIN ? -1 : 1;
    const int32_t usual = params->type == WS_KEY_U32 ? 7 : -7 * outwards;
    const bool is_float = params->type == WS_KEY_F32;
    uint64_t random = params->count;
    for (uint32_t turn = 0; turn < PLANTED_EXTREMES; turn++) {
        const uint32_t place =
            turn < 2 ? turn * (params->count - 1) : ws_random_below(&random, params->count);
        ws_fill_words(self->input, 4 * (size_t)params->count,
                      is_float ? ws_float_bits((float)usual) : (uint32_t)usual);
        self->input[place] =
            is_float ? ws_float_bits((float)(usual + outwards)) : (uint32_t)(usual + outwards);
        if (!try_input(self, ws_format("with its extreme at %u", place).text, error))
            return false;
    }
    return true;
}

static bool run_trials(const trial *self, ws_error *error) {
    const ws_numbers *numbers = self->numbers;
    ws_runner *runner = &self->job->runner;
    const bool is_sum = numbers->params.operation == WS_OP_SUM;
    if (!(is_sum ? try_small_numbers(self, error) : try_extremes(self, error)))
        return false;
    if (!numbers->is_exact && !try_real_values(self, error))
        return false;
    return ws_runner_write(runner, WS_NUMBERS_INPUT, numbers->input.data, error) &&
           ws_runner_write(runner, WS_NUMBERS_RESULT, ws_combined_of(self->job)->result.data,
                           error);
}

bool ws_numbers_cross_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    const ws_numbers *numbers = ws_numbers_of(job);
    ws_combined *own = ws_combined_of(job);
    const bool is_telling =
        numbers->params.operation == WS_OP_SUM && numbers->is_exact && !numbers->is_bland;
    bool ok = true;
    if (job->method->plan && verdict->correct && !is_telling && !own->was_tried) {
        own->was_tried = true;
        const trial self = {job, numbers, ws_allocate(numbers->input.rows, 4, error),
                            ws_allocate(own->result.rows, 4, error), &own->trial_failure};
        ok = self.input && self.result && run_trials(&self, error);
        free(self.input);
        free(self.result);
    }
    if (verdict->correct)
        ws_verdict_overrule(verdict, own->trial_failure.text);
    return ok;
}
