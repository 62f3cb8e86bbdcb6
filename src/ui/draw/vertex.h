// What shapes are made of; canvas.vert reads it.
#ifndef WS_UI_DRAW_VERTEX_H
#define WS_UI_DRAW_VERTEX_H

#include "ui/draw/canvas.h"

// In pixels.
typedef struct ws_vertex {
    ws_point position, local;
    ws_point half_size;
    float radius, stroke;
    ws_point texel;
    ws_colour colour;
} ws_vertex;

ws_vertex *ws_canvas_reserve(ws_canvas *canvas, size_t count);

#endif
