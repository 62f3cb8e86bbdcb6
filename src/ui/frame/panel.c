// The words and figures beside the stage.
#include "ui/frame/frame.h"

#include <ctype.h>

static void draw_rule_below(ws_frame *frame, ws_rect *area, float gap) {
    const float y = ws_centre(ws_cut_top(area, 2 * gap)).y;
    ws_draw_rule(frame->canvas, (ws_point){area->x, y}, (ws_point){ws_right(*area), y},
                 frame->theme->rule);
}

static void draw_pair(ws_frame *frame, ws_rect row, const char *name, const char *figure) {
    ws_draw_text_in(frame->canvas, row, WS_LEFT, WS_SMALL, frame->theme->muted, name);
    ws_cut_left(&row, ws_text_width(frame->canvas, WS_SMALL, name) + 8);
    ws_draw_text_in(frame->canvas, row, WS_RIGHT, WS_MONO, frame->theme->text, figure);
}

static ws_label time_of(const ws_measurement *measured) {
    return measured->iterations > 0 ? ws_format_seconds(measured->seconds) : ws_format("not run");
}

float ws_draw_verdict_badge(ws_frame *frame, ws_point at, const ws_verdict *verdict) {
    ws_canvas *canvas = frame->canvas;
    const ws_colour colour = !verdict->correct                    ? frame->theme->bad
                             : verdict->assurance == WS_UNCHECKED ? frame->theme->muted
                                                                  : frame->theme->good;
    ws_label word = ws_format("%s", ws_verdict_word(verdict));
    for (char *letter = word.text; *letter; letter++)
        *letter = (char)(letter == word.text ? toupper(*letter) : tolower(*letter));
    const float x = at.x + 8, y = at.y;
    ws_draw_disc(canvas, (ws_point){x, y}, 8, colour);
    const ws_point tick[] = {{x - 4, y}, {x - 1, y + 3}, {x - 1, y + 3}, {x + 4, y - 3}};
    const ws_point cross[] = {{x - 3, y - 3}, {x + 3, y + 3}, {x - 3, y + 3}, {x + 3, y - 3}};
    const ws_point *strokes = verdict->correct ? tick : cross;
    for (size_t i = 0; i < 4; i += 2)
        ws_draw_line(canvas, strokes[i], strokes[i + 1], 2, frame->theme->ground);
    return 24 +
           ws_draw_text(canvas, (ws_point){at.x + 24, y}, WS_LEFT, WS_STRONG, colour, word.text);
}

// The likely reason why the method is slower than the host, or an empty label if it is not slower.
static ws_label why_it_loses(const ws_frame *frame) {
    // A pass that takes less than this is mostly the driver's own work.
    const double launch_seconds = 150e-6;
    const ws_measurement *measured = &frame->playback->measurement;
    const ws_record *host = frame->shown->host;
    if (!frame->playback->measured || !measured->verdict.correct || !host ||
        measured->seconds <= host->measurement.seconds)
        return (ws_label){""};
    const ws_job *job = frame->playback->job;
    const size_t passes = WS_MAX(job->plan.run_length, 1);
    ws_label why = ws_format(
        "%s", job->problem->on_gpu ? "This method leaves the GPU waiting for memory, or idle."
                                   : "This device is the host's own processor, behind a driver.");
    if (measured->seconds < launch_seconds * (double)passes)
        why = ws_format("So little work cannot repay starting %s.",
                        passes == 1 ? "a pass" : ws_format("%zu passes", passes).text);
    const ws_crossover *crossover = &frame->shown->facts->crossover;
    if (crossover->kind == WS_CROSSOVER_FOUND)
        ws_label_append(&why, " In a quick trial it first won at %s.", crossover->size.text);
    else if (crossover->kind == WS_CROSSOVER_NONE)
        ws_label_append(&why, " It still lost at %s%s.", crossover->size.text,
                        job->problem->on_gpu ? "" : ", with no GPU here");
    return why;
}

static void draw_result(ws_frame *frame, ws_rect area, const char *why) {
    const ws_measurement *measured = &frame->playback->measurement;
    const ws_record *host = frame->shown->host;
    const ws_rect headline = ws_cut_top(&area, 32);
    ws_draw_text_in(frame->canvas, headline, WS_LEFT, WS_SMALL, frame->theme->muted,
                    "at full speed");
    ws_draw_text_in(frame->canvas, headline, WS_RIGHT, WS_FIGURE, frame->theme->text,
                    time_of(measured).text);
    draw_pair(
        frame, ws_cut_top(&area, 20), "rate",
        measured->iterations > 0
            ? ws_format_rate(ws_measurement_rate(measured), frame->task->workload->things).text
            : "not timed");
    ws_label name = ws_format("against %s", host ? host->name.text : "the host");
    ws_label figure = ws_format("not timed");
    if (host && host->measurement.seconds > 0 && measured->seconds > 0) {
        const double ratio = host->measurement.seconds / measured->seconds;
        figure = ws_format("%s%s× %s", host->measurement.is_estimate ? "≈" : "",
                           ws_format_figure(ratio < 1 ? 1 / ratio : ratio).text,
                           ratio < 1 ? "slower" : "faster");
    }
    if (host && host->measurement.is_estimate)
        name = ws_format("%s, estimated", host->name.text);
    const ws_rect against = ws_cut_top(&area, 20);
    if (!frame->task->workload->path)
        draw_pair(frame, against, name.text, figure.text);
    ws_draw_paragraph(frame->canvas, &area, WS_SMALL, frame->theme->muted, why);
    ws_cut_top(&area, 4);
    ws_draw_verdict_badge(frame, (ws_point){area.x, ws_centre(ws_cut_top(&area, 24)).y},
                          &measured->verdict);
    ws_draw_paragraph(frame->canvas, &area, WS_SMALL,
                      measured->verdict.correct ? frame->theme->muted : frame->theme->bad,
                      measured->verdict.message.text);
}

