// The shaders and kernels that earlier releases wrote with --dump-source.
#ifndef WS_IO_RELEASED_H
#define WS_IO_RELEASED_H

#include "base/text.h"

// Whether a release had this very text under this name.
bool ws_was_released(const char *name, const char *text);

// Gives a user's edit of a released file the corrections that the file has had since. Every line
// keeps its number.
void ws_mend_released_lines(const char *name, ws_text *text);

#endif
