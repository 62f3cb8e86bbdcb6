// The host's BLAS, on as many cores as it likes.
#include "work/peer.h"

#include "workloads/matmul/workload.h"

enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

typedef struct cblas_job {
    void (*sgemm)(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha,
                  const float *a, int a_pitch, const float *b, int b_pitch, float beta, float *c,
                  int c_pitch);
} cblas_job;

static bool create(ws_job *job, ws_error *error) {
    static const char *const names[] = {"libopenblas.so.0", "libcblas.so.3", "libblas.so.3",
                                        "libopenblas.dll", NULL};
    void *library = ws_peer_library(names);
    if (!ws_peer_function(library, "cblas_sgemm", &WS_STATE(cblas_job, job->routine_state)->sgemm))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "no BLAS is installed (Debian: libopenblas0)");
    // OpenBLAS can be twice as fast on one of its kernels as on another.
    const char *(*core_name)(void) = NULL;
    if (ws_peer_function(library, "openblas_get_corename", &core_name)) {
        ws_fields_set_text(&job->fields, "kernel", core_name());
        job->finding = ws_format("OpenBLAS ran its %s kernel", core_name());
    } else if (job->items > 1e11) {
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "a reference BLAS takes minutes at this size");
    }
    return true;
}

static void compute(ws_job *job) {
    const ws_operands *operands = &ws_matmul_problem_of(job)->operands;
    const int m = (int)operands->m, k = (int)operands->k, n = (int)operands->n;
    const cblas_job *blas = WS_STATE(cblas_job, job->routine_state);
    blas->sgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, m, n, k, 1, operands->a, k, operands->b, n,
                0, ws_product_of(job)->result.data, n);
}

const ws_routine ws_cblas = {WS_STATE_OF(cblas_job), create, .load = ws_matmul_poison_result,
                             .compute = compute};
