// Work-items take one of two branches, in stretches of `stretch`. A warp whose lanes disagree runs
// both branches, one after the other.

//! let run = 1
//! grid 128
//! group 64
//! stretch = run
//! a = float[128] random
//! b = float[128] random
//! low = float[128] zeros
//! high = float[128] zeros
__kernel void branch(uint stretch, __global const float *a, __global const float *b,
                     __global float *low, __global float *high) {
    uint i = get_global_id(0);
    if (i / stretch % 2 == 0)
        low[i] = min(a[i], b[i]);
    else
        high[i] = max(a[i], b[i]);
}
