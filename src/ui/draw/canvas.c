// The canvas's GL objects, and its batch of vertices.
#include "ui/draw/canvas.h"

#include "gpu/gl/objects.h"

enum { MAX_VERTICES = 6 * 8192 };

bool ws_canvas_build_programs(ws_canvas *canvas, ws_error *error) {
    static const char *const files[][2] = {
        {"shaders/view/canvas.vert", "shaders/view/canvas.frag"},
        {"shaders/view/layer.vert", "shaders/view/heatmap.frag"},
        {"shaders/view/layer.vert", "shaders/view/texture.frag"}};
    GLuint *const slots[] = {&canvas->program, &canvas->heatmap, &canvas->blender};
    for (size_t i = 0; i < WS_COUNT(files); i++) {
        GLuint *slot = slots[i];
        const GLuint program =
            ws_gl_draw_program(canvas->gl, canvas->sources, files[i][0], files[i][1], error);
        if (!program)
            return false;
        canvas->gl->DeleteProgram(*slot);
        *slot = program;
    }
    return true;
}

static void describe_vertices(ws_canvas *canvas) {
    const ws_gl *gl = canvas->gl;
    gl->GenVertexArrays(1, &canvas->layer_array);
    gl->GenVertexArrays(1, &canvas->vertex_array);
    gl->BindVertexArray(canvas->vertex_array);
    gl->GenBuffers(1, &canvas->vertex_buffer);
    gl->BindVertexBuffer(0, canvas->vertex_buffer, 0, sizeof(ws_vertex));
    gl->ObjectLabel(GL_VERTEX_ARRAY, canvas->vertex_array, -1, "canvas");
    gl->VertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, offsetof(ws_vertex, position));
    gl->VertexAttribFormat(1, 4, GL_FLOAT, GL_FALSE, offsetof(ws_vertex, half_size));
    gl->VertexAttribFormat(2, 2, GL_FLOAT, GL_FALSE, offsetof(ws_vertex, texel));
    gl->VertexAttribFormat(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(ws_vertex, colour));
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        gl->VertexAttribBinding(attribute, 0);
        gl->EnableVertexAttribArray(attribute);
    }
}

void ws_canvas_set_theme(ws_canvas *canvas, int theme) {
    const ws_gl *gl = canvas->gl;
    if (canvas->colour_maps && theme == canvas->theme_index)
        return;
    canvas->theme = ws_theme_make(theme);
    canvas->theme_index = theme;
    gl->DeleteTextures(1, &canvas->colour_maps);
    gl->GenTextures(1, &canvas->colour_maps);
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindTexture(GL_TEXTURE_2D, canvas->colour_maps);
    gl->TexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, WS_MAP_STEPS, WS_MAP_COUNT);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WS_MAP_STEPS, WS_MAP_COUNT, GL_RGBA, GL_UNSIGNED_BYTE,
                      canvas->theme.maps);
    gl->ObjectLabel(GL_TEXTURE, canvas->colour_maps, -1, "colour maps");
    gl->ActiveTexture(GL_TEXTURE0);
}

bool ws_canvas_create(ws_canvas *canvas, const ws_gl *gl, const ws_sources *sources, int theme,
                      ws_error *error) {
    *canvas = (ws_canvas){.gl = gl, .sources = sources, .scale = 1};
    describe_vertices(canvas);
    ws_canvas_set_theme(canvas, theme);
    canvas->vertices = ws_allocate(MAX_VERTICES, sizeof(ws_vertex), error);
    canvas->font = ws_font_create(gl, error);
    return canvas->vertices && canvas->font && ws_canvas_build_programs(canvas, error);
}

void ws_canvas_destroy(ws_canvas *canvas) {
    const ws_gl *gl = canvas->gl;
    ws_font_destroy(canvas->font);
    free(canvas->vertices);
    gl->DeleteProgram(canvas->blender);
    gl->DeleteProgram(canvas->heatmap);
    gl->DeleteProgram(canvas->program);
    gl->DeleteVertexArrays(1, &canvas->vertex_array);
    gl->DeleteVertexArrays(1, &canvas->layer_array);
    gl->DeleteBuffers(1, &canvas->vertex_buffer);
    gl->DeleteTextures(1, &canvas->colour_maps);
}

static void clear(const ws_gl *gl, ws_colour colour) {
    gl->ClearColor((float)colour.r / 255, (float)colour.g / 255, (float)colour.b / 255, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

void ws_canvas_begin(ws_canvas *canvas, int pixel_width, int pixel_height, float scale) {
    const ws_gl *gl = canvas->gl;
    canvas->pixel_width = pixel_width;
    canvas->pixel_height = pixel_height;
    canvas->scale = scale;
    canvas->bounds = (ws_rect){0, 0, (float)pixel_width / scale, (float)pixel_height / scale};
    canvas->clip = canvas->bounds;
    if (canvas->listener)
        canvas->listener->begin(canvas->listener);
    ws_font_set_scale(canvas->font, scale);
    gl->Viewport(0, 0, pixel_width, pixel_height);
    gl->Disable(GL_SCISSOR_TEST);
    gl->Enable(GL_PROGRAM_POINT_SIZE);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    clear(gl, canvas->theme.ground);
}

void ws_canvas_flush(ws_canvas *canvas) {
    const ws_gl *gl = canvas->gl;
    if (canvas->vertex_count == 0)
        return;
    gl->UseProgram(canvas->program);
    gl->Uniform2f(gl->GetUniformLocation(canvas->program, "screen"), (float)canvas->pixel_width,
                  (float)canvas->pixel_height);
    gl->BindTexture(GL_TEXTURE_2D, ws_font_atlas(canvas->font));
    gl->BindVertexArray(canvas->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, canvas->vertex_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertex_count * sizeof(ws_vertex)),
                   canvas->vertices, GL_STREAM_DRAW);
    gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)canvas->vertex_count);
    canvas->vertex_count = 0;
}

ws_vertex *ws_canvas_reserve(ws_canvas *canvas, size_t count) {
    if (canvas->vertex_count + count > MAX_VERTICES)
        ws_canvas_flush(canvas);
    canvas->vertex_count += count;
    return canvas->vertices + canvas->vertex_count - count;
}

ws_rect ws_canvas_snap(const ws_canvas *canvas, ws_rect rect) {
    const float scale = canvas->scale;
    const float x = roundf(rect.x * scale) / scale, y = roundf(rect.y * scale) / scale;
    return (ws_rect){x, y, roundf(ws_right(rect) * scale) / scale - x,
                     roundf(ws_bottom(rect) * scale) / scale - y};
}

void ws_canvas_clip(ws_canvas *canvas, ws_rect rect) {
    const float scale = canvas->scale;
    rect = canvas->clip = ws_inset(ws_canvas_snap(canvas, rect), 0, 0);
    ws_canvas_flush(canvas);
    canvas->gl->Enable(GL_SCISSOR_TEST);
    canvas->gl->Scissor((GLint)lroundf(rect.x * scale),
                        canvas->pixel_height - (GLint)lroundf(ws_bottom(rect) * scale),
                        (GLsizei)lroundf(rect.width * scale),
                        (GLsizei)lroundf(rect.height * scale));
}

void ws_draw_backdrop(ws_canvas *canvas, ws_rect rect, ws_colour colour) {
    ws_canvas_clip(canvas, rect);
    clear(canvas->gl, colour);
    ws_canvas_clip(canvas, canvas->bounds);
}
