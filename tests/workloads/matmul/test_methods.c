#include "support/support.h"

#include "base/number.h"
#include "workloads/matmul/workload.h"

#include <float.h>
#include <math.h>

static void try_methods(ws_machine *machine, const ws_settings *settings, ws_size size,
                        size_t first, size_t end) {
    ws_error error;
    ws_problem *problem = ws_problem_create(&ws_matmul_workload, machine, settings, size, &error);
    MUST(problem);
    for (size_t i = first; i < end; i++)
        assert_method_correct(problem, ws_matmul_workload.methods[i].name);
    ws_problem_destroy(problem);
}

static void any_shape(void **state) {
    static const ws_size shapes[] = {{0, 1, 1, 1},      {0, 1, 257, 1},   {0, 211, 1, 3},
                                     {0, 2, 5, 331},    {0, 17, 31, 13},  {0, 64, 64, 64},
                                     {0, 257, 19, 260}, {0, 25, 1100, 70}};
    for (size_t i = 0; i < WS_COUNT(shapes); i++) {
        ws_settings settings = {.pattern = ws_matmul_workload.patterns[i % 5], .seed = i};
        try_methods(*state, &settings, shapes[i], WS_MATMUL_NAIVE, WS_MATMUL_TUNED + 1);
        settings.path = "gpu";
        try_methods(*state, &settings, shapes[i], WS_MATMUL_TUNED,
                    (((ws_machine *)*state)->bridge.cl.device.cuda_capability >= 80
                         ? WS_MATMUL_TENSOR
                         : WS_MATMUL_TUNED) +
                        1);
    }
}

// Every shape that the tuner may pick, of the families that this device can run.
static void every_tile_shape(void **state) {
    ws_error error;
    ws_machine *machine = *state;
    const ws_size size = {0, 259, 83, 277};
    const ws_bridge *bridge = ws_machine_cl(machine, &error);
    MUST(bridge);
    const ws_cl_device *device = &bridge->cl.device;
    for (ws_tile_family family = WS_TILES_GPU;
         family <= (device->cuda_capability >= 80 ? WS_TILES_TENSOR : WS_TILES_GPU); family++) {
        const ws_tile_slot *slot = ws_tile_slot_for(family, size, device->compute_units);
        // A CPU driver compiles the large ones slowly, so it gets one in four.
        for (size_t i = 0; slot->candidates[i].rows; i++) {
            const ws_tuned choice = {device->name, device->driver_version,
                                     ws_format("%s", slot->name),
                                     ws_tile_name(slot->candidates[i])};
            MUST(ws_tuning_set(&machine->tuning, &choice, &error));
            if (device->is_gpu || i % 4 == 3)
                try_methods(machine,
                            &(ws_settings){.path = "gpu", .pattern = i % 2 ? "integers" : NULL},
                            size, WS_MATMUL_TUNED + family, WS_MATMUL_TUNED + family + 1);
        }
    }
    ws_tuning_free(&machine->tuning);
}

static void any_tile(void **state) {
    static const uint64_t tiles[] = {1, 7, 32};
    ws_error error;
    const ws_bridge *bridge = ws_machine_cl(*state, &error);
    MUST(bridge);
    const uint64_t largest = (uint64_t)sqrt((double)bridge->cl.device.max_group_size);
    for (size_t i = 0; i < WS_COUNT(tiles); i++) {
        const ws_settings settings = {.pattern = "integers",
                                      .matmul.tile = WS_MIN(tiles[i], largest)};
        try_methods(*state, &settings, (ws_size){0, 33, 45, 29}, WS_MATMUL_NAIVE,
                    WS_MATMUL_IMAGE + 1);
    }
}

// The last slice is needed, and with it the slices give the whole product.
static void slices_add_up_to_the_product(void **state) {
    ws_error error;
    ws_problem *problem = ws_problem_create(&ws_matmul_workload, *state, &(ws_settings){0},
                                            (ws_size){0, 200, 20, 330}, &error);
    MUST(problem);
    for (size_t i = WS_MATMUL_NAIVE; i <= WS_MATMUL_TUNED; i++) {
        ws_verdict verdict;
        ws_job *job = run_once(problem, ws_matmul_workload.methods[i].name, &verdict);
        const ws_job_class *class = job->method->class;
        MUST(class->load(job, 0, &error));
        for (size_t step = 0; step < job->step_count; step++) {
            MUST(class->step(job, step, &error) &&
                 (step + 2 < job->step_count || class->verify(job, &verdict, &error)));
            assert_true(step + 2 != job->step_count || !verdict.correct);
        }
        assert_true(verdict.correct);
        ws_job_destroy(job);
    }
    ws_problem_destroy(problem);
}

static void the_largest_float_times_the_identity_is_exact(void **state) {
    enum { EDGE = 70 };
    static float largest[EDGE][EDGE], identity[EDGE][EDGE];
    for (size_t i = 0; i < (size_t)EDGE * EDGE; i++) {
        largest[i / EDGE][i % EDGE] = i % 3 ? FLT_MAX : -FLT_MAX;
        identity[i / EDGE][i % EDGE] = i / EDGE == i % EDGE ? 1.0f : 0.0f;
    }
    ws_error error;
    ws_machine *machine = *state;
    for (size_t side = 0; side < 2; side++) {
        ws_input inputs[2];
        inputs[side] = (ws_input){"a", .array = {{WS_FLOAT, 4}, true, EDGE, EDGE, .data = largest}};
        inputs[1 - side] = inputs[side];
        inputs[1 - side].array.data = identity;
        const ws_settings settings = {.inputs = inputs, .input_count = 2};
        ws_problem *problem =
            ws_problem_create(&ws_matmul_workload, machine, &settings, (ws_size){0}, &error);
        MUST(problem);
        const bool has_tensor = machine->bridge.cl.device.cuda_capability >= 80;
        for (size_t i = 0; i <= (has_tensor ? WS_MATMUL_TENSOR : WS_MATMUL_TUNED); i++) {
            ws_verdict verdict;
            ws_job *job = run_once(problem, ws_matmul_workload.methods[i].name, &verdict);
            REQUIRE(verdict.correct, verdict.message.text);
            assert_memory_equal(((ws_product_job *)job)->result.data, largest, sizeof largest);
            ws_job_destroy(job);
        }
        ws_problem_destroy(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape), cmocka_unit_test(any_tile), cmocka_unit_test(every_tile_shape),
        cmocka_unit_test(the_largest_float_times_the_identity_is_exact),
        cmocka_unit_test(slices_add_up_to_the_product)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
