// What all parts of the rewriter share: the tokens, the names in scope, and the text so far.
//
// There is no syntax tree. Each part reads its construct and gives the text that replaces it. The
// driver has compiled the original, so nothing here checks the language's rules.
#ifndef WS_SCOPE_REWRITE_PARSER_H
#define WS_SCOPE_REWRITE_PARSER_H

#include "scope/rewrite/macros.h"
#include "scope/rewrite/types.h"

// An expression. If it stands for something in global or local memory, it is a place: it has an
// address and no text, until it is known whether it is read or written.
typedef struct ws_value {
    const char *text;
    ws_type *type;
    bool is_constant; // a whole number that is known here
    int64_t constant;
    bool is_atomic; // it is what an atomic function gave

    const char *address; // in OpenCL a made-up pointer, and in GLSL an offset into the array
    ws_space space;
    uint32_t array;     // WS_NO_ARRAY if only the address tells
    uint32_t alignment; // that its address must have
    uint32_t line;      // where it is named
    size_t first_site;  // its indices' sites are among those from here on
} ws_value;

enum { WS_MOST_PARAMETERS = 32 };

typedef struct ws_parameter {
    const char *name;
    ws_type *type;
    bool is_in, is_out;
} ws_parameter;

typedef struct ws_symbol {
    struct ws_symbol *outer;
    enum { WS_SYMBOL_VALUE, WS_SYMBOL_TYPE, WS_SYMBOL_FUNCTION } kind;
    const char *name; // a block's member is "block.member", and a struct's tag "struct tag"
    ws_value value;   // a function's has only the type that it returns
    ws_parameter *parameters;
    size_t parameter_count;
} ws_symbol;

typedef struct ws_parser {
    ws_pool *pool;
    ws_types types;
    bool is_opencl;
    const ws_token *next;
    ws_symbol *symbols; // the innermost first
    size_t depth;
    ws_copy *copy;

    ws_text file;           // all that is finished; a function's helpers go here before it does
    ws_text temporaries;    // their declarations, for the function that is being read
    ws_text body;           // of that function
    const char *function;   // its name, or NULL
    const char *path;       // the variable that has the hash of how the work-item came here
    uint64_t private_bytes; // in all the private arrays and large structs so far
    uint32_t name_count;    // of those made up so far
    const char *setting_globals; // the statements that give a shader's globals their values
    size_t atomics_with_results;
    bool has_barrier;
    bool has_seen_alignment; // as an attribute, since the current struct began
    bool traces_constants;   // a pointer to __constant memory points into a buffer
    bool packs_tightly;      // std430 is the default for buffers

    // Types hold expressions and expressions hold statements. These lead back up to those files.
    ws_value (*read_expression)(struct ws_parser *parser);
    const char *(*read_block)(struct ws_parser *parser);
} ws_parser;

#define WS_JOIN(parser, ...) ws_pool_print((parser)->pool, __VA_ARGS__)

static inline bool ws_at(const ws_parser *parser, const char *text) {
    return ws_token_is(parser->next, text);
}

bool ws_token_is_among(const ws_token *token, const char *words); // as for ws_word_is_among
const ws_token *ws_take(ws_parser *parser);
bool ws_accept(ws_parser *parser, const char *text);
void ws_expect(ws_parser *parser, const char *text);
const char *ws_take_word(ws_parser *parser);
const char *ws_take_brackets(ws_parser *parser); // from "(" to its ")", as they are

// Recursion goes between these, so that a source cannot exhaust the stack.
void ws_descend(ws_parser *parser);
void ws_ascend(ws_parser *parser);

ws_symbol *ws_declare(ws_parser *parser, ws_symbol symbol);
const ws_symbol *ws_look_up(const ws_parser *parser, const char *name); // or NULL

ws_value ws_plain_value(ws_parser *parser, const char *text); // of a type that does not matter
uint32_t ws_add_site(ws_parser *parser, ws_site site);
const char *ws_make_up_name(ws_parser *parser, const char *stem);
const char *ws_add_temporary(ws_parser *parser, const char *type);

// What a call of one of our functions starts with: in OpenCL, which has no private globals, the
// work-item's state.
static inline const char *ws_state_argument(const ws_parser *parser) {
    return parser->is_opencl ? "ws_self, " : "";
}

static inline const char *ws_state_parameter(const ws_parser *parser) {
    return parser->is_opencl ? "ws_state *ws_self, " : "";
}

#endif
