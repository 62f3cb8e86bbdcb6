// direct.cl for a product whose K is cut into few or small parts. A second launch would take longer
// than adding those up, so each group takes a ticket when it is done, and the last one for a block
// of C adds up that block.
//
// OpenCL 1.2 has no way to show one group another's stores. So this is only for NVIDIA's GPUs,
// whose own instruction does.
//
// The ticket is from the sample threadFenceReduction in NVIDIA's "CUDA C++ Programming Guide",
// under "Memory fence functions".

#include "direct.cl"

// A small block has fewer quads than the group has work-items, so several share out a quad's parts.
#define ADDERS                                                                                     \
    (GROUP_SIZE < 2 * BLOCK_QUADS    ? 1                                                           \
     : GROUP_SIZE < 16 * BLOCK_QUADS ? GROUP_SIZE / BLOCK_QUADS                                    \
                                     : 16)

void fence_for_all_groups(void) {
#ifdef __NV_CL_C_VERSION
    asm volatile("membar.gl;" ::: "memory");
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE); // enough for the tests, on a CPU
#endif
}

// The last group puts the count back to 0, where the next run must find it.
bool is_last(__global uint *tickets, uint part_count, __local uint *ticket) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        fence_for_all_groups();
        *ticket = atomic_inc(tickets);
        if (*ticket == part_count - 1) {
            *tickets = 0;
            fence_for_all_groups();
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return *ticket == part_count - 1;
}

// Sums one quad of every ADDERS-th part, with several reads on their way at once.
float4 add_parts(__global const float4 *quad, uint first, uint part_count) {
    float4 sum = 0;
    for (; first < part_count; first += 8 * ADDERS) {
        float4 read[8];
#pragma unroll
        for (uint i = 0; i < 8; i++) {
            const uint part = first + i * ADDERS;
            read[i] = part < part_count ? quad[part * BLOCK_QUADS] : (float4)(0);
        }
#pragma unroll
        for (uint i = 0; i < 8; i++)
            sum += read[i];
    }
    return sum;
}

// `parts` has each block's parts one after another, and `tickets` a count for each block.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
multiply_and_add(uint m, uint k, uint n, uint part_depth, __global const float *restrict a,
                 __global const float *restrict b, __global float4 *parts,
                 __global float *restrict c, __global uint *tickets) {
    __local float4 pool[POOL_QUADS];
    __local uint ticket;
    const Share share = own_share(m, k, n, part_depth);
    const uint id = get_local_id(0), part_count = (k + part_depth - 1) / part_depth;
    const uint block = share.top / BLOCK_M * ((n + BLOCK_N - 1) / BLOCK_N) + share.left / BLOCK_N;
    parts += block * part_count * BLOCK_QUADS;
    multiply_block(share, a, b, (__global float *)(parts + share.part * BLOCK_QUADS), pool);
    const bool adds = is_last(tickets + block, part_count, &ticket);
#if ADDERS == 1
    for (uint q = id; adds && q < BLOCK_QUADS; q += GROUP_SIZE)
        write_quad(add_parts(parts + q, 0, part_count), c, share, q / B_QUADS, q % B_QUADS);
#else
    if (adds && id < ADDERS * BLOCK_QUADS)
        pool[id] = add_parts(parts + id % BLOCK_QUADS, id / BLOCK_QUADS, part_count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (adds && id < BLOCK_QUADS)
        write_quad(add_every(pool + id, BLOCK_QUADS, ADDERS), c, share, id / B_QUADS, id % B_QUADS);
#endif
    barrier(CLK_LOCAL_MEM_FENCE); // as at the end of direct.cl's `mend`
}
