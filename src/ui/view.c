#include "ui/view.h"

#include "gpu/gl/objects.h"

const ws_view ws_roofline_view = {.name = "roofline", .key = 6};

ws_view_state *ws_view_open(const ws_view *view, const ws_canvas *canvas, ws_error *error) {
    ws_view_state *state = ws_allocate(1, sizeof *state, error);
    if (!state)
        return NULL;
    state->gl = canvas->gl;
    bool ok = ws_state_create(&state->own, view->state, error);
    for (size_t i = 0; ok && i < WS_VIEW_OBJECTS && view->shaders[i][0]; i++) {
        state->programs[i] = ws_gl_draw_program(canvas->gl, canvas->sources, view->shaders[i][0],
                                                view->shaders[i][1], error);
        ok = state->programs[i] != 0;
    }
    if (!ok)
        ws_view_close(state);
    return ok ? state : NULL;
}

void ws_view_close(ws_view_state *state) {
    if (!state)
        return;
    for (size_t i = 0; i < WS_VIEW_OBJECTS; i++) {
        ws_gl_buffer_destroy(state->gl, &state->buffers[i]);
        state->gl->DeleteProgram(state->programs[i]);
    }
    state->gl->DeleteTextures(WS_VIEW_OBJECTS, state->textures);
    free(state->memory);
    free(state->own.data);
    free(state);
}

GLuint ws_view_buffer(ws_view_state *state, size_t index, size_t size, const char *label,
                      ws_error *error) {
    if (!state->buffers[index])
        state->buffers[index] = ws_gl_buffer_create(state->gl, size, label, error);
    return state->buffers[index];
}

const ws_view *ws_view_at(const ws_workload *workload, size_t index) {
    for (const ws_view *const *own = workload->views; *own; own++)
        if ((*own)->key == index + 1)
            return *own;
    if (index + 1 == ws_scope_view.key)
        return &ws_scope_view;
    if (index + 1 == ws_grid_view.key)
        return &ws_grid_view;
    return index + 1 == ws_roofline_view.key ? &ws_roofline_view : NULL;
}

const ws_view *ws_view_find(const ws_workload *workload, const char *name) {
    for (size_t i = 0; i < WS_VIEW_KEYS; i++)
        if (ws_view_at(workload, i) && strcmp(ws_view_at(workload, i)->name, name) == 0)
            return ws_view_at(workload, i);
    return NULL;
}

ws_label ws_view_names(const ws_workload *workload) {
    ws_label names = {""};
    for (size_t i = 0; i < WS_VIEW_KEYS; i++)
        if (ws_view_at(workload, i))
            ws_label_add_item(&names, ", ", "%s", ws_view_at(workload, i)->name);
    return names;
}

float ws_eased(float phase) {
    const float t = ws_clamp((phase - 0.15f) / 0.7f, 0, 1);
    return t * t * (3 - 2 * t);
}

double ws_stage_share(ws_stage *stage, size_t slot, double figure) {
    stage->asked->figures[slot] = fmax(stage->asked->figures[slot], figure);
    return fmax(stage->asked->figures[slot], stage->agreed->figures[slot]);
}
