// The two halves of a declaration: the specifiers that all its names share, and each name with its
// stars and brackets.
//
// In OpenCL, the rewritten text has __global for __local. Its pointers are made up, and a global
// one is sure to have the room for that.
#ifndef WS_SCOPE_REWRITE_DECLARATORS_H
#define WS_SCOPE_REWRITE_DECLARATORS_H

#include "scope/rewrite/parser.h"

typedef struct ws_specifiers {
    const char *text;
    ws_type *type; // NULL if there are only qualifiers, or a block of GLSL follows
    ws_space space;
    bool is_typedef, is_constant, is_uniform;
    bool is_in, is_out, is_volatile; // as written

    // From GLSL's layout(...).
    int binding;
    bool is_std430, has_own_layout;
} ws_specifiers;

typedef struct ws_declarator {
    const char *text;
    const char *name; // NULL if it has none
    ws_type *type;
    ws_space space; // of the variable itself
} ws_declarator;

bool ws_starts_type(ws_parser *parser, const ws_token *token);
bool ws_at_declaration(ws_parser *parser);

ws_specifiers ws_read_specifiers(ws_parser *parser);
ws_declarator ws_read_declarator(ws_parser *parser, const ws_specifiers *specifiers);

// Reads from "{" to "}", adds the members to the type, and gives their text.
const char *ws_read_members(ws_parser *parser, ws_type *whole);

// Reads any __attribute__((...)), and gives those that the rewritten text needs.
const char *ws_read_attributes(ws_parser *parser);

#endif
