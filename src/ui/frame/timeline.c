// The transport buttons, and one block per step, as tall as its time.
#include "ui/frame/frame.h"

typedef enum icon { START, BACK, PLAY, PAUSE, FORWARD, END } icon;

static void draw_chevron(ws_canvas *canvas, ws_point at, float direction, ws_colour colour) {
    const ws_point tip = {at.x + 3 * direction, at.y};
    for (int side = -1; side <= 1; side += 2)
        ws_draw_line(canvas, (ws_point){at.x - 2 * direction, at.y + 5 * (float)side}, tip, 2,
                     colour);
}

static void draw_icon(ws_canvas *canvas, icon kind, ws_point at, ws_colour colour) {
    if (kind == PLAY) {
        const ws_point corners[] = {
            {at.x - 3, at.y - 5}, {at.x + 5.5f, at.y}, {at.x - 3, at.y + 5}};
        ws_draw_triangle(canvas, corners[0], corners[1], corners[2], colour);
        for (size_t i = 0; i < 3; i++) // for smooth edges
            ws_draw_line(canvas, corners[i], corners[(i + 1) % 3], 1.5f, colour);
    } else if (kind == PAUSE) {
        ws_draw_rect(canvas, (ws_rect){at.x - 5, at.y - 6, 3, 12}, 1, colour);
        ws_draw_rect(canvas, (ws_rect){at.x + 2, at.y - 6, 3, 12}, 1, colour);
    } else {
        const float direction = kind < PLAY ? -1 : 1,
                    bar = kind == START || kind == END ? direction : 0;
        draw_chevron(canvas, (ws_point){at.x - 2 * bar, at.y}, direction, colour);
        if (bar != 0)
            ws_draw_rect(canvas, (ws_rect){at.x + 5 * bar - 1, at.y - 6, 2, 12}, 0, colour);
    }
}

static void draw_transport(ws_frame *frame, ws_rect *area) {
    const struct {
        icon icon;
        ws_action action;
    } buttons[] = {{START, {WS_DO_SEEK, 0}},
                   {BACK, {WS_DO_STEP, -1}},
                   {frame->shown->playing ? PAUSE : PLAY, {WS_DO_PLAY, 0}},
                   {FORWARD, {WS_DO_STEP, 1}},
                   {END, {WS_DO_SEEK, 1}}};
    for (size_t i = 0; i < WS_COUNT(buttons); i++) {
        const bool is_main = buttons[i].action.kind == WS_DO_PLAY;
        const ws_rect button =
            ws_canvas_snap(frame->canvas, ws_inset(ws_cut_left(area, is_main ? 40 : 28), 0,
                                                   area->height / 2 - 16));
        const bool hovered = ws_frame_button(frame, button, buttons[i].action);
        if (is_main || hovered)
            ws_draw_disc(frame->canvas, ws_centre(button), is_main ? 16 : 14,
                         is_main ? frame->theme->accent : frame->theme->surface);
        draw_icon(frame->canvas, buttons[i].icon, ws_centre(button),
                  is_main ? frame->theme->ground : frame->theme->muted);
    }
}

static void draw_shortcuts(ws_frame *frame, ws_rect *area) {
    const ws_frame_content *shown = frame->shown;
    const bool roomy = area->width > 900, is_race = shown->selection->rival != NULL;
    ws_frame_last_tab(frame, area, "H", "Help", false, (ws_action){WS_DO_OVERLAY, WS_OVERLAY_HELP});
    ws_frame_last_tab(frame, area, "P", roomy ? "Performance" : "Times", false,
                      (ws_action){WS_DO_OVERLAY, WS_OVERLAY_PERFORMANCE});
    ws_frame_last_tab(frame, area, "S", "Settings", false,
                      (ws_action){WS_DO_OVERLAY, WS_OVERLAY_SETTINGS});
    if (is_race)
        ws_frame_last_tab(frame, area, "X", "Stop", true, (ws_action){WS_DO_STOP_RACE, 0});
    ws_frame_last_tab(frame, area, "V", is_race ? "Next" : "Race", false,
                      (ws_action){WS_DO_RACE, 0});
    ws_frame_last_tab(frame, area, "]", "", false, (ws_action){WS_DO_SPEED, 1});
    const ws_label speed = shown->speed < 1 ? ws_format("1/%.0f×", 1 / shown->speed)
                                            : ws_format("%.0f×", shown->speed);
    ws_draw_text_in(frame->canvas, ws_cut_right(area, 36), WS_MIDDLE, WS_MONO_SMALL,
                    frame->theme->text, speed.text);
    ws_frame_last_tab(frame, area, "[", "", false, (ws_action){WS_DO_SPEED, -1});
}

