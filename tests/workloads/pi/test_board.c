#include "support/support.h"

#include "workloads/pi/workload.h"

static void the_board_shows_the_darts_that_were_counted(void **state) {
    enum { DARTS = 3001 };
    static uint32_t cells[WS_BOARD_EDGE * WS_BOARD_EDGE][2];
    ws_error error;
    ws_verdict verdict;
    ws_problem *problem = problem_of(*state, task_of("pi --size %d", DARTS));
    ws_job *job = run_once(problem, "fp32", &verdict);
    MUST(ws_job_load(job, 0, &error));
    for (size_t step = 0; step < job->plan.step_count; step++)
        MUST(ws_job_step(job, step, true, &error));
    MUST(ws_job_verify(job, &verdict, &error) &&
         ws_runner_read(&job->runner, WS_PI_BOARD, 0, sizeof cells, cells, &error));
    uint64_t hits = 0, misses = 0;
    for (size_t i = 0; i < WS_COUNT(cells); i++) {
        misses += cells[i][0];
        hits += cells[i][1];
    }
    assert_true(verdict.correct);
    assert_int_equal(hits, ws_darts_of(job)->hits);
    assert_int_equal(hits + misses, DARTS);
    ws_job_destroy(job);
    ws_problem_destroy(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_board_shows_the_darts_that_were_counted)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
