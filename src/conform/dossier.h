// The bug report: a folder with each shrunk failure, the command that repeats it and the source
// that ran.
#ifndef WS_CONFORM_DOSSIER_H
#define WS_CONFORM_DOSSIER_H

#include "conform/attempt.h"

enum { WS_MOST_FAULTS = 200 };

typedef struct ws_fault {
    ws_attempt shrunk;
    ws_label device; // as it was chosen, or empty
    ws_text command;
} ws_fault;

// Starts zeroed, but for `wanted`. Nothing is written before the first failure.
typedef struct ws_dossier {
    const char *wanted; // the folder, or NULL for the next free warpscope-failures-NNN
    ws_text folder, report, names;
    ws_fault findings[WS_MOST_FAULTS];
    size_t count;
    ws_error failure; // in writing it
} ws_dossier;

// Makes the folder, so that one that is full or cannot be written is refused before any work.
bool ws_dossier_check_folder(const char *wanted, ws_error *error);

// Gives the number, from 1, of the finding that explains the failure, or 0 if there is no room for
// more. A new one is shrunk, run once more in a fresh process, and written.
size_t ws_dossier_add(ws_dossier *dossier, ws_worker *worker, const ws_attempt *failed,
                      const char *name, double limit);

// Writes the list of the failed cases, and frees the dossier's memory but not `folder`'s.
void ws_dossier_finish(ws_dossier *dossier);

#endif
