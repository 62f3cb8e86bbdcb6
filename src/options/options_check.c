// Whether options make sense together. Everything here is found out before a device is opened.
#include "options/options.h"

#include "io/file.h"
#include "os/files.h"

#define REFUSE(...) WS_FAIL(error, WS_ERROR_ARGUMENT, __VA_ARGS__)

static bool takes_one_case(const ws_options *options) {
    return options->mode == WS_MODE_WINDOW || options->mode == WS_MODE_TRACE ||
           options->mode == WS_MODE_SCREENSHOT || options->mode == WS_MODE_RECORD;
}

static bool is_candidate(const ws_request *request, const ws_workload *workload) {
    return request->workload_count == 0 || ws_request_covers(request, workload);
}

static bool check_method(const ws_request *request, const char *name, ws_error *error) {
    ws_label known = {""};
    for (size_t i = 0; i < request->catalog->count; i++) {
        const ws_workload *workload = &request->catalog->workloads[i];
        if (!is_candidate(request, workload))
            continue;
        if (ws_workload_method(workload, name))
            return true;
        for (size_t each = 0; each < workload->method_count; each++)
            if (workload->methods[each].role < WS_ROLE_BASELINE)
                ws_label_add_item(&known, ", ", "%s", workload->methods[each].name);
    }
    if (request->workload_count == 0)
        return REFUSE("--method: '%s' is not one of any workload's methods; see --list", name);
    return REFUSE("--method: '%s' is not one of %s", name, known.text);
}

static bool is_for_a_device(const ws_request *request, const char *name) {
    for (size_t i = 0; i < request->catalog->count; i++) {
        const ws_method *method = ws_workload_method(&request->catalog->workloads[i], name);
        if (method && method->role < WS_ROLE_BASELINE)
            return true;
    }
    return false;
}

static bool is_implied(const ws_options *options, const ws_workload *workload) {
    const ws_request *request = &options->request;
    if (options->mode == WS_MODE_TUNE)
        return workload->tuning_sizes != NULL;
    return request->workload_count == 0 && ws_request_covers(request, workload) &&
           (!options->view || ws_view_find(workload, options->view)) &&
           (!request->files.count || workload->input_count == request->files.count);
}

// Whether the workload has one of the methods that the request names, or the request names none.
static bool has_named_methods(const ws_request *request, const ws_workload *workload) {
    bool has_any = request->method_count == 0;
    for (size_t i = 0; i < request->method_count; i++)
        has_any |= ws_workload_method(workload, request->methods[i]) != NULL;
    return has_any;
}

bool ws_options_name_kernel(const ws_options *options, const ws_own_kernel *kernel) {
    for (size_t i = 0; i < options->kernel_count; i++)
        if (strcmp(options->kernels[i], kernel->path) == 0)
            return true;
    return false;
}

void ws_options_settle_workloads(ws_options *options) {
    ws_request *request = &options->request;
    const ws_catalog *catalog = request->catalog;
    request->is_a_check = options->mode == WS_MODE_CONFORM;
    if (options->mode == WS_MODE_PEAKS && request->workload_count == 0) {
        request->workloads[request->workload_count++] = ws_catalog_peaks(catalog, false);
        request->workloads[request->workload_count++] = ws_catalog_peaks(catalog, true);
    }
    const bool is_named = request->workload_count > 0;
    for (size_t i = 0; !is_named && i < catalog->kernel_count; i++) {
        const ws_workload *workload = &catalog->workloads[catalog->kernels[i].workload];
        const bool has_room = request->workload_count == 0 || !takes_one_case(options);
        if (has_room && ws_options_name_kernel(options, &catalog->kernels[i]) &&
            has_named_methods(request, workload))
            ws_request_add_workload(request, workload->name, NULL);
    }
    const bool needs_one = takes_one_case(options) || request->files.count > 0;
    if (request->workload_count > 0 || !(needs_one || options->mode == WS_MODE_TUNE))
        return;
    for (size_t i = 0; i < catalog->count; i++)
        if (is_implied(options, &catalog->workloads[i]))
            request->workloads[request->workload_count++] = &catalog->workloads[i];
    if (request->workload_count == 0)
        request->workloads[request->workload_count++] = &catalog->workloads[0];
}

