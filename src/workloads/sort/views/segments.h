// Where the segments lie, of which each is sorted by itself.
#ifndef WS_WORKLOADS_SORT_VIEWS_SEGMENTS_H
#define WS_WORKLOADS_SORT_VIEWS_SEGMENTS_H

#include "workloads/sort/views/keys.h"

// Underlines each in a plot of positions, draws their borders, and gives their number in the
// legend.
void ws_mark_segments(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot);

#endif
