// A work-item computes one element of C = A x B, straight from global memory.
//
// It reads a whole row of A and a whole column of B: two reads for every multiply-add. Its
// neighbours read the same numbers again, and only the caches keep that from being ruinous.

__kernel void multiply(uint m, uint k, uint n, __global const float *a, __global const float *b,
                       __global float *c) {
    const uint column = get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (uint i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}
