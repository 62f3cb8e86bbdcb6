// What one warp's read, turn and write cost. It comes from the trace.
#ifndef WS_WORKLOADS_TRANSPOSE_VIEWS_ACCESSES_H
#define WS_WORKLOADS_TRANSPOSE_VIEWS_ACCESSES_H

#include "ui/view.h"

void ws_draw_accesses(ws_stage *stage, ws_rect area);

#endif
