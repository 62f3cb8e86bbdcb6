// The host baseline: the C library's qsort, with the plain comparison that anyone would write.
#include "workloads/sort/workload.h"

#include "os/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KEYS = 1 << 26 };

typedef struct qsort_job {
    ws_job base;
    char *records; // a key, followed with pairs by its value
    size_t record_size;
    ws_host_keys result;
} qsort_job;

typedef int (*comparison)(const void *, const void *);

#define NEVER(key) 0
#define COMPARISON(name, type, is_nan, direction)                                                  \
    static int name(const void *left, const void *right) {                                         \
        const type a = *(const type *)left, b = *(const type *)right;                              \
        if (is_nan(a) || is_nan(b))                                                                \
            return !is_nan(b) - !is_nan(a);                                                        \
        return (direction) * ((a > b) - (a < b));                                                  \
    }
#define COMPARISONS(name, type, is_nan)                                                            \
    COMPARISON(name##_up, type, is_nan, 1)                                                         \
    COMPARISON(name##_down, type, is_nan, -1)

COMPARISONS(i32, int32_t, NEVER)
COMPARISONS(u32, uint32_t, NEVER)
COMPARISONS(f32, float, isnan)
COMPARISONS(i64, int64_t, NEVER)
COMPARISONS(u64, uint64_t, NEVER)
COMPARISONS(f64, double, isnan)

static const ws_sort_problem *problem_of(const ws_job *job) {
    return (const ws_sort_problem *)job->problem;
}

static bool create(ws_job *base, ws_error *error) {
    qsort_job *job = (qsort_job *)base;
    const ws_host_keys *input = &problem_of(base)->input;
    const ws_key_type type = problem_of(base)->order.type;
    if (input->count > MAX_KEYS)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "timing qsort on this many keys takes minutes");
    job->record_size = ws_key_size(type) * (input->values ? 2 : 1);
    job->records = ws_allocate(input->count, job->record_size, error);
    return job->records &&
           ws_host_keys_create(&job->result, type, input->count, input->values != NULL, error);
}

static void destroy(ws_job *base) {
    qsort_job *job = (qsort_job *)base;
    free(job->records);
    ws_host_keys_destroy(&job->result);
}

static bool load(ws_job *base, uint32_t round, ws_error *error) {
    (void)round;
    (void)error;
    qsort_job *job = (qsort_job *)base;
    const ws_host_keys *input = &problem_of(base)->input;
    const size_t key_size = ws_key_size(problem_of(base)->order.type);
    for (size_t i = 0; i < input->count; i++) {
        char *record = job->records + i * job->record_size;
        memcpy(record, (const char *)input->keys + i * key_size, key_size);
        if (input->values)
            memcpy(record + key_size, &input->values[i], sizeof input->values[i]);
    }
    return true;
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    (void)error;
    static const comparison comparisons[][2] = {
        {i32_up, i32_down}, {u32_up, u32_down}, {f32_up, f32_down},
        {i64_up, i64_down}, {u64_up, u64_down}, {f64_up, f64_down},
    };
    const qsort_job *job = (const qsort_job *)base;
    const ws_sort_order *order = &problem_of(base)->order;
    const double start = ws_now();
    for (size_t i = 0; i < order->segment_count; i++)
        qsort(job->records + order->offsets[i] * job->record_size,
              order->offsets[i + 1] - order->offsets[i], job->record_size,
              comparisons[order->type][order->descending]);
    *seconds = ws_now() - start;
    return true;
}

static bool verify(ws_job *base, ws_verdict *verdict, ws_error *error) {
    qsort_job *job = (qsort_job *)base;
    const size_t key_size = ws_key_size(problem_of(base)->order.type);
    for (size_t i = 0; i < job->result.count; i++) {
        const char *record = job->records + i * job->record_size;
        memcpy((char *)job->result.keys + i * key_size, record, key_size);
        if (job->result.values)
            memcpy(&job->result.values[i], record + key_size, sizeof job->result.values[i]);
    }
    return ws_sort_problem_verify((ws_sort_problem *)base->problem, &job->result, false, verdict,
                                  error);
}

static bool output(const ws_job *base, ws_array *result, ws_error *error) {
    return ws_sort_problem_output(problem_of(base), &((const qsort_job *)base)->result, result,
                                  error);
}

const ws_job_class ws_qsort_job_class = {
    .size = sizeof(qsort_job),
    .create = create,
    .destroy = destroy,
    .load = load,
    .run = run,
    .verify = verify,
    .output = output,
};
