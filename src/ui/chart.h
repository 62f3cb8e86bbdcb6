// A report as a picture: rate against size, with a panel for each workload.
#ifndef WS_UI_CHART_H
#define WS_UI_CHART_H

#include "bench/report.h"
#include "ui/draw/canvas.h"

// Fills the canvas, which has been begun. Only verified rows are drawn.
void ws_draw_chart(ws_canvas *canvas, const ws_report *report);

#endif
