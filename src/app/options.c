// One table of options, and each workload's own, drive both the parser and --help.
#include "app/options.h"

#include "base/number.h"
#include "io/kernel_file.h"
#include "io/reading.h"
#include "ui/theme.h"

#include <stdlib.h>
#include <string.h>

const char *const ws_interop_names[] = {"auto", "share", "copy", NULL};

typedef enum kind { HEADING, MODE, FLAG, TEXT, CHOICE, COUNT, SPECIAL } kind;

typedef struct option {
    kind kind;
    const char *name, *value, *help;
    size_t at;      // the field's offset, or the ws_mode
    unsigned modes; // a bit for each ws_mode that uses it; 0 for all
    const char *const *choices;
    uint64_t least, most;
    bool (*parse)(ws_options *options, const char *value, ws_error *error);
} option;

static bool parse_methods(ws_options *options, const char *value, ws_error *error) {
    return ws_request_add_methods(&options->request, value, error);
}

static bool parse_sizes(ws_options *options, const char *value, ws_error *error) {
    return ws_parse_sweep(value, &options->request.sizes, error);
}

static bool parse_input(ws_options *options, const char *value, ws_error *error) {
    size_t *count = &options->request.files.count;
    if (*count == WS_MAX_INPUTS)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "no workload takes more than %d files",
                       WS_MAX_INPUTS);
    options->inputs[(*count)++] = value;
    return true;
}

static bool parse_step(ws_options *options, const char *value, ws_error *error) {
    options->has_step = true;
    options->step = WS_STEP_END;
    return strcmp(value, "end") == 0 || ws_parse_count(value, strlen(value), &options->step) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is neither a number of passes nor 'end'", value);
}

static bool parse_window(ws_options *options, const char *value, ws_error *error) {
    const size_t cross = strcspn(value, "xX");
    uint64_t width = 0, height = 0;
    if (!value[cross] || !ws_parse_count(value, cross, &width) ||
        !ws_parse_count(value + cross + 1, strlen(value + cross + 1), &height) || width < 320 ||
        height < 240 || width > 8192 || height > 8192)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not a size from 320x240 to 8192x8192",
                       value);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool parse_real(const char *value, double least, double most, double *real,
                       ws_error *error) {
    char *end = NULL;
    *real = strtod(value, &end);
    return (end != value && !*end && *real >= least && *real <= most) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not a number from %g to %g", value, least,
                   most);
}

bool ws_parse_scale(const char *text, double *scale, ws_error *error) {
    double parsed = 0;
    if (!parse_real(text, 0.5, 4, &parsed, error))
        return false;
    *scale = parsed;
    return true;
}

static bool parse_scale(ws_options *options, const char *value, ws_error *error) {
    options->has_scale = true;
    return ws_parse_scale(value, &options->scale, error);
}

static bool parse_tolerance(ws_options *options, const char *value, ws_error *error) {
    return parse_real(value, 0, 10000, &options->tolerance, error);
}

static bool parse_timeout(ws_options *options, const char *value, ws_error *error) {
    return parse_real(value, 0.001, 1e9, &options->timeout, error);
}

static bool parse_pair(const char *value, double least, double most, double pair[2],
                       ws_error *error) {
    const size_t comma = strcspn(value, ",");
    if (!value[comma])
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not two numbers with a comma between",
                       value);
    return parse_real(ws_format("%.*s", (int)comma, value).text, least, most, &pair[0], error) &&
           parse_real(value + comma + 1, least, most, &pair[1], error);
}

static bool parse_zoom(ws_options *options, const char *value, ws_error *error) {
    return parse_pair(value, 0, 0x1p32, options->zoom, error);
}

static bool parse_orbit(ws_options *options, const char *value, ws_error *error) {
    return parse_pair(value, -1000, 1000, options->orbit, error);
}

