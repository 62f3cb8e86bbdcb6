// The register-blocked product: one path for GPUs and one for CPUs.
#include "matmul/workload.h"

#include "base/number.h"

enum { PATH_AUTO, PATH_GPU, PATH_CPU };
enum { PACK_EDGE = 32, PACK_ROWS = 8, CPU_PACK_ROWS = 8 };

static bool allocate_staged(ws_matmul_job *job, size_t operand, uint64_t rows, uint64_t columns,
                            ws_error *error) {
    const ws_cl *cl = ws_matmul_cl_of(job);
    const double bytes = 4 * (double)rows * (double)columns;
    if (bytes > 0x1p34)
        return WS_FAIL(error, WS_ERROR_LIMIT, "padded to whole tiles, %s is over 2^32 elements",
                       operand ? "B" : "A");
    if (!ws_cl_check_fits(cl, bytes, bytes, error))
        return false;
    job->staged[operand] = ws_cl_buffer_create(cl, CL_MEM_READ_WRITE, (size_t)bytes, error);
    return job->staged[operand] != NULL;
}

// Makes staged[operand] a padded_k x width copy of A, transposed, or of B.
static bool add_gpu_pack(ws_matmul_job *job, size_t operand, uint64_t padded_k, uint64_t width,
                         ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_array *matrix = &problem->host[operand];
    if (!allocate_staged(job, operand, padded_k, width, error))
        return false;
    const ws_cl_pass pass = {
        .label = operand ? "Pad B" : "Transpose A",
        .sentence =
            operand ? "B is padded with zeros to whole blocks, so the product checks no bounds."
                    : "A is turned over and padded, so that a step of k is a row of each operand.",
        .groups = {ws_divide_up(operand ? width : padded_k, PACK_EDGE),
                   ws_divide_up(operand ? padded_k : width, PACK_EDGE)},
        .group_size = {PACK_EDGE, PACK_ROWS},
        .args = {WS_UINT(matrix->rows), WS_UINT(matrix->columns),
                 WS_MEMORY(problem->device[operand].memory), WS_UINT(padded_k), WS_UINT(width),
                 WS_MEMORY(job->staged[operand])},
    };
    return ws_matmul_add_pass(job, operand ? "pad" : "transpose", pass, error);
}

static bool plan_gpu(ws_matmul_job *job, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *size = &problem->operands;
    const bool large =
        size->m * size->n >= (size_t)128 * 128 * ws_matmul_cl_of(job)->device.compute_units;
    const ws_matmul_tile tile = job->tile = large ? (ws_matmul_tile){128, 128, 8, 8, 8, true}
                                                  : (ws_matmul_tile){32, 64, 16, 4, 4, true};
    const uint64_t padded_k = ws_round_up(size->k, tile.depth);
    const uint64_t padded_n = ws_round_up(size->n, tile.columns);
    const bool pads_b = padded_k != size->k || padded_n != size->n;
    const ws_label defines =
        ws_format("BLOCK_M=%u BLOCK_N=%u BLOCK_K=%u ITEM_M=%u ITEM_N=%u", tile.rows, tile.columns,
                  tile.depth, tile.item_rows, tile.item_columns);
    if (!ws_matmul_compile(job, "kernels/matmul/tuned_gpu.cl", defines.text, error) ||
        !add_gpu_pack(job, 0, padded_k, ws_round_up(size->m, tile.rows), error) ||
        (pads_b && !add_gpu_pack(job, 1, padded_k, padded_n, error)))
        return false;
    const ws_cl_pass pass = {
        .label = "Multiply",
        .sentence = "The group streams its strips through local memory, while each work-item "
                    "adds to its own block of C in registers.",
        .groups = {padded_n / tile.columns, ws_divide_up(size->m, tile.rows)},
        .group_size = {(size_t)tile.rows / tile.item_rows * (tile.columns / tile.item_columns), 1},
        .args = {WS_UINT(size->m), WS_UINT(padded_k), WS_UINT(size->n), WS_MEMORY(job->staged[0]),
                 WS_MEMORY(pads_b ? job->staged[1] : problem->device[1].memory),
                 WS_MEMORY(job->c.memory)},
    };
    return ws_matmul_add_pass(job, "multiply", pass, error);
}

static bool plan_cpu(ws_matmul_job *job, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *size = &problem->operands;
    // The block must fit the vector registers: AVX-512 has 32, narrower sets have 16.
    const uint32_t width = ws_matmul_cl_of(job)->device.float_vector_width >= 16 ? 16 : 8;
    const uint32_t rows = width == 16 ? 12 : 6, columns = 2 * width;
    const uint64_t row_panels = ws_divide_up(size->m, rows);
    const uint64_t column_panels = ws_divide_up(size->n, columns);
    job->tile = (ws_matmul_tile){rows, columns, 1, rows, columns, true};
    job->rows_on_first_axis = true;
    const ws_label defines = ws_format("ROWS=%u VECTORS=%u WIDTH=%u PACK_ROWS=%du", rows,
                                       columns / width, width, CPU_PACK_ROWS);
    if (!ws_matmul_compile(job, "kernels/matmul/tuned_cpu.cl", defines.text, error) ||
        !allocate_staged(job, 0, row_panels * rows, size->k, error) ||
        !allocate_staged(job, 1, size->k, column_panels * columns, error))
        return false;
    const ws_cl_pass pack_a = {
        .label = "Pack A",
        .sentence = "Each strip of A is rewritten column by column, the order in which it is read.",
        .groups = {row_panels, 1},
        .group_size = {1, 1},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_MEMORY(problem->device[0].memory),
                 WS_MEMORY(job->staged[0])},
    };
    const ws_cl_pass pack_b = {
        .label = "Pack B",
        .sentence = "Each strip of B is gathered into one run of aligned vectors.",
        .groups = {ws_divide_up(size->k, CPU_PACK_ROWS), 1},
        .group_size = {1, 1},
        .args = {WS_UINT(size->k), WS_UINT(size->n), WS_MEMORY(problem->device[1].memory),
                 WS_MEMORY(job->staged[1])},
    };
    const ws_cl_pass multiply = {
        .label = "Multiply",
        .sentence = "One work-item holds the whole tile in vector registers, and streams the two "
                    "packed strips past it.",
        .groups = {row_panels, column_panels},
        .group_size = {1, 1},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_UINT(size->n), WS_MEMORY(job->staged[0]),
                 WS_MEMORY(job->staged[1]), WS_MEMORY(job->c.memory)},
    };
    return ws_matmul_add_pass(job, "pack_a", pack_a, error) &&
           ws_matmul_add_pass(job, "pack_b", pack_b, error) &&
           ws_matmul_add_pass(job, "multiply", multiply, error);
}

bool ws_matmul_plan_tuned(ws_matmul_job *job, ws_error *error) {
    ws_job *base = &job->product.base;
    int path = ws_choice(ws_matmul_workload.paths, base->problem->settings.path);
    if (path == PATH_AUTO)
        path = ws_matmul_cl_of(job)->device.is_gpu ? PATH_GPU : PATH_CPU;
    ws_fields_set_text(&base->fields, "path", ws_matmul_workload.paths[path]);
    return path == PATH_GPU ? plan_gpu(job, error) : plan_cpu(job, error);
}
