// A, B and C, with C filling in as slices of the real dispatch finish.
#include "workloads/matmul/views/matrices.h"

#include "base/number.h"
#include "gpu/gl/transfer.h"

typedef struct tiles {
    float operand_reach, product_reach;
} tiles;

static bool draw_matrix(ws_stage *stage, const ws_matrix_place *place, float reach,
                        ws_error *error) {
    ws_job *job = stage->playback->job;
    const uint64_t limit = job->problem->machine->context->info.max_block_bytes;
    if (sizeof(float) * place->rows * place->columns > limit)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "%s is too large to draw: GL reads at most %s at once", place->name,
                       ws_format_bytes((double)limit).text);
    ws_gl_range shown;
    if (!ws_runner_show(&job->runner, place->name, &shown, error))
        return false;
    ws_draw_heatmap(stage->canvas, place->area,
                    &(ws_heatmap){shown.buffer, place->columns, place->rows,
                                  .map = WS_MAP_DIVERGING, -reach, reach});
    size_t row = 0, column = 0;
    if (ws_matrix_hover(place, stage->pointer, &row, &column)) {
        float value = 0;
        ws_gl_buffer_read(stage->canvas->gl, shown.buffer, 4 * (row * place->columns + column), 4,
                          &value);
        stage->tooltip = ws_format("%s[%zu][%zu] ", place->name, row, column);
        ws_label_append(&stage->tooltip, isnan(value) ? "is not written yet" : "= %g", value);
    }
    return true;
}

