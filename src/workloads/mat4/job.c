// The routes between host and device. All run the same kernel between a send and a fetch.
#include "workloads/mat4/workload.h"

#include "base/number.h"
#include "gpu/cl/slices.h"
#include "gpu/cl/svm.h"
#include "os/clock.h"

#include <string.h>

enum { IN, OUT };

typedef enum route { COPIED, MAPPED, SHARED_VIRTUAL, PINNED } route;

typedef struct device_job {
    ws_mat4_job mat4;
    const ws_cl *cl;
    route route;
    size_t bytes;
    ws_cl_program program;
    ws_cl_pass pass;
    ws_cl_buffer buffers[2]; // the kernel's
    ws_svm svm[2];           // in their place, on that route
    cl_mem pinned[2];        // what `in` and `out` are mapped from, on that route
} device_job;

static ws_mat4 **host_side(device_job *job, size_t side) {
    return side == IN ? &job->mat4.in : &job->mat4.out;
}

static bool map(device_job *job, cl_mem buffer, size_t side, ws_error *error) {
    const cl_map_flags flags =
        side == IN ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ | CL_MAP_WRITE;
    cl_int status = CL_SUCCESS;
    *host_side(job, side) = clEnqueueMapBuffer(job->cl->queue, buffer, CL_TRUE, flags, 0,
                                               job->bytes, 0, NULL, NULL, &status);
    return ws_cl_check(status, "mapping a buffer", error);
}

static bool send(device_job *job, size_t side, ws_error *error) {
    cl_command_queue queue = job->cl->queue;
    ws_mat4 *host = *host_side(job, side);
    if (job->route == SHARED_VIRTUAL)
        return ws_svm_to_device(&job->svm[side], job->cl, error);
    if (job->route == MAPPED) {
        *host_side(job, side) = NULL;
        return ws_cl_check(
            clEnqueueUnmapMemObject(queue, job->buffers[side].memory, host, 0, NULL, NULL),
            "unmapping a buffer", error);
    }
    return side == OUT || ws_cl_check(clEnqueueWriteBuffer(queue, job->buffers[IN].memory, CL_FALSE,
                                                           0, job->bytes, host, 0, NULL, NULL),
                                      "copying to the device", error);
}

static bool fetch(device_job *job, size_t side, ws_error *error) {
    if (job->route == SHARED_VIRTUAL)
        return ws_svm_to_host(&job->svm[side], job->cl, side == OUT, error);
    if (job->route == MAPPED)
        return map(job, job->buffers[side].memory, side, error);
    return side == IN ||
           ws_cl_read(job->cl, job->buffers[OUT].memory, job->bytes, job->mat4.out, error);
}

// The copies may rightly take far longer than the kernel, so the host's clock only bounds its time.
static void report_kernel_time(ws_job *job, double kernel_seconds, double whole_seconds) {
    const bool is_possible = kernel_seconds <= whole_seconds && kernel_seconds >= 1e-7;
    ws_fields_set_real(&job->fields, "kernel_time",
                       1e6 * (is_possible ? kernel_seconds : whole_seconds));
    if (!is_possible)
        job->note = ws_format("kernel_time is the whole round by the host's clock, which "
                              "contradicts the device's %s",
                              ws_format_seconds(kernel_seconds).text);
}

static bool power(ws_mat4_job *base, uint32_t squarings, ws_error *error) {
    device_job *job = (device_job *)base;
    ws_cl_batch batch = {.cl = job->cl};
    job->pass.args[1] = WS_UINT(squarings);
    const double start = ws_now();
    const bool ok = send(job, IN, error) && send(job, OUT, error) &&
                    ws_cl_batch_add(&batch, &job->pass, error) && fetch(job, OUT, error) &&
                    fetch(job, IN, error);
    double kernel_seconds = 0;
    if (!ws_cl_batch_finish(&batch, ok, &kernel_seconds, error))
        return false;
    if (squarings == ws_mat4_problem_of(base)->squarings)
        report_kernel_time(&base->base, kernel_seconds, ws_now() - start);
    return true;
}

static bool allocate(device_job *job, size_t side, ws_error *error) {
    const ws_cl *cl = job->cl;
    const char *name = side == IN ? "the input" : "the output";
    if (job->route == SHARED_VIRTUAL) {
        job->svm[side] = (ws_svm){.name = name, .size = job->bytes};
        const bool ok = ws_svm_create(&job->svm[side], cl, error);
        *host_side(job, side) = job->svm[side].memory;
        job->pass.args[2 + side] = WS_SVM(job->svm[side].memory);
        return ok;
    }
    job->buffers[side] = (ws_cl_buffer){.name = name, .size = job->bytes};
    if (!ws_cl_buffer_create(&job->buffers[side], cl,
                             job->route == MAPPED ? CL_MEM_ALLOC_HOST_PTR : 0, error))
        return false;
    job->pass.args[2 + side] = WS_MEMORY(job->buffers[side].memory);
    if (job->route != PINNED)
        return job->route == COPIED || fetch(job, side, error);
    cl_int status = CL_SUCCESS;
    job->pinned[side] = clCreateBuffer(cl->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                       job->bytes, NULL, &status);
    return ws_cl_check(status, "allocating a buffer", error) &&
           map(job, job->pinned[side], side, error);
}

