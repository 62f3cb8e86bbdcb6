// Reads a command line, by the table of options and each workload's own.
#include "options/options.h"

#include "kernel_file/adding.h"
#include "options/option_table.h"

static const char check_option[] = "--check", kernel_option[] = "--kernel";

// An option as it was typed.
typedef struct argument {
    ws_label name;                  // with its dashes
    const ws_general_option *entry; // NULL for an option of a workload
    const char *value;
} argument;

typedef struct guess {
    ws_label name;
    size_t shared; // how many characters at its start are the same as in what was typed
} guess;

static void consider(guess *best, const char *name, const char *typed) {
    size_t shared = 0;
    while (name[shared] && name[shared] == typed[shared])
        shared++;
    if (shared > best->shared)
        *best = (guess){ws_format("%s", name), shared};
}

// `value_name` gets the placeholder for the option's value, or NULL if it takes none.
static bool find_option(const ws_catalog *catalog, argument *typed, const char **value_name,
                        ws_error *error) {
    guess best = {.shared = 4}; // the dashes and two letters are too little to go by
    for (const ws_general_option *entry = ws_general_options;
         entry < ws_general_options + ws_general_option_count; entry++) {
        if (entry->kind == WS_ROW_HEADING)
            continue;
        consider(&best, entry->name, typed->name.text);
        if (strcmp(entry->name, typed->name.text) == 0) {
            typed->entry = entry;
            *value_name = entry->value;
            return true;
        }
    }
    for (size_t i = 0; i < catalog->count; i++) {
        for (const ws_option *entry = catalog->workloads[i].options; entry->name && !entry->is_let;
             entry++) {
            const ws_label name = ws_format("--%s", entry->name);
            consider(&best, name.text, typed->name.text);
            *value_name = ws_value_names[entry->kind];
            if (strcmp(name.text, typed->name.text) == 0)
                return true;
        }
    }
    if (best.name.text[0])
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "unknown option %s; did you mean %s?",
                       typed->name.text, best.name.text);
    return WS_FAIL(error, WS_ERROR_ARGUMENT, "unknown option %s; see --help", typed->name.text);
}

// Takes the option at argv[*index], and its value.
static bool take_option(const ws_catalog *catalog, int argc, char **argv, int *index,
                        argument *typed, ws_error *error) {
    const char *word = argv[*index], *equals = strchr(word, '='), *value_name = NULL;
    *typed = (argument){ws_format("%.*s", (int)strcspn(word, "="), word),
                        .value = equals ? equals + 1 : ""};
    if (!find_option(catalog, typed, &value_name, error))
        return false;
    if (!value_name)
        return !equals || WS_FAIL(error, WS_ERROR_ARGUMENT, "%s takes no value", typed->name.text);
    // A slide's line may be empty, or be about an option.
    if (!equals && *index + 1 < argc && strcmp(typed->name.text, "--text") == 0) {
        typed->value = *argv[++*index] ? argv[*index] : " ";
        return true;
    }
    if (!equals && *index + 1 < argc && !ws_starts_with(argv[*index + 1], "--"))
        typed->value = argv[++*index];
    const bool may_follow = strcmp(typed->name.text, check_option) == 0; // its paths may come later
    return *typed->value || may_follow ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "%s needs a value: %s", typed->name.text, value_name);
}

// An option that would silently do nothing is a mistake worth reporting.
static bool check_mode(const ws_options *options, const char *name, unsigned modes,
                       ws_error *error) {
    return !modes || modes & ws_active_modes(options) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "%s does nothing %s%s", name,
                   options->mode_option ? "with " : "without ",
                   options->mode_option ? options->mode_option : "--bench");
}

static bool steers_tuning(const ws_workload *workload, const ws_option *entry) {
    const ws_task task = {.workload = workload};
    bool steers = !workload->tuning_sizes; // --tune then says that there is nothing to tune
    for (size_t i = 0; i < workload->method_count; i++)
        steers |= workload->methods[i].is_tunable &&
                  ws_option_applies(entry, &task, &workload->methods[i]);
    return steers;
}

// The value must suit one of the workloads that may run. Any other keeps its default.
static bool apply_to_workloads(ws_options *options, const argument *typed, ws_error *error) {
    ws_request *request = &options->request;
    ws_label owners = {""};
    ws_text refusals = {0};
    unsigned modes = 0;
    for (size_t i = 0; i < request->catalog->count; i++) {
        const ws_workload *workload = &request->catalog->workloads[i];
        const int index = ws_workload_option(workload, typed->name.text + 2);
        if (index < 0)
            continue;
        ws_label_add_item(&owners, ", ", "%s", workload->name);
        // The window can switch to any workload.
        if (options->mode != WS_MODE_WINDOW && !ws_request_covers(request, workload))
            continue;
        ws_error refusal;
        if (ws_request_set(request, workload, (size_t)index, typed->value, &refusal))
            modes |=
                ws_modes_of_workload_option(steers_tuning(workload, &workload->options[index]));
        else
            ws_text_print(&refusals, "%sfor %s, %s", refusals.length ? "; " : "", workload->name,
                          refusal.message);
    }
    if (refusals.length > 0)
        ws_error_set(error, WS_ERROR_ARGUMENT, "%s: %s", typed->name.text, refusals.chars);
    else
        ws_error_set(error, WS_ERROR_ARGUMENT, "%s is for %s only", typed->name.text, owners.text);
    ws_text_free(&refusals);
    return modes != 0 && check_mode(options, typed->name.text, modes, error);
}

