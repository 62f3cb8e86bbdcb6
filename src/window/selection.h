// Selections: making them from the options, changing them for an action, and comparing them.
#ifndef WS_WINDOW_SELECTION_H
#define WS_WINDOW_SELECTION_H

#include "options/options.h"
#include "ui/frame/content.h"

ws_selection ws_selection_initial(const ws_options *options, const ws_workload *workload);

// Gives a sort the view `picture`, and a size and a pattern that suit it, where the user has chosen
// none.
void ws_selection_view_picture(ws_selection *selection);

// Changes `selection` as the action asks, and returns whether that chose anything new. `remembered`
// has the selection that each of the `workload_count` workloads comes back with.
bool ws_selection_change(ws_selection *selection, ws_action action, const ws_selection *remembered,
                         size_t workload_count);

// The rival after the current one. Rivals run from the last method, which is usually the fastest,
// to the first, and NULL follows that.
const ws_method *ws_selection_next_rival(const ws_selection *selection);

// Doubles every extent of the size, or else halves it.
void ws_resize(ws_task *task, bool doubles);
// Grows or shrinks a count fourfold, and a shape twofold in each extent.
void ws_resize_fourfold(ws_task *task, bool grows);

// The rival, as if it had been chosen by itself.
ws_selection ws_selection_of_rival(const ws_selection *selection);

// Names for records. The input is named by the options that also apply to the baseline, the problem
// by its size and its input, and the method by itself and the other options, as --race takes it.
ws_label ws_selection_input_name(const ws_selection *selection);
ws_label ws_selection_problem_name(const ws_selection *selection);
ws_label ws_selection_method_name(const ws_selection *selection);

// Each comparison is stricter than the one before it. `b` may be zeroed, and is then never the
// same.
bool ws_is_same_size(const ws_selection *a, const ws_selection *b);
bool ws_is_same_problem(const ws_selection *a, const ws_selection *b);
bool ws_is_same_jobs(const ws_selection *a, const ws_selection *b);

// Adds the report to `results`. `name` is a path, or h100 for the report that is built in.
bool ws_recorded_load(ws_results *results, const char *name, const ws_catalog *catalog,
                      ws_error *error);

#endif
