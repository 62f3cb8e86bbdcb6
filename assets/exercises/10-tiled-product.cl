// warpscope: matmul/tiled
//
// Task: C = A x B, where A has m rows and k columns, and B has k rows and n columns.
// Budget: a quarter of the global reads that the plain loop makes.
// Hint: in each turn, every work-item copies one element to each tile, or 0 where the tile hangs
// over the edge. Then it uses TILE of each. The tiles must be full before they are read, and read
// before they are filled again.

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
        // TODO: fill the tiles from `start` on, and add their part to the sum.
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}
