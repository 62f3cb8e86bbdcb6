// The parts of the scope view, which all show one instruction of one warp.
#ifndef WS_UI_SCOPE_PARTS_H
#define WS_UI_SCOPE_PARTS_H

#include "ui/draw/canvas.h"
#include "ui/view.h"

// Things that are counted row by row, laid out as square cells.
typedef struct ws_cells {
    ws_rect area;
    uint32_t count, columns;
    float width, height; // of one cell
} ws_cells;

// Lays `count` cells out at the top left of `room`, with an edge of at most `largest`. With 0 for
// `columns`, it takes the power of two that fits best.
ws_cells ws_cells_fit(const ws_canvas *canvas, ws_rect room, uint32_t count, uint32_t columns,
                      float largest);

// The rectangle of some cells of one row. It is large enough to be seen, however small they are.
ws_rect ws_cells_run(const ws_canvas *canvas, const ws_cells *cells, uint32_t first,
                     uint32_t count);
// Fills a stretch of cells, which may run over several rows.
void ws_cells_fill(ws_canvas *canvas, const ws_cells *cells, uint32_t first, uint32_t count,
                   ws_colour colour);

// The cell at the point, or `count` if there is none.
uint32_t ws_cells_at(const ws_cells *cells, ws_point point);

typedef struct ws_scope {
    ws_stage *stage;
    ws_canvas *canvas;
    const ws_theme *theme;
    const ws_trace *trace;
    const ws_traced_pass *pass;
    const ws_instruction *instruction; // NULL before the first step
    ws_focus focus;                    // with a group and a warp that this pass has
    const ws_finding *finding;         // the worst finding in this pass, or NULL
} ws_scope;

// The height in which the listing can show the lines of the step and of the finding, and the
// conditions and loops around the step.
float ws_scope_listing_height(const ws_scope *scope, float width);
void ws_scope_draw_listing(const ws_scope *scope, ws_rect area);
void ws_scope_draw_grids(const ws_scope *scope, ws_rect area); // the groups, and one group's lanes
void ws_scope_draw_warp(const ws_scope *scope, ws_rect area);
void ws_scope_draw_watch(const ws_scope *scope, ws_rect area); // for a step that is a ws_watch
void ws_scope_draw_arrays(const ws_scope *scope, ws_rect area);
void ws_scope_draw_history(const ws_scope *scope, ws_rect area); // of the chosen cell

// Draws a line of small text, and cuts it off the top of `area`.
static inline void ws_scope_caption(const ws_scope *scope, ws_rect *area, ws_colour colour,
                                    const char *text) {
    ws_draw_text_in(scope->canvas, ws_cut_top(area, 20), WS_LEFT, WS_SMALL, colour, text);
}

// The colour of cells that were used earlier. It is opaque, since cells smaller than a pixel
// overlap.
static inline ws_colour ws_scope_used_colour(const ws_scope *scope) {
    const ws_colour a = scope->theme->rule, b = scope->theme->faint;
    return (ws_colour){(uint8_t)((a.r + b.r) / 2), (uint8_t)((a.g + b.g) / 2),
                       (uint8_t)((a.b + b.b) / 2), 255};
}

static inline ws_colour ws_scope_colour_of(const ws_scope *scope, ws_act act) {
    return act == WS_ACT_READ ? scope->theme->hit : scope->theme->accent;
}

#endif
