// One table of options drives both the parser and --help.
#include "app/options.h"

#include "base/number.h"
#include "io/reading.h"
#include "ui/theme.h"
#include "workloads/pi/workload.h"
#include "workloads/sort/workload.h"

#include <stdlib.h>
#include <string.h>

const char *const ws_interop_names[] = {"auto", "share", "copy", NULL};

typedef enum kind { HEADING, MODE, FLAG, TEXT, CHOICE, COUNT, SPECIAL } kind;

typedef struct option {
    kind kind;
    const char *name, *value, *help;
    size_t at;            // the field's offset, or the ws_mode
    unsigned modes;       // a bit for each ws_mode that uses it; 0 for all
    const char *workload; // the only one that uses it, or NULL
    const char *const *choices;
    uint64_t least, most;
    bool (*parse)(ws_options *options, const char *value, ws_error *error);
} option;

static bool parse_methods(ws_options *options, const char *value, ws_error *error) {
    return ws_parse_methods(value, &options->request, error);
}

static bool parse_sizes(ws_options *options, const char *value, ws_error *error) {
    return ws_parse_sweep(value, &options->request.sizes, error);
}

static bool parse_lanes(ws_options *options, const char *value, ws_error *error) {
    ws_sweep *lanes = &options->request.lanes;
    if (!ws_parse_sweep(value, lanes, error))
        return false;
    for (size_t i = 0; i < lanes->count; i++)
        if (lanes->items[i].count < 1 || lanes->items[i].count > WS_PI_MAX_LANES)
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s is not from 1 to 2^24",
                           ws_size_name(lanes->items[i]).text);
    options->request.settings.pi.lanes = lanes->items[0].count;
    return true;
}

static bool parse_input(ws_options *options, const char *value, ws_error *error) {
    if (options->input_count == WS_MAX_INPUTS)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "sort takes one file, and matmul two");
    options->inputs[options->input_count++] = value;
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

static bool parse_scale(ws_options *options, const char *value, ws_error *error) {
    return parse_real(value, 0.5, 4, &options->scale, error);
}

static bool parse_tolerance(ws_options *options, const char *value, ws_error *error) {
    return parse_real(value, 0, 10000, &options->tolerance, error);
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
    return parse_pair(value, 0, WS_SORT_MAX_COUNT, options->zoom, error);
}

static bool parse_orbit(ws_options *options, const char *value, ws_error *error) {
    return parse_pair(value, -1000, 1000, options->orbit, error);
}

#define AT(field) .at = offsetof(ws_options, field)
#define SETTING(field) AT(request.settings.field)

enum {
    BENCH = 1 << WS_MODE_BENCH,
    WINDOW = 1 << WS_MODE_WINDOW,
    PICTURES = WINDOW | 1 << WS_MODE_SCREENSHOT | 1 << WS_MODE_RECORD,
    RUNS = BENCH | PICTURES,
    TUNE = 1 << WS_MODE_TUNE,
    PLOT = 1 << (WS_MODE_VERSION + 1), // no mode, but the benchmark with --plot
};

