// The products on tensor cores. One pass splits A and B into high and low FP16 parts, the *planes*
// that kernels/matmul/planes.cl describes. The next multiplies those, and marks the blocks of C for
// which FP16's range was too narrow. The last *mends* those blocks: it computes them again in FP32.
#include "workloads/matmul/planning.h"

enum { STAGE_DEPTH = 32, LINE_BYTES = 16, GATE_BYTES = 8 };

// The blocks are marked and mended in this size, which must equal DOUBT_EDGE in planes.cl.
static const ws_matmul_tile mending_tile = {64, 64, 32, 8, 4, 2};

static const char lines[] = "the scales", doubts[] = "the doubts";

// The sizes of the product, rounded up to whole tiles.
typedef struct padded {
    uint64_t m, k, n;
} padded;

static bool add_buffers(ws_job *job, padded size, ws_error *error) {
    const ws_operands *real = &ws_matmul_problem_of(job)->operands;
    ws_product *product = ws_product_of(job);
    product->doubt_count = product->parts * ws_divide_up(real->m, mending_tile.rows) *
                           ws_divide_up(real->n, mending_tile.columns);
    product->doubts = ws_job_memory(job, product->doubt_count, sizeof *product->doubts, error);
    ws_plan_add_buffer(&job->plan,
                       (ws_buffer){lines, LINE_BYTES * (size.m + size.n) * product->parts,
                                   .start = WS_START_POISONED});
    ws_plan_add_buffer(
        &job->plan, (ws_buffer){doubts, sizeof *product->doubts * product->doubt_count,
                                WS_START_POISONED, .output = product->doubts, .is_evidence = true});
    // Two FP16 numbers take the room of a float.
    return product->doubts && ws_matmul_add_packed(job, 0, size.m, size.k, error) &&
           ws_matmul_add_packed(job, 1, size.k, size.n, error);
}

static void add_split(ws_job *job, padded size) {
    const ws_operands *real = &ws_matmul_problem_of(job)->operands;
    const ws_product *product = ws_product_of(job);
    enum { GROUP_LINES = 8, GROUP_SIZE = 512, MOST_HELD = 8 };
    const uint64_t held =
        WS_MIN(ws_divide_up(product->part_depth, 8 * GROUP_SIZE / GROUP_LINES), MOST_HELD);
    const ws_pass pass = {
        .groups = {(size.m + size.n) / GROUP_LINES, product->parts},
        .group_size = {GROUP_SIZE, 1},
        .args = {WS_UINT(real->m), WS_UINT(real->k), WS_UINT(real->n), WS_UINT(product->part_depth),
                 WS_UINT(size.m), WS_UINT(size.k), WS_UINT(size.n), WS_BUFFER("A"), WS_BUFFER("B"),
                 WS_BUFFER(ws_packed_names[0]), WS_BUFFER(ws_packed_names[1]), WS_BUFFER(lines),
                 WS_UINT(product->doubt_count), WS_BUFFER(doubts)},
    };
    ws_matmul_add_preparation(
        job,
        (ws_kernel){
            "kernels/matmul/split.cl", "split",
            ws_define("LINES=%d GROUP_SIZE=%d HELD=%u", GROUP_LINES, GROUP_SIZE, (unsigned)held)},
        pass, "Split A and B",
        "Each row of A and column of B is scaled to fit FP16, and split into a high and a low "
        "part.");
}

static void add_mending(ws_job *job) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_product *product = ws_product_of(job);
    const double operations = 2.0 * mending_tile.rows * mending_tile.columns * product->part_depth;
    ws_plan_add_pass(
        &job->plan,
        (ws_pass){
            .kernel = ws_plan_kernel(&job->plan, ws_direct_kernel(job, mending_tile, "mend")),
            .groups = {ws_divide_up(size->n, mending_tile.columns),
                       ws_divide_up(size->m, mending_tile.rows) * product->parts},
            .group_size = {ws_tile_group_size(WS_MATMUL_DIRECT, mending_tile), 1},
            .args = {WS_UINT(size->m), WS_UINT(size->k), WS_UINT(size->n),
                     WS_UINT(product->part_depth), WS_BUFFER("A"), WS_BUFFER("B"),
                     ws_matmul_sums(job), WS_BUFFER(doubts)},
            .group_cost = 1e9 * operations / WS_FAST_PRODUCT_RATE,
            .role = WS_PASS_MENDS,
        });
}

bool ws_plan_planes(ws_job *job, ws_error *error) {
    const ws_operands *real = &ws_matmul_problem_of(job)->operands;
    const ws_product *product = ws_product_of(job);
    const bool is_wgmma = product->path == WS_MATMUL_WGMMA;
    const ws_matmul_tile tile = product->tile;
    const padded size = {ws_round_up(real->m, tile.rows), ws_round_up(real->k, STAGE_DEPTH),
                         ws_round_up(real->n, tile.columns)};
    if (!add_buffers(job, size, error))
        return false;
    add_split(job, size);
    const size_t pool_bytes = sizeof(float) * tile.depth * (tile.rows + tile.columns) +
                              (size_t)2 * GATE_BYTES * (tile.depth / STAGE_DEPTH);
    const ws_kernel kernel = {
        is_wgmma ? "kernels/matmul/tensor_wgmma.cl" : "kernels/matmul/tensor_mma.cl", "multiply",
        ws_define("%s POOL_BYTES=%zu", ws_tile_defines(tile).text, pool_bytes)};
    const ws_pass pass = {
        .group_size = {ws_tile_group_size(product->path, tile), 1},
        .args = {WS_UINT(real->m), WS_UINT(size.k), WS_UINT(real->n), WS_UINT(product->part_depth),
                 WS_BUFFER(ws_packed_names[0]), WS_BUFFER(ws_packed_names[1]), ws_matmul_sums(job),
                 WS_BUFFER(lines), WS_BUFFER(doubts)},
    };
    if (!ws_matmul_add_blocks(job, kernel, pass, 2 * WS_FAST_PRODUCT_RATE, error))
        return false;
    add_mending(job);
    ws_matmul_end_plan(job, is_wgmma ? "The copy engine fills local memory, and the tensor cores "
                                       "make three products of the parts straight from there."
                                     : "Each warp takes its parts from local memory, and feeds "
                                       "three products of them to a tensor core.");
    return true;
}
