// Settles a text table's decimal mark, from what its cells would be with each.
#ifndef WS_IO_DECIMAL_MARK_H
#define WS_IO_DECIMAL_MARK_H

#include "io/table.h"

// What the wanted cells would be with one decimal mark.
typedef struct ws_mark_summary {
    ws_cell_place invalid;   // the first cell that is no number with this mark
    ws_cell_place ambiguous; // the first cell, such as 1.234, in which it might group thousands
    bool has_sure_thousands; // in a cell that also has decimals, or several groups, or quotes
    bool has_fractions, has_integers, has_thousands;
    bool has_padding;                      // an ambiguous cell ends in a zero, as 1.200 does
    bool needs_floats;                     // for a fraction, or for a whole number beyond 64 bits
    uint64_t most_negative, most_positive; // the largest magnitudes among the integers
} ws_mark_summary;

// Set the first three fields, and leave the others zeroed.
typedef struct ws_mark_evidence {
    const ws_sample *sample;
    const ws_table_layout *layout;
    ws_mark asked; // by the user, or WS_MARK_UNKNOWN
    ws_mark_summary under[WS_MARK_COUNT];
    ws_mark mark; // once it is settled
} ws_mark_evidence;

// Returns false if the cell is no number with any decimal mark that the user allows.
bool ws_mark_note(ws_mark_evidence *self, ws_cell_place at);

// Fails if the cells that were noted mix both marks, or could have either.
bool ws_mark_settle(ws_mark_evidence *self, ws_error *error);

// The narrowest type that holds every noted cell, with the settled mark.
ws_element ws_mark_narrowest_element(const ws_mark_evidence *self);

#endif
