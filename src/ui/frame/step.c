// What the current step does, in words.
#include "ui/frame/frame.h"

typedef struct explanation {
    ws_label label, detail, sentence, time;
} explanation;

ws_label ws_step_counter(const ws_playback *playback) {
    const ws_job *job = playback->job;
    const bool has_passes =
        !playback->warp && !ws_job_uses_opencl(job) && job->plan.step_count == job->plan.run_length;
    return ws_format("%s %zu of %zu", has_passes ? "pass" : "step", ws_timeline_done(playback),
                     ws_timeline_length(playback));
}

static explanation explain(const ws_playback *playback) {
    const ws_job *job = playback->job;
    if (playback->warp && playback->warp->count == 0 && job->plan.step_count > 0)
        return (explanation){
            {"An idle warp"},
            .sentence = {"It touches no memory. Click another group or lane to follow that."}};
    if (ws_timeline_done(playback) == 0)
        return (explanation){
            {"The input"},
            .sentence =
                ws_format("%s", job->plan.step_count
                                    ? "Nothing has run yet. Space plays, and the arrow keys step."
                                    : "It is too short to need a single pass.")};
    if (playback->warp) {
        const ws_warp_step step = playback->warp->steps[playback->warp_steps_done - 1];
        const ws_label finding = ws_warp_step_finding(playback->trace, step);
        return (explanation){ws_warp_step_label(step), ws_warp_step_place(playback->warp, step),
                             .sentence = finding.text[0] ? finding : ws_warp_step_sentence(step)};
    }
    const ws_pass *pass = ws_step_dispatch(&job->plan, playback->done - 1);
    const ws_step *step = &job->plan.steps[playback->done - 1];
    const uint64_t groups = step->groups ? step->groups : ws_volume(pass->groups);
    return (explanation){
        step->label,
        ws_format("%s of size %s", ws_counted(groups, "work group", "work groups").text,
                  ws_format_count(ws_volume(pass->group_size)).text),
        step->sentence,
        job->runner.must_not_run ? (ws_label){""} : ws_step_time(playback, playback->done - 1)};
}

void ws_draw_step(ws_frame *frame, ws_rect area) {
    ws_canvas *canvas = frame->canvas;
    const ws_theme *theme = frame->theme;
    const ws_rect counter = ws_cut_top(&area, 20);
    ws_draw_text_in(canvas, counter, WS_LEFT, WS_MONO_SMALL, theme->accent,
                    ws_step_counter(frame->playback).text);
    if (!frame->playback->measured)
        return;
    const explanation words = explain(frame->playback);
    ws_draw_text_in(canvas, counter, WS_RIGHT, WS_MONO_SMALL, theme->text, words.time.text);
    ws_draw_paragraph(canvas, &area, WS_STRONG, theme->text, words.label.text);
    ws_draw_paragraph(canvas, &area, WS_MONO_SMALL, theme->muted, words.detail.text);
    ws_cut_top(&area, 4);
    const bool roomy =
        ws_paragraph_height(canvas, area.width, WS_BODY, words.sentence.text) <= area.height;
    ws_draw_paragraph(canvas, &area, roomy ? WS_BODY : WS_SMALL, ws_fade(theme->text, 0.85f),
                      words.sentence.text);
}

// The label has the first line, and shares it with as many of the figures as fit.
void ws_draw_step_note(ws_frame *frame, ws_rect area, size_t side) {
    ws_canvas *canvas = frame->canvas;
    const ws_playback *playback = &frame->shown->playbacks[side];
    if (!playback->measured)
        return;
    const explanation words = explain(playback);
    ws_cut_top(&area, 3);
    ws_rect line = ws_cut_top(&area, 20);
    const bool is_race = frame->shown->selection->rival != NULL; // a race's titles count the steps
    const ws_label figures[] = {is_race ? (ws_label){""} : ws_step_counter(playback), words.time,
                                words.detail};
    ws_draw_text_in(canvas, line, WS_LEFT, WS_STRONG, frame->theme->text, words.label.text);
    ws_cut_left(&line, ws_text_width(canvas, WS_STRONG, words.label.text));
    for (size_t i = 0; i < WS_COUNT(figures); i++) {
        const float width = ws_text_width(canvas, WS_MONO_SMALL, figures[i].text) + 12;
        if (figures[i].text[0] && width <= line.width)
            ws_draw_text_in(canvas, ws_cut_right(&line, width), WS_RIGHT, WS_MONO_SMALL,
                            i == 0 ? frame->theme->accent : frame->theme->muted, figures[i].text);
    }
    ws_draw_paragraph(canvas, &area, WS_SMALL, ws_fade(frame->theme->text, 0.85f),
                      words.sentence.text);
}

ws_label ws_step_caption(const ws_frame *frame) {
    const ws_selection *selection = frame->shown->selection;
    if (!frame->playback->measured || selection->rival)
        return ws_format("%s", selection->rival ? "" : selection->method->title);
    const explanation words = explain(frame->playback);
    return ws_format("%s. %s", words.label.text, words.sentence.text);
}
