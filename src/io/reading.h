// What a reader is asked to take from a file.
#ifndef WS_IO_READING_H
#define WS_IO_READING_H

#include "base/array.h"
#include "io/numeral.h"

// For `return WS_REFUSE(...)`, when the fault is in the file's contents.
#define WS_REFUSE(error, ...) WS_FAIL(error, WS_ERROR_FILE, __VA_ARGS__)

enum { WS_SEPARATOR_COUNT = 5 };

extern const char ws_separators[WS_SEPARATOR_COUNT + 1];
extern const char *const ws_separator_names[]; // in the same order

typedef struct ws_reading {
    bool wants_keys;    // one row or column; otherwise a matrix
    const char *column; // a name, or a number from 1; NULL if the file has to make it plain
    ws_mark mark;
    uint64_t most;  // values
    char separator; // 0 if the text has to show it
} ws_reading;

// The number that `column` spells, or 0 if it is a name.
uint64_t ws_reading_column_number(const ws_reading *reading);

bool ws_reading_check_count(const ws_reading *reading, double count, ws_error *error);

#endif
