// CUB's DeviceScan.
#include "work/cuda_routine.h"
#include "workloads/scan/workload.h"

static bool create(ws_job *job, ws_error *error) {
    const ws_numbers *numbers = ws_numbers_of(job);
    const ws_cuda_call call = {.type = (int)numbers->params.type,
                               .variant = numbers->params.is_exclusive};
    return ws_cuda_job_create(job, "ws_cub_scan", call, &numbers->input,
                              &ws_combined_of(job)->result, error);
}

const ws_routine ws_scan_cub = WS_CUDA_ROUTINE(create);
