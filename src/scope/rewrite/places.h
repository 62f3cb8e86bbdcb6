// Places in global and local memory: coming by one, narrowing it, and reading or writing it. The
// functions that narrow take any value, and leave one in private memory as text.
#ifndef WS_SCOPE_REWRITE_PLACES_H
#define WS_SCOPE_REWRITE_PLACES_H

#include "scope/rewrite/parser.h"

// Adds a variable to the copy's list, and gives its place. It takes all of its slot's memory if
// the type is an array of no known length.
ws_value ws_place_of_variable(ws_parser *parser, const char *name, ws_type *type,
                              ws_variable where);

ws_value ws_dereference(ws_parser *parser, ws_value pointer);
ws_value ws_address_of(ws_parser *parser, ws_value value);
ws_value ws_member_of(ws_parser *parser, ws_value whole, const char *name);
ws_value ws_length_of(ws_parser *parser, ws_value whole); // GLSL's .length()

// `written` is how the source spells `whole`. A pointer may be made to just past the end.
ws_value ws_element_of(ws_parser *parser, ws_value whole, const char *written, ws_value index,
                       bool may_be_past_end);

// Adds the site of an access to the place, and gives its number.
uint32_t ws_add_access(ws_parser *parser, ws_value place, ws_site site);

// Gives any value its text. In OpenCL, an array becomes a pointer.
ws_value ws_evaluate(ws_parser *parser, ws_value value);
ws_value ws_store(ws_parser *parser, ws_value place, const char *value);

// For a place that is both read and written: moves its address into a temporary, and gives the
// assignment that must come first.
const char *ws_pin(ws_parser *parser, ws_value *place);

#endif
