// A diagram of the road that the matrices take between the host and the kernel.
#ifndef WS_WORKLOADS_MAT4_VIEWS_ROAD_H
#define WS_WORKLOADS_MAT4_VIEWS_ROAD_H

#include "ui/view.h"

// It takes its room off the top of `area`.
void ws_draw_road(ws_stage *stage, ws_rect *area);

#endif
