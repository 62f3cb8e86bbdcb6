// What the options and the user's actions choose.
#ifndef WS_WINDOW_SELECTION_H
#define WS_WINDOW_SELECTION_H

#include "options/options.h"
#include "ui/frame/scene.h"

ws_selection ws_selection_initial(const ws_options *options, const ws_workload *workload);

// Changes `selection` as the action asks. `remembered` has one for each of the catalog's workloads.
// False if the action chooses nothing new.
bool ws_selection_change(ws_selection *selection, ws_action action, const ws_selection *remembered,
                         size_t workload_count);

// Goes through the other methods, from the last and usually fastest down, and then gives NULL.
const ws_method *ws_selection_next_rival(const ws_selection *selection);

void ws_resize(ws_size *size, bool doubles); // or else halves it

// The rival, as if it had been chosen by itself.
ws_selection ws_selection_of_rival(const ws_selection *selection);

// The size and every option that the host's baseline would be named with; those options alone; and
// the method with its other options, as --race takes it.
ws_label ws_selection_problem_name(const ws_selection *selection);
ws_label ws_selection_input_name(const ws_selection *selection);
ws_label ws_selection_method_name(const ws_selection *selection);

// Each of these includes the one before it. `b` may be zeroed.
bool ws_is_same_size(const ws_selection *a, const ws_selection *b);
bool ws_is_same_problem(const ws_selection *a, const ws_selection *b);
bool ws_is_same_jobs(const ws_selection *a, const ws_selection *b);

#endif
