// The functions of <warpscope/sort.h>.
#include "library/sorter.h"

#include "gpu/gl/buffer.h"
#include "gpu/gl/state.h"
#include "library/device.h"
#include "library/plans.h"
#include "library/probe.h"

#include <stdlib.h>
#include <string.h>

// What a call asks for, beside its ws_sort_params.
typedef struct request {
    enum { SORT, FILL, GENERATE, CHECK_EQUAL, CHECK_SORTED } kind;
    ws_pattern pattern;
    uint64_t seed;
    const void *key;
    const ws_buffer_ref *result;
} request;

static bool set_up(ws_sorter *sorter, const ws_sorter_params *params, ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    if (!ws_gl_load(&sorter->gl, params->get_proc_address, error))
        return false;
    sorter->info = ws_gl_describe(gl);
    sorter->dispatcher =
        (ws_gl_dispatcher){gl, &sorter->info, {.table = ws_sort_files}, .job_cost = WS_GL_JOB_COST};
    if (!ws_sort_device_choose(&sorter->info, params->path, &sorter->device, error))
        return false;
    ws_sort_fall_back_if_unsound(gl, &sorter->info, &sorter->device);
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

void ws_sorter_destroy(ws_sorter *sorter) {
    if (!sorter)
        return;
    // In another context the same names belong to someone else's objects.
    const bool is_here = ws_context_mark_is_here(&sorter->gl, &sorter->mark);
    ws_gl_dispatcher_free(&sorter->dispatcher, is_here);
    for (size_t i = WS_BUFFER_SCRATCH_KEYS; is_here && i < WS_SORT_BUFFERS; i++)
        ws_gl_buffer_destroy(&sorter->gl, &sorter->dispatcher.places[i].buffer);
    if (is_here)
        ws_context_mark_destroy(&sorter->gl, &sorter->mark);
    ws_plan_free(&sorter->plan);
    free(sorter);
}

ws_sort_path ws_sorter_path(const ws_sorter *sorter) {
    return sorter ? sorter->device.path : WS_PATH_AUTO;
}

size_t ws_sorter_max_count(const ws_sorter *sorter, ws_key_type type) {
    return sorter ? ws_sort_max_count(&sorter->info, type) : 0;
}

size_t ws_sorter_scratch_size(const ws_sorter *sorter) {
    size_t size = 0;
    for (size_t i = 0; sorter && i < WS_SORT_BUFFERS; i++)
        size += sorter->scratch_sizes[i];
    return size;
}

static void make_plan(ws_sorter *sorter, const ws_sort_params *params, const request *wanted) {
    ws_sort_planner planner;
    ws_sort_planner_begin(&planner, &sorter->plan, &sorter->device, params);
    uint64_t key = 0;
    if (wanted->key)
        memcpy(&key, wanted->key, ws_key_size(params->type));
    switch (wanted->kind) {
    case SORT: ws_plan_sort(&planner); break;
    case FILL: ws_plan_fill(&planner, key); break;
    case GENERATE: ws_plan_generate(&planner, wanted->pattern, wanted->seed); break;
    case CHECK_EQUAL: ws_plan_check_equal(&planner, key); break;
    case CHECK_SORTED: ws_plan_check_sorted(&planner); break;
    }
}

// Scratch buffers only ever grow.
static bool place_buffers(ws_sorter *sorter, const ws_sort_params *params, const request *wanted,
                          ws_error *error) {
    ws_gl_place *places = sorter->dispatcher.places;
    const ws_buffer_ref given[WS_BUFFER_SCRATCH_KEYS] = {
        params->keys, params->values, params->segment_offsets, params->device_count,
        wanted->result ? *wanted->result : (ws_buffer_ref){0}};
    for (size_t i = 0; i < WS_COUNT(given); i++) {
        places[i].buffer = given[i].buffer;
        places[i].offset = given[i].offset;
    }
    for (size_t i = WS_COUNT(given); i < WS_SORT_BUFFERS; i++) {
        const ws_buffer *needed = &sorter->plan.buffers[i];
        if (needed->size <= sorter->scratch_sizes[i])
            continue;
        ws_gl_buffer_destroy(&sorter->gl, &places[i].buffer);
        places[i].buffer = ws_gl_buffer_create(&sorter->gl, needed->size, needed->name, error);
        sorter->scratch_sizes[i] = places[i].buffer ? needed->size : 0;
        if (!places[i].buffer)
            return false;
    }
    return true;
}

// Nothing is queued unless all of it can be.
static bool queue(ws_sorter *sorter, const ws_sort_params *params, const request *wanted,
                  ws_error *error) {
    const ws_plan *plan = &sorter->plan;
    if (!ws_sorter_check(sorter, params, wanted->result, error))
        return false;
    make_plan(sorter, params, wanted);
    if (!ws_plan_check(plan, error) || !ws_gl_dispatcher_compile(&sorter->dispatcher, plan, error))
        return false;
    if (!place_buffers(sorter, params, wanted, error))
        return false;
    for (size_t i = 0; i < plan->pass_count; i++)
        ws_gl_dispatch(&sorter->dispatcher, plan, &plan->passes[i]);
    return true;
}

static bool serve(ws_sorter *sorter, const ws_sort_params *params, const request *wanted,
                  ws_error *error) {
    if (!sorter || !params)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "the sorter and the params must not be NULL");
    if (!ws_context_mark_is_here(&sorter->gl, &sorter->mark))
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "the context that the sorter was made in is not current on this thread, "
                       "or it was lost");
    ws_gl_state state;
    if (!ws_gl_state_save(&sorter->gl, &state, error))
        return false;
    const bool ok = queue(sorter, params, wanted, error);
    ws_gl_state_restore(&sorter->gl, &state);
    return ok;
}

static bool is_given(const void *key, ws_error *error) {
    return key || WS_FAIL(error, WS_ERROR_ARGUMENT, "the key must not be NULL");
}

bool ws_sort(ws_sorter *sorter, const ws_sort_params *params, ws_error *error) {
    return serve(sorter, params, &(request){.kind = SORT}, error);
}

bool ws_keys_fill(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                  ws_error *error) {
    const request wanted = {.kind = FILL, .key = key};
    return is_given(key, error) && serve(sorter, params, &wanted, error);
}

bool ws_keys_generate(ws_sorter *sorter, const ws_sort_params *params, ws_pattern pattern,
                      uint64_t seed, ws_error *error) {
    if ((unsigned)pattern > WS_PATTERN_GAUSSIAN)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_pattern", (int)pattern);
    const request wanted = {.kind = GENERATE, .pattern = pattern, .seed = seed};
    return serve(sorter, params, &wanted, error);
}

bool ws_keys_check_equal(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                         ws_buffer_ref result, ws_error *error) {
    const request wanted = {.kind = CHECK_EQUAL, .key = key, .result = &result};
    return is_given(key, error) && serve(sorter, params, &wanted, error);
}

bool ws_keys_check_sorted(ws_sorter *sorter, const ws_sort_params *params, ws_buffer_ref result,
                          ws_error *error) {
    const request wanted = {.kind = CHECK_SORTED, .result = &result};
    return serve(sorter, params, &wanted, error);
}