static bool parse_focus(ws_options *options, const char *value, ws_error *error) {
    uint64_t numbers[4] = {0};
    size_t count = 0;
    bool ok = true;
    for (const char *rest = value; ok && rest; count++) {
        const ws_span item = ws_take_list_item(&rest);
        ok = count < WS_COUNT(numbers) &&
             ws_parse_count(item.chars, item.length, &numbers[count]) &&
             numbers[count] < UINT32_MAX;
    }
    options->focus = (ws_focus){true,       (uint32_t)numbers[0], (uint32_t)numbers[1],
                                count == 4, (uint32_t)numbers[2], (uint32_t)numbers[3]};
    return (ok && count % 2 == 0) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "'%s' is neither GROUP,WARP nor GROUP,WARP,ARRAY,ELEMENT", value);
}

// ws_add_own_kernels has read the file already.
static bool note_kernel(ws_options *options, const char *value, ws_error *error) {
    (void)error;
    if (options->kernel_count < WS_COUNT(options->kernels))
        options->kernels[options->kernel_count++] = value;
    return true;
}

static bool parse_seconds(ws_options *options, const char *value, ws_error *error) {
    return parse_real(value, 0.1, 3600, &options->seconds, error);
}

static bool parse_duration(ws_options *options, const char *value, ws_error *error) {
    static const char units[] = "smhd";
    static const double seconds[] = {1, 60, 3600, 86400};
    const size_t digits = strlen(value) - 1;
    const char *unit = strchr(units, value[digits]);
    if (!unit || !parse_real(ws_format("%.*s", (int)digits, value).text, 1e-3, 1e6,
                             &options->duration, error))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "'%s' is not a time with its unit, such as 90s, 10m or 8h", value);
    options->duration *= seconds[unit - units];
    return true;
}

#define AT(field) .at = offsetof(ws_options, field)

enum {
    BENCH = 1 << WS_MODE_BENCH,
    WINDOW = 1 << WS_MODE_WINDOW,
    PICTURES = WINDOW | 1 << WS_MODE_SCREENSHOT | 1 << WS_MODE_RECORD,
    REPORTS = BENCH | 1 << WS_MODE_PEAKS,
    TRACE = 1 << WS_MODE_TRACE,
    CHECK = 1 << WS_MODE_CHECK,
    CONFORM = 1 << WS_MODE_CONFORM,
    RESULTS = BENCH | PICTURES,
    RUNS = RESULTS | TRACE,
    TUNE = 1 << WS_MODE_TUNE,
    FILMS = WINDOW | 1 << WS_MODE_RECORD,
    PLOT = 1 << (WS_MODE_VERSION + 1), // no mode, but the benchmark with --plot
};

