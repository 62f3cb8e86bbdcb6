// The input of a sort.
#include "workloads/sort/workload.h"

#include "base/random.h"
#include "library/device.h"

#include <math.h>

// As with the words of a text, the r-th longest segment has 1/r of the longest one's keys. They
// come in a random order.
static void follow_power_law(uint32_t *offsets, size_t segments, size_t count, uint64_t seed) {
    double total = 0, so_far = 0;
    for (size_t i = 0; i < segments; i++) {
        const uint32_t other = ws_random_below(&seed, (uint32_t)i + 1);
        offsets[i + 1] = offsets[other + 1];
        offsets[other + 1] = (uint32_t)i + 1; // its rank, for now
        total += 1 / ((double)i + 1);
    }
    for (size_t i = 1; i < segments; i++) {
        so_far += 1.0 / offsets[i];
        offsets[i] = (uint32_t)(so_far / total * (double)count);
    }
}

static bool make_segments(ws_sort_problem *problem, const ws_task *task, ws_error *error) {
    const size_t segments = ws_task_value(task, WS_SORT_SEGMENTS), count = task->size.count;
    uint32_t *offsets = ws_allocate(segments + 1, sizeof *offsets, error);
    if (!offsets)
        return false;
    if (ws_task_value(task, WS_SORT_LENGTHS))
        follow_power_law(offsets, segments, count, task->seed);
    else
        for (size_t i = 0; i < segments; i++)
            offsets[i] = (uint32_t)(count * i / segments);
    offsets[segments] = (uint32_t)count;
    problem->order.offsets = problem->offsets = offsets;
    problem->order.segment_count = segments;
    return true;
}

static void find_extremes(ws_sort_problem *problem, const ws_array *input) {
    const ws_key_type type = problem->order.type;
    problem->least = INFINITY;
    problem->most = -INFINITY;
    for (size_t i = 0; i < input->rows; i++) {
        const double value = ws_number_value(type, ws_number_at(type, input->data, i));
        if (isfinite(value)) {
            problem->least = WS_MIN(problem->least, value);
            problem->most = WS_MAX(problem->most, value);
        }
    }
}

// Whole numbers from 1 to 99, each once before any comes again.
static void deal_small_keys(ws_array *keys, ws_key_type type, uint64_t seed) {
    enum { MOST = 99 };
    uint32_t deck[MOST];
    for (uint32_t i = 0; i < MOST; i++)
        deck[i] = i + 1;
    for (size_t i = 0; i < keys->rows; i++) {
        const uint32_t last = MOST - 1 - (uint32_t)(i % MOST),
                       drawn = ws_random_below(&seed, last + 1);
        const uint32_t key = deck[drawn];
        deck[drawn] = deck[last];
        deck[last] = key;
        ws_number_put(type, keys->data, i, ws_number_from(type, key));
    }
}

// A shuffle in which every aligned run of 2^k keys has one from each of 2^k equal ranges, so that a
// sorted run is an even sample of the whole. Each bit of the position, from the lowest, gives the
// next bit of the key from the top, flipped at random by the bits before it: Owen's scrambling.
static void deal_shuffled_keys(ws_array *keys, ws_key_type type, uint64_t seed) {
    const uint32_t bits = WS_MAX(ws_log2_up(keys->rows), 1), salt = (uint32_t)ws_random_next(&seed);
    for (uint32_t i = 0; i < keys->rows; i++) {
        uint32_t flipped = i + salt, key = 0;
        // In a product with an even number, each bit depends only on the bits below it.
        flipped ^= flipped * 0x6c50b47cu;
        flipped ^= flipped * 0xb82f1e52u;
        flipped ^= flipped * 0xc7afe638u;
        for (uint32_t bit = 0; bit < bits; bit++)
            key = key << 1 | (flipped >> bit & 1);
        // The spare bits are even too, for the radix sort, which starts with those.
        key = key << (31 - bits) | (flipped & ((1u << (31 - bits)) - 1));
        ws_number_put(type, keys->data, i, ws_number_from(type, key));
    }
}

static bool generate(const ws_task *task, ws_array *keys, ws_error *error) {
    if (!ws_array_allocate(keys, error))
        return false;
    if (ws_task_value(task, WS_SORT_PATTERN) == WS_SORT_SMALL)
        deal_small_keys(keys, ws_number_type_for(keys->element), task->seed);
    else if (ws_task_value(task, WS_SORT_PATTERN) == WS_SORT_SHUFFLED)
        deal_shuffled_keys(keys, ws_number_type_for(keys->element), task->seed);
    else
        ws_host_keys_generate(keys, ws_sort_pattern(task), task->seed);
    return true;
}

static bool make_input(ws_problem *problem, ws_key_type type, ws_error *error) {
    const ws_task *task = &problem->task;
    ws_array *input = &problem->input;
    *input = (ws_array){ws_number_element(type), .rows = task->size.count, .columns = 1};
    const bool is_made = task->files.count > 0 ? ws_problem_take_file(problem, task->files.inputs,
                                                                      WS_FLOATS_EXACT, input, error)
                                               : generate(task, input, error);
    if (!is_made || (ws_task_value(task, WS_SORT_PAIRS) && !ws_array_add_positions(input, error)))
        return false;
    for (size_t i = 0; input->positions && i < input->rows; i++)
        input->positions[i] = (uint32_t)i;
    return true;
}

bool ws_sort_create_problem(ws_problem *problem, ws_error *error) {
    ws_sort_problem *sort = WS_STATE(ws_sort_problem, problem->state);
    const ws_task *task = &problem->task;
    const ws_gl_info *gl = &problem->device.gl;
    sort->order.type = (ws_key_type)ws_task_value(task, WS_SORT_TYPE);
    sort->order.descending = ws_task_value(task, WS_SORT_DESCENDING);
    if (!ws_sort_device_choose(gl, (ws_sort_path)ws_task_value(task, WS_SORT_PATH), &sort->device,
                               error))
        return false;
    if (!ws_sort_check_count(gl, sort->order.type, task->size.count, "keys", error))
        return false;
    if (!make_input(problem, sort->order.type, error) || !make_segments(sort, task, error))
        return false;
    if (ws_task_value(task, WS_SORT_LENGTHS) && sort->order.segment_count == 1)
        ws_problem_add_note(problem, "--lengths makes no difference without --segments");
    find_extremes(sort, &problem->input);
    sort->in_order = ws_reference_is_sorted(&sort->order, &problem->input);
    return true;
}

void ws_sort_destroy_problem(ws_problem *problem) {
    ws_sort_problem *sort = WS_STATE(ws_sort_problem, problem->state);
    ws_array_free(&sort->expected);
    ws_array_free(&sort->accepted);
    free(sort->offsets);
}
