// Position against value: a dot for each key, or how many keys fall on each pixel.
#include "workloads/sort/views/lens.h"

static void draw_dots(const ws_lens *lens, ws_stage *stage, const ws_plot *plot, size_t visible) {
    const float progress = lens->has_origins ? ws_eased(stage->playback->phase) : 1;
    const float radius = ws_clamp(56 / sqrtf((float)visible + 1), 1.5f, 6);
    ws_canvas_clip(stage->canvas, ws_inset(plot->area, -4, -8));
    for (size_t i = 0; i < lens->held.count; i++) {
        const double to = (double)(lens->held.first + i),
                     from = progress < 1 ? lens->origins[i] : to;
        const ws_point at = {ws_plot_x(plot, from + (to - from) * progress + 0.5),
                             ws_bottom(plot->area) -
                                 plot->area.height * ws_lens_level(lens, lens->keys[i])};
        ws_draw_disc(stage->canvas, at, radius,
                     ws_lens_colour(lens, &stage->canvas->theme, lens->keys[i]));
    }
    ws_canvas_clip(stage->canvas, stage->canvas->bounds);
    ws_lens_legend(lens, stage);
}

static bool draw(void *state, ws_stage *stage, ws_error *error) {
    ws_lens *lens = state;
    const ws_rect area = ws_plot_area(stage->area);
    const ws_plot plot = {
        area, ws_lens_axis(lens, stage, area), {"key", lens->low, lens->high, WS_AXIS_LINEAR}};
    const ws_key_range visible = ws_lens_visible(lens, &plot.x);
    ws_draw_axes(stage->canvas, &plot, true);
    if (ws_lens_hold(lens, stage->playback, visible)) {
        draw_dots(lens, stage, &plot, visible.count);
    } else {
        ws_heatmap picture;
        if (!ws_lens_summarise(lens, stage, WS_SUMMARY_DENSITY, visible, area, &picture, error))
            return false;
        picture.low = -10; // the values are base-2 logarithms
        ws_draw_heatmap(stage->canvas, area, &picture);
        ws_legend_map(stage->canvas, &stage->legend, WS_MAP_SEQUENTIAL,
                      "share of a column's keys, log scale", "0.1%", "100%");
    }
    ws_lens_mark_wrong(lens, stage, &plot);
    ws_lens_hover(lens, stage, &plot);
    return true;
}

const ws_view ws_density_view = {
    .name = "density",
    .tab = "Density",
    .state_size = sizeof(ws_lens),
    .observe = ws_lens_observe,
    .draw = draw,
    .destroy = ws_lens_destroy,
};
