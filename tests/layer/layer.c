#include "layer.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

const cl_icd_dispatch *driver;

bool has_fault(const char *name) {
    const char *fault = getenv("WARPSCOPE_TEST_FAULT");
    return fault && strcmp(fault, name) == 0;
}

// OpenCL leaves it undefined to read or write a buffer while it, or a part of it, is mapped for
// writing. Drivers let that pass, so the layer refuses it.
static cl_icd_dispatch below;
static cl_mem mapped[64];

static cl_mem *place_of(cl_mem buffer) {
    for (size_t i = 0; i < sizeof mapped / sizeof(cl_mem); i++)
        if (mapped[i] == buffer)
            return &mapped[i];
    abort();
}

static bool is_mapped(cl_mem buffer) {
    for (size_t i = 0; i < sizeof mapped / sizeof(cl_mem); i++) {
        cl_mem whole = NULL;
        if (mapped[i])
            driver->clGetMemObjectInfo(mapped[i], CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem),
                                       &whole, NULL);
        if (mapped[i] == buffer || whole == buffer)
            return true;
    }
    return false;
}

static void *map(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint waits, const cl_event *wait_list,
                 cl_event *event, cl_int *status) {
    void *address = below.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, waits,
                                             wait_list, event, status);
    if (address)
        *place_of(NULL) = buffer;
    return address;
}

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *address, cl_uint waits,
                    const cl_event *wait_list, cl_event *event) {
    *place_of(buffer) = NULL;
    return below.clEnqueueUnmapMemObject(queue, buffer, address, waits, wait_list, event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                          size_t size, void *data, cl_uint waits, const cl_event *wait_list,
                          cl_event *event) {
    return is_mapped(buffer) ? CL_INVALID_OPERATION
                             : below.clEnqueueReadBuffer(queue, buffer, blocks, offset, size, data,
                                                         waits, wait_list, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, const void *data, cl_uint waits, const cl_event *wait_list,
                           cl_event *event) {
    return is_mapped(buffer) ? CL_INVALID_OPERATION
                             : below.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, data,
                                                          waits, wait_list, event);
}

static void install_mapping_rule(cl_icd_dispatch *table) {
    below = *table;
    table->clEnqueueMapBuffer = map;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret) {
    static cl_icd_dispatch table;
    const cl_uint entries = sizeof table / sizeof table.clFinish;
    if (num_entries < entries)
        return CL_INVALID_VALUE;
    if (has_fault("locale") && !setlocale(LC_ALL, "")) // as some drivers do
        abort();
    driver = target_dispatch;
    table = *target_dispatch;
    install_sharing(&table);
    install_mapping_rule(&table);
    install_faults(&table);
    *num_entries_ret = entries;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
