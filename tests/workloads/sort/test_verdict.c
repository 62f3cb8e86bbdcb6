// A sort job's verdict, on a driver that is made to misbehave between one call and the next.
#include "support/sort_trial.h"

#include "gpu/gl/buffer.h"

#include <string.h>

enum { COUNT = 3000 };

static const ws_gl *real;
static GLADloadfunc real_get_proc_address;

static struct {
    bool runs_nothing;
    GLsizeiptr unread_size; // a read-back of this many bytes brings nothing
    GLint64 block_bytes;    // if not 0
} driver;

static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    if (!driver.runs_nothing)
        real->DispatchCompute(x, y, z);
}

static void GLAD_API_PTR read_back(GLenum target, GLintptr offset, GLsizeiptr size, void *data) {
    if (size != driver.unread_size)
        real->GetBufferSubData(target, offset, size, data);
}

static void GLAD_API_PTR get_integer(GLenum name, GLint64 *value) {
    real->GetInteger64v(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE && driver.block_bytes)
        *value = driver.block_bytes;
}

// llvmpipe does not enforce its own limit.
static void GLAD_API_PTR bind_range(GLenum target, GLuint slot, GLuint buffer, GLintptr offset,
                                    GLsizeiptr size) {
    if (driver.block_bytes)
        assert_in_range(size, 1, driver.block_bytes);
    real->BindBufferRange(target, slot, buffer, offset, size);
}

static ws_gl_function get_proc_address(const char *name) {
    if (strcmp(name, "glDispatchCompute") == 0)
        return (ws_gl_function)dispatch;
    if (strcmp(name, "glGetBufferSubData") == 0)
        return (ws_gl_function)read_back;
    if (strcmp(name, "glGetInteger64v") == 0)
        return (ws_gl_function)get_integer;
    if (strcmp(name, "glBindBufferRange") == 0)
        return (ws_gl_function)bind_range;
    return real_get_proc_address(name);
}

static int stand_between(void **state) {
    if (open_machine(state) != 0 || !ws_machine_gl(*state, NULL))
        return 1;
    ws_context *context = ((ws_machine *)*state)->context;
    real = &context->gl;
    real_get_proc_address = context->get_proc_address;
    context->get_proc_address = get_proc_address;
    return 0;
}

static int behave(void **state) {
    (void)state;
    memset(&driver, 0, sizeof driver);
    return 0;
}

static ws_problem *make_problem(void **state, const char *options, size_t count) {
    return problem_of(*state, task_of("sort --size %zu %s", count, options));
}

static ws_verdict verify(ws_job *job) {
    ws_error error;
    ws_verdict verdict;
    MUST(job->method->class->verify(job, &verdict, &error));
    return verdict;
}

static void load_and_run(ws_job *job) {
    ws_error error;
    double seconds = 0;
    MUST(job->method->class->load(job, 0, &error));
    MUST(job->method->class->run(job, &seconds, &error));
}

static void assert_wrong(ws_verdict verdict, const char *words) {
    assert_false(verdict.correct);
    assert_contains(verdict.message.text, words);
}

static void finish(ws_job *job) {
    ws_problem *problem = job->problem;
    ws_job_destroy(job);
    ws_problem_destroy(problem);
}

static void a_driver_that_generates_nothing_is_wrong(void **state) {
    static const char *const patterns[] = {"random", "sorted", "equal"};
    for (size_t i = 0; i < WS_COUNT(patterns); i++) {
        driver.runs_nothing = true;
        ws_problem *problem =
            make_problem(state, ws_format("--pattern %s", patterns[i]).text, COUNT);
        driver.runs_nothing = false;
        ws_verdict verdict;
        ws_job *job = run_once(problem, "merge", &verdict);
        assert_wrong(verdict, "the input that the GPU generated differs from the host's");
        finish(job);
    }
}

// What an earlier, good run left behind must not stand in for a later one.
static void a_driver_that_stops_is_wrong_on_sorted_input(void **state) {
    ws_verdict verdict;
    ws_problem *problem = make_problem(state, "--pattern sorted", COUNT);
    ws_job *job = run_once(problem, "merge", &verdict);
    assert_true(verdict.correct);
    assert_contains(job->finding.text, "a sort that does nothing would pass");

    driver.runs_nothing = true;
    load_and_run(job);
    assert_wrong(verify(job), "may be running nothing");
    driver.runs_nothing = false;

    load_and_run(job);
    driver.unread_size = (GLsizeiptr)4 * COUNT;
    assert_wrong(verify(job), "key 0 is");
    driver.unread_size = 0;
    assert_true(verify(job).correct);
    finish(job);
}

