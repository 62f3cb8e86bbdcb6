// One row per pass, so that the whole algorithm is one picture.
#include "workloads/sort/views/keys.h"

#include "base/number.h"
#include "gpu/gl/transfer.h"

enum { MOST_COLUMNS = 1024 };

typedef struct history {
    ws_shown_keys shown;
    GLuint rows;
    ws_key_range wanted, recorded; // the keys that the rows should cover, and do
} history;

static size_t column_count(const history *view) {
    return WS_MIN(view->recorded.count, MOST_COLUMNS);
}

static bool observe(ws_state state, ws_canvas *canvas, const ws_playback *playback,
                    ws_error *error) {
    history *view = WS_STATE(history, state);
    ws_shown_keys_attach(&view->shown, playback->job);
    if (playback->done == 0)
        view->recorded = view->wanted.count ? view->wanted : (ws_key_range){0, view->shown.count};
    if (!view->rows)
        view->rows = ws_gl_buffer_create(
            canvas->gl, sizeof(float) * MOST_COLUMNS * (playback->job->plan.step_count + 1),
            "history", error);
    return view->rows && (view->recorded.count == 0 ||
                          ws_shown_keys_summarise_into(
                              &view->shown, canvas, playback, WS_SUMMARY_MEAN, view->recorded,
                              column_count(view), view->rows, playback->done, error));
}

static void hover(const history *view, ws_stage *stage, const ws_plot *plot, float row_height) {
    const size_t row = (size_t)fmaxf((stage->pointer.y - plot->area.y) / row_height, 0);
    const double position = ws_plot_value_at(plot, stage->pointer.x) - (double)view->recorded.first;
    if (!ws_contains(plot->area, stage->pointer) || row > stage->playback->done || position < 0 ||
        position >= (double)view->recorded.count)
        return;
    const size_t column =
        (size_t)(position / (double)view->recorded.count * (double)column_count(view));
    float level = 0;
    ws_gl_buffer_read(stage->canvas->gl, view->rows,
                      sizeof level * (row * column_count(view) + column), sizeof level, &level);
    stage->tooltip = ws_format(
        "pass %zu: [%s] ≈ %s", row, ws_format_count(view->recorded.first + (size_t)position).text,
        ws_tick_label(view->shown.low + level * (view->shown.high - view->shown.low)).text);
}

static bool draw(ws_state state, ws_stage *stage, ws_error *error) {
    (void)error;
    history *view = WS_STATE(history, state);
    ws_canvas *canvas = stage->canvas;
    const ws_playback *playback = stage->playback;
    const ws_rect area = ws_plot_area(stage->area);
    const size_t rows = playback->job->plan.step_count + 1;
    const ws_plot plot = {area,
                          ws_shown_keys_axis(&view->shown, stage, area),
                          {"pass", (double)rows - 0.5, -0.5, WS_AXIS_INDEX}};
    view->wanted = view->shown.count <= MOST_COLUMNS ? view->recorded
                                                     : ws_shown_keys_visible(&view->shown, &plot.x);
    stage->wants_replay =
        view->wanted.first != view->recorded.first || view->wanted.count != view->recorded.count;
    ws_draw_axes(canvas, &plot, false);
    ws_draw_frame(canvas, area, 1, canvas->theme.rule);
    ws_shown_keys_legend(&view->shown, stage);
    if (view->recorded.count == 0)
        return true;

    const float row_height = area.height / (float)rows;
    const float rows_shown = playback->done ? (float)playback->done + ws_eased(playback->phase) : 1;
    const double per_key = (double)column_count(view) / (double)view->recorded.count;
    const ws_heatmap picture = {
        .buffer = view->rows,
        .columns = column_count(view),
        .rows = playback->done + 1,
        .crop = {(float)((plot.x.low - (double)view->recorded.first) * per_key), 0,
                 (float)((plot.x.high - plot.x.low) * per_key), rows_shown},
        .high = 1};
    ws_draw_heatmap(canvas, (ws_rect){area.x, area.y, area.width, rows_shown * row_height},
                    &picture);
    for (size_t row = 1; row <= playback->done && row_height >= 10; row++) {
        const float y = area.y + (float)row * row_height;
        ws_draw_rule(canvas, (ws_point){area.x, y}, (ws_point){ws_right(area), y},
                     canvas->theme.ground);
    }
    ws_draw_frame(
        canvas,
        (ws_rect){area.x, area.y + (float)playback->done * row_height, area.width, row_height},
        1.5f, canvas->theme.accent);
    ws_legend_entry(canvas, &stage->legend, WS_SWATCH_LINE, canvas->theme.accent,
                    "after this pass");
    if (view->recorded.count > MOST_COLUMNS)
        ws_legend_note(canvas, &stage->legend, "a column is the mean of its keys");
    hover(view, stage, &plot, row_height);
    return true;
}

static void destroy(ws_state state, const ws_gl *gl) {
    ws_gl_buffer_destroy(gl, &WS_STATE(history, state)->rows);
    ws_shown_keys_close(&WS_STATE(history, state)->shown, gl);
}

const ws_view ws_history_view = {
    .name = "history",
    .tab = "History",
    .key = 2,
    .state = WS_STATE_OF(history),
    .sees_every_step = true,
    .observe = observe,
    .draw = draw,
    .destroy = destroy,
};
