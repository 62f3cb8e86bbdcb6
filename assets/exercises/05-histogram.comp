// warpscope: histogram/shared
//
// Task: count how often each value from 0 to 15 occurs. The bins start at 0.
// Budget: one atomic in global memory for two values.
// Hint: bins[v]++ is a race, and atomicAdd(bins[v], 1u) is over the budget. Count in `own_bins`,
// which does not start at 0, and add those to `bins` once. That takes two barriers.
#version 430 core

layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Input { uint values[]; };
layout(std430, binding = 1) buffer Output { uint bins[]; };

uniform uint count;

shared uint own_bins[16];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    // TODO: clear, count and add.
}
