#include "io/video.h"

#include "os/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? S_ISDIR(status.st_mode) : !strchr(ws_base_name(path), '.');
}

// No shell is involved, and ffmpeg never sees the file's name: it writes to our own descriptor.
// Without -xerror it reports success even if it could not write the end of the file.
static int spawn_encoder(ws_video *video, bool is_gif, int width, int height, int input) {
    ws_label line =
        ws_format("ffmpeg -v error -xerror -y -f rawvideo -pix_fmt rgb24 -s %dx%d -r %d -i - ",
                  width, height, video->frame_rate);
    ws_label_append(
        &line, "%s /dev/stdout",
        is_gif
            ? "-vf vflip,split[a][b];[a]palettegen=stats_mode=diff[p];[b][p]paletteuse=dither=none "
              "-f gif"
            : "-vf vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -crf 18 -f mp4");
    char *words[32] = {0}, *rest = NULL;
    for (size_t i = 0; i + 1 < WS_COUNT(words); i++)
        words[i] = strtok_r(i == 0 ? line.text : NULL, " ", &rest);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video->output.stream), STDOUT_FILENO);
    const int failure = posix_spawnp(&video->encoder, "ffmpeg", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static ws_text frame_path(const char *folder, size_t number) {
    ws_text path = {0};
    ws_text_print(&path, "%s/%05zu.png", folder, number);
    return path;
}

static bool open_folder(ws_video *video, ws_error *error) {
    ws_text first = frame_path(video->path, 1);
    const bool is_used = first.chars && access(first.chars, F_OK) == 0;
    ws_text_free(&first);
    if (is_used)
        return WS_FAIL(error, WS_ERROR_FILE,
                       "%s holds a recording already; empty it, or name another folder",
                       video->path);
    video->made_folder = access(video->path, F_OK) != 0;
    return ws_make_folder(video->path, error);
}

static bool start_encoder(ws_video *video, bool is_gif, int width, int height, ws_error *error) {
    int ends[2];
    if (pipe(ends) != 0)
        return WS_FAIL(error, WS_ERROR_FILE, "cannot make a pipe: %s", strerror(errno));
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const int failure = spawn_encoder(video, is_gif, width, height, ends[0]);
    close(ends[0]);
    if (failure) {
        close(ends[1]);
        video->encoder = 0;
        return WS_FAIL(error, WS_ERROR_FILE,
                       "ffmpeg does not start (%s); install it, or record to a folder of PNGs",
                       strerror(failure));
    }
    ws_interrupt_set_child(video->encoder);
    video->to_encoder = fdopen(ends[1], "wb");
    if (video->to_encoder)
        return true;
    close(ends[1]);
    return WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
}

bool ws_video_is_file(const char *path) {
    return !is_folder(path) && (ws_has_extension(path, ".gif") || ws_has_extension(path, ".mp4"));
}

bool ws_video_open(ws_video *video, const char *path, int width, int height, ws_error *error) {
    const bool is_gif = ws_has_extension(path, ".gif");
    *video = (ws_video){.path = path, .frame_rate = is_gif ? 10 : 30};
    if (is_folder(path) && !ws_is_stream(path))
        return open_folder(video, error);
    if (!ws_video_is_file(path))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--record takes a .mp4 or a .gif file, or a folder, and %s is none", path);
    if (!ws_output_open(&video->output, path, error))
        return false;
    return start_encoder(video, is_gif, width, height, error);
}

static bool blame_encoder(const ws_video *video, ws_error *error) {
    if (ws_interrupted()) // which kills the encoder
        return WS_FAIL(error, WS_ERROR_FILE, "interrupted while writing %s", video->path);
    return WS_FAIL(error, WS_ERROR_FILE, "ffmpeg failed to write %s", video->path);
}

bool ws_video_add(ws_video *video, const ws_image *frame, ws_error *error) {
    if (video->to_encoder) {
        const size_t rows = (size_t)frame->height;
        if (fwrite(frame->pixels, 3 * (size_t)frame->width, rows, video->to_encoder) != rows)
            return blame_encoder(video, error);
        return true;
    }
    ws_text path = frame_path(video->path, video->frames + 1);
    const bool ok = path.failed ? WS_FAIL(error, WS_ERROR_MEMORY, "out of memory")
                                : ws_png_save(path.chars, frame, error);
    ws_text_free(&path);
    video->frames += ok;
    return ok;
}

// Returns whether it was given every frame and succeeded.
static bool finish_encoder(ws_video *video, bool keep) {
    if (!keep) // at the end of its input, it would first encode all that it has
        kill(video->encoder, SIGKILL);
    const bool got_all = video->to_encoder && fclose(video->to_encoder) == 0;
    int status = 0;
    const pid_t ended = waitpid(video->encoder, &status, 0);
    ws_interrupt_set_child(0);
    return got_all && ended == video->encoder && status == 0;
}

// The start of a failed recording would only stand in the way of the next try.
static void remove_frames(const ws_video *video) {
    for (size_t number = 1; number <= video->frames; number++) {
        ws_text path = frame_path(video->path, number);
        if (!path.failed)
            unlink(path.chars);
        ws_text_free(&path);
    }
    if (video->made_folder)
        rmdir(video->path);
}

bool ws_video_close(ws_video *video, bool keep, ws_error *error) {
    if (video->encoder) {
        const bool is_encoded = finish_encoder(video, keep);
        if (keep && !is_encoded)
            keep = blame_encoder(video, error);
    }
    if (video->output.stream)
        return ws_output_close(&video->output, keep, error);
    if (!keep && !ws_interrupted())
        remove_frames(video);
    return keep;
}
