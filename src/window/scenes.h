// A file of scenes: on each line, options as F12 prints them, and after a # the scene's caption.
#ifndef WS_WINDOW_SCENES_H
#define WS_WINDOW_SCENES_H

#include "io/shell_words.h"
#include "window/selection.h"

// What to show and how to play it, as a command line or one line of a scenes file gives it.
typedef struct ws_scene {
    ws_selection selection;
    ws_camera camera;
    bool has_step, is_paused, climbs;
    uint64_t step;
    double seconds, scale;      // each is 0 if it was not given
    const char *theme, *beside; // each is NULL if it was not given
    const char *caption;
    bool presents;
    ws_slide slide; // if it is one, `selection` is the next scene's, which gets ready behind it
} ws_scene;

ws_scene ws_scene_of(const ws_options *options);

typedef struct ws_scene_line {
    size_t number; // of the line in the file
    ws_shell_words words;
    ws_text found_paths[WS_MOST_WORDS]; // for each word that names a file beside the scenes file
    ws_loaded_files files;
    ws_scene scene;
} ws_scene_line;

typedef struct ws_scenes {
    const char *name;
    ws_catalog *catalog; // the options' catalog, through which a window may add further kernels
    ws_text text;        // the file's text, which the lines point into
    ws_scene_line *lines;
    size_t count;
} ws_scenes;

// Reads the file into zeroed scenes. It adds their kernels to the catalog, so call it before
// parsing options. Free the scenes even if it fails.
bool ws_scenes_read(ws_scenes *scenes, const char *path, ws_catalog *catalog, ws_error *error);

// Likewise for the built-in tour, with or without the scenes that bring a kernel.
bool ws_scenes_read_tour(ws_scenes *scenes, bool with_kernels, ws_catalog *catalog,
                         ws_error *error);

// A window that is given nothing else to show does.
static inline bool ws_opens_with_tour(const ws_options *options) {
    return options->tours || (options->mode == WS_MODE_WINDOW && !options->chooses_work &&
                              !options->scenes && !options->source_dir && !options->frames);
}

// Checks every line, loads its files and makes its scene. What all scenes must share, such as
// --source-dir, is added to `options`.
bool ws_scenes_prepare(ws_scenes *scenes, ws_options *options, ws_error *error);

void ws_scenes_free(ws_scenes *scenes);

#endif
