// The process's standard streams: keeping standard output clean, and noticing when it fails.
#ifndef WS_IO_STREAMS_H
#define WS_IO_STREAMS_H

#include "base/error.h"

#include <stdio.h>

// Gives standard output to the output that is named `path`, which must stay valid. From then on,
// whatever else is written to stdout or to its descriptor goes to standard error. That is where
// drivers write a kernel's printf.
bool ws_stdout_reserve(const char *path, ws_error *error);

// The path that standard output is reserved for, or NULL.
const char *ws_stdout_owner(void);

// The real standard output, whether it is reserved or not.
FILE *ws_stdout(void);

// Like fflush(stdout), but keeps the reason of a failure for ws_stdout_check.
void ws_stdout_flush(void);

// Fails if some of what was printed to stdout is lost. A reader that left early, as head does,
// has had all that it wanted. A reserved standard output is checked by its owner instead.
bool ws_stdout_check(ws_error *error);

#endif
