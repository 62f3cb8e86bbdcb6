// A kernel that is dropped on the window. Adding a method moves the others, and everything in a
// session points to those. So the window makes a new catalog, and a new session on it.
#ifndef WS_WINDOW_OWN_CATALOG_H
#define WS_WINDOW_OWN_CATALOG_H

#include "io/source_folder.h"
#include "window/session.h"

typedef struct ws_own_catalog {
    ws_catalog catalog;
    ws_options options;
    ws_source_folder *folder;
    ws_text paths[WS_MAX_OWN_KERNELS];
} ws_own_catalog;

// Has all that `options` has, and these kernels too. NULL on failure.
ws_own_catalog *ws_own_catalog_create(const ws_options *options, const char *const *paths,
                                      size_t count, ws_error *error);
void ws_own_catalog_destroy(ws_own_catalog *own); // takes NULL, too

// Replaces a session that is not waiting for its engine by one that shows the kernel of `path`.
// `window` is as for ws_session_create. After a failure there is no session.
bool ws_own_catalog_take_over(ws_own_catalog *own, ws_session **session, const ws_context *window,
                              const char *path, ws_error *error);

#endif
