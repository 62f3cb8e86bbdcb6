// The words and figures beside the stage.
#include "ui/frame/frame.h"

#include "base/number.h"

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

static ws_label step_counter(const ws_playback *playback) {
    const ws_job *job = playback->job;
    const bool has_passes = !playback->script && !job->problem->task.workload->uses_opencl &&
                            job->plan.step_count == job->plan.run_length;
    return ws_format("%s %zu of %zu", has_passes ? "pass" : "step", ws_timeline_done(playback),
                     ws_timeline_length(playback));
}

static void draw_explanation(ws_frame *frame, ws_rect area, ws_label label, ws_label detail,
                             ws_label sentence) {
    ws_canvas *canvas = frame->canvas;
    ws_draw_paragraph(canvas, &area, WS_STRONG, frame->theme->text, label.text);
    ws_draw_text_in(canvas, ws_cut_top(&area, 20), WS_LEFT, WS_MONO_SMALL, frame->theme->muted,
                    detail.text);
    ws_cut_top(&area, 4);
    const bool roomy =
        ws_paragraph_height(canvas, area.width, WS_BODY, sentence.text) <= area.height;
    ws_draw_paragraph(canvas, &area, roomy ? WS_BODY : WS_SMALL, ws_fade(frame->theme->text, 0.85f),
                      sentence.text);
}

static void draw_step(ws_frame *frame, ws_rect area) {
    ws_canvas *canvas = frame->canvas;
    const ws_playback *playback = frame->playback;
    const ws_job *job = playback->job;
    const ws_rect counter = ws_cut_top(&area, 20);
    ws_draw_text_in(canvas, counter, WS_LEFT, WS_MONO_SMALL, frame->theme->accent,
                    step_counter(playback).text);
    if (!playback->measured)
        return;
    if (playback->script && playback->script->count == 0 && job->plan.step_count > 0) {
        ws_draw_paragraph(canvas, &area, WS_STRONG, frame->theme->text, "An idle warp");
        ws_draw_paragraph(canvas, &area, WS_BODY, frame->theme->muted,
                          "It touches no memory. Click another group or lane to follow that.");
        return;
    }
    if (ws_timeline_done(playback) == 0) {
        ws_draw_paragraph(canvas, &area, WS_STRONG, frame->theme->text, "The input");
        ws_draw_paragraph(canvas, &area, WS_BODY, frame->theme->muted,
                          job->plan.step_count
                              ? "Nothing has run yet. Space plays, and the arrow keys step."
                              : "It is too short to need a single pass.");
        return;
    }
    if (playback->script) {
        const ws_cue cue = playback->script->cues[playback->cues_done - 1];
        draw_explanation(frame, area, ws_cue_label(cue), ws_cue_place(playback->script, cue),
                         ws_cue_sentence(cue));
        return;
    }
    const ws_pass *pass = ws_step_dispatch(&job->plan, playback->done - 1);
    const uint64_t groups = pass->groups[0] * pass->groups[1];
    const ws_step info = job->plan.steps[playback->done - 1];
    if (!job->runner.is_held)
        ws_draw_text_in(canvas, counter, WS_RIGHT, WS_MONO_SMALL, frame->theme->text,
                        ws_format_seconds(playback->step_seconds[playback->done - 1]).text);
    draw_explanation(frame, area, info.label,
                     ws_format("%s work group%s of %s", ws_format_count(groups).text,
                               groups == 1 ? "" : "s",
                               ws_format_count(pass->group_size[0] * pass->group_size[1]).text),
                     info.sentence);
}

static ws_label time_of(const ws_measurement *measured) {
    return measured->iterations > 0 ? ws_format_seconds(measured->seconds) : ws_format("not run");
}

// Returns its width.
static float draw_verdict_badge(ws_frame *frame, ws_point at, const ws_verdict *verdict) {
    ws_canvas *canvas = frame->canvas;
    const ws_colour colour = verdict->correct ? frame->theme->good : frame->theme->bad;
    const float x = at.x + 8, y = at.y;
    ws_draw_disc(canvas, (ws_point){x, y}, 8, colour);
    const ws_point tick[] = {{x - 4, y}, {x - 1, y + 3}, {x - 1, y + 3}, {x + 4, y - 3}};
    const ws_point cross[] = {{x - 3, y - 3}, {x + 3, y + 3}, {x - 3, y + 3}, {x + 3, y - 3}};
    const ws_point *strokes = verdict->correct ? tick : cross;
    for (size_t i = 0; i < 4; i += 2)
        ws_draw_line(canvas, strokes[i], strokes[i + 1], 2, frame->theme->ground);
    return 24 + ws_draw_text(canvas, (ws_point){at.x + 24, y}, WS_LEFT, WS_STRONG, colour,
                             verdict->correct ? "Verified" : "Wrong");
}

