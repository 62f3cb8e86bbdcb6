// For the four plain sorts: runs the passes on the device and on the host side by side, to find
// the first that goes wrong.
#include "workloads/sort/workload.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS = 1 << 18 };

typedef struct entry {
    uint64_t bits, rank;
    uint32_t value, segment;
} entry;

typedef struct twin {
    const ws_sort_job *job;
    size_t count;
    entry *now, *merged;
    uint32_t *splits, *words; // the host's, and room to read the device's anything
} twin;

static bool goes_before(const entry *a, const entry *b) {
    return a->segment != b->segment ? a->segment < b->segment : a->rank < b->rank;
}

static void merge_level(twin *host, size_t run) {
    for (size_t begin = 0; begin < host->count; begin += 2 * run) {
        const size_t middle = WS_MIN(begin + run, host->count),
                     end = WS_MIN(middle + run, host->count);
        for (size_t left = begin, right = middle, out = begin; out < end; out++) {
            const bool takes_left =
                right == end ||
                (left < middle && !goes_before(&host->now[right], &host->now[left]));
            host->splits[out] = (uint32_t)(left - begin);
            host->merged[out] = host->now[takes_left ? left++ : right++];
        }
    }
}

static void compare_and_swap(twin *host, const ws_sort_pass *pass) {
    for (size_t i = 0; i < host->count; i++) {
        const size_t partner = ws_bitonic_partner(pass, i);
        if (partner > i && partner < host->count &&
            goes_before(&host->now[partner], &host->now[i])) {
            const entry lower = host->now[i];
            host->now[i] = host->now[partner];
            host->now[partner] = lower;
        }
    }
}

static bool splits_agree(const twin *host, size_t stride) {
    ws_sort_job_read_table(host->job, 0, host->count, host->words);
    for (size_t i = stride; i < host->count; i += 2 * stride)
        if (host->words[i] != host->splits[i])
            return false;
    return true;
}

static bool keys_agree(const twin *host, size_t steps_done) {
    const ws_sort_params *params = &host->job->params;
    const ws_gl *gl = &host->job->sorter->gl;
    bool same = true;
    ws_guarded_read(ws_sort_job_keys(host->job, steps_done), gl, host->words);
    for (size_t i = 0; i < host->count; i++)
        same &= ws_key_bits(params->type, host->words, i) == host->now[i].bits;
    if (!params->values.buffer)
        return same;
    ws_guarded_read(ws_sort_job_values(host->job, steps_done), gl, host->words);
    for (size_t i = 0; i < host->count; i++)
        same &= host->words[i] == host->now[i].value;
    return same;
}

static bool pass_agrees(twin *host, size_t index) {
    const ws_sort_pass *pass = &host->job->sorter->plan.passes[index];
    if (pass->shader == WS_SHADER_BITONIC)
        compare_and_swap(host, pass);
    else if (pass->shader != WS_SHADER_COPY)
        merge_level(host, pass->args[WS_ARG_RUN_LENGTH]);
    if (pass->shader == WS_SHADER_TWO_PHASE_SEARCH)
        return splits_agree(host, pass->args[WS_ARG_STRIDE]);
    if (pass->from != pass->to && pass->shader != WS_SHADER_COPY)
        memcpy(host->now, host->merged, host->count * sizeof(entry));
    return keys_agree(host, index + 1);
}

bool ws_sort_diagnose(ws_job *base, ws_verdict *verdict, ws_error *error) {
    const ws_sort_job *job = (const ws_sort_job *)base;
    const ws_sort_problem *problem = (const ws_sort_problem *)base->problem;
    const ws_sort_order *order = &problem->order;
    const size_t count = job->params.count;
    if (job->params.method < WS_SORT_MERGE || job->params.method > WS_SORT_TWO_PHASE ||
        count > MOST_KEYS)
        return true;
    twin host = {job,
                 count,
                 ws_allocate(count, sizeof(entry), error),
                 ws_allocate(count, sizeof(entry), error),
                 ws_allocate(count, 4, error),
                 ws_allocate(count, 8, error)};
    bool ok = host.now && host.merged && host.splits && host.words &&
              base->method->class->load(base, 0, error);
    for (uint32_t i = 0, segment = 0; ok && i < count; i++) {
        while (order->offsets[segment + 1] <= i)
            segment++;
        const uint64_t bits = ws_key_bits(order->type, problem->input.keys, i);
        host.now[i] = (entry){bits, ws_key_rank(order->type, order->descending, bits), i, segment};
    }
    for (size_t i = 0; ok && i < base->step_count; i++) {
        ok = base->method->class->step(base, i, error);
        if (ok && !pass_agrees(&host, i)) {
            ws_label_append(&verdict->message,
                            "; pass %zu (%s) is the first that differs from the host's", i + 1,
                            ws_sort_explain(&job->sorter->plan, i).label.text);
            break;
        }
    }
    free(host.now);
    free(host.merged);
    free(host.splits);
    free(host.words);
    return ok;
}
