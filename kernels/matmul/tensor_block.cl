// What the two kernels on FP16 planes share: which block of C a work group has, and how the sums of
// a warp are scaled back and stored.

#include "planes.cl"

typedef struct {
    uint m, n, padded_m, padded_n;
    uint top, left;
    uint part, first, end; // of K
} Block;

// The grid has a row of groups for each row of blocks, part after part.
Block own_block(uint m, uint padded_k, uint n, uint part_depth, uint group_size) {
    Block block;
    const uint blocks_down = (m + BLOCK_M - 1) / BLOCK_M, y = get_global_id(1);
    block.m = m;
    block.n = n;
    block.padded_m = blocks_down * BLOCK_M;
    block.padded_n = (n + BLOCK_N - 1) / BLOCK_N * BLOCK_N;
    block.top = y % blocks_down * BLOCK_M;
    block.left = (uint)get_global_id(0) / group_size * BLOCK_N;
    block.part = y / blocks_down;
    block.first = block.part * part_depth;
    block.end = min(block.first + part_depth, padded_k);
    return block;
}

// Scales two neighbours back. One that overflows is doubtful too, since FP32's own sum may just
// fit.
float2 scale_pair(float2 sums, Line row, Line left, Line right, bool *is_in_doubt) {
    const float2 pair = (float2)(scale_back(sums.x, row, left), scale_back(sums.y, row, right));
    *is_in_doubt |= is_doubtful(sums.x, row, left) | is_doubtful(sums.y, row, right) |
                    isinf(fmax(fabs(pair.x), fabs(pair.y)));
    return pair;
}

void store_pair(float2 pair, __global float *c, uint row, uint column, uint m, uint n) {
    if (row >= m || column >= n)
        return;
    __global float *to = c + row * n + column;
    if (n % 2 == 0) {
        *(__global float2 *)to = pair;
        return;
    }
    to[0] = pair.x;
    if (column + 1 < n)
        to[1] = pair.y;
}

// A warp has ITEM_M x ITEM_N elements, in tiles of 16 x 8. The hardware gives each lane four of a
// tile: two neighbours in one row, and the two that lie eight rows further down. Unless this is
// inlined, the sums cannot stay in registers.
__attribute__((always_inline)) void store_sums(float4 sums[ITEM_M / 16][ITEM_N / 8], Block block,
                                               uint warp_top, uint warp_left,
                                               __global const Line *lines, __global float *c,
                                               __global uint *doubts) {
    const uint lane = get_local_id(0) % 32, m = block.m, n = block.n;
    const uint top = block.top + warp_top + lane / 4, left = block.left + warp_left + lane % 4 * 2;
    __global const Line *rows = lines + block.part * (block.padded_m + block.padded_n) + top;
    __global const Line *columns = rows - top + block.padded_m + left;

    // All the scales are read before anything is stored, so that the reads overlap.
    bool is_in_doubt = false;
#pragma unroll
    for (uint j = 0; j < ITEM_N / 8; j++) {
        const Line first = columns[8 * j], second = columns[8 * j + 1];
#pragma unroll
        for (uint i = 0; i < ITEM_M / 16; i++)
            sums[i][j] =
                (float4)(scale_pair(sums[i][j].lo, rows[16 * i], first, second, &is_in_doubt),
                         scale_pair(sums[i][j].hi, rows[16 * i + 8], first, second, &is_in_doubt));
    }

    c += block.part * m * n;
#pragma unroll
    for (uint i = 0; i < ITEM_M / 16; i++) {
#pragma unroll
        for (uint j = 0; j < ITEM_N / 8; j++) {
            store_pair(sums[i][j].lo, c, top + 16 * i, left + 8 * j, m, n);
            store_pair(sums[i][j].hi, c, top + 16 * i + 8, left + 8 * j, m, n);
        }
    }

    // The padding is all zeros, so it is never in doubt.
    const uint down = (m + DOUBT_EDGE - 1) / DOUBT_EDGE, across = (n + DOUBT_EDGE - 1) / DOUBT_EDGE;
    for (uint x = left; is_in_doubt && x < min(left + ITEM_N, n); x += DOUBT_EDGE)
        doubts[(block.part * down + top / DOUBT_EDGE) * across + x / DOUBT_EDGE] = 1;
}
