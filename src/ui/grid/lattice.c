#include "ui/grid/lattice.h"

static const float slab_gap = 0.3f; // in cells

static uint32_t slab_count(const ws_lattice *lattice) {
    return (uint32_t)ws_divide_up(lattice->count, (uint64_t)lattice->columns * lattice->rows);
}

// From one slab to the next, in cells.
static ws_point slab_pitch(const ws_lattice *lattice) {
    return (ws_point){(float)lattice->columns + slab_gap,
                      (float)lattice->rows + slab_gap + lattice->headroom};
}

// The next smaller number worth trying: a power of two, or below 16 any.
static uint32_t fewer(uint32_t count) {
    return count <= 16 ? count - 1 : 1u << (ws_log2_up(count) - 1);
}

size_t ws_lattice_shapes(const uint32_t extents[3], uint32_t slab,
                         ws_lattice shapes[WS_MOST_SHAPES]) {
    const uint32_t count = extents[0] * extents[1] * extents[2];
    const bool is_line = count == extents[0];
    const uint32_t per_slab = !is_line ? extents[0] * extents[1]
                              : slab   ? WS_MIN(slab, count)
                                       : count;
    size_t made = 0;
    for (uint32_t columns = is_line ? per_slab : extents[0]; columns > 0;
         columns = is_line ? fewer(columns) : 0) {
        if (is_line && slab && (per_slab % columns != 0 || columns * columns < per_slab))
            continue;
        ws_lattice shape = {count, columns, .rows = (uint32_t)ws_divide_up(per_slab, columns)};
        for (shape.across = 1; shape.across <= slab_count(&shape) && made < WS_MOST_SHAPES;
             shape.across = WS_MAX(WS_MIN(2 * shape.across, slab_count(&shape)), shape.across + 1))
            shapes[made++] = shape;
    }
    return made;
}

ws_point ws_lattice_span(const ws_lattice *lattice) {
    const float down = (float)ws_divide_up(slab_count(lattice), lattice->across);
    return (ws_point){(float)(lattice->across - 1) * slab_pitch(lattice).x +
                          (float)lattice->columns,
                      (down - 1) * slab_pitch(lattice).y + (float)lattice->rows};
}

ws_rect ws_lattice_cell(const ws_lattice *lattice, uint32_t index) {
    const uint32_t row = index / lattice->columns, slab = row / lattice->rows;
    const uint32_t slab_row = slab / lattice->across;
    const float x = (float)(slab % lattice->across) * slab_pitch(lattice).x +
                    (float)(index % lattice->columns),
                y = (float)slab_row * slab_pitch(lattice).y + (float)(row % lattice->rows);
    return (ws_rect){lattice->corner.x + x * lattice->pitch.x,
                     lattice->corner.y + y * lattice->pitch.y, lattice->pitch.x, lattice->pitch.y};
}

// A gap counts as the cell before it, so that a moving pointer is always on some cell.
uint32_t ws_lattice_at(const ws_lattice *lattice, ws_point point) {
    const ws_point span = ws_lattice_span(lattice);
    const float x = (point.x - lattice->corner.x) / lattice->pitch.x,
                y = (point.y - lattice->corner.y) / lattice->pitch.y;
    if (!(x >= 0 && x < span.x && y >= 0 && y < span.y))
        return lattice->count;
    const float width = slab_pitch(lattice).x, height = slab_pitch(lattice).y;
    const uint64_t slab = (uint64_t)(y / height) * lattice->across + (uint64_t)(x / width),
                   row = WS_MIN((uint32_t)fmodf(y, height), lattice->rows - 1),
                   column = WS_MIN((uint32_t)fmodf(x, width), lattice->columns - 1);
    return (uint32_t)WS_MIN((slab * lattice->rows + row) * lattice->columns + column,
                            lattice->count);
}

// Cells too small to be told apart are filled a row or a slab at a time, so that millions are
// quick.
void ws_lattice_fill(ws_canvas *canvas, const ws_lattice *lattice, uint32_t first, uint32_t count,
                     ws_colour colour) {
    const ws_point seam = {ws_lattice_seam(lattice->pitch.x), ws_lattice_seam(lattice->pitch.y)};
    const float pixel = 1 / canvas->scale;
    const uint32_t columns = lattice->columns, per_slab = columns * lattice->rows;
    for (const uint32_t end = WS_MIN(first + count, lattice->count); first < end;) {
        uint32_t length = seam.x > 0 ? 1 : WS_MIN(end - first, columns - first % columns);
        if (seam.y == 0 && length == columns)
            length = WS_MIN(end - first, per_slab - first % per_slab) / columns * columns;
        const ws_rect from = ws_lattice_cell(lattice, first),
                      to = ws_lattice_cell(lattice, first + length - 1);
        const ws_rect all = {from.x, from.y, fmaxf(ws_right(to) - from.x, pixel),
                             fmaxf(ws_bottom(to) - from.y, pixel)};
        ws_rect block = ws_canvas_snap(canvas, all);
        ws_cut_right(&block, seam.x);
        ws_cut_bottom(&block, seam.y);
        ws_draw_block(canvas, block, fminf(seam.x, seam.y), colour);
        first += length;
    }
}

void ws_lattice_outline(ws_canvas *canvas, const ws_lattice *lattice, uint32_t first,
                        uint32_t count, float width, ws_colour colour) {
    const uint32_t end = WS_MIN(first + count, lattice->count), columns = lattice->columns;

    for (uint32_t i = first; i < end; i++) {
        const uint32_t column = i % columns, row = i / columns % lattice->rows;
        ws_rect cell = ws_inset(ws_lattice_cell(lattice, i), -width / 2, -width / 2);
        cell.x -= ws_lattice_seam(lattice->pitch.x) / 2;
        cell.y -= ws_lattice_seam(lattice->pitch.y) / 2;
        const bool is_border[4] = {column == 0 || i == first, column + 1 == columns || i + 1 == end,
                                   row == 0 || i < first + columns,
                                   row + 1 == lattice->rows || i + columns >= end};
        const ws_rect sides[4] = {{cell.x, cell.y, width, cell.height},
                                  {ws_right(cell) - width, cell.y, width, cell.height},
                                  {cell.x, cell.y, cell.width, width},
                                  {cell.x, ws_bottom(cell) - width, cell.width, width}};
        for (size_t side = 0; side < 4; side++)
            if (is_border[side])
                ws_draw_block(canvas, sides[side], 0, colour);
    }
}
