#include "io/literal.h"

#include "base/list.h"

#include <ctype.h>
#include <errno.h>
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
    do {
        self->at += strspn(self->at, " \t\f\r\n");
        if (*self->at == '#')
            self->at += strcspn(self->at, "\r\n");
    } while (take(self, "\\\n") || take(self, "\n") || take(self, "\r"));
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

static void copy_character(parser *self, ws_text *string) {
    append_utf8(string, self->is_utf8 ? ws_utf8_next(&self->at) : (unsigned char)*self->at++);
}

// The digits of an escape such as \xe9 or \351.
static bool parse_code(parser *self, int base, size_t least, size_t most, ws_text *string) {
    char digits[9] = "";
    memcpy(digits, self->at, strnlen(self->at, most));
    const size_t length = strspn(digits, base == 8 ? "01234567" : "0123456789abcdefABCDEF");
    const unsigned long character = strtoul(digits, NULL, base);
    if (length < least || character > 0x10ffff)
        return false;
    self->at += length;
    append_utf8(string, (uint32_t)character);
    return true;
}

// Starts after the backslash.
static bool parse_escape(parser *self, ws_text *string) {
    static const char letters[] = "\\'\"abfnrtv", meanings[] = "\\'\"\a\b\f\n\r\t\v";
    if (take(self, "\n"))
        return true;
    if (take(self, "x"))
        return parse_code(self, 16, 2, 2, string);
    if (take(self, "u"))
        return parse_code(self, 16, 4, 4, string);
    if (take(self, "U"))
        return parse_code(self, 16, 8, 8, string);
    if (*self->at >= '0' && *self->at <= '7')
        return parse_code(self, 8, 1, 3, string);
    const char *letter = memchr(letters, *self->at, sizeof letters - 1);
    if (letter)
        self->at++;
    // Python keeps the backslash of an escape that it does not know.
    ws_text_append(string, letter ? &meanings[letter - letters] : "\\", 1);
    return true;
}

static size_t prefix_length(const char *at) {
    return strspn(at, "uUbBrR");
}

static bool starts_string(const char *at) {
    const size_t length = prefix_length(at);
    return length <= 2 && (at[length] == '\'' || at[length] == '"');
}

static bool parse_quoted(parser *self, ws_text *string) {
    const bool is_raw = strcspn(self->at, "rR'\"") < prefix_length(self->at);
    self->at += prefix_length(self->at);
    char quotes[] = {*self->at, *self->at, *self->at, '\0'};
    const bool is_triple = strncmp(self->at, quotes, 3) == 0;
    if (!is_triple)
        quotes[1] = '\0';
    self->at += strlen(quotes);
    while (!take(self, quotes)) {
        if (*self->at == '\0' || (*self->at == '\n' && !is_triple))
            return false;
        if (!take(self, "\\")) {
            copy_character(self, string);
        } else if (is_raw && *self->at != '\0') {
            ws_text_append(string, "\\", 1);
            copy_character(self, string); // even a quote
        } else if (!parse_escape(self, string)) {
            return false;
        }
    }
    return true;
}

// Strings that stand side by side are one.
static bool parse_string(parser *self, ws_literal *literal) {
    literal->kind = WS_LITERAL_STRING;
    ws_text_append(&literal->string, "", 0);
    for (; starts_string(self->at); skip_blanks(self))
        if (!parse_quoted(self, &literal->string))
            return false;
    self->is_out_of_memory = literal->string.failed;
    return !literal->string.failed;
}

static int take_base(parser *self) {
    if (take(self, "0x") || take(self, "0X"))
        return 16;
    if (take(self, "0o") || take(self, "0O"))
        return 8;
    if (take(self, "0b") || take(self, "0B"))
        return 2;
    return 10;
}

static bool parse_number(parser *self, ws_literal *literal) {
    const bool is_negative = take(self, "-");
    if (!is_negative)
        take(self, "+");
    const int base = take_base(self);
    const char *start = self->at;
    ws_label digits = {""};
    for (; base == 16 ? isxdigit((unsigned char)*self->at) : isdigit((unsigned char)*self->at);
         take(self, "_"))
        ws_label_append(&digits, "%c", *self->at++);
    char *end = NULL;
    if (base == 10 && (*self->at == '.' || tolower((unsigned char)*self->at) == 'e')) {
        (void)strtod(start, &end);
        self->at = end;
        return end > start;
    }
    errno = 0;
    literal->number = strtoull(digits.text, &end, base);
    if (errno == 0 && !is_negative)
        literal->kind = WS_LITERAL_COUNT;
    take(self, "L"); // Python 2 wrote this after a long integer
    return end > digits.text && *end == '\0';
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
    // It is the comma that makes a tuple: (3) is just 3.
    if (kind == WS_LITERAL_TUPLE && literal->item_count == 1 && !may_go_on) {
        ws_literal *only = literal->items;
        *literal = *only;
        free(only);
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
    if (starts_string(self->at))
        return parse_string(self, literal);
    if (take(self, "None"))
        return true;
    const bool is_true = take(self, "True");
    if (!is_true && !take(self, "False"))
        return parse_number(self, literal);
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
        return WS_FAIL(error, WS_ERROR_FILE, "it stops being a Python literal at byte %td",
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
    for (size_t end = dict->item_count; end >= 2; end -= 2)
        if (ws_literal_is_string(&dict->items[end - 2], key))
            return &dict->items[end - 1];
    return NULL;
}
