// Users' text in files for other programs, and writing those files.
#ifndef WS_BENCH_FORMATS_H
#define WS_BENCH_FORMATS_H

#include "io/file.h"

#include <jansson.h>
#include <stdio.h>

json_t *ws_json_text(const char *chars); // takes NULL, too

// Takes over `root`, which may be NULL if there was no memory for it.
bool ws_json_save(json_t *root, const char *path, ws_error *error);

// Excel takes a CSV for UTF-8 only if it starts with a byte-order mark, which other programs take
// for part of the first column's name. So only a file that is not all ASCII gets one, and no
// stream.
bool ws_csv_is_ascii(const char *chars); // takes NULL, too
void ws_csv_begin(const ws_output *output, bool is_ascii);

// Always quoted. An apostrophe keeps a spreadsheet from running any part of it as a formula.
void ws_csv_put_text(FILE *stream, const char *chars);

// A case of a JUnit report. It has passed if `failure`, the kind of its failure, is NULL.
typedef struct ws_junit_case {
    const char *group, *name, *failure, *message;
    double seconds;
    bool is_skipped; // for the reason in its message
} ws_junit_case;

bool ws_junit_save(const char *suite, const ws_junit_case *cases, size_t count, const char *path,
                   ws_error *error);

#endif
