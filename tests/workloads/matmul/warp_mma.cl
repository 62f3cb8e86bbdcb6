// Stands in for kernels/matmul/warp_mma.cl on a device without tensor cores. Each lane works out
// its own four elements, straight from local memory.

void start_copy(__local uint4 *to, __global const uint4 *from) {
    *to = *from;
}

void end_batch_of_copies(void) {
}

void wait_for_oldest_batch(void) {
}

typedef __local const uint4 *Rows;
typedef __local const uint4 *Columns;

Rows load_rows(__local const uint4 *parts) {
    return parts;
}

void load_columns(__local const uint4 *slab, Columns *high, Columns *low) {
    *high = slab;
    *low = slab + LOW_PARTS;
}

__attribute__((noinline)) float line_product(Rows row, Columns column) {
    float sum = 0;
    for (uint at = 0; at < SLAB_DEPTH; at += 8) {
        const float8 terms = vload_half8(0, (__local const half *)(row + at)) *
                             vload_half8(0, (__local const half *)(column + at));
        sum += dot(terms.lo + terms.hi, (float4)(1));
    }
    return sum;
}

float4 multiply_add(Rows a, Columns b, float4 c) {
    a += get_local_id(0) % 32 / 4;
    b += get_local_id(0) % 4 * 2;
    return c + (float4)(line_product(a, b), line_product(a, b + 1), line_product(a + SLAB_SIZE, b),
                        line_product(a + SLAB_SIZE, b + 1));
}
