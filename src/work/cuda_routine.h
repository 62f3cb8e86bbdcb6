// The routine of a CUDA peer that turns one array into another.
#ifndef WS_WORK_CUDA_ROUTINE_H
#define WS_WORK_CUDA_ROUTINE_H

#include "work/peer.h"
#include "work/workload.h"

typedef struct ws_cuda_job {
    ws_cuda cuda;
    const char *(*function)(ws_cuda_call *call, double *seconds);
    ws_cuda_call call;
    const ws_array *result;
} ws_cuda_job;

// A peer's `create` calls this, with the name of its function in the module. The arrays must
// outlive the job.
bool ws_cuda_job_create(ws_job *job, const char *function, ws_cuda_call call, const ws_array *input,
                        const ws_array *result, ws_error *error);
void ws_cuda_job_destroy(ws_job *job);
bool ws_cuda_job_load(ws_job *job, ws_error *error);
bool ws_cuda_job_run(ws_job *job, double *seconds, ws_error *error);
bool ws_cuda_job_fetch(ws_job *job, ws_error *error);

#define WS_CUDA_ROUTINE(create)                                                                    \
    {                                                                                              \
        WS_STATE_OF(ws_cuda_job), create, ws_cuda_job_destroy, ws_cuda_job_load,                   \
            .run = ws_cuda_job_run, ws_cuda_job_fetch                                              \
    }

#endif
