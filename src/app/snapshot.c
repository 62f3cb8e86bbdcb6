// F12: saves the picture, and prints the command that draws it again.
#include "app/capture.h"

#include "io/streams.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// Quoted for a POSIX shell, where it has to be.
static void add_word(ws_text *command, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+";
    if (*word && word[strspn(word, safe)] == '\0') {
        ws_text_print(command, "%s", word);
        return;
    }
    ws_text_print(command, "'");
    for (; *word; word++) {
        if ((unsigned char)*word < ' ' || *word == '\x7f') // it would act on the terminal
            ws_text_print(command, "'$'\\x%02x''", (unsigned)*word);
        else
            ws_text_append(command, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    ws_text_print(command, "'");
}

static void add_option(ws_text *command, const char *name, const char *value) {
    if (!value)
        return;
    // By itself, a value such as --x would be read as an option.
    ws_text_print(command, " %s%c", name, strncmp(value, "--", 2) == 0 ? '=' : ' ');
    add_word(command, value);
}

static void add_number(ws_text *command, const char *name, uint64_t value) {
    add_option(command, name, value ? ws_format("%" PRIu64, value).text : NULL);
}

static const char *if_known(const char *const *names, const char *name) {
    return name && ws_name_index(names, name) > 0 ? name : NULL;
}

static void add_settings(ws_text *command, const ws_selection *selection) {
    const ws_settings *settings = &selection->settings;
    const char *workload = selection->workload->name;
    add_number(command, "--seed", settings->seed);
    add_option(command, "--pattern", if_known(selection->workload->patterns, settings->pattern));
    add_option(command, "--path", if_known(selection->workload->paths, settings->path));
    if (strcmp(workload, "sort") == 0) {
        add_option(command, "--type", settings->sort.type);
        ws_text_print(command, "%s%s", settings->sort.pairs ? " --pairs" : "",
                      settings->sort.descending ? " --descending" : "");
        add_number(command, "--segments", settings->sort.segments);
        add_number(command, "--stride", settings->sort.stride);
    } else if (strcmp(workload, "matmul") == 0) {
        add_number(command, "--tile", settings->matmul.tile);
    } else if (strcmp(workload, "mat4") == 0) {
        add_number(command, "--squarings", settings->mat4.squarings);
    } else if (strcmp(workload, "pi") == 0) {
        add_option(command, "--rng", settings->pi.rng);
        add_option(command, "--layout", settings->pi.layout);
        add_option(command, "--seeding", settings->pi.seeding);
        add_number(command, "--lanes", settings->pi.lanes);
    }
}

static void print_command(const ws_session *session, int width, int height, const char *path) {
    const ws_options *options = session->options;
    const ws_selection *selection = &session->selection;
    ws_text command = {0};
    ws_text_print(&command, "warpscope %s", selection->workload->name);
    add_option(&command, "--method", selection->method->name);
    add_option(&command, "--race", selection->rival ? selection->rival->name : NULL);
    add_option(&command, "--view", selection->view->name);
    for (size_t i = 0; i < selection->settings.input_count; i++)
        add_option(&command, "--input", options->inputs[i]);
    if (selection->settings.input_count) {
        add_option(&command, "--column", selection->settings.column);
        add_option(&command, "--decimal", selection->settings.decimal);
        add_option(&command, "--separator", selection->settings.separator);
    } else {
        add_option(&command, "--size", ws_size_name(selection->size).text);
    }
    add_settings(&command, selection);
    add_option(&command, "--device", options->device);
    add_option(&command, "--source-dir", options->source_dir);
    add_option(&command, "--theme", options->theme);
    const ws_camera *camera = &session->camera;
    if (camera->count > 0)
        ws_text_print(&command, " --zoom %.10g,%.10g", camera->first, camera->count);
    if (selection->view->orbits && (camera->yaw != 0 || camera->pitch != 0))
        ws_text_print(&command, " --orbit=%.4g,%.4g", camera->yaw, camera->pitch);
    if (options->scale != 1)
        ws_text_print(&command, " --scale %g", options->scale);
    ws_text_print(&command, " --step %zu --window %dx%d", session->players[0].playback.done, width,
                  height);
    add_option(&command, "--screenshot", path);
    if (!command.failed)
        puts(command.chars);
    ws_stdout_flush();
    ws_text_free(&command);
}

void ws_save_snapshot(ws_session *session, int width, int height) {
    ws_label path;
    int number = 1;
    do
        path = ws_format("warpscope-%03d.png", number++);
    while (access(path.text, F_OK) == 0);

    // The picture is the one that the command gives: at the end of a step, with nothing over it.
    const ws_point pointer = session->pointer;
    const bool was_playing = session->playing;
    session->pointer = (ws_point){-1e6f, -1e6f};
    session->playing = false;
    session->overlay = WS_OVERLAY_NONE;
    ws_error notice = {0};
    ws_session_notify(session, &notice, 0);
    if (session->recorded && session->progress < 1)
        ws_session_go_to_step(session, session->players[0].playback.done);
    if (ws_capture_png(session, width, height, path.text, &notice)) {
        print_command(session, width, height, path.text);
        ws_error_set(&notice, WS_OK, "Saved %s", path.text);
    }
    ws_session_notify(session, &notice, notice.status == WS_OK ? 2 : 8);
    session->pointer = pointer;
    session->playing = was_playing;
}
