#include "gpu/cl/pocl_cache.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool can_use(const ws_text *folder) {
    return !folder->failed && (mkdir(folder->chars, 0700) == 0 ||
                               (errno == EEXIST && access(folder->chars, W_OK | X_OK) == 0));
}

// PoCL's own rule for where its cache goes, which is not quite the XDG one.
static bool usual_cache_works(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    ws_text folder = {0};
    if (cache && *cache)
        ws_text_print(&folder, "%s", cache);
    else
        ws_text_print(&folder, "%s/.cache", home && *home ? home : "/tmp");
    const bool works = can_use(&folder);
    ws_text_free(&folder);
    return works;
}

ws_text ws_pocl_cache_provide(void) {
    ws_text folder = {0};
    if (getenv("POCL_CACHE_DIR") || usual_cache_works())
        return folder;
    const char *temporary = getenv("TMPDIR");
    ws_text_print(&folder, "%s/warpscope-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!folder.failed && mkdtemp(folder.chars))
        setenv("POCL_CACHE_DIR", folder.chars, 1);
    else
        ws_text_free(&folder);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void ws_pocl_cache_remove(ws_text *folder) {
    if (folder->chars)
        nftw(folder->chars, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    ws_text_free(folder);
}
