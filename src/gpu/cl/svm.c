#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 200
#include "gpu/cl/svm.h"

#include "gpu/cl/entries.h"
#include "gpu/guard.h"

static bool map(const ws_cl *cl, void *memory, size_t size, cl_map_flags flags, ws_error *error) {
    return ws_cl_check(clEnqueueSVMMap(cl->queue, CL_TRUE, flags, memory, size, 0, NULL, NULL),
                       "mapping shared virtual memory", error);
}

static bool unmap(const ws_cl *cl, void *memory, ws_error *error) {
    return ws_cl_check(clEnqueueSVMUnmap(cl->queue, memory, 0, NULL, NULL),
                       "unmapping shared virtual memory", error);
}

static char *start_of(const ws_svm *svm) {
    return (char *)svm->memory - svm->guard_size;
}

static size_t whole_size(const ws_svm *svm) {
    return svm->size + 2 * svm->guard_size;
}

// Not every driver can map parts of one allocation side by side, so the whole is mapped meanwhile.
// With no `breach`, the zones are only filled.
static bool visit_guards(const ws_svm *svm, const ws_cl *cl, ws_label *breach, ws_error *error) {
    if (!map(cl, start_of(svm), whole_size(svm), CL_MAP_READ | CL_MAP_WRITE, error))
        return false;
    const uint32_t word = ws_guard_word(svm->name);
    for (ws_guard_side side = WS_GUARD_BEFORE; side <= WS_GUARD_AFTER; side++) {
        uint32_t *zone =
            (uint32_t *)(side == WS_GUARD_BEFORE ? start_of(svm) : (char *)svm->memory + svm->size);
        if (breach)
            ws_guard_is_intact(zone, svm->guard_size, side, svm->name, breach);
        for (size_t i = 0; i < svm->guard_size / sizeof word; i++)
            zone[i] = word;
    }
    return unmap(cl, start_of(svm), error) && ws_svm_to_host(svm, cl, true, error);
}

static bool has_svm(const ws_cl_device *device) {
    cl_device_svm_capabilities abilities = 0;
    if (device->version >= 20 && !ws_cl_missing_entry(device->platform, WS_CL_SVM))
        clGetDeviceInfo(device->id, CL_DEVICE_SVM_CAPABILITIES, sizeof abilities, &abilities, NULL);
    return abilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
}

bool ws_svm_create(ws_svm *svm, const ws_cl *cl, ws_error *error) {
    if (!has_svm(&cl->device))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "%s has no shared virtual memory",
                       cl->device.name.text);
    svm->guard_size = ws_cl_guard_size(cl, svm->size, 0);
    char *start = clSVMAlloc(cl->context, CL_MEM_READ_WRITE, whole_size(svm), 0);
    if (!start)
        return ws_cl_check(CL_MEM_OBJECT_ALLOCATION_FAILURE, "allocating shared virtual memory",
                           error);
    svm->memory = start + svm->guard_size;
    return visit_guards(svm, cl, NULL, error);
}

void ws_svm_destroy(ws_svm *svm, const ws_cl *cl) {
    if (!svm->memory)
        return;
    ws_svm_to_device(svm, cl, NULL);
    clFinish(cl->queue);
    clSVMFree(cl->context, start_of(svm));
    svm->memory = NULL;
}

bool ws_svm_to_host(const ws_svm *svm, const ws_cl *cl, bool keeps_contents, ws_error *error) {
    return map(cl, svm->memory, svm->size,
               keeps_contents ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_WRITE_INVALIDATE_REGION, error);
}

bool ws_svm_to_device(const ws_svm *svm, const ws_cl *cl, ws_error *error) {
    return unmap(cl, svm->memory, error);
}

bool ws_svm_check_guards(const ws_svm *svm, const ws_cl *cl, ws_label *breach, ws_error *error) {
    return !svm->memory ||
           (ws_svm_to_device(svm, cl, error) && visit_guards(svm, cl, breach, error));
}

cl_int ws_svm_set_arg(cl_kernel kernel, cl_uint index, const void *memory) {
    return clSetKernelArgSVMPointer(kernel, index, memory);
}
