// As much of both languages' types as it takes to know what an expression touches in memory.
#ifndef WS_SCOPE_REWRITE_TYPES_H
#define WS_SCOPE_REWRITE_TYPES_H

#include "scope/copy.h"
#include "scope/rewrite/pool.h"

typedef enum ws_type_kind {
    WS_TYPE_OTHER, // nothing in it leads to memory, so it need not be known
    WS_TYPE_SCALAR,
    WS_TYPE_VECTOR,
    WS_TYPE_MATRIX,
    WS_TYPE_STRUCT,
    WS_TYPE_ARRAY,
    WS_TYPE_POINTER,
    WS_TYPE_IMAGE
} ws_type_kind;

typedef struct ws_member {
    struct ws_member *next;
    const char *name;
    struct ws_type *type;
    uint32_t offset;
} ws_member;

typedef struct ws_type {
    ws_type_kind kind;
    const char *name;         // in the rewritten text; an array has none until it needs one
    struct ws_type *element;  // or what a pointer points to
    uint32_t count;           // of elements; 0 if it is not known
    uint32_t size, alignment; // 0 if it is not known; a shader's are those of std430
    ws_space space;           // that a pointer points into
    char number;              // of a scalar: f, i, u, or b for bool
    ws_member *members;
    bool is_union;
    uint32_t loader, storer; // the numbers of the functions for it, once they are written

    struct ws_type *next; // among the built-in ones
} ws_type;

// Set the first two fields; the rest starts zeroed.
typedef struct ws_types {
    ws_pool *pool;
    bool is_opencl;
    ws_type other;
    ws_type *built_in;
} ws_types;

// A scalar, vector or matrix of the language, or NULL.
ws_type *ws_type_named(ws_types *types, const char *name);
ws_type *ws_vector_of(ws_types *types, ws_type *scalar, uint32_t count); // 1 gives the scalar
ws_type *ws_array_of(ws_types *types, ws_type *element, uint32_t count);
ws_type *ws_pointer_to(ws_types *types, ws_type *target, ws_space space);

// Start the struct with an alignment of 1. A member of no known size leaves it without one.
void ws_type_add_member(ws_types *types, ws_type *whole, const char *name, ws_type *type);
const ws_member *ws_type_member(const ws_type *whole, const char *name);

uint32_t ws_type_stride(const ws_type *type); // as an element of an array

static inline bool ws_type_is_whole_number(const ws_type *type) {
    return type->kind == WS_TYPE_SCALAR && (type->number == 'i' || type->number == 'u');
}

static inline bool ws_type_is_traced_pointer(const ws_type *type) {
    return type->kind == WS_TYPE_POINTER && type->space != WS_SPACE_PRIVATE;
}

#endif
