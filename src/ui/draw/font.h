// Glyphs, rasterised at the size they are shown at, into one texture.
#ifndef WS_UI_DRAW_FONT_H
#define WS_UI_DRAW_FONT_H

#include "gpu/gl/gl.h"

typedef enum ws_style {
    WS_BODY,
    WS_SMALL,
    WS_STRONG,
    WS_TITLE,
    WS_MONO,
    WS_MONO_SMALL,
    WS_FIGURE,
    WS_LARGE, // these two are read from across a room
    WS_HEADLINE,
    WS_STYLE_COUNT
} ws_style;

// Glyphs are made at this many offsets within a pixel, which keeps small text evenly spaced.
enum { WS_GLYPH_PHASES = 3 };

// A glyph's place in the atlas and on the line, in pixels.
typedef struct ws_glyph {
    int atlas_x, atlas_y, width, height;
    int left, top; // from the pen, on the baseline
    float advance;
} ws_glyph;

typedef struct ws_font ws_font;

ws_font *ws_font_create(const ws_gl *gl, ws_error *error);
void ws_font_destroy(ws_font *font); // accepts NULL

// Call this only between frames, since it may empty the atlas.
void ws_font_set_scale(ws_font *font, float scale);

ws_glyph ws_font_glyph(ws_font *font, ws_style style, uint32_t character, int phase);
GLuint ws_font_atlas(const ws_font *font); // the first texel is white, for shapes to use

float ws_style_size(ws_style style); // in layout units

#endif
