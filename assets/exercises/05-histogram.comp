// warpscope: histogram/shared
//
// Task: count how often each value from 0 to 15 occurs. The bins start at 0.
// Budget: one atomic in global memory for two values.
// Hint: bins[v]++ is a race, and atomicAdd(bins[v], 1u) is over the budget. Count in `own_bins`,
// which does not start at 0, and add those to `bins` once. That takes two barriers.
//! about Counts the uints of binding 0, which are below 16, in the bins of binding 1. It gets 'uniform uint count'.
//! let count = 500, 1, 2, 7, 64, 131, 257, 1025, 70001
//! grid count
//! count = count
//! values = uint[count] random 0 15
//! bins = uint[16] zeros
//! budget global_reads <= 2 * count: read each value once
//! budget global_atomics <= count / 2 + 6: count in shared memory first, and add each group's bins to the result once
//! budget span <= min(lanes, 128) + max(12, count / 64): let every invocation count its own value
#version 430 core

layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Input { uint values[]; };
layout(std430, binding = 1) buffer Output { uint bins[]; };

uniform uint count;

shared uint own_bins[16];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    //! solution: clear, count and add.
    if (lane < 16u) own_bins[lane] = 0u;
    barrier();
    if (i < count) atomicAdd(own_bins[values[i]], 1u);
    barrier();
    if (lane < 16u) atomicAdd(bins[lane], own_bins[lane]);
    //! end
}
