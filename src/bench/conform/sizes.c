#include "bench/conform/sizes.h"

#include "base/number.h"
#include "base/random.h"

#include <string.h>

// Sizes are bounded by how long the host would take over them. The large ones, which only a
// method's first setup gets, are those at which a GPU has all its passes and more groups than fit a
// row.
static const double usual_seconds = 0.04, large_seconds_on_cpu = 0.1, large_seconds_on_gpu = 3;
static const double most_bytes = 1e9; // making and checking more takes long, however easy the work
enum { USUAL_BITS = 18, LARGE_BITS = 25, SIDE_BITS = 14, REPEATS = 4 };

static bool has(const ws_size_list *list, ws_size size) {
    for (size_t i = 0; i < list->count; i++)
        if (memcmp(&list->items[i], &size, sizeof size) == 0)
            return true;
    return false;
}

void ws_size_list_add(ws_size_list *list, ws_size size) {
    if (list->count == WS_COUNT(list->items) || has(list, size))
        return;
    size_t place = list->count++;
    for (; place > 0 && ws_size_volume(list->items[place - 1]) > ws_size_volume(size); place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = size;
}

static bool is_within(ws_task task, ws_size size, double seconds) {
    task.size = size;
    return task.workload->host_seconds(&task) <= seconds &&
           task.workload->cost(&task).bytes <= most_bytes;
}

static uint64_t longest_on(const ws_task *task, size_t axis, bool is_large) {
    const bool is_count = ws_size_rank(task->workload->window_size) == 1;
    uint64_t length = UINT64_C(1) << (!is_count ? SIDE_BITS : is_large ? LARGE_BITS : USUAL_BITS);
    while (length > 1 && !is_within(*task, ws_size_on_line(task->workload, axis, length),
                                    is_large ? large_seconds_on_gpu : usual_seconds))
        length /= 2;
    return length;
}

static void add_around(ws_size_list *list, const ws_workload *workload, size_t axis,
                       uint64_t length) {
    for (uint64_t nearby = WS_MAX(length, 2) - 1; nearby <= length + 1; nearby++)
        ws_size_list_add(list, ws_size_on_line(workload, axis, nearby));
}

static bool add_line(ws_worker *worker, const ws_setup *setup, size_t axis, bool is_first,
                     ws_size_list *list, ws_error *error) {
    const ws_workload *workload = setup->task.workload;
    const uint64_t longest = longest_on(&setup->task, axis, is_first && worker->is_gpu);
    ws_edges edges;
    ws_worker_restart_clock(worker);
    if (!ws_worker_find_edges(worker, &setup->task, setup->method, axis, longest, &edges, error))
        return false;
    for (size_t i = 0; i < edges.count; i++)
        add_around(list, workload, axis, WS_MIN(edges.lasts[i], longest));
    // On a CPU, the three largest would take most of the time, so each gets only its hardest size.
    for (uint64_t power = 1; power <= longest; power *= 2)
        if (worker->is_gpu || power <= longest / 8)
            add_around(list, workload, axis, power);
        else
            ws_size_list_add(list, ws_size_on_line(workload, axis, power + 1));
    const ws_size fold = ws_size_on_line(workload, axis, edges.fold);
    if (is_first && edges.fold && edges.fold <= 1 << LARGE_BITS &&
        is_within(setup->task, fold, worker->is_gpu ? large_seconds_on_gpu : large_seconds_on_cpu))
        ws_size_list_add(list, fold);
    return true;
}

bool ws_choose_sizes(ws_worker *worker, const ws_setup *setup, ws_size_list *seen, uint64_t *random,
                     ws_size_list *chosen, ws_error *error) {
    const ws_workload *workload = setup->task.workload;
    const size_t rank = ws_size_rank(workload->window_size);
    ws_size_list all = {.count = 0};
    if (!add_line(worker, setup, WS_ALL_AXES, seen->count == 0, &all, error))
        return false;
    for (size_t axis = 0; rank > 1 && axis < rank; axis++)
        if (!add_line(worker, setup, axis, false, &all, error) && worker->fate)
            return false;
    if (workload->may_be_empty)
        ws_size_list_add(&all, (ws_size){0});
    chosen->count = 0;
    for (size_t part = 0; part < REPEATS; part++) { // one from each part of the range
        const size_t first = all.count * part / REPEATS, end = all.count * (part + 1) / REPEATS;
        ws_size_list_add(chosen,
                         all.items[first + ws_random_below(random, (uint32_t)(end - first))]);
    }
    for (size_t i = 0; i < all.count; i++) {
        if (!has(seen, all.items[i]))
            ws_size_list_add(chosen, all.items[i]);
        ws_size_list_add(seen, all.items[i]);
    }
    return true;
}
