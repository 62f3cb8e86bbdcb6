// Whether it is safe to leave out the text that stands beside the numbers of a table.
#ifndef WS_IO_LEFT_OUT_H
#define WS_IO_LEFT_OUT_H

#include "io/header.h"

// Whether a column that is left out may hold the values, or their signs or scales.
bool ws_column_may_matter(const ws_table_top *self, const ws_table_layout *layout, size_t column);

// What all the sampled rows have in this column, or a zeroed span if they differ.
ws_span ws_steady_cell(const ws_table_top *self, size_t column);

// Whether a cell below the sample may give its number another sign or unit than `steady` does.
bool ws_changes_sign_or_unit(ws_span steady, ws_span cell);

// Fails if the last label and the first number may be one value that the separator has cut.
bool ws_check_no_cut_value(const ws_table_top *self, const ws_table_layout *layout,
                           ws_error *error);

// Whether the column only numbers the rows, while the values stand in a later one and are no plain
// numbers.
bool ws_column_numbers_rows(const ws_table_top *self, size_t column);

#endif
