// The functions of <warpscope/sort.h>.
#include "library/sorter.h"

#include "gpu/gl/buffer.h"
#include "gpu/gl/state.h"
#include "library/device.h"
#include "library/pacing.h"
#include "library/probe.h"

#include <stdlib.h>
#include <string.h>

// The kinds of check.comp.
enum { CHECK_RESET, CHECK_ALL_EQUAL, CHECK_SORTED };

// What a call asks for, beside its ws_sort_params.
typedef struct request {
    bool sorts;
    ws_sort_shader shader; // otherwise: the one to run
    uint32_t pattern, check;
    uint64_t seed;
    const void *key;
    const ws_buffer_ref *result;
} request;

static bool choose_device(ws_sorter *sorter, ws_sort_path wanted, ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    ws_sort_device *device = &sorter->device;
    if (!ws_sort_device_choose(gl, &sorter->info, wanted, device, error))
        return false;
    if (device->path != WS_PATH_SUBGROUP || ws_sort_probe_teams(gl, device))
        return true;
    sorter->probe_failed = true;
    return ws_sort_device_choose(gl, &sorter->info, WS_PATH_CORE, device, error);
}

static bool set_up(ws_sorter *sorter, const ws_sorter_params *params, ws_error *error) {
    const ws_gl *gl = &sorter->gl;
    sorter->sources.table = ws_sort_files;
    sorter->job_cost = WS_SORT_JOB_COST;
    if (!ws_gl_load(&sorter->gl, params->get_proc_address, error))
        return false;
    sorter->info = ws_gl_describe(gl);
    if (!choose_device(sorter, params->path, error))
        return false;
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

static void delete_objects(ws_sorter *sorter) {
    const ws_gl *gl = &sorter->gl;
    ws_sort_programs_delete(sorter->programs, gl);
    for (size_t i = 0; i < WS_SCRATCH_COUNT; i++)
        ws_gl_buffer_destroy(gl, &sorter->scratch[i].buffer);
    ws_context_mark_destroy(gl, &sorter->mark);
}

void ws_sorter_destroy(ws_sorter *sorter) {
    if (!sorter)
        return;
    // In another context the same names belong to someone else's objects.
    if (ws_context_mark_is_here(&sorter->gl, &sorter->mark))
        delete_objects(sorter);
    ws_sort_programs_free(sorter->programs);
    free(sorter);
}

ws_sort_path ws_sorter_path(const ws_sorter *sorter) {
    return sorter ? sorter->device.path : WS_PATH_AUTO;
}

size_t ws_sorter_scratch_size(const ws_sorter *sorter) {
    size_t size = 0;
    for (size_t i = 0; sorter && i < WS_SCRATCH_COUNT; i++)
        size += sorter->scratch[i].size;
    return size;
}

static bool prepare_operation(ws_sorter *sorter, const ws_sort_params *params,
                              const request *wanted, ws_error *error) {
    ws_sort_plan *plan = &sorter->plan;
    if (!ws_sorter_begin(sorter, params, wanted->result, error))
        return false;
    sorter->operand = wanted->seed;
    if (wanted->key)
        memcpy(&sorter->operand, wanted->key, ws_key_size(params->type));
    if (wanted->result)
        ws_sort_plan_add(plan, WS_SHADER_CHECK, ws_plain_shape(plan), 1)->args[WS_ARG_CHECK] =
            CHECK_RESET;
    ws_sort_pass *pass = ws_sort_plan_add(plan, wanted->shader, ws_plain_shape(plan), plan->count);
    pass->args[WS_ARG_PATTERN] = wanted->pattern;
    pass->args[WS_ARG_CHECK] = wanted->check;
    return ws_sorter_provide(sorter, error);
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
    const bool ready = wanted->sorts ? ws_sorter_prepare(sorter, params, error)
                                     : prepare_operation(sorter, params, wanted, error);
    if (ready)
        ws_sorter_run(sorter, 0, sorter->plan.pass_count);
    ws_gl_state_restore(&sorter->gl, &state);
    return ready;
}

static bool is_given(const void *key, ws_error *error) {
    return key || WS_FAIL(error, WS_ERROR_ARGUMENT, "the key must not be NULL");
}

bool ws_sort(ws_sorter *sorter, const ws_sort_params *params, ws_error *error) {
    return serve(sorter, params, &(request){.sorts = true}, error);
}

bool ws_keys_fill(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                  ws_error *error) {
    const request wanted = {.shader = WS_SHADER_FILL, .key = key};
    return is_given(key, error) && serve(sorter, params, &wanted, error);
}

bool ws_keys_generate(ws_sorter *sorter, const ws_sort_params *params, ws_pattern pattern,
                      uint64_t seed, ws_error *error) {
    if ((unsigned)pattern > WS_PATTERN_GAUSSIAN)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%d is not a ws_pattern", (int)pattern);
    const request wanted = {.shader = WS_SHADER_GENERATE, .pattern = pattern, .seed = seed};
    return serve(sorter, params, &wanted, error);
}

bool ws_keys_check_equal(ws_sorter *sorter, const ws_sort_params *params, const void *key,
                         ws_buffer_ref result, ws_error *error) {
    const request wanted = {
        .shader = WS_SHADER_CHECK, .check = CHECK_ALL_EQUAL, .key = key, .result = &result};
    return is_given(key, error) && serve(sorter, params, &wanted, error);
}

bool ws_keys_check_sorted(ws_sorter *sorter, const ws_sort_params *params, ws_buffer_ref result,
                          ws_error *error) {
    const request wanted = {.shader = WS_SHADER_CHECK, .check = CHECK_SORTED, .result = &result};
    return serve(sorter, params, &wanted, error);
}
