// Each work-item adds one pair of numbers. The grid is rounded up to whole groups, so the last
// group has work-items with no pair.

//! let n = 200
//! grid n
//! group 64
//! count = n
//! a = float[n] random
//! b = float[n] random
//! sum = float[n] out
__kernel void add(uint count, __global const float *a, __global const float *b,
                  __global float *sum) {
    uint i = get_global_id(0);
    if (i < count)
        sum[i] = a[i] + b[i];
}
