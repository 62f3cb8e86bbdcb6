// A file of scenes: on each line, options as F12 prints them, and after a # the scene's caption.
#ifndef WS_WINDOW_SCENES_H
#define WS_WINDOW_SCENES_H

#include "io/words.h"
#include "window/selection.h"

// What a window starts with: from its command line, or from one line of scenes.
typedef struct ws_slide {
    ws_selection selection;
    ws_camera camera;
    bool has_step, is_paused, climbs;
    uint64_t step;
    double seconds, scale;      // 0 if it does not say
    const char *theme, *beside; // NULL likewise
    const char *caption;
} ws_slide;

ws_slide ws_slide_of(const ws_options *options);

typedef struct ws_scene_line {
    size_t number; // in the file
    ws_words words;
    ws_text found_paths[WS_MOST_WORDS]; // for words that name a file beside the scenes
    ws_input inputs[WS_MAX_INPUTS];
    ws_slide slide;
} ws_scene_line;

// Starts zeroed.
typedef struct ws_scenes {
    const char *name;
    ws_text text; // the lines point into it
    ws_scene_line *lines;
    size_t count;
} ws_scenes;

// With a NULL path, the built-in tour. It adds the scenes' kernels to the catalog, so it comes
// before anything takes a method from there. Free the scenes even if it fails.
bool ws_scenes_read(ws_scenes *scenes, const char *path, ws_catalog *catalog, ws_error *error);

// Checks every line, loads its files and makes its slide. What all scenes must share, such as
// --source-dir, is added to `options`. Call it again whenever the catalog is another.
bool ws_scenes_prepare(ws_scenes *scenes, ws_options *options, ws_error *error);

void ws_scenes_free(ws_scenes *scenes);

#endif