// clang-format off
static const option table[] = {
    {HEADING, .help = "Modes (with none, the window opens)"},
    {MODE, "--bench", NULL, "run, verify and time; needs no display", .at = WS_MODE_BENCH},
    {MODE, "--screenshot", "F.png", "draw one frame of the window; needs no display", .at = WS_MODE_SCREENSHOT},
    {MODE, "--record", "F", "the whole run as .mp4 or .gif, or as PNGs in a folder", .at = WS_MODE_RECORD},
    {MODE, "--devices", NULL, "list GL and OpenCL devices, and how they exchange data", .at = WS_MODE_DEVICES},
    {MODE, "--tune", NULL, "find and remember the best tile shapes for this device", .at = WS_MODE_TUNE},
    {MODE, "--menu", NULL, "run benchmarks from a text menu", .at = WS_MODE_MENU},
    {MODE, "--dump-source", "DIR", "write out the shaders and kernels", .at = WS_MODE_DUMP_SOURCE},
    {MODE, "--list", NULL, "list workloads, methods, views and patterns", .at = WS_MODE_LIST},
    {MODE, "--version", NULL, "print the version", .at = WS_MODE_VERSION},
    {MODE, "--help", NULL, "print this help", .at = WS_MODE_HELP},

    {HEADING, .help = "The work"},
    {SPECIAL, "--method", "A,B", "default: all in the benchmark, the first in the window", .modes = RUNS, .parse = parse_methods},
    {SPECIAL, "--size", "S,S", "1000000, 1e8, 2^24 or a sweep, 2^10..2^24; matmul: N or MxKxN", .modes = RUNS | TUNE, .parse = parse_sizes},
    {COUNT, "--seed", "N", "the same seed gives the same data on every device (0)", SETTING(seed), RUNS, .most = UINT64_MAX},
    {TEXT, "--pattern", "NAME", "the shape of generated input; see --list", SETTING(pattern), RUNS},
    {SPECIAL, "--input", "F", "your data, as .npy or text; matmul takes two; - is standard input", .modes = RUNS, .parse = parse_input},
    {TEXT, "--column", "NAME|N", "the column or record field to sort, counting from 1", SETTING(column), RUNS, "sort"},
    {CHOICE, "--separator", "NAME", "of cells, if the text leaves it in doubt", SETTING(separator), RUNS, .choices = ws_separator_names},
    {CHOICE, "--decimal", "MARK", "of numbers, if the text leaves it in doubt", SETTING(decimal), RUNS, .choices = ws_mark_names},
    {TEXT, "--output", "F", "the last method's verified result: .npy, .csv, .tsv or .txt", AT(output), RUNS},
    {COUNT, "--repeat", "N", "timed repetitions", AT(repeat), BENCH, .least = 1, .most = 1000000},

    {HEADING, .help = "Devices"},
    {TEXT, "--device", "P:D|TEXT", "the OpenCL device; default: the best GPU", AT(device)},
    {TEXT, "--gl-device", "N|TEXT", "the GL device; default: the best GPU", AT(gl_device)},
    {CHOICE, "--interop", "HOW", "how OpenCL's results reach GL", AT(interop), .choices = ws_interop_names},
    {TEXT, "--path", "NAME", "force a device-specific code path; see --list", SETTING(path), RUNS | TUNE},
    {TEXT, "--source-dir", "DIR", "run edited shaders and kernels from --dump-source", AT(source_dir), RUNS | TUNE},
    {FLAG, "--no-guards", NULL, "no guard zones around OpenCL buffers, as Oclgrind needs", AT(no_guards), BENCH},

    {HEADING, .help = "The benchmark"},
    {FLAG, "--peers", NULL, "add every peer library that is installed", AT(request.peers), BENCH},
    {FLAG, "--no-baseline", NULL, "leave out the host's qsort, loop and cblas", AT(request.no_baseline), BENCH},
    {TEXT, "--json", "F", "write a report in Google Benchmark's format", AT(json), BENCH},
    {TEXT, "--csv", "F", "write the same rows for a spreadsheet", AT(csv), BENCH},
    {TEXT, "--plot", "F.png", "draw rate against size", AT(plot), BENCH},
    {TEXT, "--compare", "BASE.json", "fail with status 4 if slower than that report", AT(compare), BENCH},
    {SPECIAL, "--tolerance", "PERCENT", "the slow-down that --compare allows (10)", .modes = BENCH, .parse = parse_tolerance},

    {HEADING, .help = "The picture"},
    {TEXT, "--view", "NAME", "see --list", AT(view), PICTURES},
    {SPECIAL, "--step", "N|end", "start after this many passes", .modes = PICTURES, .parse = parse_step},
    {TEXT, "--race", "METHOD", "show a second method beside the first", AT(race), PICTURES},
    {SPECIAL, "--zoom", "FIRST,COUNT", "show only these keys", .modes = PICTURES, .parse = parse_zoom},
    {SPECIAL, "--orbit", "YAW,PITCH", "turn a 3D view, in radians", .modes = PICTURES, .parse = parse_orbit},
    {SPECIAL, "--window", "WxH", "size in pixels (1280x720)", .modes = PICTURES | PLOT, .parse = parse_window},
    {SPECIAL, "--scale", "X", "enlarge text and controls, 0.5 to 4", .modes = PICTURES | PLOT, .parse = parse_scale},
    {CHOICE, "--theme", "NAME", "colours", AT(theme), PICTURES | PLOT, .choices = ws_theme_names},
    {FLAG, "--paused", NULL, "wait for Space before playing", AT(paused), PICTURES},
    {COUNT, "--frames", "N", "quit after N frames and print frame times", AT(frames), WINDOW, .least = 1, .most = 1000000},

    {HEADING, .help = "sort"},
    {CHOICE, "--type", "TYPE", "of the keys", SETTING(sort.type), RUNS, "sort", .choices = ws_key_type_names},
    {FLAG, "--pairs", NULL, "carry a 32-bit value with each key", SETTING(sort.pairs), RUNS, "sort"},
    {FLAG, "--descending", NULL, "largest first", SETTING(sort.descending), RUNS, "sort"},
    {COUNT, "--segments", "N", "sort N near-equal ranges, each by itself", SETTING(sort.segments), RUNS, "sort", .least = 1, .most = 1 << 24},
    {COUNT, "--stride", "N", "batched's outputs per invocation (16)", SETTING(sort.stride), RUNS, "sort", .least = 1, .most = WS_SORT_MAX_STRIDE},

    {HEADING, .help = "matmul"},
    {COUNT, "--tile", "N", "work-group edge of the four classic kernels (16)", SETTING(matmul.tile), RUNS, "matmul", .least = 1, .most = 1024},

    {HEADING, .help = "mat4"},
    {COUNT, "--squarings", "N", "of each matrix (100)", SETTING(mat4.squarings), RUNS, "mat4", .least = 1, .most = 10000},

    {HEADING, .help = "pi"},
    {CHOICE, "--rng", "NAME", "generator", SETTING(pi.rng), RUNS, "pi", .choices = ws_generator_names},
    {SPECIAL, "--lanes", "N,N", "parallel streams; default: enough to fill the device", .modes = RUNS, .workload = "pi", .parse = parse_lanes},
    {CHOICE, "--layout", "NAME", "where lanes run", SETTING(pi.layout), RUNS, "pi", .choices = ws_layout_names},
    {CHOICE, "--seeding", "NAME", "how lanes start", SETTING(pi.seeding), RUNS, "pi", .choices = ws_seeding_names},
};
// clang-format on

