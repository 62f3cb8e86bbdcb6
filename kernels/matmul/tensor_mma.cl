// For the tensor cores of any NVIDIA GPU from Ampere on: a warp computes ITEM_M x ITEM_N elements
// of C = A x B from the FP16 planes of planes.cl, and its work group a block of BLOCK_M x BLOCK_N.
//
// While one slab of k is multiplied, the next ones are on their way into local memory. Tensor cores
// truncate when they add, so they sum only one slab, and ordinary rounded additions do the rest.

#include "tensor_block.cl"

#define STAGES (BLOCK_K / SLAB_DEPTH) // slabs of k that are in local memory, or on their way there
#define WARPS_ACROSS (BLOCK_N / ITEM_N)
#define GROUP_SIZE (32 * WARPS_ACROSS * (BLOCK_M / ITEM_M))
#define A_TILE (BLOCK_M / 8 * SLAB_SIZE)
#define B_TILE (BLOCK_N / 8 * SLAB_SIZE)

#include "warp_mma.cl"

void fetch(Block block, uint at, __global const uint4 *a, __global const uint4 *b,
           __local uint4 *tiles) {
    const uint id = get_local_id(0);
    if (at < block.end) {
        a += slab_at(block.top, at, block.padded_m) + id;
        b += slab_at(block.left, at, block.padded_n) + id;
#pragma unroll
        for (uint i = 0; i < A_TILE; i += GROUP_SIZE)
            start_copy(tiles + id + i, a + i);
#pragma unroll
        for (uint i = 0; i < B_TILE; i += GROUP_SIZE)
            start_copy(tiles + id + A_TILE + i, b + i);
    }
    end_batch_of_copies();
}

// The small products go first, where truncation costs least.
__attribute__((always_inline)) void add_products(float4 sums[ITEM_M / 16][ITEM_N / 8],
                                                 __local const uint4 *a, __local const uint4 *b) {
    Columns b_high[ITEM_N / 8], b_low[ITEM_N / 8];
#pragma unroll
    for (uint j = 0; j < ITEM_N / 8; j++)
        load_columns(b + j * SLAB_SIZE, &b_high[j], &b_low[j]);
#pragma unroll
    for (uint i = 0; i < ITEM_M / 16; i++, a += 2 * SLAB_SIZE) {
        const Rows a_high = load_rows(a), a_low = load_rows(a + LOW_PARTS);
#pragma unroll
        for (uint j = 0; j < ITEM_N / 8; j++) {
            const float4 small = multiply_add(a_high, b_low[j], multiply_add(a_low, b_high[j], 0));
            sums[i][j] += multiply_add(a_high, b_high[j], small);
        }
    }
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
multiply(uint m, uint padded_k, uint n, uint part_depth, __global const uint4 *restrict a,
         __global const uint4 *restrict b, __global float *restrict c,
         __global const Line *restrict lines, __global uint *restrict doubts) {
    __local uint4 tiles[STAGES][A_TILE + B_TILE];
    const Block block = own_block(m, padded_k, n, part_depth, GROUP_SIZE);
    const uint warp = get_local_id(0) / 32;
    const uint warp_top = warp / WARPS_ACROSS * ITEM_M, warp_left = warp % WARPS_ACROSS * ITEM_N;

#pragma unroll
    for (uint stage = 0; stage < STAGES - 1; stage++)
        fetch(block, block.first + stage * SLAB_DEPTH, a, b, tiles[stage]);

    float4 sums[ITEM_M / 16][ITEM_N / 8] = {{0}};
    for (uint at = block.first, stage = 0, spare = STAGES - 1; at < block.end; at += SLAB_DEPTH) {
        wait_for_oldest_batch();
        barrier(CLK_LOCAL_MEM_FENCE);
        fetch(block, at + (STAGES - 1) * SLAB_DEPTH, a, b, tiles[spare]);
        add_products(sums, tiles[stage] + warp_top / 8 * SLAB_SIZE,
                     tiles[stage] + A_TILE + warp_left / 8 * SLAB_SIZE);
        spare = stage;
        stage = stage == STAGES - 1 ? 0 : stage + 1;
    }
    store_sums(sums, block, warp_top, warp_left, lines, c, doubts);
}
