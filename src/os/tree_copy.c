#include "os/tree_copy.h"

#include "os/files.h"

typedef struct ws_copied_entry {
    ws_file_path name; // within the tree, starting with a slash
    char *bytes;       // NULL for a folder
    size_t size;
} entry;

static bool read_bytes(entry *self, const char *path) {
    self->bytes = malloc(self->size + 1);
    FILE *file = self->bytes ? fopen(path, "rb") : NULL;
    const bool ok = file && fread(self->bytes, 1, self->size, file) == self->size;
    if (file)
        fclose(file);
    return ok;
}

static bool add_entry(ws_tree_copy *copy, const char *root, const ws_file_path *name) {
    const ws_file_path path = ws_format_path("%s%s", root, name->text);
    const ws_file_info info = ws_link_info(path.text);
    if (!info.is_folder && !info.is_regular)
        return info.exists;
    entry *more = realloc(copy->entries, (copy->count + 1) * sizeof *more);
    if (!more)
        return false;
    copy->entries = more;
    entry *added = &more[copy->count++];
    *added = (entry){*name, .size = (size_t)info.status.st_size};
    return info.is_folder || read_bytes(added, path.text);
}

static bool add_contents(ws_tree_copy *copy, const char *root, ws_file_path folder) {
    uv_fs_t request;
    bool ok =
        uv_fs_scandir(NULL, &request, ws_format_path("%s%s", root, folder.text).text, 0, NULL) >= 0;
    for (uv_dirent_t next; ok && uv_fs_scandir_next(&request, &next) == 0;) {
        const ws_file_path name = ws_format_path("%s/%s", folder.text, next.name);
        ok = add_entry(copy, root, &name);
    }
    uv_fs_req_cleanup(&request);
    return ok;
}

void ws_tree_copy_take(ws_tree_copy *copy, const char *folder) {
    ws_tree_copy_free(copy);
    bool ok = add_contents(copy, folder, (ws_file_path){""});
    for (size_t i = 0; ok && i < copy->count; i++)
        ok = copy->entries[i].bytes || add_contents(copy, folder, copy->entries[i].name);
    if (!ok)
        ws_tree_copy_free(copy);
}

static bool put_entry(const entry *self, const char *path) {
    uv_fs_t request;
    if (!self->bytes)
        return ws_fs_finish(&request, uv_fs_mkdir(NULL, &request, path, 0700, NULL));
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool ok = fwrite(self->bytes, 1, self->size, file) == self->size;
    return fclose(file) == 0 && ok;
}

bool ws_tree_copy_put(const ws_tree_copy *copy, const char *folder) {
    bool ok = true;
    for (size_t i = 0; ok && i < copy->count; i++)
        ok = put_entry(&copy->entries[i],
                       ws_format_path("%s%s", folder, copy->entries[i].name.text).text);
    return ok;
}

void ws_tree_copy_free(ws_tree_copy *copy) {
    for (size_t i = 0; i < copy->count; i++)
        free(copy->entries[i].bytes);
    free(copy->entries);
    *copy = (ws_tree_copy){0};
}