static bool plan(device_job *job, size_t width, ws_error *error) {
    const double fast_rate = 2.5e11; // squarings per second on an H100
    ws_job *base = &job->mat4.base;
    const ws_mat4_problem *problem = ws_mat4_problem_of(&job->mat4);
    const ws_label defines =
        ws_format("WIDTH=%zu RENORMALISE=%d", width, problem->pattern == WS_MAT4_MARKOV);
    const double start = ws_now();
    if (ws_cl_program_build(&job->program, job->cl, &base->problem->machine->sources,
                            "kernels/mat4/power.cl", defines.text, error))
        job->pass.kernel = ws_cl_program_kernel(&job->program, "power", error);
    base->compile_seconds = ws_now() - start;
    if (!job->pass.kernel)
        return false;
    const size_t limit = ws_cl_kernel_group_limit(job->cl, job->pass.kernel);
    job->pass.group_size[0] = width > 1 ? 1 : WS_MIN(limit, 64);
    job->pass.groups[0] = (size_t)ws_divide_up(problem->count, width * job->pass.group_size[0]);
    // Reading and writing a matrix takes as long as about ten squarings.
    const double squarings = (double)problem->count * (problem->squarings + 10);
    return ws_cl_pass_pace(&job->pass, &job->program, job->cl, squarings / fast_rate, error);
}

static bool create(ws_job *base, ws_error *error) {
    static const route routes[] = {COPIED, MAPPED, SHARED_VIRTUAL, PINNED};
    device_job *job = (device_job *)base;
    const ws_mat4_problem *problem = ws_mat4_problem_of(&job->mat4);
    job->cl = &base->problem->machine->bridge.cl;
    const ws_path path =
        ws_path_for(ws_task_value(&base->problem->task, WS_MAT4_PATH), &job->cl->device);
    const bool is_tuned = base->method->variant == WS_MAT4_TUNED;
    const bool vectors = is_tuned && path == WS_FOR_CPU;
    if (is_tuned)
        ws_fields_set_text(&base->fields, "path", vectors ? "cpu" : "gpu");
    job->route = vectors ? MAPPED : routes[base->method->variant];
    job->bytes = problem->bytes;
    job->mat4.power = power;
    base->step_count = problem->squarings;
    job->pass = (ws_cl_pass){.label = "Square",
                             .groups = {1, 1},
                             .group_size = {1, 1},
                             .args = {WS_UINT(problem->count)}};
    if (!allocate(job, IN, error) || !allocate(job, OUT, error) ||
        (job->route == COPIED && !ws_mat4_host_create(base, error)))
        return false;
    return plan(job, vectors ? 16 : 1, error);
}

static void destroy(ws_job *base) {
    device_job *job = (device_job *)base;
    for (size_t side = IN; side <= OUT; side++) {
        ws_mat4 *host = *host_side(job, side);
        cl_mem mapped = job->route == MAPPED ? job->buffers[side].memory : job->pinned[side];
        if (mapped && host)
            clEnqueueUnmapMemObject(job->cl->queue, mapped, host, 0, NULL, NULL);
        ws_svm_destroy(&job->svm[side], job->cl);
        clFinish(job->cl->queue);
        ws_cl_buffer_destroy(&job->buffers[side]);
        if (job->pinned[side])
            clReleaseMemObject(job->pinned[side]);
    }
    if (job->route == COPIED)
        ws_mat4_host_destroy(base);
    ws_cl_program_destroy(&job->program);
}

// The routes that copy have a second output, on the device, to poison.
static bool load(ws_job *base, uint32_t round, ws_error *error) {
    const device_job *job = (const device_job *)base;
    const bool copies = job->route == COPIED || job->route == PINNED;
    return (!copies ||
            ws_cl_fill(job->cl, job->buffers[OUT].memory, job->bytes, UINT32_MAX, error)) &&
           ws_mat4_load(base, round, error);
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    const device_job *job = (const device_job *)base;
    ws_label breach = {""};
    if (!ws_mat4_verify(base, verdict, error))
        return false;
    for (size_t side = IN; side <= OUT; side++)
        if (!ws_cl_buffer_check_guards(&job->buffers[side], job->cl, &breach, error) ||
            !ws_svm_check_guards(&job->svm[side], job->cl, &breach, error))
            return false;
    ws_verdict_overrule(verdict, breach.text);
    return true;
}

static bool step(ws_job *base, size_t index, ws_error *error) {
    device_job *job = (device_job *)base;
    if (index > 0)
        memcpy(job->mat4.in, job->mat4.out, job->bytes);
    return power(&job->mat4, 1, error);
}

static bool profile(ws_job *base, double *step_seconds, ws_error *error) {
    double seconds = 0;
    const bool ok = ws_mat4_run(base, &seconds, error);
    for (size_t i = 0; i < base->step_count; i++)
        step_seconds[i] = seconds / (double)base->step_count;
    return ok;
}

static ws_step_info explain(const ws_job *base, size_t index) {
    const device_job *job = (const device_job *)base;
    const bool chains = ws_mat4_problem_of(&job->mat4)->pattern == WS_MAT4_MARKOV;
    return (ws_step_info){ws_format("To the power 2^%zu", index + 1),
                          ws_format("Each matrix is multiplied by itself%s. At full speed all "
                                    "squarings are one dispatch, in registers.",
                                    chains ? ", and its rows are scaled back to a sum of 1" : ""),
                          job->pass.groups[0], job->pass.group_size[0]};
}

const ws_job_class ws_mat4_job_class = {
    .size = sizeof(device_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = ws_mat4_run,
    .verify = verify,
    .output = ws_mat4_output,
    .step = step,
    .profile = profile,
    .explain = explain,
};
