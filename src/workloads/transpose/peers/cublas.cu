// cuBLAS's geam, which adds two matrices of which either may be transposed.
#include "work/cuda.h"

#include <cublas_v2.h>

WS_CUDA_EXPORT const char *ws_cublas_transpose(ws_cuda_call *call, double *seconds) {
    static cublasHandle_t handle = nullptr;
    if (!handle && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        return "cuBLAS does not start";
    return ws_cuda_timed(seconds, [&]() -> const char * {
        // cuBLAS stores columns, so to it the output has A's shape. A factor of 0 reads nothing.
        const float one = 1, zero = 0;
        const int rows = int(call->rows), columns = int(call->columns);
        float *output = static_cast<float *>(call->output);
        const cublasStatus_t status = cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, rows, columns,
                                                  &one, static_cast<const float *>(call->input),
                                                  columns, &zero, output, rows, output, rows);
        return status == CUBLAS_STATUS_SUCCESS ? nullptr : cublasGetStatusString(status);
    });
}
