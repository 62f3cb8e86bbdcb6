// cuBLAS's geam.
#include "work/cuda_routine.h"
#include "workloads/transpose/workload.h"

static bool create(ws_job *job, ws_error *error) {
    const ws_key_type type = ws_transpose_type(job);
    if (!ws_key_is_float(type))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "cuBLAS takes no integers");
    return ws_cuda_job_create(job, "ws_cublas_transpose",
                              (ws_cuda_call){.type = type == WS_KEY_F64}, ws_transpose_input(job),
                              &ws_transposed_of(job)->b, error);
}

const ws_routine ws_transpose_cublas = WS_CUDA_ROUTINE(create);
