// A product in host memory, whoever made it, and judging it.
#include "matmul/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool ws_product_create(ws_job *job, ws_error *error) {
    const ws_size size = job->problem->size;
    ws_product_job *product = (ws_product_job *)job;
    product->result =
        (ws_array){.element = {WS_FLOAT, 4}, .is_matrix = true, .rows = size.m, .columns = size.n};
    product->judged = ws_allocate(size.m * size.n, sizeof(float), error);
    return product->judged && ws_array_allocate(&product->result, error);
}

void ws_product_destroy(ws_job *job) {
    ws_product_job *product = (ws_product_job *)job;
    ws_array_free(&product->result);
    free(product->judged);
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
    return !product->has_verdict || memcmp(product->result.data, product->judged,
                                           sizeof(float) * ws_array_count(&product->result)) != 0;
}

static bool judge(ws_product_job *product, ws_error *error) {
    ws_job *job = &product->base;
    ws_matmul_problem *problem = (ws_matmul_problem *)job->problem;
    if (!ws_matmul_problem_prepare_reference(problem, error))
        return false;
    product->verdict =
        ws_matmul_reference_compare(&problem->reference, product->result.data, &product->errors);
    if (product->errors.overflows)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "the sums of this product overflow FP32, so it cannot be checked; scale the "
                       "input down");
    if (product->verdict.correct && product->errors.is_blurred)
        ws_label_append(&product->verdict.message, "; but this input cannot tell right from wrong");
    memcpy(product->judged, product->result.data, sizeof(float) * ws_array_count(&product->result));
    product->has_verdict = true;
    return true;
}

bool ws_product_verify(ws_job *job, ws_verdict *verdict, ws_error *error) {
    ws_product_job *product = (ws_product_job *)job;
    if (ws_product_is_new(product) && !judge(product, error))
        return false;
    *verdict = product->verdict;
    ws_fields_set_real(&job->fields, "max_error", product->errors.largest);
    ws_fields_set_real(&job->fields, "relative_error", product->errors.relative);
    if (product->errors.is_blurred && !job->finding.text[0])
        job->finding = ws_format("%s", WS_BLURRED_FINDING);
    return true;
}

bool ws_product_output(const ws_job *job, ws_array *result, ws_error *error) {
    const ws_array *own = &((const ws_product_job *)job)->result;
    size_t inexact = 0;
    return ws_array_convert(own, own->element, result, &inexact, error);
}
