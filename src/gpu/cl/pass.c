#include "gpu/cl/pass.h"

#include "base/number.h"
#include "gpu/cl/svm.h"

static cl_int set_arg(cl_kernel kernel, cl_uint index, const ws_cl_arg *arg) {
    const cl_uint word = (cl_uint)arg->number;
    switch (arg->kind) {
    case WS_CL_ARG_MEMORY: return clSetKernelArg(kernel, index, sizeof(cl_mem), &arg->memory);
    case WS_CL_ARG_SVM: return ws_svm_set_arg(kernel, index, arg->pointer);
    case WS_CL_ARG_UINT: return clSetKernelArg(kernel, index, sizeof word, &word);
    case WS_CL_ARG_ULONG: return clSetKernelArg(kernel, index, sizeof(cl_ulong), &arg->number);
    default: return clSetKernelArg(kernel, index, (size_t)arg->number, NULL);
    }
}

static cl_int enqueue(const ws_cl *cl, const ws_cl_pass *pass, cl_event *event) {
    for (cl_uint i = 0; i < WS_COUNT(pass->args) && pass->args[i].kind != WS_CL_ARG_END; i++) {
        const cl_int status = set_arg(pass->kernel, i, &pass->args[i]);
        if (status != CL_SUCCESS)
            return status;
    }
    size_t offset[2], global[2];
    for (size_t axis = 0; axis < 2; axis++) {
        offset[axis] = pass->first_group[axis] * pass->group_size[axis];
        global[axis] = pass->groups[axis] * pass->group_size[axis];
    }
    return clEnqueueNDRangeKernel(cl->queue, pass->kernel, 2, offset, global, pass->group_size, 0,
                                  NULL, event);
}

static bool launch(ws_cl_batch *batch, const ws_cl_pass *pass, ws_error *error) {
    cl_event event = NULL;
    const cl_int status = enqueue(batch->cl, pass, &event);
    if (status == CL_INVALID_WORK_GROUP_SIZE)
        return WS_FAIL(error, WS_ERROR_DEVICE,
                       "OpenCL refused groups of %zu x %zu while launching '%s'; the kernel takes "
                       "at most %zu work-items, or requires another shape",
                       pass->group_size[0], pass->group_size[1], pass->label,
                       ws_cl_kernel_group_limit(batch->cl, pass->kernel));
    if (status != CL_SUCCESS)
        return ws_cl_check(status, ws_format("launching '%s'", pass->label).text, error);
    if (!batch->first) {
        batch->first = event;
        clRetainEvent(event);
    }
    if (batch->last)
        clReleaseEvent(batch->last);
    batch->last = event;
    // A watchdog times everything that was queued since the last flush as one job.
    return !batch->cl->device.has_watchdog ||
           ws_cl_check(clFlush(batch->cl->queue), "running a kernel", error);
}

bool ws_cl_batch_add(ws_cl_batch *batch, const ws_cl_pass *pass, ws_error *error) {
    if (pass->groups_per_job == 0)
        return launch(batch, pass, error);
    const size_t width = WS_MIN(pass->groups[0], pass->groups_per_job);
    const size_t height = pass->groups_per_job / width;
    for (size_t y = 0; y < pass->groups[1]; y += height) {
        for (size_t x = 0; x < pass->groups[0]; x += width) {
            ws_cl_pass slice = *pass;
            slice.first_group[0] += x;
            slice.first_group[1] += y;
            slice.groups[0] = WS_MIN(width, pass->groups[0] - x);
            slice.groups[1] = WS_MIN(height, pass->groups[1] - y);
            if (!launch(batch, &slice, error))
                return false;
        }
    }
    return true;
}

bool ws_cl_batch_add_paced(ws_cl_batch *batch, const ws_cl_pass *pass, ws_error *error) {
    cl_event before = batch->last;
    if (!before)
        return ws_cl_batch_add(batch, pass, error);
    clRetainEvent(before);
    const bool ok = ws_cl_batch_add(batch, pass, error) &&
                    ws_cl_check(clFlush(batch->cl->queue), "running a kernel", error) &&
                    ws_cl_check(clWaitForEvents(1, &before), "running a kernel", error);
    clReleaseEvent(before);
    return ok;
}

// A driver that cannot say gives 0, which the host's clock then contradicts.
static double seconds_between(cl_event first, cl_event last) {
    cl_ulong start = 0, end = 0;
    if (clGetEventProfilingInfo(first, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) !=
            CL_SUCCESS ||
        clGetEventProfilingInfo(last, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) !=
            CL_SUCCESS)
        return 0;
    return end > start ? 1e-9 * (double)(end - start) : 0;
}

// clFinish succeeds even if a command was aborted, which only its event tells.
static cl_int outcome_of(cl_event event) {
    cl_int state = CL_COMPLETE;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state < 0 ? state : CL_SUCCESS;
}

bool ws_cl_batch_finish(ws_cl_batch *batch, bool ok, double *seconds, ws_error *error) {
    cl_int status = clFinish(batch->cl->queue);
    if (status == CL_SUCCESS && batch->last)
        status = outcome_of(batch->last);
    if (seconds)
        *seconds = batch->last ? seconds_between(batch->first, batch->last) : 0;
    if (batch->first)
        clReleaseEvent(batch->first);
    if (batch->last)
        clReleaseEvent(batch->last);
    batch->first = batch->last = NULL;
    return ok && ws_cl_check(status, "running a kernel", error);
}

bool ws_cl_run(const ws_cl *cl, const ws_cl_pass *passes, size_t count, double *seconds,
               ws_error *error) {
    ws_cl_batch batch = {.cl = cl};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = ws_cl_batch_add(&batch, &passes[i], error);
    return ws_cl_batch_finish(&batch, ok, seconds, error);
}
