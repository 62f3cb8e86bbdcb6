// Tries out the driver's subgroups before the radix sort relies on them.
#ifndef WS_LIBRARY_PROBE_H
#define WS_LIBRARY_PROBE_H

#include "gpu/gl/gl.h"
#include "library/planner.h"

// On the subgroup path, runs probe.comp and waits for it. Unless it ran, and every team was laid
// out as teams.glsl assumes, puts the core path in place and returns true. The context's state
// stays. If only the atomics were out of order, it just clears `orders_atomics`.
bool ws_sort_fall_back_if_unsound(const ws_gl *gl, const ws_gl_info *info, ws_sort_device *device);

#endif
