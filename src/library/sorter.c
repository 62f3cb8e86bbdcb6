// A sorter's life, and how it serves a call.
#include "library/sorter.h"

#include "base/random.h"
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

bool ws_sorter_plan(ws_sorter *sorter, const ws_sorter_call *call, size_t sizes[WS_MAX_BUFFERS],
                    ws_error *error) {
    ws_plan *plan = &sorter->plan;
    ws_sorter_call seeded = *call;
    seeded.seed = (uint32_t)ws_random_next(&sorter->random);
    ws_sort_device device = sorter->device;
    if (sorter->is_short_of_memory)
        device.records_max_count = 0;
    ws_plan_call(plan, &device, &seeded);
    return ws_plan_check(plan, error) && ws_sorter_measure(sorter, call, sizes, error) &&
           ws_gl_dispatcher_compile(&sorter->dispatcher, plan, error);
}

static bool queue_call(ws_sorter *sorter, const ws_sorter_call *call, ws_error *error) {
    size_t sizes[WS_MAX_BUFFERS];
    if (!ws_call_check_buffers(sorter, call, error) || !ws_sorter_plan(sorter, call, sizes, error))
        return false;
    // Records are large already, so their buffer grows in smaller steps.
    if (ws_has_records(&sorter->plan) && !ws_sorter_reserve(sorter, sizes, 15, NULL)) {
        sorter->is_short_of_memory = true;
        if (!ws_sorter_plan(sorter, call, sizes, error))
            return false;
    }
    if (!ws_sorter_reserve(sorter, sizes, 50, error))
        return false;
    ws_sorter_place(sorter, call);
    const ws_plan *plan = &sorter->plan;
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
