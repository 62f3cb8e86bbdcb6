// Coarse-grained shared virtual memory between guard zones: the one part of OpenCL 2.0 in use.
#ifndef WS_GPU_CL_SVM_H
#define WS_GPU_CL_SVM_H

#include "gpu/cl/buffer.h"

// Set the first two fields before creating it; the rest starts zeroed.
typedef struct ws_svm {
    const char *name;
    size_t size;

    void *memory; // between the zones
    size_t guard_size;
} ws_svm;

// Fails with WS_ERROR_UNSUPPORTED if the device has none. The host has the memory at first, and
// must have it for all that follows but ws_svm_to_host. Destroy it even if this fails.
bool ws_svm_create(ws_svm *svm, const ws_cl *cl, ws_error *error);
void ws_svm_destroy(ws_svm *svm, const ws_cl *cl);

bool ws_svm_to_host(const ws_svm *svm, const ws_cl *cl, bool keeps_contents, ws_error *error);
bool ws_svm_to_device(const ws_svm *svm, const ws_cl *cl, ws_error *error);

// As ws_cl_buffer_check_guards.
bool ws_svm_check_guards(const ws_svm *svm, const ws_cl *cl, ws_label *breach, ws_error *error);

cl_int ws_svm_set_arg(cl_kernel kernel, cl_uint index, const void *memory);

#endif