// clang-format off
static const option table[] = {
    {HEADING, .help = "Modes (with none, the window opens)"},
    {MODE, "--bench", NULL, "run, verify and time; needs no display", .at = WS_MODE_BENCH},
    {MODE, "--peaks", NULL, "measure bandwidths, arithmetic rates, transfers and launches", .at = WS_MODE_PEAKS},
    {MODE, "--screenshot", "F.png", "draw one frame of the window; needs no display", .at = WS_MODE_SCREENSHOT},
    {MODE, "--record", "F", "the whole run as .mp4 or .gif, or as PNGs in a folder", .at = WS_MODE_RECORD},
    {MODE, "--trace", "F.json", "record one method's accesses, with their costs and any races", .at = WS_MODE_TRACE},
    {MODE, "--exercises", "DIR", "write out the exercises", .at = WS_MODE_EXERCISES},
    {MODE, "--check", "PATH...", "grade kernels: files, or all under folders", .at = WS_MODE_CHECK},
    {MODE, "--conform", NULL, "check a driver: every method, type, option and path, at awkward sizes", .at = WS_MODE_CONFORM},
    {MODE, "--devices", NULL, "list GL and OpenCL devices, and how they exchange data", .at = WS_MODE_DEVICES},
    {MODE, "--tune", NULL, "find and remember the best tile shapes for this device", .at = WS_MODE_TUNE},
    {MODE, "--menu", NULL, "run benchmarks from a text menu", .at = WS_MODE_MENU},
    {MODE, "--dump-source", "DIR", "write out the shaders and kernels", .at = WS_MODE_DUMP_SOURCE},
    {MODE, "--list", NULL, "list workloads, methods, views, patterns and tasks", .at = WS_MODE_LIST},
    {MODE, "--version", NULL, "print the version", .at = WS_MODE_VERSION},
    {MODE, "--help", NULL, "print this help", .at = WS_MODE_HELP},

    {HEADING, .help = "The work"},
    {SPECIAL, "--method", "A,B", "default: all in the benchmark, the first in the window", .modes = RUNS | CONFORM, .parse = parse_methods},
    {SPECIAL, "--kernel", "F", "add your .cl or .comp as a method; it can be given several times", .modes = RUNS | 1 << WS_MODE_LIST, .parse = note_kernel},
    {SPECIAL, "--size", "S,S", "1000000, 1e8, 2^24, a shape such as 8x4x6, or a sweep, 2^10..2^24", .modes = RUNS | TUNE | CONFORM, .parse = parse_sizes},
    {COUNT, "--seed", "N", "the same seed gives the same data on every device (0)", AT(request.seed), RUNS | CONFORM, .most = UINT64_MAX},
    {SPECIAL, "--input", "F", "your data, as .npy or text, once for each array; - is standard input", .modes = RUNS, .parse = parse_input},
    {TEXT, "--column", "NAME|N", "the column or record field to take, counting from 1", AT(request.files.column), RUNS},
    {CHOICE, "--separator", "NAME", "of cells, if the text leaves it in doubt", AT(request.files.separator), RUNS, .choices = ws_separator_names},
    {CHOICE, "--decimal", "MARK", "of numbers, if the text leaves it in doubt", AT(request.files.decimal), RUNS, .choices = ws_mark_names},
    {TEXT, "--output", "F", "the last method's verified result: .npy, .csv, .tsv or .txt", AT(output), RESULTS},
    {COUNT, "--warp", "N", "lanes per warp in a trace's costs (32)", AT(warp), TRACE | PICTURES, .least = 1, .most = WS_WIDEST_WARP},
    {COUNT, "--repeat", "N", "timed repetitions", AT(request.repeat), REPORTS, .least = 1, .most = 1000000},

    {HEADING, .help = "Devices"},
    {TEXT, "--device", "P:D|TEXT", "the OpenCL device; default: the best GPU. --conform also takes all", AT(device)},
    {TEXT, "--gl-device", "N|TEXT", "the GL device, likewise", AT(gl_device)},
    {CHOICE, "--interop", "HOW", "how OpenCL's results reach GL", AT(interop), .choices = ws_interop_names},
    {TEXT, "--source-dir", "DIR", "run edited shaders and kernels from --dump-source", AT(source_dir), RUNS | TUNE | CONFORM},
    {FLAG, "--no-guards", NULL, "no guard zones around OpenCL buffers, as Oclgrind needs", AT(no_guards), BENCH},

    {HEADING, .help = "The benchmark"},
    {FLAG, "--peers", NULL, "add every peer library that is installed", AT(request.peers), BENCH},
    {FLAG, "--no-baseline", NULL, "leave out what runs on the host", AT(request.no_baseline), RESULTS},
    {FLAG, "--no-peaks", NULL, "neither look up nor measure the device's limits", AT(request.no_peaks), BENCH},
    {TEXT, "--json", "F", "write a report in Google Benchmark's format", AT(json), REPORTS | CHECK},
    {TEXT, "--csv", "F", "write the same rows for a spreadsheet", AT(csv), REPORTS | CHECK},
    {TEXT, "--junit", "F", "write the rows of --check or --conform as a JUnit report", AT(junit), CHECK | CONFORM},
    {TEXT, "--plot", "F.png", "draw rate against size", AT(plot), BENCH},
    {TEXT, "--compare", "BASE.json", "fail with status 4 if slower than that report", AT(compare), REPORTS},
    {SPECIAL, "--tolerance", "PERCENT", "the slow-down that --compare allows (10)", .modes = REPORTS, .parse = parse_tolerance},
    {SPECIAL, "--timeout", "SECONDS", "end a case that takes longer, and go on with the next", .modes = REPORTS | CHECK | CONFORM | PICTURES | 1 << WS_MODE_MENU, .parse = parse_timeout},
    {FLAG, "--strict", NULL, "status 3 if a case is skipped, or a row of --compare's base is unmatched", AT(strict), REPORTS},

    {HEADING, .help = "The driver check"},
    {SPECIAL, "--for", "DURATION", "go on with fresh seeds for this long: 90s, 10m or 8h", .modes = CONFORM, .parse = parse_duration},
    {TEXT, "--expect-failures", "F", "a list of the cases that are known to fail; * stands for any text", AT(expect_failures), CONFORM},
    {TEXT, "--failures", "DIR", "where the bug report goes (warpscope-failures-NNN)", AT(failures), CONFORM},

    {HEADING, .help = "The picture"},
    {TEXT, "--view", "NAME", "see --list", AT(view), PICTURES},
    {SPECIAL, "--step", "N|end", "start after this many passes", .modes = PICTURES, .parse = parse_step},
    {TEXT, "--race", "METHOD", "show a second method beside the first; tiled/tile:8 gives it a setting of its own", AT(race), PICTURES},
    {TEXT, "--beside", "h100|F.json", "show a recorded report beside the roofline", AT(beside), PICTURES},
    {SPECIAL, "--zoom", "FIRST,COUNT", "show only these elements", .modes = PICTURES, .parse = parse_zoom},
    {SPECIAL, "--focus", "GROUP,WARP", "the warp that the scope follows", .modes = PICTURES, .parse = parse_focus},
    {SPECIAL, "--orbit", "YAW,PITCH", "turn a 3D view, in radians", .modes = PICTURES, .parse = parse_orbit},
    {SPECIAL, "--window", "WxH", "size in pixels (1280x720)", .modes = PICTURES | PLOT, .parse = parse_window},
    {SPECIAL, "--scale", "X", "enlarge text and controls, 0.5 to 4", .modes = PICTURES | PLOT, .parse = parse_scale},
    {CHOICE, "--theme", "NAME", "colours", AT(theme), PICTURES | PLOT, .choices = ws_theme_names},
    {FLAG, "--paused", NULL, "wait for Space before playing", AT(paused), PICTURES},
    {SPECIAL, "--seconds", "S", "play the run in this long", .modes = FILMS, .parse = parse_seconds},
    {TEXT, "--scenes", "F", "step through a file of scenes: a line each, of options, # and a caption", AT(scenes), FILMS},
    {FLAG, "--tour", NULL, "loop through the built-in scenes, or through those of --scenes", AT(tours), FILMS},
    {FLAG, "--climb", NULL, "in a scene: grow the size for as long as the picture stays smooth", AT(climbs), FILMS},
    {COUNT, "--frames", "N", "quit after N frames and print frame times", AT(frames), WINDOW, .least = 1, .most = 1000000},
};
// clang-format on

