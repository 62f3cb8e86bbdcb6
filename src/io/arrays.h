// Users' arrays, in whichever format the file has.
#ifndef WS_IO_ARRAYS_H
#define WS_IO_ARRAYS_H

#include "base/array.h"

bool ws_array_load(const char *path, ws_array *array, ws_error *error);
bool ws_array_save(const char *path, const ws_array *array, ws_error *error);

#endif
