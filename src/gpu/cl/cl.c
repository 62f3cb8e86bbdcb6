#include "gpu/cl/cl.h"

#include "base/number.h"

#include <stdlib.h>

bool ws_cl_check(cl_int status, const char *activity, ws_error *error) {
    switch (status) {
    case CL_SUCCESS: return true;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
        return WS_FAIL(error, WS_ERROR_MEMORY,
                       "OpenCL ran out of memory while %s; try a smaller size", activity);
    case CL_OUT_OF_RESOURCES:
        return WS_FAIL(error, WS_ERROR_DEVICE,
                       "OpenCL ran out of resources while %s; try a smaller size or tile",
                       activity);
    default:
        return WS_FAIL(error, WS_ERROR_DEVICE,
                       "OpenCL failed with error %d while %s; try another device from --devices",
                       status, activity);
    }
}

bool ws_cl_open(ws_cl *cl, const ws_cl_device *device, const cl_context_properties *properties,
                ws_error *error) {
    const cl_context_properties plain[] = {CL_CONTEXT_PLATFORM,
                                           (cl_context_properties)device->platform, 0};
    cl_int status = CL_SUCCESS;
    *cl = (ws_cl){.device = *device};
    cl->context =
        clCreateContext(properties ? properties : plain, 1, &device->id, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        cl->queue =
            clCreateCommandQueue(cl->context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (status != CL_SUCCESS)
        ws_cl_close(cl);
    return ws_cl_check(status, "opening the device", error);
}

void ws_cl_close(ws_cl *cl) {
    if (cl->queue) {
        clFinish(cl->queue);
        clReleaseCommandQueue(cl->queue);
    }
    if (cl->context)
        clReleaseContext(cl->context);
    cl->queue = NULL;
    cl->context = NULL;
}

bool ws_cl_check_fits(const ws_cl *cl, double largest, double total, ws_error *error) {
    const ws_cl_device *device = &cl->device;
    if (largest > (double)device->max_buffer_bytes)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "this size needs a buffer of %s, and %s allows at most %s",
                       ws_format_bytes(largest).text, device->name.text,
                       ws_format_bytes((double)device->max_buffer_bytes).text);
    if (total > (double)device->memory_bytes)
        return WS_FAIL(error, WS_ERROR_LIMIT, "this size needs %s, and %s has %s",
                       ws_format_bytes(total).text, device->name.text,
                       ws_format_bytes((double)device->memory_bytes).text);
    return true;
}

static void blame(const ws_cl *cl, cl_program program, const ws_source *source, ws_error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, cl->device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = ws_allocate(size + 1, 1, error);
    if (!log)
        return;
    clGetProgramBuildInfo(program, cl->device.id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    ws_source_blame(source, log, error);
    free(log);
}

static cl_int compile(const ws_cl *cl, const char **texts, cl_uint count, cl_program *program) {
    cl_int status = CL_SUCCESS;
    *program = clCreateProgramWithSource(cl->context, count, texts, NULL, &status);
    if (status != CL_SUCCESS)
        return status;
    // -w: some drivers print a count of warnings to our terminal.
    return clBuildProgram(*program, 1, &cl->device.id, "-w", NULL, NULL);
}

bool ws_cl_program_build(ws_cl_program *program, const ws_cl *cl, const ws_sources *sources,
                         const char *file, const char *defines, ws_error *error) {
    ws_cl_program_destroy(program);
    ws_source source;
    if (!ws_source_expand(sources, file, defines, &source, error))
        return false;
    program->text = source.text;
    const char *text = source.text.chars;
    const cl_int status = compile(cl, &text, 1, &program->program);
    const bool built = ws_cl_check(status, ws_format("compiling %s", file).text, error);
    if (built)
        ws_source_note_built(sources, &source);
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BINARY)
        blame(cl, program->program, &source, error);
    return built;
}

static cl_kernel take_kernel(ws_cl_program *owner, cl_program from, const char *name,
                             ws_error *error) {
    cl_int status = CL_OUT_OF_RESOURCES;
    cl_kernel kernel = NULL;
    if (owner->kernel_count < WS_COUNT(owner->kernels))
        kernel = clCreateKernel(from, name, &status);
    if (!ws_cl_check(status, ws_format("looking for the kernel %s", name).text, error))
        return NULL;
    owner->kernels[owner->kernel_count++] = kernel;
    return kernel;
}

cl_kernel ws_cl_program_kernel(ws_cl_program *program, const char *name, ws_error *error) {
    return take_kernel(program, program->program, name, error);
}

cl_kernel ws_cl_program_variant(ws_cl_program *program, const ws_cl *cl, cl_kernel kernel,
                                const char *prelude, ws_error *error) {
    ws_label name = {""};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name.text - 1, name.text, NULL);
    const char *texts[] = {prelude, program->text.chars};
    cl_program variant = NULL;
    const cl_int status = compile(cl, texts, WS_COUNT(texts), &variant);
    kernel = ws_cl_check(status, ws_format("compiling %s again", name.text).text, error)
                 ? take_kernel(program, variant, name.text, error)
                 : NULL;
    if (variant) // the kernel keeps it alive
        clReleaseProgram(variant);
    return kernel;
}

void ws_cl_program_destroy(ws_cl_program *program) {
    for (size_t i = 0; i < program->kernel_count; i++)
        clReleaseKernel(program->kernels[i]);
    if (program->program)
        clReleaseProgram(program->program);
    ws_text_free(&program->text);
    *program = (ws_cl_program){0};
}

size_t ws_cl_kernel_group_limit(const ws_cl *cl, cl_kernel kernel) {
    size_t limit = 0;
    clGetKernelWorkGroupInfo(kernel, cl->device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                             NULL);
    // NVIDIA's driver can answer 256 for a kernel that it launches in groups of 1,024.
    const bool is_known = limit > 0 && !(cl->device.cuda_capability && limit == 256);
    return WS_MIN(is_known ? limit : cl->device.max_group_size, cl->device.max_item_sizes[0]);
}
