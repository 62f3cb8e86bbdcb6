// The host baseline: three loops on one core, in the order that a compiler can vectorise.
#include "workloads/matmul/workload.h"

#include "base/simd.h"
#include "os/clock.h"

WS_ALSO_WIDE static void multiply(const ws_operands *operands, float *restrict c) {
    const size_t k = operands->k, n = operands->n;
    for (size_t row = 0; row < operands->m; row++) {
        for (size_t column = 0; column < n; column++)
            c[row * n + column] = 0;
        for (size_t i = 0; i < k; i++)
            for (size_t column = 0; column < n; column++)
                c[row * n + column] += operands->a[row * k + i] * operands->b[i * n + column];
    }
}

static bool create(ws_job *job, ws_error *error) {
    if (job->items > 1e11)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "timing the loop at this size takes minutes");
    return ws_product_create(job, error);
}

static bool run(ws_job *job, double *seconds, ws_error *error) {
    (void)error;
    const double start = ws_now();
    multiply(&((ws_matmul_problem *)job->problem)->operands, ((ws_product_job *)job)->result.data);
    *seconds = ws_now() - start;
    return true;
}

const ws_job_class ws_matmul_loop_class = {
    .size = sizeof(ws_product_job),
    .create = create,
    .destroy = ws_product_destroy,
    .load = ws_product_poison,
    .run = run,
    .verify = ws_product_verify,
    .output = ws_product_output,
};
