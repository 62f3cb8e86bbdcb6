// What the product's views share: the three matrices' places, and the work group being watched.
#ifndef WS_WORKLOADS_MATMUL_VIEWS_MATRICES_H
#define WS_WORKLOADS_MATMUL_VIEWS_MATRICES_H

#include "ui/draw/layers.h"
#include "ui/view.h"
#include "workloads/matmul/planning.h"

// A matrix on the stage.
typedef struct ws_matrix_place {
    const char *name;
    ws_rect area;
    size_t rows, columns;
} ws_matrix_place;

// A left of C and B above it, so that a row and a column meet at their element.
typedef struct ws_product_layout {
    ws_matrix_place a, b, c;
    ws_rect corner; // the free space above A
} ws_product_layout;

ws_product_layout ws_product_lay_out(const ws_stage *stage);
void ws_draw_matrix_frame(ws_canvas *canvas, const ws_matrix_place *place, bool label_below);

ws_rect ws_matrix_part(const ws_matrix_place *place, ws_matmul_region region);

// Lines every `rows` and `columns` elements of `region`, if they would not crowd.
void ws_draw_matrix_grid(ws_canvas *canvas, const ws_matrix_place *place, ws_matmul_region region,
                         size_t rows, size_t columns, ws_colour colour);

// Whether the pointer is on an element, and on which.
bool ws_matrix_hover(const ws_matrix_place *place, ws_point pointer, size_t *row, size_t *column);

// The last step's part of C, and its first work group's. False if it only prepared.
bool ws_current_tile(const ws_playback *playback, ws_matmul_region *slice, ws_matmul_region *tile);

bool ws_element_is_done(const ws_playback *playback, size_t row, size_t column);

// Frames the parts of C that end up wrong, if any do.
void ws_mark_wrong_elements(ws_stage *stage, const ws_matrix_place *c);

// A size that few of the numbers exceed, for the ends of a colour map.
float ws_matrix_reach(const ws_array *matrix);

#endif
