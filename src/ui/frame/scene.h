// Everything that one frame shows, and what the user can do in it.
#ifndef WS_UI_FRAME_SCENE_H
#define WS_UI_FRAME_SCENE_H

#include "ui/frame/stages.h"

// Keys and clicks both become actions.
typedef enum ws_action_kind {
    WS_DO_NOTHING,
    WS_DO_WORKLOAD, // value: its index
    WS_DO_NEXT_WORKLOAD,
    WS_DO_METHOD, // value: its index
    WS_DO_VIEW,   // value: its index
    WS_DO_RESIZE, // value: 1 to double, -1 to halve
    WS_DO_RESEED,
    WS_DO_NEXT_PATTERN,
    WS_DO_RACE,
    WS_DO_BESIDE,
    WS_DO_PLAY,
    WS_DO_STEP,    // value: 1 or -1
    WS_DO_LEAP,    // likewise, but in the scope from barrier to barrier
    WS_DO_CLICK,   // on the stage, where the session's `click` is
    WS_DO_SEEK,    // value: from 0 to 1 along the timeline
    WS_DO_SPEED,   // value: 1 for faster, -1 for slower
    WS_DO_OVERLAY, // value: the ws_overlay to show, or to hide if it is shown
    WS_DO_FULL_SCREEN,
    WS_DO_SCREENSHOT,
    WS_DO_ESCAPE, // closes the overlay, or else quits
    WS_DO_QUIT
} ws_action_kind;

typedef struct ws_action {
    ws_action_kind kind;
    double value;
} ws_action;

typedef enum ws_overlay { WS_OVERLAY_NONE, WS_OVERLAY_HELP, WS_OVERLAY_PERFORMANCE } ws_overlay;

// A measurement that the window has made.
typedef struct ws_record {
    const ws_workload *workload;
    const ws_method *method;
    ws_label problem; // the size and input
    ws_measurement measurement;
} ws_record;

enum { WS_MAX_RECORDS = 128 };

// What is known of one machine: its peaks through OpenGL and through OpenCL, and what ran on it.
typedef struct ws_results {
    ws_label devices[2];
    ws_peaks peaks[2];
    ws_record records[WS_MAX_RECORDS]; // the newest is last
    size_t record_count;
} ws_results;

// What the user has chosen for one workload.
typedef struct ws_selection {
    ws_task task;
    const ws_method *method, *rival; // the rival is NULL outside a race
    const ws_view *view;
} ws_selection;

static inline size_t ws_contender_count(const ws_selection *selection) {
    return selection->rival ? 2 : 1;
}

typedef struct ws_scene {
    const ws_catalog *catalog;
    const ws_selection *selection;
    const ws_playback *playbacks; // one for each contender; zeroed until its job is made
    const ws_stages *stages;      // zeroed until they are drawn
    ws_label devices, footnote;
    ws_label activity;     // what the user is waiting for, or empty
    double waited_seconds; // for that
    const ws_record *host; // the baseline on this problem, or NULL
    const ws_results *results;
    const ws_results *recorded; // to show beside the roofline, or NULL
    ws_label problem;           // as the selection's records have it

    double progress; // from 0 to 1 along the timeline
    bool playing;
    double speed;
    ws_point pointer;
    ws_overlay overlay;
    const char *notice; // or NULL
    bool notice_is_error;
    ws_label edited; // the user's files that are running, or empty
} ws_scene;

// What drawing found out, for the next input.
typedef struct ws_feedback {
    struct {
        ws_rect area;
        ws_action action;
    } buttons[64];
    size_t button_count;
    ws_rect timeline, stage, zoom_area;
} ws_feedback;

// Draws on a canvas that has begun, and flushes it.
void ws_draw_scene(ws_canvas *canvas, const ws_scene *scene, ws_feedback *feedback);

// A scene's `devices` and `footnote`.
ws_label ws_describe_devices(const ws_problem *problem);
ws_label ws_footnote(const ws_job *job);

// The action of the topmost button at `point`.
ws_action ws_feedback_click(const ws_feedback *feedback, ws_point point);

#endif
