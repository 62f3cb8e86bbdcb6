// Turns a kernel's text into its instrumented copy. It needs no device.
#ifndef WS_SCOPE_REWRITE_REWRITE_H
#define WS_SCOPE_REWRITE_REWRITE_H

#include "gpu/source.h"
#include "scope/copy.h"

#define WS_COPY_ENTRY "ws_entry"

// `entry` is the kernel's name, or NULL for a shader. `reversed_guesses` starts as 0. If the text
// has something that cannot be traced, the error names it, and is WS_ERROR_UNSUPPORTED.
bool ws_rewrite(const ws_source *source, const char *entry, uint64_t reversed_guesses,
                ws_copy *copy, ws_error *error);

// For a copy that did not compile: if the log says that a guess about the driver's own macros was
// wrong, reverses it and returns true.
bool ws_reverse_guess(const char *log, uint64_t *reversed_guesses);

void ws_copy_free(ws_copy *copy);

#endif
