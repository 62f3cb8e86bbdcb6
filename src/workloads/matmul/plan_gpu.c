// The two fast products for GPUs: in FP32 registers, and on tensor cores.
#include "workloads/matmul/workload.h"

#include "base/number.h"

enum { A, B };
enum { PACK_EDGE = 32, MOST_PACK_ROWS = 8, WARP = 32, TENSOR_STEP = 16, TENSOR_CAPABILITY = 80 };

static size_t group_size_of(ws_matmul_tile tile, size_t work_items_per_part) {
    return work_items_per_part * (tile.rows / tile.item_rows) * (tile.columns / tile.item_columns);
}

static size_t pack_rows_within(size_t group_limit) {
    size_t rows = MOST_PACK_ROWS;
    while (rows > 1 && rows * PACK_EDGE > group_limit)
        rows /= 2;
    return rows;
}

// Makes staged[operand] a rows x columns copy, padded with zeros.
static bool add_pack(ws_matmul_job *job, size_t operand, bool transposes, uint64_t rows,
                     uint64_t columns, ws_error *error) {
    static const char *const pad_labels[] = {"Pad A", "Pad B"};
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_array *matrix = &problem->host[operand];
    if (!transposes && rows == matrix->rows && columns == matrix->columns)
        return true;
    if (!ws_matmul_allocate_staged(job, operand, rows, columns, error))
        return false;
    const ws_cl_pass pass = {
        .label = transposes ? "Transpose A" : pad_labels[operand],
        .sentence =
            transposes
                ? "A is turned over and padded, so that a step of k is a row of each operand."
                : "The matrix is padded with zeros, so that the product checks no bounds.",
        .groups = {ws_divide_up(transposes ? rows : columns, PACK_EDGE),
                   ws_divide_up(transposes ? columns : rows, PACK_EDGE)},
        .group_size = {PACK_EDGE, pack_rows_within(job->group_limit)},
        .args = {WS_UINT(matrix->rows), WS_UINT(matrix->columns),
                 WS_MEMORY(problem->device[operand].cl.memory), WS_UINT(rows), WS_UINT(columns),
                 WS_MEMORY(job->staged[operand].memory)},
    };
    return ws_matmul_add_pass(job, transposes ? "transpose" : "pad", pass, error);
}

static bool compile(ws_matmul_job *job, const char *file, ws_error *error) {
    const ws_matmul_tile tile = job->tile;
    const ws_label defines =
        ws_format("BLOCK_M=%u BLOCK_N=%u BLOCK_K=%u ITEM_M=%u ITEM_N=%u PACK_ROWS=%zu", tile.rows,
                  tile.columns, tile.depth, tile.item_rows, tile.item_columns,
                  pack_rows_within(job->group_limit));
    return ws_matmul_compile(job, file, defines.text, error);
}

static bool add_product(ws_matmul_job *job, uint64_t padded_k, size_t work_items_per_part,
                        const char *sentence, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *size = &problem->operands;
    const ws_matmul_tile tile = job->tile;
    const ws_cl_pass pass = {
        .label = "Multiply",
        .sentence = sentence,
        .groups = {ws_divide_up(size->n, tile.columns), ws_divide_up(size->m, tile.rows)},
        .group_size = {group_size_of(tile, work_items_per_part), 1},
        .args = {WS_UINT(size->m), WS_UINT(padded_k), WS_UINT(size->n),
                 WS_MEMORY(job->staged[A].memory ? job->staged[A].memory
                                                 : problem->device[A].cl.memory),
                 WS_MEMORY(job->staged[B].memory ? job->staged[B].memory
                                                 : problem->device[B].cl.memory),
                 WS_MEMORY(job->c.cl.memory)},
    };
    return ws_matmul_add_pass(job, "multiply", pass, error);
}

static bool fits(const ws_matmul_job *job, ws_matmul_tile tile) {
    const size_t local_bytes = 2 * sizeof(float) * tile.depth * (tile.rows + tile.columns);
    return group_size_of(tile, 1) <= job->group_limit &&
           local_bytes <= ws_matmul_cl_of(job)->device.local_bytes;
}

bool ws_matmul_plan_gpu(ws_matmul_job *job, ws_error *error) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    ws_matmul_choose_tile(job, WS_TILES_GPU);
    for (const ws_matmul_tile *smaller = ws_modest_tiles; !fits(job, job->tile); smaller++) {
        if (!smaller->rows)
            return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                           "even the smallest tile is too large for %s; try --path cpu",
                           ws_matmul_cl_of(job)->device.name.text);
        ws_matmul_set_tile(job, *smaller, false);
    }
    const uint64_t padded_k = ws_round_up(size->k, job->tile.depth);
    return compile(job, "kernels/matmul/tuned_gpu.cl", error) &&
           add_pack(job, A, true, padded_k, ws_round_up(size->m, job->tile.rows), error) &&
           add_pack(job, B, false, padded_k, ws_round_up(size->n, job->tile.columns), error) &&
           add_product(job, padded_k, 1,
                       "The group streams its strips through local memory, while each work-item "
                       "adds to its "
                       "own block of C in registers.",
                       error);
}

bool ws_matmul_plan_tensor(ws_matmul_job *job, ws_error *error) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    if (device->cuda_capability < TENSOR_CAPABILITY)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "tensor is unavailable: it needs inline PTX and TF32, which only NVIDIA's "
                       "GPUs from Ampere on have");
    ws_matmul_choose_tile(job, WS_TILES_TENSOR);
    const uint64_t padded_k = ws_round_up(size->k, TENSOR_STEP);
    if (!compile(job, "kernels/matmul/tensor.cl", error)) {
        if (job->product.base.problem->machine->sources.edits) // the user's edit is at fault
            return false;
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "tensor is unavailable: this driver rejects its PTX\n%s", error->message);
    }
    return add_pack(job, A, false, size->m, padded_k, error) &&
           add_pack(job, B, false, padded_k, ws_round_up(size->n, 4), error) &&
           add_product(job, padded_k, WARP,
                       "Each warp splits its operands into TF32 halves, and feeds three products "
                       "of them to a tensor core.",
                       error);
}
