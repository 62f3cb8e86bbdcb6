#include "support/support.h"

#include "matmul/workload.h"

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
        try_methods(*state, &settings, shapes[i], WS_MATMUL_TUNED, WS_MATMUL_TUNED + 1);
    }
}

static void any_tile(void **state) {
    static const uint64_t tiles[] = {1, 7, 32};
    for (size_t i = 0; i < WS_COUNT(tiles); i++)
        try_methods(*state, &(ws_settings){.pattern = "integers", .matmul.tile = tiles[i]},
                    (ws_size){0, 33, 45, 29}, WS_MATMUL_NAIVE, WS_MATMUL_IMAGE + 1);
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_shape), cmocka_unit_test(any_tile),
                                       cmocka_unit_test(slices_add_up_to_the_product)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
