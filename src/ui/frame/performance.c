// The rates of everything that the window has run, as bars.
#include "ui/frame/frame.h"

#include "base/number.h"

#include <string.h>

enum { ROW = 24, HEADING = 36 };

static bool same_problem(const ws_record *a, const ws_record *b) {
    return a->workload == b->workload && strcmp(a->problem.text, b->problem.text) == 0;
}

// The records of one problem are listed where the newest of them is.
static bool leads_group(const ws_scene *scene, size_t index) {
    for (size_t i = index + 1; i < scene->results->record_count; i++)
        if (same_problem(&scene->results->records[i], &scene->results->records[index]))
            return false;
    return true;
}

static void draw_row(ws_frame *frame, ws_rect row, const ws_record *record, double fastest,
                     double host) {
    const ws_theme *theme = frame->theme;
    const ws_measurement *measured = &record->measurement;
    const double rate = ws_measurement_rate(measured);
    const bool is_host = record->method->role == WS_ROLE_BASELINE;
    ws_colour colour = is_host ? theme->faint : theme->accent;
    if (!measured->verdict.correct)
        colour = theme->bad;
    ws_draw_text_in(frame->canvas, ws_cut_left(&row, 112), WS_LEFT, WS_BODY,
                    is_host ? theme->muted : theme->text,
                    ws_format("%s%s", record->method->name,
                              is_host ? (measured->is_estimate ? " (estimate)" : " (host)") : "")
                        .text);
    ws_label ratio =
        host > 0 ? ws_format("%s×", ws_format_figure(rate / host).text) : ws_format("-");
    ws_draw_text_in(frame->canvas, ws_cut_right(&row, 80), WS_RIGHT, WS_MONO,
                    is_host ? theme->muted : colour,
                    measured->verdict.correct ? ratio.text : "wrong");
    ws_draw_text_in(frame->canvas, ws_cut_right(&row, 128), WS_RIGHT, WS_MONO, theme->text,
                    ws_format_rate(rate, record->workload->things).text);
    ws_draw_text_in(frame->canvas, ws_cut_right(&row, 88), WS_RIGHT, WS_MONO, theme->muted,
                    ws_format("%s%s", measured->is_estimate ? "≈" : "",
                              ws_format_seconds(measured->seconds).text)
                        .text);
    row = ws_inset(row, 0, 6);
    row.width = fmaxf(row.width * (float)(rate / fastest), 2);
    ws_draw_rect(frame->canvas, ws_canvas_snap(frame->canvas, row), 2, colour);
}

static float group_height(const ws_scene *scene, const ws_record *leader) {
    float height = HEADING;
    for (size_t i = 0; i < scene->results->record_count; i++)
        height += same_problem(&scene->results->records[i], leader) ? ROW : 0;
    return height;
}

static void draw_group(ws_frame *frame, ws_rect area, const ws_record *leader) {
    const ws_record *begin = frame->scene->results->records,
                    *end = begin + frame->scene->results->record_count;
    double fastest = 1e-9, host = 0;
    for (const ws_record *record = begin; record < end; record++) {
        const double rate =
            same_problem(record, leader) ? ws_measurement_rate(&record->measurement) : 0;
        fastest = fmax(fastest, rate);
        host = fmax(host, record->method->role == WS_ROLE_BASELINE ? rate : 0);
    }
    ws_draw_text_in(frame->canvas, ws_cut_top(&area, HEADING - 8), WS_LEFT, WS_STRONG,
                    frame->theme->text,
                    ws_format("%s · %s", leader->workload->title, leader->problem.text).text);
    for (size_t i = 0; i < leader->workload->method_count; i++)
        for (const ws_record *record = begin; record < end; record++)
            if (same_problem(record, leader) && record->method == &leader->workload->methods[i])
                draw_row(frame, ws_cut_top(&area, ROW), record, fastest, host);
}

void ws_draw_performance(ws_frame *frame) {
    const ws_scene *scene = frame->scene;
    float height = 0;
    for (size_t i = 0; i < scene->results->record_count; i++)
        height += leads_group(scene, i) ? group_height(scene, &scene->results->records[i]) : 0;
    ws_rect inside = ws_frame_dialog(frame, 800, height + 8, "Performance so far");
    const ws_rect footer = ws_cut_bottom(&inside, 20);
    size_t left_out = 0;
    for (size_t i = scene->results->record_count; i-- > 0;) {
        const ws_record *leader = &scene->results->records[i];
        if (leads_group(scene, i) && group_height(scene, leader) <= inside.height + 8)
            draw_group(frame, ws_cut_top(&inside, group_height(scene, leader)), leader);
        else
            left_out += leads_group(scene, i);
    }
    ws_label note = ws_format("Longer is faster. F-keys add methods, and Up and Down add sizes.");
    if (left_out > 0)
        ws_label_append(&note, " %zu older inputs do not fit.", left_out);
    ws_draw_text_in(frame->canvas, footer, WS_LEFT, WS_SMALL, frame->theme->muted, note.text);
}
