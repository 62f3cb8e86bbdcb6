// A and B, with B filling in as slices of the real dispatch finish.
#include "ui/view.h"

#include "base/number.h"
#include "gpu/gl/buffer.h"
#include "gpu/gl/transfer.h"
#include "ui/draw/layers.h"
#include "workloads/transpose/views/accesses.h"
#include "workloads/transpose/workload.h"

#include <stdlib.h>

typedef struct tiles {
    double low, high;
    bool shows_levels; // from 0 to 1, because floats cannot hold the values or tell them apart
    GLuint floats[2];  // copies of A and B for the heatmap, unless they are floats already
} tiles;

typedef struct matrix {
    const char *name;
    const ws_array *host;
    GLuint floats; // or 0
    ws_rect area;
} matrix;

// What is not written yet is a NaN, which the heatmap leaves clear.
static float as_float(const tiles *view, ws_key_type type, uint64_t bits) {
    const double value = ws_number_value(type, bits);
    if ((uint32_t)bits == WS_POISON)
        return NAN;
    if (view->shows_levels)
        return (float)((value / 2 - view->low / 2) / (view->high / 2 - view->low / 2));
    return (float)value;
}

static void find_range(tiles *view, const ws_array *a) {
    const size_t count = ws_array_count(a), step = count / 65536 | 1;
    view->low = INFINITY;
    view->high = -INFINITY;
    for (size_t i = 0; i < count; i += step) {
        const double value = ws_array_get(a, i).nearest;
        if (isfinite(value)) {
            view->low = fmin(view->low, value);
            view->high = fmax(view->high, value);
        }
    }
    if (!(view->low < view->high)) {
        const double only = isfinite(view->low) ? view->low : 0, reach = fmax(fabs(only) / 2, 1);
        view->low = only - reach;
        view->high = only + reach;
    }
    const double size = fmax(fabs(view->low), fabs(view->high));
    view->shows_levels = ws_number_type_for(a->element) != WS_KEY_F32 &&
                         (size > 1e30 || size < 1e-30 || view->high - view->low < 1e-4 * size);
}

static bool copy_as_floats(const tiles *view, ws_job *job, const ws_gl *gl, const char *name,
                           GLuint *copy, ws_error *error) {
    const ws_key_type type = ws_transpose_type(job);
    const size_t count = ws_array_count(ws_transpose_input(job));
    if (!*copy)
        *copy = ws_gl_buffer_create(gl, sizeof(float) * count, name, error);
    float *values = *copy ? ws_allocate(count, ws_key_size(type), error) : NULL;
    const bool ok =
        values && ws_runner_read(&job->runner, name, 0, ws_key_size(type) * count, values, error);
    for (size_t i = 0; ok && i < count; i++)
        values[i] = as_float(view, type, ws_number_at(type, values, i));
    if (ok)
        ws_gl_buffer_write(gl, *copy, 0, sizeof(float) * count, values);
    free(values);
    return ok;
}

static bool observe(ws_state state, ws_canvas *canvas, const ws_playback *playback,
                    ws_error *error) {
    tiles *view = WS_STATE(tiles, state);
    GLuint *floats = view->floats;
    if (view->low == view->high)
        find_range(view, ws_transpose_input(playback->job));
    if (ws_transpose_type(playback->job) == WS_KEY_F32)
        return true;
    return (floats[0] || copy_as_floats(view, playback->job, canvas->gl, "A", &floats[0], error)) &&
           copy_as_floats(view, playback->job, canvas->gl, "B", &floats[1], error);
}

static void destroy(ws_state state, const ws_gl *gl) {
    for (size_t i = 0; i < 2; i++)
        ws_gl_buffer_destroy(gl, &WS_STATE(tiles, state)->floats[i]);
}

// It is cut off at the matrix's edges.
static ws_rect part_of(const matrix *shown, size_t row, size_t column, size_t rows,
                       size_t columns) {
    const float width = shown->area.width / (float)shown->host->columns,
                height = shown->area.height / (float)shown->host->rows;
    return (ws_rect){shown->area.x + (float)column * width, shown->area.y + (float)row * height,
                     (float)WS_MIN(columns, shown->host->columns - column) * width,
                     (float)WS_MIN(rows, shown->host->rows - row) * height};
}

static bool draw_matrix(const tiles *view, ws_stage *stage, const matrix *shown, ws_error *error) {
    ws_canvas *canvas = stage->canvas;
    ws_job *job = stage->playback->job;
    const size_t rows = shown->host->rows, columns = shown->host->columns;
    const uint64_t limit = job->problem->machine->context->info.max_block_bytes;
    if (sizeof(float) * rows * columns > limit)
        return WS_FAIL(error, WS_ERROR_LIMIT,
                       "%s is too large to draw: GL reads at most %s at once", shown->name,
                       ws_format_bytes((double)limit).text);
    ws_gl_range range = {.buffer = shown->floats};
    if (!shown->floats && !ws_runner_show(&job->runner, shown->name, &range, error))
        return false;
    ws_draw_heatmap(canvas, shown->area,
                    &(ws_heatmap){range.buffer, columns, rows, .map = WS_MAP_SEQUENTIAL,
                                  view->shows_levels ? 0 : (float)view->low,
                                  view->shows_levels ? 1 : (float)view->high,
                                  .with_numbers = !view->shows_levels});
    ws_draw_frame(canvas, shown->area, 1, canvas->theme.rule);
    ws_point pen = {shown->area.x, shown->area.y - 14};
    pen.x += ws_draw_text(canvas, pen, WS_LEFT, WS_STRONG, canvas->theme.text, shown->name) + 8;
    ws_draw_text(canvas, pen, WS_LEFT, WS_MONO_SMALL, canvas->theme.muted,
                 ws_format("%zu × %zu", rows, columns).text);
    if (!ws_contains(shown->area, stage->pointer))
        return true;
    const size_t row = WS_MIN(
        (size_t)((stage->pointer.y - shown->area.y) / shown->area.height * (float)rows), rows - 1);
    const size_t column =
        WS_MIN((size_t)((stage->pointer.x - shown->area.x) / shown->area.width * (float)columns),
               columns - 1);
    const ws_key_type type = ws_transpose_type(job);
    const size_t size = ws_key_size(type);
    uint64_t bits = 0;
    if (!ws_runner_read(&job->runner, shown->name, size * (row * columns + column), size, &bits,
                        error))
        return false;
    stage->tooltip = ws_format("%s[%zu][%zu] ", shown->name, row, column);
    ws_label_append(&stage->tooltip, (uint32_t)bits == WS_POISON ? "is not written yet" : "= %s",
                    ws_number_label(type, bits).text);
    return true;
}

