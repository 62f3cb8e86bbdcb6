// Everything that the window shows around its views, and what the user can do there.
#ifndef WS_UI_FRAME_CONTENT_H
#define WS_UI_FRAME_CONTENT_H

#include "ui/frame/stages.h"

// Keys and clicks both become actions. A comment says what the action's value is, if it has one.
typedef enum ws_action_kind {
    WS_DO_NOTHING,
    WS_DO_WORKLOAD,      // the workload's index
    WS_DO_NEXT_WORKLOAD, // -1 for the one before
    WS_DO_METHOD,        // the method's F-key, counting from 0
    WS_DO_VIEW,          // the view's F-key, counting from 0
    WS_DO_RESIZE,        // 1 to double, -1 to halve
    WS_DO_RESEED,
    WS_DO_NEXT_PATTERN,
    WS_DO_RACE,
    WS_DO_STOP_RACE,
    WS_DO_BESIDE,
    WS_DO_PLAY,
    WS_DO_STEP,         // 1 or -1
    WS_DO_BARRIER,      // 1 or -1, to the scope's next barrier; in other views it is a step
    WS_DO_PAGE,         // 1 or -1, to the next scene; outside the scenes it is a step
    WS_DO_GO_TO_STEP,   // the number of steps that are to be done
    WS_DO_NEAREST_STEP, // none; it goes to the nearest end of a step
    WS_DO_HIGHLIGHT, // none; it stops at the scope's first finding, or else its costliest request
    WS_DO_SEEK,      // from 0 to 1 along the timeline
    WS_DO_SPEED,     // 1 for faster, -1 for slower
    WS_DO_CLICK,     // none; the session keeps the point on the stage that was clicked
    WS_DO_OVERLAY,   // the ws_overlay to show, or to hide if it is shown
    WS_DO_TOUR,
    WS_DO_TOUCH,          // none; a key with no other meaning still ends a tour
    WS_DO_TYPE,           // a character for the chosen setting, or '\b' or '\n'
    WS_DO_CHOOSE_SETTING, // for these three, twice the row, plus 1 for the rival's column
    WS_DO_LOWER_SETTING,
    WS_DO_RAISE_SETTING,
    WS_DO_FULL_SCREEN,
    WS_DO_SCREENSHOT,
    WS_DO_ESCAPE, // none; it closes the overlay, or else quits
    WS_DO_QUIT    // 1 if it is to end even a kiosk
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

// One method's measurement on one problem.
typedef struct ws_record {
    const ws_workload *workload;
    const ws_method *method; // NULL for the baseline, which moves when a kernel joins the workload
    ws_label problem;        // names the size and the input
    ws_measurement measurement;
    ws_label name;      // names the method, with the settings that only it has
    ws_label input;     // names the input alone, and so is the same at all sizes
    double size;        // a count, or the edge of a square or a cube as large as the shape
    bool is_from_sweep; // it is a quick trial at a size that the user did not choose
} ws_record;

enum { WS_MAX_RECORDS = 256 };

// What is known of one machine. Each pair is for OpenGL and then for OpenCL.
typedef struct ws_results {
    ws_label devices[2]; // empty until that API's peaks are known
    ws_peaks peaks[2];
    ws_record records[WS_MAX_RECORDS]; // the newest is last
    size_t record_count;
} ws_results;

// What to run and how to view it. A race has two sides: the method is side 0, and the rival side 1.
typedef struct ws_selection {
    ws_task task;
    const ws_method *method, *rival; // the rival is NULL outside a race
    const ws_view *view;
    const ws_input *picture;                       // the user's, for a view that shows one; or NULL
    ws_option_value rival_options[WS_MAX_OPTIONS]; // those that are given replace the task's
    char device[64];                               // as --device takes it, or empty
    bool takes_any_rival; // if the device cannot run this rival, the next one will do
    bool is_from_tour;    // the tour made this selection, and not the user
} ws_selection;

static inline size_t ws_side_count(const ws_selection *selection) {
    return selection->rival ? 2 : 1;
}

ws_task ws_side_task(const ws_selection *selection, size_t side);

// The settings in which this side differs from the other, such as "tile 8". It may be empty.
ws_label ws_side_settings(const ws_selection *selection, size_t side);

// The method's time and the baseline's at one size. `own` is zeroed if the size could not be run.
typedef struct ws_size_times {
    ws_size size;
    ws_measurement own, host;
} ws_size_times;

// What the frame says about the running job, apart from its times. Any label may be empty.
typedef struct ws_run_facts {
    ws_label devices;      // their short names, for the header
    ws_label sharing;      // how OpenCL's results reach the screen
    ws_label footnote;     // at the foot of the panel
    ws_label edited;       // the user's files that are running
    ws_size_times largest; // of the sizes above the shown one that have been timed, or zeroed
} ws_run_facts;

// Fills in the first three facts.
ws_run_facts ws_facts_of(const ws_job *job);

// One row of the sheet of settings. Each pair is for the two sides of a race.
typedef struct ws_setting {
    size_t id; // tells the session which setting this is
    const char *name, *help;
    ws_label values[2]; // the second is empty unless the rival can have its own
    bool is_idle[2];    // the setting makes no difference to that side's method
    bool can_be_typed;
} ws_setting;

typedef struct ws_settings {
    ws_setting rows[WS_MAX_OPTIONS + 6];
    size_t count, row, column;
    const char *typed; // what has been typed into the chosen cell so far
} ws_settings;

// A scene of words or a picture, in place of a stage. Any part may be absent.
enum { WS_SLIDE_LINES = 8 };
typedef struct ws_slide {
    const char *title, *lines[WS_SLIDE_LINES];
    size_t line_count;
    const ws_input *image;
} ws_slide;

static inline bool ws_is_slide(const ws_slide *slide) {
    return slide->title || slide->line_count > 0 || slide->image;
}

typedef struct ws_frame_content {
    const ws_catalog *catalog;
    const ws_selection *selection;
    const ws_playback *playbacks; // one for each side; zeroed until its job is made
    const ws_stages *stages;      // zeroed until they are drawn
    const ws_run_facts *facts;
    const ws_settings *settings;
    const char *caption; // of a scene, or NULL
    size_t scene_number, scene_count;
    bool presents;         // only the stage and the caption are drawn
    const ws_slide *slide; // to draw in place of all but the caption, or NULL
    GLuint slide_texture;  // of its image
    // An earlier frame to show in place of this one, whose scene is not ready; or NULL.
    const ws_picture *held;
    ws_label activity;     // what the user is waiting for, or empty
    double waited_seconds; // since that wait began
    const ws_record *host; // the baseline on this problem, or NULL
    const ws_results *results;
    const ws_results *recorded;           // to show beside the roofline, or NULL
    ws_label problem, input, method_name; // the names that the selection's records have

    double progress; // from 0 to 1 along the timeline
    bool playing;
    double speed;
    ws_point pointer;
    ws_overlay overlay;
    const ws_error *notice; // an error, or with WS_OK a remark; NULL if there is none
} ws_frame_content;

// Where the last frame put the things that can be clicked or dragged.
typedef struct ws_feedback {
    struct {
        ws_rect area;
        ws_action action;
    } buttons[128];
    size_t button_count;
    ws_rect timeline, stage, zoom_area;
} ws_feedback;

// Draws on a canvas that has begun, and flushes it.
void ws_draw_window(ws_canvas *canvas, const ws_frame_content *shown, ws_feedback *feedback);

// The action of the topmost button at `point`, or WS_DO_NOTHING.
ws_action ws_feedback_click(const ws_feedback *feedback, ws_point point);

#endif
