// The frame is all that surrounds the views: the tabs, the panel, the timeline and the overlays.
#ifndef WS_UI_FRAME_FRAME_H
#define WS_UI_FRAME_FRAME_H

#include "ui/frame/content.h"

typedef struct ws_frame {
    ws_canvas *canvas;
    const ws_theme *theme;
    const ws_frame_content *shown;
    ws_feedback *feedback;
    const ws_playback *playback; // of the method, and not of its rival
    const ws_task *task;
    ws_point pointer; // far outside while an overlay covers this part
    ws_label tooltip;
    float tab_padding;
    ws_style tab_style;
} ws_frame;

// Makes `area` clickable, and says whether the pointer is on it.
bool ws_frame_button(ws_frame *frame, ws_rect area, ws_action action);

// Draws a button with a key and a name, and cuts it off the left of `row`. Either text may be
// empty.
void ws_frame_tab(ws_frame *frame, ws_rect *row, const char *key, const char *name, bool chosen,
                  ws_action action);
// The same, off the right of `row`.
void ws_frame_last_tab(ws_frame *frame, ws_rect *row, const char *key, const char *name,
                       bool chosen, ws_action action);
float ws_frame_tab_width(ws_frame *frame, const char *key, const char *name);

// Draws an overlay's card, and returns the room inside. A click outside the card closes the
// overlay.
ws_rect ws_frame_card(ws_frame *frame, ws_rect card, const char *title);

// Like ws_frame_card, in the middle of the window, with the rest dimmed.
ws_rect ws_frame_dialog(ws_frame *frame, float width, float height, const char *title);

// Draws a tick or a cross, and the verdict's word. Returns the width.
float ws_draw_verdict_badge(ws_frame *frame, ws_point at, const ws_verdict *verdict);

void ws_draw_header(ws_frame *frame, ws_rect area);
void ws_draw_method_tabs(ws_frame *frame, ws_rect area);
void ws_draw_panel(ws_frame *frame, ws_rect area, bool explains_step);
// These two say what the current step does: at length in the panel, and in brief under a stage.
void ws_draw_step(ws_frame *frame, ws_rect area);
void ws_draw_step_note(ws_frame *frame, ws_rect area, size_t side);
ws_label ws_step_caption(const ws_frame *frame); // for a presentation with no caption of its own
ws_label ws_step_counter(const ws_playback *playback);
void ws_draw_race_title(ws_frame *frame, ws_rect area, size_t side);
void ws_draw_timeline(ws_frame *frame, ws_rect area);
void ws_draw_caption(ws_frame *frame, ws_rect area);
void ws_draw_slide(ws_frame *frame, ws_rect area);
void ws_draw_roofline(ws_frame *frame, ws_rect area);
void ws_draw_help(ws_frame *frame);
void ws_draw_performance(ws_frame *frame);
void ws_draw_rates(ws_frame *frame);
void ws_draw_performance_tabs(ws_frame *frame, ws_rect *inside); // to switch between the two above
void ws_draw_settings(ws_frame *frame);

#endif
