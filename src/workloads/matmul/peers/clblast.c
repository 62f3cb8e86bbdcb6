// CLBlast's SGEMM, on the same OpenCL device and buffers as Warpscope's own kernels.
#include "work/peers/peers.h"

#include "workloads/matmul/workload.h"

enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

typedef struct clblast_job {
    ws_matmul_job matmul; // for its C, with no passes; staged[0] is CLBlast's own scratch
    int (*scratch_size)(int layout, int transpose_a, int transpose_b, size_t m, size_t n, size_t k,
                        size_t a_offset, size_t a_pitch, size_t b_offset, size_t b_pitch,
                        size_t c_offset, size_t c_pitch, cl_command_queue *queue, size_t *size);
    int (*sgemm)(int layout, int transpose_a, int transpose_b, size_t m, size_t n, size_t k,
                 float alpha, cl_mem a, size_t a_offset, size_t a_pitch, cl_mem b, size_t b_offset,
                 size_t b_pitch, float beta, cl_mem c, size_t c_offset, size_t c_pitch,
                 cl_command_queue *queue, cl_event *event, cl_mem scratch);
} clblast_job;

static bool create(ws_job *base, ws_error *error) {
    static const char *const names[] = {"libclblast.so.1", NULL};
    clblast_job *job = (clblast_job *)base;
    void *library = ws_peer_library(names);
    if (!ws_peer_function(library, "CLBlastSgemmWithTempBuffer", &job->sgemm) ||
        !ws_peer_function(library, "CLBlastSGemmTempBufferSize", &job->scratch_size))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "CLBlast is not installed (Debian: libclblast1)");
    const ws_cl *cl = ws_matmul_cl_of(&job->matmul);
    const ws_size size = base->problem->task.size;
    cl_command_queue queue = cl->queue;
    size_t bytes = 0;
    if (!ws_matmul_create_result(&job->matmul, error) ||
        !ws_cl_check(job->scratch_size(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, size.shape[0],
                                       size.shape[2], size.shape[1], 0, size.shape[1], 0,
                                       size.shape[2], 0, size.shape[2], &queue, &bytes),
                     "starting CLBlast", error))
        return false;
    // Given its scratch memory, it allocates nothing while it is timed.
    job->matmul.staged[0] = (ws_cl_buffer){.name = "CLBlast's scratch", .size = bytes + 4};
    return ws_cl_buffer_create(&job->matmul.staged[0], cl, 0, error);
}

// CLBlast reports only its last kernel's event, so the clock starts at a one-word fill before the
// first. A marker would not do: NVIDIA's driver gives it the time of the command before. Until the
// call returns, a gate holds the fill back, because the host's work is not the device's time.
static bool run(ws_job *base, double *seconds, ws_error *error) {
    const clblast_job *job = (const clblast_job *)base;
    const ws_matmul_problem *problem = ws_matmul_problem_of(&job->matmul);
    const ws_size size = base->problem->task.size;
    ws_cl_batch batch = {.cl = ws_matmul_cl_of(&job->matmul)};
    cl_command_queue queue = batch.cl->queue;
    cl_int status = CL_SUCCESS;
    cl_event gate = clCreateUserEvent(batch.cl->context, &status);
    if (!ws_cl_check(status, "timing CLBlast", error))
        return false;
    const cl_uint zero = 0;
    status = clEnqueueFillBuffer(queue, job->matmul.staged[0].memory, &zero, sizeof zero, 0,
                                 sizeof zero, 1, &gate, &batch.first);
    if (status == CL_SUCCESS)
        status =
            job->sgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, size.shape[0], size.shape[2],
                       size.shape[1], 1, problem->device[0].cl.memory, 0, size.shape[1],
                       problem->device[1].cl.memory, 0, size.shape[2], 0, job->matmul.c.cl.memory,
                       0, size.shape[2], &queue, &batch.last, job->matmul.staged[0].memory);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
    return ws_cl_batch_finish(&batch, ws_cl_check(status, "running CLBlast", error), seconds,
                              error);
}

const ws_job_class ws_clblast_class = {
    .size = sizeof(clblast_job),
    .create = create,
    .destroy = ws_matmul_job_destroy,
    .load = ws_matmul_job_load,
    .run = run,
    .verify = ws_matmul_job_verify,
    .output = ws_product_output,
};
