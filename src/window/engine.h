// All that the window does with a device, or that can take long: making the input, compiling,
// running, checking, timing the baseline, and drawing the views.
//
// It works in turns. An order says what should be shown, and a report says how far it got.
#ifndef WS_WINDOW_ENGINE_H
#define WS_WINDOW_ENGINE_H

#include "bench/peaks_cache.h"
#include "window/survey.h"
#include "window/vetting.h"

// How far other sizes are timed.
typedef enum ws_curiosity { WS_NO_OTHER_SIZE, WS_UNTIL_IT_WINS, WS_ALL_QUICK_SIZES } ws_curiosity;

// The usable OpenCL devices, once one has been opened.
typedef struct ws_device_choices {
    char places[8][16]; // as for --device
    ws_label names[8];
    size_t count, current;
} ws_device_choices;

typedef struct ws_engine_order {
    uint64_t choice; // grows with every selection; one that was refused is not tried again
    ws_selection selection;
    bool takes_any_rival; // if this device cannot run the selection's
    bool rebuilds;        // it compiles even what has not changed
    bool wants_peaks;
    ws_curiosity curiosity;
    int theme;
    double scale;
    double progress;
    ws_camera camera;
    ws_point pointer;
    bool clicks;         // there
    int width, height;   // of the frame, in pixels; 0 to draw nothing
    ws_measurement host; // the baseline's, or zeroed to have it timed
} ws_engine_order;

// The playbacks' jobs last until an order asks for others, or rebuilds, or is cancelled. While the
// engine works, others may read only their plans and tasks. The picture lasts through one more
// turn.
typedef struct ws_engine_report {
    ws_error failure; // nothing can go on
    ws_error refusal; // the order's selection cannot run, so the one before it stays
    bool awaits_fix;  // the refusal is due to a source that the user can mend
    ws_selection selection;
    ws_playback playbacks[2];
    ws_stages stages;
    ws_label devices, sharing, footnote, edited;
    ws_device_choices device_choices;
    ws_crossover crossover;
    ws_survey_point surveyed; // zeroed unless one was timed in this turn
    ws_measurement host;      // zeroed unless it was timed in this turn
    ws_device_peaks peaks;    // likewise
    ws_array result;          // for --output, once; the receiver frees it
    bool is_result_wrong;
    bool is_settled; // the same order again would change nothing
} ws_engine_report;

typedef struct ws_engine {
    const ws_options *options;
    ws_machine *machine;
    ws_activity activity;
    ws_vetter vetter;
    ws_canvas canvas;
    GLuint framebuffer;
    ws_picture pictures[2]; // it draws the first while the second is shown

    uint64_t choice;
    ws_selection selection, reported;     // the first is zeroed while there are no players
    ws_problem *problem, *rivals_problem; // the second only if the rival has settings of its own
    char device[64];                      // that the machine is told to choose
    ws_device_choices device_choices;
    ws_survey survey;
    ws_agreement agreed;
    ws_player players[2];
    size_t player_count;
    uint64_t builds_before; // the source folder's count, before the players were made
    uint64_t builds_before_reload;
    bool has_tried_baseline;
} ws_engine;

// All three need machine->context to be current. Close the engine even if opening it fails.
bool ws_engine_open(ws_engine *engine, const ws_options *options, ws_machine *machine,
                    ws_error *error);
void ws_engine_close(ws_engine *engine);

// If the thread's work is cancelled, the engine drops its problem and jobs, and reports none.
void ws_engine_turn(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report);

#endif
