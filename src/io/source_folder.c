#include "io/source_folder.h"

#include "io/file.h"
#include "os/files.h"

#include <errno.h>
#include <inttypes.h>

enum { MOST_SOURCE_MIB = 4 };

const char *ws_source_folder_own_path(const ws_source_folder *folder, const char *name) {
    for (size_t i = 0; i < folder->catalog->kernel_count; i++)
        if (strcmp(folder->catalog->kernels[i].source.text, name) == 0)
            return folder->catalog->kernels[i].path;
    return NULL;
}

// What a user's kernel includes lies beside it, so the name starts with that file's folder. One
// that is graded gets only the headers beside its task.
static ws_file_path header_path(const ws_source_folder *folder, const char *name) {
    const ws_catalog *catalog = folder->catalog;
    for (const ws_own_kernel *kernel = catalog->kernels;
         kernel < catalog->kernels + catalog->kernel_count; kernel++) {
        const size_t length =
            (size_t)(ws_source_base_name(kernel->source.text) - kernel->source.text);
        const bool is_graded = kernel->summary.is_graded;
        if (ws_embedded_find(ws_app_files, name) ||
            strncmp(name, kernel->source.text, length) != 0 ||
            (is_graded && (strstr(name + length, "..") ||
                           !(ws_has_extension(name, ".h") || ws_has_extension(name, ".glsl")))))
            continue;
        const char *beside = is_graded ? kernel->summary.task_path.text : kernel->path;
        const ws_file_path path = ws_format_path(
            "%.*s%s", (int)(ws_path_last_part(beside) - beside), beside, name + length);
        if (ws_link_info(path.text).exists)
            return path;
    }
    return ws_format_path("%s", "");
}

ws_file_path ws_source_folder_path(const ws_source_folder *folder, const char *name) {
    const char *own = ws_source_folder_own_path(folder, name);
    const ws_file_path path = own ? ws_format_path("%s", own) : header_path(folder, name);
    return path.text[0] || !folder->path ? path : ws_path_in(folder->path, name);
}

// A broken link or a forbidden file counts as present, so that reading it reports the cause.
bool ws_source_folder_has(const ws_source_folder *folder, const char *name) {
    return ws_source_folder_own_path(folder, name) ||
           ws_link_info(ws_source_folder_path(folder, name).text).exists || errno == EACCES;
}

// Compilers reject what editors and word processors add unseen: a byte order mark, lone carriage
// returns, no-break spaces, and a Ctrl-Z at the end.
static void clean_up(ws_text *text) {
    static const char mark[] = "\ufeff", hard_space[] = "\u00a0";
    size_t length = 0;
    const bool is_marked = ws_starts_with(text->chars, mark);
    for (size_t i = is_marked ? strlen(mark) : 0; i < text->length; i++) {
        if (ws_starts_with(text->chars + i, hard_space)) {
            text->chars[length++] = ' ';
            i += strlen(hard_space) - 1;
        } else if (text->chars[i] != '\r') {
            text->chars[length++] = text->chars[i];
        } else if (text->chars[i + 1] != '\n') {
            text->chars[length++] = '\n';
        }
    }
    length -= length > 0 && text->chars[length - 1] == '\x1a';
    text->chars[length] = '\0';
    text->length = length;
}

bool ws_source_file_read(const char *path, ws_text *text, ws_error *error) {
    const ws_embedded_file *built_in = ws_embedded_find(ws_tour_files, path);
    if (built_in) {
        *text = (ws_text){0};
        ws_text_append(text, (const char *)built_in->bytes, built_in->size);
        return !text->failed || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
    }
    const ws_file_info info = ws_path_info(path);
    if (info.exists && !info.is_regular && !info.is_folder) // reading it might never end
        return WS_FAIL(error, WS_ERROR_FILE, "%s is a pipe or a device, and not a file", path);
    if (info.status.st_size > MOST_SOURCE_MIB << 20)
        return WS_FAIL(error, WS_ERROR_FILE, "%s is over the limit of %d MiB for a source file",
                       path, MOST_SOURCE_MIB);
    if (!ws_file_read(path, NULL, text, error))
        return false;
    if (!ws_decode_text(text, NULL)) {
        ws_text_free(text);
        return WS_FAIL(error, WS_ERROR_FILE, "%s is not text; save it as UTF-8", path);
    }
    clean_up(text);
    return true;
}

static ws_folder_file *entry_for(ws_source_folder *folder, const char *name) {
    for (size_t i = 0; i < folder->file_count; i++)
        if (strcmp(folder->files[i].name.text, name) == 0)
            return &folder->files[i];
    if (folder->file_count == WS_FOLDER_FILES)
        return NULL;
    folder->files[folder->file_count].name = ws_format("%s", name);
    return &folder->files[folder->file_count++];
}

// The 64-bit FNV-1a hash of the name followed by the text.
static uint64_t hash_of(const char *name, const char *text) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    const char *const parts[] = {name, text ? text : ""};
    for (size_t i = 0; i < WS_COUNT(parts); i++)
        for (const char *at = parts[i]; *at; at++)
            hash = (hash ^ (unsigned char)*at) * UINT64_C(0x100000001b3);
    return hash;
}

