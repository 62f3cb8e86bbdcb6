// How the lines of a kernel's source nest, as far as braces, semicolons and keywords tell.
#ifndef WS_UI_SCOPE_OUTLINE_H
#define WS_UI_SCOPE_OUTLINE_H

#include "base/core.h"

typedef struct ws_code_line {
    const char *text; // it runs up to the next line feed; NULL for a line that is missing
    bool starts_in_comment;

    // ws_outline fills in the rest. Lines are given by their indices.
    uint32_t indent; // in characters
    // The first line of the statement that this line starts in. The head of a condition or a loop
    // counts as a statement of its own.
    uint32_t statement;
    // The nearest earlier line whose `if`, `else`, `switch` or loop decides whether this one runs,
    // or UINT32_MAX. For an `else`, that is its `if`.
    uint32_t control;
} ws_code_line;

void ws_outline(ws_code_line *lines, uint32_t count);

// The length of the comment at `text`, up to the end of the line at most. It may leave one open.
size_t ws_comment_length(const char *text, bool *is_open);

// The length of the name or the number at `text`, or 0.
size_t ws_word_length(const char *text);

#endif
