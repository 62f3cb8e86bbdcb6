// ws_reduce, ws_scan and ws_select.
#include "library/sorter.h"

enum { MOST_ELEMENT_BYTES = 4096 };

static bool check_element_count(size_t count, ws_error *error) {
    return count <= WS_SORT_MAX_COUNT ||
           WS_FAIL(error, WS_ERROR_LIMIT, "the count is %s, and at most 2^30 is allowed",
                   ws_format_count(count).text);
}

static bool check_numbers(const ws_sorter *sorter, ws_key_type type, size_t count,
                          ws_error *error) {
    if ((unsigned)type > WS_KEY_F64)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_key_type", (int)type);
    return ws_numbers_check_type(&sorter->info, type, error) && check_element_count(count, error);
}

static ws_call_array numbers_at(const char *field, const char *buffer, ws_buffer_ref at,
                                ws_key_type type, uint64_t count, ws_array_use use) {
    const uint32_t size = (uint32_t)ws_key_size(type);
    return (ws_call_array){field, buffer, at, size * count, size, use, true};
}

static ws_call_array words_at(const char *field, const char *buffer, ws_buffer_ref at,
                              uint64_t bytes, ws_array_use use) {
    return (ws_call_array){field, buffer, at, bytes, 4, use, true};
}

static ws_call_array device_count_at(ws_buffer_ref at) {
    return (ws_call_array){"device_count", WS_NUMBERS_COUNT, at, 4, 4, .use = WS_ARRAY_COUNT_IN};
}

// Starts a plan with the caller's arrays. All five places are taken, so that scratch buffers come
// at the same indices as a sort's, and share its memory.
static void begin_plan(ws_plan *plan, const ws_call *call) {
    ws_plan_clear(plan);
    for (const ws_call_array *array = call->arrays; array < call->arrays + WS_CALL_ARRAYS; array++)
        ws_plan_add_buffer(plan,
                           (ws_buffer){array->field ? array->buffer : "nothing",
                                       (size_t)array->bytes, .element_size = array->alignment});
}

static ws_numbers_params numbers_in(const ws_call *call) {
    ws_numbers_params numbers = call->numbers;
    numbers.count = (uint32_t)call->count;
    numbers.is_misaligned = call->is_misaligned;
    return numbers;
}

static void plan_reduce_call(ws_plan *plan, const ws_sort_device *device, const ws_call *call) {
    const ws_numbers_params numbers = numbers_in(call);
    begin_plan(plan, call);
    ws_plan_reduce(plan, device, &numbers);
}

bool ws_describe_reduce(const ws_sorter *sorter, const ws_reduce_params *params, ws_call *call,
                        ws_error *error) {
    if (!check_numbers(sorter, params->type, params->count, error))
        return false;
    if ((unsigned)params->operation > WS_OP_MAX)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_operation",
                       (int)params->operation);
    *call = (ws_call){
        {numbers_at("input", WS_NUMBERS_INPUT, params->input, params->type, params->count,
                    WS_ARRAY_READ),
         numbers_at("result", WS_NUMBERS_RESULT, params->result, params->type, 1, WS_ARRAY_WRITTEN),
         device_count_at(params->device_count)},
        plan_reduce_call,
        params->count,
        .is_misaligned = params->input.offset % (4 * ws_key_size(params->type)) != 0,
        .numbers = {params->type, params->operation,
                    .has_device_count = params->device_count.buffer != 0}};
    return true;
}

// A tile may read another's input again, after that one has written its sums. So a scan in place
// starts from a copy.
static void plan_scan_call(ws_plan *plan, const ws_sort_device *device, const ws_call *call) {
    const ws_numbers_params numbers = numbers_in(call);
    begin_plan(plan, call);
    if (call->count == 0)
        return;
    const size_t bytes = ws_numbers_bytes(&numbers);
    ws_plan_add_buffer(plan, (ws_buffer){call->is_in_place ? WS_NUMBERS_INPUT : "nothing",
                                         .size = call->is_in_place ? bytes : 0});
    if (call->is_in_place)
        ws_plan_copy(plan, WS_NUMBERS_RESULT, WS_NUMBERS_INPUT, call->count,
                     ws_key_size(numbers.type));
    ws_plan_scan(plan, device, &numbers);
}

