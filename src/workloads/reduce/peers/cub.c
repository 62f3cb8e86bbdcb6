// CUB's DeviceReduce.
#include "work/cuda_routine.h"
#include "workloads/reduce/workload.h"

static bool create(ws_job *job, ws_error *error) {
    const ws_numbers *numbers = ws_numbers_of(job);
    const ws_cuda_call call = {.type = (int)numbers->params.type,
                               .variant = (int)numbers->params.operation};
    return ws_cuda_job_create(job, "ws_cub_reduce", call, &numbers->input,
                              &ws_combined_of(job)->result, error);
}

const ws_routine ws_reduce_cub = WS_CUDA_ROUTINE(create);