static bool sweeps_an_option(const ws_request *request) {
    for (size_t i = 0; i < request->catalog->count; i++)
        if (request->given[i].values.count > 1)
            return true;
    return false;
}

static bool parse_difference(const ws_workload *workload, ws_span part, ws_option_value *values,
                             ws_error *error) {
    ws_label name = ws_format("%.*s", (int)part.length, part.chars);
    char *colon = strchr(name.text, ':');
    const char *value = colon ? colon + 1 : "";
    if (colon)
        *colon = '\0';
    const int index = ws_workload_option(workload, name.text);
    if (index < 0)
        return REFUSE("--race: %s has no option '%s'; see --help", workload->name, name.text);
    const ws_option *option = &workload->options[index];
    ws_sweep parsed = {0};
    if (option->kind == WS_OPTION_FLAG && *value && strcmp(value, "0") != 0 &&
        strcmp(value, "1") != 0)
        return REFUSE("--race: %s is 0 or 1, not '%s'", name.text, value);
    // A 0 turns a flag off, or leaves a count whose default is 0 to the program.
    const bool is_off =
        strcmp(value, "0") == 0 && option->kind != WS_OPTION_CHOICE && option->usual == 0;
    if (!is_off && !ws_option_parse(option, value, &parsed, error))
        return REFUSE("--race: %s: %s", name.text, error->message);
    values[index] = (ws_option_value){true, .value = parsed.items[0].count};
    return parsed.count <= 1 || REFUSE("--race: %s takes one value", name.text);
}

bool ws_parse_rival(const ws_workload *workload, const char *text, const ws_method **method,
                    ws_option_value values[WS_MAX_OPTIONS], ws_error *error) {
    const ws_label name = ws_format("%.*s", (int)strcspn(text, "/"), text);
    memset(values, 0, WS_MAX_OPTIONS * sizeof *values);
    *method = ws_workload_method(workload, name.text);
    if (!*method || (*method)->role >= WS_ROLE_BASELINE)
        return REFUSE("--race: '%s' is not a method of %s that can be shown; see --list", name.text,
                      workload->name);
    for (const char *slash = strchr(text, '/'); slash; slash = strchr(slash + 1, '/'))
        if (!parse_difference(workload, (ws_span){slash + 1, strcspn(slash + 1, "/")}, values,
                              error))
            return false;
    return true;
}

static bool check_one_case(const ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    const ws_workload *workload = request->workloads[0];
    if (request->workload_count > 1 || request->method_count > 1 || request->sizes.count > 1 ||
        sweeps_an_option(request))
        return REFUSE("a %s shows one workload, method and size; --bench takes lists",
                      options->mode == WS_MODE_TRACE ? "trace" : "picture");
    if (!workload->views[0] && options->mode != WS_MODE_TRACE)
        return REFUSE("%s has no picture; --bench and --trace can run it", workload->name);
    if (request->method_count &&
        ws_workload_method(workload, request->methods[0])->role >= WS_ROLE_BASELINE)
        return REFUSE("%s has no passes to show; --bench can run it", request->methods[0]);
    const ws_method *rival = NULL;
    ws_option_value values[WS_MAX_OPTIONS];
    for (size_t i = 0; i < request->catalog->kernel_count; i++) {
        const ws_own_kernel *kernel = &request->catalog->kernels[i];
        if (options->race && workload->path && kernel->workload != workload->index &&
            strcmp(kernel->name, options->race) == 0)
            return REFUSE(
                "--race: %s and %s must have the same arrays, with the same types, sizes and fills",
                workload->path, kernel->path);
    }
    if (options->race && !ws_parse_rival(workload, options->race, &rival, values, error))
        return false;
    if ((options->scenes || options->tours) && options->chooses_work)
        return REFUSE(
            "the scenes say what to show, so give a workload and its options in their file");
    if (options->picture && !ws_view_find(workload, "picture"))
        return REFUSE("--picture goes with sort, and not with %s", workload->name);
    if (options->view && !ws_view_find(workload, options->view))
        return REFUSE("--view: '%s' is not one of %s's, which are %s", options->view,
                      workload->name, ws_view_names(workload).text);
    return true;
}

