// One row per pass, so that the whole algorithm is one picture.
#include "workloads/sort/views/order.h"

#include "gpu/gl/transfer.h"
#include "ui/figures.h"

enum { MOST_COLUMNS = 1024, MOST_STRIPS = 7 };

// A row of the buffer is made of strips, each with the columns for one range of keys. The first is
// of the range that the user looks at. If that is all of a long array, its close-ups follow, so
// that going from one to the next needs no replay.
typedef struct sort_history {
    ws_shown_keys shown;
    ws_key_range wanted; // the keys that the first strip should cover, or none for all
    ws_key_range strips[MOST_STRIPS];
    size_t strip_count;
} sort_history;

static size_t column_count(const sort_history *view) {
    return WS_MIN(view->strips[0].count, MOST_COLUMNS);
}

static void choose_strips(sort_history *view) {
    const size_t all = view->shown.count;
    view->strips[0] = view->wanted.count ? view->wanted : (ws_key_range){0, all};
    view->strip_count = 1;
    if (view->strips[0].count < all || all <= WS_MOST_HELD_KEYS)
        return;
    for (size_t keys = WS_FIRST_CLOSE_UP; 2 * keys <= all && view->strip_count < MOST_STRIPS;
         keys *= WS_CLOSE_UP_FACTOR)
        view->strips[view->strip_count++] = (ws_key_range){0, keys};
}

static void observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    sort_history *view = WS_STATE(sort_history, state->own);
    ws_shown_keys_attach(&view->shown, playback->job);
    if (playback->done == 0)
        choose_strips(view);
    const size_t size =
        sizeof(float) * MOST_COLUMNS * MOST_STRIPS * (playback->job->plan.step_count + 1);
    const size_t fewest = ws_shown_keys_close_up(&view->shown, playback->done);
    view->shown.bits = ws_shown_keys_bits_after(&view->shown, playback->done);
    bool ok = ws_view_buffer(state, 0, size, "history", error) && view->strips[0].count > 0;
    for (size_t i = 0; ok && i < view->strip_count; i++)
        if (i == 0 || view->strips[i].count >= fewest) // the view never zooms back in by itself
            ok = ws_shown_keys_summarise_into(&view->shown, state, playback, WS_SUMMARY_MEAN,
                                              view->strips[i], column_count(view),
                                              playback->done * view->strip_count + i, error);
}

static void hover(const sort_history *view, ws_stage *stage, const ws_plot *plot, size_t row,
                  size_t strip) {
    const ws_key_range range = view->strips[strip];
    const double position = ws_plot_value_at(plot, stage->pointer.x) - (double)range.first;
    if (row == SIZE_MAX || position < 0 || position >= (double)range.count)
        return;
    const size_t column = (size_t)(position / (double)range.count * (double)column_count(view));
    float level = 0;
    ws_gl_buffer_read(stage->canvas->gl, stage->state->buffers[0],
                      sizeof level *
                          ((row * view->strip_count + strip) * column_count(view) + column),
                      sizeof level, &level);
    const uint32_t bits = ws_shown_keys_bits_after(&view->shown, row);
    stage->tooltip = ws_format(
        "pass %zu: %s%s[%s] ≈ %s", row, bits ? ws_low_bits_name(bits) : "", bits ? " of " : "",
        ws_format_count(range.first + (size_t)position).text,
        ws_tick_label(bits ? level * exp2(bits)
                           : view->shown.low + level * (view->shown.high - view->shown.low))
            .text);
}

// A radix sort's rows are coloured by different bits, so each row where those change names them.
static void name_bits(const ws_shown_keys *shown, ws_stage *stage, ws_rect area) {
    ws_canvas *canvas = stage->canvas;
    const float height = area.height / (float)(shown->job->plan.step_count + 1);
    float free_from = area.y;
    for (size_t row = 1; row <= stage->playback->done; row++) {
        const uint32_t bits = ws_shown_keys_bits_after(shown, row);
        const ws_point at = {area.x + 8, area.y + ((float)row + 0.5f) * height};
        if (bits == ws_shown_keys_bits_after(shown, row - 1) || at.y < free_from)
            continue;
        ws_draw_text(canvas, at, WS_LEFT, WS_SMALL,
                     ws_ink_on(ws_theme_map(&canvas->theme, WS_MAP_SEQUENTIAL, 0)),
                     ws_format("by %s", bits ? ws_low_bits_name(bits) : "the whole key").text);
        free_from = at.y + ws_line_height(WS_SMALL);
    }
}

static void draw(ws_stage *stage) {
    sort_history *view = WS_STATE(sort_history, stage->state->own);
    const bool is_zoomed = stage->camera.count > 0;
    const ws_plot plot = ws_shown_keys_plot_order(&view->shown, stage, ws_plot_area(stage->area));
    const ws_key_range visible = ws_shown_keys_visible(&view->shown, &plot.x);
    view->wanted = is_zoomed && view->shown.count > MOST_COLUMNS
                       ? visible
                       : (ws_key_range){0, view->shown.count};
    stage->wants_replay =
        view->wanted.first != view->strips[0].first || view->wanted.count != view->strips[0].count;
    size_t strip = 0;
    for (size_t i = 1; i < view->strip_count && !is_zoomed; i++)
        if (view->strips[i].count == visible.count)
            strip = i;
    const ws_key_range range = view->strips[strip];
    ws_shown_keys_legend(&view->shown, stage);
    const size_t columns = column_count(view);
    const double per_key = (double)columns / (double)WS_MAX(range.count, 1);
    const ws_heatmap rows = {
        stage->state->buffers[0], columns * view->strip_count,
        .crop.x = (float)((double)(strip * columns) + (plot.x.low - (double)range.first) * per_key),
        .crop.width = (float)((plot.x.high - plot.x.low) * per_key), .high = 1};
    hover(view, stage, &plot, ws_draw_history(stage, plot.x, "pass", rows), strip);
    name_bits(&view->shown, stage, plot.area);
    if (range.count > MOST_COLUMNS)
        ws_legend_note(&stage->legend, "a column is the mean of its keys");
}

const ws_view ws_history_view = {
    .name = "history",
    .key = 2,
    .state = WS_STATE_OF(sort_history),
    .sees_every_step = true,
    .observe = observe,
    .draw = draw,
};
