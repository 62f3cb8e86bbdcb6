#include "io/file.h"

#include "base/number.h"
#include "io/streams.h"
#include "os/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const double max_input_bytes = 0x1p34;

bool ws_is_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool is_same(const struct stat *one, const struct stat *other) {
    // Many things can go to /dev/null or to a terminal.
    return !S_ISCHR(one->st_mode) && one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool ws_is_stdout(const char *path) {
    if (ws_stdout_owner()) // by now /dev/stdout leads to standard error
        return strcmp(path, ws_stdout_owner()) == 0;
    struct stat file, stream;
    return ws_is_stream(path) || (stat(path, &file) == 0 && fstat(STDOUT_FILENO, &stream) == 0 &&
                                  is_same(&file, &stream));
}

static bool cannot(const char *verb, const char *path, ws_error *error) {
    return WS_FAIL(error, WS_ERROR_FILE, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool ws_blame_input(const char *path, ws_error *error) {
    return WS_FAIL(error, error->status, "%s: %s", ws_is_stream(path) ? "stdin" : path,
                   error->message);
}

static bool read_stream(FILE *file, const char *path, const ws_file_gate *gate, ws_text *bytes,
                        ws_error *error) {
    struct stat status = {0};
    fstat(fileno(file), &status);
    char block[1 << 16];
    size_t length = 0;
    do {
        if ((double)WS_MAX((size_t)status.st_size, bytes->length) > max_input_bytes)
            return WS_FAIL(error, WS_ERROR_LIMIT, "%s is over the limit of %s for an input file",
                           path, ws_format_bytes(max_input_bytes).text);
        length = fread(block, 1, sizeof block, file);
        if (gate && bytes->length == 0 &&
            !gate->admits(gate->context, (ws_span){block, length},
                          S_ISREG(status.st_mode) ? (size_t)status.st_size : 0, error))
            return ws_blame_input(path, error);
        ws_text_append(bytes, block, length);
    } while (length > 0 && !bytes->failed);
    if (bytes->failed)
        return WS_FAIL(error, WS_ERROR_LIMIT, "%s does not fit in memory", path);
    return !ferror(file) || cannot("read", path, error);
}

bool ws_file_read(const char *path, const ws_file_gate *gate, ws_text *bytes, ws_error *error) {
    *bytes = (ws_text){0};
    FILE *file = ws_is_stream(path) ? stdin : fopen(path, "rb");
    if (!file)
        return cannot("read", path, error);
    const bool ok = read_stream(file, path, gate, bytes, error);
    if (!ws_is_stream(path))
        fclose(file);
    if (!ok)
        ws_text_free(bytes);
    return ok;
}

const char *ws_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    if (ws_is_stream(path))
        return "stdin";
    return slash ? slash + 1 : path;
}

bool ws_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool stat_folder_of(const char *path, struct stat *status) {
    ws_text folder = {0};
    ws_text_print(&folder, "%.*s.", (int)(ws_base_name(path) - path), path);
    const bool found = !folder.failed && stat(folder.chars, status) == 0;
    ws_text_free(&folder);
    return found;
}

bool ws_is_same_file(const char *first, const char *second) {
    struct stat one, other;
    if (ws_is_stream(first) || ws_is_stream(second))
        return strcmp(first, second) == 0;
    const bool comparable = (stat(first, &one) == 0 && stat(second, &other) == 0) ||
                            (strcmp(ws_base_name(first), ws_base_name(second)) == 0 &&
                             stat_folder_of(first, &one) && stat_folder_of(second, &other));
    return comparable && is_same(&one, &other);
}

bool ws_make_folder(const char *path, ws_error *error) {
    ws_text copy = {0};
    ws_text_print(&copy, "%s/", path);
    bool ok = !copy.failed;
    for (size_t i = 1; ok && i < copy.length; i++) {
        if (copy.chars[i] != '/')
            continue;
        copy.chars[i] = '\0';
        struct stat status;
        ok = mkdir(copy.chars, 0777) == 0 ||
             (errno == EEXIST && stat(copy.chars, &status) == 0 && S_ISDIR(status.st_mode));
        copy.chars[i] = '/';
    }
    if (!ok)
        cannot("make the folder", path, error);
    ws_text_free(&copy);
    return ok;
}

static bool is_special(const char *path) {
    struct stat status;
    return ws_is_stdout(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static FILE *open_temporary(ws_output *output) {
    struct stat status;
    const mode_t mask = umask(0);
    umask(mask);
    const bool exists = stat(output->path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return NULL;
    }
    if (exists && access(output->path, W_OK) != 0)
        return NULL;
    output->destination = exists ? realpath(output->path, NULL) : strdup(output->path);
    if (!output->destination)
        return NULL;
    const char *slash = strrchr(output->destination, '/');
    ws_text_print(&output->temporary, "%.*s.warpscope-XXXXXX",
                  slash ? (int)(slash + 1 - output->destination) : 0, output->destination);
    const int descriptor =
        output->temporary.failed ? -1 : ws_interrupt_make_temporary(output->temporary.chars);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, exists ? status.st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "wb");
}

static void forget(ws_output *output) {
    if (output->temporary.chars)
        ws_interrupt_release_temporary();
    free(output->destination);
    ws_text_free(&output->temporary);
    *output = (ws_output){0};
}

bool ws_output_open(ws_output *output, const char *path, ws_error *error) {
    *output = (ws_output){.path = path};
    if (ws_is_stdout(path))
        output->stream = ws_stdout();
    else
        output->stream = is_special(path) ? fopen(path, "wb") : open_temporary(output);
    if (output->stream)
        return true;
    cannot("write", path, error);
    forget(output);
    return false;
}

bool ws_output_close(ws_output *output, bool keep, ws_error *error) {
    const char *temporary = output->temporary.chars;
    bool written = fflush(output->stream) == 0 && !ferror(output->stream) &&
                   (!temporary || !keep || fsync(fileno(output->stream)) == 0);
    if (output->stream != ws_stdout())
        written = fclose(output->stream) == 0 && written;
    if (keep && written && temporary)
        written = rename(temporary, output->destination) == 0;
    if (keep && !written)
        cannot("write", ws_is_stream(output->path) ? "standard output" : output->path, error);
    if (temporary && !(keep && written))
        unlink(temporary);
    forget(output);
    return keep && written;
}

bool ws_output_check(const char *path, ws_error *error) {
    ws_output output;
    if (is_special(path)) // opening a pipe would end its reader
        return true;
    if (!ws_output_open(&output, path, error))
        return false;
    ws_output_close(&output, false, NULL);
    return true;
}
