// OpenGL ES promises a shader only four storage blocks, and the sorts have eight. On such a device
// the keys' two sides and the work tables keep theirs, and all other arrays share the fourth. The
// caller's arrays are copied there first, and the values are copied back at the end.
#include "library/call.h"

static const char shared_words[] = "the values, segments and count";

static const ws_sort_buffer packed_buffers[] = {WS_BUFFER_VALUES,       WS_BUFFER_OFFSETS,
                                                WS_BUFFER_DEVICE_COUNT, WS_BUFFER_SCRATCH_VALUES,
                                                WS_BUFFER_LABELS,       WS_BUFFER_SCRATCH_LABELS};

static void rebind(const ws_plan *plan, ws_pass *pass, const size_t starts[WS_MAX_BUFFERS]) {
    static const uint8_t bindings[WS_SORT_BINDINGS] = {0, 1, 3, 3, 3, 3, 2, 3}; // as in common.glsl
    pass->bindings = bindings;
    for (size_t i = WS_VALUES_IN; i < WS_SORT_BINDINGS; i++) {
        if (i == WS_WORK)
            continue;
        pass->args[i].value = starts[ws_plan_find(plan, pass->args[i].buffer)];
        pass->args[i].buffer = shared_words;
    }
}

static void move_last_pass_first(ws_plan *plan) {
    if (plan->failed)
        return;
    const ws_pass last = plan->passes[plan->pass_count - 1];
    memmove(plan->passes + 1, plan->passes, (plan->pass_count - 1) * sizeof last);
    plan->passes[0] = last;
}

void ws_sort_share_blocks(ws_plan *plan, const ws_sort_device *device) {
    if (!device->has_few_blocks || plan->pass_count == 0)
        return;
    size_t starts[WS_MAX_BUFFERS] = {0}, words = 0;
    for (size_t i = 0; i < WS_COUNT(packed_buffers); i++) {
        starts[packed_buffers[i]] = words;
        words += plan->buffers[packed_buffers[i]].size / 4;
    }
    for (size_t i = 0; i < plan->pass_count; i++)
        rebind(plan, &plan->passes[i], starts);
    ws_plan_add_buffer(plan, (ws_buffer){shared_words, .size = 4 * WS_MAX(words, 1)});

    for (size_t i = 0; i < WS_COUNT(packed_buffers); i++) {
        ws_buffer *buffer = &plan->buffers[packed_buffers[i]];
        if (packed_buffers[i] >= WS_BUFFER_SCRATCH_KEYS)
            buffer->size = 0;
        if (buffer->size == 0)
            continue;
        ws_pass *copy = ws_plan_copy(plan, buffer->name, shared_words, buffer->size / 4, 4);
        copy->args[1].value = starts[packed_buffers[i]];
        if (packed_buffers[i] != WS_BUFFER_VALUES) // However few keys are live, all offsets count.
            copy->live = (ws_live_grid){0};
        move_last_pass_first(plan);
    }
    const ws_buffer *values = &plan->buffers[WS_BUFFER_VALUES];
    if (values->size > 0 && plan->buffers[WS_BUFFER_CHECK_RESULT].size == 0)
        ws_plan_copy(plan, shared_words, values->name, values->size / 4, 4);
}
