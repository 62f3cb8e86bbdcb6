#include "workloads/matmul/paths.h"

#include <stddef.h>

const char *const ws_matmul_path_names[] = {"auto",  "gpu",      "cpu",  "direct",
                                            "wgmma", "mma.sync", "tf32", NULL};

const char *ws_matmul_path_file(ws_matmul_path path) {
    static const char *const files[] = {
        [WS_MATMUL_GPU] = "kernels/matmul/tuned_gpu.cl",
        [WS_MATMUL_CPU] = "kernels/matmul/tuned_cpu.cl",
        [WS_MATMUL_DIRECT] = "kernels/matmul/direct.cl",
        [WS_MATMUL_WGMMA] = "kernels/matmul/tensor_wgmma.cl",
        [WS_MATMUL_MMA] = "kernels/matmul/tensor_mma.cl",
        [WS_MATMUL_TF32] = "kernels/matmul/tensor.cl",
    };
    return files[path];
}
