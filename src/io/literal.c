#include "io/literal.h"

#include "base/list.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

typedef struct parser {
    const char *at;
    bool is_utf8, is_out_of_memory;
} parser;

static bool take(parser *self, const char *wanted) {
    if (strncmp(self->at, wanted, strlen(wanted)) != 0)
        return false;
    self->at += strlen(wanted);
    return true;
}

static void skip_blanks(parser *self) {
    self->at += strspn(self->at, " \t\r\n");
}

static bool take_sign(parser *self, const char *sign) {
    skip_blanks(self);
    return take(self, sign);
}

static void append_utf8(ws_text *text, uint32_t character) {
    static const uint32_t first_bytes[] = {0, 0xc0, 0xe0, 0xf0};
    const size_t extra =
        (size_t)(character >= 0x80) + (size_t)(character >= 0x800) + (size_t)(character >= 0x10000);
    char bytes[4];
    for (size_t i = extra; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(first_bytes[extra] | character);
    ws_text_append(text, bytes, extra + 1);
}

// Starts after the backslash. These are the escapes that Python's repr() writes.
static bool parse_escape(parser *self, ws_text *string) {
    static const char letters[] = "\\'\"nrt", meanings[] = "\\'\"\n\r\t";
    const char *letter = memchr(letters, *self->at, sizeof letters - 1);
    if (letter) {
        ws_text_append(string, &meanings[letter - letters], 1);
        self->at++;
        return true;
    }
    const size_t length = take(self, "x") ? 2 : take(self, "u") ? 4 : take(self, "U") ? 8 : 0;
    if (length == 0 || strspn(self->at, "0123456789abcdefABCDEF") < length)
        return false;
    const unsigned long character =
        strtoul(ws_format("%.*s", (int)length, self->at).text, NULL, 16);
    self->at += length;
    append_utf8(string, (uint32_t)character);
    return character <= 0x10ffff;
}

static bool parse_string(parser *self, ws_literal *literal) {
    const char quote[] = {*self->at++, '\0'};
    ws_text *string = &literal->string;
    literal->kind = WS_LITERAL_STRING;
    ws_text_append(string, "", 0);
    while (!take(self, quote)) {
        if (*self->at == '\0')
            return false;
        if (!take(self, "\\"))
            append_utf8(string,
                        self->is_utf8 ? ws_utf8_next(&self->at) : (unsigned char)*self->at++);
        else if (!parse_escape(self, string))
            return false;
    }
    self->is_out_of_memory = string->failed;
    return !string->failed;
}

static bool parse_count(parser *self, ws_literal *literal) {
    const size_t length = strspn(self->at, "0123456789");
    literal->kind = WS_LITERAL_COUNT;
    if (!ws_parse_count(self->at, length, &literal->number))
        return false;
    self->at += length;
    take(self, "L"); // Python 2 wrote this after a long integer
    return true;
}

static ws_literal *add_item(parser *self, ws_literal *parent) {
    ws_literal *items = ws_list_with_room(parent->items, parent->item_count, sizeof *items, NULL);
    self->is_out_of_memory |= !items;
    if (!items)
        return NULL;
    parent->items = items;
    items[parent->item_count] = (ws_literal){0};
    return &parent->items[parent->item_count++];
}

// NOLINTBEGIN(misc-no-recursion): literals nest, and WS_LITERAL_MAX_DEPTH bounds how far.
static bool parse_value(parser *self, int depth, ws_literal *literal);

static bool parse_item(parser *self, int depth, ws_literal *parent) {
    ws_literal *item = add_item(self, parent);
    if (!item)
        return false;
    return parse_value(self, depth + 1, item);
}

// Starts after the opening bracket.
static bool parse_items(parser *self, int depth, ws_literal_kind kind, const char *closing,
                        ws_literal *literal) {
    literal->kind = kind;
    bool may_go_on = true;
    while (!take_sign(self, closing)) {
        if (!may_go_on || depth == WS_LITERAL_MAX_DEPTH)
            return false;
        if (!parse_item(self, depth, literal))
            return false;
        if (kind == WS_LITERAL_DICT) {
            if (!take_sign(self, ":"))
                return false;
            if (!parse_item(self, depth, literal))
                return false;
        }
        may_go_on = take_sign(self, ",");
    }
    return true;
}

static bool parse_value(parser *self, int depth, ws_literal *literal) {
    skip_blanks(self);
    if (take(self, "("))
        return parse_items(self, depth, WS_LITERAL_TUPLE, ")", literal);
    if (take(self, "["))
        return parse_items(self, depth, WS_LITERAL_LIST, "]", literal);
    if (take(self, "{"))
        return parse_items(self, depth, WS_LITERAL_DICT, "}", literal);
    take(self, "u"); // Python 2 wrote this before a string
    if (*self->at == '\'' || *self->at == '"')
        return parse_string(self, literal);
    const bool is_true = take(self, "True");
    if (!is_true && !take(self, "False"))
        return parse_count(self, literal);
    *literal = (ws_literal){.kind = WS_LITERAL_BOOL, .number = is_true};
    return true;
}

void ws_literal_free(ws_literal *literal) {
    for (size_t i = 0; i < literal->item_count; i++)
        ws_literal_free(&literal->items[i]);
    free(literal->items);
    ws_text_free(&literal->string);
    *literal = (ws_literal){0};
}
// NOLINTEND(misc-no-recursion)

bool ws_literal_parse(const char *text, bool is_utf8, ws_literal *literal, ws_error *error) {
    parser self = {.at = text, .is_utf8 = is_utf8};
    *literal = (ws_literal){0};
    const bool is_valid = parse_value(&self, 0, literal);
    if (self.is_out_of_memory)
        return WS_FAIL(error, WS_ERROR_LIMIT, "it does not fit in memory");
    skip_blanks(&self);
    if (!is_valid || *self.at != '\0')
        return WS_FAIL(error, WS_ERROR_FILE, "NumPy writes nothing like its byte %td",
                       self.at - text + 1);
    return true;
}

bool ws_literal_is_string(const ws_literal *literal, const char *string) {
    return literal->kind == WS_LITERAL_STRING && literal->string.length == strlen(string) &&
           strcmp(literal->string.chars, string) == 0;
}

const ws_literal *ws_literal_lookup(const ws_literal *dict, const char *key) {
    if (dict->kind != WS_LITERAL_DICT)
        return NULL;
    for (size_t i = 0; i + 1 < dict->item_count; i += 2)
        if (ws_literal_is_string(&dict->items[i], key))
            return &dict->items[i + 1];
    return NULL;
}