ws_label ws_dumped_line(const char *name, const char *text) {
    return ws_format("%016" PRIx64 " %s\n", hash_of(name, text), name);
}

bool ws_source_folder_is_untouched(const ws_source_folder *folder, const char *name,
                                   const char *text) {
    const ws_embedded_file *built_in = ws_embedded_find(ws_app_files, name);
    const ws_label line = ws_dumped_line(name, text);
    return (built_in && strcmp(text, (const char *)built_in->bytes) == 0) ||
           (folder->dumped.chars && strstr(folder->dumped.chars, line.text)) ||
           strstr((const char *)ws_dumped_files->bytes, line.text);
}

// An untouched file gives way to today's built-in one. If there is none by now, it is read like a
// file of the user's own, since an edited one may still include it.
static bool read_if_edited(ws_source_folder *folder, ws_folder_file *file, ws_text *text,
                           ws_error *error) {
    const char *name = file->name.text;
    if (!ws_source_file_read(ws_source_folder_path(folder, name).text, text, error))
        return false;
    file->is_edited = !ws_embedded_find(ws_app_files, name) ||
                      !ws_source_folder_is_untouched(folder, name, text->chars);
    if (!file->is_edited)
        ws_text_free(text);
    return !text->failed || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory");
}

static void copy_text(ws_text *to, const ws_text *from) {
    ws_text_free(to);
    if (from->chars)
        ws_text_append(to, from->chars, from->length);
}

uint64_t ws_source_folder_pin(ws_source_folder *folder) {
    uint64_t digest = 0;
    for (size_t i = 0; i < folder->file_count; i++) {
        ws_folder_file *file = &folder->files[i];
        ws_text text = {0};
        if (ws_is_drawing_shader(file->name.text))
            continue;
        const bool is_unreadable = ws_source_folder_has(folder, file->name.text) &&
                                   !read_if_edited(folder, file, &text, NULL);
        folder->pins[i] = hash_of(file->name.text, text.chars);
        if (text.chars || is_unreadable)
            digest = (digest * 31 + folder->pins[i] * (2 * i + 1)) | 1;
        ws_text_free(&text);
    }
    folder->is_pinned = true;
    return digest;
}

static bool read_for_compiler(ws_state owner, const char *name, ws_text *text, ws_error *error) {
    ws_source_folder *folder = WS_STATE(ws_source_folder, owner);
    ws_folder_file *file = entry_for(folder, name);
    if (!file)
        return WS_FAIL(error, WS_ERROR_LIMIT, "the sources include too many files");
    const size_t index = (size_t)(file - folder->files);
    bool ok = true;
    if (folder->goes_back) {
        copy_text(text, &folder->built[index]);
    } else if (ws_source_folder_has(folder, name)) {
        file->was_wanted = true;
        ok = read_if_edited(folder, file, text, error);
    } else if (folder->catalog->kernel_count > 0 && folder->catalog->kernels->summary.is_graded) {
        ws_text_print(
            text, "#error a submission is graded by itself, so %s is not read; copy its text in\n",
            ws_source_base_name(name));
    }
    if (ok && folder->is_pinned && folder->pins[index] &&
        folder->pins[index] != hash_of(name, text->chars))
        return WS_FAIL(error, WS_ERROR_FILE, "%s was saved again while it was being checked", name);
    file->is_edited = text->chars != NULL;
    copy_text(&folder->read[index], text);
    return ok;
}

static void note_built(ws_state owner, const char *name) {
    ws_source_folder *folder = WS_STATE(ws_source_folder, owner);
    ws_folder_file *file = entry_for(folder, name);
    folder->builds++;
    if (!file)
        return;
    file->edit_ran_at = file->is_edited ? folder->builds : 0;
    copy_text(&folder->built[file - folder->files], &folder->read[file - folder->files]);
}

ws_source_folder *ws_source_folder_open(const char *path, const ws_catalog *catalog,
                                        ws_error *error) {
    ws_source_folder *folder = ws_allocate(1, sizeof *folder, error);
    if (!folder)
        return NULL;
    folder->edits = (ws_edits){read_for_compiler, note_built, WS_STATE_OF(ws_source_folder)};
    folder->edits.owner.data = folder;
    folder->path = path;
    folder->catalog = catalog;
    if (path) // without it, an old file that differs from today's counts as edited
        ws_source_file_read(ws_source_folder_path(folder, WS_DUMPED_LIST).text, &folder->dumped,
                            NULL);
    for (size_t i = 0; i < catalog->kernel_count; i++)
        entry_for(folder, catalog->kernels[i].source.text)->is_edited = true;
    // A file that cannot be read is an error only once a compiler wants it.
    for (const ws_embedded_file *table = ws_app_files; table->name; table++) {
        ws_folder_file *file = entry_for(folder, table->name);
        ws_text text = {0};
        if (file && ws_source_folder_has(folder, table->name))
            read_if_edited(folder, file, &text, NULL);
        ws_text_free(&text);
    }
    return folder;
}

void ws_source_folder_close(ws_source_folder *folder) {
    for (size_t i = 0; folder && i < folder->file_count; i++) {
        ws_text_free(&folder->read[i]);
        ws_text_free(&folder->built[i]);
    }
    if (folder)
        ws_text_free(&folder->dumped);
    free(folder);
}
