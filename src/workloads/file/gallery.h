// The arrays of a kernel file that its views show.
#ifndef WS_WORKLOADS_FILE_GALLERY_H
#define WS_WORKLOADS_FILE_GALLERY_H

#include "ui/view.h"
#include "workloads/file/tile.h"

enum { WS_MOST_TILES = 9 };

typedef struct ws_gallery {
    ws_tile tiles[WS_MOST_TILES];
    size_t count, largest_picture; // in bytes
} ws_gallery;

// The `observe` of a view whose state is a ws_gallery.
void ws_gallery_observe(ws_view_state *state, const ws_playback *playback, ws_error *error);

// How to draw a tile of cells, once its picture is in the buffer.
ws_heatmap ws_tile_heatmap(const ws_tile *tile, GLuint buffer);

#endif
