// With --source-dir: notices that a shader or kernel was saved.
#ifndef WS_WINDOW_RELOAD_H
#define WS_WINDOW_RELOAD_H

#include "io/source_folder.h"

// Starts zeroed.
typedef struct ws_reloader {
    uint64_t fingerprint; // of the files' sizes and times
    size_t file_count;
    double looked_at;
} ws_reloader;

// Looks a few times a second, and says whether anything changed.
bool ws_sources_changed(ws_reloader *reloader, const ws_source_folder *folder);

#endif
