// The Python literals that a .npy file's header is written in, as repr() and other writers spell
// them.
#ifndef WS_IO_LITERAL_H
#define WS_IO_LITERAL_H

#include "base/text.h"

typedef enum ws_literal_kind {
    WS_LITERAL_BOOL,
    WS_LITERAL_COUNT, // a whole number from 0 that fits 64 bits
    WS_LITERAL_STRING,
    WS_LITERAL_TUPLE,
    WS_LITERAL_LIST,
    WS_LITERAL_DICT // its items are keys and values in turn
} ws_literal_kind;

// Brackets nest no deeper than this, which is Python's own limit, so a walk may recurse.
enum { WS_LITERAL_MAX_DEPTH = 200 };

typedef struct ws_literal {
    ws_literal_kind kind;
    uint64_t number;          // of a bool or a count
    ws_text string;           // in UTF-8, with its escapes resolved; owned
    struct ws_literal *items; // owned
    size_t item_count;
} ws_literal;

// Reads all of `text`, which is UTF-8 or else Latin-1. Free the literal even if this fails.
bool ws_literal_parse(const char *text, bool is_utf8, ws_literal *literal, ws_error *error);
void ws_literal_free(ws_literal *literal);

bool ws_literal_is_string(const ws_literal *literal, const char *string);

// NULL unless `dict` is a dictionary with that key.
const ws_literal *ws_literal_lookup(const ws_literal *dict, const char *key);

#endif
