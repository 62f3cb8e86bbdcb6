#include "workloads/matmul/views/matrices.h"

ws_product_layout ws_product_lay_out(const ws_stage *stage) {
    enum { GAP = 16, LABEL = 24 };
    const ws_size size = stage->playback->job->problem->task.size;
    const ws_rect room = ws_inset(stage->area, 4, LABEL);
    // A very thin matrix is drawn thicker than it is, so that it can be seen.
    const float thinnest = (float)WS_MAX(size.shape[0], WS_MAX(size.shape[1], size.shape[2])) / 12;
    const float m = fmaxf((float)size.shape[0], thinnest),
                k = fmaxf((float)size.shape[1], thinnest);
    const float n = fmaxf((float)size.shape[2], thinnest);
    float cell = fmaxf(fminf((room.width - GAP) / (k + n), (room.height - GAP) / (k + m)), 0);
    // Where elements are too small to see, K is drawn shorter than it is, to leave room for C.
    const float k_across = cell < 1 ? fminf(k, fmaxf(m, n)) : k;
    const float k_down = cell < 1 ? fminf(k, fmaxf(m, n) / 3) : k;
    cell = fmaxf(fminf((room.width - GAP) / (k_across + n), (room.height - GAP) / (k_down + m)), 0);
    if (cell * stage->canvas->scale > 3) // whole pixels, so that all elements look alike
        cell = floorf(cell * stage->canvas->scale) / stage->canvas->scale;
    const float left = ws_centre(room).x - ((k_across + n) * cell + GAP) / 2;
    const float top = ws_centre(room).y - ((k_down + m) * cell + GAP) / 2;
    const float x = left + k_across * cell + GAP, y = top + k_down * cell + GAP;
    return (ws_product_layout){
        .a = {"A", {left, y, k_across * cell, m * cell}, size.shape[0], size.shape[1]},
        .b = {"B", {x, top, n * cell, k_down * cell}, size.shape[1], size.shape[2]},
        .c = {"C", {x, y, n * cell, m * cell}, size.shape[0], size.shape[2]},
        .corner = {left, top, k_across * cell, k_down * cell},
    };
}

void ws_draw_product_frame(ws_canvas *canvas, const ws_drawn_matrix *matrix) {
    // Only A has a neighbour to its right, which its label must not reach.
    const char name = matrix->name[0];
    ws_draw_matrix_frame(canvas, matrix, name != 'B',
                         name == 'A' ? ws_right(matrix->area) : INFINITY);
}

bool ws_current_tile(const ws_playback *playback, ws_region *slice, ws_region *tile) {
    const ws_job *job = playback->job;
    if (playback->done == 0 || !ws_matmul_step_region(job, playback->done - 1, slice))
        return false;
    *tile = *slice;
    tile->rows = WS_MIN(slice->rows, ws_product_of(job)->tile.rows);
    tile->columns = WS_MIN(slice->columns, ws_product_of(job)->tile.columns);
    return true;
}

// Slices go in order, so the last one says what is done.
bool ws_element_is_done(const ws_playback *playback, size_t row, size_t column) {
    ws_region slice, tile;
    if (!ws_current_tile(playback, &slice, &tile))
        return playback->done > 0 &&
               ws_step_dispatch(&playback->job->plan, playback->done - 1)->role >
                   WS_PASS_MULTIPLIES;
    if (ws_row_axis(ws_product_of(playback->job)) == 0)
        return column < slice.column ||
               (column < slice.column + slice.columns && row < slice.row + slice.rows);
    return row < slice.row ||
           (row < slice.row + slice.rows && column < slice.column + slice.columns);
}

float ws_matrix_reach(const ws_array *matrix) {
    const float *values = matrix->data;
    const size_t count = ws_array_count(matrix), step = count / 65536 | 1;
    double largest = 0, squares = 0, seen = 0;
    for (size_t i = 0; i < count; i += step) {
        if (!isfinite(values[i]) || values[i] == 0)
            continue;
        largest = fmax(largest, fabsf(values[i]));
        squares += (double)values[i] * values[i];
        seen++;
    }
    return seen > 0 ? (float)fmin(largest, 2.5 * sqrt(squares / seen)) : 1;
}

void ws_draw_matrix_grid(ws_canvas *canvas, const ws_drawn_matrix *matrix, ws_region region,
                         size_t rows, size_t columns, ws_colour colour) {
    const ws_rect area = ws_matrix_part(matrix, region);
    const ws_rect cell = ws_matrix_part(matrix, (ws_region){0, 0, rows, columns});
    if (fminf(cell.width, cell.height) < 6)
        return;
    for (size_t i = 1; i * rows < region.rows; i++) {
        const float y = area.y + (float)i * cell.height;
        ws_draw_rule(canvas, (ws_point){area.x, y}, (ws_point){ws_right(area), y}, colour);
    }
    for (size_t i = 1; i * columns < region.columns; i++) {
        const float x = area.x + (float)i * cell.width;
        ws_draw_rule(canvas, (ws_point){x, area.y}, (ws_point){x, ws_bottom(area)}, colour);
    }
}
