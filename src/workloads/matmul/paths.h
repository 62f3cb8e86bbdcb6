// The kernels that `tuned` and `tensor` choose among, as --path names them.
#ifndef WS_WORKLOADS_MATMUL_PATHS_H
#define WS_WORKLOADS_MATMUL_PATHS_H

typedef enum ws_matmul_path {
    WS_MATMUL_AUTO,
    WS_MATMUL_GPU, // from here on they are tuned's
    WS_MATMUL_CPU,
    WS_MATMUL_DIRECT,
    WS_MATMUL_WGMMA, // and from here on tensor's
    WS_MATMUL_MMA,
    WS_MATMUL_TF32,
} ws_matmul_path;

extern const char *const ws_matmul_path_names[];

// The file with the kernel that multiplies.
const char *ws_matmul_path_file(ws_matmul_path path);

#endif
