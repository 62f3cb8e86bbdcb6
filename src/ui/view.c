#include "ui/view.h"

#include <string.h>

const ws_view *ws_view_at(const ws_workload *workload, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (!workload->views[i])
            return NULL;
    return workload->views[index];
}

const ws_view *ws_view_find(const ws_workload *workload, const char *name) {
    for (size_t i = 0; workload->views[i]; i++)
        if (strcmp(workload->views[i]->name, name) == 0)
            return workload->views[i];
    return NULL;
}

ws_label ws_view_names(const ws_workload *workload) {
    ws_label names = {""};
    for (size_t i = 0; workload->views[i]; i++)
        ws_label_append(&names, "%s%s", i ? ", " : "", workload->views[i]->name);
    return names;
}

float ws_eased(float phase) {
    const float t = ws_clamp((phase - 0.15f) / 0.7f, 0, 1);
    return t * t * (3 - 2 * t);
}
