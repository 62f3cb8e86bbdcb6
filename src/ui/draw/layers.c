#include "ui/draw/layers.h"

void ws_layer_begin(ws_canvas *canvas, GLuint program, ws_rect area) {
    const ws_gl *gl = canvas->gl;
    const float scale = canvas->scale;
    area = ws_canvas_snap(canvas, area);
    ws_canvas_flush(canvas);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    gl->BindVertexArray(canvas->layer_array);
    gl->UseProgram(program);
    gl->Uniform2f(gl->GetUniformLocation(program, "screen"), (float)canvas->pixel_width,
                  (float)canvas->pixel_height);
    gl->Uniform4f(gl->GetUniformLocation(program, "area"), area.x * scale, area.y * scale,
                  area.width * scale, area.height * scale);
}

void ws_layer_set(const ws_canvas *canvas, GLuint program, const char *name, float value) {
    canvas->gl->Uniform1f(canvas->gl->GetUniformLocation(program, name), value);
}

void ws_layer_set_colour(const ws_canvas *canvas, GLuint program, const char *name,
                         ws_colour colour) {
    canvas->gl->Uniform4f(canvas->gl->GetUniformLocation(program, name), (float)colour.r / 255,
                          (float)colour.g / 255, (float)colour.b / 255, (float)colour.a / 255);
}

void ws_layer_fill(const ws_canvas *canvas, GLuint buffer) {
    canvas->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    canvas->gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void ws_draw_heatmap(ws_canvas *canvas, ws_rect area, const ws_heatmap *heatmap) {
    const ws_gl *gl = canvas->gl;
    const GLuint program = canvas->heatmap;
    ws_layer_begin(canvas, program, area);
    const ws_rect all = {0, 0, (float)heatmap->columns, (float)heatmap->rows};
    const ws_rect crop = heatmap->crop.width > 0 ? heatmap->crop : all;
    gl->Uniform2f(gl->GetUniformLocation(program, "size"), all.width, all.height);
    gl->Uniform4f(gl->GetUniformLocation(program, "crop"), crop.x, crop.y, crop.width, crop.height);
    gl->Uniform2f(gl->GetUniformLocation(program, "range"), heatmap->low, heatmap->high);
    gl->Uniform1i(gl->GetUniformLocation(program, "map"), (GLint)heatmap->map);
    gl->Uniform1i(gl->GetUniformLocation(program, "as_coverage"), heatmap->as_coverage);
    ws_layer_fill(canvas, heatmap->buffer);
}