static const char check_option[] = "--check", kernel_option[] = "--kernel";

// By kind.
static const char *const value_names[] = {NULL, "NAME", "N,N"};

static void print_option(FILE *stream, const char *name, const char *value, const char *help,
                         const char *const *choices) {
    enum { ROOM = 75 };
    ws_label text = ws_format("%s", help);
    if (choices)
        ws_label_append(&text, ": %s", ws_join_names(choices).text);
    if (choices && strlen(text.text) > ROOM)
        text = ws_format("%s; see --list", help);
    fprintf(stream, "  %-22s %s\n", ws_format("%s %s", name, value ? value : "").text, text.text);
}

static void print_workloads_options(const ws_workload *workload, FILE *stream) {
    fprintf(stream, "\n%s, which takes %s\n", workload->name, workload->size_help);
    for (const ws_option *entry = workload->options; entry->name; entry++) {
        ws_label help = ws_format("%s", entry->help);
        if (entry->kind == WS_OPTION_COUNT && entry->usual > 0)
            ws_label_append(&help, " (%s)", ws_option_text(entry, entry->usual).text);
        print_option(stream, ws_format("--%s", entry->name).text, value_names[entry->kind],
                     help.text, entry->choices);
    }
}

void ws_print_help(const ws_catalog *catalog, FILE *stream) {
    const ws_workload *first = catalog->workloads, *end = first + catalog->count;
    fputs("Watch, verify and time real GPU work.\n\n"
          "Usage: warpscope [MODE] [WORKLOAD...] [OPTIONS]\n"
          "Workloads:",
          stream);
    for (const ws_workload *workload = first; workload < end; workload++)
        fprintf(stream, " %s", workload->name);
    fputs("\n\nExamples\n"
          "  warpscope --bench                        check and time everything\n"
          "  warpscope --kernel mine.cl --view scope  look inside your own kernel\n"
          "  warpscope --check handed-in/             grade a folder of exercises\n",
          stream);
    for (const ws_workload *workload = first; workload < end; workload++)
        fputs(workload->examples ? workload->examples : "", stream);
    for (const option *entry = table; entry < table + WS_COUNT(table); entry++) {
        if (entry->kind == HEADING)
            fprintf(stream, "\n%s\n", entry->help);
        else
            print_option(stream, entry->name, entry->value, entry->help, entry->choices);
    }
    for (const ws_workload *workload = first; workload < end; workload++)
        print_workloads_options(workload, stream);
    fputs(
        "\nExit status: 0 all correct, 1 a wrong result, 2 bad usage, input or output, 3 a device\n"
        "is missing or failed, 4 slower than --compare allows, 130 interrupted.\n",
        stream);
}

