// Data, pictures and kernels that are dropped on the window.
#include "window/session.h"

#include "io/arrays.h"
#include "io/file.h"
#include "kernel_file/adding.h"

// The workload that is shown if it can take so many files, and otherwise the first that can.
static const ws_workload *workload_for(const ws_session *session, size_t count) {
    const ws_catalog *catalog = session->options->request.catalog;
    if (session->wanted.selection.task.workload->input_count == count)
        return session->wanted.selection.task.workload;
    for (size_t i = 0; i < catalog->shown_count; i++)
        if (catalog->workloads[i].input_count == count)
            return &catalog->workloads[i];
    return NULL;
}

static bool open_data(ws_session *session, const char *const *paths, size_t count,
                      ws_error *error) {
    ws_input *inputs = session->wanted.dropped->files.inputs;
    const ws_workload *workload = workload_for(session, count);
    if (!workload)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "drop one file of data, or the two matrices of a product, or kernels");
    const ws_reading reading = {workload->takes_column, .most = workload->input_limit};
    for (size_t i = 0; i < count; i++)
        if (!ws_input_load(paths[i], &reading, &inputs[i], error))
            return false;
    ws_selection selection = session->wanted.remembered[workload->index];
    selection.task.files = (ws_files){inputs, .count = count};
    // The file says what its numbers are.
    for (size_t i = 0; workload->options[i].name; i++)
        if (i == 0 || workload->options[i].implied)
            selection.task.options[i] = selection.rival_options[i] = (ws_option_value){0};
    ws_session_select(session, selection);
    return true;
}

static bool open_picture(ws_session *session, const char *path, ws_error *error) {
    ws_input *picture = &session->wanted.dropped->files.picture;
    if (!ws_has_extension(path, ".png"))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a picture must be a PNG; save %s as one",
                       ws_base_name(path));
    if (!ws_load_picture(path, picture, error))
        return false;
    ws_scene scene = {.selection = session->wanted.selection};
    if (!scene.selection.view->shows_picture) {
        scene.selection =
            session->wanted
                .remembered[ws_catalog_find(session->options->request.catalog, "sort")->index];
        ws_selection_view_picture(&scene.selection);
    }
    scene.selection.picture = picture;
    ws_session_show(session, &scene);
    return true;
}

static bool is_picture_name(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && ws_span_is_one_of((ws_span){dot, strlen(dot)},
                                    ".png, .jpg, .jpeg, .gif, .webp, .heic, .bmp");
}

// Finds the file among the catalog's kernels, or else adds it. Returns NULL on failure.
static const ws_own_kernel *provide_kernel(ws_session *session, const char *path, ws_error *error) {
    ws_catalog *catalog = session->options->scene_list->catalog;
    for (size_t i = 0; i < catalog->kernel_count; i++)
        if (ws_is_same_file(catalog->kernels[i].path, path))
            return &catalog->kernels[i];
    if (catalog->kernel_count == WS_MAX_OWN_KERNELS) {
        ws_error_set(error, WS_ERROR_LIMIT, "a window holds at most %d kernels of yours",
                     WS_MAX_OWN_KERNELS);
        return NULL;
    }
    if (!ws_kernel_file_add(catalog, path, session->options->task, error))
        return NULL;
    const ws_own_kernel *kernel = &catalog->kernels[catalog->kernel_count - 1];
    const ws_workload *workload = &catalog->workloads[kernel->workload];
    // Only the baseline and the peers have moved to make room. The window never points to those, so
    // its selections, scenes and records all stay valid.
    WS_ASSERT(ws_workload_method(workload, kernel->name) + 1 ==
              workload->methods + ws_workload_shown_count(workload));
    if (!session->wanted.remembered[workload->index].method) // the kernel has brought a workload
        session->wanted.remembered[workload->index] =
            ws_selection_initial(session->options, workload);
    return kernel;
}

static void show_kernel(ws_session *session, const ws_own_kernel *kernel) {
    const ws_catalog *catalog = session->options->request.catalog;
    ws_scene scene = {
        .selection = ws_selection_initial(session->options, &catalog->workloads[kernel->workload])};
    ws_selection *selection = &scene.selection;
    memcpy(selection->device, session->wanted.selection.device, sizeof selection->device);
    selection->method = ws_workload_method(selection->task.workload, kernel->name);
    selection->rival = NULL;
    if (selection->view->is_for_built_ins)
        selection->view = &ws_scope_view;
    session->wanted.tour = (ws_tour){.index = session->wanted.tour.index};
    ws_session_show(session, &scene);
    session->wanted.fallback_count = 0; // a kernel with a mistake stays, and waits to be mended
}

static bool open_kernels(ws_session *session, const char *const *paths, size_t count,
                         ws_error *error) {
    const ws_catalog *catalog = session->options->request.catalog;
    const size_t known = catalog->kernel_count;
    const ws_own_kernel *first = provide_kernel(session, paths[0], error);
    bool ok = first != NULL;
    for (size_t i = 1; ok && i < count; i++)
        ok = provide_kernel(session, paths[i], error) != NULL;
    if (catalog->kernel_count > known) { // a source folder knows the kernels that it opened with
        ws_dropped *dropped = session->wanted.dropped;
        dropped->folder = ws_source_folder_open(session->options->source_dir, catalog, error);
        if (!dropped->folder)
            return false;
        ws_engine_use_folder(&session->running.engine, dropped->folder);
        first = &catalog->kernels[known];
    }
    if (first)
        show_kernel(session, first);
    return ok;
}

static bool open_dropped(ws_session *session, ws_text *text, ws_error *error) {
    ws_dropped *dropped = ws_allocate(1, sizeof *dropped, error);
    if (!dropped)
        return false;
    *dropped = (ws_dropped){session->wanted.dropped, .paths = *text};
    *text = (ws_text){0};
    session->wanted.dropped = dropped;
    const char *paths[WS_MAX_OWN_KERNELS + 1] = {""};
    size_t count = 0;
    for (size_t at = 0; at < dropped->paths.length && count < WS_COUNT(paths); count++) {
        paths[count] = dropped->paths.chars + at;
        at += strlen(paths[count]) + 1;
    }
    if (is_picture_name(paths[0]))
        return open_picture(session, paths[0], error);
    return (ws_is_kernel_name(paths[0]) ? open_kernels : open_data)(session, paths, count, error);
}

void ws_session_open_dropped(ws_session *session, ws_text *paths) {
    WS_ASSERT(paths->length > 0 && !session->running.is_waiting && !ws_session_is_blocked(session));
    ws_error error;
    ws_tour_hand_over(session);
    if (!open_dropped(session, paths, &error))
        ws_session_notify(session, &error, 12);
    ws_text_free(paths);
}

void ws_session_free_dropped(ws_session *session) {
    while (session->wanted.dropped) {
        ws_dropped *first = session->wanted.dropped;
        session->wanted.dropped = first->next;
        ws_loaded_files_free(&first->files);
        ws_source_folder_close(first->folder);
        ws_text_free(&first->paths);
        free(first);
    }
}
