// Smooth 2D shapes, batched into few draws. Coordinates are layout units.
#ifndef WS_UI_DRAW_CANVAS_H
#define WS_UI_DRAW_CANVAS_H

#include "base/array.h"
#include "gpu/source.h"
#include "ui/draw/font.h"
#include "ui/draw/geometry.h"
#include "ui/theme.h"

// Hears of all text on a canvas, so that a test can find what is cut off or overlaps.
typedef struct ws_text_listener {
    void (*begin)(struct ws_text_listener *self); // all text so far has been painted over
    void (*drawn)(struct ws_text_listener *self, ws_rect ink, const char *text);
    void (*lost)(struct ws_text_listener *self, const char *text); // some of it had no room
} ws_text_listener;

typedef struct ws_canvas {
    const ws_gl *gl;
    const ws_sources *sources;
    ws_theme theme;
    ws_font *font;
    int pixel_width, pixel_height;
    float scale;    // pixels per layout unit
    ws_rect bounds; // the whole canvas
    ws_rect clip;
    int theme_index;
    ws_text_listener *listener; // optional: lets tests hear each text that is drawn

    GLuint program, heatmap, blender;
    GLuint vertex_array, layer_array, vertex_buffer, colour_maps;
    struct ws_vertex *vertices;
    size_t vertex_count;
} ws_canvas;

// Destroy the canvas even if creating it fails.
bool ws_canvas_create(ws_canvas *canvas, const ws_gl *gl, const ws_sources *sources, int theme,
                      ws_error *error);
void ws_canvas_destroy(ws_canvas *canvas);

void ws_canvas_set_theme(ws_canvas *canvas, int theme);

// Compiles the canvas's shaders again. One that fails keeps its old program.
bool ws_canvas_build_programs(ws_canvas *canvas, ws_error *error);

// Clears the bound framebuffer. A frame ends with a flush.
void ws_canvas_begin(ws_canvas *canvas, int pixel_width, int pixel_height, float scale);
void ws_canvas_flush(ws_canvas *canvas);

// Limits drawing to `rect`; pass canvas->bounds to lift that.
void ws_canvas_clip(ws_canvas *canvas, ws_rect rect);

// Moves the rectangle's edges to whole pixels.
ws_rect ws_canvas_snap(const ws_canvas *canvas, ws_rect rect);

// Fills a large opaque area by clearing it, which a software driver does much faster than shading.
void ws_draw_backdrop(ws_canvas *canvas, ws_rect rect, ws_colour colour);

void ws_draw_rect(ws_canvas *canvas, ws_rect rect, float radius, ws_colour colour);
void ws_draw_outline(ws_canvas *canvas, ws_rect rect, float radius, float width, ws_colour colour);
void ws_draw_disc(ws_canvas *canvas, ws_point centre, float radius, ws_colour colour);
void ws_draw_line(ws_canvas *canvas, ws_point from, ws_point to, float width, ws_colour colour);
void ws_draw_triangle(ws_canvas *canvas, ws_point a, ws_point b, ws_point c, ws_colour colour);

// These four are drawn on whole pixels, so that they are sharp. A rule and dashes are horizontal
// or vertical, and a frame lies just outside its rectangle.
void ws_draw_block(ws_canvas *canvas, ws_rect rect, float radius, ws_colour colour);
void ws_draw_rule(ws_canvas *canvas, ws_point from, ws_point to, ws_colour colour);
void ws_draw_dashes(ws_canvas *canvas, ws_point from, ws_point to, ws_colour colour);
void ws_draw_frame(ws_canvas *canvas, ws_rect rect, float width, ws_colour colour);

// A cubic Bezier curve.
void ws_draw_curve(ws_canvas *canvas, const ws_point points[4], float width, ws_colour colour);

// `x` and `y` are the pixel of the glyph's top left corner.
void ws_draw_glyph(ws_canvas *canvas, const ws_glyph *glyph, int x, int y, ws_colour colour);

typedef enum ws_align { WS_LEFT, WS_MIDDLE, WS_RIGHT } ws_align;

float ws_text_width(ws_canvas *canvas, ws_style style, const char *text);
float ws_line_height(ws_style style);

