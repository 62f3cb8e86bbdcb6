// A product in host memory, whoever made it, and judging it.
#include "workloads/matmul/workload.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool ws_product_create(ws_job *job, ws_error *error) {
    const ws_size size = job->problem->task.size;
    ws_product_job *product = (ws_product_job *)job;
    product->result = (ws_array){.element = {WS_FLOAT, 4},
                                 .is_matrix = true,
                                 .rows = size.shape[0],
                                 .columns = size.shape[2]};
    product->kept_result = ws_allocate(size.shape[0] * size.shape[2], sizeof(float), error);
    return product->kept_result && ws_array_allocate(&product->result, error);
}

void ws_product_destroy(ws_job *job) {
    ws_product_job *product = (ws_product_job *)job;
    ws_array_free(&product->result);
    free(product->kept_result);
}

bool ws_product_poison(ws_job *job, uint32_t round, ws_error *error) {
    (void)round;
    (void)error;
    const ws_array *result = &((ws_product_job *)job)->result;
    for (size_t i = 0; i < ws_array_count(result); i++)
        ((float *)result->data)[i] = NAN;
    return true;
}

bool ws_product_is_new(const ws_product_job *product) {
    return product->verified_count == 0 ||
           memcmp(product->result.data, product->kept_result,
                  sizeof(float) * ws_array_count(&product->result)) != 0;
}

static bool judge(ws_product_job *product, ws_error *error) {
    ws_matmul_problem *problem = (ws_matmul_problem *)product->base.problem;
    ws_judgement *latest = &product->latest;
    if (!ws_matmul_problem_prepare_reference(problem, error))
        return false;
    latest->verdict =
        ws_matmul_reference_compare(&problem->reference, product->result.data, &latest->errors);
    if (latest->errors.overflows)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "the sums of this product overflow FP32, so it cannot be checked; scale the "
                       "input down");
    if (latest->verdict.correct && latest->errors.is_blurred)
        ws_label_append(&latest->verdict.message, "; but this input cannot tell right from wrong");
    if (product->kept.verdict.correct) {
        product->unsteady_count += latest->verdict.correct;
        return true;
    }
    memcpy(product->kept_result, product->result.data,
           sizeof(float) * ws_array_count(&product->result));
    product->kept = *latest;
    return true;
}

static void report(ws_product_job *product) {
    ws_job *job = &product->base;
    ws_matmul_errors errors = product->latest.errors;
    if (product->latest.verdict.correct) {
        errors.largest = fmax(errors.largest, product->worst.largest);
        errors.relative = fmax(errors.relative, product->worst.relative);
        product->worst = errors;
    }
    ws_fields_set_real(&job->fields, "max_error", errors.largest);
    ws_fields_set_real(&job->fields, "relative_error", errors.relative);
    if (product->unsteady_count > 0)
        job->finding = ws_format("%s of %s runs gave other bits than the first, within rounding; "
                                 "unless the kernel adds with atomics, suspect a race",
                                 ws_format_count(product->unsteady_count).text,
                                 ws_format_count(product->verified_count).text);
    else if (errors.is_blurred)
        job->finding = ws_format("this input cannot tell right from wrong: its product is too "
                                 "small against what FP32 may lose in rounding");
}

bool ws_product_give_verdict(ws_product_job *product, bool is_new, ws_verdict *verdict,
                             ws_error *error) {
    product->latest = product->kept;
    if (is_new && !judge(product, error))
        return false;
    product->verified_count++;
    *verdict = product->latest.verdict;
    report(product);
    return true;
}

bool ws_product_verify(ws_job *job, ws_verdict *verdict, ws_error *error) {
    ws_product_job *product = (ws_product_job *)job;
    return ws_product_give_verdict(product, ws_product_is_new(product), verdict, error);
}

bool ws_product_output(const ws_job *job, ws_array *result, ws_error *error) {
    const ws_array *own = &((const ws_product_job *)job)->result;
    size_t inexact = 0;
    return ws_array_convert(own, own->element, result, &inexact, error);
}
