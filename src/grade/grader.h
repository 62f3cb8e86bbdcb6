// Finding submissions, grading each in a worker process of its own, and reporting the marks.
#ifndef WS_GRADE_GRADER_H
#define WS_GRADE_GRADER_H

#include "worker/worker.h"

// The three things that earn points.
enum { WS_MERIT_RIGHT, WS_MERIT_NO_RACE, WS_MERIT_BUDGET, WS_MERITS };

typedef struct ws_submission {
    ws_text path;
    ws_text student; // from a folder directly under the given one, or a file's name; or empty
    char task[64];   // empty if it has none
    ws_outcome outcome;
    uint32_t line; // or 0
    ws_text message;
    double seconds; // that grading it took
    double points[WS_MERITS], most_points[WS_MERITS];
} ws_submission;

// pile.c

// It starts zeroed.
typedef struct ws_pile {
    ws_submission *items;
    size_t count;
    bool failed; // for lack of memory
} ws_pile;

// Adds the file, or those under the folder. What is plainly no kernel has its message already.
// `task_path` is NULL, or a file to pass over; with it, a loose file of any kind counts as handed
// in.
void ws_pile_add(ws_pile *pile, const char *path, const char *task_path);
void ws_pile_free(ws_pile *pile);

// grader.c and vetting.c

// Sizes that a task's list may lack. The first is tall if the others are all wide, or the other way
// round. The awkward ones are listed in sizes.c. The widened ones fill groups, each with other
// values of the lets that are not the grid's. The last is past WS_LARGE_GRID.
enum {
    WS_SIZE_TURNED = WS_MAX_COLUMNS,
    WS_SIZE_AWKWARD,
    WS_SIZE_WIDEST = WS_SIZE_AWKWARD + 7,
    WS_SIZE_FULL_HD = WS_SIZE_AWKWARD + 9,
    WS_SIZE_WIDENED,
    WS_SIZE_ENLARGED = WS_SIZE_WIDENED + 8,
    WS_SIZES_END
};

// What holds for all submissions. Set the first five fields; ws_vet_task sets the rest, after which
// it must not move.
typedef struct ws_grading {
    void (*add_workloads)(ws_catalog *catalog);
    const char *task; // of --task, or NULL
    ws_worker_setup setup;
    double limit;      // for one run, in seconds
    bool gives_points; // so a kernel with a race is run too, to see whether it is right
    ws_seriality implied;
    uint32_t added_sizes; // a bit for each that the task does not list, and its solution copes with
    uint32_t unbudgeted_sizes;    // those of them at which the solution itself is over the budget
    uint64_t spans[WS_SIZES_END]; // the solution's longest at each size, or 0
    bool span_follows_input;      // at the first size
    bool takes_huge_sizes; // the solution is quick at a large size, and a work-item does no more
                           // there
    ws_tree_copy compiled; // what the driver made of the solution, which every worker runs too
} ws_grading;

// Checks a teacher's task by grading its own solution. The error is WS_ERROR_FILE if the task is
// at fault.
bool ws_vet_task(ws_grading *grading, ws_worker *worker, ws_error *error);
void ws_grading_free(ws_grading *grading); // even if vetting failed

// The worker starts zeroed, and may serve one submission after another. False means that the
// machine is at fault, and not the submission.
bool ws_grade_submission(ws_submission *submission, const ws_grading *grading, ws_worker *worker,
                         ws_error *error);

// reports.c

const char *ws_submission_outcome(const ws_submission *submission);

static inline const char *ws_submission_message(const ws_submission *submission) {
    return submission->message.chars ? submission->message.chars : "";
}

bool ws_marks_save_json(const ws_submission *items, size_t count, const char *path,
                        ws_error *error);
bool ws_marks_save_csv(const ws_submission *items, size_t count, const char *path, ws_error *error);
bool ws_marks_save_junit(const ws_submission *items, size_t count, const char *path,
                         ws_error *error);
bool ws_marks_save_gradescope(const ws_submission *items, size_t count, const char *path,
                              ws_error *error);

#endif
