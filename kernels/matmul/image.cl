// A work-item computes one element of C = A x B, reading A and B as 2D images.
//
// It makes as many reads as naive.cl, but through the texture cache, which is laid out for
// neighbours in two dimensions. That won on GPUs with no other cache. A CPU has no texture unit,
// and pays for a function call on every read.

__constant sampler_t texels = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

__kernel void multiply(uint m, uint k, uint n, __read_only image2d_t a, __read_only image2d_t b,
                       __global float *c) {
    const uint column = get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (uint i = 0; i < k; i++)
        sum +=
            read_imagef(a, texels, (int2)(i, row)).x * read_imagef(b, texels, (int2)(column, i)).x;
    c[row * n + column] = sum;
}
