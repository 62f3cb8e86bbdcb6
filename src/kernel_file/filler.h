// What the files that fill an array share.
#ifndef WS_KERNEL_FILE_FILLER_H
#define WS_KERNEL_FILE_FILLER_H

#include "kernel_file/dispatch.h"

#include <math.h>

typedef struct ws_filler {
    ws_lines *lines;
    const ws_file_array *array;
    ws_assignment *line;
    uint8_t *memory;
    bool is_normalised; // the array's integers stand for fractions, as the kernel reads them
} ws_filler;

static inline long double ws_most_of(ws_element element) {
    return ldexpl(1, 8 * (int)element.size - (element.kind == WS_SIGNED)) - 1;
}

static inline long double ws_least_of(ws_element element) {
    return element.kind == WS_SIGNED ? -ws_most_of(element) - 1 : 0;
}

static inline uint8_t *ws_place_in(const ws_filler *self, size_t item, const ws_number *number) {
    return self->memory + self->array->offset + item * self->array->stride + number->offset;
}

// filler.c

// Returns whether the type holds the value: a float roughly, and an integer exactly.
bool ws_put_number(const ws_filler *self, size_t item, const ws_number *number, long double value);
void ws_put_or_refuse(const ws_filler *self, size_t item, const ws_number *number,
                      long double value);

// patterns.c

void ws_fill_randomly(const ws_filler *self, const ws_choices *choices, size_t ordinal);

// planting.c

// Returns whether a number of this type and range can take the value, or else its opposite, which
// it then becomes. A float whose line has no range takes any, and its range is opened.
bool ws_prepare_planting(const ws_filler *self, const ws_number *number, ws_planting *planted,
                         long double range[2]);
long double ws_planted_number(const ws_filler *self, const ws_planting *planted,
                              const long double range[2], bool is_float, size_t item,
                              uint64_t bits);

#endif
