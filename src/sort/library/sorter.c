// Runs plans: scratch memory, bindings and dispatches.
#include "sort/library/sorter.h"

#include "base/number.h"
#include "gl/buffer.h"
#include "gl/state.h"
#include "sort/library/pacing.h"

// The binding points of common.glsl.
enum { KEYS_IN, KEYS_OUT, VALUES_IN, VALUES_OUT, SEGMENTS_IN, SEGMENTS_OUT, WORK, COUNT };

// Where shaders find one array.
typedef struct binding {
    ws_gl_range range;
    uint32_t first;
} binding;

static bool reserve(ws_sorter *sorter, size_t kind, size_t size, const char *label,
                    ws_error *error) {
    ws_scratch *scratch = &sorter->scratch[kind];
    if (size <= scratch->size)
        return true;
    ws_gl_buffer_destroy(&sorter->gl, &scratch->buffer);
    scratch->buffer = ws_gl_buffer_create(&sorter->gl, size, label, error);
    scratch->size = scratch->buffer ? size : 0;
    return scratch->buffer != 0;
}

bool ws_sorter_provide(ws_sorter *sorter, ws_error *error) {
    const ws_sort_plan *plan = &sorter->plan;
    for (size_t i = 0; i < plan->pass_count; i++) {
        sorter->pass_programs[i] = ws_sort_programs_get(
            &sorter->programs, &sorter->gl, &sorter->sources, plan, &plan->passes[i], error);
        if (!sorter->pass_programs[i])
            return false;
    }
    const size_t count = plan->uses_scratch ? plan->count : 0;
    const size_t label_bytes = plan->uses_labels ? 4 * count : 0;
    return reserve(sorter, WS_SCRATCH_KEYS, count * ws_key_size(plan->variant.type), "scratch keys",
                   error) &&
           reserve(sorter, WS_SCRATCH_VALUES, plan->variant.pairs ? 4 * count : 0, "scratch values",
                   error) &&
           reserve(sorter, WS_SCRATCH_LABELS, label_bytes, "segment labels", error) &&
           reserve(sorter, WS_SCRATCH_LABELS + 1, label_bytes, "segment labels", error) &&
           reserve(sorter, WS_SCRATCH_WORK, 4 * plan->work_words, "sort tables", error);
}

bool ws_sorter_prepare(ws_sorter *sorter, const ws_sort_params *params, ws_error *error) {
    if (!ws_sorter_begin(sorter, params, NULL, error))
        return false;
    ws_sort_plan_build(&sorter->plan);
    return ws_sorter_provide(sorter, error);
}

static binding of_caller(const ws_sorter *sorter, ws_buffer_ref at, size_t count, size_t size) {
    const size_t lead = at.offset % sorter->info.offset_alignment;
    return (binding){{at.buffer, (GLint64)(at.offset - lead), (GLint64)(lead + count * size)},
                     (uint32_t)(lead / size)};
}

static binding of_scratch(const ws_sorter *sorter, size_t kind) {
    return (binding){.range.buffer = sorter->scratch[kind].buffer};
}

static void find_bindings(const ws_sorter *sorter, const ws_sort_pass *pass, binding *slots) {
    const ws_sort_params *params = &sorter->params;
    const binding keys[] = {
        of_caller(sorter, params->keys, params->count, ws_key_size(params->type)),
        of_scratch(sorter, WS_SCRATCH_KEYS)};
    const binding values[] = {of_caller(sorter, params->values, params->count, 4),
                              of_scratch(sorter, WS_SCRATCH_VALUES)};
    const bool reads_labels = sorter->plan.uses_labels && pass->shader != WS_SHADER_RADIX_LABEL;
    slots[KEYS_IN] = keys[pass->from];
    slots[KEYS_OUT] = keys[pass->to];
    slots[VALUES_IN] = values[pass->from];
    slots[VALUES_OUT] = values[pass->to];
    slots[SEGMENTS_IN] =
        reads_labels ? of_scratch(sorter, WS_SCRATCH_LABELS + (size_t)pass->from)
                     : of_caller(sorter, params->segment_offsets, params->segment_count + 1, 4);
    slots[SEGMENTS_OUT] = of_scratch(sorter, WS_SCRATCH_LABELS + (size_t)pass->to);
    slots[WORK] = sorter->result.buffer ? of_caller(sorter, sorter->result, 2, 4)
                                        : of_scratch(sorter, WS_SCRATCH_WORK);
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
