// A round: fresh matrices, their powers, and the comparison with the host's. And the host's loop.
#include "workloads/mat4/workload.h"

#include "base/number.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_BYTES = 256 << 20, TELLING_SQUARINGS = 110 };

static void generate(const ws_mat4_job *job, ws_mat4 *matrices) {
    const ws_mat4_problem *problem = ws_mat4_problem_of(job);
    const uint64_t seed = problem->base.task.seed;
    if (job->is_on_short_chain && problem->pattern == WS_MAT4_MARKOV)
        ws_mat4_generate_dense(matrices, problem->count, seed);
    else
        ws_mat4_generate(matrices, problem->count, problem->pattern, seed, job->round);
}

bool ws_mat4_load(ws_job *base, uint32_t round, ws_error *error) {
    (void)error;
    ws_mat4_job *job = (ws_mat4_job *)base;
    job->round = round;
    generate(job, job->in);
    memset(job->out, 0xff, ws_mat4_problem_of(job)->bytes); // NaNs
    return true;
}

bool ws_mat4_run(ws_job *base, double *seconds, ws_error *error) {
    ws_mat4_job *job = (ws_mat4_job *)base;
    const double start = ws_now();
    const bool ok = job->power(job, ws_mat4_problem_of(job)->squarings, error);
    *seconds = ws_now() - start;
    return ok;
}

static const ws_mat4 *expected_after(const ws_mat4_job *job, uint32_t squarings) {
    ws_mat4_problem *problem = ws_mat4_problem_of(job);
    const bool keeps = !job->is_on_short_chain && job->round < WS_MAT4_KEPT_ROUNDS &&
                       (job->round + 1) * problem->bytes <= KEPT_BYTES;
    if (keeps && problem->expected[job->round])
        return problem->expected[job->round];
    ws_mat4 *kept = keeps ? malloc(problem->bytes) : NULL;
    ws_mat4 *matrices = kept ? kept : problem->scratch;
    if (kept)
        problem->expected[job->round] = kept;
    generate(job, matrices);
    ws_mat4_power(matrices, matrices, problem->count, squarings, problem->pattern);
    return matrices;
}

static ws_verdict judge(const ws_mat4_job *job, uint32_t squarings, ws_mat4_tally *tally) {
    const size_t count = ws_mat4_problem_of(job)->count;
    const ws_mat4 *expected = expected_after(job, squarings);
    *tally = ws_mat4_compare(expected, job->out, count);
    // Rounded down, so that one mismatch never reads as 100%.
    const uint64_t hundredths = 10000 * tally->matches / count;
    ws_verdict verdict = {.correct = tally->matches == count,
                          .share_correct = (double)tally->matches / (double)count};
    verdict.figures = ws_format("%.2f%% match the host, %s finite", (double)hundredths / 100,
                                ws_format_count(tally->finite).text);
    verdict.message = verdict.figures;
    const size_t matrix = tally->first_mismatch / 16, row = tally->first_mismatch / 4 % 4,
                 column = tally->first_mismatch % 4;
    if (!verdict.correct)
        ws_label_append(&verdict.message,
                        "; after %u squarings, matrix %zu [%zu][%zu] is %.9g, expected %.9g",
                        squarings, matrix, row, column, job->out[matrix].at[row][column],
                        expected[matrix].at[row][column]);
    return verdict;
}

// A long chain can end in infinities, which any kernel would match, and the periodic chains are
// mostly zeros, which hide a missing term. A short chain of matrices with no zeros has neither
// fault.
static bool verify_short_chain(ws_mat4_job *job, ws_verdict *verdict, ws_error *error) {
    const size_t bytes = ws_mat4_problem_of(job)->bytes;
    ws_mat4 *result = ws_allocate(bytes, 1, error);
    if (!result)
        return false;
    memcpy(result, job->out, bytes);
    job->is_on_short_chain = true;
    const bool ok =
        ws_mat4_load(&job->base, job->round, error) && job->power(job, WS_MAT4_SHORT_CHAIN, error);
    if (ok) {
        ws_mat4_tally tally;
        const ws_verdict short_chain = judge(job, WS_MAT4_SHORT_CHAIN, &tally);
        *verdict = short_chain.correct ? *verdict : short_chain;
        memcpy(job->out, result, bytes);
    }
    job->is_on_short_chain = false;
    free(result);
    return ok;
}