static ws_label input_name(const ws_task *task) {
    if (task->files.count > 0)
        return ws_format("%s", task->files.inputs[0].name);
    return ws_option_text(&task->workload->options[0], ws_task_value(task, 0));
}

static void draw_input_controls(ws_frame *frame, ws_rect area) {
    const ws_task *task = frame->task;
    ws_rect row = ws_cut_top(&area, 28);
    if (task->files.count) {
        ws_draw_text_start(frame->canvas, area, WS_LEFT, WS_MONO, frame->theme->muted,
                           input_name(task).text);
    } else {
        ws_frame_last_tab(frame, &row, "↑", "", false, (ws_action){WS_DO_RESIZE, 1});
        ws_frame_last_tab(frame, &row, "↓", "", false, (ws_action){WS_DO_RESIZE, -1});
        const float padding = ws_frame_tab_width(frame, "", "") / 2;
        area = ws_inset(area, -padding, 0);
        ws_frame_tab(frame, &area, "D", input_name(task).text, false,
                     (ws_action){WS_DO_NEXT_PATTERN, 0});
        const ws_label seed = ws_format("seed %s", ws_format_count(task->seed).text);
        ws_frame_tab(frame, &area, "R",
                     ws_frame_tab_width(frame, "R", seed.text) <= area.width ? seed.text : "seed",
                     false, (ws_action){WS_DO_RESEED, 0});
    }
    ws_draw_text_in(frame->canvas, row, WS_LEFT, WS_MONO, frame->theme->text,
                    ws_task_size_label(task).text);
}

static float small_height(ws_frame *frame, ws_rect area, const char *text) {
    return ws_paragraph_height(frame->canvas, area.width, WS_SMALL, text);
}

void ws_draw_panel(ws_frame *frame, ws_rect area, bool explains_step) {
    ws_canvas *canvas = frame->canvas;
    const ws_method *method = frame->shown->selection->method;
    const ws_verdict *verdict = &frame->playback->measurement.verdict;
    const ws_label note = frame->shown->facts->footnote, why = why_it_loses(frame);
    const float gap = explains_step ? 10 : 4;
    ws_rect foot =
        ws_cut_bottom(&area, note.text[0] ? small_height(frame, area, note.text) + 4 : 0);
    ws_cut_top(&foot, 3);
    ws_draw_paragraph(canvas, &foot, WS_SMALL, ws_fade(frame->theme->muted, 0.8f), note.text);
    ws_rect result = ws_cut_bottom(&area, 101 + 2 * gap + small_height(frame, area, why.text) +
                                              small_height(frame, area, verdict->message.text));

    const bool title_fits = ws_text_width(canvas, WS_TITLE, method->title) <= area.width;
    ws_draw_text_start(canvas, ws_cut_top(&area, 32), WS_LEFT, title_fits ? WS_TITLE : WS_STRONG,
                       frame->theme->text, method->title);
    // What is wrong matters more than the summary.
    if (verdict->correct ||
        small_height(frame, area, method->summary) + (explains_step ? 220.0f : 56.0f) <=
            area.height)
        ws_draw_paragraph(canvas, &area, WS_SMALL, frame->theme->muted, method->summary);
    draw_input_controls(frame, ws_cut_top(&area, 56));
    if (explains_step)
        draw_rule_below(frame, &area, gap);
    if (explains_step && frame->playback->job)
        ws_draw_step(frame, area);
    draw_rule_below(frame, &result, gap);
    if (frame->playback->measured)
        draw_result(frame, result, why.text);
}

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

void ws_draw_race_title(ws_frame *frame, ws_rect area, size_t side) {
    ws_canvas *canvas = frame->canvas;
    const ws_theme *theme = frame->theme;
    const ws_selection *selection = frame->shown->selection;
    const ws_playback *playback = &frame->shown->playbacks[side];
    const ws_playback *other = &frame->shown->playbacks[1 - side];
    ws_rect top = ws_cut_top(&area, area.height > 50 ? 32 : 26), bottom = ws_cut_top(&area, 24);
    if (playback->measured && other->measured) {
        const bool finished =
            ws_timeline_done(playback) == ws_timeline_length(playback) && playback->phase >= 1;
        bool wins = false;
        const ws_label status =
            finished ? race_outcome(&playback->measurement, &other->measurement, &wins)
                     : ws_step_counter(playback);
        const ws_label time = time_of(&playback->measurement);
        ws_draw_text_in(canvas, ws_cut_right(&top, ws_text_width(canvas, WS_FIGURE, time.text) + 8),
                        WS_RIGHT, WS_FIGURE, wins ? theme->accent : theme->text, time.text);
        ws_draw_text_in(
            canvas, ws_cut_right(&bottom, ws_text_width(canvas, WS_MONO_SMALL, status.text) + 8),
            WS_RIGHT, WS_MONO_SMALL, wins ? theme->accent : theme->muted, status.text);
        if (finished)
            ws_cut_left(&bottom,
                        12 + ws_draw_verdict_badge(frame, (ws_point){bottom.x, ws_centre(bottom).y},
                                                   &playback->measurement.verdict));
    }
    ws_draw_text_start(canvas, bottom, WS_LEFT, WS_MONO, theme->accent,
                       ws_side_settings(selection, side).text);
    const char *title = (side == 0 ? selection->method : selection->rival)->title;
    ws_draw_text_start(canvas, top, WS_LEFT,
                       ws_text_width(canvas, WS_TITLE, title) <= top.width ? WS_TITLE : WS_STRONG,
                       theme->text, title);
}
