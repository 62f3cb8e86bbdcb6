// Tries out what the subgroup path relies on and no specification promises: that a work group's
// invocations fill its subgroups in order, and on NVIDIA's driver that atomics on one counter serve
// a subgroup's lanes from the lowest up. The core path relies on neither.
#ifndef WS_LIBRARY_PROBE_H
#define WS_LIBRARY_PROBE_H

#include "gpu/gl/gl.h"
#include "library/planner.h"

// Each runs shaders and waits for them, and leaves the context's state as it was. It returns false
// if an answer was wrong, or if a shader did not run. `device` must be on the subgroup path.

// Whether the subgroups are laid out as teams.glsl assumes. Scans and selections need no more.
bool ws_probe_teams(const ws_gl *gl, const ws_sort_device *device);

// That, and whether the real radix shaders, with 64-bit keys and segments too, sort keys
// that are full of ties exactly as the host does.
bool ws_probe_sorts(const ws_gl *gl, const ws_gl_info *info, const ws_sort_device *device);

// If `device` is on the subgroup path and fails that, puts the core path in its place, and says so.
bool ws_sort_fall_back_if_unsound(const ws_gl *gl, const ws_gl_info *info, ws_sort_device *device);

#endif
