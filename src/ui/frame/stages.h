// A stage is the area that a view draws on, and a race has two. Drawing them needs the device and
// may take long, so they go into a picture of their own, which the frame then shows.
#ifndef WS_UI_FRAME_STAGES_H
#define WS_UI_FRAME_STAGES_H

#include "ui/draw/canvas.h"
#include "ui/view.h"

#define WS_NOWHERE ((ws_point){-1e6f, -1e6f})

// Where the parts of a frame go. A race has two stages with titles, and no panel. There, and in a
// low window, a step is explained under its stage.
typedef struct ws_frame_layout {
    ws_rect header, tabs, footer, panel, titles[2], stages[2], notes[2];
    ws_rect body;    // all of the stages
    ws_rect picture; // the body with the margin that labels may reach into
} ws_frame_layout;

// To present, it leaves room only for the stages, their titles and the caption.
ws_frame_layout ws_lay_out(ws_rect bounds, size_t stage_count, bool presents);

// Pixels per layout unit: larger windows magnify, and small ones shrink only as far as they must.
float ws_frame_scale(int pixel_width, int pixel_height, double user_scale);

// A drawn picture, and what the views found out while they drew it.
typedef struct ws_stages {
    ws_picture picture;
    ws_rect part; // the layout's `picture`, in pixels
    ws_label tooltip;
    ws_rect zoom_area;
    double zoom_count, zoom_limit;
    bool wants_replay;
    ws_focus pointed;
    ws_agreement asked;
    ws_error failure; // why the view could not draw; the message is shown in its place
} ws_stages;

// Draws one side's view on `stage.area`, which includes the legend, and adds to `stages`.
// If `stages` has a failure, that is drawn instead.
void ws_draw_stage(const ws_view *view, ws_view_state *state, ws_stage stage, ws_stages *stages);

#endif
