#include "options/option_table.h"

#include "inspect/logbook.h"

#include "io/reading.h"
#include "ui/theme.h"

const char *const ws_interop_names[] = {"auto", "share", "copy", NULL};
const char *const ws_value_names[] = {NULL, "NAME", "N,N"};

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

static bool parse_groups(ws_options *options, const char *value, ws_error *error) {
    options->groups = WS_ALL_GROUPS;
    return strcmp(value, "all") == 0 ||
           (ws_parse_count(value, strlen(value), &options->groups) && options->groups > 0) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is neither a number of work groups nor 'all'",
                   value);
}

static bool parse_dispatch(ws_options *options, const char *value, ws_error *error) {
    options->dispatch = WS_EVERY_DISPATCH;
    return strcmp(value, "all") == 0 ||
           (ws_parse_count(value, strlen(value), &options->dispatch) && options->dispatch > 0) ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "'%s' is neither a dispatch's number, from 1, nor 'all'", value);
}

static bool parse_window(ws_options *options, const char *value, ws_error *error) {
    const size_t cross = strcspn(value, "xX");
    uint64_t width = 0, height = 0;
    if (!value[cross] || !ws_parse_count(value, cross, &width) ||
        !ws_parse_count(value + cross + 1, strlen(value + cross + 1), &height) || width < 320 ||
        height < 240 || width > 8192 || height > 8192)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not a size from 320x240 to 8192x8192",
                       value);
    options->has_window = true;
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool parse_text(ws_options *options, const char *value, ws_error *error) {
    if (options->slide.line_count == WS_SLIDE_LINES)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a slide has at most %d lines", WS_SLIDE_LINES);
    options->slide.lines[options->slide.line_count++] = value;
    return true;
}

static bool parse_real(const char *value, double least, double most, double *real,
                       ws_error *error) {
    char *end = NULL;
    const double parsed = strtod(value, &end);
    if (end == value || *end || !(parsed >= least && parsed <= most))
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not a number from %g to %g", value, least,
                       most);
    *real = parsed;
    return true;
}

bool ws_parse_scale(const char *text, double *scale, ws_error *error) {
    return parse_real(text, 0.5, 4, scale, error);
}

static bool parse_scale(ws_options *options, const char *value, ws_error *error) {
    options->has_scale = true;
    return ws_parse_scale(value, &options->scale, error);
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

static bool set_mode(ws_options *options, const ws_general_option *entry, const char *value,
                     ws_error *error) {
    if (options->mode_option && options->mode_option != entry->name)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "cannot go with %s", options->mode_option);
    options->mode = (ws_mode)entry->at;
    options->mode_option = entry->name;
    options->mode_path = value;
    if (options->mode == WS_MODE_CHECK && *value)
        options->paths[options->path_count++] = value;
    return true;
}

bool ws_general_option_apply(ws_options *options, const ws_general_option *entry, const char *value,
                             ws_error *error) {
    void *field = (char *)options + entry->at;
    uint64_t count = 0;
    switch (entry->kind) {
    case WS_ROW_MODE: return set_mode(options, entry, value, error);
    case WS_ROW_FLAG: *(bool *)field = true; return true;
    case WS_ROW_COUNT:
        if (!ws_parse_count(value, strlen(value), &count) || count < entry->least ||
            count > entry->most)
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not a whole number from %s to %s",
                           value, ws_format_count(entry->least).text,
                           ws_format_count(entry->most).text);
        *(uint64_t *)field = count;
        return true;
    case WS_ROW_REAL: return parse_real(value, entry->range[0], entry->range[1], field, error);
    case WS_ROW_PAIR: return parse_pair(value, entry->range[0], entry->range[1], field, error);
    case WS_ROW_SPECIAL: return entry->parse(options, value, error);
    default:
        *(const char **)field = value;
        return !entry->choices || ws_name_index(entry->choices, value) >= 0 ||
               WS_FAIL(error, WS_ERROR_ARGUMENT, "'%s' is not one of %s", value,
                       ws_join_names(entry->choices).text);
    }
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
    INSPECT = 1 << WS_MODE_INSPECT,
    RESULTS = BENCH | PICTURES,
    RUNS = RESULTS | TRACE,
    TUNE = 1 << WS_MODE_TUNE,
    FILMS = WINDOW | 1 << WS_MODE_RECORD,
    PLOT = 1 << (WS_MODE_VERSION + 1), // stands for the benchmark with --plot
};

