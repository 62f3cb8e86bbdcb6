// Tries out the driver's subgroups before the radix sort relies on them.
#ifndef WS_LIBRARY_PROBE_H
#define WS_LIBRARY_PROBE_H

#include "gpu/gl/gl.h"
#include "library/plan.h"

// Runs probe.comp and waits for it. True only if it ran, and every team was laid out as
// teams.glsl assumes. The context's state is left as it was.
bool ws_sort_probe_teams(const ws_gl *gl, const ws_sort_device *device);

#endif