static bool set_mode(ws_options *options, const option *entry, const char *value, ws_error *error) {
    if (options->mode_option && options->mode_option != entry->name)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "cannot go with %s", options->mode_option);
    options->mode = (ws_mode)entry->at;
    options->mode_option = entry->name;
    options->mode_path = value;
    if (options->mode == WS_MODE_CHECK && *value)
        options->paths[options->path_count++] = value;
    return true;
}

static bool apply(ws_options *options, const option *entry, const char *value, ws_error *error) {
    void *field = (char *)options + entry->at;
    uint64_t count = 0;
    switch (entry->kind) {
    case MODE: return set_mode(options, entry, value, error);
    case FLAG: *(bool *)field = true; return true;
    case COUNT:
        if (!ws_parse_count(value, strlen(value), &count) || count < entry->least ||
            count > entry->most)
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not a whole number from %s to %s",
                           value, ws_format_count(entry->least).text,
                           ws_format_count(entry->most).text);
        *(uint64_t *)field = count;
        return true;
    case SPECIAL: return entry->parse(options, value, error);
    default:
        *(const char **)field = value;
        return !entry->choices || ws_name_index(entry->choices, value) >= 0 ||
               WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not one of %s", value,
                       ws_join_names(entry->choices).text);
    }
}

// An option as it was typed.
typedef struct argument {
    ws_label name;       // with its dashes
    const option *entry; // NULL if it is a workload's
    const char *value;
} argument;

typedef struct guess {
    ws_label name;
    size_t shared; // characters at the start
} guess;

static void consider(guess *best, const char *name, const char *typed) {
    size_t shared = 0;
    while (name[shared] && name[shared] == typed[shared])
        shared++;
    if (shared > best->shared)
        *best = (guess){ws_format("%s", name), shared};
}

