#include "os/pocl_cache.h"

#include "os/files.h"

#include <stdlib.h>

// PoCL's own rule for where its cache goes, which is not quite the XDG one.
static bool usual_cache_works(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    ws_text folder = {0};
    if (cache && *cache)
        ws_text_print(&folder, "%s", cache);
    else
        ws_text_print(&folder, "%s/.cache", home && *home ? home : "/tmp");
    if (folder.failed)
        return false;
    uv_fs_t request;
    ws_fs_finish(&request, uv_fs_mkdir(NULL, &request, folder.chars, 0700, NULL));
    ws_text_print(&folder, "/."); // which is found only in a folder that may be entered
    const bool works = ws_path_is_writable(folder.chars);
    ws_text_free(&folder);
    return works;
}

ws_text ws_pocl_cache_provide(void) {
    ws_text folder = {0};
    if (getenv("POCL_CACHE_DIR") || usual_cache_works())
        return folder;
    const char *temporary = getenv("TMPDIR");
    ws_text pattern = {0};
    ws_text_print(&pattern, "%s/warpscope-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (pattern.failed)
        return folder;
    uv_fs_t request;
    if (uv_fs_mkdtemp(NULL, &request, pattern.chars, NULL) == 0) {
        uv_os_setenv("POCL_CACHE_DIR", request.path);
        ws_text_print(&folder, "%s", request.path);
    }
    uv_fs_req_cleanup(&request);
    ws_text_free(&pattern);
    return folder;
}

// NOLINTNEXTLINE(misc-no-recursion): links are not followed, and the cache is a few folders deep
static void remove_tree(const char *path) {
    if (!ws_link_info(path).is_folder) {
        remove(path);
        return;
    }
    uv_fs_t request;
    uv_fs_scandir(NULL, &request, path, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;) {
        ws_text inner = {0};
        ws_text_print(&inner, "%s/%s", path, entry.name);
        if (!inner.failed)
            remove_tree(inner.chars);
        ws_text_free(&inner);
    }
    uv_fs_req_cleanup(&request);
    ws_fs_finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

void ws_pocl_cache_remove(ws_text *folder) {
    if (folder->chars)
        remove_tree(folder->chars);
    ws_text_free(folder);
}
