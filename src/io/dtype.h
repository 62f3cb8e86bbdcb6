// NumPy's description of an array's items, and where in each item the wanted number lies.
#ifndef WS_IO_DTYPE_H
#define WS_IO_DTYPE_H

#include "io/literal.h"
#include "io/reading.h"

typedef struct ws_dtype {
    ws_element element;
    bool is_big_endian;
    bool is_record;           // so the reading's column has chosen one of its fields
    size_t item_size, offset; // in bytes
} ws_dtype;

// `descr` is the value of that key in a .npy header. A record's field is chosen by its number, its
// name or its title, and one inside a nested record as "outer.inner".
bool ws_dtype_read(const ws_literal *descr, const ws_reading *reading, ws_dtype *dtype,
                   ws_error *error);

#endif
