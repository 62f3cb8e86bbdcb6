// The file of --expect-failures: a case's name on each line, in which * stands for any text.
#ifndef WS_CONFORM_KNOWN_H
#define WS_CONFORM_KNOWN_H

#include "work/catalog.h"

typedef struct ws_known_failure {
    const char *pattern;
    size_t passed, failed; // of the cases that it names
} ws_known_failure;

// Zeroed, it is empty.
typedef struct ws_known {
    ws_text text;
    ws_known_failure *items;
    size_t count;
} ws_known;

bool ws_known_read(ws_known *known, const char *path, const ws_catalog *catalog, ws_error *error);
void ws_known_free(ws_known *known); // also after reading failed

// Counts the case for each line that names it, and says whether any does.
bool ws_known_note(ws_known *known, const char *name, bool has_failed);

#endif
