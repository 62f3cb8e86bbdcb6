// The band above the bars, in which each method shows how it works.
#ifndef WS_WORKLOADS_SORT_VIEWS_BAND_H
#define WS_WORKLOADS_SORT_VIEWS_BAND_H

#include "workloads/sort/views/traced.h"

enum { WS_MOST_WIRES = 256 };

typedef struct ws_band {
    ws_shown_keys *shown;
    const ws_pass *pass;
    ws_stage *stage;
    ws_canvas *canvas;
    const ws_plot *plot;
    ws_rect area;
    size_t first, end; // the visible keys
    float key_width;
    ws_traced_keys traced;
} ws_band;

static inline float ws_band_x(const ws_band *on, double position) {
    return ws_plot_x(on->plot, position);
}

bool ws_pass_swaps(const ws_pass *pass); // keys, where others copy them

// Words that the work tables do not have read as zeros.
void ws_band_read_table(const ws_band *on, size_t first, size_t count, uint32_t *words);

// Says in the legend what a mark is, and whether it was derived.
void ws_band_explain(const ws_band *on, ws_swatch swatch, ws_colour colour, const char *text,
                     bool is_traced);

// It looks at one key in this many, so that wires stay apart. Odd, so that no pattern is missed.
size_t ws_band_wire_spacing(const ws_band *on);

// From a position before the pass, at the top of the band, to one after it, at the bottom.
void ws_band_draw_wire(const ws_band *on, double from, double to, float width, ws_colour colour);
void ws_band_draw_moves(const ws_band *on, float opacity); // a wire for each key

// In merges.c: for a merge by rank, a batched one, the two phases, and the cuts between tiles.
void ws_band_draw_searches(const ws_band *on);
void ws_band_draw_stretches(const ws_band *on);
void ws_band_draw_refinement(const ws_band *on);
void ws_band_draw_cuts(const ws_band *on);

void ws_band_draw_radix(const ws_band *on); // in bins.c

#endif
