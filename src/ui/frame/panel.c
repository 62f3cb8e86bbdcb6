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

enum { ROW = 19, HEADLINE = 32 };

// The figures of a run. The first is the one that it leads with.
typedef struct figures {
    struct {
        ws_label name, value;
    } rows[7];
    size_t count;
} figures;

static void add_figure(figures *to, const char *name, ws_label value) {
    to->rows[to->count].name = ws_format("%s", name);
    to->rows[to->count++].value = value;
}

static ws_label rate_of(const ws_frame *frame, const ws_measurement *measured) {
    return measured->iterations > 0
               ? ws_format_rate(ws_measurement_rate(measured), frame->task->workload->things)
               : ws_format("not timed");
}

// A device that the host beats is mostly idle, or is the host. A ratio would teach nothing then, so
// the host's rate stands under the device's.
static void add_comparison(figures *to, const ws_frame *frame, const ws_measurement *own,
                           const ws_measurement *host) {
    if (!frame->shown->host || host->seconds <= 0 || own->seconds <= 0)
        return;
    const char *name = frame->shown->host->name.text, *about = host->is_estimate ? "≈" : "";
    if (host->seconds > own->seconds)
        add_figure(
            to, ws_format("against %s", name).text,
            ws_format("%s%s× faster", about, ws_format_figure(host->seconds / own->seconds).text));
    else
        add_figure(to, ws_format("%s, on the host", name).text,
                   ws_format("%s%s", about, rate_of(frame, host).text));
}

// A toy's time is mostly the driver's, so its counts lead. Speed is given at the largest size that
// has been timed.
static figures figures_of(const ws_frame *frame) {
    const ws_playback *playback = frame->playback;
    const ws_measurement *measured = &playback->measurement;
    const ws_size_times *large = &frame->shown->facts->largest;
    figures all = {0};
    for (ws_count count = WS_COUNT_STEPS; playback->is_toy && count <= WS_COUNT_SECTORS; count++)
        add_figure(&all, ws_count_names[count], ws_count_label(playback, count));
    add_figure(&all, playback->is_toy ? "time at this size" : "at full speed",
               ws_time_label(measured));
    if (!playback->is_toy)
        add_figure(&all, "rate", rate_of(frame, measured));
    if (large->own.iterations > 0) {
        add_figure(&all, ws_format("at %s", ws_size_label(large->size).text).text,
                   rate_of(frame, &large->own));
        add_comparison(&all, frame, &large->own, &large->host);
    } else if (!playback->is_toy && frame->shown->host) {
        add_comparison(&all, frame, measured, &frame->shown->host->measurement);
    }
    return all;
}

// The room does not depend on which figures have come, so that nothing moves when one does.
static float figures_height(const ws_playback *playback) {
    return HEADLINE + ROW * (playback->is_toy ? 6.0f : 3.0f);
}

static void draw_result(ws_frame *frame, ws_rect area) {
    const ws_verdict *verdict = &frame->playback->measurement.verdict;
    const figures all = figures_of(frame);
    ws_rect rows = ws_cut_top(&area, figures_height(frame->playback));
    const ws_rect headline = ws_cut_top(&rows, HEADLINE);
    ws_draw_text_in(frame->canvas, headline, WS_LEFT, WS_SMALL, frame->theme->muted,
                    all.rows[0].name.text);
    ws_draw_text_in(frame->canvas, headline, WS_RIGHT, WS_FIGURE, frame->theme->text,
                    all.rows[0].value.text);
    for (size_t i = 1; i < all.count; i++)
        draw_pair(frame, ws_cut_top(&rows, ROW), all.rows[i].name.text, all.rows[i].value.text);
    ws_cut_top(&area, 4);
    ws_draw_verdict_badge(frame, (ws_point){area.x, ws_centre(ws_cut_top(&area, 24)).y}, verdict);
    ws_draw_paragraph(frame->canvas, &area, WS_SMALL,
                      verdict->correct ? frame->theme->muted : frame->theme->bad,
                      verdict->message.text);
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
    const ws_label note = frame->shown->facts->footnote;
    const float gap = explains_step ? 10 : 4;
    ws_rect foot =
        ws_cut_bottom(&area, note.text[0] ? small_height(frame, area, note.text) + 4 : 0);
    ws_cut_top(&foot, 3);
    ws_draw_paragraph(canvas, &foot, WS_SMALL, ws_fade(frame->theme->muted, 0.8f), note.text);
    ws_rect result = ws_cut_bottom(&area, figures_height(frame->playback) + 29 + 2 * gap +
                                              small_height(frame, area, verdict->message.text));

    const bool title_fits = ws_text_width(canvas, WS_TITLE, method->title) <= area.width;
    ws_draw_text_start(canvas, ws_cut_top(&area, 32), WS_LEFT, title_fits ? WS_TITLE : WS_STRONG,
                       frame->theme->text, method->title);
    // The figures, the step and what is wrong all matter more than the summary.
    if (small_height(frame, area, method->summary) + (explains_step ? 200.0f : 56.0f) <=
        area.height)
        ws_draw_paragraph(canvas, &area, WS_SMALL, frame->theme->muted, method->summary);
    draw_input_controls(frame, ws_cut_top(&area, 56));
    if (explains_step)
        draw_rule_below(frame, &area, gap);
    if (explains_step && frame->playback->job)
        ws_draw_step(frame, area);
    draw_rule_below(frame, &result, gap);
    if (frame->playback->measured)
        draw_result(frame, result);
}
