// cuBLAS's SGEMM. Pointers are in device memory.
#include "work/cuda.h"

#include <cublas_v2.h>

WS_CUDA_EXPORT const char *ws_cublas_multiply(size_t m, size_t k, size_t n, const void *a,
                                              const void *b, void *c, double *seconds) {
    static cublasHandle_t handle = nullptr;
    if (!handle && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        return "cuBLAS does not start";
    return ws_cuda_timed(seconds, [&]() -> const char * {
        // cuBLAS stores columns, so it is asked for the transpose: B times A.
        const float one = 1, zero = 0;
        const cublasStatus_t status =
            cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, int(n), int(m), int(k), &one,
                        static_cast<const float *>(b), int(n), static_cast<const float *>(a),
                        int(k), &zero, static_cast<float *>(c), int(n));
        return status == CUBLAS_STATUS_SUCCESS ? nullptr : cublasGetStatusString(status);
    });
}
