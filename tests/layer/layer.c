#include "layer.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

const cl_icd_dispatch *driver;

bool has_fault(const char *name) {
    const char *fault = getenv("WARPSCOPE_TEST_FAULT");
    return fault && strcmp(fault, name) == 0;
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
    install_faults(&table);
    *num_entries_ret = entries;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
