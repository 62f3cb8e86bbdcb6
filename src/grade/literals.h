// The numbers that a source spells out. A kernel that treats a value or a size specially mostly
// names it, so these tell the grader what else to try.
#ifndef WS_GRADE_LITERALS_H
#define WS_GRADE_LITERALS_H

#include "base/core.h"

enum { WS_MOST_LITERALS = 24 };

typedef struct ws_literal {
    double value;     // never 0
    bool is_compared; // with something that can follow the input or the size
} ws_literal;

typedef struct ws_literals {
    ws_literal items[WS_MOST_LITERALS]; // all different; those that are compared come first
    size_t count;
    bool rounds_floats; // it seems to make an integer of a float
} ws_literals;

// Expands macros, and works out constant expressions and named constants. Every #include must have
// been resolved. A text that cannot be preprocessed has no literals.
ws_literals ws_find_literals(const char *text);

bool ws_has_literal(const ws_literals *literals, double value);

#endif
