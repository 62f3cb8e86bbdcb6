#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 200
#include "cl/svm.h"

void *ws_svm_create(const ws_cl *cl, size_t size, ws_error *error) {
    cl_device_svm_capabilities abilities = 0;
    clGetDeviceInfo(cl->device.id, CL_DEVICE_SVM_CAPABILITIES, sizeof abilities, &abilities, NULL);
    if (!(abilities & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)) {
        ws_error_set(error, WS_ERROR_UNSUPPORTED, "%s has no shared virtual memory",
                     cl->device.name.text);
        return NULL;
    }
    void *memory = clSVMAlloc(cl->context, CL_MEM_READ_WRITE, size, 0);
    if (!memory)
        ws_cl_check(CL_MEM_OBJECT_ALLOCATION_FAILURE, "allocating shared virtual memory", error);
    return memory;
}

void ws_svm_destroy(const ws_cl *cl, void *memory) {
    if (!memory)
        return;
    clFinish(cl->queue);
    clSVMFree(cl->context, memory);
}

bool ws_svm_to_host(const ws_cl *cl, void *memory, size_t size, bool keeps_contents,
                    ws_error *error) {
    const cl_map_flags flags =
        keeps_contents ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_WRITE_INVALIDATE_REGION;
    return ws_cl_check(clEnqueueSVMMap(cl->queue, CL_TRUE, flags, memory, size, 0, NULL, NULL),
                       "mapping shared virtual memory", error);
}

bool ws_svm_to_device(const ws_cl *cl, void *memory, ws_error *error) {
    return ws_cl_check(clEnqueueSVMUnmap(cl->queue, memory, 0, NULL, NULL),
                       "unmapping shared virtual memory", error);
}

cl_int ws_svm_set_arg(cl_kernel kernel, cl_uint index, const void *memory) {
    return clSetKernelArgSVMPointer(kernel, index, memory);
}
