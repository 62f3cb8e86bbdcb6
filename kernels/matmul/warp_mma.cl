// The instructions that tensor_mma.cl needs, which NVIDIA's GPUs have from Ampere on.

// Copies in the background, without passing through registers.
void start_copy(__local uint4 *to, __global const uint4 *from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((uint)(size_t)to), "l"(from)
                 : "memory");
}

void end_batch_of_copies(void) {
    asm volatile("cp.async.commit_group;" ::: "memory");
}

// The batches of the other stages may still be on their way.
void wait_for_oldest_batch(void) {
    asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
}

// The warp reads four 8 x 8 matrices. Each lane names one row, and gets two numbers of each matrix.
uint4 load_matrices(__local const uint4 *row) {
    uint x, y, z, w;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                 : "r"((uint)(size_t)row)
                 : "memory");
    return (uint4)(x, y, z, w);
}

// A lane's share of 16 rows of A, or of 8 columns of B, over 16 steps of k.
typedef uint4 Rows;
typedef uint2 Columns;

// `parts` is the high or the low half of a slab. The next slab has the other eight rows.
Rows load_rows(__local const uint4 *parts) {
    const uint lane = get_local_id(0) % 32;
    return load_matrices(parts + lane / 8 % 2 * SLAB_SIZE + lane / 16 * 8 + lane % 8);
}

void load_columns(__local const uint4 *slab, Columns *high, Columns *low) {
    const uint4 both = load_matrices(slab + get_local_id(0) % 32);
    *high = both.lo;
    *low = both.hi;
}

float4 multiply_add(Rows a, Columns b, float4 c) {
    float x, y, z, w;
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
        : "=f"(x), "=f"(y), "=f"(z), "=f"(w)
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y), "f"(c.x), "f"(c.y), "f"(c.z),
          "f"(c.w));
    return (float4)(x, y, z, w);
}
