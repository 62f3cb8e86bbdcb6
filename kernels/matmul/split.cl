// Splits A and B into the FP16 planes that planes.cl describes, in one launch. A work group takes
// LINES rows of A or columns of B, over one part of K. It must find their largest numbers before it
// can scale and split them. Meanwhile a work-item keeps HELD eights of numbers in its registers,
// and any more it reads again.

#include "planes.cl"

// Eight steps of k. Those from `end` on count as zeros.
float8 read_eight(__global const float *line, uint stride, bool is_in_quads, uint at, uint end) {
    if (is_in_quads && at + 8 <= end)
        return (float8)(*(__global const float4 *)(line + at),
                        *(__global const float4 *)(line + at + 4));
    float values[8];
#pragma unroll
    for (uint i = 0; i < 8; i++)
        values[i] = at + i < end ? line[(at + i) * stride] : 0;
    return (float8)(values[0], values[1], values[2], values[3], values[4], values[5], values[6],
                    values[7]);
}

// A comparison of vectors gives -1 for each element for which it holds.
uint count_true(int8 holds) {
    const int4 four = holds.lo + holds.hi;
    return -(four.x + four.y + four.z + four.w);
}

// Scaling by 2^-112 gives a float the exponent of an FP16 number, even of a denormal one. NVIDIA's
// vstore_half8 would do this too, but it stores each number by itself, which is three times as
// slow.
uint4 to_halves(float8 values) {
    const uint8 sizes = (as_uint8(fabs(values) * 0x1p-112f) + 0x1000u) >> 13;
    const uint8 halves = sizes | (as_uint8(values) >> 16 & 0x8000u);
    return halves.even | halves.odd << 16;
}

// Writes the high and the low parts of eight steps of k. Gives how many are faint, and how many
// strong.
uint2 split_eight(float8 values, float scale, __global uint4 *planes, uint line, uint at,
                  uint padded_lines) {
    const float8 scaled = values * scale;
    // Adding half a unit before the low 13 bits are dropped rounds to nearest.
    const float8 high = as_float8((as_uint8(scaled) + 0x1000u) & 0xffffe000u);
    __global uint4 *to = planes + slab_at(line, at, padded_lines) + at % SLAB_DEPTH + line % 8;
    to[0] = to_halves(high);
    to[LOW_PARTS] = to_halves(scaled - high);
    return (uint2)(count_true(values != 0 & fabs(scaled) < FAINT),
                   count_true(fabs(scaled) >= STRONG));
}

// `lines` gets a Line for each row of A and then for each column of B, part after part.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
split(uint m, uint k, uint n, uint part_depth, uint padded_m, uint padded_k, uint padded_n,
      __global const float *restrict a, __global const float *restrict b,
      __global uint4 *restrict a_planes, __global uint4 *restrict b_planes,
      __global Line *restrict lines, uint doubt_count, __global uint *restrict doubts) {
    __local uint largest[LINES], faint[LINES], strong[LINES];
    const uint id = get_local_id(0), own = id % LINES, part = get_global_id(1);
    const uint index = get_global_id(0) / GROUP_SIZE * LINES + own;
    const bool is_of_a = index < padded_m;
    const uint line = is_of_a ? index : index - padded_m, stride = is_of_a ? 1 : n;
    __global const float *from = is_of_a ? a + line * k : b + line;
    const bool is_in_quads = is_of_a && k % 4 == 0;
    const uint first = part * part_depth, padded_end = min(first + part_depth, padded_k);
    const uint end = line < (is_of_a ? m : n) ? min(padded_end, k) : 0;
    const uint start = first + id / LINES * 8, leap = GROUP_SIZE / LINES * 8;

    if (id < LINES)
        largest[id] = faint[id] = strong[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    float8 held[HELD], most = 0;
#pragma unroll
    for (uint i = 0; i < HELD; i++)
        held[i] = read_eight(from, stride, is_in_quads, start + i * leap, end);
#pragma unroll
    for (uint i = 0; i < HELD; i++)
        most = fmax(most, fabs(held[i]));
#pragma unroll 2
    for (uint at = start + HELD * leap; at < end; at += leap)
        most = fmax(most, fabs(read_eight(from, stride, is_in_quads, at, end)));
    const float4 four = fmax(most.lo, most.hi);
    // Floats without a sign are in the same order as their bits.
    atomic_max(&largest[own], as_uint(fmax(fmax(four.x, four.y), fmax(four.z, four.w))));
    barrier(CLK_LOCAL_MEM_FENCE);

    const int exponent = min(14 - ((int)(largest[own] >> 23) - 127), 126);
    const float scale = power_of_two(exponent);
    __global uint4 *planes = is_of_a ? a_planes : b_planes;
    const uint padded_lines = is_of_a ? padded_m : padded_n;
    uint2 counts = 0;
#pragma unroll
    for (uint i = 0; i < HELD; i++)
        if (start + i * leap < padded_end)
            counts += split_eight(held[i], scale, planes, line, start + i * leap, padded_lines);
#pragma unroll 2
    for (uint at = start + HELD * leap; at < padded_end; at += leap)
        counts += split_eight(read_eight(from, stride, is_in_quads, at, end), scale, planes, line,
                              at, padded_lines);
    atomic_add(&faint[own], counts.x);
    atomic_add(&strong[own], counts.y);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < LINES)
        lines[part * (padded_m + padded_n) + index] = describe_line(
            exponent, largest[own] == 0, faint[own], strong[own], min(padded_end, k) - first);

    // The next pass needs the flags in `doubts` cleared, and doing that here saves a launch.
    const uint width = (padded_m + padded_n) / LINES * GROUP_SIZE;
    for (uint i = get_global_id(0); part == 0 && i < doubt_count; i += width)
        doubts[i] = 0;
}