static void draw_block(ws_frame *frame, const ws_playback *playback, size_t step, ws_rect slot,
                       float share) {
    const ws_theme *theme = frame->theme;
    ws_colour colour = step + 1 < playback->done ? theme->muted : theme->rule;
    if (step + 1 == playback->done)
        colour = theme->accent;
    if (ws_contains(ws_inset(slot, 0, -2), frame->pointer)) {
        const ws_job *job = playback->job;
        frame->tooltip = ws_format("%zu: %s, %s", step + 1, job->plan.steps[step].label.text,
                                   ws_step_time(playback, step).text);
        colour = theme->text;
    }
    ws_rect block = ws_cut_bottom(&slot, fmaxf(slot.height * share, 2));
    if (block.width >= 3)
        block.width -= block.width >= 10 ? 2 : 1;
    ws_draw_rect(frame->canvas, block.width >= 1 ? ws_canvas_snap(frame->canvas, block) : block, 0,
                 colour);
}

static void draw_steps(ws_frame *frame, ws_rect area) {
    const ws_playback *playback = frame->playback;
    const size_t count = playback->job->plan.step_count;
    double longest = 1e-12;
    for (size_t i = 0; i < count; i++)
        longest = fmax(longest, playback->step_seconds[i]);
    for (size_t i = 0; i < count; i++) {
        const float width = area.width / (float)count;
        draw_block(frame, playback, i,
                   (ws_rect){area.x + (float)i * width, area.y, width, area.height},
                   (float)(playback->step_seconds[i] / longest));
    }
}

// An access is as tall as it is wasteful, and a barrier is a line.
static void draw_warp_steps(ws_frame *frame, const ws_playback *playback, ws_rect area) {
    const ws_warp_trace *warp = playback->warp;
    const ws_theme *theme = frame->theme;
    const float width = area.width / (float)WS_MAX(warp->count, 1);
    // Of a long trace only some steps are drawn: at most two to each unit of width.
    const size_t spacing = 1 + warp->count / (1 + (size_t)(2 * area.width));
    for (size_t i = 0; i < warp->count; i += spacing) {
        const double waste = ws_warp_step_waste(warp->steps[i]);
        ws_rect slot = {area.x + (float)i * width, area.y, fmaxf(width, 1), area.height};
        ws_colour colour = i + 1 < playback->warp_steps_done ? theme->muted : theme->rule;
        colour = i + 1 == playback->warp_steps_done ? theme->accent : colour;
        if (ws_contains(ws_inset(slot, 0, -2), frame->pointer)) {
            frame->tooltip = ws_warp_step_label(warp->steps[i]);
            colour = theme->text;
        }
        if (waste == 0)
            slot = ws_inset(slot, fmaxf(slot.width / 2 - 1, 0), 0);
        else
            slot = ws_inset(
                ws_cut_bottom(&slot, slot.height * fminf(0.3f + 0.14f * (float)log2(waste), 1)),
                width >= 4 ? 0.5f : 0, 0);
        ws_draw_block(frame->canvas, slot, 0, colour);
    }
}

static void draw_barrier_buttons(ws_frame *frame, ws_rect *area) {
    ws_cut_left(area, 4);
    ws_frame_tab(frame, area, "«", "", false, (ws_action){WS_DO_BARRIER, -1});
    ws_frame_tab(frame, area, "»", area->width > 500 ? "barrier" : "", false,
                 (ws_action){WS_DO_BARRIER, 1});
}

// In a race the timeline is device time, so each block is as wide as its step took.
static void draw_race(ws_frame *frame, ws_rect area) {
    const ws_playback *both = frame->shown->playbacks;
    const double longest = ws_race_seconds(both);
    for (size_t c = 0; c < 2; c++) {
        const ws_playback *playback = &both[c];
        ws_rect lane = {area.x, area.y + (float)c * (area.height / 2 + 2), area.width,
                        area.height / 2 - 2};
        for (size_t i = 0; i < playback->job->plan.step_count; i++)
            draw_block(
                frame, playback, i,
                ws_cut_left(&lane, area.width * (float)(playback->step_seconds[i] / longest)), 1);
    }
}

void ws_draw_timeline(ws_frame *frame, ws_rect area) {
    const ws_frame_content *shown = frame->shown;
    draw_transport(frame, &area);
    draw_shortcuts(frame, &area);
    const ws_playback *traced = &shown->playbacks[!shown->playbacks[0].warp];
    if (traced->warp)
        draw_barrier_buttons(frame, &area);
    const ws_rect track = ws_inset(area, 16, area.height > 60 ? 14 : 11);
    if (!ws_all_measured(shown->playbacks))
        return;
    frame->feedback->timeline = ws_inset(track, 0, -10);
    if (traced->warp)
        draw_warp_steps(frame, traced, track);
    else if (shown->selection->rival)
        draw_race(frame, track);
    else
        draw_steps(frame, track);
    const ws_rect rail =
        ws_canvas_snap(frame->canvas, (ws_rect){track.x, ws_bottom(track) + 3, track.width, 2});
    const float played = rail.width * (float)shown->progress;
    ws_draw_rect(frame->canvas, rail, 0, frame->theme->rule);
    ws_draw_rect(frame->canvas, (ws_rect){rail.x, rail.y, played, rail.height}, 0,
                 frame->theme->accent);
    ws_draw_disc(frame->canvas, (ws_point){rail.x + played, ws_centre(rail).y}, 4,
                 frame->theme->accent);
}
