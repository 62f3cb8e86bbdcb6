// A work-item computes one element of C = A x B, reading A and B as 2D images.
//
// It reads as many numbers as naive.cl, but four to a texel, and through the texture cache, which
// is laid out for neighbours in two dimensions. That won on GPUs with no other cache. A CPU has no
// texture unit, and pays for a function call on every read.

__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// Four steps of k from `first` on, `stride` floats apart, with zeros past the end.
float4 four_steps(__global const float *line, uint stride, uint first, uint k) {
    float steps[4];
    for (uint i = 0; i < 4; i++)
        steps[i] = first + i < k ? line[(first + i) * stride] : 0;
    return vload4(0, steps);
}

// A work-item fills one texel: of A along a row, or of B down a column.
__kernel void image_of_a(uint m, uint k, __global const float *a, __write_only image2d_t image) {
    const uint texel = get_global_id(0), row = get_global_id(1);
    if (4 * texel < k && row < m)
        write_imagef(image, (int2)(texel, row), four_steps(a + row * k, 1, 4 * texel, k));
}

__kernel void image_of_b(uint k, uint n, __global const float *b, __write_only image2d_t image) {
    const uint column = get_global_id(0), texel = get_global_id(1);
    if (4 * texel < k && column < n)
        write_imagef(image, (int2)(column, texel), four_steps(b + column, n, 4 * texel, k));
}

__kernel void multiply(uint m, uint k, uint n, __read_only image2d_t a, __read_only image2d_t b,
                       __global float *c) {
    const uint column = get_global_id(0), row = get_global_id(1);
    if (row >= m || column >= n)
        return;
    float4 sums = 0;
    for (uint texel = 0; 4 * texel < k; texel++)
        sums += read_imagef(a, nearest, (int2)(texel, row)) *
                read_imagef(b, nearest, (int2)(column, texel));
    c[row * n + column] = (sums.x + sums.y) + (sums.z + sums.w);
}