static void draw_result(ws_frame *frame, ws_rect area) {
    const ws_measurement *measured = &frame->playback->measurement;
    const ws_record *host = frame->scene->host;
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
    ws_label name = ws_format("against %s", host ? host->method->name : "the host");
    ws_label figure = ws_format("not timed");
    if (host && host->measurement.seconds > 0 && measured->seconds > 0) {
        const double ratio = host->measurement.seconds / measured->seconds;
        figure = ws_format("%s%s× %s", host->measurement.is_estimate ? "≈" : "",
                           ws_format_figure(ratio < 1 ? 1 / ratio : ratio).text,
                           ratio < 1 ? "slower" : "faster");
    }
    if (host && host->measurement.is_estimate)
        name = ws_format("%s, estimated", host->method->name);
    draw_pair(frame, ws_cut_top(&area, 20), name.text, figure.text);
    ws_cut_top(&area, 8);
    draw_verdict_badge(frame, (ws_point){area.x, ws_centre(ws_cut_top(&area, 24)).y},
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
        ws_draw_text_in(frame->canvas, area, WS_LEFT, WS_MONO, frame->theme->muted,
                        input_name(task).text);
    } else {
        ws_rect buttons = ws_cut_right(&row, 2 * ws_frame_tab_width(frame, "↑", ""));
        ws_frame_tab(frame, &buttons, "↓", "", false, (ws_action){WS_DO_RESIZE, -1});
        ws_frame_tab(frame, &buttons, "↑", "", false, (ws_action){WS_DO_RESIZE, 1});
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

ws_label ws_footnote(const ws_job *job) {
    const ws_problem *problem = job->problem;
    const ws_bridge *bridge = &problem->machine->bridge;
    if (job->caveat.text[0]) // it matters more than the rest, and there is room for only one
        return ws_format("Note: %s", job->caveat.text);
    ws_label note = problem->note;
    if (job->note.text[0])
        ws_label_append(&note, "%sNote: %s", note.text[0] ? ". " : "", job->note.text);
    if (problem->task.workload->uses_opencl)
        ws_label_append(&note, "%s%s: %s.", note.text[0] ? ". " : "",
                        bridge->shared ? "Shared with GL" : "Copied to GL", bridge->reason.text);
    return note;
}

void ws_draw_panel(ws_frame *frame, ws_rect area) {
    ws_canvas *canvas = frame->canvas;
    const ws_method *method = frame->scene->selection->method;
    const ws_verdict *verdict = &frame->playback->measurement.verdict;
    const float gap = area.height > 500 ? 12 : 5;
    const ws_label note = frame->scene->footnote;
    if (note.text[0] && area.height > 400) {
        ws_rect room =
            ws_cut_bottom(&area, ws_paragraph_height(canvas, area.width, WS_SMALL, note.text) + 4);
        ws_cut_top(&room, 3);
        ws_draw_paragraph(canvas, &room, WS_SMALL, ws_fade(frame->theme->muted, 0.8f), note.text);
    }
    const bool title_fits = ws_text_width(canvas, WS_TITLE, method->title) <= area.width;
    ws_draw_text_in(canvas, ws_cut_top(&area, 32), WS_LEFT, title_fits ? WS_TITLE : WS_STRONG,
                    frame->theme->text, method->title);
    if (area.height > 440)
        ws_draw_paragraph(canvas, &area, WS_SMALL, frame->theme->muted, method->summary);
    ws_cut_top(&area, 4);
    draw_input_controls(frame, ws_cut_top(&area, 56));
    draw_rule_below(frame, &area, gap);

    const float message =
        fminf(ws_paragraph_height(canvas, area.width, WS_SMALL, verdict->message.text), 112);
    ws_rect result = ws_cut_bottom(&area, 105 + 2 * gap + message);
    if (frame->playback->job)
        draw_step(frame, area);
    draw_rule_below(frame, &result, gap);
    if (frame->playback->measured)
        draw_result(frame, result);
}

void ws_draw_race_title(ws_frame *frame, ws_rect area, size_t contender) {
    ws_canvas *canvas = frame->canvas;
    const ws_selection *selection = frame->scene->selection;
    const ws_playback *playback = &frame->scene->playbacks[contender];
    const ws_playback *other = &frame->scene->playbacks[1 - contender];
    const ws_job *job = playback->job;
    ws_rect top = ws_cut_top(&area, 32), bottom = ws_cut_top(&area, 24);
    if (playback->measured && other->measured) {
        const double seconds = playback->measurement.seconds;
        const bool finished =
            ws_timeline_done(playback) == ws_timeline_length(playback) && playback->phase >= 1;
        const bool wins = finished && playback->measurement.verdict.correct &&
                          seconds < other->measurement.seconds;
        const ws_label time = time_of(&playback->measurement);
        ws_draw_text_in(canvas, ws_cut_right(&top, ws_text_width(canvas, WS_FIGURE, time.text) + 8),
                        WS_RIGHT, WS_FIGURE, wins ? frame->theme->accent : frame->theme->text,
                        time.text);
        ws_label status = step_counter(playback);
        if (finished)
            ws_cut_left(&bottom,
                        12 + draw_verdict_badge(frame, (ws_point){bottom.x, ws_centre(bottom).y},
                                                &playback->measurement.verdict));
        else if (playback->script && playback->cues_done > 0)
            ws_label_append(&status, " · %s",
                            ws_cue_label(playback->script->cues[playback->cues_done - 1]).text);
        else if (!playback->script && playback->done > 0)
            ws_label_append(&status, " · %s", job->plan.steps[playback->done - 1].label.text);
        if (wins && seconds > 0)
            ws_label_append(&status, " · %s× faster",
                            ws_format_figure(other->measurement.seconds / seconds).text);
        ws_draw_text_in(canvas, bottom, WS_LEFT, WS_MONO_SMALL, frame->theme->muted, status.text);
    }
    ws_draw_text_in(canvas, top, WS_LEFT, WS_TITLE, frame->theme->text,
                    (contender == 0 ? selection->method : selection->rival)->title);
}
