// warpscope: add-one
__kernel void add_one(uint count, __global const int *in, __global int *out) {
    const uint i = get_global_id(0);
    if (i < count)
        out[i] = in[i] + 1;
}
