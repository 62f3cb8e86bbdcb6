// warpscope: add-one
//
// Task: set each element of `out` to the same element of `in`, plus one.
// Hint: there is no loop. The host starts a work-item for each element, and get_global_id(0) tells
// each which one is its own.

__kernel void add_one(uint count, __global const int *in, __global int *out) {
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    // TODO: write this work-item's element.
}
