// The list of keys. Its rows can be clicked.
#include "ui/frame/frame.h"

static const struct {
    const char *keys, *meaning;
    ws_action action;
} rows[] = {
    {"Digits, Tab", "workload", {WS_DO_NEXT_WORKLOAD, 0}},
    {"F-keys", "method", {0}},
    {"Shift+F-keys", "view", {0}},
    {"Up, Down", "double, halve the size", {0}},
    {"R", "new seed", {WS_DO_RESEED, 0}},
    {"D", "next kind of input", {WS_DO_NEXT_PATTERN, 0}},
    {"V", "race against another method", {WS_DO_RACE, 0}},
    {"X", "stop racing", {WS_DO_STOP_RACE, 0}},
    {"S", "all settings, and any rival", {WS_DO_OVERLAY, WS_OVERLAY_SETTINGS}},
    {"B", "recorded GPU by the roofline", {WS_DO_BESIDE, 0}},
    {"P", "performance so far", {WS_DO_OVERLAY, WS_OVERLAY_PERFORMANCE}},
    {"G", "rate against size", {WS_DO_OVERLAY, WS_OVERLAY_RATES}},
    {"H, ?", "this help", {0}},
    {"Space", "play, pause", {WS_DO_PLAY, 0}},
    {"Left, Right", "step", {0}},
    {"PageUp, Down", "scene by scene, or step", {0}},
    {"T", "the tour, or your scenes", {WS_DO_TOUR, 0}},
    {"Shift+arrows", "in the scope, barrier by barrier", {0}},
    {"Home, End", "first, last step", {0}},
    {"[, ]", "slower, faster", {0}},
    {"Wheel, drag", "zoom and pan, or orbit", {0}},
    {"Hover", "index and value", {0}},
    {"Drop a file", "open data, a PNG or a kernel", {0}},
    {"F11", "full screen", {WS_DO_FULL_SCREEN, 0}},
    {"F12", "save a screenshot", {WS_DO_SCREENSHOT, 0}},
    {"Esc, Ctrl+Q", "quit", {WS_DO_QUIT, 0}},
};

void ws_draw_help(ws_frame *frame) {
    enum { PER_COLUMN = (WS_COUNT(rows) + 1) / 2, ROW_HEIGHT = 30 };
    ws_rect inside = ws_frame_dialog(frame, 720, PER_COLUMN * ROW_HEIGHT, "Keys");
    ws_rect columns[2] = {ws_cut_left(&inside, inside.width / 2)};
    columns[1] = inside;
    for (size_t i = 0; i < WS_COUNT(rows); i++) {
        ws_rect row = ws_cut_top(&columns[i / PER_COLUMN], ROW_HEIGHT);
        const ws_rect button = {row.x - 8, row.y + 2, row.width, row.height - 4};
        if (rows[i].action.kind && ws_frame_button(frame, button, rows[i].action))
            ws_draw_rect(frame->canvas, button, 6, frame->theme->rule);
        ws_draw_text_in(frame->canvas, ws_cut_left(&row, 112), WS_LEFT, WS_MONO,
                        frame->theme->accent, rows[i].keys);
        ws_draw_text_in(frame->canvas, row, WS_LEFT, WS_BODY, frame->theme->text, rows[i].meaning);
    }
}
