#include "ui/scope/outline.h"

#include <ctype.h>

enum { MOST_NESTED = 64, TAB = 4 };

// A pair of braces, or a keyword whose body has not ended yet.
typedef struct level {
    enum { BRACES, IF, OTHER_CONTROL } kind;
    uint32_t control; // the line of the keyword; braces have that of the level around them
} level;

typedef struct reader {
    level levels[MOST_NESTED];
    size_t depth;
    size_t depth_before; // before the last statement ended, since an `else` may take up its `if`
    size_t parentheses;
    bool is_in_head;    // between a keyword and the end of its parentheses
    uint32_t statement; // the line on which the unfinished statement began, or UINT32_MAX
} reader;

size_t ws_comment_length(const char *text, bool *is_open) {
    if (!*is_open && *text != '/')
        return 0;
    const size_t rest = strcspn(text, "\n");
    if (!*is_open && !ws_starts_with(text, "/*"))
        return ws_starts_with(text, "//") ? rest : 0;
    const char *end = strstr(text + (*is_open ? 0 : 2), "*/");
    *is_open = !end || end >= text + rest;
    return *is_open ? rest : (size_t)(end + 2 - text);
}

size_t ws_word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' ||
           (unsigned char)text[length] >= 0x80)
        length++;
    return length;
}

static uint32_t innermost_control(const reader *self) {
    return self->depth > 0 ? self->levels[self->depth - 1].control : UINT32_MAX;
}

static void enter(reader *self, level inner) {
    if (self->depth < MOST_NESTED)
        self->levels[self->depth++] = inner;
    self->depth_before = 0;
    self->statement = inner.kind == BRACES ? UINT32_MAX : self->statement;
}

static void end_statement(reader *self) {
    self->depth_before = self->depth;
    while (self->depth > 0 && self->levels[self->depth - 1].kind != BRACES)
        self->depth--;
    self->statement = UINT32_MAX;
}

// An `else` belongs to the innermost `if` that has just ended.
static void take_up_if(reader *self) {
    for (size_t i = self->depth_before; i > self->depth; i--)
        if (self->levels[i - 1].kind == IF) {
            self->levels[i - 1].kind = OTHER_CONTROL;
            self->depth = i;
        }
}

static bool is_word(ws_span token, const char *word) {
    return token.length == strlen(word) && ws_starts_with(token.chars, word);
}

static void read_token(reader *self, ws_span token, uint32_t line) {
    const char sign = token.chars[0];
    self->statement = WS_MIN(self->statement, line);
    if (sign == '(') {
        self->parentheses++;
    } else if (self->parentheses > 0) {
        self->parentheses -= sign == ')';
        if (self->parentheses == 0 && self->is_in_head) {
            self->is_in_head = false;
            self->statement = UINT32_MAX;
        }
    } else if (sign == '{') {
        enter(self, (level){BRACES, innermost_control(self)});
    } else if (sign == '}' || sign == ';') {
        self->depth -= sign == '}' && self->depth > 0;
        end_statement(self);
    } else if (is_word(token, "else") || is_word(token, "do")) {
        enter(self, (level){OTHER_CONTROL, line});
        self->statement = UINT32_MAX;
    } else if (is_word(token, "if") || is_word(token, "for") || is_word(token, "while") ||
               is_word(token, "switch")) {
        enter(self, (level){is_word(token, "if") ? IF : OTHER_CONTROL, line});
        self->is_in_head = true;
    }
}

static void read_line(reader *self, ws_code_line *line, uint32_t index) {
    const char *text = line->text ? line->text : "";
    for (line->indent = 0; *text == ' ' || *text == '\t'; text++)
        line->indent += *text == '\t' ? TAB : 1;
    line->statement = WS_MIN(self->statement, index);
    line->control = innermost_control(self);
    const bool is_directive = *text == '#';
    for (bool is_open = line->starts_in_comment; !is_directive && *text && *text != '\n';) {
        const size_t comment = ws_comment_length(text, &is_open);
        const ws_span token = {text, comment ? comment : WS_MAX(ws_word_length(text), 1)};
        text += token.length;
        if (comment || isspace((unsigned char)token.chars[0]))
            continue;
        if (is_word(token, "else")) {
            take_up_if(self);
            if (innermost_control(self) < index)
                line->control = innermost_control(self);
        }
        read_token(self, token, index);
    }
}

void ws_outline(ws_code_line *lines, uint32_t count) {
    reader self = {.statement = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++)
        read_line(&self, &lines[i], i);
}
