#include "work/cuda_routine.h"

static size_t bytes_of(const ws_array *array) {
    return ws_array_count(array) * array->element.size;
}

bool ws_cuda_job_create(ws_job *job, const char *function, ws_cuda_call call, const ws_array *input,
                        const ws_array *result, ws_error *error) {
    ws_cuda_job *own = WS_STATE(ws_cuda_job, job->routine_state);
    own->call = call;
    own->call.rows = input->rows;
    own->call.columns = input->columns;
    own->result = result;
    if (!ws_cuda_open(&own->cuda, function, &own->function, error))
        return false;
    if (!ws_cuda_allocate(&own->cuda, &own->call.input, bytes_of(input), error) ||
        !ws_cuda_allocate(&own->cuda, &own->call.output, bytes_of(result), error))
        return false;
    if (!ws_cuda_copy(&own->cuda, own->call.input, input->data, bytes_of(input),
                      &job->upload_seconds, error))
        return false;
    double seconds = 0;
    if (!ws_cuda_job_run(job, &seconds, error))
        return false;
    return ws_cuda_allocate(&own->cuda, &own->call.temporary, own->call.temporary_bytes, error);
}

void ws_cuda_job_destroy(ws_job *job) {
    ws_cuda_close(&WS_STATE(ws_cuda_job, job->routine_state)->cuda);
}

bool ws_cuda_job_load(ws_job *job, ws_error *error) {
    const ws_cuda_job *own = WS_STATE(ws_cuda_job, job->routine_state);
    return ws_cuda_poison(&own->cuda, own->call.output, bytes_of(own->result), error);
}

bool ws_cuda_job_run(ws_job *job, double *seconds, ws_error *error) {
    ws_cuda_job *own = WS_STATE(ws_cuda_job, job->routine_state);
    return ws_cuda_check(own->function(&own->call, seconds), error);
}

bool ws_cuda_job_fetch(ws_job *job, ws_error *error) {
    const ws_cuda_job *own = WS_STATE(ws_cuda_job, job->routine_state);
    ws_fill_words(own->result->data, bytes_of(own->result), WS_POISON);
    job->download_seconds = 0;
    return ws_cuda_copy(&own->cuda, own->result->data, own->call.output, bytes_of(own->result),
                        &job->download_seconds, error);
}