static bool check_input(const ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    const ws_workload *workload = request->workloads[0];
    const ws_files *files = &request->files;
    if (files->count == 0)
        return !(files->column || files->decimal || files->separator) ||
               REFUSE("--column, --separator and --decimal do nothing without --input");
    if (files->column && !workload->takes_column)
        return REFUSE("%s takes whole tables, and no --column", workload->name);
    if (request->workload_count > 1)
        return REFUSE("--input goes with one workload");
    if (workload->input_count == 0)
        return REFUSE("%s takes no --input", workload->name);
    if (workload->input_count != files->count)
        return REFUSE("%s takes --input %s", workload->name,
                      workload->input_count == 1 ? "once" : "twice");
    if (request->sizes.count || request->given[workload->index].task.options[0].is_given)
        return REFUSE("--input brings its own data, so leave out --size and --%s",
                      workload->options[0].name);
    if (files->count == 2 && strcmp(options->inputs[0], "-") == 0 &&
        strcmp(options->inputs[1], "-") == 0)
        return REFUSE("only one --input can be standard input");
    return true;
}

static bool check_output(const ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    if (request->array &&
        (!options->output || !request->workload_count || !request->workloads[0]->path))
        return REFUSE(
            "--array chooses which array of a kernel file goes to --output, so it needs both");
    if (!options->output)
        return true;
    size_t workloads = 0, with_results = 0;
    for (size_t i = 0; i < request->catalog->count; i++) {
        const ws_workload *workload = &request->catalog->workloads[i];
        const bool covered = ws_request_covers(request, workload);
        workloads += covered;
        with_results += covered && workload->output;
    }
    if (workloads > 1 || request->sizes.count > 1 || sweeps_an_option(request))
        return REFUSE("--output takes one workload and one size, and no list of values");
    return with_results > 0 || REFUSE("this workload has no array for --output; use --json");
}

static bool check_sizes(const ws_request *request, ws_error *error) {
    for (size_t w = 0; w < request->catalog->count; w++) {
        const ws_workload *workload = &request->catalog->workloads[w];
        for (size_t i = 0; i < request->sizes.count && ws_request_covers(request, workload); i++) {
            ws_task task = ws_request_task(request, workload, request->sizes.items[i]);
            if (workload->resize)
                return REFUSE(
                    "%s has its size in its //! lines; replace a let with --set NAME=VALUE",
                    workload->path);
            if (!ws_task_fit_size(&task, error))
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
    return !folder || ws_path_info(folder).is_folder ||
           REFUSE("--source-dir: %s is not a folder; --dump-source makes one", folder);
}

bool ws_options_check(ws_options *options, ws_error *error) {
    const ws_request *request = &options->request;
    if (options->mode == WS_MODE_PEAKS && !request->workloads[0]->measures_peaks)
        return REFUSE("--peaks measures the devices, and takes no workload");
    if (options->task && options->kernel_count == 0 && options->mode != WS_MODE_CHECK &&
        options->mode != WS_MODE_EXERCISES)
        return REFUSE("--task needs a kernel to judge, from --kernel or --check");
    if (options->mode == WS_MODE_INSPECT && request->workload_count > 0)
        return REFUSE("--inspect takes no workload; the program goes after --");
    if (options->mode == WS_MODE_CHECK && options->path_count == 0)
        return REFUSE("--check needs the files or folders to grade");
    for (size_t i = 0; options->mode == WS_MODE_CONFORM && i < request->method_count; i++)
        if (!is_for_a_device(request, request->methods[i]))
            return REFUSE(
                "--conform checks the methods that run on a device, and '%s' is none; see --list",
                request->methods[i]);
    for (size_t i = 0; i < request->method_count; i++)
        if (!check_method(request, request->methods[i], error))
            return false;
    return (!takes_one_case(options) || check_one_case(options, error)) &&
           check_input(options, error) && check_output(options, error) &&
           check_png_name("--plot", options->plot, error) &&
           (options->mode != WS_MODE_SCREENSHOT ||
            check_png_name("--screenshot", options->mode_path, error)) &&
           check_sizes(request, error) && check_source_dir(options->source_dir, error);
}
