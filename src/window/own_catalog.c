#include "window/own_catalog.h"

#include "io/file.h"
#include "io/kernel_file.h"

#include <stdlib.h>

static const ws_own_kernel *find_kernel(const ws_catalog *catalog, const char *path) {
    for (size_t i = 0; i < catalog->kernel_count; i++)
        if (ws_is_same_file(catalog->kernels[i].path, path))
            return &catalog->kernels[i];
    return NULL;
}

// With no task, the file names its own.
static bool add_kernel(ws_own_catalog *own, const char *path, const char *task, ws_error *error) {
    if (find_kernel(&own->catalog, path))
        return true;
    if (own->catalog.kernel_count == WS_MAX_OWN_KERNELS)
        return WS_FAIL(error, WS_ERROR_LIMIT, "a window holds at most %d kernels of yours",
                       WS_MAX_OWN_KERNELS);
    ws_text *copy = &own->paths[own->catalog.kernel_count];
    ws_text_print(copy, "%s", path);
    if (copy->failed)
        return WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
    return task ? ws_catalog_add_kernel(&own->catalog, copy->chars, task, error)
                : ws_kernel_file_add(&own->catalog, copy->chars, error);
}

static bool fill(ws_own_catalog *own, const ws_options *options, const char *const *paths,
                 size_t count, ws_error *error) {
    const ws_catalog *old = options->request.catalog;
    ws_add_built_in_workloads(&own->catalog);
    for (size_t i = 0; i < old->kernel_count; i++)
        if (!add_kernel(own, old->kernels[i].path, old->kernels[i].contract->name, error))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!add_kernel(own, paths[i], NULL, error))
            return false;
    own->options = *options;
    own->options.chooses_work = true;
    ws_request *request = &own->options.request;
    request->catalog = &own->catalog;
    for (size_t i = 0; i < request->workload_count; i++)
        request->workloads[i] = ws_catalog_find(&own->catalog, request->workloads[i]->name);
    own->folder = ws_source_folder_open(options->source_dir, &own->catalog, error);
    return own->folder != NULL;
}

ws_own_catalog *ws_own_catalog_create(const ws_options *options, const char *const *paths,
                                      size_t count, ws_error *error) {
    ws_own_catalog *own = ws_allocate(1, sizeof *own, error);
    if (!own || fill(own, options, paths, count, error))
        return own;
    ws_own_catalog_destroy(own);
    return NULL;
}

void ws_own_catalog_destroy(ws_own_catalog *own) {
    if (!own)
        return;
    ws_source_folder_close(own->folder);
    for (size_t i = 0; i < WS_COUNT(own->paths); i++)
        ws_text_free(&own->paths[i]);
    free(own);
}

bool ws_own_catalog_take_over(ws_own_catalog *own, ws_session **session, const ws_context *window,
                              const char *path, ws_error *error) {
    ws_options *options = &own->options;
    ws_machine *machine = (*session)->engine.machine;
    const ws_selection before = (*session)->selection;
    const ws_tour tour = {.index = (*session)->tour.index};
    options->theme = ws_theme_names[(*session)->theme];
    options->scale = (*session)->scale;
    ws_session_destroy(*session);
    *session = NULL;
    machine->folder = own->folder;
    machine->sources.edits = &own->folder->edits;
    ws_machine_close_opencl(machine); // the old session may have chosen another device
    if (options->slides && !ws_scenes_prepare(options->slides, options, error))
        return false;
    *session = ws_session_create(options, machine, window, error);
    if (!*session)
        return false;
    const ws_own_kernel *kernel = find_kernel(&own->catalog, path);
    if (!kernel) // it has been deleted since
        return true;
    ws_slide slide = {.selection = (*session)->remembered[kernel->workload]};
    ws_selection *wanted = &slide.selection;
    memcpy(wanted->device, before.device, sizeof wanted->device);
    wanted->method = ws_workload_method(wanted->task.workload, kernel->name);
    wanted->rival = NULL;
    if (wanted->view->is_for_built_ins)
        wanted->view = &ws_scope_view;
    (*session)->tour = tour;
    (*session)->running = *wanted; // so that a kernel with a mistake waits for its fix
    ws_session_show(*session, &slide);
    return true;
}
