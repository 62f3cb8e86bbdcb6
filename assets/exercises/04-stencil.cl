// warpscope: stencil/local
//
// Task: set out[i] to the sum of in[i - 2] to in[i + 2]. Elements outside the array count as 0.
// Budget: 1.5 reads of global memory for each element, where the plain way makes 5.
// Hint: the group needs its own SIZE elements, and a halo of 2 more on each side. Read each once,
// into `window`.

#define SIZE 64

__kernel __attribute__((reqd_work_group_size(SIZE, 1, 1))) void
stencil(uint count, __global const int *in, __global int *out) {
    __local int window[SIZE + 4];
    const int lane = get_local_id(0), i = get_global_id(0);
    // TODO: fill the window, so that window[lane + 2] is in[i].
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < count)
        out[i] = window[lane] + window[lane + 1] + window[lane + 2] + window[lane + 3] +
                 window[lane + 4];
}
