// The GPU's side of a sorting pass, drawn over the keys: who works on what, and what moves where.
#ifndef WS_WORKLOADS_SORT_VIEWS_STRUCTURE_H
#define WS_WORKLOADS_SORT_VIEWS_STRUCTURE_H

#include "workloads/sort/views/keys.h"

// Draws in `band`, which lies above the plot and shares its x axis, and on the plot itself.
void ws_draw_structure(ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot, ws_rect band);

#endif
