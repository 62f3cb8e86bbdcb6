// One cell of a text table: a number in its many spellings, or something else.
#ifndef WS_IO_NUMERAL_H
#define WS_IO_NUMERAL_H

#include "base/array.h"

typedef enum ws_mark { WS_MARK_POINT, WS_MARK_COMMA, WS_MARK_UNKNOWN } ws_mark;

#define WS_MARK_COUNT 2

extern const char *const ws_mark_names[]; // of the first two

typedef struct ws_numeral {
    bool is_whole;   // digits alone, with no decimal mark or exponent
    char text[1200]; // as C writes it; there is room for every digit of any double
} ws_numeral;

// Reads the whole cell with this decimal mark. The other mark, an apostrophe or a space may group
// thousands.
bool ws_numeral_scan(ws_span cell, ws_mark mark, ws_numeral *numeral);

// The nearest double. False if that overflows or vanishes, or changes a whole number.
bool ws_numeral_to_double(const ws_numeral *numeral, double *value);

// False unless the numeral is whole and its magnitude fits 64 bits.
bool ws_numeral_to_integer(const ws_numeral *numeral, ws_value *value);

typedef enum ws_cell_kind {
    WS_CELL_EMPTY,
    WS_CELL_NUMBER,  // with either mark
    WS_CELL_MISSING, // NA, #DIV/0! and the like
    WS_CELL_WORD,    // it could be a name
    WS_CELL_OTHER    // a date, or a mistyped number
} ws_cell_kind;

ws_cell_kind ws_cell_classify(ws_span cell);

// Whether it is a number, perhaps with a currency, a unit or an accountant's brackets.
bool ws_cell_is_amount(ws_span cell);

// The start of the cell, in quotes, for a message.
ws_label ws_cell_quote(ws_span cell);

#endif
