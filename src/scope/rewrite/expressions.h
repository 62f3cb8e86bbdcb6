// Reads an expression, and gives it with each access to memory replaced by a call.
#ifndef WS_SCOPE_REWRITE_EXPRESSIONS_H
#define WS_SCOPE_REWRITE_EXPRESSIONS_H

#include "scope/rewrite/parser.h"

// The first takes in commas, and the second stops at one. Neither gives a place.
ws_value ws_read_expression(ws_parser *parser);
ws_value ws_read_operand(ws_parser *parser);

// An operand, or a list in braces. `count`, which may be NULL, gets the length of a plain list.
ws_value ws_read_initialiser(ws_parser *parser, uint32_t *count);

#endif
