// The files that the command line names: what is read from them, and where results go.
#include "options/options.h"

#include "io/arrays.h"
#include "io/pictures.h"
#include "kernel_file/adding.h"

// The files that a run writes. A path is NULL if that output was not asked for.
typedef struct outputs {
    const char *paths[7];
} outputs;

static outputs outputs_of(const ws_options *options) {
    const bool has_file = options->mode == WS_MODE_SCREENSHOT || options->mode == WS_MODE_TRACE ||
                          (options->mode == WS_MODE_RECORD && ws_video_is_file(options->mode_path));
    return (outputs){{options->output, options->json, options->csv, options->plot, options->junit,
                      options->gradescope, has_file ? options->mode_path : NULL}};
}

// The path of the output that goes to standard output, or NULL.
static const char *output_to_stdout(const ws_options *options) {
    const outputs all = outputs_of(options);
    for (size_t i = 0; i < WS_COUNT(all.paths); i++)
        if (all.paths[i] && ws_is_stdout(all.paths[i]))
            return all.paths[i];
    return NULL;
}

bool ws_load_picture(const char *path, ws_input *picture, ws_error *error) {
    *picture = (ws_input){ws_base_name(path), .path = path};
    return ws_png_load(path, &picture->array, error);
}

void ws_loaded_files_free(ws_loaded_files *loaded) {
    for (size_t i = 0; i < WS_MAX_INPUTS; i++)
        ws_array_free(&loaded->inputs[i].array);
    ws_array_free(&loaded->picture.array);
}

bool ws_load_inputs(ws_options *options, ws_loaded_files *loaded, ws_error *error) {
    ws_files *files = &options->request.files;
    files->inputs = loaded->inputs;
    const char *picture = options->image ? options->image : options->picture;
    options->loaded_picture = picture ? &loaded->picture : NULL;
    if (picture && !ws_load_picture(picture, &loaded->picture, error))
        return false;
    if (files->count == 0)
        return true;
    const ws_workload *workload = options->request.workloads[0];
    ws_reading reading = {workload->takes_column, files->column, WS_MARK_UNKNOWN,
                          .most = workload->input_limit};
    if (files->decimal)
        reading.mark = (ws_mark)ws_name_index(ws_mark_names, files->decimal);
    if (files->separator)
        reading.separator = ws_separators[ws_name_index(ws_separator_names, files->separator)];
    for (size_t i = 0; i < files->count; i++)
        if (!ws_input_load(options->inputs[i], &reading, &loaded->inputs[i], error))
            return false;
    return true;
}

// Even a sorted column would replace the file's header, comments and other columns. Only a new
// report may replace the one that it is compared with.
static bool check_not_an_input(const ws_options *options, const char *path, ws_error *error) {
    const char *const inputs[] = {options->inputs[0],
                                  options->inputs[1],
                                  options->picture,
                                  options->beside,
                                  options->expect_failures,
                                  options->task,
                                  path == options->json ? NULL : options->compare};
    const ws_catalog *catalog = options->request.catalog;
    bool is_input = options->task && ws_kernel_file_reads(options->task, path);
    for (size_t i = 0; i < WS_COUNT(inputs); i++)
        is_input |= inputs[i] && ws_is_same_file(path, inputs[i]);
    for (size_t i = 0; i < catalog->kernel_count; i++)
        is_input |= ws_is_same_file(path, catalog->kernels[i].path) ||
                    ws_kernel_file_reads(catalog->kernels[i].path, path);
    return ws_is_stream(path) || !is_input ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "%s is an input, and would be lost; name another file",
                   path);
}

static bool check_outputs(const ws_options *options, ws_error *error) {
    const outputs all = outputs_of(options);
    if (options->mode == WS_MODE_TRACE && ws_is_kernel_name(options->mode_path))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--trace names the report to write; give %s to --kernel",
                       options->mode_path);
    if (options->mode == WS_MODE_WINDOW && output_to_stdout(options))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "the window prints to standard output, so give --output a file");
    for (size_t i = 0; i < WS_COUNT(all.paths); i++) {
        const char *path = all.paths[i];
        for (size_t j = 0; path && j < i; j++)
            if (all.paths[j] && (ws_is_same_file(path, all.paths[j]) ||
                                 (ws_is_stdout(path) && ws_is_stdout(all.paths[j]))))
                return WS_FAIL(error, WS_ERROR_ARGUMENT, "only one thing may go to %s",
                               ws_is_stdout(path) ? "standard output" : path);
        if (path && !(check_not_an_input(options, path, error) && ws_output_check(path, error)))
            return false;
    }
    return true;
}

bool ws_prepare_outputs(const ws_options *options, ws_error *error) {
    if (!check_outputs(options, error))
        return false;
    const char *path = output_to_stdout(options);
    if (!path)
        return true;
    return ws_stdout_reserve(path, error);
}

bool ws_save_result(const ws_options *options, const ws_array *result, ws_error *error) {
    const ws_files *files = &options->request.files;
    if (!result->data)
        return WS_FAIL(error, WS_ERROR_DEVICE,
                       "%s is not written: no result of the whole input has passed its check",
                       options->output);
    return ws_array_save(options->output, result, files->count > 0 && files->inputs[0].is_npy,
                         error);
}
