// A GL buffer with a guard zone on both sides of its data.
#ifndef WS_WORKLOADS_SORT_GUARDED_H
#define WS_WORKLOADS_SORT_GUARDED_H

#include "library/sorter.h"

typedef struct ws_guarded {
    const char *name;   // as people read it: "the keys"
    ws_buffer_ref data; // its offset is the size of each zone
    size_t size;        // of the data
    uint32_t *zone;     // room on the host for one zone
} ws_guarded;

// The zones are filled, and the data is undefined. The caller destroys it, after a failure too.
bool ws_guarded_create(ws_guarded *array, const ws_sorter *sorter, const char *name, size_t size,
                       ws_error *error);

// These three do nothing to one that is all zeros.
void ws_guarded_destroy(ws_guarded *array, const ws_gl *gl);
void ws_guarded_fill_zones(const ws_guarded *array, const ws_gl *gl);
bool ws_guarded_is_intact(const ws_guarded *array, const ws_gl *gl, ws_label *breach);

// All of the data, likewise.
void ws_guarded_write(const ws_guarded *array, const ws_gl *gl, const void *data);
void ws_guarded_read(const ws_guarded *array, const ws_gl *gl, void *data);

#endif
