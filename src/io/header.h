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
    const char *name;            // by which the header was found, or NULL
    size_t first_row;            // of the data, as an index in the sample
} ws_table_top;

static inline bool ws_column_is_numeric(const ws_table_top *self, size_t column) {
    return column < self->sample->filled && self->columns[column].numbers > 0 &&
           self->columns[column].numbers >= self->columns[column].texts;
}

void ws_count_columns(ws_table_top *self);

// Finds the header, unless it was found by a name, and the first row of data below it. Fails if a
// row could be either.
bool ws_find_first_row(ws_table_top *self, ws_error *error);

// The first typical row of the data. That of the sample may be a title or a header with numbers.
const ws_text_row *ws_first_typical_row(const ws_table_top *self);

// Whether the sampled row is as wide as the data, and has values where the data has them.
bool ws_row_is_data(const ws_table_top *self, size_t index);

// Whether the sampled row has a name above each column of numbers, and not only units.
bool ws_row_has_names(const ws_table_top *self, size_t index);

// Whether the header so far can only be a title, given this later row of names.
bool ws_header_is_title(const ws_table_top *self, size_t index);

// Whether the row is a header with no cell above the rows' names, as R and pandas print one.
bool ws_lacks_corner(const ws_table_top *self, const ws_text_row *row);

// The number from which this column counts the rows of data below `above`, or else -1.
int64_t ws_column_counts_from(const ws_table_top *self, size_t column, const ws_text_row *above);

// Whether more empty rows lie above this row than between later ones, so that double-spaced text
// has no gaps.
bool ws_follows_gap(const ws_sample *sample, size_t index);

// A title's commas have spaces after them, and those that a program writes between names do not.
bool ws_has_spaced_commas(const ws_text_row *row);

// What all the sampled rows of data have in this column, or a zeroed span if they differ.
ws_span ws_steady_cell(const ws_table_top *self, size_t column);

bool ws_refuse_header_or_data(const ws_text_row *row, ws_error *error);

// Fails unless every line above the header, or else above the data, is a title or a comment.
bool ws_check_titles(const ws_table_top *self, ws_error *error);

// Counts the cells that hold the name, and gives the column of the last. Other capitals, or quotes
// that are doubled as in the file, count only if no cell matches exactly.
size_t ws_count_name(const ws_text_row *row, const char *name, size_t *column);

// Makes the row with this name the header, even if it is a comment or has numbers for names.
// Returns how many of its cells have the name. `rival` gets a later row that could as well be the
// header, if there is one.
size_t ws_find_header_by_name(ws_table_top *self, const char *name, size_t *column,
                              const ws_text_row **rival);

// The result is empty if the column has no name.
ws_label ws_column_name(const ws_table_top *self, size_t column);

// Whether the column's name cannot belong to a neighbour.
bool ws_name_is_certain(const ws_table_top *self, size_t column);

#endif
