// The top of a text table: which of its columns hold numbers, its header, and its first row of
// data.
#ifndef WS_IO_HEADER_H
#define WS_IO_HEADER_H

#include "io/table.h"

// How many of the typical rows have each kind of cell in one column.
typedef struct ws_column_counts {
    uint32_t numbers, missing, texts;
} ws_column_counts;

typedef struct ws_table_top {
    const ws_sample *sample;
    ws_column_counts *columns;   // sample->filled of them
    size_t numeric_count, asked; // of the columns; `asked` is the number given to --column, or 0
    const ws_text_row *header;   // or NULL
    size_t first_row;            // of the data, as an index in the sample
    // If the header was found by a name: any later row that could as well be the header, and any
    // row of data above it, as where files were joined, that no gap shows to be part of a preamble.
    const ws_text_row *rival, *data_above;
} ws_table_top;

static inline bool ws_column_is_numeric(const ws_table_top *self, size_t column) {
    return column < self->sample->filled && self->columns[column].numbers > 0 &&
           self->columns[column].numbers >= self->columns[column].texts;
}

void ws_count_columns(ws_table_top *self);

// Makes the row with this name the header, even if it is a comment or has numbers for names.
// Returns how many of its cells have the name.
size_t ws_find_header_by_name(ws_table_top *self, const char *name, size_t *column);

// `name` is the one by which the header was found, or NULL. Fails if a skipped row may be data.
bool ws_find_first_row(ws_table_top *self, const char *name, ws_error *error);

// Whether the header is one name short, and only quotes suggest that the first column has none. A
// decimal comma or an unnamed last column looks the same, unless the rows are numbered as R does.
bool ws_names_are_guessed(const ws_table_top *self);

// A title's commas have spaces after them, and those that a program writes between names do not.
bool ws_has_spaced_commas(const ws_text_row *row);

// The result is empty if the column has no name.
ws_label ws_column_name(const ws_table_top *self, size_t column);

#endif
