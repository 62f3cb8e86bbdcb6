// The name and the figures above each side of a race.
#include "ui/frame/frame.h"

// Times that differ by less than their own spread decide nothing.
static ws_label race_outcome(const ws_measurement *own, const ws_measurement *other, bool *wins) {
    const double lead = other->seconds / fmax(own->seconds, 1e-15);
    const double doubt =
        1 + fmax((own->spread + other->spread) / 2, own->iterations > 1 ? 0.02 : 0.1);
    *wins = own->verdict.correct && lead > doubt;
    if (*wins)
        return ws_format("%s× faster", ws_format_figure(lead).text);
    return ws_format("%s",
                     own->verdict.correct && lead > 1 / doubt ? "level, within the noise" : "");
}

static void draw_last(ws_frame *frame, ws_rect *row, ws_style style, bool is_ahead,
                      ws_colour colour, const char *text) {
    ws_draw_text_in(frame->canvas, ws_cut_right(row, ws_text_width(frame->canvas, style, text) + 8),
                    WS_RIGHT, style, is_ahead ? frame->theme->accent : colour, text);
}

// Draws one count, in the accent colour if it is clearly less than the other side's.
static void draw_count(ws_frame *frame, ws_rect *row, ws_style style, size_t side, ws_count count) {
    const ws_playback *own = &frame->shown->playbacks[side];
    const ws_playback *other = &frame->shown->playbacks[1 - side];
    const bool is_ahead = ws_is_counted(own) && ws_is_counted(other) &&
                          own->measurement.verdict.correct &&
                          8 * ws_count_of(own, count) < 7 * ws_count_of(other, count);
    draw_last(frame, row, WS_SMALL, false, frame->theme->muted, ws_count_names[count]);
    draw_last(frame, row, style, is_ahead, frame->theme->text, ws_count_label(own, count).text);
}

// Returns whether the counts lead, as they do at a toy size, where a time is mostly the driver's.
static bool draw_counts(ws_frame *frame, ws_rect *top, ws_rect row, size_t side) {
    if (!frame->shown->playbacks[0].is_toy || !frame->shown->playbacks[1].is_toy)
        return false;
    draw_count(frame, top, WS_FIGURE, side, WS_COUNT_STEPS);
    const ws_style style = row.width < 480 ? WS_MONO_SMALL : WS_MONO;
    for (ws_count count = WS_COUNT_SECTORS; count > WS_COUNT_STEPS; count--)
        draw_count(frame, &row, style, side, count);
    return true;
}

// What is left of `top` and `bottom` is free for words.
static void draw_figures(ws_frame *frame, ws_rect *top, ws_rect middle, ws_rect *bottom,
                         size_t side) {
    const ws_playback *own = &frame->shown->playbacks[side];
    const ws_measurement *measured = &own->measurement;
    const bool is_finished = ws_timeline_done(own) == ws_timeline_length(own) && own->phase >= 1;
    bool wins = false;
    const ws_label status =
        is_finished ? race_outcome(measured, &frame->shown->playbacks[1 - side].measurement, &wins)
                    : ws_step_counter(own);
    const ws_label time = ws_time_label(measured);
    if (draw_counts(frame, top, middle, side)) {
        draw_last(frame, bottom, WS_MONO_SMALL, false, frame->theme->muted,
                  ws_format("%s%s", status.text[0] ? "· " : "", time.text).text);
        wins = false;
    } else {
        draw_last(frame, top, WS_FIGURE, wins, frame->theme->text, time.text);
        if (measured->iterations > 0)
            draw_last(
                frame, &middle, WS_MONO, false, frame->theme->text,
                ws_format_rate(ws_measurement_rate(measured), frame->task->workload->things).text);
    }
    draw_last(frame, bottom, WS_MONO_SMALL, wins, frame->theme->muted, status.text);
    if (is_finished)
        ws_cut_left(bottom,
                    12 + ws_draw_verdict_badge(frame, (ws_point){bottom->x, ws_centre(*bottom).y},
                                               &measured->verdict));
}

void ws_draw_race_title(ws_frame *frame, ws_rect area, size_t side) {
    ws_canvas *canvas = frame->canvas;
    const ws_selection *selection = frame->shown->selection;
    ws_rect top = ws_cut_top(&area, area.height > 70 ? 32 : 26);
    const ws_rect middle = ws_cut_top(&area, 18);
    ws_rect bottom = ws_cut_top(&area, 22);
    if (frame->shown->playbacks[0].measured && frame->shown->playbacks[1].measured)
        draw_figures(frame, &top, middle, &bottom, side);
    ws_draw_text_start(canvas, bottom, WS_LEFT, WS_MONO, frame->theme->accent,
                       ws_side_settings(selection, side).text);
    const char *title = (side == 0 ? selection->method : selection->rival)->title;
    ws_draw_text_start(canvas, top, WS_LEFT,
                       ws_text_width(canvas, WS_TITLE, title) <= top.width ? WS_TITLE : WS_STRONG,
                       frame->theme->text, title);
}
