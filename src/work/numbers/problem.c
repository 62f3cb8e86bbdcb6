// The input, and the options that choose it.
#include "work/numbers/numbers.h"

#include "base/cancel.h"
#include "base/random.h"
#include "library/device.h"

#include <float.h>
#include <math.h>

enum { DIGITS, RANDOM, ONES, RAMP, CANCELLING };

const char *const ws_number_patterns[] = {"digits", "random", "ones", "ramp", "cancelling", NULL};
const char *const ws_sort_path_names[] = {"auto", "subgroup", "core", "software", NULL};
const char *const ws_operation_names[] = {"sum", "min", "max", NULL};

static uint8_t exact_types_of_results(ws_exact_types exact_types, ws_operation operation,
                                      bool is_running) {
    if (operation == WS_OP_SUM)
        return is_running ? exact_types.running_sums : exact_types.total;
    return exact_types.has_subnormals ? 1 << WS_KEY_F64 : exact_types.values;
}

ws_key_type ws_numbers_implied_type(const ws_task *task, ws_operation operation, bool is_running) {
    if (task->files.count == 0)
        return WS_KEY_I32;
    const ws_input *file = task->files.inputs;
    const uint8_t exact_types = exact_types_of_results(file->exact_types, operation, is_running);
    const ws_key_type own = ws_number_type_for(file->array.element);
    if (ws_key_is_float(own))
        return ws_holds(exact_types, WS_KEY_F32) ? WS_KEY_F32 : WS_KEY_F64;
    if (!ws_key_is_signed(own))
        return ws_holds(exact_types, WS_KEY_U32) ? WS_KEY_U32 : WS_KEY_U64;
    if (ws_holds(exact_types, WS_KEY_I32))
        return WS_KEY_I32;
    return !ws_holds(exact_types, WS_KEY_I64) && ws_holds(exact_types, WS_KEY_U64) ? WS_KEY_U64
                                                                                   : WS_KEY_I64;
}

ws_cost ws_numbers_cost(const ws_task *task, double moved) {
    const ws_key_type type = (ws_key_type)ws_task_value(task, WS_NUMBERS_TYPE);
    const ws_peak of_floats = type == WS_KEY_F32 ? WS_PEAK_FP32 : WS_PEAK_FP64;
    return (ws_cost){(double)ws_key_size(type) * moved, (double)task->size.count,
                     .arithmetic = ws_key_is_float(type) ? of_floats : WS_PEAK_INT32};
}

bool ws_numbers_size_of_file(const ws_input *file, ws_size *size, ws_error *error) {
    *size = (ws_size){.count = ws_array_count(&file->array)};
    return file->array.rows <= 1 || file->array.columns <= 1 ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "%s is %zux%zu, and this workload takes one row or one column; choose one with "
                   "--column N",
                   file->name, file->array.rows, file->array.columns);
}

double ws_numbers_host_seconds(const ws_task *task) {
    return 1.5e-9 * (double)task->size.count;
}

static uint64_t generated(int pattern, ws_key_type type, uint32_t index, uint64_t random) {
    const bool is_long = ws_key_size(type) == 8;
    if (pattern == RANDOM && !ws_key_is_float(type)) // over the type's whole range
        return random;
    if (pattern == RANDOM) // from -1 to 1
        return ws_number_from(type, is_long ? (double)(int64_t)random * 0x1p-63
                                            : (int32_t)random * 0x1p-31);
    double whole = pattern == ONES ? 1 : 1 + (double)((random >> 32) * 9 >> 32);
    if (pattern == RAMP)
        whole = index + 1.0;
    if (pattern == CANCELLING) // terms so large that a float only just holds the digit too
        whole += (index % 2 ? -1 : 1) * (is_long ? 5e15 : 1e7);
    return ws_number_from(type, whole);
}

