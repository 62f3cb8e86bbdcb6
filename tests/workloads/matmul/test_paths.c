// The kernels that tuned and tensor choose among. Where there are no tensor cores, a stand-in takes
// the place of their instructions, and everything else of the mma.sync path runs as it is.
#include "support/support.h"

#include "base/core.h"
#include "base/random.h"
#include "io/file.h"
#include "workloads/matmul/planning.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool has_tensor_cores;
static ws_text stand_in;

static int set_up(void **state) {
    static ws_embedded_file files[256];
    ws_error error;
    open_machine(state);
    ws_machine *machine = *state;
    const ws_bridge *bridge = ws_machine_cl(machine, &error);
    MUST(bridge &&
         ws_file_read(TESTS_FOLDER "/workloads/matmul/warp_mma.cl", NULL, &stand_in, &error));
    has_tensor_cores = bridge->cl.device.cuda_capability >= 80;
    if (has_tensor_cores)
        return 0;
    files[0] = (ws_embedded_file){"kernels/matmul/warp_mma.cl",
                                  (const unsigned char *)stand_in.chars, stand_in.length};
    for (size_t i = 0; ws_app_files[i].name && i + 2 < WS_COUNT(files); i++)
        files[i + 1] = ws_app_files[i];
    machine->sources.table = files;
    return 0;
}

static int tear_down(void **state) {
    ws_text_free(&stand_in);
    return close_machine(state);
}

// A made-up number of compute units gives small products the parts that large ones have on a GPU.
static ws_problem *problem_on_a_gpu(ws_machine *machine, ws_task task) {
    ws_problem *problem = problem_of(machine, task);
    if (!has_tensor_cores) {
        problem->device.cl.cuda_capability = 90;
        problem->device.cl.compute_units = 100;
    }
    return problem;
}

static ws_matmul_path last_tensor_path(ws_machine *machine) {
    return machine->bridge.cl.device.cuda_capability == 90 ? WS_MATMUL_WGMMA : WS_MATMUL_MMA;
}

// The caller frees the machine's tuning, which names the tile.
static ws_problem *problem_with_tile(ws_machine *machine, ws_matmul_path path, const char *size,
                                     ws_label tile) {
    ws_error error;
    ws_problem *problem = problem_on_a_gpu(
        machine, task_of("matmul --size %s --path %s", size, ws_matmul_path_names[path]));
    const ws_cl_device *device = &problem->device.cl;
    const ws_tuning_entry choice = {device->name, device->driver_version,
                                    ws_tile_slot(problem, path), tile};
    MUST(ws_tuning_set(&machine->tuning, &choice, &error));
    return problem;
}

static void try_tile(ws_machine *machine, ws_matmul_path path, const char *size, ws_label tile) {
    ws_verdict verdict;
    ws_problem *problem = problem_with_tile(machine, path, size, tile);
    ws_job *job = run_once(problem, path == WS_MATMUL_DIRECT ? "tuned" : "tensor", &verdict);
    REQUIRE(verdict.correct, ws_format("%s at %s: %s", tile.text, size, verdict.message.text).text);
    assert_string_equal(job->tuned.choice.text, tile.text);
    ws_job_destroy(job);
    ws_problem_destroy(problem);
    ws_tuning_free(&machine->tuning);
}

// A CPU driver compiles them slowly, so it gets one in four.
static void every_tile(void **state) {
    const ws_matmul_path paths[] = {WS_MATMUL_DIRECT, WS_MATMUL_MMA, last_tensor_path(*state)};
    for (size_t p = 0; p < (paths[2] == WS_MATMUL_WGMMA ? 3 : 2); p++) {
        ws_label tiles[WS_MAX_CANDIDATES];
        const size_t count =
            ws_tile_candidates(ws_tile_slot(&(ws_problem){0}, paths[p]).text, tiles);
        assert_true(count > 0);
        for (size_t i = 0; i < count; i++)
            if (has_tensor_cores || i % 4 == 1)
                try_tile(*state, paths[p], i % 8 < 4 ? "131x3001x67" : "197x76x264", tiles[i]);
    }
}

