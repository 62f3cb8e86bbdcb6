#include "work/measure.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/stats.h"
#include "base/yardstick.h"

#include <stdlib.h>

enum { FEW_RUNS = 3, MANY_RUNS = 101 };

static const double yardstick_interval = 0.05;

typedef struct samples {
    double *device, *wall, *yardstick;
    uint32_t count, yardstick_count;
    double yardstick_due;
} samples;

static bool is_host(const ws_job *job) {
    return job->method->role == WS_ROLE_BASELINE;
}

// The first run finishes compiling. Further ones let a GPU raise its clock.
static bool warm_up(ws_job *job, double budget, ws_error *error) {
    const double start = ws_now();
    bool ok = true;
    job->warming_up = true;
    for (int runs = 0; ok && runs < MANY_RUNS && (runs == 0 || ws_now() - start < budget); runs++) {
        double seconds = 0;
        ok = job->method->class->load(job, 0, error) &&
             job->method->class->run(job, &seconds, error);
    }
    job->warming_up = false;
    return ok;
}

static bool wants_more(uint32_t done, uint32_t repeat, double elapsed, double budget) {
    if (done == 0 || ws_interrupted())
        return done == 0;
    if (repeat)
        return done < repeat;
    return done < MANY_RUNS && elapsed < (done < FEW_RUNS ? 3 * budget : budget);
}

static bool time_round(ws_job *job, ws_round *round, samples *taken, ws_measurement *result,
                       ws_error *error) {
    if (!job->method->class->load(job, round->index, error))
        return false;
    const double start = ws_now();
    if (!job->method->class->run(job, &round->seconds, error))
        return false;
    const double wall = ws_now() - start;
    round->items = job->items;
    if (taken->count == 0 || job->items == result->items) { // not a round that Ctrl-C cut short
        result->items = job->items;
        taken->device[taken->count] = round->seconds;
        taken->wall[taken->count++] = wall;
    }
    return true;
}

static void take_yardstick(samples *taken) {
    if (ws_now() < taken->yardstick_due)
        return;
    taken->yardstick[taken->yardstick_count++] = ws_yardstick_seconds();
    taken->yardstick_due = ws_now() + yardstick_interval;
}

static bool take_samples(ws_job *job, const ws_measure_params *params, uint32_t repeat,
                         samples *taken, ws_measurement *result, ws_error *error) {
    const bool rounds_differ = job->problem->rounds > 0;
    const double start = ws_now();
    for (uint32_t i = 0; wants_more(i, repeat, ws_now() - start, params->budget); i++) {
        ws_round round = {.index = i, .count = repeat};
        if (!time_round(job, &round, taken, result, error))
            return false;
        if (params->with_yardstick)
            take_yardstick(taken);
        if (rounds_differ) {
            if (!job->method->class->verify(job, &result->verdict, error))
                return false;
            round.verdict = &result->verdict;
        }
        if (params->on_round)
            params->on_round(params->listener, &round);
        if (rounds_differ && !result->verdict.correct)
            break;
    }
    return rounds_differ || job->method->class->verify(job, &result->verdict, error);
}

bool ws_measure(ws_job *job, const ws_measure_params *params, ws_measurement *result,
                ws_error *error) {
    const uint32_t repeat = params->repeat ? params->repeat : job->problem->rounds;
    const size_t capacity = repeat ? repeat : MANY_RUNS;
    *result = (ws_measurement){0};
    samples taken = {.device = ws_allocate(3 * capacity, sizeof(double), error)};
    if (!taken.device)
        return false;
    taken.wall = taken.device + capacity;
    taken.yardstick = taken.wall + capacity;
    const bool ok = (is_host(job) || warm_up(job, params->budget / 5, error)) &&
                    take_samples(job, params, repeat, &taken, result, error);
    if (ok) {
        const ws_summary device = ws_summarise(taken.device, taken.count);
        result->iterations = taken.count;
        result->seconds = device.median;
        result->spread = device.spread;
        result->wall_seconds = ws_summarise(taken.wall, taken.count).median;
        result->copy_seconds = job->upload_seconds + job->download_seconds;
        if (taken.yardstick_count > 0)
            result->yardstick_seconds = ws_summarise(taken.yardstick, taken.yardstick_count).median;
    }
    free(taken.device);
    return ok;
}

double ws_measurement_rate(const ws_measurement *measurement) {
    return measurement->seconds > 0 ? measurement->items / measurement->seconds : 0;
}
