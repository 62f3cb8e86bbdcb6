// A vector or a matrix in host memory, as files and workloads exchange it.
#ifndef WS_BASE_ARRAY_H
#define WS_BASE_ARRAY_H

#include "base/core.h"

typedef enum ws_element_kind { WS_SIGNED = 'i', WS_UNSIGNED = 'u', WS_FLOAT = 'f' } ws_element_kind;

typedef struct ws_element {
    ws_element_kind kind;
    uint32_t size; // bytes: 1, 2, 4 or 8
} ws_element;

enum { WS_MOST_AXES = 5 };

typedef struct ws_array {
    ws_element element;
    bool is_matrix; // a vector has one column
    size_t rows, columns;
    void *data;          // row by row; owned
    uint32_t *positions; // optional, for a sorted vector: where each element came from; owned
    // Only with more than two axes, and otherwise zeros: its whole shape. The last is `columns`.
    size_t rank, shape[WS_MOST_AXES];
    bool is_boolean; // a file gave these 0s and 1s as False and True
} ws_array;

static inline size_t ws_array_count(const ws_array *array) {
    return array->rows * array->columns;
}

static inline size_t ws_array_bytes(const ws_array *array) {
    return ws_array_count(array) * array->element.size;
}

// Allocates zeroed data for an array whose element type and extents are set.
bool ws_array_allocate(ws_array *array, ws_error *error);
bool ws_array_add_positions(ws_array *array, ws_error *error); // zeroed too
void ws_array_free(ws_array *array);

// The exact value of an element of any type. A double alone would round integers above 2^53.
typedef struct ws_exact_value {
    double nearest;     // the nearest double, which also carries the sign
    uint64_t magnitude; // exact for a whole number of up to 64 bits, and 0 for any other value
} ws_exact_value;

ws_exact_value ws_exact_value_of_double(double number);
ws_exact_value ws_exact_value_of_integer(bool is_negative, uint64_t magnitude);

// Unlike ==, this tells -0 from 0 and takes any two NaNs to be the same.
bool ws_exact_value_is_same(ws_exact_value first, ws_exact_value second);

ws_exact_value ws_array_get(const ws_array *array, size_t index);

// Stores the nearest value that the element type has, and says whether that is `value` itself.
bool ws_array_set(ws_array *array, size_t index, ws_exact_value value);

// Writes an element with enough digits to read back exactly. A float never looks like an integer,
// so that it also reads back as a float.
ws_label ws_array_format(const ws_array *array, size_t index);

// For a message: "a = [1, 2; 3, 4]", or of a larger array a few elements around that index.
ws_label ws_array_excerpt(const char *name, const ws_array *array, size_t around);

// Makes a copy with another element type, and the same positions. `inexact`, unless NULL, gets the
// index of the first element that changed, or the count if none did. A failure leaves `to` empty.
bool ws_array_convert(const ws_array *from, ws_element element, ws_array *to, size_t *inexact,
                      ws_error *error);

#endif