// The benchmark clears the tickets before each run, but no user's program would have to.
static void the_last_group_adds_the_parts_and_leaves_the_tickets_clear(void **state) {
    // Several work-items add up each quad of the small tile, and only one of the large.
    static const ws_label tiles[] = {{"16x16x128/4x4"}, {"64x64x32/8x4"}};
    ws_machine *machine = *state;
    for (size_t i = 0; i < WS_COUNT(tiles); i++) {
        ws_error error;
        ws_verdict verdict;
        ws_problem *problem = problem_with_tile(machine, WS_MATMUL_DIRECT, "70x901x67", tiles[i]);
        const ws_method *tuned = ws_workload_method(problem->task.workload, "tuned");
        ws_job *job = ws_job_compile(problem, tuned, false, NULL, &error);
        MUST(job && ws_job_allocate(job, &error) && ws_job_load(job, 0, &error) &&
             ws_job_run(job, &error) && ws_job_verify(job, &verdict, &error));
        REQUIRE(verdict.correct, verdict.message.text);
        const ws_product *product = ws_product_of(job);
        assert_true(product->parts > 1 && job->plan.run_length == 1);
        uint32_t tickets[2] = {1, 1};
        MUST(ws_runner_read(&job->runner, "the tickets", 0, sizeof tickets, tickets, &error));
        assert_int_equal(tickets[0] | tickets[1], 0);
        ws_job_destroy(job);
        ws_problem_destroy(problem);
        ws_tuning_free(&machine->tuning);
    }
}

enum { M = 70, K = 600, N = 66 };

typedef float (*filler)(size_t operand, size_t line, size_t step, float noise);

static float plain(size_t operand, size_t line, size_t step, float noise) {
    (void)operand, (void)line, (void)step;
    return noise;
}

// Scaling each line by itself is enough for these.
static float unlike_lines(size_t operand, size_t line, size_t step, float noise) {
    (void)operand, (void)step;
    return noise * powf(10, (float)(line % 31) - 15);
}

// A's largest numbers meet B's smallest, so every term counts.
static float wide_lines(size_t operand, size_t line, size_t step, float noise) {
    (void)line;
    return noise * powf(10, ((float)(step % 31) - 15) * (operand ? -1.0f : 1.0f));
}

static float denormals(size_t operand, size_t line, size_t step, float noise) {
    (void)line, (void)step;
    return noise * (operand ? 1e30f : 1e-41f);
}

// Only the last row needs FP32: its largest number meets a zero.
static float one_giant(size_t operand, size_t line, size_t step, float noise) {
    if (step == 0)
        return operand ? 0 : (line == M - 1 ? FLT_MAX : noise);
    return noise;
}

static double share_mended(const ws_product *product) {
    double mended = 0;
    for (size_t i = 0; i < product->doubt_count; i++)
        mended += product->doubts[i];
    return mended / (double)product->doubt_count;
}

// Gives the share of the blocks that were made again in FP32.
static double compare_with_tuned(ws_machine *machine, ws_matmul_path path, filler fill) {
    static float a[M][K], b[K][N];
    uint64_t random = 1;
    for (size_t step = 0; step < K; step++) {
        for (size_t line = 0; line < M + N; line++) {
            const float noise = (float)(1 + ws_random_below(&random, 1 << 24)) * 0x1p-24f + 0.01f;
            *(line < M ? &a[line][step] : &b[step][line - M]) =
                fill(line >= M, line < M ? line : line - M, step, random % 3 ? noise : -noise);
        }
    }
    const ws_input inputs[] = {{"a", .array = {{WS_FLOAT, 4}, true, M, K, .data = a}},
                               {"b", .array = {{WS_FLOAT, 4}, true, K, N, .data = b}}};
    ws_task task = task_of("matmul --path %s", ws_matmul_path_names[path]);
    task.files = (ws_files){inputs, .count = 2};
    ws_problem *problem = problem_on_a_gpu(machine, task);
    ws_verdict verdict;
    ws_job *tuned = run_once(problem, "tuned", &verdict);
    ws_job *tensor = run_once(problem, "tensor", &verdict);
    REQUIRE(verdict.correct, verdict.message.text);
    assert_true(ws_product_of(tensor)->latest.errors.relative <=
                3 * ws_product_of(tuned)->latest.errors.relative);
    const double share = share_mended(ws_product_of(tensor));
    assert_int_equal(share > 0, strstr(tensor->note.text, "made again in FP32") != NULL);
    ws_job_destroy(tuned);
    ws_job_destroy(tensor);
    ws_problem_destroy(problem);
    return share;
}

