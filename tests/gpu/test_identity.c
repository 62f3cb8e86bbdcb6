// Which GPU is the best, from names that drivers give.
#include "support/support.h"

#include "gpu/identity.h"

static void integrated_gpus_are_known_by_name(void **state) {
    (void)state;
    static const char *const integrated[] = {
        "Mesa Intel(R) UHD Graphics 620 (KBL GT2)",
        "Mesa Intel(R) Arc(tm) Graphics (MTL)",
        "Intel(R) Iris(R) Xe Graphics",
        "AMD Radeon 780M (radeonsi, phoenix, LLVM 17.0.6, DRM 3.57)",
        "AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49)",
        "gfx90c:xnack-"};
    static const char *const discrete[] = {
        "Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", "Intel(R) Arc(TM) B580 Graphics",
        "AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49)", "gfx1030",
        "NVIDIA GeForce RTX 4060 Laptop GPU/PCIe/SSE2"};
    for (size_t i = 0; i < WS_COUNT(integrated); i++)
        REQUIRE(ws_gpu_name_is_integrated(integrated[i]), integrated[i]);
    for (size_t i = 0; i < WS_COUNT(discrete); i++)
        REQUIRE(!ws_gpu_name_is_integrated(discrete[i]), discrete[i]);
    assert_int_equal(ws_gpu_maker_of("Advanced Micro Devices, Inc.", "gfx1030"),
                     ws_gpu_maker_of("AMD", discrete[2]));
}

static void discrete_comes_first_then_the_same_then_the_largest(void **state) {
    (void)state;
    const ws_gpu laptop = {WS_GPU_INTEGRATED, WS_MAKER_INTEL, {1}, 96};
    const ws_gpu small = {WS_GPU_DISCRETE, WS_MAKER_NVIDIA, {2}, 20};
    const ws_gpu large = {WS_GPU_DISCRETE, WS_MAKER_NVIDIA, {3}, 132};
    const ws_gpu unnamed = {WS_GPU_DISCRETE, WS_MAKER_AMD, {0}, 8};
    const ws_gpu processor = {WS_GPU_NONE, WS_MAKER_INTEL, {0}, 256};
    assert_true(ws_gpu_merit(&small, &laptop) > ws_gpu_merit(&laptop, &laptop));
    assert_true(ws_gpu_merit(&laptop, NULL) > ws_gpu_merit(&processor, NULL));
    assert_true(ws_gpu_merit(&large, NULL) > ws_gpu_merit(&small, NULL));
    assert_true(ws_gpu_merit(&small, &small) > ws_gpu_merit(&large, &small));
    assert_true(ws_gpu_merit(&unnamed, &unnamed) > ws_gpu_merit(&large, &unnamed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integrated_gpus_are_known_by_name),
        cmocka_unit_test(discrete_comes_first_then_the_same_then_the_largest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
