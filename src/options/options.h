// The command line, parsed and checked.
#ifndef WS_OPTIONS_OPTIONS_H
#define WS_OPTIONS_OPTIONS_H

#include "bench/bench.h"
#include "ui/frame/content.h"

typedef enum ws_mode {
    WS_MODE_WINDOW,
    WS_MODE_BENCH,
    WS_MODE_PEAKS,
    WS_MODE_SCREENSHOT,
    WS_MODE_RECORD,
    WS_MODE_MENU,
    WS_MODE_TRACE,
    WS_MODE_CHECK,
    WS_MODE_CONFORM,
    WS_MODE_INSPECT,
    WS_MODE_TUNE,
    WS_MODE_DEVICES,
    WS_MODE_DUMP_SOURCE,
    WS_MODE_EXERCISES,
    WS_MODE_HELP,
    WS_MODE_LIST,
    WS_MODE_VERSION
} ws_mode;

#define WS_STEP_END UINT64_MAX

// Strings point into argv, and are NULL for an option that was not given.
typedef struct ws_options {
    ws_mode mode;
    const char *mode_option; // the option that chose the mode, such as "--bench"
    const char *mode_path;   // that option's value, if it takes one
    ws_request request;

    const char *inputs[WS_MAX_INPUTS]; // as many as request.files.count
    const char *output, *json, *csv, *junit, *plot, *compare, *gradescope;
    const char *expect_failures, *failures;
    const char *const *command; // that follows "--", for --inspect; it ends with NULL
    const char *captures, *only;
    uint64_t dispatch;  // as in a ws_logbook
    double duration;    // seconds of --for, or 0
    const char **paths; // the files and folders of --check; the caller frees the list
    size_t path_count;
    uint64_t warp;    // lanes per warp, or 0 for the default
    uint64_t groups;  // to trace, as in a ws_trace_request
    double tolerance; // percent
    double timeout;   // seconds, or 0 for none
    const char *device, *gl_device, *interop, *source_dir;
    bool no_guards, strict;

    const char *picture;
    ws_input *loaded_picture; // set by ws_load_inputs, if there is one
    const char *view, *race, *beside, *theme;
    double zoom[2], orbit[2];
    ws_focus focus;
    const char *kernels[WS_MAX_OWN_KERNELS]; // of --kernel; scenes may add more to the catalog
    size_t kernel_count;
    const char *task;     // that judges them all
    const char *last_set; // each --set goes into the request
    const char *scenes;
    bool tours, climbs, presents, is_kiosk;
    ws_slide slide; // but for its image, which is loaded as the picture
    const char *image;
    bool chooses_work; // some option says what to show, or how
    double seconds;    // how long the window takes to play a run, or 0 for the default
    bool has_step, paused;
    uint64_t step, frames;
    int width, height;
    bool has_window;
    double scale;
    bool has_scale;
    struct ws_scenes *scene_list; // of --scenes, or else the tour; set after parsing
} ws_options;

extern const char *const ws_interop_names[];

void ws_add_built_in_workloads(ws_catalog *catalog);

// After --inspect, what follows "--" is a command. This leaves `argc` counting the words before it.
bool ws_split_off_command(int *argc, char **argv, const char *const **command, ws_error *error);

// Adds each file of --kernel to the catalog as a method. Call it before parsing, which looks up the
// methods' names.
bool ws_add_own_kernels(ws_catalog *catalog, int argc, char **argv, ws_error *error);

// The file of --scenes, or NULL. Read that file before parsing, since its lines may add kernels.
const char *ws_find_scenes_option(const ws_catalog *catalog, int argc, char **argv);

// `catalog` must outlive the options.
bool ws_options_parse(ws_options *options, const ws_catalog *catalog, int argc, char **argv,
                      ws_error *error);

// Checks that the options make sense together. This is the last step of ws_options_parse.
bool ws_options_check(ws_options *options, ws_error *error);

// Whether the command line itself names this kernel, and not only a scene.
bool ws_options_name_kernel(const ws_options *options, const ws_own_kernel *kernel);

bool ws_parse_scale(const char *text, double *scale, ws_error *error);

// Reads --race: a method, and after slashes any "option:value" in which it differs.
bool ws_parse_rival(const ws_workload *workload, const char *text, const ws_method **method,
                    ws_option_value values[WS_MAX_OPTIONS], ws_error *error);

// If no workload was named, adds those that the mode, the kernels, the view or the input imply.
void ws_options_settle_workloads(ws_options *options);

// `folder` has the user's sources, or is NULL.
ws_worker_setup ws_worker_setup_for(const ws_options *options, ws_source_folder *folder);

void ws_print_help(const ws_catalog *catalog, FILE *stream);

// The files of --input and of --picture or --image, in memory. It starts zeroed.
typedef struct ws_loaded_files {
    ws_input inputs[WS_MAX_INPUTS], picture;
} ws_loaded_files;

// Reads them, and points the options at them. Free them even if this fails.
bool ws_load_inputs(ws_options *options, ws_loaded_files *loaded, ws_error *error);
bool ws_load_picture(const char *path, ws_input *picture, ws_error *error);
void ws_loaded_files_free(ws_loaded_files *loaded);

// Finds out before the work whether each output could be written, and would replace nothing else.
// Reserves standard output for the one that goes there, if any does.
bool ws_prepare_outputs(const ws_options *options, ws_error *error);

// Writes the result to --output. Fails if there is none, because no run was verified.
bool ws_save_result(const ws_options *options, const ws_array *result, ws_error *error);

#endif
