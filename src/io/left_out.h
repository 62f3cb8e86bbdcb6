// Whether it is safe to leave out the text that stands beside the numbers of a table.
#ifndef WS_IO_LEFT_OUT_H
#define WS_IO_LEFT_OUT_H

#include "io/header.h"

// Whether the sample shows that the column holds no values, and no signs, units or scales of them.
bool ws_may_leave_out_column(const ws_table_top *self, const ws_table_layout *layout,
                             size_t column);

// Keeps in the layout what ws_may_leave_out_cell needs to know of the sample.
void ws_note_steady_cells(const ws_table_top *self, ws_table_layout *layout);

// Judges the row's latest cell, which is not wanted. Every row comes here, and not only the sample.
bool ws_may_leave_out_cell(const ws_table_layout *layout, const ws_text_row *row, ws_span cell);

// Fails if the last label and the first number may be one value that the separator has cut.
bool ws_check_no_cut_value(const ws_table_top *self, const ws_table_layout *layout,
                           ws_error *error);

#endif
