// A work-item computes one element of C = A x B, and its work group shares the reading.
//
// The group walks along its strips of A and B a TILE x TILE square at a time. Each work-item
// copies one element of each square to local memory and then uses TILE of them, so global memory
// is read TILE times less often. TILE is known to the compiler, which unrolls the inner loop.

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1))) void multiply(uint m, uint k, uint n,
                                                                            __global const float *a,
                                                                            __global const float *b,
                                                                            __global float *c) {
    __local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const uint column = get_global_id(0), row = get_global_id(1);
    const uint x = get_local_id(0), y = get_local_id(1);

    // Work-items outside C still help to load, and must reach every barrier.
    float sum = 0;
    for (uint start = 0; start < k; start += TILE) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}
