// The instructions that tensor_wgmma.cl needs, which only Hopper has. Addresses in local memory are
// plain numbers of bytes here.
//
// No option makes NVIDIA's OpenCL compiler accept some of them. So those lines start as a comment,
// and gpu/cl/hopper.c takes it away between the compiler and the assembler.
#define HOPPER "//sm_90a "

#define TEXT_OF(value) #value
#define RESERVE(bytes, address)                                                                    \
    asm volatile("{\nmov.u32 %0, 0;\n" HOPPER                                                      \
                 ".shared .align 1024 .b8 pool[" TEXT_OF(bytes) "];\n" HOPPER                      \
                                                                "mov.u32 %0, pool;\n}"             \
                 : "=r"(address))

// A gate is an mbarrier. It opens once enough work-items have arrived at it, and all the bytes that
// they announced. It then starts anew, in the other of two phases.
#define GATE_BYTES 8

void set_up_gate(uint gate, uint arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(gate), "r"(arrivals) : "memory");
    asm volatile("fence.proxy.async;" ::: "memory");
}

void arrive(uint gate) {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(gate) : "memory");
}

void arrive_and_announce(uint gate, uint bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(gate), "r"(bytes)
                 : "memory");
}

// A new gate counts as having just opened in phase 1.
void wait_at(uint gate, uint phase) {
    uint is_open;
    do
        asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;"
                     "selp.u32 %0, 1, 0, p; }"
                     : "=r"(is_open)
                     : "r"(gate), "r"(phase)
                     : "memory");
    while (!is_open);
}

// A product must be started by all the lanes of a warp at once, so they meet again after a branch.
void rejoin_warp(void) {
    asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

// The copy engine moves the bytes in the background, and reports them to the gate.
void start_copy(uint to, __global const uint4 *from, uint bytes, uint gate) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1], %2, [%3];" ::"r"(to),
                 "l"(from), "r"(bytes), "r"(gate)
                 : "memory");
}

// Where an operand starts, and how far apart its 8 x 8 matrices are along k and across the lines.
// All three count in uint4s.
ulong describe_operand(uint address) {
    return (address & 0x3ffff) >> 4 | (ulong)8 << 16 | (ulong)SLAB_SIZE << 32;
}

#define FOUR(d, i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
#define SIXTEEN(d, i) FOUR(d, i), FOUR(d, i + 4), FOUR(d, i + 8), FOUR(d, i + 12)
#define SIXTY_FOUR(d) SIXTEEN(d, 0), SIXTEEN(d, 16), SIXTEEN(d, 32), SIXTEEN(d, 48)

#define PRODUCT_COLUMNS 128
#define BEGIN_PRODUCTS() asm volatile(HOPPER "wgmma.fence.sync.aligned;\n" ::: "memory")

// Four warps start to multiply 64 rows by 128 columns over 16 steps of k, straight from local
// memory. Each lane has 64 of the results in `d`, which are added to or else replaced.
// clang-format off
#define START_PRODUCT(d, a, b, adds)                                                               \
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %66, 0;\n"                                        \
                 HOPPER "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"                    \
                 "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "          \
                 "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "\
                 "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "\
                 "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"  \
                 "}, %64, %65, p, 1, 1, 0, 0;\n}"                                                  \
                 : SIXTY_FOUR(d)                                                                   \
                 : "l"(describe_operand(a)), "l"(describe_operand(b)), "r"(adds))

#define FINISH_PRODUCTS(d)                                                                         \
    asm volatile(HOPPER "wgmma.commit_group.sync.aligned;\n"                                       \
                 HOPPER "wgmma.wait_group.sync.aligned 0;\n" : SIXTY_FOUR(d) :: "memory")
// clang-format on