static void any_range_is_as_accurate_as_in_fp32(void **state) {
    for (ws_matmul_path path = last_tensor_path(*state); path <= WS_MATMUL_MMA; path++) {
        assert_true(compare_with_tuned(*state, path, plain) == 0);
        assert_true(compare_with_tuned(*state, path, unlike_lines) == 0);
        assert_true(compare_with_tuned(*state, path, wide_lines) == 1);
        assert_true(compare_with_tuned(*state, path, denormals) > 0);
        const double share = compare_with_tuned(*state, path, one_giant);
        assert_true(share > 0 && share <= 0.5);
    }
}

// The steps of the window, which keeps the tensor cores at any size, give the product too.
static void a_rejected_wgmma_gives_way_to_mma_sync(void **state) {
    ws_error error;
    ws_verdict verdict;
    ws_problem *problem = problem_on_a_gpu(*state, task_of("matmul --size %dx%dx%d", M, K, N));
    ws_job *job = ws_job_compile(problem, ws_workload_method(problem->task.workload, "tensor"),
                                 true, NULL, &error);
    if (job && !ws_job_allocate(job, &error))
        fail_msg("%s", error.message);
    MUST(job && ws_job_load(job, 0, &error));
    for (size_t step = 0; step < job->plan.step_count; step++)
        MUST(ws_job_step(job, step, true, &error));
    MUST(ws_job_verify(job, &verdict, &error));
    REQUIRE(verdict.correct, verdict.message.text);
    assert_contains(job->plan.kernels[1].file, last_tensor_path(*state) == WS_MATMUL_MMA
                                                   ? "tensor_mma.cl"
                                                   : "tensor_wgmma.cl");
    assert_int_equal(strstr(job->note.text, "rejects wgmma") != NULL, !has_tensor_cores);
    ws_job_destroy(job);
    ws_problem_destroy(problem);
}

// The rule must hold between the sizes at which it was measured.
static void every_shape_keeps_a_large_gpu_busy(void **state) {
    (void)state;
    static const char *const shapes[] = {"256",         "300x301x299", "40x30001x50",
                                         "1x2001x3000", "3000x2001x3", "700x900x16"};
    for (size_t i = 0; i < WS_COUNT(shapes); i++) {
        ws_error error;
        const ws_device device = large_gpu();
        ws_task task = task_of("matmul --size %s", shapes[i]);
        MUST(ws_task_fit_size(&task, &error));
        ws_problem *problem = ws_problem_describe(&task, &device, &error);
        MUST(problem);
        ws_job *job =
            ws_job_plan(problem, ws_workload_method(task.workload, "tuned"), true, &error);
        MUST(job);
        const ws_pass *pass = job->plan.passes;
        assert_string_equal(job->plan.kernels[pass->kernel].file, "kernels/matmul/direct.cl");
        assert_true(pass->groups[0] * pass->groups[1] >= device.cl.compute_units / 3);
        ws_job_destroy(job);
        ws_problem_destroy(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tile),
        cmocka_unit_test(the_last_group_adds_the_parts_and_leaves_the_tickets_clear),
        cmocka_unit_test(every_shape_keeps_a_large_gpu_busy),
        cmocka_unit_test(any_range_is_as_accurate_as_in_fp32),
        cmocka_unit_test(a_rejected_wgmma_gives_way_to_mma_sync)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