static void verifying_between_steps_changes_nothing(void **state) {
    ws_problem *problem = make_problem(state, "--pairs", COUNT);
    ws_verdict verdict;
    ws_error error;
    ws_job *job = run_once(problem, "merge-path", &verdict);
    assert_string_equal(job->finding.text, "");
    MUST(job->method->class->load(job, 0, &error));
    for (size_t step = 0; step < job->step_count; step++) {
        assert_false(verify(job).correct);
        MUST(job->method->class->step(job, step, &error));
    }
    assert_true(verify(job).correct);
    assert_true(verify(job).correct);
    finish(job);
}

static void an_accepted_shuffle_excuses_no_other(void **state) {
    ws_sort_problem *problem =
        (ws_sort_problem *)make_problem(state, "--pattern few-unique --pairs", COUNT);
    ws_verdict verdict;
    ws_error error;
    ws_sort_job *job = (ws_sort_job *)run_once(&problem->base, "bitonic", &verdict);
    assert_true(verdict.correct);
    assert_non_null(problem->accepted.keys);
    assert_true(verify(&job->base).correct);
    MUST(ws_sort_problem_verify(problem, &job->result, true, &verdict, &error));
    assert_false(verdict.correct);

    job->result.values[COUNT - 1] = job->result.values[COUNT - 2];
    for (int again = 0; again < 2; again++) {
        MUST(ws_sort_problem_verify(problem, &job->result, false, &verdict, &error));
        assert_false(verdict.correct);
    }
    finish(&job->base);
}

static void assert_guarded(ws_job *job, const ws_guarded *array) {
    const uint32_t stray = 0;
    const size_t places[] = {array->data.offset - sizeof stray, array->data.offset + array->size};
    for (size_t side = 0; side < WS_COUNT(places); side++) {
        ws_gl_buffer_write(real, array->data.buffer, places[side], sizeof stray, &stray);
        load_and_run(job); // as after a warm-up, which is not verified
        assert_wrong(verify(job),
                     ws_format("it wrote %s %s", side ? "past" : "before", array->name).text);
        load_and_run(job);
        assert_true(verify(job).correct);
    }
}

static void every_buffer_is_guarded_on_both_sides(void **state) {
    ws_verdict verdict;
    ws_sort_job *job = (ws_sort_job *)run_once(make_problem(state, "--pairs --segments 3", COUNT),
                                               "radix", &verdict);
    assert_guarded(&job->base, &job->keys);
    assert_guarded(&job->base, &job->values);
    for (size_t kind = 0; kind < WS_SCRATCH_COUNT; kind++)
        assert_guarded(&job->base, &job->scratch[kind]);
    finish(&job->base);
}

static void zones_shrink_at_the_limit_of_a_block(void **state) {
    enum { BLOCK_BYTES = 1 << 16 };
    static const size_t spare_keys[] = {0, 1, 2047, 2048, 5000};
    driver.block_bytes = BLOCK_BYTES;
    for (size_t i = 0; i < WS_COUNT(spare_keys); i++) {
        ws_problem *problem = make_problem(state, "--pairs", BLOCK_BYTES / 4 - spare_keys[i]);
        assert_method_correct(problem, "merge-path");
        ws_problem_destroy(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_driver_that_generates_nothing_is_wrong, behave),
        cmocka_unit_test_setup(a_driver_that_stops_is_wrong_on_sorted_input, behave),
        cmocka_unit_test_setup(verifying_between_steps_changes_nothing, behave),
        cmocka_unit_test_setup(an_accepted_shuffle_excuses_no_other, behave),
        cmocka_unit_test_setup(every_buffer_is_guarded_on_both_sides, behave),
        cmocka_unit_test_setup(zones_shrink_at_the_limit_of_a_block, behave)};
    return cmocka_run_group_tests(tests, stand_between, close_machine);
}