bool ws_mat4_verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    ws_mat4_job *job = (ws_mat4_job *)base;
    const ws_mat4_problem *problem = ws_mat4_problem_of(job);
    *verdict = judge(job, problem->squarings, &job->tally);
    if (job->round == 0)
        job->total = job->total_matches = job->total_finite = 0;
    job->total += problem->count;
    job->total_matches += job->tally.matches;
    job->total_finite += job->tally.finite;
    ws_fields_set_count(&base->fields, "matrices", job->total);
    ws_fields_set_count(&base->fields, "matches", job->total_matches);
    ws_fields_set_count(&base->fields, "finite", job->total_finite);
    base->totals = ws_format(
        "%s of %s matrices match, %s are finite", ws_format_count(job->total_matches).text,
        ws_format_count(job->total).text, ws_format_count(job->total_finite).text);
    if (base->compile_seconds > 0)
        ws_label_append(&base->totals, "; the kernel compiled in %s",
                        ws_format_seconds(base->compile_seconds).text);
    if (job->total_finite < job->total)
        base->finding = ws_format(
            "results overflowed, and equal infinities prove nothing; the verdict rests on a "
            "chain of three squarings");
    else if (problem->pattern == WS_MAT4_MARKOV && problem->squarings > TELLING_SQUARINGS)
        base->finding =
            ws_format("past about %d squarings the chains only alternate, so an even number of "
                      "skipped ones would not show",
                      TELLING_SQUARINGS);
    return job->round > 0 || !verdict->correct || verify_short_chain(job, verdict, error);
}

bool ws_mat4_output(const ws_job *base, ws_array *result, ws_error *error) {
    const ws_mat4_job *job = (const ws_mat4_job *)base;
    const ws_array rows = {
        {WS_FLOAT, 4}, true, ws_mat4_problem_of(job)->count, 16, .data = job->out};
    size_t inexact = 0;
    return ws_array_convert(&rows, rows.element, result, &inexact, error);
}

bool ws_mat4_host_create(ws_job *base, ws_error *error) {
    ws_mat4_job *job = (ws_mat4_job *)base;
    job->in = ws_allocate(ws_mat4_problem_of(job)->bytes, 1, error);
    job->out = ws_allocate(ws_mat4_problem_of(job)->bytes, 1, error);
    return job->in && job->out;
}

void ws_mat4_host_destroy(ws_job *base) {
    free(((ws_mat4_job *)base)->in);
    free(((ws_mat4_job *)base)->out);
}

static bool power_by_loop(ws_mat4_job *job, uint32_t squarings, ws_error *error) {
    (void)error;
    const ws_mat4_problem *problem = ws_mat4_problem_of(job);
    ws_mat4_power(job->in, job->out, problem->count, squarings, problem->pattern);
    return true;
}

static bool create_loop(ws_job *base, ws_error *error) {
    ws_mat4_job *job = (ws_mat4_job *)base;
    job->power = power_by_loop;
    if (base->items * ws_mat4_problem_of(job)->squarings * base->problem->rounds > 4e9)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "timing the loop at this size takes minutes");
    return ws_mat4_host_create(base, error);
}

const ws_job_class ws_mat4_loop_class = {
    .size = sizeof(ws_mat4_job),
    .create = create_loop,
    .destroy = ws_mat4_host_destroy,
    .load = ws_mat4_load,
    .run = ws_mat4_run,
    .verify = ws_mat4_verify,
    .output = ws_mat4_output,
};
