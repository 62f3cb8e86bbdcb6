// The keys as bars, under the structure of the pass that is moving them.
#include "workloads/sort/views/order.h"
#include "workloads/sort/views/parts.h"

static void draw_bar(const ws_shown_keys *shown, ws_canvas *canvas, const ws_plot *plot,
                     double position, uint64_t key, float opacity) {
    const float left = ws_plot_x(plot, position), width = ws_plot_x(plot, position + 1) - left;
    const float height = ws_mix(2, plot->area.height, ws_shown_keys_level(shown, key));
    ws_rect bar = {left, ws_bottom(plot->area) - height, width, height};
    if (width * canvas->scale >= 6)
        bar = ws_inset(bar, width * 0.08f, 0);
    else // narrow bars with smooth sides would show seams
        bar = ws_canvas_snap(canvas, bar);
    ws_draw_rect(canvas, bar, width > 12 ? 2 : 0,
                 ws_fade(ws_shown_keys_colour(shown, &canvas->theme, key), opacity));
}

static void draw_number(const ws_shown_keys *shown, ws_canvas *canvas, const ws_plot *plot,
                        double position, uint64_t key) {
    const float height = ws_mix(2, plot->area.height, ws_shown_keys_level(shown, key));
    const bool is_inside = height >= 22;
    const ws_label number = ws_shown_keys_number(shown, key);
    const float room = ws_plot_x(plot, 1) - ws_plot_x(plot, 0);
    ws_draw_text(canvas,
                 (ws_point){ws_plot_x(plot, position + 0.5),
                            ws_bottom(plot->area) - height + (is_inside ? 11.0f : -9.0f)},
                 WS_MIDDLE,
                 room >= 40 && ws_text_width(canvas, WS_MONO, number.text) < 0.8f * room
                     ? WS_MONO
                     : WS_MONO_SMALL,
                 is_inside ? ws_ink_on(ws_shown_keys_colour(shown, &canvas->theme, key))
                           : canvas->theme.text,
                 number.text);
}

// In a bitonic pass, bars change places. In a pass that copies keys, each bar also leaves a fading
// one behind.
static void draw_single_keys(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot) {
    ws_canvas *canvas = stage->canvas;
    const ws_pass *pass = ws_sort_last_pass(shown->job, stage->playback->done);
    const float progress = shown->has_origins ? ws_eased(stage->playback->phase) : 1;
    const bool copies = pass && ws_sort_pass_crosses(pass) && progress > 0 && progress < 1;
    const ws_key_range held = shown->held;
    ws_canvas_clip(canvas, plot->area);
    for (size_t i = 0; copies && i < held.count; i++)
        if (shown->origins[i] != i)
            draw_bar(shown, canvas, plot, shown->origins[i], shown->keys[i],
                     0.25f * (1 - progress));
    const float room = 0.84f * (ws_plot_x(plot, 1) - ws_plot_x(plot, 0));
    const bool has_numbers =
        ws_shown_keys_numbers_fit(shown, canvas, shown->keys, held.count, room) && room >= 12;
    for (size_t i = 0; i < held.count; i++) {
        const double to = (double)(held.first + i), from = progress < 1 ? shown->origins[i] : to;
        draw_bar(shown, canvas, plot, from + (to - from) * progress, shown->keys[i], 1);
        if (has_numbers)
            draw_number(shown, canvas, plot, from + (to - from) * progress, shown->keys[i]);
    }
    ws_canvas_clip(canvas, canvas->bounds);
}

static void draw(ws_stage *stage) {
    ws_shown_keys *shown = WS_STATE(ws_shown_keys, stage->state->own);
    ws_rect area = ws_plot_area(stage->area);
    ws_rect band = ws_cut_top(&area, 8 * roundf(area.height / 26));
    band.y -= 20;
    band.height += 12;
    const ws_plot plot = ws_shown_keys_plot_order(shown, stage, area);
    const ws_key_range visible = ws_shown_keys_visible(shown, &plot.x);
    ws_draw_axes(stage->canvas, &plot, false);
    ws_shown_keys_legend(shown, stage);

    const bool roomy = (float)visible.count <= area.width * stage->canvas->scale;
    if (ws_shown_keys_hold(shown, stage->playback, visible) && roomy)
        draw_single_keys(shown, stage, &plot);
    else if (visible.count > 0 &&
             !ws_shown_keys_draw_summary(shown, stage, WS_SUMMARY_BARS, visible, area))
        return;
    ws_shown_keys_mark(shown, stage, &plot);
    ws_draw_structure(shown, stage, &plot, band);
}

const ws_view ws_bars_view = {
    .name = "bars",
    .key = 1,
    .state = WS_STATE_OF(ws_shown_keys),
    .wants_trace = ws_sort_wants_trace,
    .observe = ws_shown_keys_observe,
    .draw = draw,
};
