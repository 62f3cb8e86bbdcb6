// The register-blocked product on a CPU.
#include "workloads/matmul/workload.h"

#include "base/number.h"

enum { CPU_PACK_ROWS = 16 };

bool ws_matmul_plan_cpu(ws_matmul_job *job, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *size = &problem->operands;
    const bool is_wide = ws_matmul_cl_of(job)->device.float_vector_width >= 16;
    ws_matmul_choose_tile(job, is_wide ? WS_TILES_WIDE_CPU : WS_TILES_CPU);
    const uint32_t width = is_wide ? 16 : 8, rows = job->tile.rows, columns = job->tile.columns;
    const uint64_t row_panels = ws_divide_up(size->m, rows);
    const uint64_t column_panels = ws_divide_up(size->n, columns);
    job->rows_on_first_axis = true;
    const ws_label defines = ws_format("ROWS=%u VECTORS=%u WIDTH=%u PACK_ROWS=%du", rows,
                                       columns / width, width, CPU_PACK_ROWS);
    if (!ws_matmul_compile(job, "kernels/matmul/tuned_cpu.cl", defines.text, error) ||
        !ws_matmul_allocate_staged(job, 0, row_panels * rows, size->k, error) ||
        !ws_matmul_allocate_staged(job, 1, size->k, column_panels * columns, error))
        return false;
    const ws_cl_pass pack_a = {
        .label = "Pack A",
        .sentence = "Each strip of A is rewritten column by column, the order in which it is read.",
        .groups = {row_panels, 1},
        .group_size = {1, 1},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_MEMORY(problem->device[0].cl.memory),
                 WS_MEMORY(job->staged[0].memory)},
    };
    const ws_cl_pass pack_b = {
        .label = "Pack B",
        .sentence = "Each strip of B is gathered into one run of aligned vectors.",
        .groups = {ws_divide_up(size->k, CPU_PACK_ROWS), 1},
        .group_size = {1, 1},
        .args = {WS_UINT(size->k), WS_UINT(size->n), WS_MEMORY(problem->device[1].cl.memory),
                 WS_MEMORY(job->staged[1].memory)},
    };
    const ws_cl_pass multiply = {
        .label = "Multiply",
        .sentence = "One work-item holds the whole tile in vector registers, and streams the two "
                    "packed strips past it.",
        .groups = {row_panels, column_panels},
        .group_size = {1, 1},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_UINT(size->n),
                 WS_MEMORY(job->staged[0].memory), WS_MEMORY(job->staged[1].memory),
                 WS_MEMORY(job->c.cl.memory)},
    };
    return ws_matmul_add_pass(job, "pack_a", pack_a, error) &&
           ws_matmul_add_pass(job, "pack_b", pack_b, error) &&
           ws_matmul_add_pass(job, "multiply", multiply, error);
}
