// For Hopper's tensor cores: a work group computes a block of BLOCK_M x BLOCK_N elements of
// C = A x B from the FP16 planes of planes.cl, and a warp ITEM_M x ITEM_N of them.
//
// The operands never pass through registers. One work-item has the copy engine fill a ring of
// stages in local memory, each with 32 steps of k. The warps form crews of four, which have the
// tensor cores multiply straight from there. Each stage has two gates: one opens when it is full,
// and one when every crew is done with it.
//
// Tensor cores truncate when they add, so they sum only one stage, and ordinary rounded additions
// do the rest. While one crew adds, the tensor cores work for another.
//
// Giving the fetching a warp of its own is the "warp specialization" of NVIDIA, "Efficient GEMM in
// CUDA", in the documentation of CUTLASS. But with blocks of 128 x 128, a large product waits for
// the L2 cache. A wider block reads less, and its sums leave no registers for such a warp. There
// the first work-item of the first crew fetches too.
//
// Also defined by the host: POOL_BYTES, enough for the stages and their gates. The instruction
// fixes ITEM_M at 16. ITEM_N equals BLOCK_N, which is a multiple of PRODUCT_COLUMNS.

#include "tensor_block.cl"

#include "hopper.cl"

#define STAGE_DEPTH (2 * SLAB_DEPTH)
#define STAGES (BLOCK_K / STAGE_DEPTH)
#define HAS_FETCHER (BLOCK_N == PRODUCT_COLUMNS)
#define CREW_SIZE 128
#define CREWS (BLOCK_M / 64)
#define GROUP_SIZE (CREWS * CREW_SIZE + (HAS_FETCHER ? 32 : 0))

// A stage has the first slabs of A and of B, and then their second ones.
#define LINE_BYTES (SLAB_SIZE / 8 * 16)
#define LOW_BYTES (LOW_PARTS * 16)
#define A_BYTES (BLOCK_M * LINE_BYTES)
#define B_BYTES (BLOCK_N * LINE_BYTES)
#define STAGE_BYTES (2 * (A_BYTES + B_BYTES))

typedef struct {
    uint pool, stage, phase;
} Ring;

uint full_gate(Ring ring) {
    return ring.pool + STAGES * STAGE_BYTES + 2 * GATE_BYTES * ring.stage;
}

uint empty_gate(Ring ring) {
    return full_gate(ring) + GATE_BYTES;
}

Ring turn(Ring ring) {
    ring.stage = ring.stage == STAGES - 1 ? 0 : ring.stage + 1;
    ring.phase ^= ring.stage == 0;
    return ring;
}

// Starts to fill the stage that is to have the steps of k from `at` on, once it is empty.
void fill(Ring ring, Block block, uint at, __global const uint4 *a, __global const uint4 *b) {
    const uint gate = full_gate(ring);
    uint to = ring.pool + ring.stage * STAGE_BYTES;
    wait_at(empty_gate(ring), ring.phase ^ 1);
    arrive_and_announce(gate, STAGE_BYTES);
#pragma unroll
    for (uint i = 0; i < STAGE_DEPTH; i += SLAB_DEPTH, to += A_BYTES + B_BYTES) {
        start_copy(to, a + slab_at(block.top, at + i, block.padded_m), A_BYTES, gate);
        start_copy(to + A_BYTES, b + slab_at(block.left, at + i, block.padded_n), B_BYTES, gate);
    }
}

// Gives the stage after the last that it has filled.
Ring fill_until(Ring ring, Block block, uint end, __global const uint4 *a,
                __global const uint4 *b) {
    for (uint at = block.first; at < end; at += STAGE_DEPTH, ring = turn(ring))
        fill(ring, block, at, a, b);
    return ring;
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
multiply(uint m, uint padded_k, uint n, uint part_depth, __global const uint4 *restrict a,
         __global const uint4 *restrict b, __global float *restrict c,
         __global const Line *restrict lines, __global uint *restrict doubts) {
    const uint id = get_local_id(0), crew = id / CREW_SIZE;
    const Block block = own_block(m, padded_k, n, part_depth, GROUP_SIZE);
    uint pool;
    RESERVE(POOL_BYTES, pool);
    for (uint stage = 0; id == 0 && stage < STAGES; stage++) {
        const Ring place = {pool, stage, 0};
        set_up_gate(full_gate(place), 1);
        set_up_gate(empty_gate(place), 4 * CREWS);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    Ring ring = {pool, 0, 0}, ahead = ring;
    if (HAS_FETCHER && crew == CREWS) {
        if (id % 32 == 0)
            fill_until(ring, block, block.end, a, b);
        return;
    }
    const uint lead = (STAGES - 1) * STAGE_DEPTH;
    if (!HAS_FETCHER && id == 0)
        ahead = fill_until(ring, block, min(block.first + lead, block.end), a, b);

    float products[64] = {0};
    float4 sums[1][ITEM_N / 8] = {{0}};
    for (uint at = block.first; at < block.end; at += STAGE_DEPTH) {
        if (!HAS_FETCHER) {
            if (id == 0 && at + lead < block.end)
                fill(ahead, block, at + lead, a, b);
            rejoin_warp();
        }
        wait_at(full_gate(ring), ring.phase);
        const uint stage = pool + ring.stage * STAGE_BYTES;
#pragma unroll
        for (uint left = 0; left < BLOCK_N; left += PRODUCT_COLUMNS) {
            const uint a_0 = stage + 64 * crew * LINE_BYTES, a_1 = a_0 + STAGE_BYTES / 2;
            const uint b_0 = stage + A_BYTES + left * LINE_BYTES, b_1 = b_0 + STAGE_BYTES / 2;
            // The small products go first, where truncation costs least.
            BEGIN_PRODUCTS();
            START_PRODUCT(products, a_0 + LOW_BYTES, b_0, 0);
            START_PRODUCT(products, a_1 + LOW_BYTES, b_1, 1);
            START_PRODUCT(products, a_0, b_0 + LOW_BYTES, 1);
            START_PRODUCT(products, a_1, b_1 + LOW_BYTES, 1);
            START_PRODUCT(products, a_0, b_0, 1);
            START_PRODUCT(products, a_1, b_1, 1);
            FINISH_PRODUCTS(products);
            if (id % 32 == 0 && left + PRODUCT_COLUMNS == BLOCK_N)
                arrive(empty_gate(ring));
#pragma unroll
            for (uint j = 0; j < PRODUCT_COLUMNS / 8; j++)
                sums[0][left / 8 + j] += (float4)(products[4 * j], products[4 * j + 1],
                                                  products[4 * j + 2], products[4 * j + 3]);
        }
        ring = turn(ring);
        ahead = turn(ahead);
    }
    store_sums(sums, block, id / 32 * 16, 0, lines, c, doubts);
}
