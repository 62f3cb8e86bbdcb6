// CLBlast's SGEMM, on the same OpenCL device and buffers as Warpscope's own kernels.
#include "work/peer.h"

#include "gpu/cl/runner.h"
#include "workloads/matmul/planning.h"

enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

static const char scratch_name[] = "CLBlast's scratch";

typedef struct clblast_job {
    size_t scratch_bytes;
    int (*scratch_size)(int layout, int transpose_a, int transpose_b, size_t m, size_t n, size_t k,
                        size_t a_offset, size_t a_pitch, size_t b_offset, size_t b_pitch,
                        size_t c_offset, size_t c_pitch, cl_command_queue *queue, size_t *size);
    int (*sgemm)(int layout, int transpose_a, int transpose_b, size_t m, size_t n, size_t k,
                 float alpha, cl_mem a, size_t a_offset, size_t a_pitch, cl_mem b, size_t b_offset,
                 size_t b_pitch, float beta, cl_mem c, size_t c_offset, size_t c_pitch,
                 cl_command_queue *queue, cl_event *event, cl_mem scratch);
} clblast_job;

static bool create(ws_job *job, ws_error *error) {
    static const char *const names[] = {"libclblast.so.1", "clblast.dll", NULL};
    clblast_job *blast = WS_STATE(clblast_job, job->routine_state);
    void *library = ws_peer_library(names);
    if (!ws_peer_function(library, "CLBlastSgemmWithTempBuffer", &blast->sgemm) ||
        !ws_peer_function(library, "CLBlastSGemmTempBufferSize", &blast->scratch_size))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "CLBlast is not installed (Debian: libclblast1)");
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    cl_command_queue queue = job->problem->machine->bridge.cl.queue;
    return ws_cl_check(blast->scratch_size(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, size->m, size->n,
                                           size->k, 0, size->k, 0, size->n, 0, size->n, &queue,
                                           &blast->scratch_bytes),
                       "starting CLBlast", error);
}

// Given its scratch memory, it allocates nothing while it is timed.
bool ws_plan_clblast(ws_job *job, ws_error *error) {
    (void)error;
    const size_t bytes = WS_STATE(clblast_job, job->routine_state)->scratch_bytes;
    ws_matmul_add_matrices(job);
    ws_plan_add_buffer(&job->plan,
                       (ws_buffer){scratch_name, bytes + 4, .start = WS_START_POISONED});
    return true;
}

// CLBlast reports only its last kernel's event, so the clock starts at a one-word fill before the
// first. A marker would not do: NVIDIA's driver gives it the time of the command before. Until the
// call returns, a gate holds the fill back, because the host's work is not the device's time.
static bool run(ws_job *job, double *seconds, ws_error *error) {
    const clblast_job *blast = WS_STATE(clblast_job, job->routine_state);
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_cl *cl = &job->problem->machine->bridge.cl;
    const ws_runner *runner = &job->runner;
    cl_mem scratch = ws_cl_runner_buffer(runner, scratch_name);
    cl_command_queue queue = cl->queue;
    cl_int status = CL_SUCCESS;
    cl_event gate = clCreateUserEvent(cl->context, &status), first = NULL, last = NULL;
    if (!ws_cl_check(status, "timing CLBlast", error))
        return false;
    const cl_uint zero = 0;
    status =
        clEnqueueFillBuffer(queue, scratch, &zero, sizeof zero, 0, sizeof zero, 1, &gate, &first);
    if (status == CL_SUCCESS)
        status = blast->sgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, size->m, size->n, size->k, 1,
                              ws_cl_runner_buffer(runner, "A"), 0, size->k,
                              ws_cl_runner_buffer(runner, "B"), 0, size->n, 0,
                              ws_cl_runner_buffer(runner, "C"), 0, size->n, &queue, &last, scratch);
    clSetUserEventStatus(gate, CL_COMPLETE);
    const cl_int outcome = ws_cl_finish(cl, last);
    *seconds = ws_cl_seconds_between(first, last);
    cl_event events[] = {gate, first, last};
    for (size_t i = 0; i < WS_COUNT(events) && events[i]; i++)
        clReleaseEvent(events[i]);
    return ws_cl_check(status != CL_SUCCESS ? status : outcome, "running CLBlast", error);
}

const ws_routine ws_clblast = {WS_STATE_OF(clblast_job), create, .run = run};
