// The two rows of tabs: workloads and devices, then methods and views.
#include "ui/frame/frame.h"

#include <string.h>

// Without what drivers add in brackets or after a slash.
static ws_label short_name(const char *name) {
    const char *bracket = strstr(name, " (");
    const size_t length = bracket ? (size_t)(bracket - name) : strcspn(name, "/");
    return ws_format("%.*s", (int)length, name);
}

ws_label ws_describe_devices(const ws_problem *problem) {
    const ws_machine *machine = problem->machine;
    ws_label summary = short_name(machine->context->info.renderer.text);
    if (!problem->task.workload->uses_opencl)
        return summary;
    const ws_cl_device *device = &machine->bridge.cl.device;
    const bool is_pocl = strcmp(device->platform_name.text, "Portable Computing Language") == 0;
    const ws_label name = short_name(is_pocl ? "PoCL" : device->name.text);
    if (strcmp(name.text, summary.text) != 0)
        ws_label_append(&summary, " · %s", name.text);
    ws_label_append(&summary, " · %s", machine->bridge.shared ? "shared" : "copied");
    return summary;
}

void ws_draw_header(ws_frame *frame, ws_rect area) {
    ws_canvas *canvas = frame->canvas;
    const ws_rect mark = ws_cut_left(&area, 28);
    for (int i = 0; i < 4; i++) {
        const float height = 6 + 4 * (float)i;
        ws_draw_rect(
            canvas,
            ws_canvas_snap(canvas, (ws_rect){mark.x + 5 * (float)i, 33 - height, 4, height}), 1,
            ws_theme_map(frame->theme, WS_MAP_SEQUENTIAL, 0.15f + (float)i * 0.28f));
    }
    const float width = ws_draw_text(canvas, (ws_point){area.x, ws_centre(area).y - 1}, WS_LEFT,
                                     WS_TITLE, frame->theme->text, "warpscope");
    ws_cut_left(&area, width + 24);
    const ws_catalog *catalog = frame->scene->catalog;
    float tabs_width = 0;
    for (size_t i = 0; i < catalog->shown_count; i++)
        tabs_width += ws_frame_tab_width(frame, "1", catalog->workloads[i].title);
    const bool is_roomy = tabs_width <= area.width;
    for (size_t i = 0; i < catalog->shown_count; i++) {
        const ws_workload *workload = &catalog->workloads[i];
        const bool chosen = workload == frame->task->workload;
        ws_frame_tab(frame, &area, ws_format("%zu", i + 1).text,
                     is_roomy || chosen ? workload->title : "", chosen,
                     (ws_action){WS_DO_WORKLOAD, (double)i});
    }
    ws_cut_left(&area, 16);
    if (frame->scene->edited.text[0]) {
        const ws_label edited = ws_format("edited: %s", frame->scene->edited.text);
        const float wanted = ws_text_width(canvas, WS_MONO_SMALL, edited.text) + 1;
        ws_draw_text_in(canvas, ws_cut_right(&area, fminf(wanted, area.width)), WS_RIGHT,
                        WS_MONO_SMALL, frame->theme->accent, edited.text);
        ws_cut_right(&area, fminf(16, area.width));
    }
    if (area.width >= 48)
        ws_draw_text_in(canvas, area, WS_RIGHT, WS_MONO_SMALL, frame->theme->muted,
                        frame->scene->devices.text);
}

void ws_draw_method_tabs(ws_frame *frame, ws_rect area) {
    const ws_workload *workload = frame->task->workload;
    const size_t methods = ws_workload_key_count(workload);
    float views_width = 0, methods_width = 0;
    for (size_t i = 0; i < WS_VIEW_KEYS; i++)
        if (ws_view_at(workload, i))
            views_width += ws_frame_tab_width(frame, "", ws_view_at(workload, i)->tab);
    for (size_t i = 0; i < methods; i++)
        methods_width += ws_frame_tab_width(frame, "F1", workload->methods[i].tab);

    ws_rect views = ws_cut_right(&area, views_width);
    for (size_t i = 0; i < WS_VIEW_KEYS; i++) {
        const ws_view *view = ws_view_at(workload, i);
        if (view)
            ws_frame_tab(frame, &views, "", view->tab, view == frame->scene->selection->view,
                         (ws_action){WS_DO_VIEW, (double)i});
    }
    for (size_t i = 0; i < methods; i++) {
        const ws_method *method = &workload->methods[i];
        const bool chosen = method == frame->scene->selection->method;
        ws_frame_tab(frame, &area, ws_format("F%zu", i + 1).text,
                     chosen || methods_width <= frame->canvas->bounds.width - 32 - views_width
                         ? method->tab
                         : "",
                     chosen, (ws_action){WS_DO_METHOD, (double)i});
    }
}
