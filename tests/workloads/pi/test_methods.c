#include "support/support.h"

#include "workloads/pi/workload.h"

// Fails unless the host agrees.
static uint64_t count_hits(ws_machine *machine, const ws_settings *settings, const char *method,
                           uint64_t darts) {
    ws_error error;
    ws_verdict verdict;
    ws_problem *problem =
        ws_problem_create(&ws_pi_workload, machine, settings, (ws_size){.count = darts}, &error);
    MUST(problem);
    ws_job *job = run_once(problem, method, &verdict);
    REQUIRE(verdict.correct, verdict.message.text);
    const uint64_t hits = ((ws_darts_job *)job)->hits;
    ws_job_destroy(job);
    ws_problem_destroy(problem);
    return hits;
}

static void classic_seeding_gives_the_known_answers(void **state) {
    ws_settings settings = {.pi = {.seeding = "classic", .lanes = 1024}};
    assert_int_equal(count_hits(*state, &settings, "int32", 1000000000), 785418770);
    assert_int_equal(count_hits(*state, &settings, "int64", 1000000000), 785388268);
    for (size_t layout = 0; ws_layout_names[layout]; layout++) {
        settings.pi.layout = ws_layout_names[layout];
        assert_int_equal(count_hits(*state, &settings, "int32", 1000000), 785573);
    }
    assert_int_equal(count_hits(*state, &settings, "int64", 1000000), 785549);
}

// The types take turns, since each pair of a generator and a type is compiled anew.
static void the_split_never_changes_the_count(void **state) {
    for (size_t generator = 0; ws_generator_names[generator]; generator++) {
        const char *type = ws_pi_workload.methods[generator % WS_DART_TYPES].name;
        ws_settings settings = {.seed = 7,
                                .pi = {.rng = ws_generator_names[generator], .lanes = 1}};
        const uint64_t hits = count_hits(*state, &settings, type, 100003);
        for (size_t variant = 0; variant < 5; variant++) {
            settings.path = variant == 4 ? "gpu" : NULL;
            settings.pi.layout = ws_layout_names[variant % 4];
            settings.pi.lanes = variant % 2 ? 1031 : 200000;
            assert_int_equal(count_hits(*state, &settings, type, 100003), hits);
        }
    }
}

// An odd loop starts in the middle of a Philox block. This one also crosses dart number 2^33.
static void far_into_the_stream(void **state) {
    enum { DARTS = 1000001, LOOP = 8589 };
    for (size_t generator = 0; ws_generator_names[generator]; generator++) {
        ws_error error;
        ws_verdict verdict;
        double seconds = 0;
        const ws_settings settings = {.pi = {.rng = ws_generator_names[generator], .lanes = 37}};
        ws_problem *problem = ws_problem_create(&ws_pi_workload, *state, &settings,
                                                (ws_size){.count = DARTS}, &error);
        MUST(problem);
        ws_job *job =
            run_once(problem, ws_pi_workload.methods[generator % WS_DART_TYPES].name, &verdict);
        ((ws_pi_job *)job)->quota = 1001; // many dispatches, each of an odd length
        const ws_job_class *class = job->method->class;
        MUST(class->load(job, LOOP, &error) && class->run(job, &seconds, &error) &&
             class->verify(job, &verdict, &error));
        REQUIRE(verdict.correct, verdict.message.text);
        ws_job_destroy(job);
        ws_problem_destroy(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(classic_seeding_gives_the_known_answers),
                                       cmocka_unit_test(the_split_never_changes_the_count),
                                       cmocka_unit_test(far_into_the_stream)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
