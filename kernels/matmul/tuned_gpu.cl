// For GPUs: a work-item computes ITEM_M x ITEM_N elements of C = A x B in registers, and its work
// group a block of BLOCK_M x BLOCK_N.
//
// tiled.cl reads local memory twice per multiply-add, and that is its limit. Here each step of k
// reads ITEM_M + ITEM_N numbers, four at a time, for ITEM_M * ITEM_N multiply-adds. Meanwhile the
// next BLOCK_K steps are on their way from global memory into a second set of tiles.
//
// A arrives transposed, and both operands padded to whole blocks, so that the two look alike.

#include "pack.cl"

#define ITEMS_DOWN (BLOCK_M / ITEM_M)
#define ITEMS_ACROSS (BLOCK_N / ITEM_N)
#define GROUP_SIZE (ITEMS_DOWN * ITEMS_ACROSS)

// Everything moves in quads of four floats.
#define A_QUADS (BLOCK_M / 4)
#define B_QUADS (BLOCK_N / 4)
#define A_LOADS (BLOCK_K * A_QUADS / GROUP_SIZE)
#define B_LOADS (BLOCK_K * B_QUADS / GROUP_SIZE)

void store_quad(float4 quad, __global float *c, uint row, uint column, uint m, uint n) {
    if (row >= m || column >= n)
        return;
    __global float *to = c + row * n + column;
    if (n % 4 == 0) {
        *(__global float4 *)to = quad;
        return;
    }
    to[0] = quad.x;
    if (column + 1 < n)
        to[1] = quad.y;
    if (column + 2 < n)
        to[2] = quad.z;
    if (column + 3 < n)
        to[3] = quad.w;
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
multiply(uint m, uint padded_k, uint n, __global const float4 *restrict a,
         __global const float4 *restrict b, __global float *restrict c) {
    __local float4 a_tiles[2][BLOCK_K * A_QUADS], b_tiles[2][BLOCK_K * B_QUADS];
    const uint id = get_local_id(0);
    const uint block_x = get_global_id(0) / GROUP_SIZE, block_y = get_global_id(1);
    const uint a_pitch = (m + BLOCK_M - 1) / BLOCK_M * A_QUADS;
    const uint b_pitch = (n + BLOCK_N - 1) / BLOCK_N * B_QUADS;
    a += block_y * A_QUADS;
    b += block_x * B_QUADS;

    // 32 neighbouring work-items form a patch 8 wide and 4 high. It reads only 12 different
    // quads at a time, and local memory hands each to all who want it at once.
    const uint x = id % 8 + id / 32 % (ITEMS_ACROSS / 8) * 8;
    const uint y = id / 8 % 4 + id / 32 / (ITEMS_ACROSS / 8) * 4;

    float4 sums[ITEM_M][ITEM_N / 4] = {{0}};
    float4 a_next[A_LOADS], b_next[B_LOADS];
    const uint steps = padded_k / BLOCK_K;
    for (uint step = 0; step <= steps; step++) {
        const uint filling = step % 2, reading = 1 - filling;
        if (step < steps) {
#pragma unroll
            for (uint i = 0, q = id; i < A_LOADS; i++, q += GROUP_SIZE)
                a_next[i] = a[q / A_QUADS * a_pitch + q % A_QUADS];
#pragma unroll
            for (uint i = 0, q = id; i < B_LOADS; i++, q += GROUP_SIZE)
                b_next[i] = b[q / B_QUADS * b_pitch + q % B_QUADS];
            a += BLOCK_K * a_pitch;
            b += BLOCK_K * b_pitch;
        }
        if (step > 0) {
#pragma unroll
            for (uint i = 0; i < BLOCK_K; i++) {
#pragma unroll
                for (uint row = 0; row < ITEM_M; row += 4) {
                    const float4 from_a = a_tiles[reading][i * A_QUADS + row / 4 * ITEMS_DOWN + y];
#pragma unroll
                    for (uint quad = 0; quad < ITEM_N / 4; quad++) {
                        const float4 from_b =
                            b_tiles[reading][i * B_QUADS + quad * ITEMS_ACROSS + x];
                        sums[row + 0][quad] += from_a.x * from_b;
                        sums[row + 1][quad] += from_a.y * from_b;
                        sums[row + 2][quad] += from_a.z * from_b;
                        sums[row + 3][quad] += from_a.w * from_b;
                    }
                }
            }
        }
#pragma unroll
        for (uint i = 0; i < A_LOADS; i++)
            a_tiles[filling][i * GROUP_SIZE + id] = a_next[i];
#pragma unroll
        for (uint i = 0; i < B_LOADS; i++)
            b_tiles[filling][i * GROUP_SIZE + id] = b_next[i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }

#pragma unroll
    for (uint row = 0; row < ITEM_M; row++) {
#pragma unroll
        for (uint quad = 0; quad < ITEM_N / 4; quad++)
            store_quad(sums[row][quad], c,
                       block_y * BLOCK_M + (row / 4 * ITEMS_DOWN + y) * 4 + row % 4,
                       block_x * BLOCK_N + (quad * ITEMS_ACROSS + x) * 4, m, n);
    }
}
