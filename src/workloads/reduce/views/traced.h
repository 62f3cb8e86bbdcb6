// The tree of a user's own reduction, as its trace shows it, whatever its arrays are called.
#ifndef WS_WORKLOADS_REDUCE_VIEWS_TRACED_H
#define WS_WORKLOADS_REDUCE_VIEWS_TRACED_H

#include "ui/figures.h"

// The tree has only its input row so far, and the playback has a trace. If that is of a smaller
// size than the job's, the input row is replaced too.
bool ws_reduce_add_traced_rows(ws_tree *tree, const ws_playback *playback, ws_error *error);

#endif
