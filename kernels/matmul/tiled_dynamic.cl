// A work-item computes one element of C = A x B, as in tiled.cl. But here the host passes the
// local memory as arguments, and the tile's size is that of the work group.
//
// One binary serves every tile size. The price is index arithmetic and an inner loop that the
// compiler cannot fully unroll.

__kernel void multiply(uint m, uint k, uint n, __global const float *a, __global const float *b,
                       __global float *c, __local float *a_tile, __local float *b_tile) {
    const uint column = get_global_id(0), row = get_global_id(1);
    const uint x = get_local_id(0), y = get_local_id(1), tile = get_local_size(0);

    float sum = 0;
    for (uint start = 0; start < k; start += tile) {
        a_tile[y * tile + x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y * tile + x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = 0; i < tile; i++)
            sum += a_tile[y * tile + i] * b_tile[i * tile + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}
