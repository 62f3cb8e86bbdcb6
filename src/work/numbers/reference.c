#include "work/numbers/reference.h"

#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

static float float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint32_t ws_float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

double ws_number_value(ws_key_type type, uint32_t bits) {
    if (type == WS_KEY_F32)
        return float_of(bits);
    return type == WS_KEY_I32 ? (double)(int32_t)bits : (double)bits;
}

ws_label ws_number_label(ws_key_type type, uint32_t bits) {
    return ws_format("%.*g", type == WS_KEY_F32 ? 9 : 10, ws_number_value(type, bits));
}

uint32_t ws_number_combine(const ws_numbers_params *params, uint32_t a, uint32_t b) {
    if (params->operation == WS_OP_SUM)
        return params->type == WS_KEY_F32 ? ws_float_bits(float_of(a) + float_of(b)) : a + b;
    const double first = ws_number_value(params->type, a),
                 second = ws_number_value(params->type, b);
    return (params->operation == WS_OP_MIN ? second < first : second > first) ? b : a;
}

// They must all be multiples of one power of two, and together no more than 2^24 of it.
bool ws_floats_sum_exactly(const float *values, size_t count) {
    double magnitude = 0;
    for (size_t i = 0; i < count; i++)
        magnitude += fabsf(values[i]);
    const double unit = fmax(exp2(ceil(log2(magnitude)) - 24), FLT_MIN);
    for (size_t i = 0; i < count; i++)
        if (values[i] / unit != trunc(values[i] / unit))
            return false;
    return true;
}

typedef struct judgement {
    ws_verdict verdict;
    size_t results, wrong;
    double largest_error, largest_sum;
} judgement;

static void note_wrong(judgement *self, size_t index, double found, double wanted, int digits) {
    ws_verdict_mark(&self->verdict, index / ws_divide_up(self->results, WS_VERDICT_PARTS));
    if (self->wrong++ > 0)
        return;
    const ws_label name =
        self->results > 1 ? ws_format("element %zu", index) : ws_format("the result");
    self->verdict.message =
        ws_format("%s is %.*g, expected %.*g", name.text, digits, found, digits, wanted);
}

static void judge_exactly(judgement *self, const ws_numbers_params *params, size_t index,
                          uint32_t found_bits, uint32_t wanted_bits) {
    const double found = ws_number_value(params->type, found_bits),
                 wanted = ws_number_value(params->type, wanted_bits);
    // Devices may flush tiny floats to zero.
    if (!(fabs(found - wanted) < 2 * (double)FLT_MIN))
        note_wrong(self, index, found, wanted, params->type == WS_KEY_F32 ? 9 : 10);
}

static void judge_extreme(judgement *self, const ws_numbers_params *params, const uint32_t *input,
                          uint32_t found) {
    uint32_t wanted = input[0];
    for (size_t i = 1; i < params->count; i++)
        wanted = ws_number_combine(params, wanted, input[i]);
    judge_exactly(self, params, 0, found, wanted);
}

static void judge_whole_sums(judgement *self, const ws_numbers_params *params, bool is_running,
                             const uint32_t *input, const uint32_t *result) {
    uint32_t sum = 0;
    for (size_t i = 0; i < params->count; i++) {
        const uint32_t wanted = params->is_exclusive ? sum : sum + input[i];
        sum += input[i];
        if (is_running && result[i] != wanted)
            judge_exactly(self, params, i, result[i], wanted);
    }
    if (!is_running)
        judge_exactly(self, params, 0, result[0], sum);
}

typedef struct true_sum {
    double value, magnitude, terms;
} true_sum;

static void judge_float(judgement *self, size_t index, float found, true_sum sum, uint32_t depth) {
    const double roundings = WS_MIN(depth, sum.terms), error = fabs(found - sum.value);
    // The host's doubles round too, and a device may flush any tiny term or sum to zero.
    const double allowed = depth == 0
                               ? 0
                               : (roundings * 0x1.02p-24 + sum.terms * 0x1p-53) * sum.magnitude +
                                     2 * sum.terms * FLT_MIN;
    self->largest_error = WS_MAX(self->largest_error, error);
    self->largest_sum = WS_MAX(self->largest_sum, fabs(sum.value));
    if (!(error <= allowed))
        note_wrong(self, index, found, sum.value, 9);
}

static void judge_float_sums(judgement *self, const ws_numbers_params *params, bool is_running,
                             const uint32_t *input, const uint32_t *result, uint32_t depth) {
    true_sum sum = {0};
    for (size_t i = 0; i < params->count; i++) {
        const true_sum before = sum;
        sum = (true_sum){sum.value + float_of(input[i]), sum.magnitude + fabsf(float_of(input[i])),
                         sum.terms + 1};
        if (is_running)
            judge_float(self, i, float_of(result[i]), params->is_exclusive ? before : sum, depth);
    }
    if (!is_running)
        judge_float(self, 0, float_of(result[0]), sum, depth);
}

ws_verdict ws_numbers_judge(const ws_numbers_params *params, bool is_running, const uint32_t *input,
                            const uint32_t *result, uint32_t depth, double *largest_error) {
    judgement self = {.results = is_running ? params->count : 1};
    if (params->operation != WS_OP_SUM)
        judge_extreme(&self, params, input, result[0]);
    else if (params->type == WS_KEY_F32)
        judge_float_sums(&self, params, is_running, input, result, depth);
    else
        judge_whole_sums(&self, params, is_running, input, result);
    *largest_error = self.largest_error;
    ws_label *message = &self.verdict.message;
    self.verdict.correct = self.wrong == 0;
    if (self.wrong > 1)
        ws_label_append(message, "; %s of %s are wrong", ws_format_count(self.wrong).text,
                        ws_format_count(self.results).text);
    if (self.wrong > 0)
        return self.verdict;
    *message =
        is_running
            ? ws_format("%s sums match the host's", ws_format_count(self.results).text)
            : ws_format("%s matches the host's", ws_number_label(params->type, result[0]).text);
    if (self.largest_error > 0)
        ws_label_append(message, " within %.2g", self.largest_error);
    if (self.largest_error > 0.1 * self.largest_sum)
        ws_label_append(message,
                        "; FP32 may lose that much, so this input cannot tell right from wrong");
    return self.verdict;
}