static void draw_work(ws_stage *stage, const matrix *a, const matrix *b) {
    ws_canvas *canvas = stage->canvas;
    const ws_playback *playback = stage->playback;
    if (playback->done == 0 ||
        (playback->done == playback->job->plan.step_count && playback->phase >= 1))
        return;
    const ws_transposed *own = ws_transposed_of(playback->job);
    const ws_pass *slice = ws_step_dispatch(&playback->job->plan, playback->done - 1);
    const size_t down = !own->rows_on_first_axis, tile = own->tile;
    const size_t top = slice->first_group[down] * own->tile_rows,
                 left = slice->first_group[!down] * tile;
    const size_t height = slice->groups[down] * own->tile_rows, width = slice->groups[!down] * tile;
    const ws_rect from = part_of(a, top, left, height, width),
                  to = part_of(b, left, top, width, height);
    ws_draw_rect(canvas, ws_canvas_snap(canvas, to), 0,
                 ws_fade(canvas->theme.ground, 1 - playback->phase));
    ws_draw_line(canvas, ws_centre(from), ws_centre(to), 1, ws_fade(canvas->theme.text, 0.6f));
    ws_draw_frame(canvas, from, 2, canvas->theme.text);
    ws_draw_frame(canvas, to, 2, canvas->theme.text);
    ws_legend_entry(canvas, &stage->legend, WS_SWATCH_LINE, canvas->theme.text, "this step");
}

static void mark_wrong(ws_stage *stage, const matrix *b) {
    const ws_verdict *verdict = &stage->playback->measurement.verdict;
    const size_t rows = ws_divide_up(b->host->rows, WS_VERDICT_EDGE),
                 columns = ws_divide_up(b->host->columns, WS_VERDICT_EDGE);
    if (verdict->correct)
        return;
    for (size_t part = 0; part < WS_VERDICT_PARTS; part++)
        if (ws_verdict_is_wrong_in(verdict, part))
            ws_draw_frame(stage->canvas,
                          ws_inset(part_of(b, part / WS_VERDICT_EDGE * rows,
                                           part % WS_VERDICT_EDGE * columns, rows, columns),
                                   1, 1),
                          1.5f, stage->canvas->theme.bad);
    ws_legend_entry(stage->canvas, &stage->legend, WS_SWATCH_LINE, stage->canvas->theme.bad,
                    "ends up wrong");
}

static bool draw(ws_state state, ws_stage *stage, ws_error *error) {
    enum { GAP = 48 };
    const tiles *view = WS_STATE(tiles, state);
    const ws_job *job = stage->playback->job;
    matrix a = {"A", ws_transpose_input(job), .floats = view->floats[0]},
           b = {"B", &ws_transposed_of(job)->b, .floats = view->floats[1]};
    ws_rect room = stage->area;
    const ws_rect below = ws_cut_bottom(&room, fminf(0.36f * room.height, 184));
    ws_cut_top(&room, 28);
    ws_cut_bottom(&room, 12);
    // A very thin matrix is drawn thicker than it is, so that it can be seen.
    const float longer = (float)WS_MAX(a.host->rows, a.host->columns);
    const float rows = fmaxf((float)a.host->rows, longer / 4),
                columns = fmaxf((float)a.host->columns, longer / 4);
    const float cell =
        fmaxf(fminf((room.width - GAP - 16) / (rows + columns), room.height / longer), 0);
    a.area = (ws_rect){ws_centre(room).x - ((rows + columns) * cell + GAP) / 2, room.y,
                       columns * cell, rows * cell};
    b.area = (ws_rect){ws_right(a.area) + GAP, room.y, rows * cell, columns * cell};
    if (!draw_matrix(view, stage, &a, error) || !draw_matrix(view, stage, &b, error))
        return false;
    ws_legend_map(stage->canvas, &stage->legend, WS_MAP_SEQUENTIAL, "value",
                  ws_tick_label(view->low).text, ws_tick_label(view->high).text);
    mark_wrong(stage, &b);
    ws_draw_accesses(stage, below);
    draw_work(stage, &a, &b);
    return true;
}

static bool wants_trace(const ws_job *job) {
    (void)job;
    return true;
}

const ws_view ws_transpose_tiles_view = {.name = "tiles",
                                         .tab = "Tiles",
                                         .key = 1,
                                         .state = WS_STATE_OF(tiles),
                                         .wants_trace = wants_trace,
                                         .observe = observe,
                                         .draw = draw,
                                         .destroy = destroy};
