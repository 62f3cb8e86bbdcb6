#include "io/video.h"

#include "base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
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
static int spawn_encoder(ws_video *video, bool is_gif, int width, int height, int input) {
    ws_label line = ws_format("ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s %dx%d -r %d -i - ",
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

static bool open_folder(const char *folder, ws_error *error) {
    ws_text first = frame_path(folder, 1);
    const bool is_used = first.chars && access(first.chars, F_OK) == 0;
    ws_text_free(&first);
    return is_used
               ? WS_FAIL(error, WS_ERROR_FILE,
                         "%s holds a recording already; empty it, or name another folder", folder)
               : ws_make_folder(folder, error);
}

bool ws_video_open(ws_video *video, const char *path, int width, int height, ws_error *error) {
    const bool is_gif = ws_has_extension(path, ".gif"), is_mp4 = ws_has_extension(path, ".mp4");
    *video = (ws_video){.path = path, .frame_rate = is_gif ? 10 : 30};
    if (is_folder(path) && !ws_is_stream(path))
        return open_folder(path, error);
    if (!is_gif && !is_mp4)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--record takes a .mp4 or a .gif file, or a folder, and %s is none", path);
    int ends[2];
    if (!ws_output_open(&video->output, path, error))
        return false;
    if (pipe(ends) != 0)
        return WS_FAIL(error, WS_ERROR_FILE, "cannot make a pipe: %s", strerror(errno));
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const int failure = spawn_encoder(video, is_gif, width, height, ends[0]);
    close(ends[0]);
    video->to_encoder = fdopen(ends[1], "wb");
    if (failure)
        video->encoder = 0;
    ws_interrupt_set_child(video->encoder);
    return (!failure && video->to_encoder) ||
           WS_FAIL(error, WS_ERROR_FILE,
                   "ffmpeg does not start (%s); install it, or record to a folder of PNGs",
                   strerror(failure));
}

bool ws_video_add(ws_video *video, const ws_image *frame, ws_error *error) {
    video->frames++;
    if (video->to_encoder)
        return fwrite(frame->pixels, 3 * (size_t)frame->width, (size_t)frame->height,
                      video->to_encoder) == (size_t)frame->height ||
               WS_FAIL(error, WS_ERROR_FILE, "ffmpeg stopped before %s was written", video->path);
    ws_text path = frame_path(video->path, video->frames);
    const bool ok = path.failed ? WS_FAIL(error, WS_ERROR_MEMORY, "out of memory")
                                : ws_png_save(path.chars, frame, error);
    ws_text_free(&path);
    return ok;
}

bool ws_video_close(ws_video *video, bool keep, ws_error *error) {
    int status = 0;
    if (video->to_encoder)
        fclose(video->to_encoder);
    if (video->encoder && (waitpid(video->encoder, &status, 0) < 0 || status != 0) && keep)
        keep = WS_FAIL(error, WS_ERROR_FILE, "ffmpeg failed to write %s", video->path);
    ws_interrupt_set_child(0);
    return video->output.stream ? ws_output_close(&video->output, keep, error) : keep;
}
