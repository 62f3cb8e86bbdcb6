// cuBLAS's geam.
#include "work/cuda_routine.h"
#include "workloads/transpose/workload.h"

static bool create(ws_job *job, ws_error *error) {
    return ws_cuda_job_create(job, "ws_cublas_transpose", (ws_cuda_call){0},
                              ws_transpose_input(job), &ws_transposed_of(job)->b, error);
}

const ws_routine ws_transpose_cublas = WS_CUDA_ROUTINE(create);
