// All that the window does with a device, or that can take long: making the input, compiling,
// running, checking, timing the baseline, and drawing the views.
//
// The engine works in turns. An order says what should be shown, and a report says how far the
// engine got. It only accepts or refuses an order; the session decides what follows a refusal.
#ifndef WS_WINDOW_ENGINE_H
#define WS_WINDOW_ENGINE_H

#include "bench/report.h"
#include "window/player.h"
#include "window/selection.h"

// What a worker found when it traced and tried a user's source, before the window ran it.
typedef struct ws_vetted {
    uint64_t digest; // of the sources
    const ws_method *method;
    ws_label problem;
    ws_examination found;
} ws_vetted;

// Has a worker examine users' sources. Set the first two fields; the rest starts zeroed.
typedef struct ws_vetter {
    const ws_options *options;
    ws_source_folder *folder; // or NULL, and then every method may run
    uint64_t digest;          // as ws_source_folder_pin last gave it
    ws_vetted known[32];      // a ring, so that going back to a method costs nothing
    size_t count;
    bool has_refused; // the last method that it was given, for a fault of its source
} ws_vetter;

// False means that the method cannot even be compiled here.
bool ws_vet(ws_vetter *vetter, const ws_selection *selection, const ws_method *method,
            ws_examination *found, ws_error *error);

// Times the shown method at other sizes, and at other values of an option. It starts zeroed.
typedef struct ws_sweeper {
    ws_runner programs;    // keeps the compiled programs from one task to the next
    ws_size size;          // the last that was timed, or zeroed
    bool is_over;          // the next size would take too long, or cannot run
    ws_size_times largest; // of those above the shown size
} ws_sweeper;

// False for a user's data, which has one size, and for a user's source, which has been vetted only
// on the task that is shown.
bool ws_can_sweep(const ws_job *shown);

void ws_sweeper_next_size(ws_sweeper *sweeper, const ws_job *shown, ws_size_times *point);

// Adds a point to the playback's sweep of that option, and marks the sweep once it is complete.
void ws_sweeper_next_value(ws_sweeper *sweeper, ws_playback *playback, const char *option);

void ws_sweeper_close(ws_sweeper *sweeper); // leaves it zeroed, and ready for another job

// How far the method is timed at larger sizes. Each goal includes the one before it.
typedef enum ws_sweep_goal {
    WS_SWEEP_NOTHING,
    WS_SWEEP_UNTIL_FULL, // up to the size of a benchmark, which fills the device
    WS_SWEEP_ALL_QUICK_SIZES
} ws_sweep_goal;

// The usable OpenCL devices. The list is empty until one of them has been opened.
typedef struct ws_device_choices {
    char places[8][16]; // as --device takes them
    ws_label names[8];
    size_t count, current;
} ws_device_choices;

typedef struct ws_engine_order {
    uint64_t serial; // the session's number for the selection; the engine does not read it
    ws_selection selection;
    uint64_t reloads;     // when this count changes, everything is compiled again
    bool uses_last_build; // compile the text that last compiled, and not what is on the disk
    bool wants_peaks;
    ws_sweep_goal sweep_goal;
    ws_measurement host; // the baseline's measurement, or zeroed to have it timed
    double progress;
    ws_camera camera;
    int theme;
    double scale;
    bool presents;
    int width, height; // of the frame, in pixels; 0 to draw nothing
    ws_point pointer;
    bool clicks; // the user has clicked at `pointer`
} ws_engine_order;

// A report's jobs last until an order asks for other jobs, or reloads, or is cancelled. While the
// engine works, other threads may read only the jobs' plans and tasks. The picture in `stages`
// lasts through one more turn.
typedef struct ws_engine_report {
    ws_error failure;        // nothing can go on
    ws_error refusal;        // the order's selection cannot run, and the fields below are zeroed
    bool is_source_at_fault; // the user can mend the cause of the refusal

    ws_selection selection; // zeroed if the turn was cancelled
    ws_playback playbacks[2];
    ws_stages stages;
    ws_run_facts facts;
    ws_device_choices device_choices;
    bool is_settled; // the same order again would change nothing

    // Each of these is zeroed, except in the turn that produced it.
    ws_size_times swept;
    ws_measurement host;
    ws_device_peaks peaks;
    ws_array output;      // the result for --output, which the receiver frees
    bool output_is_wrong; // stays set for as long as that method's verdict is wrong
} ws_engine_report;

// The jobs of one selection, each in a player. All is zeroed while there are none.
typedef struct ws_engine_jobs {
    ws_selection selection;
    ws_problem *problem;
    ws_problem *rivals_problem; // NULL unless the rival has settings of its own
    ws_player players[2];
    uint64_t builds_before; // the source folder's count of builds before these were compiled
    bool has_tried_baseline;
} ws_engine_jobs;

typedef struct ws_engine {
    const ws_options *options;
    ws_machine *machine;
    ws_activity activity;
    ws_vetter vetter;
    ws_engine_jobs jobs;
    ws_sweeper sweeper;
    uint64_t reloads;              // of the last order that was accepted
    uint64_t builds_before_reload; // the source folder's count of builds before that reload
    char device[64];               // machine->cl_choice points here once the user has chosen one
    ws_device_choices device_choices;

    ws_canvas canvas;
    ws_picture pictures[2]; // the engine draws the first while the frame shows the second
    ws_agreement agreed;
} ws_engine;

// Opening, closing and a turn all need machine->context to be current. Close the engine even if
// opening it fails.
bool ws_engine_open(ws_engine *engine, const ws_options *options, ws_machine *machine,
                    ws_error *error);
void ws_engine_close(ws_engine *engine);

// If the thread's work is cancelled, the engine drops its jobs, and the report is zeroed.
void ws_engine_turn(ws_engine *engine, const ws_engine_order *order, ws_engine_report *report);

// Between turns, makes `folder` the home of the user's sources. The next turn makes its jobs anew.
void ws_engine_use_folder(ws_engine *engine, ws_source_folder *folder);

typedef struct ws_engine_thread ws_engine_thread;

// The thread takes the machine's context, which must be current nowhere.
ws_engine_thread *ws_engine_thread_start(ws_engine *engine, ws_error *error);

// Starts a turn. The report on the order before must have been received.
void ws_engine_thread_send(ws_engine_thread *thread, const ws_engine_order *order);

// Waits at most `seconds`, and says whether the report came.
bool ws_engine_thread_receive(ws_engine_thread *thread, double seconds, ws_engine_report *report);

// Asks the turn to end early, which it cannot do while it waits for a driver. A report still
// follows.
void ws_engine_thread_cancel(ws_engine_thread *thread);

// Ends the thread, which lets go of the context. No turn may be under way.
void ws_engine_thread_stop(ws_engine_thread *thread);

#endif
