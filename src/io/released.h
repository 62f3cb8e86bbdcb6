// The shaders and kernels that earlier releases wrote with --dump-source.
#ifndef WS_IO_RELEASED_H
#define WS_IO_RELEASED_H

#include <stdbool.h>

// Whether a release had this very text under this name.
bool ws_was_released(const char *name, const char *text);

#endif
