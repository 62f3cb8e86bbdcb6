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
    WS_DO_STOP_RACE,
    WS_DO_BESIDE,
    WS_DO_PLAY,
    WS_DO_STEP,    // value: 1 or -1
    WS_DO_LEAP,    // likewise, but in the scope from barrier to barrier
    WS_DO_CLICK,   // on the stage, where the session's `click` is
    WS_DO_SEEK,    // value: from 0 to 1 along the timeline
    WS_DO_SPEED,   // value: 1 for faster, -1 for slower
    WS_DO_OVERLAY, // value: the ws_overlay to show, or to hide if it is shown
    WS_DO_PAGE,    // value: 1 or -1; to another scene if there are any, and otherwise a step
    WS_DO_TOUR,
    WS_DO_TOUCH,          // a key that means nothing else
    WS_DO_TYPE,           // value: a character for the chosen setting, with '\b' and '\n'
    WS_DO_CHOOSE_SETTING, // value: twice its row, plus 1 for the rival's column
    WS_DO_LOWER_SETTING,  // likewise
    WS_DO_RAISE_SETTING,
    WS_DO_FULL_SCREEN,
    WS_DO_SCREENSHOT,
    WS_DO_ESCAPE, // closes the overlay, or else quits
    WS_DO_QUIT
} ws_action_kind;

typedef struct ws_action {
    ws_action_kind kind;
    double value;
} ws_action;

typedef enum ws_overlay {
    WS_OVERLAY_NONE,
    WS_OVERLAY_HELP,
    WS_OVERLAY_PERFORMANCE,
    WS_OVERLAY_RATES,
    WS_OVERLAY_SETTINGS
} ws_overlay;

// A measurement that the window has made.
typedef struct ws_record {
    const ws_workload *workload;
    const ws_method *method;
    ws_label problem; // the size and input
    ws_measurement measurement;
    ws_label name;    // the method's, with the settings that only it has
    ws_label input;   // the same for all sizes
    double size;      // of a shape, the edge of a square or a cube as large
    bool is_surveyed; // the user did not choose this size
} ws_record;

enum { WS_MAX_RECORDS = 256 };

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
    ws_option_value rival_options[WS_MAX_OPTIONS]; // those that are given replace the task's
    char device[64];                               // as for --device, or empty
    bool is_from_tour;                             // the tour chose it, and not the user
} ws_selection;

// The task's own for contender 0, and the rival's for 1.
ws_task ws_contender_task(const ws_selection *selection, size_t contender);

// The settings in which the two differ, as in "tile 8"; or empty.
ws_label ws_contender_settings(const ws_selection *selection, size_t contender);

// What larger sizes showed about a method that loses to the host.
typedef struct ws_crossover {
    enum { WS_CROSSOVER_UNKNOWN, WS_CROSSOVER_FOUND, WS_CROSSOVER_NONE } kind;
    ws_label size; // the first at which it won, or else the largest that was tried
} ws_crossover;

typedef struct ws_setting {
    const char *name, *help;
    ws_label values[2]; // the second is the rival's, or empty
    bool is_idle[2];    // it makes no difference to that method
    bool can_be_typed;
} ws_setting;

typedef struct ws_settings {
    ws_setting rows[WS_MAX_OPTIONS + 6];
    size_t count, row, column;
    const char *typed; // so far, or empty
} ws_settings;

static inline size_t ws_contender_count(const ws_selection *selection) {
    return selection->rival ? 2 : 1;
}

typedef struct ws_scene {
    const ws_catalog *catalog;
    const ws_selection *selection;
    const ws_playback *playbacks; // one for each contender; zeroed until its job is made
    const ws_stages *stages;      // zeroed until they are drawn
    ws_label devices, footnote;
    ws_label sharing; // how OpenCL's results reach the screen, or empty
    ws_crossover crossover;
    const ws_settings *settings; // while their overlay is shown
    const char *caption;         // of a scene, or NULL
    size_t scene_number, scene_count;
    ws_label activity;     // what the user is waiting for, or empty
    double waited_seconds; // for that
    const ws_record *host; // the baseline on this problem, or NULL
    const ws_results *results;
    const ws_results *recorded;           // to show beside the roofline, or NULL
    ws_label problem, input, method_name; // as the selection's records have them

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
    } buttons[128];
    size_t button_count;
    ws_rect timeline, stage, zoom_area;
} ws_feedback;

// Draws on a canvas that has begun, and flushes it.
void ws_draw_scene(ws_canvas *canvas, const ws_scene *scene, ws_feedback *feedback);

// A scene's `devices`, `sharing` and `footnote`.
ws_label ws_describe_devices(const ws_problem *problem);
ws_label ws_describe_sharing(const ws_problem *problem);
ws_label ws_footnote(const ws_job *job);

// The action of the topmost button at `point`.
ws_action ws_feedback_click(const ws_feedback *feedback, ws_point point);

#endif
