// A sorter's life, its scratch memory, and how it serves a call.
#include "library/sorter.h"

#include "base/random.h"
#include "gpu/gl/objects.h"
#include "library/device.h"

static bool set_up(ws_sorter *sorter, const ws_sorter_params *params, ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    if (!ws_gl_load(&sorter->gl, params->get_proc_address, error))
        return false;
    sorter->random = (uintptr_t)sorter;
    sorter->info = ws_gl_describe(gl);
    sorter->dispatcher = (ws_gl_dispatcher){gl,
                                            &sorter->info,
                                            {ws_sort_files, .is_for_es = ws_gl_is_es(gl)},
                                            .job_cost = WS_GL_JOB_COST};
    if (!ws_sort_device_choose(&sorter->info, params->path, &sorter->device, error))
        return false;
    ws_fall_back_if_unsound(gl, &sorter->info, &sorter->device, WS_PROBE_SORTS);
    return ws_context_mark_create(gl, &sorter->mark, error);
}

ws_sorter *ws_sorter_create(const ws_sorter_params *params, ws_error *error) {
    if (!params || !params->get_proc_address || (unsigned)params->path > WS_PATH_SOFTWARE) {
        ws_error_set(error, WS_ERROR_ARGUMENT, "a sorter needs get_proc_address and a valid path");
        return NULL;
    }
    ws_sorter *sorter = ws_allocate(1, sizeof *sorter, error);
    if (!sorter)
        return NULL;
    if (set_up(sorter, params, error))
        return sorter;
    free(sorter);
    return NULL;
}

static void release_sorter(ws_sorter *sorter, bool is_in_its_context) {
    ws_gl_dispatcher_free(&sorter->dispatcher, is_in_its_context);
    if (is_in_its_context)
        sorter->gl.DeleteShader(sorter->mark.shader);
    ws_plan_free(&sorter->plan);
    free(sorter);
}

void ws_sorter_destroy(ws_sorter *sorter) {
    // Trimming fails in another context, where the same names belong to someone else's objects.
    if (sorter)
        release_sorter(sorter, ws_sorter_trim(sorter, NULL));
}

void ws_sorter_abandon(ws_sorter *sorter) {
    if (sorter)
        release_sorter(sorter, false);
}

ws_sort_path ws_sorter_path(const ws_sorter *sorter) {
    return sorter ? sorter->device.path : WS_PATH_AUTO;
}

size_t ws_sorter_max_count(const ws_sorter *sorter, ws_key_type type) {
    return sorter ? ws_sort_max_count(&sorter->info, type) : 0;
}

size_t ws_sorter_scratch_size(const ws_sorter *sorter) {
    size_t size = 0;
    for (size_t i = 0; sorter && i < WS_MAX_BUFFERS; i++)
        size += sorter->scratch[i].size;
    return size;
}

bool ws_sorter_trim(ws_sorter *sorter, ws_error *error) {
    if (!ws_sorter_accepts(sorter, sorter, error))
        return false;
    for (size_t i = 0; i < WS_MAX_BUFFERS; i++) {
        ws_gl_buffer_destroy(&sorter->gl, &sorter->scratch[i].buffer);
        sorter->scratch[i].size = 0;
    }
    sorter->is_short_of_memory = false;
    return true;
}

enum { ENTRIES_SLOT = WS_MAX_BUFFERS - 1 };

// Which of the sorter's scratch buffers stands for one of the plan's.
static size_t slot_of(const ws_plan *plan, size_t buffer) {
    return strcmp(plan->buffers[buffer].name, WS_NUMBERS_ENTRIES) == 0 ? ENTRIES_SLOT : buffer;
}

// The old buffer goes first, so that the two need not fit together.
static bool replace_scratch(ws_sorter *sorter, size_t index, size_t size, ws_error *error) {
    GLuint *buffer = &sorter->scratch[index].buffer;
    if (index == ENTRIES_SLOT)
        sorter->known_bytes = 0;
    ws_gl_buffer_destroy(&sorter->gl, buffer);
    *buffer = ws_gl_scratch_create(&sorter->gl, &sorter->info, size, "scratch memory", error);
    sorter->scratch[index].size = *buffer ? size : 0;
    return *buffer != 0;
}

bool ws_sorter_reserve(ws_sorter *sorter, const size_t sizes[WS_MAX_BUFFERS], size_t percent_more,
                       ws_error *error) {
    for (size_t i = 0; i < WS_MAX_BUFFERS; i++) {
        const uint64_t had = sorter->scratch[i].size;
        if (sizes[i] <= had)
            continue;
        const uint64_t ample =
            WS_MIN(had + had * percent_more / 400 * 4, sorter->info.max_block_bytes);
        if (ample > sizes[i] && replace_scratch(sorter, i, (size_t)ample, NULL))
            continue;
        if (replace_scratch(sorter, i, sizes[i], error))
            continue;
        if (had > 0) // get the old size back, which ws_sorter_prepare may have promised
            replace_scratch(sorter, i, (size_t)had, NULL);
        return false;
    }
    return true;
}

