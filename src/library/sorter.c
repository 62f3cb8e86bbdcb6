// Runs plans: scratch memory, bindings and dispatches.
#include "library/sorter.h"

#include "base/number.h"
#include "gpu/gl/buffer.h"
#include "gpu/gl/state.h"
#include "library/pacing.h"

// The binding points of common.glsl.
enum { KEYS_IN, KEYS_OUT, VALUES_IN, VALUES_OUT, SEGMENTS_IN, SEGMENTS_OUT, WORK, COUNT };

// Where shaders find one array.
typedef struct binding {
    ws_gl_range range;
    uint32_t first;
} binding;

size_t ws_sorter_scratch_needed(const ws_sorter *sorter, ws_scratch_kind kind) {
    const ws_sort_plan *plan = &sorter->plan;
    const size_t count = plan->uses_scratch ? plan->count : 0;
    switch (kind) {
    case WS_SCRATCH_KEYS: return count * ws_key_size(plan->variant.type);
    case WS_SCRATCH_VALUES: return plan->variant.pairs ? 4 * count : 0;
    case WS_SCRATCH_WORK: return 4 * plan->work_words;
    default: return plan->uses_labels ? 4 * count : 0;
    }
}

const char *ws_scratch_name(ws_scratch_kind kind) {
    static const char *const names[WS_SCRATCH_COUNT] = {"the scratch keys", "the scratch values",
                                                        "the segment labels", "the scratch labels",
                                                        "the work tables"};
    return names[kind];
}

static bool reserve(ws_sorter *sorter, ws_scratch_kind kind, ws_error *error) {
    ws_scratch *scratch = &sorter->scratch[kind];
    const size_t size = ws_sorter_scratch_needed(sorter, kind);
    if (size <= scratch->size)
        return true;
    ws_gl_buffer_destroy(&sorter->gl, &scratch->buffer);
    const GLuint buffer = ws_gl_buffer_create(&sorter->gl, size, ws_scratch_name(kind), error);
    *scratch = (ws_scratch){.buffer = buffer, .size = buffer ? size : 0};
    return buffer != 0;
}

bool ws_sorter_provide(ws_sorter *sorter, ws_error *error) {
    const ws_sort_plan *plan = &sorter->plan;
    for (size_t i = 0; i < plan->pass_count; i++) {
        sorter->pass_programs[i] = ws_sort_programs_get(
            &sorter->programs, &sorter->gl, &sorter->sources, plan, &plan->passes[i], error);
        if (!sorter->pass_programs[i])
            return false;
    }
    for (ws_scratch_kind kind = 0; kind < WS_SCRATCH_COUNT; kind++)
        if (!reserve(sorter, kind, error))
            return false;
    return true;
}

bool ws_sorter_prepare(ws_sorter *sorter, const ws_sort_params *params, ws_error *error) {
    if (!ws_sorter_begin(sorter, params, NULL, error))
        return false;
    ws_sort_plan_build(&sorter->plan);
    return ws_sorter_provide(sorter, error);
}

static binding with_margin(const ws_sorter *sorter, ws_buffer_ref at, size_t count, size_t size,
                           size_t margin) {
    const size_t lead = margin + (at.offset - margin) % sorter->info.offset_alignment;
    const size_t bytes = lead + count * size + margin;
    return (binding){{at.buffer, (GLint64)(at.offset - lead), (GLint64)bytes},
                     (uint32_t)(lead / size)};
}

static binding of_caller(const ws_sorter *sorter, ws_buffer_ref at, size_t count, size_t size) {
    return with_margin(sorter, at, count, size, 0);
}

static binding of_scratch(const ws_sorter *sorter, size_t kind, size_t element_size) {
    const ws_scratch *scratch = &sorter->scratch[kind];
    return (binding){{.buffer = scratch->buffer}, (uint32_t)(scratch->margin / element_size)};
}

// Shaders index tables and labels from 0, so only the margin after them can be bound.
static binding of_table(const ws_sorter *sorter, size_t kind) {
    const ws_scratch *scratch = &sorter->scratch[kind];
    return (binding){.range = {scratch->buffer, (GLint64)scratch->margin,
                               (GLint64)(scratch->size + scratch->margin)}};
}

