// Textures of colours: making them, filling one from a PNG's samples, and drawing them.
#include "ui/draw/canvas.h"

#include "base/checked.h"

// No screen shows more, and every driver takes this much.
enum { LONGEST_SIDE = 4096 };

void ws_texture_bind(const ws_gl *gl, GLuint unit, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->ActiveTexture(GL_TEXTURE0);
}

GLuint ws_texture_create(const ws_gl *gl, size_t width, size_t height, bool has_levels) {
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexStorage2D(GL_TEXTURE_2D, has_levels ? (GLsizei)ws_log2_up(WS_MAX(width, height) + 1) : 1,
                     GL_RGBA8, (GLsizei)width, (GLsizei)height);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      has_levels ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

// Grey has one sample for all three colours. What is clear lies on white, as it would on paper.
static ws_colour colour_of(const ws_array *image, size_t pixel) {
    const size_t channels = image->columns, first = pixel * channels;
    const double most = image->element.size == 2 ? UINT16_MAX : UINT8_MAX;
    const double opacity =
        channels % 2 ? 1 : ws_array_get(image, first + channels - 1).nearest / most;
    uint8_t parts[3];
    for (size_t i = 0; i < WS_COUNT(parts); i++) {
        const double level = ws_array_get(image, first + (channels > 2 ? i : 0)).nearest / most;
        parts[i] = (uint8_t)lround(UINT8_MAX * (1 + opacity * (level - 1)));
    }
    return (ws_colour){parts[0], parts[1], parts[2], UINT8_MAX};
}

GLuint ws_texture_of_image(const ws_gl *gl, const ws_array *image) {
    const size_t step = ws_divide_up(WS_MAX(image->shape[0], image->shape[1]), LONGEST_SIDE),
                 height = ws_divide_up(image->shape[0], step),
                 width = ws_divide_up(image->shape[1], step);
    const GLuint texture = ws_texture_create(gl, width, height, true);
    ws_colour row[LONGEST_SIDE];
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++)
            row[x] = colour_of(image, (y * image->shape[1] + x) * step);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)y, (GLsizei)width, 1, GL_RGBA,
                          GL_UNSIGNED_BYTE, row);
    }
    gl->GenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void ws_draw_blend(ws_canvas *canvas, ws_rect area, ws_blend blend) {
    const ws_gl *gl = canvas->gl;
    ws_layer_begin(canvas, canvas->blender, area);
    ws_texture_bind(gl, 2, blend.earlier);
    ws_texture_bind(gl, 3, blend.later);
    ws_layer_set(canvas, canvas->blender, "share", blend.share);
    ws_layer_set(canvas, canvas->blender, "blinds", blend.blinds);
    gl->Disable(GL_BLEND);
    ws_layer_fill(canvas, 0);
    gl->Enable(GL_BLEND);
}
