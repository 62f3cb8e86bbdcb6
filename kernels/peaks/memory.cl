// Memory and nothing else. A work group has one chunk of the buffer, and a work-item EACH vectors
// of that. There may be more groups than chunks, and then the buffer is swept several times.
//
// Defined by the host: Vector, a uint4 or a uint16; GROUP_SIZE; and EACH, a power of two.

static inline uint place_of(uint chunks, uint index) {
    return ((uint)get_group_id(0) % chunks * EACH + index) * GROUP_SIZE + (uint)get_local_id(0);
}

// With several turns, the chunk comes from the cache. `drift` is always 0, but no compiler
// knows that, and so none can keep the chunk in registers.
__kernel void read(uint chunks, uint turns, uint drift, __global const Vector *input,
                   __global uint *sums) {
    Vector sum = 0;
    for (uint turn = 0; turn < turns; turn++, input += drift)
#pragma unroll 16
        for (uint i = 0; i < EACH; i++)
            sum += input[place_of(chunks, i)];
    uint total = 0;
    for (uint lane = 0; lane < vec_step(sum); lane++)
        total += ((const uint *)&sum)[lane];
    sums[get_global_id(0)] = total;
}

__kernel void write(uint chunks, __global Vector *output) {
    for (uint i = 0; i < EACH; i++)
        output[place_of(chunks, i)] = place_of(chunks, i) * 2654435761u;
}

__kernel void copy(uint chunks, __global const Vector *restrict input,
                   __global Vector *restrict output) {
#pragma unroll 4
    for (uint i = 0; i < EACH; i++)
        output[place_of(chunks, i)] = input[place_of(chunks, i)];
}

// Each launch must wait for the one before it.
__kernel void launch(__global uint *count) {
    count[0]++;
}
