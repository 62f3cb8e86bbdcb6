// For products that are small, thin or deep, on a GPU. A work group computes a block of
// BLOCK_M x BLOCK_N elements of C = A x B, and each work-item ITEM_M x ITEM_N of them in registers.
//
// It reads A and B as they are, in *quads* of four floats, since a packed copy would take as long
// as the product. They pass through local memory, unless the block is only one work-item high.
//
// As C has too few elements to keep the GPU busy, K is shared out in two ways. A group has TEAMS
// teams, which each take every TEAMS-th quad of k. And K is cut into parts, each with groups and a
// C of its own, which add_parts.cl sums. With ADDS_PARTS, a block's last group to finish does that
// instead, which saves a launch. All sums have a fixed order, so every run gives the same bits.
//
// The teams are the "sliced K", and the parts the "split K", of NVIDIA, "Efficient GEMM in CUDA",
// in the documentation of CUTLASS.
//
// Also defined by the host: A_IN_QUADS and B_IN_QUADS, which say that the rows are whole quads. If
// they are not, a quad takes four accesses. Its elements then lie spread over the tile, so that
// neighbouring work-items still access neighbouring floats.

#define ITEMS_DOWN (BLOCK_M / ITEM_M)
#define ITEMS_ACROSS (BLOCK_N / ITEM_N)
#define TEAM_SIZE (ITEMS_DOWN * ITEMS_ACROSS)
#define GROUP_SIZE (TEAMS * TEAM_SIZE)

#define A_QUADS (BLOCK_K / 4)
#define B_QUADS (BLOCK_N / 4)
#define BLOCK_QUADS (BLOCK_M * B_QUADS)
#define A_PITCH (A_QUADS + 1) // the spare quad puts neighbouring rows on different banks
#define A_LOADS ((BLOCK_M * A_QUADS + GROUP_SIZE - 1) / GROUP_SIZE)
#define B_LOADS (BLOCK_K * B_QUADS / GROUP_SIZE)

// Local memory first holds a tile of A and one of B, and at the end the teams' sums.
#define TILE_QUADS (ITEMS_DOWN > 1 ? BLOCK_M * A_PITCH + BLOCK_K * B_QUADS : 0)
#define SUM_QUADS (TEAMS > 1 ? TEAMS * BLOCK_QUADS : 0)
#define POOL_QUADS (TILE_QUADS > SUM_QUADS ? TILE_QUADS : SUM_QUADS)

// One group's work: the corner of its block, and its part of K.
typedef struct {
    uint m, k, n;
    uint top, left, part, first, end;
} Share;

// Where a quad of a tile's row starts, and how far apart its elements lie.
#define A_START(quad) (A_IN_QUADS ? 4 * (quad) : (quad))
#define B_START(quad) (B_IN_QUADS ? 4 * (quad) : (quad))
#define A_APART (A_IN_QUADS ? 1 : A_QUADS)
#define B_APART (B_IN_QUADS ? 1 : B_QUADS)

// Elements from `end` on count as zeros.
float4 read_quad(__global const float *row, uint at, uint apart, uint end, bool is_whole) {
    __global const float *from = row + at;
    if (is_whole)
        return at < end ? *(__global const float4 *)from : (float4)(0);
    return (float4)(at < end ? from[0] : 0, at + apart < end ? from[apart] : 0,
                    at + 2 * apart < end ? from[2 * apart] : 0,
                    at + 3 * apart < end ? from[3 * apart] : 0);
}

// It leaves out what lies outside C. `row` and `quad` count within the block.
void write_quad(float4 sums, __global float *c, Share share, uint row, uint quad) {
    const uint at = share.left + B_START(quad), end = share.top + row < share.m ? share.n : 0;
    __global float *to = c + (share.top + row) * share.n + at;
    if (B_IN_QUADS && at < end)
        *(__global float4 *)to = sums;
    const float each[4] = {sums.x, sums.y, sums.z, sums.w};
#pragma unroll
    for (uint i = 0; i < 4; i++)
        if (!B_IN_QUADS && at + i * B_APART < end)
            to[i * B_APART] = each[i];
}

// With ADDS_PARTS, `sums` has room for just this group's whole block.
void write_sum(float4 sum, __global float *sums, Share share, uint row, uint quad) {
    if (ADDS_PARTS)
        ((__global float4 *)sums)[row * B_QUADS + quad] = sum;
    else
        write_quad(sum, sums, share, row, quad);
}

