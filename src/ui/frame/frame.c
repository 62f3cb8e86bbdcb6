// Draws a frame around the picture of the stages, and what lies over it.
#include "ui/frame/frame.h"

ws_action ws_feedback_click(const ws_feedback *feedback, ws_point point) {
    for (size_t i = feedback->button_count; i-- > 0;)
        if (ws_contains(feedback->buttons[i].area, point))
            return feedback->buttons[i].action;
    return (ws_action){0};
}

static void draw_card(ws_frame *frame, ws_rect card, ws_colour edge) {
    ws_draw_rect(frame->canvas, card, 6, frame->theme->surface);
    ws_draw_outline(frame->canvas, card, 6, 1, edge);
}

// A ring of dots that turns, and beside it what is going on.
static void draw_activity(ws_frame *frame, ws_rect area, bool has_card) {
    enum { DOTS = 8 };
    const double waited = frame->shown->waited_seconds;
    ws_label text = frame->shown->activity;
    if (waited >= 2)
        ws_label_append(&text, " %.0f s", floor(waited));
    const float width = fminf(ws_text_width(frame->canvas, WS_BODY, text.text) + 33, area.width);
    ws_rect row = ws_canvas_snap(
        frame->canvas, (ws_rect){ws_centre(area).x - width / 2, ws_centre(area).y - 12, width, 24});
    if (has_card)
        draw_card(frame, ws_inset(row, -16, -8), frame->theme->faint);
    const ws_point centre = ws_centre(ws_cut_left(&row, 20));
    for (int dot = 0; dot < DOTS; dot++) {
        const float turn = (float)dot / DOTS, behind = (float)fmod(waited + 1 - turn, 1);
        ws_draw_disc(
            frame->canvas,
            (ws_point){centre.x + 8 * sinf(6.2832f * turn), centre.y - 8 * cosf(6.2832f * turn)}, 2,
            ws_fade(frame->theme->accent, 1 - 0.85f * behind));
    }
    ws_draw_text_in(frame->canvas, row, WS_RIGHT, WS_BODY, frame->theme->muted, text.text);
}

static void draw_body(ws_frame *frame, const ws_frame_layout *layout) {
    const ws_frame_content *shown = frame->shown;
    const ws_stages *stages = shown->stages;
    const ws_rect body = layout->body;
    ws_rect panel = layout->panel;
    if (stages->picture.renderbuffer)
        ws_draw_picture(frame->canvas, &stages->picture, stages->part, layout->picture);
    const bool has_roofline = shown->selection->view == &ws_roofline_view;
    const bool is_race = shown->selection->rival != NULL;
    const float x = is_race ? ws_centre(body).x : panel.x;
    // A roofline has both methods of a race in each of its charts, and names them there.
    if (is_race ? !has_roofline : !shown->presents)
        ws_draw_rule(frame->canvas, (ws_point){x, body.y}, (ws_point){x, ws_bottom(body)},
                     frame->theme->rule);
    if (is_race && !has_roofline) {
        ws_draw_race_title(frame, layout->titles[0], 0);
        ws_draw_race_title(frame, layout->titles[1], 1);
    } else if (!is_race && !shown->presents) {
        ws_cut_left(&panel, body.width > 700 ? 24 : 16);
        ws_draw_panel(frame, panel, layout->notes[0].height == 0);
    }
    for (size_t i = 0; i < 2 && !has_roofline; i++)
        if (layout->notes[i].height > 0)
            ws_draw_step_note(frame, layout->notes[i], i);
    if (has_roofline)
        ws_draw_roofline(frame, body);
    if (shown->activity.text[0])
        draw_activity(frame, body,
                      has_roofline || stages->picture.renderbuffer || shown->selection->rival);
}

static void draw_notice(ws_frame *frame, ws_rect stage) {
    const char *notice = frame->shown->notice->message;
    const bool is_error = frame->shown->notice->status != WS_OK;
    const ws_style style = is_error ? WS_MONO : WS_BODY;
    const float width = fminf(ws_text_width(frame->canvas, style, notice) + 1, stage.width - 96);
    const float height = fminf(ws_paragraph_height(frame->canvas, width, style, notice), 200);
    ws_rect text = ws_canvas_snap(
        frame->canvas, (ws_rect){ws_centre(stage).x - width / 2, stage.y + 24, width, height});
    text = (ws_rect){text.x, text.y, width, height + 1};
    draw_card(frame, ws_inset(text, -16, -10), is_error ? frame->theme->bad : frame->theme->accent);
    ws_draw_paragraph(frame->canvas, &text, style, frame->theme->text, notice);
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

static void draw_held(ws_frame *frame) {
    const ws_picture *held = frame->shown->held;
    ws_rect bounds = frame->canvas->bounds;
    ws_draw_picture(frame->canvas, held, (ws_rect){0, 0, (float)held->width, (float)held->height},
                    bounds);
    if (frame->shown->activity.text[0])
        draw_activity(frame, ws_cut_top(&bounds, 64), true);
}

static void draw_scene(ws_frame *frame, const ws_frame_layout *layout) {
    const ws_frame_content *shown = frame->shown;
    const bool has_tabs = !shown->presents && !shown->slide;
    if (shown->slide)
        ws_draw_slide(frame, layout->body);
    else
        draw_body(frame, layout);
    if (has_tabs) {
        ws_draw_header(frame, layout->header);
        ws_draw_method_tabs(frame, layout->tabs);
    }
    (shown->caption || !has_tabs ? ws_draw_caption : ws_draw_timeline)(frame, layout->footer);
    for (size_t i = !has_tabs; i < 2; i++) {
        const float y = i == 0 ? layout->tabs.y : layout->footer.y;
        ws_draw_rule(frame->canvas, (ws_point){0, y}, (ws_point){frame->canvas->bounds.width, y},
                     frame->theme->rule);
    }
    if (frame->tooltip.text[0] && !shown->slide)
        draw_tooltip(frame);
}

void ws_draw_window(ws_canvas *canvas, const ws_frame_content *shown, ws_feedback *feedback) {
    const ws_frame_layout layout = ws_lay_out(canvas->bounds, ws_side_count(shown->selection),
                                              shown->presents || shown->slide);
    *feedback = (ws_feedback){.stage = layout.body, .zoom_area = shown->stages->zoom_area};
    ws_frame frame = {.canvas = canvas,
                      .theme = &canvas->theme,
                      .shown = shown,
                      .feedback = feedback,
                      .playback = &shown->playbacks[0],
                      .task = &shown->selection->task,
                      .pointer = shown->overlay ? WS_NOWHERE : shown->pointer,
                      .tooltip = shown->overlay ? (ws_label){""} : shown->stages->tooltip,
                      .tab_padding = canvas->bounds.width < 1100 ? 6 : 10,
                      .tab_style = canvas->bounds.width < 1000 ? WS_SMALL : WS_BODY};
    if (shown->held)
        draw_held(&frame);
    else
        draw_scene(&frame, &layout);
    frame.pointer = shown->pointer;
    static void (*const overlays[])(ws_frame *) = {[WS_OVERLAY_HELP] = ws_draw_help,
                                                   [WS_OVERLAY_PERFORMANCE] = ws_draw_performance,
                                                   [WS_OVERLAY_RATES] = ws_draw_rates,
                                                   [WS_OVERLAY_SETTINGS] = ws_draw_settings};
    if (shown->overlay)
        overlays[shown->overlay](&frame);
    if (shown->notice)
        draw_notice(&frame, feedback->stage);
    ws_canvas_flush(canvas);
}