// Draws one line, whose vertical middle is at `anchor`, and returns its width.
float ws_draw_text(ws_canvas *canvas, ws_point anchor, ws_align align, ws_style style,
                   ws_colour colour, const char *text);

// Draws one line in the vertical middle of `rect`, shortened with an ellipsis if it is too wide.
void ws_draw_text_in(ws_canvas *canvas, ws_rect rect, ws_align align, ws_style style,
                     ws_colour colour, const char *text);

// Like ws_draw_text_in, for text of any length, such as a file's name. Shortening such text is no
// fault, so the listener is not told. Returns whether all of it was drawn.
bool ws_draw_text_start(ws_canvas *canvas, ws_rect rect, ws_align align, ws_style style,
                        ws_colour colour, const char *text);

// Tells the canvas's listener of text that is left out for want of room.
void ws_text_is_lost(const ws_canvas *canvas, const char *text);

// Wraps at spaces, and cuts the lines off the top of `area`. If they do not all fit, the last
// ends with an ellipsis.
void ws_draw_paragraph(ws_canvas *canvas, ws_rect *area, ws_style style, ws_colour colour,
                       const char *text);
float ws_paragraph_height(ws_canvas *canvas, float width, ws_style style, const char *text);

// A corner of a rounded box, as canvas.vert reads it. `local` is its offset from the box's centre,
// and all lengths are pixels.
typedef struct ws_vertex {
    ws_point position, local;
    ws_point half_size;
    float radius, stroke;
    ws_point texel;
    ws_colour colour;
} ws_vertex;

// Returns room for `count` vertices, which the caller must fill in.
ws_vertex *ws_canvas_reserve(ws_canvas *canvas, size_t count);

// Makes a layer's program current and aims it at `area`. Set its uniforms, then draw.
void ws_layer_begin(ws_canvas *canvas, GLuint program, ws_rect area);
void ws_layer_set(const ws_canvas *canvas, GLuint program, const char *name, float value);
void ws_layer_set_colour(const ws_canvas *canvas, GLuint program, const char *name,
                         ws_colour colour);

// Runs the layer's program over all of its area, with `buffer` as storage block 0.
void ws_layer_fill(const ws_canvas *canvas, GLuint buffer);

// A buffer of floats, row by row from the top. NaNs stay clear.
typedef struct ws_heatmap {
    GLuint buffer;
    size_t columns, rows;
    ws_rect crop; // the part to show, in cells; empty to show all
    ws_colour_map map;
    float low, high;   // the values at the ends of the map
    bool as_coverage;  // values are opacities, and the height picks the colour
    bool as_colours;   // the words are no floats, but RGBA with a byte for each
    bool with_numbers; // prints the values if all fit their cells; not for use with a crop
} ws_heatmap;

void ws_draw_heatmap(ws_canvas *canvas, ws_rect area, const ws_heatmap *heatmap);

// The new texture stays bound. Fill its first level, and if it `has_levels` have GL make the rest.
GLuint ws_texture_create(const ws_gl *gl, size_t width, size_t height, bool has_levels);
GLuint ws_texture_of_image(const ws_gl *gl, const ws_array *image); // as ws_png_load gives it
void ws_texture_bind(const ws_gl *gl, GLuint unit, GLuint texture);

static inline float ws_image_aspect(const ws_array *image) {
    return (float)image->shape[1] / (float)image->shape[0];
}

// Part of the way from one opaque texture to another.
typedef struct ws_blend {
    GLuint earlier, later;
    float share;  // of the later one
    float blinds; // how many stripes turn over side by side, or 0 to fade
} ws_blend;

void ws_draw_blend(ws_canvas *canvas, ws_rect area, ws_blend blend);

// An image that one context draws and another, which shares with it, shows. It starts zeroed.
typedef struct ws_picture {
    GLuint renderbuffer;
    GLuint framebuffer; // contexts do not share these, so it is valid only in the one that draws
    int width, height;
} ws_picture;

// Makes the picture this large, and the target of what is drawn next.
void ws_picture_begin(ws_picture *picture, const ws_gl *gl, int width, int height);
void ws_picture_destroy(ws_picture *picture, const ws_gl *gl);

// Stretches `part` of the picture, which is in pixels, over `area` of the canvas.
void ws_draw_picture(ws_canvas *canvas, const ws_picture *picture, ws_rect part, ws_rect area);

#endif
