// What one cell of a text table is, judged by itself.
#ifndef WS_IO_CELL_KIND_H
#define WS_IO_CELL_KIND_H

#include "io/reading.h"

typedef enum ws_cell_kind {
    WS_CELL_EMPTY,
    WS_CELL_NUMBER,  // with either decimal mark
    WS_CELL_MISSING, // NA, #DIV/0! and the like
    WS_CELL_WORD,    // text that could be a name
    WS_CELL_OTHER    // a date, a sign, or a mistyped number
} ws_cell_kind;

ws_cell_kind ws_cell_classify(ws_span cell);

bool ws_cell_is_year(ws_span cell); // from 1900 to 2100

bool ws_cell_is_unit(ws_span cell); // such as kg or million

// Whether a person would take the cell for a number, though the reader may not: "$5", "(5)",
// "5 kg", "1/2" and "1+2j" are all amounts. A column of them must not be dropped as text.
bool ws_cell_is_amount(ws_span cell);

bool ws_cell_is_boolean(ws_span cell);

bool ws_cell_is_date_or_time(ws_span cell);

bool ws_cells_make_date(ws_span word, ws_span number); // as "Jan 5" and "Q1 2024" do

// Whether a column with this name, such as "city" or "Product name", holds no units.
bool ws_is_name_of_labels(ws_span name);

// Whether the cell is one such as "$", "R$" or "kr".
bool ws_cell_is_known_currency(ws_span cell);

// Likewise, but any three capitals count.
bool ws_cell_is_currency(ws_span cell);

// Whether the cell would change a number beside it, as "-", "-$", "EUR-", "($" and "<" would.
bool ws_cell_is_sign(ws_span cell);

static inline bool ws_has_digit(ws_span cell) {
    return strcspn(cell.chars, "0123456789") < cell.length;
}

static inline bool ws_is_same_text(ws_span a, ws_span b) {
    return a.length == b.length && memcmp(a.chars, b.chars, a.length) == 0;
}

// Whether the text has digits that could be a value. All could, except a year that stands by
// itself, as in "Sales 2024", and one digit after a letter, as in x1 and m^2.
bool ws_has_figure(ws_span text);

size_t ws_count_characters(ws_span text); // of UTF-8

// What follows the last of the `stops`, or else the whole text.
ws_span ws_last_word(ws_span text, const char *stops);

// The start of the cell, in quotes, for a message.
ws_label ws_cell_quote(ws_span cell);

#endif