// Lines every `rows` and `columns` elements of `region`, if they would not crowd.
static void draw_grid(ws_canvas *canvas, const ws_matrix_place *place, ws_matmul_region region,
                      size_t rows, size_t columns, ws_colour colour) {
    const ws_rect area = ws_matrix_part(place, region);
    const ws_rect cell = ws_matrix_part(place, (ws_matmul_region){0, 0, rows, columns});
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

// Veils all of a matrix but `part`.
static void spotlight(ws_canvas *canvas, ws_rect whole, ws_rect part) {
    const ws_colour veil = ws_fade(canvas->theme.ground, 0.55f);
    whole = ws_canvas_snap(canvas, whole);
    part = ws_canvas_snap(canvas, part);
    ws_draw_rect(canvas, ws_cut_top(&whole, part.y - whole.y), 0, veil);
    ws_draw_rect(canvas, ws_cut_bottom(&whole, ws_bottom(whole) - ws_bottom(part)), 0, veil);
    ws_draw_rect(canvas, ws_cut_left(&whole, part.x - whole.x), 0, veil);
    ws_draw_rect(canvas, ws_cut_right(&whole, ws_right(whole) - ws_right(part)), 0, veil);
    ws_draw_frame(canvas, part, 1.5f, canvas->theme.accent);
}

// What is being read at this moment: squares in local memory, or one work-item's row and column.
static void draw_reads(ws_stage *stage, const ws_product_layout *layout, ws_matmul_region tile) {
    const ws_matmul_tile *shape = &ws_product_of(stage->playback->job)->tile;
    const bool shared_reads = ws_product_of(stage->playback->job)->shared_reads;
    const size_t k = layout->a.columns, steps = (size_t)ws_divide_up(k, shape->depth);
    const float phase = fminf(stage->playback->phase, 0.999f);
    ws_matmul_region of_a = {tile.row, 0, tile.rows, k}, of_b = {0, tile.column, k, tile.columns};
    if (shared_reads) {
        of_a.column = of_b.row = (size_t)(phase * (float)steps) * shape->depth;
        of_a.columns = of_b.rows = WS_MIN(shape->depth, k - of_a.column);
    } else {
        of_a.row += tile.rows / 2;
        of_b.column += tile.columns / 2;
        of_a.rows = of_b.columns = 1;
        ws_draw_frame(stage->canvas,
                      ws_matrix_part(&layout->c, (ws_matmul_region){of_a.row, of_b.column, 1, 1}),
                      1, stage->canvas->theme.text);
    }
    const ws_colour colour = stage->canvas->theme.text;
    ws_draw_frame(stage->canvas, ws_matrix_part(&layout->a, of_a), shared_reads ? 2 : 1, colour);
    ws_draw_frame(stage->canvas, ws_matrix_part(&layout->b, of_b), shared_reads ? 2 : 1, colour);
    const char *shared = shape->depth > 1 ? "in local memory" : "in registers";
    ws_legend_entry(stage->canvas, &stage->legend, WS_SWATCH_LINE, colour,
                    shared_reads ? shared : "one work-item");
}

static void draw_work(ws_stage *stage, const ws_product_layout *layout) {
    ws_canvas *canvas = stage->canvas;
    const ws_playback *playback = stage->playback;
    const ws_matmul_tile *shape = &ws_product_of(playback->job)->tile;
    ws_matmul_region slice, tile;
    if (!ws_current_tile(playback, &slice, &tile) ||
        (playback->done == playback->job->plan.step_count && playback->phase >= 1))
        return;
    const size_t k = layout->a.columns;
    ws_draw_rect(canvas, ws_canvas_snap(canvas, ws_matrix_part(&layout->c, slice)), 0,
                 ws_fade(canvas->theme.ground, 1 - playback->phase));
    spotlight(canvas, layout->a.area,
              ws_matrix_part(&layout->a, (ws_matmul_region){tile.row, 0, tile.rows, k}));
    spotlight(canvas, layout->b.area,
              ws_matrix_part(&layout->b, (ws_matmul_region){0, tile.column, k, tile.columns}));
    if (shape->item_rows > 1)
        draw_grid(canvas, &layout->c, tile, shape->item_rows, shape->item_columns,
                  ws_fade(canvas->theme.accent, 0.35f));
    ws_draw_frame(canvas, ws_matrix_part(&layout->c, tile), 2, canvas->theme.accent);
    ws_legend_entry(canvas, &stage->legend, WS_SWATCH_LINE, canvas->theme.accent,
                    "a work group and its strips");
    draw_reads(stage, layout, tile);
}

static void draw_shape_note(ws_canvas *canvas, ws_rect corner, const ws_job *job) {
    const ws_matmul_tile *shape = &ws_product_of(job)->tile;
    const char *item_name = ws_product_of(job)->items_are_warps ? "per warp" : "per work-item";
    if (corner.width < 112 || corner.height < 96)
        return;
    corner = ws_inset(corner, 0, (corner.height - 96) / 2);
    const ws_label figures[] = {ws_format("%u × %u", shape->rows, shape->columns),
                                ws_format("%u × %u", shape->item_rows, shape->item_columns)};
    for (size_t i = 0; i < 2; i++) {
        ws_draw_text_in(canvas, ws_cut_top(&corner, 28), WS_MIDDLE, WS_FIGURE, canvas->theme.text,
                        figures[i].text);
        ws_draw_text_in(canvas, ws_cut_top(&corner, 16), WS_MIDDLE, WS_SMALL, canvas->theme.muted,
                        i ? item_name : "per work group");
        ws_cut_top(&corner, 8);
    }
}

static bool draw(ws_state state, ws_stage *stage, ws_error *error) {
    tiles *view = WS_STATE(tiles, state);
    ws_canvas *canvas = stage->canvas;
    const ws_job *job = stage->playback->job;
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    if (view->operand_reach == 0) {
        view->operand_reach =
            fmaxf(ws_matrix_reach(&problem->host[0]), ws_matrix_reach(&problem->host[1]));
        view->product_reach = ws_matrix_reach(&ws_product_of(job)->result);
    }
    const ws_product_layout layout = ws_product_lay_out(stage);
    draw_grid(canvas, &layout.c, (ws_matmul_region){0, 0, layout.c.rows, layout.c.columns},
              ws_product_of(job)->tile.rows, ws_product_of(job)->tile.columns, canvas->theme.rule);
    if (!draw_matrix(stage, &layout.a, view->operand_reach, error) ||
        !draw_matrix(stage, &layout.b, view->operand_reach, error) ||
        !draw_matrix(stage, &layout.c, view->product_reach, error))
        return false;
    ws_draw_matrix_frame(canvas, &layout.a, true);
    ws_draw_matrix_frame(canvas, &layout.b, false);
    ws_draw_matrix_frame(canvas, &layout.c, true);
    draw_shape_note(canvas, layout.corner, job);
    for (int i = 0; i < 2; i++) {
        const float reach = i ? view->product_reach : view->operand_reach;
        ws_legend_map(canvas, &stage->legend, WS_MAP_DIVERGING, i ? "C" : "A, B",
                      ws_tick_label(-reach).text, ws_tick_label(reach).text);
    }
    ws_mark_wrong_elements(stage, &layout.c);
    draw_work(stage, &layout);
    return true;
}

const ws_view ws_tiles_view = {
    .name = "tiles",
    .tab = "Tiles",
    .state = WS_STATE_OF(tiles),
    .draw = draw,
};
