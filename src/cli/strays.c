#include "cli/strays.h"

#include "bench/terminal.h"
#include "io/file.h"
#include "os/files.h"

#include <string.h>

// The folder may be someone's whole home.
enum { DEEPEST = 5, MOST_ENTRIES = 20000, MOST_WARNINGS = 8 };

typedef struct search {
    const ws_source_folder *folder;
    ws_text edited_text; // of all edited files, to look for includes in
    size_t entries, strays;
} search;

// Some editors add .txt to a name.
static bool is_namesake(const char *name, const char *built_in) {
    const char *base = ws_base_name(name), *wanted = ws_base_name(built_in);
    const ws_span whole = {base, strlen(base)};
    return ws_span_is(whole, wanted) || ws_span_is(whole, ws_format("%s.txt", wanted).text);
}

static bool has_source_extension(const char *name) {
    static const char *const extensions[] = {".cl", ".comp", ".glsl", ".vert", ".frag"};
    for (size_t i = 0; i < WS_COUNT(extensions); i++)
        if (ws_has_extension(name, extensions[i]))
            return true;
    return false;
}

static bool is_included(const search *self, const char *name) {
    const char *text = self->edited_text.chars ? self->edited_text.chars : "";
    return strstr(text, ws_format("\"%s\"", ws_base_name(name)).text) ||
           strstr(text, ws_format("/%s\"", ws_base_name(name)).text);
}

// An earlier release may have dumped a file that today's has no use for.
static bool is_left_over(const search *self, const char *name, const char *path) {
    ws_text text = {0};
    const bool is_untouched = ws_source_file_read(path, &text, NULL) &&
                              ws_source_folder_is_untouched(self->folder, name, text.chars);
    ws_text_free(&text);
    return is_untouched;
}

static void judge_file(search *self, const char *name, const char *path) {
    const ws_embedded_file *namesake = self->folder->table;
    if (ws_embedded_find(namesake, name))
        return;
    for (size_t i = 0; i < self->folder->catalog->kernel_count; i++)
        if (ws_is_same_file(path, self->folder->catalog->kernels[i].path))
            return;
    while (namesake->name && !is_namesake(name, namesake->name))
        namesake++;
    if (!namesake->name && (!has_source_extension(name) || is_included(self, name)))
        return;
    if (is_left_over(self, name, path) || self->strays++ >= MOST_WARNINGS)
        return;
    ws_text place = ws_source_folder_path(self->folder, namesake->name ? namesake->name : "");
    ws_error warning;
    if (namesake->name && !place.failed)
        ws_error_set(&warning, WS_OK, "warning: %s will not run; it belongs at %s", path,
                     place.chars);
    else
        ws_error_set(&warning, WS_OK,
                     "warning: %s will not run; only the names that --dump-source writes are read",
                     path);
    ws_complain(warning.message);
    ws_text_free(&place);
}

// `inner` is empty, or a folder's name within the whole with a slash after it.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static void search_in(search *self, const char *inner, int depth) {
    ws_text path = ws_source_folder_path(self->folder, inner);
    if (path.failed)
        return;
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, path.chars, 0, NULL);
    ws_text_free(&path);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        if (entry.name[0] == '.' || self->entries == MOST_ENTRIES)
            continue;
        self->entries++;
        const ws_label name = ws_format("%s%s", inner, entry.name);
        path = ws_source_folder_path(self->folder, name.text);
        const ws_file_info info = path.failed ? (ws_file_info){0} : ws_path_info(path.chars);
        if (info.exists && !info.is_folder)
            judge_file(self, name.text, path.chars);
        else if (info.is_folder && depth < DEEPEST)
            search_in(self, ws_format("%s/", name.text).text, depth + 1);
        ws_text_free(&path);
    }
    uv_fs_req_cleanup(&listing);
}

static void gather_text(search *self, const char *name) {
    ws_text path = ws_source_folder_path(self->folder, name), text = {0};
    if (!path.failed && ws_source_file_read(path.chars, &text, NULL))
        ws_text_append(&self->edited_text, text.chars, text.length);
    ws_text_free(&text);
    ws_text_free(&path);
}

bool ws_check_source_places(const ws_source_folder *folder, ws_error *error) {
    if (!folder->path)
        return true;
    search self = {.folder = folder};
    bool any_in_place = false;
    for (const ws_folder_file *file = folder->files; file < folder->files + folder->file_count;
         file++) {
        any_in_place |= ws_source_folder_has(folder, file->name.text) &&
                        !ws_source_folder_own_path(folder, file->name.text);
        if (file->is_edited)
            gather_text(&self, file->name.text);
    }
    search_in(&self, "", 0);
    ws_text_free(&self.edited_text);
    if (self.strays > MOST_WARNINGS)
        ws_complain(
            ws_format("warning: nor will %zu more files", self.strays - MOST_WARNINGS).text);
    return any_in_place ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "--source-dir: %s has no shader or kernel in its place, so only the built-in "
                   "ones would run; --dump-source shows the places",
                   folder->path);
}

bool ws_check_sources_used(const ws_source_folder *folder, ws_error *error) {
    if (!folder)
        return true;
    bool any_wanted = false;
    for (const ws_folder_file *file = folder->files; file < folder->files + folder->file_count;
         file++) {
        any_wanted |= file->was_wanted;
        if (!file->is_edited || file->was_wanted)
            continue;
        const bool is_own = ws_source_folder_own_path(folder, file->name.text);
        ws_complain(ws_format("warning: %s %s", file->name.text,
                              is_own ? "did not run" : "is edited, but no method that ran uses it")
                        .text);
    }
    if (!folder->path)
        return any_wanted ||
               WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "--kernel: none of your kernels ran, so the results are the built-in ones'");
    return any_wanted || WS_FAIL(error, WS_ERROR_ARGUMENT,
                                 "--source-dir: no method that ran uses any file in %s, so the "
                                 "results are the built-in ones'",
                                 folder->path);
}