void ws_print_help(FILE *stream) {
    fputs("Watch, verify and time real GPU work.\n\n"
          "Usage: warpscope [MODE] [WORKLOAD...] [OPTIONS]\n"
          "Workloads:",
          stream);
    for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++)
        fprintf(stream, " %s", ws_workloads[i]->name);
    fputs("\n\nExamples\n"
          "  warpscope sort --method bitonic          watch a sorting network\n"
          "  warpscope --bench                        check and time everything\n"
          "  warpscope --bench matmul --size 2048 --method tuned --json report.json\n"
          "  warpscope --bench sort --method radix --input prices.csv --output sorted.csv\n"
          "  warpscope --bench sort --size 2^10..2^20 --plot rates.png\n"
          "  warpscope pi --step end --screenshot darts.png\n",
          stream);
    for (const option *entry = table; entry < table + WS_COUNT(table); entry++) {
        if (entry->kind == HEADING) {
            fprintf(stream, "\n%s\n", entry->help);
            continue;
        }
        fprintf(stream, "  %-22s %s%s%s\n",
                ws_format("%s %s", entry->name, entry->value ? entry->value : "").text, entry->help,
                entry->choices ? ": " : "",
                entry->choices ? ws_join_names(entry->choices).text : "");
    }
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

static const option *find_option(const char *argument, ws_error *error) {
    const size_t length = strcspn(argument, "=");
    const option *nearest = NULL;
    size_t nearest_shared = 4; // the dashes and two letters are too little to go by
    for (const option *entry = table; entry < table + WS_COUNT(table); entry++) {
        size_t shared = 0;
        while (entry->name && shared < length && entry->name[shared] == argument[shared])
            shared++;
        if (entry->name && shared == length && !entry->name[shared])
            return entry;
        if (shared > nearest_shared) {
            nearest = entry;
            nearest_shared = shared;
        }
    }
    ws_error_set(error, WS_ERROR_ARGUMENT, "unknown option %.*s; %s%s%s", (int)length, argument,
                 nearest ? "did you mean " : "see ", nearest ? nearest->name : "--help",
                 nearest ? "?" : "");
    return NULL;
}