bool ws_describe_scan(const ws_sorter *sorter, const ws_scan_params *params, ws_call *call,
                      ws_error *error) {
    if (!check_numbers(sorter, params->type, params->count, error))
        return false;
    const ws_buffer_ref input = params->input, output = params->output;
    *call = (ws_call){{numbers_at("output", WS_NUMBERS_RESULT, output, params->type, params->count,
                                  WS_ARRAY_WRITTEN),
                       device_count_at(params->device_count)},
                      plan_scan_call,
                      params->count,
                      .is_misaligned =
                          (input.offset | output.offset) % (4 * ws_key_size(params->type)) != 0,
                      .numbers = {params->type, .is_exclusive = params->exclusive,
                                  .has_device_count = params->device_count.buffer != 0},
                      .is_in_place = input.buffer && input.buffer == output.buffer &&
                                     input.offset == output.offset};
    if (!call->is_in_place)
        call->arrays[2] = numbers_at("input", WS_NUMBERS_INPUT, input, params->type, params->count,
                                     WS_ARRAY_READ);
    return true;
}

static void plan_select_call(ws_plan *plan, const ws_sort_device *device, const ws_call *call) {
    ws_selection selection = call->selection;
    selection.count = (uint32_t)call->count;
    begin_plan(plan, call);
    ws_plan_select(plan, device, &selection);
}

bool ws_describe_select(const ws_select_params *params, ws_call *call, ws_error *error) {
    const size_t size = params->element_size ? params->element_size : 4;
    const size_t stride = params->flag_stride ? params->flag_stride : 4;
    if (size % 4 || size > MOST_ELEMENT_BYTES)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "element_size is %zu, and must be a multiple of 4 up to %d", size,
                       MOST_ELEMENT_BYTES);
    if (size > 4 && !params->input.buffer && params->count > 0)
        return WS_FAIL(
            error, WS_ERROR_ARGUMENT,
            "input.buffer is 0, which selects positions of 4 bytes, but element_size is %zu", size);
    if (stride % 4 || stride > WS_SORT_MAX_COUNT)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "flag_stride is %zu, and must be a multiple of 4 up to 2^30", stride);
    if (!check_element_count(params->count, error))
        return false;
    const uint64_t bytes = (uint64_t)params->count * size;
    *call = (ws_call){
        {{"input", WS_NUMBERS_INPUT, params->input, bytes, .alignment = 4},
         words_at("flags", WS_SELECT_FLAGS, params->flags, ws_array_bytes(params->count, 4, stride),
                  WS_ARRAY_READ),
         words_at("output", WS_NUMBERS_RESULT, params->output, bytes, WS_ARRAY_WRITTEN),
         words_at("selected_count", WS_SELECT_COUNT, params->selected_count, 4, WS_ARRAY_COUNT_OUT),
         device_count_at(params->device_count)},
        plan_select_call,
        params->count,
        .selection = {.words = params->input.buffer ? (uint32_t)size / 4 : 0,
                      .flag_stride = (uint32_t)stride / 4,
                      .flag_mask = params->flag_mask ? params->flag_mask : UINT32_MAX,
                      .has_device_count = params->device_count.buffer != 0}};
    return true;
}

bool ws_reduce(ws_sorter *sorter, const ws_reduce_params *params, ws_error *error) {
    ws_call call;
    if (!ws_sorter_accepts(sorter, params, error) ||
        !ws_describe_reduce(sorter, params, &call, error))
        return false;
    return ws_sorter_run(sorter, &call, error);
}

bool ws_scan(ws_sorter *sorter, const ws_scan_params *params, ws_error *error) {
    ws_call call;
    if (!ws_sorter_accepts(sorter, params, error) ||
        !ws_describe_scan(sorter, params, &call, error))
        return false;
    return ws_sorter_run(sorter, &call, error);
}

bool ws_select(ws_sorter *sorter, const ws_select_params *params, ws_error *error) {
    ws_call call;
    if (!ws_sorter_accepts(sorter, params, error) || !ws_describe_select(params, &call, error))
        return false;
    return ws_sorter_run(sorter, &call, error);
}