static bool generate(ws_problem *problem, const ws_numbers *numbers, ws_error *error) {
    if (!ws_array_allocate(&problem->input, error))
        return false;
    const int pattern = (int)ws_task_value(&problem->task, WS_NUMBERS_PATTERN);
    const ws_key_type type = numbers->params.type;
    uint64_t state = problem->task.seed;
    state = ws_random_next(&state);
    for (uint32_t i = 0; i < numbers->params.count && (i % 65536 || !ws_cancelled()); i++)
        ws_number_put(type, problem->input.data, i,
                      generated(pattern, type, i, ws_random_next(&state)));
    return true;
}

static bool examine_sums(const ws_problem *problem, ws_numbers *numbers, ws_error *error) {
    const ws_key_type type = numbers->params.type;
    double magnitude = 0;
    size_t repeats = 0;
    for (size_t i = 0; i < numbers->params.count; i++) {
        const uint64_t bits = ws_number_at(type, problem->input.data, i);
        const double size = fabs(ws_number_value(type, bits));
        magnitude += size;
        numbers->hides_wrong_index |= size == 0;
        repeats += i > 0 && bits == ws_number_at(type, problem->input.data, i - 1);
    }
    numbers->hides_wrong_index |= 4 * repeats > numbers->params.count;
    if (!ws_key_is_float(type)) {
        numbers->wraps = magnitude > INT32_MAX &&
                         !ws_holds(exact_types_of_results(ws_find_exact_types(&problem->input),
                                                          WS_OP_SUM, numbers->is_running),
                                   type);
        return true;
    }
    numbers->is_exact = ws_sums_are_exact(&problem->input, type);
    return magnitude < 0.99 * (type == WS_KEY_F32 ? FLT_MAX : DBL_MAX) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "the sums of these numbers may overflow FP%zu, so they cannot be checked; scale "
                   "them down",
                   8 * ws_key_size(type));
}

bool ws_numbers_create(ws_problem *problem, ws_error *error) {
    ws_numbers *numbers = WS_STATE(ws_numbers, problem->state);
    const ws_task *task = &problem->task;
    const ws_gl_info *gl = &problem->device.gl;
    const ws_key_type type = (ws_key_type)ws_task_value(task, WS_NUMBERS_TYPE);
    const ws_label things = ws_format("%s elements", ws_number_types[type]);
    if (!ws_numbers_check_type(gl, type, error) ||
        !ws_sort_check_count(gl, type, task->size.count, things.text, error) ||
        !ws_sort_device_choose(gl, (ws_sort_path)ws_task_value(task, WS_NUMBERS_PATH),
                               &numbers->device, error))
        return false;
    numbers->params.type = type;
    numbers->params.count = (uint32_t)task->size.count;
    problem->input = (ws_array){ws_number_element(type), .rows = task->size.count, .columns = 1};
    numbers->result_count = numbers->is_running ? task->size.count : 1;
    numbers->is_exact = true;
    const bool is_made = task->files.count > 0
                             ? ws_problem_take_file(problem, task->files.inputs, WS_FLOATS_FINITE,
                                                    &problem->input, error)
                             : generate(problem, numbers, error);
    if (!is_made ||
        (numbers->params.operation == WS_OP_SUM && !examine_sums(problem, numbers, error)))
        return false;
    if (!numbers->wraps)
        return true;
    const bool is_whole_file =
        task->files.count > 0 && task->size.count == ws_array_count(&task->files.inputs->array);
    if (is_whole_file && !task->options[WS_NUMBERS_TYPE].is_given)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "%s: the sum does not fit in %s; --type f64 rounds it, and --type %s "
                       "lets it wrap",
                       task->files.inputs->name, ws_number_types[type], ws_number_types[type]);
    ws_problem_add_note(problem, "the sum passes %zu bits, and wraps around",
                        8 * ws_key_size(type));
    return true;
}

bool ws_numbers_inspect(ws_problem *problem, ws_error *error) {
    (void)error;
    if (ws_fall_back_if_unsound(&problem->machine->context->gl, &problem->device.gl,
                                &WS_STATE(ws_numbers, problem->state)->device, WS_PROBE_TEAMS))
        ws_problem_add_note(
            problem, "the driver's subgroups failed their check, so tuned takes the core path");
    return true;
}
