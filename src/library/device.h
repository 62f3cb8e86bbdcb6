// Chooses the code path and the tile shapes for a GL device.
#ifndef WS_LIBRARY_DEVICE_H
#define WS_LIBRARY_DEVICE_H

#include "gpu/gl/gl.h"
#include "library/planner.h"

// Fails if the driver lacks the `wanted` path, or is too small for any.
bool ws_sort_device_choose(const ws_gl_info *info, ws_sort_path wanted, ws_sort_device *device,
                           ws_error *error);

size_t ws_sort_max_count(const ws_gl_info *info, ws_key_type type);

// Fails with WS_ERROR_LIMIT if the driver cannot bind `count` keys.
bool ws_sort_check_count(const ws_gl_info *info, ws_key_type type, uint64_t count, ws_error *error);

#endif
