// The FP32 product that reads A and B as they are, for shapes that are small, thin or deep.
#include "workloads/matmul/planning.h"

ws_kernel ws_direct_kernel(const ws_job *job, ws_matmul_tile tile, const char *entry) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const bool adds_parts = ws_product_of(job)->adds_parts;
    return (ws_kernel){adds_parts ? "kernels/matmul/direct_adding.cl" : "kernels/matmul/direct.cl",
                       entry,
                       ws_define("%s TEAMS=%u A_IN_QUADS=%d B_IN_QUADS=%d ADDS_PARTS=%d",
                                 ws_tile_defines(tile).text, tile.teams, size->k % 4 == 0,
                                 size->n % 4 == 0, adds_parts)};
}

// The kernel leaves the tickets as it found them, so a run needs no pass that clears them.
static void add_tickets(ws_job *job, ws_pass *pass) {
    static const char tickets[] = "the tickets";
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_matmul_tile tile = ws_product_of(job)->tile;
    const size_t blocks = ws_divide_up(size->m, tile.rows) * ws_divide_up(size->n, tile.columns);
    ws_plan_add_buffer(&job->plan, (ws_buffer){tickets, 4 * blocks, .start = WS_START_ZEROED});
    pass->args[7] = WS_BUFFER("C");
    pass->args[8] = WS_BUFFER(tickets);
}

bool ws_plan_direct(ws_job *job, ws_error *error) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_product *product = ws_product_of(job);
    const bool is_flat = ws_tile_is_flat(product->tile);
    ws_pass pass = {
        .group_size = {ws_tile_group_size(WS_MATMUL_DIRECT, product->tile), 1},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_UINT(size->n), WS_UINT(product->part_depth),
                 WS_BUFFER("A"), WS_BUFFER("B"), ws_matmul_sums(job)},
    };
    if (product->adds_parts)
        add_tickets(job, &pass);
    return ws_matmul_add_product(
        job,
        ws_direct_kernel(job, product->tile, product->adds_parts ? "multiply_and_add" : "multiply"),
        pass, WS_FAST_PRODUCT_RATE / 4,
        is_flat ? "The group's teams share out the steps of k, and read straight into registers."
                : "The group streams its strips through local memory, and its teams "
                  "share out the steps of k.",
        error);
}
