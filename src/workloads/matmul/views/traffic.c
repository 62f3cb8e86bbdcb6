// How often each element is read from global memory. Derived from the tile's shape, not measured.
#include "workloads/matmul/views/matrices.h"

#include "base/number.h"

enum { MOST_BANDS = 256 };

// Reads so far of one element in this row of A, or this column of B.
static double reads_of(const ws_playback *playback, bool of_b, size_t line) {
    const ws_job *job = playback->job;
    const size_t sharers = of_b ? ws_product_of(job)->tile.rows : ws_product_of(job)->tile.columns;
    double reads = 0;
    for (size_t step = 0; step < playback->done; step++) {
        ws_matmul_region done;
        if (!ws_matmul_step_region(job, step, &done) ||
            line - (of_b ? done.column : done.row) >= (of_b ? done.columns : done.rows))
            continue;
        const size_t readers = of_b ? done.rows : done.columns;
        reads +=
            (double)(ws_product_of(job)->shared_reads ? ws_divide_up(readers, sharers) : readers);
    }
    return reads;
}

static void draw_reads(ws_stage *stage, const ws_matrix_place *place, bool of_b, double most) {
    ws_canvas *canvas = stage->canvas;
    const ws_matmul_tile *tile = &ws_product_of(stage->playback->job)->tile;
    const size_t lines = of_b ? place->columns : place->rows;
    const size_t band =
        ws_round_up(ws_divide_up(lines, MOST_BANDS), of_b ? tile->columns : tile->rows);
    for (size_t line = 0; line < lines; line += band) {
        const size_t width = WS_MIN(band, lines - line);
        const ws_rect part = ws_canvas_snap(
            canvas,
            ws_matrix_part(place, of_b ? (ws_matmul_region){0, line, place->rows, width}
                                       : (ws_matmul_region){line, 0, width, place->columns}));
        const double reads = reads_of(stage->playback, of_b, line);
        const ws_colour colour = reads > 0 ? ws_theme_map(&canvas->theme, WS_MAP_SEQUENTIAL,
                                                          (float)(log(reads) / log(most)))
                                           : canvas->theme.surface;
        const bool labelled = part.width >= 40 && part.height >= 20;
        ws_draw_rect(canvas, labelled ? ws_inset(part, 1, 1) : part, 0, colour);
        if (labelled && reads > 0)
            ws_draw_text_in(canvas, part, WS_MIDDLE, WS_MONO,
                            colour.g > 140 ? (ws_colour){0, 0, 0, 255}
                                           : (ws_colour){255, 255, 255, 255},
                            ws_format("%.0f×", reads).text);
        if (ws_contains(part, stage->pointer))
            stage->tooltip = ws_format("%s %s %zu–%zu: each element read %.0f times", place->name,
                                       of_b ? "columns" : "rows", line, line + width - 1, reads);
    }
    ws_draw_matrix_frame(canvas, place, !of_b);
}

// Operations per byte read, if a group of rows x columns shares its reads.
static double intensity(ws_size size, uint64_t rows, uint64_t columns) {
    const double reads = (double)(size.shape[0] * ws_divide_up(size.shape[2], columns) +
                                  size.shape[2] * ws_divide_up(size.shape[0], rows));
    return 2 * (double)size.shape[0] * (double)size.shape[2] / (4 * reads);
}

static void draw_intensities(ws_stage *stage, ws_rect area) {
    ws_canvas *canvas = stage->canvas;
    const ws_job *job = stage->playback->job;
    const ws_size size = job->problem->task.size;
    const struct {
        const char *name;
        double value;
    } bars[] = {{"nothing shared", intensity(size, 1, 1)},
                {"this method", ws_product_of(job)->shared_reads
                                    ? intensity(size, ws_product_of(job)->tile.rows,
                                                ws_product_of(job)->tile.columns)
                                    : intensity(size, 1, 1)},
                {"each element read once", intensity(size, size.shape[0], size.shape[2])}};
    const float row = ws_clamp((area.height - 48) / 3, 24, 48);
    ws_draw_text_in(canvas, ws_cut_top(&area, 24), WS_LEFT, WS_STRONG, canvas->theme.text,
                    "Arithmetic intensity");
    ws_draw_text_in(canvas, ws_cut_top(&area, 20), WS_LEFT, WS_SMALL, canvas->theme.muted,
                    "derived from the tile shape; caches not counted");
    for (size_t i = 0; i < WS_COUNT(bars); i++) {
        ws_rect line = ws_cut_top(&area, row), bar = ws_cut_bottom(&line, row / 4);
        ws_draw_text_in(canvas, ws_cut_right(&line, 104), WS_RIGHT, WS_MONO, canvas->theme.text,
                        ws_format("%s FLOP/B", ws_format_figure(bars[i].value).text).text);
        ws_draw_text_in(canvas, line, WS_LEFT, WS_SMALL,
                        i == 1 ? canvas->theme.accent : canvas->theme.muted, bars[i].name);
        bar.width = fmaxf(bar.width * (float)(bars[i].value / bars[2].value), 2);
        ws_draw_rect(canvas, ws_canvas_snap(canvas, bar), 2,
                     i == 1 ? canvas->theme.accent : canvas->theme.faint);
    }
}

static bool draw(ws_state state, ws_stage *stage, ws_error *error) {
    (void)state;
    (void)error;
    const ws_product_layout layout = ws_product_lay_out(stage);
    const double most = (double)WS_MAX(WS_MAX(layout.c.rows, layout.c.columns), 2);
    draw_reads(stage, &layout.a, false, most);
    draw_reads(stage, &layout.b, true, most);
    ws_rect room = layout.c.area;
    room.width = fmaxf(room.width, fminf(ws_right(stage->area) - room.x, 320));
    room.height = fmaxf(room.height, fminf(ws_bottom(stage->area) - room.y, 160));
    draw_intensities(stage, ws_inset(room, 8, 4));
    ws_legend_map(stage->canvas, &stage->legend, WS_MAP_SEQUENTIAL,
                  "global reads per element, log scale", "1", ws_tick_label(most).text);
    ws_legend_entry(stage->canvas, &stage->legend, WS_SWATCH_BLOCK, stage->canvas->theme.surface,
                    "none yet");
    return true;
}

const ws_view ws_traffic_view = {.name = "traffic", .tab = "Traffic", .draw = draw};
