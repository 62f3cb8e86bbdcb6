// Lays a frame out, and puts the views on its stage.
#include "ui/frame/frame.h"

enum { MARGIN = 16 };

static const ws_point nowhere = {-1e6f, -1e6f};

float ws_scene_scale(int pixel_width, int pixel_height, double user_scale) {
    const float width = (float)pixel_width, height = (float)pixel_height;
    const float natural = fmaxf(fminf(width / 1280, height / 720), 1);
    return fminf(natural * (float)user_scale, fminf(width / 800, height / 500));
}

ws_action ws_feedback_click(const ws_feedback *feedback, ws_point point) {
    for (size_t i = feedback->button_count; i-- > 0;)
        if (ws_contains(feedback->buttons[i].area, point))
            return feedback->buttons[i].action;
    return (ws_action){0};
}

static void draw_stage(ws_frame *frame, ws_rect area, const ws_contender *contender) {
    ws_feedback *feedback = frame->feedback;
    ws_stage stage = {.canvas = frame->canvas,
                      .playback = contender->playback,
                      .host = frame->scene->host ? &frame->scene->host->measurement : NULL,
                      .camera = frame->scene->camera,
                      .pointer = frame->pointer,
                      .legend.rest = ws_cut_bottom(&area, area.width < 880 ? 2 * WS_LEGEND_ROW + 1
                                                                           : WS_LEGEND_ROW + 1)};
    stage.area = area;
    ws_cut_left(&stage.legend.rest, area.width < 880 ? 0 : 56);
    if (!contender->playback->measured) {
        ws_draw_text_in(frame->canvas, area, WS_MIDDLE, WS_BODY, frame->theme->muted,
                        ws_format("Measuring step %zu of %zu…", contender->playback->done,
                                  contender->playback->job->plan.step_count)
                            .text);
        return;
    }
    if (!contender->playback->is_observed)
        return;
    if (!frame->scene->view->draw(contender->view_state, &stage, &feedback->failure)) {
        ws_rect room = ws_inset(area, 32, area.height / 3);
        ws_draw_paragraph(frame->canvas, &room, WS_BODY, frame->theme->bad,
                          feedback->failure.message);
    }
    if (stage.tooltip.text[0])
        frame->tooltip = stage.tooltip;
    if (feedback->zoom_count == 0 || ws_contains(area, frame->pointer)) {
        feedback->zoom_area = stage.zoom_area;
        feedback->zoom_count = stage.zoom_count;
    }
    feedback->wants_replay |= stage.wants_replay;
}

static void draw_body(ws_frame *frame, ws_rect body) {
    const ws_scene *scene = frame->scene;
    if (scene->contender_count == 1) {
        ws_rect panel = ws_cut_right(&body, body.width > 1000 ? 312 : 256);
        ws_cut_left(&panel, MARGIN);
        ws_draw_rule(frame->canvas, (ws_point){panel.x, panel.y},
                     (ws_point){panel.x, ws_bottom(panel)}, frame->theme->rule);
        ws_cut_left(&panel, body.width > 700 ? MARGIN + 8 : MARGIN);
        frame->feedback->stage = body;
        draw_stage(frame, body, &scene->contenders[0]);
        ws_draw_panel(frame, panel);
        return;
    }
    frame->feedback->stage = body;
    const float width = (body.width - 2 * MARGIN) / 2;
    ws_draw_rule(frame->canvas, (ws_point){ws_centre(body).x, body.y},
                 (ws_point){ws_centre(body).x, ws_bottom(body)}, frame->theme->rule);
    for (size_t i = 0; i < 2; i++) {
        ws_rect half = i == 0 ? ws_cut_left(&body, width) : ws_cut_right(&body, width);
        ws_draw_race_title(frame, ws_cut_top(&half, 64), i);
        draw_stage(frame, half, &scene->contenders[i]);
    }
}

static void draw_card(ws_frame *frame, ws_rect card, ws_colour edge) {
    ws_draw_rect(frame->canvas, card, 6, frame->theme->surface);
    ws_draw_outline(frame->canvas, card, 6, 1, edge);
}

static void draw_notice(ws_frame *frame, ws_rect stage) {
    const ws_scene *scene = frame->scene;
    const ws_style style = scene->notice_is_error ? WS_MONO : WS_BODY;
    const float width =
        fminf(ws_text_width(frame->canvas, style, scene->notice) + 1, stage.width - 96);
    const float height =
        fminf(ws_paragraph_height(frame->canvas, width, style, scene->notice), 200);
    ws_rect text = ws_canvas_snap(
        frame->canvas, (ws_rect){ws_centre(stage).x - width / 2, stage.y + 24, width, height});
    text = (ws_rect){text.x, text.y, width, height + 1};
    draw_card(frame, ws_inset(text, -16, -10),
              scene->notice_is_error ? frame->theme->bad : frame->theme->accent);
    ws_draw_paragraph(frame->canvas, &text, style, frame->theme->text, scene->notice);
}

static void draw_tooltip(ws_frame *frame) {
    const ws_rect bounds = ws_inset(frame->canvas->bounds, 8, 8);
    const float width =
        fminf(ws_text_width(frame->canvas, WS_MONO, frame->tooltip.text) + 21, bounds.width);
    const ws_rect card = ws_canvas_snap(
        frame->canvas,
        (ws_rect){ws_clamp(frame->pointer.x + 12, bounds.x, ws_right(bounds) - width),
                  fmaxf(frame->pointer.y - 36, bounds.y), width, 28});
    draw_card(frame, card, frame->theme->faint);
    ws_draw_text_in(frame->canvas, ws_inset(card, 9, 0), WS_MIDDLE, WS_MONO, frame->theme->text,
                    frame->tooltip.text);
}

void ws_draw_scene(ws_canvas *canvas, const ws_scene *scene, ws_feedback *feedback) {
    *feedback = (ws_feedback){0};
    ws_frame frame = {.canvas = canvas,
                      .theme = &canvas->theme,
                      .scene = scene,
                      .feedback = feedback,
                      .playback = scene->contenders[0].playback,
                      .problem = scene->contenders[0].playback->job->problem,
                      .pointer = scene->overlay ? nowhere : scene->pointer};
    ws_rect area = ws_inset(canvas->bounds, MARGIN, 0);
    ws_draw_header(&frame, ws_cut_top(&area, 48));
    ws_draw_rule(canvas, (ws_point){0, area.y}, (ws_point){canvas->bounds.width, area.y},
                 frame.theme->rule);
    ws_draw_method_tabs(&frame, ws_cut_top(&area, 48));
    const ws_rect footer = ws_cut_bottom(&area, 64);
    ws_draw_rule(canvas, (ws_point){0, footer.y}, (ws_point){canvas->bounds.width, footer.y},
                 frame.theme->rule);
    draw_body(&frame, ws_inset(area, 0, 8));
    ws_draw_timeline(&frame, footer);

    if (frame.tooltip.text[0])
        draw_tooltip(&frame);
    frame.pointer = scene->pointer;
    if (scene->overlay == WS_OVERLAY_HELP)
        ws_draw_help(&frame);
    else if (scene->overlay == WS_OVERLAY_PERFORMANCE)
        ws_draw_performance(&frame);
    if (scene->notice)
        draw_notice(&frame, feedback->stage);
    ws_canvas_flush(canvas);
}
