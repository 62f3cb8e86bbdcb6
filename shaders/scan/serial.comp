#version 430 core
// The tuned scan on a software driver, where barriers are slow: each invocation walks a stretch of
// its own. One pass sums the stretches, the next scans those totals, and the last scans the array.
//
// Defined by the host, besides what quads_out.glsl needs: ONLY_SUMS.

#include "quads_out.glsl"

#if !ONLY_SUMS
layout(std430, binding = 3) readonly buffer Earlier { Number running_totals[]; };
#endif

uniform uint stretch; // quads for each invocation

void main() {
    uint index = group_index() * GROUP_SIZE + gl_LocalInvocationID.x;
    uint begin = index * stretch, end = min(begin + stretch, (number_count() + 3u) / 4u);
    if (begin >= end)
        return;
#if ONLY_SUMS
    Number4 total = Number4(0);
    for (uint i = begin; i < end; i++)
        total += load_quad(i);
    sums[index] = fold(total);
#else
    Number before = index > 0u ? running_totals[index - 1u] : Number(0), own = Number(0);
    for (uint i = begin; i < end; i++) {
        Number4 scanned = scan_quad(load_quad(i));
        store_quad(i, finish_quad(before + own, scanned));
        own += scanned.w;
    }
#endif
}