// Gives what the option's value is called, or NULL if it takes none.
static bool find_option(const ws_catalog *catalog, argument *typed, const char **value_name,
                        ws_error *error) {
    guess best = {.shared = 4}; // the dashes and two letters are too little to go by
    for (const option *entry = table; entry < table + WS_COUNT(table); entry++) {
        if (entry->kind == HEADING)
            continue;
        consider(&best, entry->name, typed->name.text);
        if (strcmp(entry->name, typed->name.text) == 0) {
            typed->entry = entry;
            *value_name = entry->value;
            return true;
        }
    }
    for (size_t i = 0; i < catalog->count; i++) {
        for (const ws_option *entry = catalog->workloads[i].options; entry->name; entry++) {
            const ws_label name = ws_format("--%s", entry->name);
            consider(&best, name.text, typed->name.text);
            *value_name = value_names[entry->kind];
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
    if (!equals && *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0)
        typed->value = argv[++*index];
    const bool may_follow = strcmp(typed->name.text, check_option) == 0; // after other options
    return *typed->value || may_follow ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "%s needs a value: %s", typed->name.text, value_name);
}

// An option that would silently do nothing is a mistake worth reporting.
static bool check_mode(const ws_options *options, const char *name, unsigned modes,
                       ws_error *error) {
    const unsigned active = 1u << options->mode | (options->plot ? PLOT : 0);
    return !modes || modes & active ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "%s does nothing %s%s", name,
                   options->mode_option ? "with " : "without ",
                   options->mode_option ? options->mode_option : "--bench");
}

static bool steers_tuning(const ws_workload *workload, const ws_option *entry) {
    const ws_task task = {.workload = workload};
    bool steers = !workload->tuning_sizes; // which --tune then says itself
    for (size_t i = 0; i < workload->method_count; i++)
        steers |= workload->methods[i].is_tunable &&
                  (!entry->applies || entry->applies(&task, &workload->methods[i]));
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
        ws_label_append(&owners, "%s%s", owners.text[0] ? ", " : "", workload->name);
        // The window can switch to any workload.
        if (options->mode != WS_MODE_WINDOW && !ws_request_covers(request, workload))
            continue;
        ws_error refusal;
        if (ws_request_set(request, workload, (size_t)index, typed->value, &refusal))
            modes |= steers_tuning(workload, &workload->options[index]) ? RUNS | TUNE | CONFORM
                                                                        : RUNS | CONFORM;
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

// These say how and where to draw, and leave open what.
static bool leaves_work_open(const char *name) {
    static const char *const names[] = {"--window",    "--scale",       "--theme",   "--device",
                                        "--gl-device", "--interop",     "--scenes",  "--tour",
                                        "--record",    "--no-baseline", "--timeout", "--source-dir",
                                        "--warp",      "--frames",      NULL};
    return ws_name_index(names, name) >= 0;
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
            options->chooses_work |= !leaves_work_open(typed.name.text);
            if (typed.entry ? !check_mode(options, typed.name.text, typed.entry->modes, error)
                            : !apply_to_workloads(options, &typed, error))
                return false;
        } else if (typed.entry && !apply(options, typed.entry, typed.value, error)) {
            return WS_FAIL(error, error->status, "%s: %s", typed.name.text, error->message);
        }
    }
    return true;
}

// What follows the name if the word is that option, with or without "=VALUE". Otherwise NULL.
static const char *after_name(const char *word, const char *name) {
    return strcspn(word, "=") == strlen(name) && strncmp(word, name, strlen(name)) == 0
               ? word + strlen(name)
               : NULL;
}

bool ws_add_own_kernels(ws_catalog *catalog, int argc, char **argv, ws_error *error) {
    for (int i = 1; i < argc; i++) {
        argument typed;
        if (after_name(argv[i], kernel_option) &&
            !(take_option(catalog, argc, argv, &i, &typed, error) &&
              ws_kernel_file_add(catalog, typed.value, error)))
            return false;
    }
    return true;
}

const char *ws_find_scenes_option(const ws_catalog *catalog, int argc, char **argv) {
    argument typed = {0};
    for (int i = 1; i < argc; i++)
        if (after_name(argv[i], "--scenes") && !take_option(catalog, argc, argv, &i, &typed, NULL))
            return NULL; // which parsing will explain
    return typed.value;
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
    return ws_options_check(options, error);
}
