// The folders in which drivers keep what they have compiled. PoCL cannot compile without room in
// its own, and loads whatever it finds there unchecked. Mesa checks its files, but crashes if the
// disk has no room for its index, which it maps.
#ifndef WS_OS_DRIVER_CACHE_H
#define WS_OS_DRIVER_CACHE_H

#include "base/text.h"

// Whether PoCL's folder and Mesa's can both be written, as this process has them.
bool ws_driver_cache_has_room(void);
bool ws_pocl_cache_has_room(void);

// Makes an empty folder beside PoCL's cache, or else among the temporary files. The text is empty
// if neither place has room.
ws_text ws_driver_cache_create(void);

// Gives PoCL that folder, and turns the other drivers' caches off. With NULL, PoCL shows no device.
// Call it before any driver is loaded.
void ws_driver_cache_use(const char *folder);

// Does all that for the caches that have no room, and returns the folder if it made one.
ws_text ws_driver_cache_provide(void);

// Deletes the folder, if there is one, and frees the text. With `evicts`, the files of the same
// names go from PoCL's own cache too, so that PoCL compiles those kernels again.
void ws_driver_cache_remove(ws_text *folder, bool evicts);

#endif
