// Coarse-grained shared virtual memory, the one part of OpenCL 2.0 in use.
#ifndef WS_CL_SVM_H
#define WS_CL_SVM_H

#include "cl/cl.h"

// Fails with WS_ERROR_UNSUPPORTED if the device has none. The device has the memory at first.
void *ws_svm_create(const ws_cl *cl, size_t size, ws_error *error);
void ws_svm_destroy(const ws_cl *cl, void *memory); // takes NULL, too

bool ws_svm_to_host(const ws_cl *cl, void *memory, size_t size, bool keeps_contents,
                    ws_error *error);
bool ws_svm_to_device(const ws_cl *cl, void *memory, ws_error *error);

cl_int ws_svm_set_arg(cl_kernel kernel, cl_uint index, const void *memory);

#endif
