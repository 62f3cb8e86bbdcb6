// The host's BLAS, on as many cores as it likes.
#include "work/peers/peers.h"

#include "os/clock.h"
#include "workloads/matmul/workload.h"

enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

typedef struct cblas_job {
    ws_product_job product;
    void (*sgemm)(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha,
                  const float *a, int a_pitch, const float *b, int b_pitch, float beta, float *c,
                  int c_pitch);
} cblas_job;

static bool create(ws_job *base, ws_error *error) {
    static const char *const names[] = {"libopenblas.so.0", "libcblas.so.3", "libblas.so.3", NULL};
    void *library = ws_peer_library(names);
    if (!ws_peer_function(library, "cblas_sgemm", &((cblas_job *)base)->sgemm))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "no BLAS is installed (Debian: libopenblas0)");
    // OpenBLAS can be twice as fast on one of its kernels as on another.
    const char *(*core_name)(void) = NULL;
    if (ws_peer_function(library, "openblas_get_corename", &core_name)) {
        ws_fields_set_text(&base->fields, "kernel", core_name());
        base->finding = ws_format("OpenBLAS ran its %s kernel", core_name());
    } else if (base->items > 1e11) {
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "a reference BLAS takes minutes at this size");
    }
    return ws_product_create(base, error);
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    (void)error;
    const cblas_job *job = (const cblas_job *)base;
    const ws_operands *operands = &((const ws_matmul_problem *)base->problem)->operands;
    const int m = (int)operands->m, k = (int)operands->k, n = (int)operands->n;
    const double start = ws_now();
    job->sgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, m, n, k, 1, operands->a, k, operands->b, n, 0,
               job->product.result.data, n);
    *seconds = ws_now() - start;
    return true;
}

const ws_job_class ws_cblas_class = {
    .size = sizeof(cblas_job),
    .create = create,
    .destroy = ws_product_destroy,
    .load = ws_product_poison,
    .run = run,
    .verify = ws_product_verify,
    .output = ws_product_output,
};
