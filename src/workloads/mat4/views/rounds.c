// Each round of fresh matrices: how many matched the host, and how fast it went.
#include "ui/view.h"

#include "workloads/mat4/workload.h"

static void draw_bar(ws_stage *stage, const ws_plot *plot, size_t index, double value,
                     float opacity, ws_colour colour) {
    const float left = ws_plot_x(plot, (double)index + 0.62), top = ws_plot_y(plot, value);
    ws_draw_block(stage->canvas,
                  (ws_rect){left, top, ws_plot_x(plot, (double)index + 1.38) - left,
                            ws_bottom(plot->area) - top},
                  0, ws_fade(colour, opacity));
}

static void draw(ws_stage *stage) {
    ws_canvas *canvas = stage->canvas;
    const ws_theme *theme = &canvas->theme;
    const ws_playback *playback = stage->playback;
    const double items = playback->job->items,
                 host = stage->host ? ws_measurement_rate(stage->host) / 1e6 : 0;
    double fastest = host;
    for (size_t i = 0; i < playback->round_count; i++)
        fastest = fmax(fastest, items / playback->rounds[i].seconds / 1e6);
    ws_rect area = stage->area;
    // Many matrices leave time for only a round or two, whose bars would fill the whole plot.
    const size_t places = WS_MAX(playback->round_count, 8);
    const ws_axis across = {"round", 0.5, (double)places + 0.5, WS_AXIS_INDEX};
    ws_plot matches = {ws_plot_area(ws_cut_top(&area, area.height * 0.38f)),
                       across,
                       {"matching the host, %", 0, 100, WS_AXIS_LINEAR}};
    const ws_plot speed = {ws_plot_area(area),
                           across,
                           {"million matrices per second", 0,
                            1.05 * ws_stage_share(stage, 0, fastest), WS_AXIS_LINEAR}};
    matches.x.title = NULL;
    ws_draw_axes(canvas, &matches, true);
    ws_draw_axes(canvas, &speed, true);

    // The rounds were run at full speed beforehand. They appear as the timeline goes by.
    const float played =
        ((float)playback->done - 1 + playback->phase) / (float)playback->job->plan.step_count;
    const ws_colour rate_colour = ws_theme_map(theme, WS_MAP_SEQUENTIAL, 0.35f);
    for (size_t i = 0; i < playback->round_count; i++) {
        const ws_round_record *round = &playback->rounds[i];
        const float opacity = ws_clamp(played * (float)playback->round_count - (float)i, 0, 1);
        draw_bar(stage, &matches, i, 100, opacity * (float)(round->share_correct < 1), theme->bad);
        draw_bar(stage, &matches, i, 100 * round->share_correct, opacity, theme->good);
        draw_bar(stage, &speed, i, items / round->seconds / 1e6, opacity, rate_colour);
        if (ws_contains(stage->area, stage->pointer) &&
            lround(ws_plot_value_at(&speed, stage->pointer.x)) == (long)i + 1)
            stage->tooltip =
                ws_format("round %zu: %.2f%% match, %s", i + 1, 100 * round->share_correct,
                          ws_format_seconds(round->seconds).text);
    }
    ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, theme->good, "match");
    ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, theme->bad, "differ");
    ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, rate_colour,
                    "this method, transfers included");
    if (host > 0) {
        ws_draw_line(canvas, ws_plot_point(&speed, across.low, host),
                     ws_plot_point(&speed, across.high, host), 2, theme->accent);
        ws_legend_entry(&stage->legend, WS_SWATCH_LINE, theme->accent,
                        stage->host->is_estimate ? "the host's loop, estimated"
                                                 : "the host's loop");
    }
}

const ws_view ws_rounds_view = {.name = "rounds", .key = 2, .draw = draw};
