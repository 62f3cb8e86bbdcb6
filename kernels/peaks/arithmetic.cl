// Multiply-adds and nothing else, in enough independent chains to keep every unit busy. The factor
// and the starts come from the host, so that no compiler can work the result out.
//
// Defined by the host: Number and Numbers, which is Number or a vector of it; Words, the same
// number of uints; to_numbers and to_words; and CHAINS.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

__kernel void multiply_add(uint turns, uint whole_factor, __global const Words *starts,
                           __global Words *sums) {
    const Number factor = whole_factor;
    Numbers chains[CHAINS];
#pragma unroll
    for (uint chain = 0; chain < CHAINS; chain++)
        chains[chain] = to_numbers(starts[chain] + (uint)get_global_id(0) % 256);
    for (uint turn = 0; turn < turns; turn++)
#pragma unroll
        for (uint step = 0; step < 32; step++)
#pragma unroll
            for (uint chain = 0; chain < CHAINS; chain++)
                chains[chain] = chains[chain] * factor + factor;
    Words sum = 0;
#pragma unroll
    for (uint chain = 0; chain < CHAINS; chain++)
        sum += to_words(chains[chain]);
    sums[get_global_id(0)] = sum;
}