// Four steps of k, for four neighbours in one row of C.
__attribute__((always_inline)) void add_steps(float4 *sum, float4 from_a, const float4 from_b[4]) {
    *sum += from_a.x * from_b[0];
    *sum += from_a.y * from_b[1];
    *sum += from_a.z * from_b[2];
    *sum += from_a.w * from_b[3];
}

#if ITEMS_DOWN == 1
// No two work-items need the same number of B, so it goes straight to their registers. ITEM_N is 4.
__attribute__((always_inline)) void sum_part(float4 sums[ITEM_M][ITEM_N / 4], Share share, uint id,
                                             __global const float *a, __global const float *b,
                                             __local float4 *pool) {
    const uint column = share.left + B_START(id % ITEMS_ACROSS);
#pragma unroll 2
    for (uint at = share.first + id / TEAM_SIZE * 4; at < share.end; at += 4 * TEAMS) {
        float4 rows[4];
#pragma unroll
        for (uint i = 0; i < 4; i++)
            rows[i] = read_quad(b + (at + i) * share.n, column, B_APART,
                                at + i < share.end ? share.n : 0, B_IN_QUADS);
#pragma unroll
        for (uint i = 0; i < ITEM_M; i++) {
            const uint row = share.top + i, end = row < share.m ? share.end : 0;
            add_steps(&sums[i][0], read_quad(a + row * share.k, at, 1, end, A_IN_QUADS), rows);
        }
    }
}
#else
// A work-item's share of the next two tiles, on their way from global to local memory.
typedef struct {
    float4 a[A_LOADS], b[B_LOADS];
} Delivery;

Delivery fetch(Share share, uint at, uint id, __global const float *a, __global const float *b) {
    Delivery next;
#pragma unroll
    for (uint i = 0; i < A_LOADS; i++) {
        const uint q = i * GROUP_SIZE + id, row = share.top + q / A_QUADS;
        const uint end = q < BLOCK_M * A_QUADS && row < share.m ? share.end : 0;
        next.a[i] =
            read_quad(a + row * share.k, at + A_START(q % A_QUADS), A_APART, end, A_IN_QUADS);
    }
#pragma unroll
    for (uint i = 0; i < B_LOADS; i++) {
        // B's rows come in the order in which A's quads have the steps of k.
        const uint q = i * GROUP_SIZE + id, step = q / B_QUADS;
        const uint row = at + A_START(step / 4) + step % 4 * A_APART;
        const uint end = row < share.end ? share.n : 0;
        next.b[i] = read_quad(b + row * share.n, share.left + B_START(q % B_QUADS), B_APART, end,
                              B_IN_QUADS);
    }
    return next;
}

void deliver(Delivery next, uint id, __local float4 *a_tile, __local float4 *b_tile) {
#pragma unroll
    for (uint i = 0; i < A_LOADS; i++) {
        const uint q = i * GROUP_SIZE + id;
        if (q < BLOCK_M * A_QUADS)
            a_tile[q / A_QUADS * A_PITCH + q % A_QUADS] = next.a[i];
    }
#pragma unroll
    for (uint i = 0; i < B_LOADS; i++)
        b_tile[i * GROUP_SIZE + id] = next.b[i];
}

// Four steps of k. The pointers are at the work-item's first row and its first quad of columns.
__attribute__((always_inline)) void add_products(float4 sums[ITEM_M][ITEM_N / 4],
                                                 __local const float4 *a, __local const float4 *b) {
#pragma unroll
    for (uint quad = 0; quad < ITEM_N / 4; quad++, b += ITEMS_ACROSS) {
        const float4 rows[4] = {b[0], b[B_QUADS], b[2 * B_QUADS], b[3 * B_QUADS]};
#pragma unroll
        for (uint row = 0; row < ITEM_M; row++)
            add_steps(&sums[row][quad], a[row * ITEMS_DOWN * A_PITCH], rows);
    }
}

