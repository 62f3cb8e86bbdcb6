#include "bench/cache.h"

#include "io/file.h"

#include <jansson.h>
#include <stdlib.h>

ws_text ws_cache_path(const char *name) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    ws_text path = {0};
    if (cache && cache[0] == '/')
        ws_text_print(&path, "%s/warpscope/%s", cache, name);
    else if (home && home[0])
        ws_text_print(&path, "%s/.cache/warpscope/%s", home, name);
    return path;
}

static bool write_json(const char *path, const json_t *root, ws_error *error) {
    ws_output output;
    if (!ws_output_open(&output, path, error))
        return false;
    const bool made = root || WS_FAIL(error, WS_ERROR_MEMORY, "out of memory for %s", path);
    json_dumpf(root, output.stream, JSON_INDENT(2));
    fputc('\n', output.stream);
    return ws_output_close(&output, made, error);
}

bool ws_cache_save(const char *name, json_t *root, ws_error *error) {
    ws_text folder = ws_cache_path(""), path = ws_cache_path(name);
    bool ok = folder.chars && path.chars;
    if (!ok)
        ws_error_set(error, WS_ERROR_FILE, "there is no cache folder; set XDG_CACHE_HOME or HOME");
    else if (!ws_make_folder(folder.chars, error) || !write_json(path.chars, root, error))
        ok = WS_FAIL(error, WS_ERROR_FILE, "%s; set XDG_CACHE_HOME to a folder you can write",
                     error->message);
    json_decref(root);
    ws_text_free(&folder);
    ws_text_free(&path);
    return ok;
}
