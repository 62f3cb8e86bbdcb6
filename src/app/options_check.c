// Whether options make sense together. Everything here is found out before a device is opened.
#include "app/options.h"

#include "io/file.h"
#include "ui/view.h"

#include <string.h>
#include <sys/stat.h>

#define REFUSE(...) WS_FAIL(error, WS_ERROR_ARGUMENT, __VA_ARGS__)

static bool shows_picture(const ws_options *options) {
    return options->mode == WS_MODE_WINDOW || options->mode == WS_MODE_SCREENSHOT ||
           options->mode == WS_MODE_RECORD;
}

static bool is_candidate(const ws_request *request, const ws_workload *workload) {
    return request->workload_count == 0 || ws_request_covers(request, workload);
}

static bool check_method(const ws_request *request, const char *name, ws_error *error) {
    ws_label known = {""};
    for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++) {
        if (!is_candidate(request, ws_workloads[i]))
            continue;
        if (ws_catalog_method(ws_workloads[i], name))
            return true;
        const ws_method_list methods = ws_catalog_methods(ws_workloads[i]);
        for (size_t m = 0; m < methods.count; m++)
            if (methods.items[m]->role < WS_ROLE_BASELINE)
                ws_label_append(&known, "%s%s", known.text[0] ? ", " : "", methods.items[m]->name);
    }
    return REFUSE("--method: '%s' is not one of %s", name, known.text);
}

// A pattern or a path must be known to one of the workloads; the others use their default.
static bool check_name(const ws_request *request, bool is_path, ws_error *error) {
    const char *name = is_path ? request->settings.path : request->settings.pattern;
    ws_label known = {""};
    for (size_t i = 0; name && i < WS_WORKLOAD_COUNT; i++) {
        const char *const *names = is_path ? ws_workloads[i]->paths : ws_workloads[i]->patterns;
        if (!ws_request_covers(request, ws_workloads[i]))
            continue;
        if (ws_name_index(names, name) >= 0)
            return true;
        ws_label_append(&known, "; %s has %s", ws_workloads[i]->name,
                        names[0] ? ws_join_names(names).text : "none");
    }
    return !name ||
           REFUSE("--%s: '%s' is unknown%s", is_path ? "path" : "pattern", name, known.text);
}

// With no workload named, the other options may still leave only one.
static void settle_workload(ws_options *options) {
    ws_request *request = &options->request;
    if (request->workload_count == 0 && options->mode == WS_MODE_TUNE)
        request->workloads[request->workload_count++] = ws_workload_find("matmul");
    if (request->workload_count > 0 || !(shows_picture(options) || options->input_count > 0))
        return;
    for (size_t i = 0; i < WS_WORKLOAD_COUNT && request->workload_count == 0; i++) {
        const ws_workload *workload = ws_workloads[i];
        if (ws_request_covers(request, workload) &&
            (!options->view || ws_view_find(workload, options->view)) &&
            (!options->input_count || workload->input_count == options->input_count))
            request->workloads[request->workload_count++] = workload;
    }
    if (request->workload_count == 0)
        request->workloads[request->workload_count++] = ws_workloads[0];
}

static bool check_picture(const ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    const ws_workload *workload = request->workloads[0];
    if (request->workload_count > 1 || request->method_count > 1 || request->sizes.count > 1 ||
        request->lanes.count > 1)
        return REFUSE("a picture shows one workload, method and size; --bench takes lists");
    if (request->method_count &&
        ws_catalog_method(workload, request->methods[0])->role >= WS_ROLE_BASELINE)
        return REFUSE("%s has no passes to show; --bench can run it", request->methods[0]);
    const ws_method *rival = options->race ? ws_catalog_method(workload, options->race) : NULL;
    if (options->race && (!rival || rival->role >= WS_ROLE_BASELINE))
        return REFUSE("--race: '%s' is not a method of %s that can be shown; see --list",
                      options->race, workload->name);
    if (options->view && !ws_view_find(workload, options->view))
        return REFUSE("--view: '%s' is not one of %s's, which are %s", options->view,
                      workload->name, ws_view_names(workload).text);
    return true;
}

static bool check_input(const ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    const ws_workload *workload = request->workloads[0];
    if (options->input_count == 0)
        return !(request->settings.column || request->settings.decimal ||
                 request->settings.separator) ||
               REFUSE("--column, --separator and --decimal do nothing without --input");
    if (request->settings.column && options->input_count > 1)
        return REFUSE("--column is for sort only");
    if (request->workload_count > 1)
        return REFUSE("--input goes with one workload");
    if (workload->input_count == 0)
        return REFUSE("%s takes no --input", workload->name);
    if (workload->input_count != options->input_count)
        return REFUSE("%s takes --input %s", workload->name,
                      workload->input_count == 1 ? "once" : "twice: A, then B");
    if (request->sizes.count || request->settings.pattern)
        return REFUSE("--input brings its own data, so leave out --size and --pattern");
    if (options->input_count == 2 && strcmp(options->inputs[0], "-") == 0 &&
        strcmp(options->inputs[1], "-") == 0)
        return REFUSE("only one --input can be standard input");
    return true;
}

static bool check_output(const ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    if (!options->output)
        return true;
    size_t workloads = 0, with_results = 0;
    for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++) {
        const bool covered = ws_request_covers(request, ws_workloads[i]);
        workloads += covered;
        with_results += covered && ws_workloads[i]->methods[0].class->output;
    }
    if (workloads > 1 || request->sizes.count > 1)
        return REFUSE("--output takes one workload and one size");
    return with_results > 0 || REFUSE("this workload has no array for --output; use --json");
}

static bool check_sizes(const ws_request *request, ws_error *error) {
    for (size_t w = 0; w < WS_WORKLOAD_COUNT; w++) {
        for (size_t i = 0; i < request->sizes.count; i++) {
            ws_size size = request->sizes.items[i];
            if (ws_request_covers(request, ws_workloads[w]) &&
                !ws_workloads[w]->fit_size(&request->settings, &size, error))
                return false;
        }
    }
    return true;
}

static bool check_png_name(const char *option, const char *path, ws_error *error) {
    return !path || ws_has_extension(path, ".png") || !strchr(ws_base_name(path), '.') ||
           REFUSE("%s writes PNG only, so name a .png file and not %s", option, path);
}

static bool check_source_dir(const char *folder, ws_error *error) {
    struct stat status;
    return !folder || (stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
           REFUSE("--source-dir: %s is not a folder; --dump-source makes one", folder);
}

bool ws_options_check(ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    settle_workload(options);
    for (size_t i = 0; i < request->method_count; i++)
        if (!check_method(request, request->methods[i], error))
            return false;
    return check_name(request, false, error) && check_name(request, true, error) &&
           (!shows_picture(options) || check_picture(options, error)) &&
           check_input(options, error) && check_output(options, error) &&
           check_png_name("--plot", options->plot, error) &&
           (options->mode != WS_MODE_SCREENSHOT ||
            check_png_name("--screenshot", options->mode_path, error)) &&
           check_sizes(request, error) && check_source_dir(options->source_dir, error);
}
