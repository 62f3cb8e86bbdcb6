// The search for a case in which one submission fails, among those that its own text suggests.
#ifndef WS_GRADE_SEARCH_H
#define WS_GRADE_SEARCH_H

#include "grade/judging.h"
#include "grade/literals.h"
#include "kernel_file/task.h"

// These bound the time for a text with many literals. The likeliest cases come first.
enum { WS_MOST_SUGGESTED = 48, WS_MOST_DISMISSALS = 3, WS_MOST_BETWEEN = 12 };

typedef struct ws_search {
    ws_grader *grader;
    ws_text task_text;
    ws_lines lines; // the task's, at its first size
    ws_literals own, solutions;
    size_t grid_let_count;
    // Each gives values to the lets that are not the grid's. Sizes are tried with that at `base`.
    ws_test_case bases[WS_MAX_COLUMNS + WS_MOST_BETWEEN];
    size_t base_count, base;
    ws_test_case sizes[WS_MOST_SUGGESTED];      // that have been tried
    ws_test_case dismissed[WS_MOST_DISMISSALS]; // in which the solution fails too
    size_t size_count, dismissals;
    double items;
    ws_error *error;
    bool has_failed;
} ws_search;

bool ws_search_goes_on(const ws_search *self);

// Runs the case, and holds a failure against the submission if the solution does better there.
void ws_search_try(ws_search *self, ws_test_case wanted, bool traces);

void ws_search_values(ws_search *self);
void ws_search_sizes(ws_search *self);

#endif
