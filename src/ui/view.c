// The table of views.
#include "ui/view.h"

#include <string.h>

extern const ws_view ws_bars_view, ws_history_view, ws_network_view, ws_density_view;
extern const ws_view ws_tiles_view, ws_traffic_view, ws_cube_view, ws_error_view;
extern const ws_view ws_mosaic_view, ws_rounds_view;
extern const ws_view ws_board_view, ws_convergence_view, ws_lanes_view, ws_generator_view;

static const ws_view *const views[] = {
    &ws_bars_view,    &ws_history_view,     &ws_network_view, &ws_density_view,  &ws_tiles_view,
    &ws_traffic_view, &ws_cube_view,        &ws_error_view,   &ws_mosaic_view,   &ws_rounds_view,
    &ws_board_view,   &ws_convergence_view, &ws_lanes_view,   &ws_generator_view};

const ws_view *ws_view_at(const ws_workload *workload, size_t index) {
    for (size_t i = 0; i < WS_COUNT(views); i++)
        if (views[i]->workload == workload && index-- == 0)
            return views[i];
    return NULL;
}

const ws_view *ws_view_find(const ws_workload *workload, const char *name) {
    for (size_t i = 0; i < WS_COUNT(views); i++)
        if (views[i]->workload == workload && strcmp(views[i]->name, name) == 0)
            return views[i];
    return NULL;
}

ws_label ws_view_names(const ws_workload *workload) {
    ws_label names = {""};
    for (size_t i = 0; ws_view_at(workload, i); i++)
        ws_label_append(&names, "%s%s", i ? ", " : "", ws_view_at(workload, i)->name);
    return names;
}

float ws_eased(float phase) {
    const float t = ws_clamp((phase - 0.15f) / 0.7f, 0, 1);
    return t * t * (3 - 2 * t);
}
