// The readers and writers of users' arrays, and what a reader is asked to take from a file.
#ifndef WS_IO_READING_H
#define WS_IO_READING_H

#include "base/array.h"

#include <stdio.h>

// The decimal mark.
typedef enum ws_mark { WS_MARK_POINT, WS_MARK_COMMA, WS_MARK_UNKNOWN } ws_mark;

#define WS_MARK_COUNT 2

extern const char *const ws_mark_names[]; // "point" and "comma"

typedef struct ws_numeral {
    bool is_whole;   // it has digits alone, with no decimal mark or exponent
    char text[1200]; // as C writes numbers; there is room for every digit of any double
} ws_numeral;

// Reads the whole cell with this decimal mark. The other mark, an apostrophe or a space may group
// thousands.
bool ws_numeral_scan(ws_span cell, ws_mark mark, ws_numeral *numeral);

// Gives the nearest double. Fails if that overflows or vanishes, or changes a whole number.
bool ws_numeral_to_double(const ws_numeral *numeral, double *value);

// Fails unless the numeral is whole and its magnitude fits 64 bits.
bool ws_numeral_to_integer(const ws_numeral *numeral, ws_exact_value *value);

// For `return WS_REFUSE(...)`, when the fault is in the file's contents.
#define WS_REFUSE(error, ...) WS_FAIL(error, WS_ERROR_FILE, __VA_ARGS__)

enum { WS_SEPARATOR_COUNT = 5 };

extern const char ws_separators[WS_SEPARATOR_COUNT + 1];
extern const char *const ws_separator_names[]; // for --separator, in the order of ws_separators

typedef struct ws_reading {
    bool wants_keys;    // the workload takes one row or one column, and not a matrix
    const char *column; // a name, or a number from 1; NULL if the user chose none
    ws_mark mark;
    uint64_t most;       // values that the workload takes
    char separator;      // 0 if it is to be inferred
    bool takes_any_rank; // a .npy file may have up to WS_MOST_AXES
} ws_reading;

// The number that the reading's column spells, or 0 if it is a name or NULL.
uint64_t ws_reading_column_number(const ws_reading *reading);

// Fails if a file with this many values has more than the workload takes.
bool ws_reading_check_count(const ws_reading *reading, double count, ws_error *error);

typedef struct ws_npy_header {
    ws_array shape; // the element type and the extents, with no data
    bool is_fortran_order, is_big_endian;
    bool is_boolean;          // each element is a byte, and any byte but 0 stands for 1
    bool is_record;           // the items are records, and the reading's column chose a field
    size_t item_size, offset; // in bytes: of a whole item, and of the wanted number within it
} ws_npy_header;

// `text` is UTF-8 or else Latin-1. A record's field is chosen by its number, its name or its title,
// and a field of a nested record as "outer.inner".
bool ws_npy_header_parse(const char *text, bool is_utf8, const ws_reading *reading,
                         ws_npy_header *header, ws_error *error);

// Whether the bytes start as a .npy file does.
bool ws_npy_recognise(const char *bytes, size_t size);

// Checks a file's header from its first `known` bytes, so that a huge file can be refused unread.
// `size` is that of the whole file, or 0 if it is not known. A header that is longer than the known
// bytes passes.
bool ws_npy_check(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                  ws_error *error);

// Reads a whole file. The reading's column may choose a matrix's column or a record's field.
// Booleans become 8-bit integers, 0 and 1.
bool ws_npy_parse(const char *bytes, size_t size, const ws_reading *reading, ws_array *array,
                  ws_error *error);

// The caller must check the stream for errors.
void ws_npy_write(const ws_array *array, FILE *stream);

// `text` is UTF-8. The element type is the narrowest of i32, u32, i64, u64 and f64 that holds every
// value. `remark` gets whatever was inferred that the user should be able to check, or nothing.
bool ws_text_table_parse(const char *text, const ws_reading *reading, ws_array *array,
                         ws_label *remark, ws_error *error);

// Writes enough digits for every value to read back exactly. Ctrl-C ends the writing early, and the
// caller must check the stream for errors.
void ws_text_table_write(const ws_array *array, char separator, FILE *stream);

#endif
