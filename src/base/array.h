// A vector or a matrix in host memory, as files and workloads exchange it.
#ifndef WS_BASE_ARRAY_H
#define WS_BASE_ARRAY_H

#include "base/text.h"

#include <stdint.h>

typedef enum ws_element_kind { WS_SIGNED = 'i', WS_UNSIGNED = 'u', WS_FLOAT = 'f' } ws_element_kind;

typedef struct ws_element {
    ws_element_kind kind;
    uint32_t size; // bytes: 1, 2, 4 or 8
} ws_element;

typedef struct ws_array {
    ws_element element;
    bool is_matrix; // a vector has one column
    size_t rows, columns;
    void *data;          // row by row; owned
    uint32_t *positions; // optional, for a sorted vector: where each element came from; owned
} ws_array;

static inline size_t ws_array_count(const ws_array *array) {
    return array->rows * array->columns;
}

// Gives `array`, whose other fields are set, zeroed data.
bool ws_array_allocate(ws_array *array, ws_error *error);
void ws_array_free(ws_array *array);

// A long double holds every 64-bit integer and every double exactly on 64-bit Linux.
long double ws_array_get(const ws_array *array, size_t index);

// Stores the nearest value that the element type has, and says whether that is `value` itself.
bool ws_array_set(ws_array *array, size_t index, long double value);

// A copy with another element type. `inexact` gets the index of the first element that changed,
// or the count if none did.
bool ws_array_convert(const ws_array *from, ws_element element, ws_array *to, size_t *inexact,
                      ws_error *error);

#endif