static bool add_workload(ws_request *request, const char *name, ws_error *error) {
    const ws_workload *workload = ws_workload_find(name);
    if (!workload) {
        ws_label known = {""};
        for (size_t i = 0; i < WS_WORKLOAD_COUNT; i++)
            ws_label_append(&known, "%s%s", i ? ", " : "", ws_workloads[i]->name);
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "unknown workload '%s'; there are %s", name,
                       known.text);
    }
    for (size_t i = 0; i < request->workload_count; i++)
        if (request->workloads[i] == workload)
            return true;
    request->workloads[request->workload_count++] = workload;
    return true;
}

// Takes the option at argv[*index], and its value.
static const option *take_option(ws_options *options, int argc, char **argv, int *index,
                                 ws_error *error) {
    const char *argument = argv[*index];
    const option *entry = find_option(argument, error);
    if (!entry)
        return NULL;
    const char *equals = strchr(argument, '='), *value = equals ? equals + 1 : "";
    if (entry->value && !equals && *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0)
        value = argv[++*index];
    if (entry->value ? !*value : equals != NULL)
        ws_error_set(error, WS_ERROR_ARGUMENT, "%s %s %s", entry->name,
                     entry->value ? "needs a value:" : "takes no",
                     entry->value ? entry->value : "value");
    else if (apply(options, entry, value, error))
        return entry;
    else
        ws_error_set(error, error->status, "%s: %s", entry->name, error->message);
    return NULL;
}

// An option that would silently do nothing is a mistake worth reporting.
static bool check_use(const ws_options *options, const option *entry, ws_error *error) {
    const unsigned active = 1u << options->mode | (options->plot ? PLOT : 0);
    if (entry->modes && !(entry->modes & active))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "%s does nothing %s%s", entry->name,
                       options->mode_option ? "with " : "without ",
                       options->mode_option ? options->mode_option : "--bench");
    // The window can switch to any workload.
    return !entry->workload || options->mode == WS_MODE_WINDOW ||
           ws_request_covers(&options->request, ws_workload_find(entry->workload)) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "%s is for %s only", entry->name, entry->workload);
}

bool ws_options_parse(ws_options *options, int argc, char **argv, ws_error *error) {
    *options = (ws_options){.width = 1280, .height = 720, .scale = 1, .tolerance = 10};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            options->mode = WS_MODE_HELP;
            return true;
        }
    }
    bool given[WS_COUNT(table)] = {false};
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] != '-') {
            if (!add_workload(&options->request, argv[i], error))
                return false;
            continue;
        }
        const option *entry = take_option(options, argc, argv, &i, error);
        if (!entry)
            return false;
        given[entry - table] = true;
    }
    options->request.repeat = (uint32_t)options->repeat;
    if (!ws_options_check(options, error))
        return false;
    for (size_t i = 0; i < WS_COUNT(table); i++)
        if (given[i] && !check_use(options, &table[i], error))
            return false;
    return true;
}
