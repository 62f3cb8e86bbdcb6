// NumPy's .npy format: versions 1 to 3, either byte order, C or Fortran order.
#ifndef WS_IO_NPY_H
#define WS_IO_NPY_H

#include "base/array.h"

#include <stdio.h>

bool ws_npy_recognise(const char *bytes, size_t size);

// Nothing is allocated until the header has been checked against `size`.
bool ws_npy_parse(const char *bytes, size_t size, ws_array *array, ws_error *error);

// Errors stay on the stream.
void ws_npy_write(const ws_array *array, FILE *stream);

#endif
