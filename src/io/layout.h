// Where in a text table the wanted numbers are: below which titles and header, in which columns.
#ifndef WS_IO_LAYOUT_H
#define WS_IO_LAYOUT_H

#include "io/reading.h"
#include "io/sample.h"

typedef struct ws_table_layout {
    ws_cursor data;                 // at the first row below the titles and the header
    size_t first_column, columns;   // the cells to take from each row
    size_t least_width, most_width; // of a row
    size_t typical_line;
    bool has_header;
    bool has_labels; // the first column is text
    // From this column on, one that is left out must hold no number. With --column, none is
    // checked.
    size_t first_checked;
    ws_label remark; // which columns these are, for the user; empty if they are all
} ws_table_layout;

bool ws_table_layout_find(const ws_sample *sample, const ws_reading *reading,
                          ws_table_layout *layout, ws_error *error);

#endif
