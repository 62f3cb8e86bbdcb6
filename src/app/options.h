// The command line, parsed and checked.
#ifndef WS_APP_OPTIONS_H
#define WS_APP_OPTIONS_H

#include "bench/runner.h"

typedef enum ws_mode {
    WS_MODE_WINDOW,
    WS_MODE_BENCH,
    WS_MODE_SCREENSHOT,
    WS_MODE_RECORD,
    WS_MODE_MENU,
    WS_MODE_TUNE,
    WS_MODE_DEVICES,
    WS_MODE_DUMP_SOURCE,
    WS_MODE_HELP,
    WS_MODE_LIST,
    WS_MODE_VERSION
} ws_mode;

#define WS_STEP_END UINT64_MAX

// Strings point into argv, and are NULL for an option that was not given.
typedef struct ws_options {
    ws_mode mode;
    const char *mode_option; // the one that chose it
    const char *mode_path;   // its value, if it takes one
    ws_request request;
    uint64_t repeat;

    const char *inputs[WS_MAX_INPUTS];
    size_t input_count;
    const char *output, *json, *csv, *plot, *compare;
    double tolerance; // percent
    const char *device, *gl_device, *interop, *source_dir;
    bool no_guards;

    const char *view, *race, *theme;
    double zoom[2], orbit[2];
    bool has_step, paused;
    uint64_t step, frames;
    int width, height;
    double scale;
} ws_options;

extern const char *const ws_interop_names[];

bool ws_options_parse(ws_options *options, int argc, char **argv, ws_error *error);

// Checks that the options make sense together. ws_options_parse ends with it.
bool ws_options_check(ws_options *options, ws_error *error);

// "S,S", where each is a count, MxKxN, or FROM..TO by doubling.
bool ws_parse_sweep(const char *text, ws_sweep *sweep, ws_error *error);
bool ws_parse_methods(const char *text, ws_request *request, ws_error *error);

void ws_print_help(FILE *stream);

#endif
