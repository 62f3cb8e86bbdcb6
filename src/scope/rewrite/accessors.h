// Writes the typed functions through which the copy reaches memory. They stand on the untyped ones
// in prelude.cl and prelude.glsl.
#ifndef WS_SCOPE_REWRITE_ACCESSORS_H
#define WS_SCOPE_REWRITE_ACCESSORS_H

#include "scope/rewrite/parser.h"

// The name of a type in the rewritten text.
const char *ws_type_text(ws_parser *parser, ws_type *type);

// Each gives the call, for a place and a site. The second has the value that it stored.
const char *ws_call_loader(ws_parser *parser, ws_value place, uint32_t site);
const char *ws_call_storer(ws_parser *parser, ws_value place, uint32_t site, const char *value);

// `function` is the language's own atomic, and `operands` are its arguments after the first.
const char *ws_call_atomic(ws_parser *parser, ws_value place, uint32_t site, const char *function,
                           const ws_value *operands, size_t operand_count);

#endif
