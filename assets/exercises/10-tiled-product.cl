// warpscope: matmul/tiled
//
// Task: C = A x B, where A has m rows and k columns, and B has k rows and n columns.
// Budget: a quarter of the global reads that the plain loop makes.
// Hint: in each turn, every work-item copies one element to each tile, or 0 where the tile hangs
// over the edge. Then it uses TILE of each. The tiles must be full before they are read, and read
// before they are filled again.
//! about multiply(uint m, uint k, uint n, a, b, c) sets C = A x B, with a work-item for each element of C.
//! let m = 64, 1, 3, 16, 17, 33, 67, 2, 1031, 259
//! let k = 64, 1, 5, 16, 33, 7, 35, 3, 2, 19
//! let n = 64, 1, 2, 16, 19, 65, 18, 1031, 3, 263
//! grid n, m
//! m = m
//! k = k
//! n = n
//! a = float[m][k] random
//! b = float[k][n] random
//! c = float[m][n] out
//! budget global_reads <= m * k * n / 2: let each group copy tiles of A and B to local memory, and share them
//! budget imbalance <= 3: let all the work-items copy the tiles together
//! budget span <= 24 * k: give each work-item a few elements of C at most

#define TILE 16

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1))) void multiply(uint m, uint k, uint n,
                                                                            __global const float *a,
                                                                            __global const float *b,
                                                                            __global float *c) {
    __local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const uint column = get_global_id(0), row = get_global_id(1);
    const uint x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
    for (uint start = 0; start < k; start += TILE) {
        //! solution: fill the tiles from `start` on, and add their part to the sum.
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // full
        for (uint i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        barrier(CLK_LOCAL_MEM_FENCE); // read
        //! end
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}
