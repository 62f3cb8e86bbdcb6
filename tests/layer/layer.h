// An OpenCL layer for tests, loaded through OPENCL_LAYERS. It emulates GL sharing on a driver that
// has none, refuses copies of mapped buffers, and injects the fault that WARPSCOPE_TEST_FAULT
// names.
#ifndef WS_TESTS_LAYER_H
#define WS_TESTS_LAYER_H

#include <CL/cl_layer.h>
#include <stdbool.h>

extern const cl_icd_dispatch *driver;

bool has_fault(const char *name);

void install_sharing(cl_icd_dispatch *table);

// These go over whatever `table` holds.
void install_faults(cl_icd_dispatch *table);

#endif
