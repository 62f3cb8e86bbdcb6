// Makes a healthy driver look like a poor or a failing one.
#include "layer.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static cl_icd_dispatch below;

// The faults "abort-in-PLACE" and "hang-in-PLACE".
static void fail_in(const char *place) {
    char name[32];
    snprintf(name, sizeof name, "abort-in-%s", place);
    if (has_fault(name))
        abort();
    snprintf(name, sizeof name, "hang-in-%s", place);
    while (has_fault(name))
        pause();
}

// As a compiler does whose input explodes. It stops well past the limit, to spare the machine.
static void take_memory(void) {
    static char *volatile block;
    for (int mebibytes = 0; mebibytes < 3 << 10; mebibytes++) {
        block = malloc(1 << 20);
        if (block)
            memset(block, 1, 1 << 20);
    }
    sleep(5);
    abort();
}

// Whether this is the first process to get here, of those that share a working folder.
static bool is_first_time(void) {
    FILE *mark = fopen("fault-happened", "wx");
    return mark && fclose(mark) == 0;
}

// Faults of the machine that come in the middle of a kernel's run.
static void disturb(void) {
    if (has_fault("killed") || (has_fault("killed-once") && is_first_time()))
        raise(SIGKILL);
    if (has_fault("stopped-once") && is_first_time())
        raise(SIGSTOP);
    if (has_fault("stall-once") && is_first_time())
        pause();
    if (has_fault("abort-once") && is_first_time())
        abort();
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *listener) {
    fail_in("build");
    if (has_fault("hungry-build"))
        take_memory();
    if (has_fault("slow-build-once") && is_first_time())
        while (clock() >= 0)
            continue;
    return below.clBuildProgram(program, count, devices, options, notify, listener);
}

static cl_int release_context(cl_context context) {
    fail_in("close");
    if (has_fault("leak")) // as a sanitizer ends a process under scripts/sanitize.sh
        _exit(99);
    return below.clReleaseContext(context);
}

// Stray writes reach the descriptor on which a worker answers.
static void babble(void) {
    static char noise[1 << 16];
    memset(noise, 0xff, sizeof noise);
    if (write(3, noise, sizeof noise) < 0)
        abort();
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *devices, cl_uint *count) {
    fail_in("open");
    return has_fault("no-device") ? CL_DEVICE_NOT_FOUND
                                  : below.clGetDeviceIDs(platform, type, room, devices, count);
}

static bool is_first(cl_device_id device) {
    cl_platform_id platform = NULL;
    cl_device_id first = NULL;
    below.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    below.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return device == first;
}

static cl_int device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                          size_t *size_out) {
    const cl_int status = below.clGetDeviceInfo(device, name, size, value, size_out);
    if (status != CL_SUCCESS || !value)
        return status;
    if (name == CL_DEVICE_IMAGE_SUPPORT && has_fault("no-images"))
        *(cl_bool *)value = CL_FALSE;
    char *fp64 =
        name == CL_DEVICE_EXTENSIONS && has_fault("no-fp64") ? strstr(value, "cl_khr_fp64") : NULL;
    if (fp64)
        *fp64 = 'x';
    if (name == CL_DEVICE_VERSION && has_fault("first-is-old") && is_first(device))
        snprintf(value, size, "OpenCL 1.1 Mesa");
    if (name == CL_DEVICE_TYPE && has_fault("intel-gpu"))
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (name == CL_DEVICE_VENDOR && has_fault("intel-gpu"))
        snprintf(value, size, "Intel");
    if (name == CL_DEVICE_NAME && has_fault("intel-gpu"))
        snprintf(value, size, "Intel(R) UHD Graphics");
    return status;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status) {
    fail_in("buffer");
    if (!has_fault("allocation"))
        return below.clCreateBuffer(context, flags, size, host, status);
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

enum { SMALL_KERNEL_LIMIT = 48 };

static cl_int kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                          size_t size, void *value, size_t *size_out) {
    const cl_int status =
        below.clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_out);
    if (value && name == CL_KERNEL_WORK_GROUP_SIZE && has_fault("small-kernels"))
        *(size_t *)value = SMALL_KERNEL_LIMIT;
    return status;
}

// A GPU's watchdog times jobs, so as a GPU the layer prints where each one ends.
static cl_int flush(cl_command_queue queue) {
    if (has_fault("intel-gpu"))
        fputs("test layer: flush\n", stderr);
    return below.clFlush(queue);
}

// The fault "stale-arguments": a kernel is of no more use once the memory that it ran on is gone.
static cl_kernel last_launched, stale;

static cl_int release_buffer(cl_mem buffer) {
    stale = last_launched;
    return below.clReleaseMemObject(buffer);
}

static cl_int release_kernel(cl_kernel kernel) {
    last_launched = stale = NULL;
    return below.clReleaseKernel(kernel);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint waits,
                     const cl_event *wait_list, cl_event *event) {
    disturb();
    if (has_fault("exit"))
        _exit(7);
    if (has_fault("babble"))
        babble();
    if (has_fault("launch"))
        return CL_OUT_OF_RESOURCES;
    if (has_fault("stale-arguments") && kernel == stale)
        return CL_INVALID_KERNEL_ARGS;
    last_launched = kernel;
    if (has_fault("small-kernels") && local[0] * local[1] > SMALL_KERNEL_LIMIT)
        return CL_INVALID_WORK_GROUP_SIZE;
    if (has_fault("intel-gpu"))
        fprintf(stderr, "test layer: launch %zu\n", global[0] * global[1]);
    static unsigned launches;
    if (has_fault("lazy-launch") || (has_fault("flaky-launch") && ++launches % 10 == 0))
        // Reports success, and runs nothing.
        return below.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    return below.clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, waits,
                                        wait_list, event);
}

static cl_int profiling_info(cl_event event, cl_profiling_info name, size_t size, void *value,
                             size_t *size_out) {
    if (has_fault("no-clock"))
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    const cl_int status = below.clGetEventProfilingInfo(event, name, size, value, size_out);
    cl_ulong *nanoseconds = value;
    if (nanoseconds && has_fault("dummy-clock")) // as rusticl 22 has: one tick for each stage
        *nanoseconds = name - CL_PROFILING_COMMAND_QUEUED;
    if (nanoseconds && has_fault("slow-clock"))
        *nanoseconds /= 80;
    if (nanoseconds && has_fault("fast-clock"))
        *nanoseconds = *nanoseconds % (UINT64_C(1) << 56) * 80;
    return status;
}

void install_faults(cl_icd_dispatch *table) {
    fail_in("load");
    below = *table;
    table->clBuildProgram = build_program;
    table->clReleaseContext = release_context;
    table->clGetDeviceIDs = device_ids;
    table->clGetDeviceInfo = device_info;
    table->clCreateBuffer = create_buffer;
    table->clEnqueueNDRangeKernel = launch;
    table->clGetKernelWorkGroupInfo = kernel_info;
    table->clReleaseMemObject = release_buffer;
    table->clReleaseKernel = release_kernel;
    table->clFlush = flush;
    table->clGetEventProfilingInfo = profiling_info;
}