bool ws_sorter_accepts(const ws_sorter *sorter, const void *params, ws_error *error) {
    if (!sorter || !params)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the sorter and the params must not be NULL");
    return ws_context_mark_is_here(&sorter->gl, &sorter->mark) ||
           WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                   "the context that the sorter was made in is not current on this thread, "
                   "or it was lost");
}

// The caller's array that one of the plan's buffers stands for, or NULL for a scratch buffer.
static const ws_call_array *array_behind(const ws_sorter_call *call, const ws_buffer *buffer) {
    for (size_t i = 0; i < WS_CALL_ARRAYS && call->arrays[i].field; i++)
        if (strcmp(call->arrays[i].buffer, buffer->name) == 0)
            return &call->arrays[i];
    return NULL;
}

bool ws_sorter_plan(ws_sorter *sorter, const ws_sorter_call *call, size_t sizes[WS_MAX_BUFFERS],
                    ws_error *error) {
    ws_plan *plan = &sorter->plan;
    ws_sorter_call seeded = *call;
    seeded.seed = (uint32_t)ws_random_next(&sorter->random);
    ws_sort_device device = sorter->device;
    if (sorter->is_short_of_memory)
        device.records_max_count = 0;
    ws_plan_call(plan, &device, &seeded);
    if (!ws_plan_check(plan, error))
        return false;
    memset(sizes, 0, WS_MAX_BUFFERS * sizeof *sizes);
    for (size_t i = 0; i < plan->buffer_count; i++) {
        const ws_buffer *buffer = &plan->buffers[i];
        const size_t size = sizes[slot_of(plan, i)] = array_behind(call, buffer) ? 0 : buffer->size;
        if (size > sorter->info.max_block_bytes)
            return WS_FAIL(
                error, WS_ERROR_LIMIT,
                "%s gives a shader %u storage blocks of at most %s bytes each, and %s need %s "
                "in one; use a smaller count",
                sorter->info.renderer.text, sorter->info.max_blocks,
                ws_format_count(sorter->info.max_block_bytes).text, buffer->name,
                ws_format_count(size).text);
    }
    return ws_gl_dispatcher_compile(&sorter->dispatcher, plan, error);
}

// The plan clears its `size` bytes of entries only if earlier calls have not, or the epochs run
// out.
static void start_epoch(ws_sorter *sorter, size_t size) {
    if (size <= sorter->known_bytes && sorter->epoch < WS_LAST_EPOCH) {
        ws_skip_clearing(&sorter->plan, ++sorter->epoch);
    } else {
        sorter->epoch = 1;
        sorter->known_bytes = size;
    }
}

static bool queue_call(ws_sorter *sorter, const ws_sorter_call *call, ws_error *error) {
    size_t sizes[WS_MAX_BUFFERS];
    if (!ws_call_check_buffers(sorter, call, error) || !ws_sorter_plan(sorter, call, sizes, error))
        return false;
    if (ws_has_records(&sorter->plan) && !ws_sorter_reserve(sorter, sizes, 25, NULL)) {
        sorter->is_short_of_memory = true;
        if (!ws_sorter_plan(sorter, call, sizes, error))
            return false;
    }
    if (!ws_sorter_reserve(sorter, sizes, 50, error))
        return false;
    if (sizes[ENTRIES_SLOT] > 0)
        start_epoch(sorter, sizes[ENTRIES_SLOT]);
    const ws_plan *plan = &sorter->plan;
    for (size_t i = 0; i < plan->buffer_count; i++) {
        const ws_call_array *array = array_behind(call, &plan->buffers[i]);
        ws_gl_place *place = &sorter->dispatcher.places[i];
        place->buffer = array ? array->at.buffer : sorter->scratch[slot_of(plan, i)].buffer;
        place->offset = array ? array->at.offset : 0;
    }
    for (size_t i = 0; i < plan->pass_count; i++)
        ws_gl_dispatch(&sorter->dispatcher, plan, &plan->passes[i]);
    return true;
}

bool ws_sorter_run(ws_sorter *sorter, const ws_sorter_call *call, ws_error *error) {
    ws_gl_state state;
    if (!ws_gl_state_save(&sorter->gl, &state, error))
        return false;
    const bool ok = queue_call(sorter, call, error);
    ws_gl_state_restore(&sorter->gl, &state);
    return ok;
}