static void find_bindings(const ws_sorter *sorter, const ws_sort_pass *pass, binding *slots) {
    const ws_sort_params *params = &sorter->params;
    const size_t key_size = ws_key_size(params->type);
    const binding keys[] = {
        with_margin(sorter, params->keys, params->count, key_size, sorter->key_margin),
        of_scratch(sorter, WS_SCRATCH_KEYS, key_size)};
    const binding values[] = {
        with_margin(sorter, params->values, params->count, 4, sorter->value_margin),
        of_scratch(sorter, WS_SCRATCH_VALUES, 4)};
    const bool reads_labels = sorter->plan.uses_labels && pass->shader != WS_SHADER_RADIX_LABEL;
    slots[KEYS_IN] = keys[pass->from];
    slots[KEYS_OUT] = keys[pass->to];
    slots[VALUES_IN] = values[pass->from];
    slots[VALUES_OUT] = values[pass->to];
    slots[SEGMENTS_IN] =
        reads_labels ? of_table(sorter, WS_SCRATCH_LABELS + (size_t)pass->from)
                     : of_caller(sorter, params->segment_offsets, params->segment_count + 1, 4);
    slots[SEGMENTS_OUT] = of_table(sorter, WS_SCRATCH_LABELS + (size_t)pass->to);
    slots[WORK] = sorter->result.buffer ? of_caller(sorter, sorter->result, 2, 4)
                                        : of_table(sorter, WS_SCRATCH_WORK);
    // Shaders always declare the count's buffer, so something must be bound in its place.
    slots[COUNT] =
        params->device_count.buffer ? of_caller(sorter, params->device_count, 1, 4) : keys[0];
}

static void set_wide(const ws_gl *gl, GLint location, uint64_t value) {
    if (location >= 0)
        gl->Uniform2ui(location, (GLuint)value, (GLuint)(value >> 32));
}

static void set_word(const ws_gl *gl, GLint location, uint32_t value) {
    if (location >= 0)
        gl->Uniform1ui(location, value);
}

static void set_up_pass(const ws_sorter *sorter, const ws_sort_pass *pass,
                        const ws_sort_program *program) {
    const ws_gl *gl = &sorter->gl;
    const ws_sort_plan *plan = &sorter->plan;
    binding slots[WS_GL_STORAGE_SLOTS];
    GLuint first[WS_GL_STORAGE_SLOTS];
    find_bindings(sorter, pass, slots);
    for (GLuint slot = 0; slot < WS_GL_STORAGE_SLOTS; slot++) {
        if (slots[slot].range.buffer)
            ws_gl_bind_storage(gl, slot, slots[slot].range);
        first[slot] = slots[slot].first;
    }

    gl->UseProgram(program->name);
    gl->Uniform1uiv(program->first, WS_GL_STORAGE_SLOTS, first);
    set_word(gl, program->max_count, plan->count);
    set_word(gl, program->count_on_device, sorter->params.device_count.buffer != 0);
    set_word(gl, program->segment_count, plan->segment_count);
    set_wide(gl, program->bit_mask,
             (UINT64_MAX >> (64 - plan->end_bit)) & (UINT64_MAX << plan->begin_bit));
    set_wide(gl, program->operand, sorter->operand);
    for (size_t i = 0; i < WS_ARG_COUNT; i++)
        set_word(gl, program->args[i], pass->args[i]);
}

// The most work groups of one dispatch. Folded into rows they come out even, because a surplus
// group would repeat the work of the next dispatch.
static uint32_t slice_groups(const ws_sorter *sorter, double group_cost) {
    const uint32_t row = sorter->info.max_groups[0];
    const uint32_t groups = (uint32_t)WS_MIN(sorter->job_cost / group_cost, WS_SORT_MAX_COUNT);
    return groups > row ? groups - groups % row : WS_MAX(groups, 1);
}

static void dispatch(ws_sorter *sorter, uint32_t groups, double cost) {
    const ws_gl *gl = &sorter->gl;
    if (sorter->queued_cost > 0 && sorter->queued_cost + cost > sorter->job_cost) {
        gl->Flush();
        sorter->queued_cost = 0;
    }
    sorter->queued_cost += cost;
    const uint64_t rows = ws_divide_up(groups, sorter->info.max_groups[0]);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    gl->DispatchCompute((GLuint)ws_divide_up(groups, rows), (GLuint)rows, 1);
}

static void run_pass(ws_sorter *sorter, const ws_sort_pass *pass, const ws_sort_program *program) {
    if (pass->groups == 0)
        return;
    set_up_pass(sorter, pass, program);
    const double group_cost = ws_sort_group_cost(&sorter->plan, pass);
    // An edited shader that does not read first_group cannot be split.
    const uint32_t slice =
        program->first_group < 0 ? pass->groups : slice_groups(sorter, group_cost);
    for (uint32_t first = 0; first < pass->groups; first += slice) {
        const uint32_t groups = WS_MIN(slice, pass->groups - first);
        set_word(&sorter->gl, program->first_group, first);
        dispatch(sorter, groups, WS_SORT_DISPATCH_COST + groups * group_cost);
    }
}

void ws_sorter_run(ws_sorter *sorter, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
        run_pass(sorter, &sorter->plan.passes[i], sorter->pass_programs[i]);
}
