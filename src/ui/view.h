// A view draws one workload on the stage. It reads the job's buffers and never steers it.
#ifndef WS_UI_VIEW_H
#define WS_UI_VIEW_H

#include "ui/draw/plot.h"
#include "ui/playback.h"
#include "work/catalog.h"

// Where the user is looking.
typedef struct ws_camera {
    double first, count; // the visible range of an array; a count of 0 is all of it
    float yaw, pitch;    // added to a 3D view's own angles
    ws_focus focus;
} ws_camera;

// Figures that both stages of a race must agree on, such as the end of an axis. The stages are
// drawn again until each has seen the other's.
enum { WS_SHARED_FIGURES = 4 };
typedef struct ws_agreement {
    double figures[WS_SHARED_FIGURES];
    size_t legend_rows;
} ws_agreement;

enum { WS_VIEW_OBJECTS = 3 };

// All that a view holds while it shows one job. It starts zeroed, and ws_view_close frees all of
// it.
typedef struct ws_view_state {
    const ws_gl *gl;
    ws_state own;
    void *memory; // from the heap, for what has no fixed size
    GLuint buffers[WS_VIEW_OBJECTS], programs[WS_VIEW_OBJECTS];
    GLuint textures[WS_VIEW_OBJECTS];
} ws_view_state;

// What a view draws on. The view fills in the fields from `failure` on, for the frame.
typedef struct ws_stage {
    ws_canvas *canvas;
    ws_rect area;
    ws_legend legend;
    ws_view_state *state;
    const ws_playback *playback;
    const ws_measurement *host; // the baseline's measurement, or NULL
    const ws_input *picture;    // the user's, for a view that `shows_picture`; or NULL
    ws_camera camera;
    ws_point pointer;           // far outside the stage when there is no pointer
    const ws_agreement *agreed; // what both sides asked for when they were last drawn
    ws_agreement *asked;        // what they have asked for so far in this drawing

    ws_error *failure; // why the view cannot draw; the message is shown over what it has drawn
    ws_label tooltip;
    ws_rect zoom_area; // where the camera's range is laid out; empty if the view cannot zoom
    double zoom_count; // how many elements that area shows now
    double zoom_limit; // how many it can show at most, or 0 for all of the task's
    bool wants_replay; // the view needs to observe the steps again from the start
    ws_focus pointed;  // what a click at the pointer would choose, if it `is_chosen`
} ws_stage;

typedef struct ws_view {
    const char *name;         // its tab has this with a capital
    size_t key;               // Shift and the F-key of this number choose it
    ws_state state;           // the type of its state's `own`
    bool sees_every_step;     // if not, it observes only the last two steps before a frame
    bool orbits;              // dragging turns the view, instead of panning it
    const char *swept_option; // optional: the playback gets times at this option's values
    bool follows_warp;        // it needs the trace, and the timeline has one warp's steps
    bool shows_picture;       // that of --picture. It opens at a size that does the picture justice
    bool is_for_built_ins;    // a user's own kernel opens in the scope instead of this view

    // Optional: whether the view can use the job's trace, which comes after the first picture.
    bool (*wants_trace)(const ws_job *job);
    // Optional: the vertex and the fragment shader of each of its state's programs.
    const char *shaders[WS_VIEW_OBJECTS][2];
    // Optional: called once the input is loaded, and after a step. It sets `error` if it fails.
    void (*observe)(ws_view_state *state, const ws_playback *playback, ws_error *error);
    void (*draw)(ws_stage *stage);
} ws_view;

// Every workload has these three views too. The roofline needs no device, so the frame draws it.
extern const ws_view ws_scope_view, ws_roofline_view, ws_grid_view;

ws_view_state *ws_view_open(const ws_view *view, const ws_canvas *canvas, ws_error *error);
void ws_view_close(ws_view_state *state); // takes NULL, too

// Gives the state's buffer of this index, which the first call makes, or 0 on failure.
GLuint ws_view_buffer(ws_view_state *state, size_t index, size_t size, const char *label,
                      ws_error *error);

// The view that Shift and this F-key choose, counting from 0, or NULL.
enum { WS_VIEW_KEYS = 10 };
const ws_view *ws_view_at(const ws_workload *workload, size_t index);
const ws_view *ws_view_find(const ws_workload *workload, const char *name);
ws_label ws_view_names(const ws_workload *workload);

// Returns the larger of `figure`, which is positive, and what the other side of a race put in
// `slot`.
double ws_stage_share(ws_stage *stage, size_t slot, double figure);

// Eases a step's phase: it starts and stops softly, and rests at both ends.
float ws_eased(float phase);

#endif
