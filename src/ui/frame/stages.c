#include "ui/frame/stages.h"

enum { MARGIN = 16, LOW_HEIGHT = 700 };

typedef struct bars {
    float tabs, footer; // their heights
} bars;

static bars bars_for(float height, size_t stage_count, bool presents) {
    if (presents)
        return (bars){4, height < LOW_HEIGHT ? 64.0f : 88.0f};
    if (stage_count == 2 && height < 560) // a race's titles leave its views little room
        return (bars){30, 46};
    return height < LOW_HEIGHT ? (bars){36, 52} : (bars){48, 64};
}

ws_frame_layout ws_lay_out(ws_rect bounds, size_t stage_count, bool presents) {
    const bool is_low = bounds.height < LOW_HEIGHT;
    const bars heights = bars_for(bounds.height, stage_count, presents);
    ws_frame_layout layout = {0};
    ws_rect area = ws_inset(bounds, MARGIN, 0);
    layout.header = ws_cut_top(&area, heights.tabs);
    layout.tabs = ws_cut_top(&area, heights.tabs);
    layout.footer = ws_cut_bottom(&area, heights.footer);
    area = ws_inset(area, 0, is_low ? 4 : 8);
    if (stage_count == 1 && !presents) {
        layout.panel = ws_cut_right(&area, area.width > 1000 ? 312 : 272);
        ws_cut_left(&layout.panel, MARGIN);
    }
    layout.body = layout.stages[0] = area;
    layout.picture = ws_inset(area, -MARGIN, is_low ? -4 : -8);
    const float width = (area.width - 2 * MARGIN) / 2;
    for (size_t i = 0; stage_count == 2 && i < 2; i++) {
        layout.stages[i] = i == 0 ? ws_cut_left(&area, width) : ws_cut_right(&area, width);
        layout.titles[i] = ws_cut_top(&layout.stages[i], is_low ? 62 : 76);
    }
    for (size_t i = 0; !presents && (is_low || stage_count == 2) && i < stage_count; i++)
        layout.notes[i] = ws_cut_bottom(&layout.stages[i], layout.stages[i].width < 480 ? 72 : 56);
    return layout;
}

float ws_frame_scale(int pixel_width, int pixel_height, double user_scale) {
    const float width = (float)pixel_width, height = (float)pixel_height;
    const float natural = fmaxf(fminf(width / 1280, height / 720), 1);
    return fminf(natural * (float)user_scale, fminf(width / 800, height / 500));
}

void ws_draw_stage(const ws_view *view, ws_view_state *state, ws_stage stage, ws_stages *stages) {
    if (!stage.playback->is_observed)
        return;
    const size_t legend_rows = WS_MAX(stage.agreed->legend_rows, 1);
    stage.legend = (ws_legend){
        stage.canvas, .rest = ws_cut_bottom(&stage.area, (float)legend_rows * WS_LEGEND_ROW + 1)};
    ws_cut_left(&stage.legend.rest, stage.area.width < 880 ? 0 : 56);
    stage.asked = &stages->asked;
    stage.state = state;
    stage.failure = &stages->failure;
    const ws_rect area = stage.area;
    if (stages->failure.status == WS_OK)
        view->draw(&stage);
    if (stages->failure.status != WS_OK) {
        ws_rect room = ws_inset(area, 32, area.height / 3);
        ws_draw_paragraph(stage.canvas, &room, WS_BODY, stage.canvas->theme.bad,
                          stages->failure.message);
    }
    // The legend never shrinks again, so that the picture holds still.
    stages->asked.legend_rows =
        WS_MAX(stages->asked.legend_rows, WS_MAX(legend_rows, WS_MIN(stage.legend.rows_wanted, 4)));
    if (stage.tooltip.text[0])
        stages->tooltip = stage.tooltip;
    if (stages->zoom_count == 0 || ws_contains(area, stage.pointer)) {
        stages->zoom_area = stage.zoom_area;
        stages->zoom_count = stage.zoom_count;
        stages->zoom_limit = stage.zoom_limit;
    }
    if (stage.pointed.is_chosen)
        stages->pointed = stage.pointed;
    stages->wants_replay |= stage.wants_replay;
}
