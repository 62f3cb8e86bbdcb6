// Calls of the source's own functions, and of the built-in ones that touch memory or wait.
#ifndef WS_SCOPE_REWRITE_CALLS_H
#define WS_SCOPE_REWRITE_CALLS_H

#include "scope/rewrite/parser.h"

typedef struct ws_call {
    const char *name;
    uint32_t line;
    ws_value arguments[WS_MOST_PARAMETERS]; // places are still places
    size_t count;
} ws_call;

// Gives up on a built-in name whose effect a trace would not show.
void ws_admit_name(ws_parser *parser, const char *name);

ws_value ws_rewrite_call(ws_parser *parser, ws_call *call);

#endif
