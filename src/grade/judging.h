// What the files that judge one kernel share.
#ifndef WS_GRADE_JUDGING_H
#define WS_GRADE_JUDGING_H

#include "grade/grader.h"

// A size with more work-items than a 16-bit index holds is run, but at most a sample of it is
// traced.
enum { WS_LARGE_GRID = 1 << 16 };

// One input: which of the task's sizes, and which of its workload's patterns.
typedef struct ws_test_case {
    uint32_t column; // or one of the added sizes below
    size_t pattern;  // or WS_USUAL_PATTERN
    bool is_large;   // so it does not matter if it cannot be traced
    // The rest is for a case that a submission's literals suggest, and is otherwise zero. The sides
    // are values for the first and the last of the grid's lets, and the column gives the other
    // lets.
    uint32_t sides[2];
    struct {
        size_t index; // counted from 1
        uint64_t value;
    } lets[2]; // further ones that get a value
    ws_planting planted;
} ws_test_case;

enum { WS_USUAL_PATTERN = 255 };

// A submission's spans, over those of the solution.
typedef struct ws_pace {
    double usual;   // the slowest where the budget stands against serial code
    double slowest; // anywhere else, with that case's span, the solution's and its name
    uint64_t span, scale;
    ws_label where;
} ws_pace;

typedef struct ws_grader {
    ws_submission *submission;
    const ws_grading *grading;
    ws_worker *worker;
    ws_catalog catalog;
    const ws_method *method;
    ws_task task;
    uint32_t columns[WS_SIZES_END], column_count; // from the smallest size up
    ws_label obstacle;      // to tracing it, which may also be why it is wrong
    ws_label coverage;      // of a kernel file's first trace
    ws_label remark;        // the first that is no objection
    ws_seriality seriality; // of the trace with the lets' first values
    ws_seriality worst;     // the span of any trace, and the rest of other sizes that fill groups
    uint64_t spans[WS_SIZES_END]; // the longest at each size
    ws_pace pace;
    double limit; // for one run, in seconds
    bool is_right, is_over_budget, is_unchecked;
    bool is_miscompiled;   // so its traced copy gives the results
    bool has_traced_input; // the worker still has that of `task`, and no kernel has run on it
} ws_grader;

// sizes.c

static inline uint32_t ws_size_bit(uint32_t added_column) {
    return 1U << (added_column - WS_SIZE_TURNED);
}

static inline bool ws_is_unbudgeted(const ws_grading *grading, uint32_t column) {
    return column >= WS_SIZE_TURNED && grading->unbudgeted_sizes & ws_size_bit(column);
}

extern const uint32_t ws_widened_sides[2];

// Makes `self->task` that of the case.
bool ws_choose_case(ws_grader *self, ws_test_case wanted, ws_error *error);
double ws_column_volume(const ws_grader *self, uint32_t column);
void ws_order_columns(ws_grader *self);
// Marks the lets that the grid follows, counted from 1, and says how many there are.
size_t ws_find_grid_lets(const ws_grader *self, bool sizes_grid[WS_MAX_OPTIONS]);
// Whether the column is the first with its values of the other lets, such as a radius.
bool ws_is_new_beside_grid(const ws_grader *self, uint32_t column);

// Such as "at size 64x64", or for a file with lets of its own, "at width = 33, height = 17".
ws_label ws_case_text(const ws_grader *self);

// pace.c

void ws_note_pace(ws_grader *self, ws_test_case traced, ws_seriality found);
// Once all is traced, it says where the kernel turns serial, or gives empty text.
ws_label ws_pace_excess(const ws_grader *self);

// suggestions.c

// Tries a submission that is right so far on the values and sizes that its own text suggests.
bool ws_try_suggestions(ws_grader *self, ws_error *error);

// solution.c

// Judges the solution as it would a submission, but in each of these cases by itself.
bool ws_try_solution_in(const ws_grading *grading, const ws_test_case *cases, size_t count,
                        ws_outcome *outcomes, ws_error *error);
// What becomes of the teacher's own solution in a case that vetting has not tried.
bool ws_try_solution(const ws_grading *grading, ws_test_case wanted, ws_outcome *outcome,
                     ws_error *error);

// grader.c. What is wrong with the kernel goes to `self->submission`; false means that the machine
// is at fault.

// The worst outcome stays, with the first message for it, which is that of the simplest size.
void ws_submission_note(ws_submission *submission, ws_outcome outcome, uint32_t line,
                        const char *message);
// The number in a message that starts with "PATH:21:", or else 0.
uint32_t ws_line_in(const char *message, const char *path);

// Free it with free().
ws_grader *ws_grader_create(ws_submission *submission, const ws_grading *grading, ws_worker *worker,
                            ws_error *error);
bool ws_grader_begin(ws_grader *self, const ws_file_summary *summary, ws_error *error);
bool ws_grader_end(ws_grader *self, bool ok, ws_error *error);
// With `result`, it traces all that the kernel does.
bool ws_grader_examine(ws_grader *self, ws_test_case wanted, ws_examination *result,
                       ws_error *error);
// With `varies`, each size is traced on input that is easy to read, and the first on every pattern.
bool ws_grader_trace_all(ws_grader *self, bool varies, ws_error *error);
bool ws_grader_run(ws_grader *self, ws_test_case wanted, ws_error *error);
bool ws_grader_run_all(ws_grader *self, bool varies, ws_error *error); // once it has been traced

// What became of one case, before it is known whether that counts. Free its verdict's message.
typedef struct ws_trial {
    ws_submission verdict;
    bool is_right, is_over_budget;
} ws_trial;

// Runs the case, after tracing it if `traces`, and holds nothing against the submission.
bool ws_grader_try(ws_grader *self, ws_test_case wanted, bool traces, ws_trial *trial,
                   ws_error *error);
void ws_grader_adopt(ws_grader *self, const ws_trial *trial); // makes it count

#endif
