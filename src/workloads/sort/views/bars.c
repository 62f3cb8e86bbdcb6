// The keys as bars, under the structure of the pass that is moving them.
#include "workloads/sort/views/structure.h"

static void draw_bar(const ws_lens *lens, ws_canvas *canvas, const ws_plot *plot, double position,
                     uint64_t key, float opacity) {
    const float left = ws_plot_x(plot, position), width = ws_plot_x(plot, position + 1) - left;
    const float height = ws_mix(2, plot->area.height, ws_lens_level(lens, key));
    ws_rect bar = {left, ws_bottom(plot->area) - height, width, height};
    if (width * canvas->scale >= 6)
        bar = ws_inset(bar, width * 0.08f, 0);
    else // narrow bars with smooth sides would show seams
        bar = ws_canvas_snap(canvas, bar);
    ws_draw_rect(canvas, bar, width > 12 ? 2 : 0,
                 ws_fade(ws_lens_colour(lens, &canvas->theme, key), opacity));
}

// A network's bars change places. A merge's leave their originals behind, which then fade.
static void draw_single_keys(const ws_lens *lens, ws_stage *stage, const ws_plot *plot) {
    ws_canvas *canvas = stage->canvas;
    const ws_sort_pass *pass = ws_lens_pass(lens, stage->playback);
    const float progress = lens->has_origins ? ws_eased(stage->playback->phase) : 1;
    const bool copies = pass && pass->from != pass->to && progress > 0 && progress < 1;
    const ws_key_range held = lens->held;
    ws_canvas_clip(canvas, plot->area);
    for (size_t i = 0; copies && i < held.count; i++)
        if (lens->origins[i] != i)
            draw_bar(lens, canvas, plot, lens->origins[i], lens->keys[i], 0.25f * (1 - progress));
    for (size_t i = 0; i < held.count; i++) {
        const double to = (double)(held.first + i), from = progress < 1 ? lens->origins[i] : to;
        draw_bar(lens, canvas, plot, from + (to - from) * progress, lens->keys[i], 1);
    }
    ws_canvas_clip(canvas, canvas->bounds);
}

static bool draw(void *state, ws_stage *stage, ws_error *error) {
    ws_lens *lens = state;
    ws_rect area = ws_plot_area(stage->area);
    ws_rect band = ws_cut_top(&area, 8 * roundf(area.height / 40));
    band.y -= 20;
    band.height += 12;
    const ws_plot plot = {
        area, ws_lens_axis(lens, stage, area), {"key", lens->low, lens->high, WS_AXIS_LINEAR}};
    const ws_key_range visible = ws_lens_visible(lens, &plot.x);
    ws_draw_axes(stage->canvas, &plot, false);
    ws_lens_legend(lens, stage);

    const bool roomy = (float)visible.count <= area.width * stage->canvas->scale;
    if (ws_lens_hold(lens, stage->playback, visible) && roomy) {
        draw_single_keys(lens, stage, &plot);
    } else if (visible.count > 0) {
        ws_heatmap picture;
        if (!ws_lens_summarise(lens, stage, WS_SUMMARY_BARS, visible, area, &picture, error))
            return false;
        picture.high = 1;
        picture.as_coverage = true;
        ws_draw_heatmap(stage->canvas, area, &picture);
    }
    ws_lens_mark_wrong(lens, stage, &plot);
    ws_draw_structure(lens, stage, &plot, band);
    ws_lens_hover(lens, stage, &plot);
    return true;
}

const ws_view ws_bars_view = {
    .name = "bars",
    .tab = "Bars",
    .state_size = sizeof(ws_lens),
    .observe = ws_lens_observe,
    .draw = draw,
    .destroy = ws_lens_destroy,
};