unsigned ws_modes_of_workload_option(bool steers_tuning) {
    return RUNS | CONFORM | (steers_tuning ? TUNE : 0);
}

unsigned ws_active_modes(const ws_options *options) {
    return 1u << options->mode | (options->plot ? PLOT : 0);
}

// clang-format off
const ws_general_option ws_general_options[] = {
    {WS_ROW_HEADING, .help = "Modes (with none, the window opens)"},
    {WS_ROW_MODE, "--bench", NULL, "run, verify and time; needs no display", .at = WS_MODE_BENCH},
    {WS_ROW_MODE, "--peaks", NULL, "measure bandwidths, arithmetic rates, transfers and launches", .at = WS_MODE_PEAKS},
    {WS_ROW_MODE, "--screenshot", "F.png", "draw one frame of the window; needs no display", .at = WS_MODE_SCREENSHOT},
    {WS_ROW_MODE, "--record", "F", "the whole run as .mp4 or .gif, or as PNGs in a folder", .at = WS_MODE_RECORD},
    {WS_ROW_MODE, "--trace", "F.json", "record one method's accesses, with their costs and any races", .at = WS_MODE_TRACE},
    {WS_ROW_MODE, "--exercises", "DIR", "write out the exercises, or the students' copy of --task", .at = WS_MODE_EXERCISES},
    {WS_ROW_MODE, "--check", "PATH...", "grade kernels: files, or all under folders", .at = WS_MODE_CHECK},
    {WS_ROW_MODE, "--inspect", NULL, "find the mistakes in the compute work of the program that follows --", .at = WS_MODE_INSPECT},
    {WS_ROW_MODE, "--conform", NULL, "check a driver: every method, type, option and path, at awkward sizes", .at = WS_MODE_CONFORM},
    {WS_ROW_MODE, "--devices", NULL, "list GL and OpenCL devices, and how they exchange data", .at = WS_MODE_DEVICES},
    {WS_ROW_MODE, "--tune", NULL, "find and remember the best tile shapes for this device", .at = WS_MODE_TUNE},
    {WS_ROW_MODE, "--menu", NULL, "run benchmarks from a text menu", .at = WS_MODE_MENU},
    {WS_ROW_MODE, "--dump-source", "DIR", "write out the shaders and kernels", .at = WS_MODE_DUMP_SOURCE},
    {WS_ROW_MODE, "--list", NULL, "list workloads, methods, views, patterns and tasks", .at = WS_MODE_LIST},
    {WS_ROW_MODE, "--version", NULL, "print the version", .at = WS_MODE_VERSION},
    {WS_ROW_MODE, "--help", NULL, "print this help", .at = WS_MODE_HELP},

    {WS_ROW_HEADING, .help = "The work"},
    {WS_ROW_SPECIAL, "--method", "A,B", "default: all in the benchmark, the first in the window", .modes = RUNS | CONFORM, .parse = parse_methods},
    {WS_ROW_SPECIAL, "--kernel", "F", "run your .cl or .comp, by its //! lines or its task; it can be given several times", .modes = RUNS | 1 << WS_MODE_LIST, .parse = note_kernel},
    {WS_ROW_TEXT, "--task", "NAME|F", "judge by this built-in task or this kernel file, whatever a kernel names", AT(task), RUNS | CHECK | 1 << WS_MODE_EXERCISES},
    {WS_ROW_TEXT, "--set", "NAME=V", "replace a let of a kernel file; it can be given several times", AT(last_set), RUNS},
    {WS_ROW_SPECIAL, "--size", "S,S", "1000000, 1e8, 2^24, a shape such as 8x4x6, or a sweep, 2^10..2^24", .modes = RUNS | TUNE | CONFORM, .parse = parse_sizes},
    {WS_ROW_COUNT, "--seed", "N", "the same seed gives the same data on every device (0)", AT(request.seed), RUNS | CONFORM, .most = UINT64_MAX},
    {WS_ROW_SPECIAL, "--input", "F", "your data, as .npy or text, once for each array; - is standard input", .modes = RUNS, .parse = parse_input},
    {WS_ROW_TEXT, "--column", "NAME|N", "the column or record field to take, counting from 1", AT(request.files.column), RUNS},
    {WS_ROW_CHOICE, "--separator", "NAME", "of cells, if the text leaves it in doubt", AT(request.files.separator), RUNS, .choices = ws_separator_names},
    {WS_ROW_CHOICE, "--decimal", "MARK", "of numbers, if the text leaves it in doubt", AT(request.files.decimal), RUNS, .choices = ws_mark_names},
    {WS_ROW_TEXT, "--output", "F", "the last method's result, if it passed: .npy, .csv, .tsv, .txt or .png", AT(output), RESULTS},
    {WS_ROW_TEXT, "--array", "NAME", "which of a kernel file's arrays that is; default: the first that is out", AT(request.array), RESULTS},
    {WS_ROW_COUNT, "--warp", "N", "lanes per warp in a trace's costs (32)", AT(warp), TRACE | PICTURES, .least = 1, .most = WS_WIDEST_WARP},
    {WS_ROW_SPECIAL, "--groups", "N|all", "how many work groups to trace; default: as many as is quick", .modes = RUNS | CHECK | INSPECT, .parse = parse_groups},
    {WS_ROW_COUNT, "--repeat", "N", "timed repetitions", AT(request.repeat), REPORTS, .least = 1, .most = 1000000},

    {WS_ROW_HEADING, .help = "Devices"},
    {WS_ROW_TEXT, "--device", "P:D|TEXT", "the OpenCL device; default: the best GPU. --conform also takes all", AT(device)},
    {WS_ROW_TEXT, "--gl-device", "N|TEXT", "the GL device, likewise", AT(gl_device)},
    {WS_ROW_CHOICE, "--interop", "HOW", "how OpenCL's results reach GL", AT(interop), .choices = ws_interop_names},
    {WS_ROW_TEXT, "--source-dir", "DIR", "run edited shaders and kernels from --dump-source", AT(source_dir), RUNS | TUNE | CONFORM},
    {WS_ROW_FLAG, "--no-guards", NULL, "no guard zones around OpenCL buffers, as Oclgrind needs", AT(no_guards), BENCH},

    {WS_ROW_HEADING, .help = "The benchmark"},
    {WS_ROW_FLAG, "--peers", NULL, "add every peer library that is installed", AT(request.peers), BENCH},
    {WS_ROW_FLAG, "--no-baseline", NULL, "leave out what runs on the host", AT(request.no_baseline), RESULTS},
    {WS_ROW_FLAG, "--no-peaks", NULL, "neither look up nor measure the device's limits", AT(request.no_peaks), BENCH},
    {WS_ROW_TEXT, "--json", "F", "write a report; the benchmark's is in Google Benchmark's format", AT(json), REPORTS | CHECK | INSPECT},
    {WS_ROW_TEXT, "--csv", "F", "write the same rows for a spreadsheet", AT(csv), REPORTS | CHECK},
    {WS_ROW_TEXT, "--junit", "F", "write the rows of --check, --conform or --inspect as a JUnit report", AT(junit), CHECK | CONFORM | INSPECT},
    {WS_ROW_TEXT, "--gradescope", "F.json", "write the marks of --check as Gradescope's results.json", AT(gradescope), CHECK},
    {WS_ROW_TEXT, "--plot", "F.png", "draw rate against size", AT(plot), BENCH},
    {WS_ROW_TEXT, "--compare", "BASE.json", "fail with status 4 if slower than that report", AT(compare), REPORTS},
    {WS_ROW_REAL, "--tolerance", "PERCENT", "the slow-down that --compare allows (10)", AT(tolerance), REPORTS, .range = {0, 10000}},
    {WS_ROW_REAL, "--timeout", "SECONDS", "end a case that takes longer, and go on with the next", AT(timeout), REPORTS | CHECK | CONFORM | INSPECT | PICTURES | TRACE | 1 << WS_MODE_MENU, .range = {0.001, 1e9}},
    {WS_ROW_FLAG, "--strict", NULL, "status 3 if a case is skipped, or a row of --compare's base is unmatched", AT(strict), REPORTS},

    {WS_ROW_HEADING, .help = "The driver check"},
    {WS_ROW_SPECIAL, "--for", "DURATION", "go on with fresh seeds for this long: 90s, 10m or 8h", .modes = CONFORM, .parse = parse_duration},
    {WS_ROW_TEXT, "--expect-failures", "F", "a list of the cases that are known to fail; * stands for any text", AT(expect_failures), CONFORM | INSPECT},
    {WS_ROW_TEXT, "--failures", "DIR", "where the bug report goes (warpscope-failures-NNN)", AT(failures), CONFORM},

    {WS_ROW_HEADING, .help = "Another program"},
    {WS_ROW_TEXT, "--only", "KERNEL", "examine only this kernel", AT(only), INSPECT},
    {WS_ROW_SPECIAL, "--dispatch", "N|all", "which of each kernel's dispatches; default: the first at each size, and a few more", .modes = INSPECT, .parse = parse_dispatch},
    {WS_ROW_TEXT, "--captures", "DIR", "keep every capture, as a kernel file; default: only findings, in warpscope-findings", AT(captures), INSPECT},

    {WS_ROW_HEADING, .help = "The picture"},
    {WS_ROW_TEXT, "--view", "NAME", "see --list", AT(view), PICTURES},
    {WS_ROW_TEXT, "--picture", "F.png", "sort the pixels of this picture, in the view of that name", AT(picture), PICTURES},
    {WS_ROW_SPECIAL, "--step", "N|end", "start after this many passes", .modes = PICTURES, .parse = parse_step},
    {WS_ROW_TEXT, "--race", "METHOD", "show a second method beside the first; tiled/tile:8 gives it a setting of its own", AT(race), PICTURES},
    {WS_ROW_TEXT, "--beside", "h100|F.json", "show a recorded report beside the roofline", AT(beside), PICTURES},
    {WS_ROW_PAIR, "--zoom", "FIRST,COUNT", "show only these elements", AT(zoom), PICTURES, .range = {0, 0x1p32}},
    {WS_ROW_SPECIAL, "--focus", "GROUP,WARP", "the warp that the scope or the grid follows", .modes = PICTURES, .parse = parse_focus},
    {WS_ROW_PAIR, "--orbit", "YAW,PITCH", "turn a 3D view, in radians", AT(orbit), PICTURES, .range = {-1000, 1000}},
    {WS_ROW_SPECIAL, "--window", "WxH", "size in pixels (1280x720)", .modes = PICTURES | PLOT, .parse = parse_window},
    {WS_ROW_SPECIAL, "--scale", "X", "enlarge text and controls, 0.5 to 4", .modes = PICTURES | PLOT, .parse = parse_scale},
    {WS_ROW_CHOICE, "--theme", "NAME", "colours", AT(theme), PICTURES | PLOT, .choices = ws_theme_names},
    {WS_ROW_FLAG, "--paused", NULL, "wait for Space before playing", AT(paused), PICTURES},
    {WS_ROW_REAL, "--seconds", "S", "play the run in this long", AT(seconds), FILMS, .range = {0.1, 3600}},
    {WS_ROW_TEXT, "--scenes", "F", "step through a file of scenes: a line each, of options, # and a caption", AT(scenes), FILMS},
    {WS_ROW_FLAG, "--tour", NULL, "loop through the built-in scenes, or through those of --scenes", AT(tours), FILMS},
    {WS_ROW_FLAG, "--present", NULL, "show only the stage and the caption", AT(presents), PICTURES},
    {WS_ROW_FLAG, "--kiosk", NULL, "a tour that comes back after a minute alone; Ctrl+Q ends it", AT(is_kiosk), WINDOW},
    {WS_ROW_TEXT, "--title", "TEXT", "in a scene: make it a slide with this title", AT(slide.title), FILMS},
    {WS_ROW_SPECIAL, "--text", "TEXT", "in a scene: a line of a slide; it can be given several times", .modes = FILMS, .parse = parse_text},
    {WS_ROW_TEXT, "--image", "F.png", "in a scene: the image of a slide", AT(image), FILMS},
    {WS_ROW_FLAG, "--climb", NULL, "in a scene: grow the size for as long as the picture stays smooth", AT(climbs), FILMS},
    {WS_ROW_COUNT, "--frames", "N", "quit after N frames and print frame times", AT(frames), WINDOW, .least = 1, .most = 1000000},
};
// clang-format on

const size_t ws_general_option_count = WS_COUNT(ws_general_options);
