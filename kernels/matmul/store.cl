// Stores those of four neighbouring elements that lie inside the m x n matrix C.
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
