// Neighbouring work-items read elements that are `stride` apart.

//! let apart = 1
//! grid 64
//! group 64
//! stride = apart
//! from = float[64 * apart] random
//! to = float[64] out
__kernel void gather(uint stride, __global const float *from, __global float *to) {
    uint i = get_global_id(0);
    to[i] = from[i * stride];
}
