// What stands above a text table's data: titles, a header, and perhaps a row of units.
#ifndef WS_IO_HEADING_H
#define WS_IO_HEADING_H

#include "io/sample.h"

// What one column holds in the typical rows.
typedef struct ws_column_census {
    uint32_t numbers, missing, texts;
} ws_column_census;

typedef struct ws_heading {
    const ws_sample *sample;
    ws_column_census *columns; // sample->filled of them; owned
    size_t numeric_count;
    const ws_text_row *header; // or NULL
    size_t first_row;          // of the data, in the sample
} ws_heading;

// Only counts the columns' contents.
bool ws_heading_create(ws_heading *heading, const ws_sample *sample, ws_error *error);
void ws_heading_destroy(ws_heading *heading);

// Optional. Makes the row with this name the header, even if it is a comment or has numbers as
// names. Returns how many columns have the name, and puts the last in `column`.
size_t ws_heading_find_name(ws_heading *heading, const char *name, size_t *column);

// Finds the first row of data. Fails if a row with numbers could be data or a header.
bool ws_heading_settle(ws_heading *heading, ws_error *error);

bool ws_heading_is_numeric(const ws_heading *heading, size_t column);
ws_label ws_heading_name(const ws_heading *heading, size_t column); // empty if there is none

#endif
