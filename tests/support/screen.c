#include "support/screen.h"

#include "io/shell_words.h"
#include "os/channel.h"
#include "worker/protocol.h"

#include <stdio.h>
#include <string.h>

static void on_begin(ws_text_listener *listener) {
    page *self = (page *)listener;
    self->count = 0;
    self->lost.text[0] = '\0';
}

static void on_drawn(ws_text_listener *listener, ws_rect ink, const char *text) {
    page *self = (page *)listener;
    REQUIRE(self->count < WS_COUNT(self->texts), "too many texts");
    self->texts[self->count++] = (drawn_text){ink, ws_format("%s", text)};
}

static void on_lost(ws_text_listener *listener, const char *text) {
    page *self = (page *)listener;
    if (!self->lost.text[0])
        self->lost = ws_format("%s", text);
}

void serve_if_worker(int argc, char **argv) {
    static ws_catalog catalog;
    if (argc != 2 || strcmp(argv[1], WS_WORKER_ARGUMENT) != 0)
        return;
    ws_add_built_in_workloads(&catalog);
    exit(ws_parent_attach() ? ws_serve(&catalog) : 1);
}

screen *open_screen(ws_machine *machine, const char *format, ...) {
    ws_error error;
    screen *shown = ws_allocate(1, sizeof *shown, &error);
    MUST(shown);
    const int start = snprintf(shown->line, sizeof shown->line, "warpscope --record unused ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(shown->line + start, sizeof shown->line - (size_t)start, format, arguments);
    va_end(arguments);
    ws_shell_words words;
    ws_options *options = &shown->options;
    shown->catalog = *built_in_catalog();
    MUST(ws_split_words(shown->line, &words, &error) &&
         ws_options_parse(options, &shown->catalog, (int)words.count, words.words, &error) &&
         (options->scenes
              ? ws_scenes_read(&shown->scenes, options->scenes, &shown->catalog, &error)
              : ws_scenes_read_tour(&shown->scenes, options->tours, &shown->catalog, &error)) &&
         ws_scenes_prepare(&shown->scenes, options, &error) && ws_machine_gl(machine, &error));
    options->scene_list = &shown->scenes;
    options->mode = WS_MODE_SCREENSHOT; // in which scenes wait for a key
    if (shown->catalog.kernel_count > 0) {
        shown->folder = machine->folder = ws_source_folder_open(NULL, &shown->catalog, &error);
        MUST(shown->folder);
        machine->sources.edits = &shown->folder->edits;
    }
    shown->session = ws_session_create(options, machine, NULL, &error);
    MUST(shown->session);
    shown->stage.listener = shown->frame.listener = (ws_text_listener){on_begin, on_drawn, on_lost};
    shown->session->running.engine.canvas.listener = &shown->stage.listener;
    shown->session->canvas.listener = &shown->frame.listener;
    resize_screen(shown, options->width, options->height, options->scale);
    return shown;
}

void close_screen(screen *shown) {
    ws_capture_close(&shown->capture);
    ws_machine *machine = shown->session->running.engine.machine;
    ws_session_destroy(shown->session);
    ws_source_folder_close(shown->folder);
    machine->folder = NULL; // that of a dropped kernel went with the session
    machine->sources.edits = NULL;
    ws_scenes_free(&shown->scenes);
    free(shown->options.paths);
    free(shown);
}

void look(screen *shown) {
    ws_error error;
    MUST(ws_capture_frame(&shown->capture, shown->session, &error));
}

void resize_screen(screen *shown, int width, int height, double scale) {
    ws_error error;
    if (shown->capture.gl)
        ws_capture_close(&shown->capture);
    MUST(ws_capture_open(&shown->capture, shown->session->canvas.gl, width, height, &error));
    shown->session->wanted.scale = scale;
    look(shown);
}

void press(screen *shown, ws_action_kind kind, double value) {
    ws_session_act(shown->session, (ws_action){kind, value});
    look(shown);
}

void drop(screen *shown, const char *path, const char *second) {
    ws_text paths = {0};
    ws_text_append(&paths, path, strlen(path) + 1);
    if (second)
        ws_text_append(&paths, second, strlen(second) + 1);
    ws_session_open_dropped(shown->session, &paths);
    look(shown);
}

static bool shows_stage(const screen *shown) {
    return !shown->session->wanted.overlay && !shown->session->wanted.tour.slide &&
           shown->session->running.report.stages.picture.renderbuffer;
}

static size_t text_count(const screen *shown) {
    return shown->frame.count + (shows_stage(shown) ? shown->stage.count : 0);
}

static const drawn_text *text_at(const screen *shown, size_t index) {
    return index < shown->frame.count ? &shown->frame.texts[index]
                                      : &shown->stage.texts[index - shown->frame.count];
}

const drawn_text *find_text(const screen *shown, const char *part) {
    for (size_t i = 0; i < text_count(shown); i++)
        if (strstr(text_at(shown, i)->text.text, part))
            return text_at(shown, i);
    return NULL;
}

size_t count_colour(const screen *shown, ws_rect area, ws_colour colour) {
    const ws_image *image = &shown->capture.image;
    const float scale = shown->session->canvas.scale;
    size_t count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            // The image's rows run from the bottom up.
            const uint8_t *pixel =
                image->pixels +
                3 * ((size_t)(image->height - 1 - y) * (size_t)image->width + (size_t)x);
            const int distance =
                abs(pixel[0] - colour.r) + abs(pixel[1] - colour.g) + abs(pixel[2] - colour.b);
            count +=
                distance < 12 && ws_contains(area, (ws_point){(float)x / scale, (float)y / scale});
        }
    return count;
}

// Letters do not fill their boxes, so boxes may touch.
static bool overlap(ws_rect a, ws_rect b) {
    return fminf(ws_right(a), ws_right(b)) - fmaxf(a.x, b.x) > 1 &&
           fminf(ws_bottom(a), ws_bottom(b)) - fmaxf(a.y, b.y) > 1;
}

ws_label find_illegible(const screen *shown) {
    const char *lost = shown->frame.lost.text[0] || !shows_stage(shown) ? shown->frame.lost.text
                                                                        : shown->stage.lost.text;
    if (*lost)
        return ws_format("'%s' is cut off", lost);
    for (size_t i = 0; i < text_count(shown); i++)
        for (size_t j = 0; j < i; j++)
            if (overlap(text_at(shown, i)->ink, text_at(shown, j)->ink))
                return ws_format("'%s' overlaps '%s'", text_at(shown, i)->text.text,
                                 text_at(shown, j)->text.text);
    return (ws_label){""};
}

static char scratch_folder[] = "/tmp/warpscope-test-XXXXXX";
static ws_label scratch_paths[32];
static size_t scratch_count;

static void remove_scratch(void) {
    for (size_t i = 0; i < scratch_count; i++)
        remove(scratch_paths[i].text);
    remove(scratch_folder);
}

ws_label scratch_file(const char *name, const char *text) {
    if (scratch_count == 0)
        REQUIRE(mkdtemp(scratch_folder) && atexit(remove_scratch) == 0, "no temporary folder");
    REQUIRE(scratch_count < WS_COUNT(scratch_paths), "too many files");
    const ws_label path = scratch_paths[scratch_count++] = ws_format("%s/%s", scratch_folder, name);
    FILE *file = fopen(path.text, "wb");
    REQUIRE(file, path.text);
    fputs(text, file);
    REQUIRE(fclose(file) == 0, path.text);
    return path;
}
