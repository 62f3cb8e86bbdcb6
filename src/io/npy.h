// NumPy's .npy format: versions 1 to 3, either byte order, C or Fortran order.
#ifndef WS_IO_NPY_H
#define WS_IO_NPY_H

#include "io/reading.h"

#include <stdio.h>

bool ws_npy_recognise(const char *bytes, size_t size);

// Judges the header, from the first `known` bytes of a file of `size`, which is 0 if not known.
// A header that goes on beyond those bytes passes.
bool ws_npy_check(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                  ws_error *error);

// Allocates nothing until that check has passed. A column may be a matrix's or a record array's.
bool ws_npy_parse(const char *bytes, size_t size, const ws_reading *reading, ws_array *array,
                  ws_error *error);

// Errors stay on the stream.
void ws_npy_write(const ws_array *array, FILE *stream);

#endif
