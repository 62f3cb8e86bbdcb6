// The window's picture without a window, with all the text that was drawn in it.
#ifndef WS_TESTS_SCREEN_H
#define WS_TESTS_SCREEN_H

#include "support/support.h"

#include "window/capture.h"

typedef struct drawn_text {
    ws_rect ink;
    ws_label text;
} drawn_text;

// What one canvas drew.
typedef struct page {
    ws_text_listener listener;
    drawn_text texts[4096];
    size_t count;
    ws_label lost; // the first text that had no room, or empty
} page;

typedef struct screen {
    ws_options options;
    ws_catalog catalog;
    ws_scenes scenes;
    ws_source_folder *folder; // if the scenes have kernels
    char line[512];
    ws_session *session;
    ws_capture capture;
    page stage, frame;
} screen;

// A user's kernel is vetted by a worker, which is the test program started again. A test that has
// such kernels must call this first in main(), or each worker would run the tests and start more.
void serve_if_worker(int argc, char **argv);

// Starts as this command line does, at 1280x720 unless it says otherwise, and takes a look.
screen *open_screen(ws_machine *machine, const char *format, ...) WS_PRINTF(2, 3);
void close_screen(screen *shown);

// Each of these draws the picture afresh.
void look(screen *shown);
void resize_screen(screen *shown, int width, int height, double scale);
void press(screen *shown, ws_action_kind kind, double value);
void drop(screen *shown, const char *path, const char *second); // `second` may be NULL

// The first text that contains `part`, or NULL.
const drawn_text *find_text(const screen *shown, const char *part);
#define ASSERT_SHOWS(shown, part) REQUIRE(find_text(shown, part), ws_format("no '%s'", part).text)

// Pixels of about this colour, in a rectangle of layout units.
size_t count_colour(const screen *shown, ws_rect area, ws_colour colour);

// Writes a file into a temporary folder, and gives its path. It is removed at exit.
ws_label scratch_file(const char *name, const char *text);

// Says what text is cut off or overlaps other text, or is empty.
ws_label find_illegible(const screen *shown);

#endif
