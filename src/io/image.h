// Pictures as files.
#ifndef WS_IO_IMAGE_H
#define WS_IO_IMAGE_H

#include "base/error.h"

#include <stdint.h>

// RGB, three bytes a pixel, with the bottom row first as GL reads it.
typedef struct ws_image {
    int width, height;
    uint8_t *pixels;
} ws_image;

bool ws_png_save(const char *path, const ws_image *image, ws_error *error);

#endif
