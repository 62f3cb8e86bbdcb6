// Things that are counted along x, then y, then z, laid out as cells. The cells of one z make a
// slab, and slabs stand a little apart. In a group of one dimension, each warp is a slab.
#ifndef WS_UI_GRID_LATTICE_H
#define WS_UI_GRID_LATTICE_H

#include "ui/draw/canvas.h"

typedef struct ws_lattice {
    uint32_t count;
    uint32_t columns, rows; // of one slab
    uint32_t across;        // how many slabs stand side by side
    ws_point corner, pitch; // the top left of the first cell, and the size of each
    float headroom;         // in cells: a further gap above each slab but the top ones
} ws_lattice;

enum { WS_MOST_SHAPES = 48 };

// Lists the ways to arrange a box of these extents, the widest first, and returns their number.
// A box of one dimension is wrapped into rows, and is cut into slabs of `slab` unless that is 0.
size_t ws_lattice_shapes(const uint32_t extents[3], uint32_t slab,
                         ws_lattice shapes[WS_MOST_SHAPES]);

// The width and the height of the whole lattice, counted in cells.
ws_point ws_lattice_span(const ws_lattice *lattice);

ws_rect ws_lattice_cell(const ws_lattice *lattice, uint32_t index);

// The cell at the point, or `count` if there is none.
uint32_t ws_lattice_at(const ws_lattice *lattice, ws_point point);

// Both take a stretch of cells, which may run over several rows.
void ws_lattice_fill(ws_canvas *canvas, const ws_lattice *lattice, uint32_t first, uint32_t count,
                     ws_colour colour);
void ws_lattice_outline(ws_canvas *canvas, const ws_lattice *lattice, uint32_t first,
                        uint32_t count, float width, ws_colour colour);

// The room that is left empty at the right or the foot of a cell of this size.
static inline float ws_lattice_seam(float pitch) {
    return pitch >= 12 ? 2.0f : pitch >= 4 ? 1.0f : 0.0f;
}

#endif