// NAME=V replaces that let in each kernel file that has it.
static bool set_let(ws_request *request, const char *text, ws_error *error) {
    const ws_label name = ws_format("%.*s", (int)strcspn(text, "="), text);
    const char *value = strchr(text, '=');
    ws_label known = {""};
    bool is_set = false;
    for (size_t i = 0; i < request->catalog->count; i++) {
        const ws_workload *workload = &request->catalog->workloads[i];
        for (size_t j = 0; workload->options[j].name; j++) {
            if (!workload->options[j].is_let)
                continue;
            ws_label_add_item(&known, ", ", "%s", workload->options[j].name);
            if (!value || strcmp(workload->options[j].name, name.text) != 0)
                continue;
            if (!ws_request_set(request, workload, j, value + 1, error))
                return WS_FAIL(error, error->status, "--set %s: %s", name.text, error->message);
            is_set = true;
        }
    }
    if (!known.text[0])
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--set needs a --kernel with a line such as '//! let %s = 64'", name.text);
    return is_set ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "--set takes NAME=VALUE, where NAME is one of the lets: %s", known.text);
}

// Whether the option only says how or where to draw, and does not choose the work that is shown.
static bool leaves_work_open(const ws_options *options, const char *name) {
    static const char *const names[] = {
        "--window", "--scale",  "--theme",  "--device",      "--gl-device", "--interop",
        "--scenes", "--tour",   "--record", "--no-baseline", "--timeout",   "--source-dir",
        "--warp",   "--groups", "--frames", "--present",     "--kiosk",     "--title",
        "--text",   "--image",  NULL};
    const bool is_for_slide = options->image || ws_is_slide(&options->slide);
    return ws_name_index(names, name) >= 0 || (is_for_slide && strcmp(name, "--seconds") == 0);
}

// What an option means to a workload depends on the others, so the words are read twice.
static bool read_words(ws_options *options, int argc, char **argv, bool is_first_reading,
                       ws_error *error) {
    for (int i = 1; i < argc; i++) {
        argument typed;
        if (argv[i][0] != '-' && options->paths) {
            if (is_first_reading)
                options->paths[options->path_count++] = argv[i];
        } else if (argv[i][0] != '-') {
            options->chooses_work = true;
            if (!ws_request_add_workload(&options->request, argv[i], error))
                return false;
        } else if (!take_option(options->request.catalog, argc, argv, &i, &typed, error)) {
            return false;
        } else if (!is_first_reading) {
            options->chooses_work |= !leaves_work_open(options, typed.name.text);
            if (typed.entry ? !check_mode(options, typed.name.text, typed.entry->modes, error)
                            : !apply_to_workloads(options, &typed, error))
                return false;
            if (strcmp(typed.name.text, "--set") == 0 &&
                !set_let(&options->request, typed.value, error))
                return false;
        } else if (typed.entry &&
                   !ws_general_option_apply(options, typed.entry, typed.value, error)) {
            return WS_FAIL(error, error->status, "%s: %s", typed.name.text, error->message);
        }
    }
    return true;
}

// What follows the name if the word is that option, with or without "=VALUE". Otherwise NULL.
static const char *after_name(const char *word, const char *name) {
    return strcspn(word, "=") == strlen(name) && ws_starts_with(word, name) ? word + strlen(name)
                                                                            : NULL;
}

static const char *value_of_option(const ws_catalog *catalog, const char *name, int argc,
                                   char **argv) {
    argument typed = {0};
    for (int i = 1; i < argc; i++)
        if (after_name(argv[i], name) && !take_option(catalog, argc, argv, &i, &typed, NULL))
            return NULL; // parsing will report the mistake
    return typed.value;
}

bool ws_split_off_command(int *argc, char **argv, const char *const **command, ws_error *error) {
    bool inspects = false, wants_help = false;
    int end = 1;
    for (; end < *argc && !(inspects && strcmp(argv[end], "--") == 0); end++) {
        inspects |= strcmp(argv[end], "--inspect") == 0;
        wants_help |= strcmp(argv[end], "--help") == 0;
    }
    *command = end + 1 < *argc ? (const char *const *)argv + end + 1 : NULL;
    *argc = end;
    return !inspects || *command || wants_help ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "--inspect takes its program last, after --, as in: warpscope --inspect -- "
                   "./my_renderer scene.ply");
}

bool ws_add_own_kernels(ws_catalog *catalog, int argc, char **argv, ws_error *error) {
    const char *task = value_of_option(catalog, "--task", argc, argv);
    for (int i = 1; i < argc; i++) {
        argument typed;
        if (after_name(argv[i], kernel_option) &&
            !(take_option(catalog, argc, argv, &i, &typed, error) &&
              ws_kernel_file_add(catalog, typed.value, task, error)))
            return false;
    }
    return true;
}

const char *ws_find_scenes_option(const ws_catalog *catalog, int argc, char **argv) {
    return value_of_option(catalog, "--scenes", argc, argv);
}

bool ws_options_parse(ws_options *options, const ws_catalog *catalog, int argc, char **argv,
                      ws_error *error) {
    *options = (ws_options){
        .request.catalog = catalog, .width = 1280, .height = 720, .scale = 1, .tolerance = 10};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            options->mode = WS_MODE_HELP;
            return true;
        }
        if (after_name(argv[i], check_option) && !options->paths) { // then the bare words are paths
            options->paths = ws_allocate((size_t)argc, sizeof *options->paths, error);
            if (!options->paths)
                return false;
        }
    }
    if (!read_words(options, argc, argv, true, error))
        return false;
    ws_options_settle_workloads(options);
    if (!read_words(options, argc, argv, false, error))
        return false;
    options->tours |= options->is_kiosk;
    return ws_options_check(options, error);
}