__attribute__((always_inline)) void sum_part(float4 sums[ITEM_M][ITEM_N / 4], Share share, uint id,
                                             __global const float *a, __global const float *b,
                                             __local float4 *pool) {
    const uint team = id / TEAM_SIZE, x = id % ITEMS_ACROSS, y = id % TEAM_SIZE / ITEMS_ACROSS;
    __local float4 *a_tile = pool, *b_tile = pool + BLOCK_M * A_PITCH;
    Delivery next = fetch(share, share.first, id, a, b);
    for (uint at = share.first; at < share.end; at += BLOCK_K) {
        deliver(next, id, a_tile, b_tile);
        next = fetch(share, at + BLOCK_K, id, a, b); // arrives while this tile is multiplied
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint i = 0; i < A_QUADS; i += TEAMS)
            add_products(sums, a_tile + y * A_PITCH + team + i,
                         b_tile + 4 * (team + i) * B_QUADS + x);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
#endif

// Many teams are first added up into this many, so that no work-item has a long row of additions.
#define FEW_TEAMS (TEAMS > 16 ? 16 : TEAMS)

float4 add_every(__local const float4 *from, uint spacing, uint count) {
    float4 sum = from[0];
#pragma unroll
    for (uint i = 1; i < count; i++)
        sum += from[i * spacing];
    return sum;
}

void add_teams(Share share, uint id, __local float4 *pool, __global float *c) {
#if TEAMS > FEW_TEAMS
    for (uint q = id; q < FEW_TEAMS * BLOCK_QUADS; q += GROUP_SIZE)
        pool[q] = add_every(pool + q, FEW_TEAMS * BLOCK_QUADS, TEAMS / FEW_TEAMS);
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    for (uint q = id; q < BLOCK_QUADS; q += GROUP_SIZE)
        write_sum(add_every(pool + q, BLOCK_QUADS, FEW_TEAMS), c, share, q / B_QUADS, q % B_QUADS);
}

// The grid has a row of groups for each row of blocks, part after part.
Share own_share(uint m, uint k, uint n, uint part_depth) {
    const uint block_x = get_global_id(0) / GROUP_SIZE, block_y = get_global_id(1);
    const uint blocks_down = (m + BLOCK_M - 1) / BLOCK_M, part = block_y / blocks_down;
    const uint top = block_y % blocks_down * BLOCK_M, left = block_x * BLOCK_N;
    const Share share = {
        m, k, n, top, left, part, part * part_depth, min((part + 1) * part_depth, k)};
    return share;
}

void multiply_block(Share share, __global const float *a, __global const float *b,
                    __global float *c, __local float4 *pool) {
    const uint id = get_global_id(0) % GROUP_SIZE, team = id / TEAM_SIZE;
    const uint x = id % ITEMS_ACROSS, y = id % TEAM_SIZE / ITEMS_ACROSS;
    float4 sums[ITEM_M][ITEM_N / 4] = {{0}};
    sum_part(sums, share, id, a, b, pool);

#pragma unroll
    for (uint i = 0; i < ITEM_M; i++) {
#pragma unroll
        for (uint j = 0; j < ITEM_N / 4; j++) {
            const uint row = i * ITEMS_DOWN + y, quad = j * ITEMS_ACROSS + x;
            if (TEAMS == 1)
                write_sum(sums[i][j], c, share, row, quad);
            else
                pool[(team * BLOCK_M + row) * B_QUADS + quad] = sums[i][j];
        }
    }
#if TEAMS > 1
    barrier(CLK_LOCAL_MEM_FENCE);
    add_teams(share, id, pool, c);
#endif
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
multiply(uint m, uint k, uint n, uint part_depth, __global const float *restrict a,
         __global const float *restrict b, __global float *restrict c) {
    __local float4 pool[POOL_QUADS];
    const Share share = own_share(m, k, n, part_depth);
    multiply_block(share, a, b, c + share.part * m * n, pool);
}

// Computes those blocks again for which the tensor-core kernels found FP16's range too narrow.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
mend(uint m, uint k, uint n, uint part_depth, __global const float *restrict a,
     __global const float *restrict b, __global float *restrict c, __global const uint *doubts) {
    __local float4 pool[POOL_QUADS];
    const uint blocks_across = (n + BLOCK_N - 1) / BLOCK_N;
    if (!doubts[get_global_id(1) * blocks_across + get_global_id(0) / GROUP_SIZE])
        return;
    const Share share = own_share(m, k, n, part_depth);
    multiply_block(share, a, b, c + share.part * m * n, pool);
    barrier(CLK_LOCAL_MEM_FENCE); // without it, PoCL 3.1 drops the conditions of the last stores
}
