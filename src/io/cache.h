// The program's files in the user's cache folder.
#ifndef WS_IO_CACHE_H
#define WS_IO_CACHE_H

#include "base/text.h"

struct json_t;

// The caller frees the text, which is empty if the user has no cache folder.
ws_text ws_cache_path(const char *name);

// Makes the folder if need be, and takes over `root`, which may be NULL for lack of memory.
bool ws_cache_save(const char *name, struct json_t *root, ws_error *error);

#endif
