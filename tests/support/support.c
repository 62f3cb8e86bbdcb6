#include "support/support.h"

#include <string.h>

_Noreturn void test_fail(const char *file, int line, const char *message) {
    _assert_true(0, message, file, line);
    abort();
}

void assert_contains(const char *text, const char *part) {
    REQUIRE(strstr(text, part), ws_format("'%s' is not in '%s'", part, text).text);
}

int open_machine(void **state) {
    ws_machine *machine = ws_allocate(1, sizeof *machine, NULL);
    if (machine)
        machine->sources.table = ws_app_files;
    *state = machine;
    return machine ? 0 : 1;
}

int close_machine(void **state) {
    ws_machine_close(*state);
    free(*state);
    return 0;
}

ws_job *run_once(ws_problem *problem, const char *method, ws_verdict *verdict) {
    ws_error error = {0};
    double seconds = 0;
    ws_job *job = ws_job_create(problem, ws_catalog_method(problem->workload, method), &error);
    MUST(job && job->method->class->load(job, 0, &error) &&
         job->method->class->run(job, &seconds, &error) &&
         job->method->class->verify(job, verdict, &error));
    return job;
}

void assert_method_correct(ws_problem *problem, const char *method) {
    ws_verdict verdict;
    ws_job *job = run_once(problem, method, &verdict);
    const ws_label options =
        ws_case_options_label(problem->workload, job->method, &problem->settings);
    ws_job_destroy(job);
    REQUIRE(verdict.correct, ws_format("%s/%s %s: %s", method, ws_size_name(problem->size).text,
                                       options.text, verdict.message.text)
                                 .text);
}
