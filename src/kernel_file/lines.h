// The //! lines of a kernel file, read and worked out. They need no device, and no knowledge of the
// kernel. docs/kernels.md describes them.
#ifndef WS_KERNEL_FILE_LINES_H
#define WS_KERNEL_FILE_LINES_H

#include "gpu/image.h"
#include "scope/rewrite/pool.h"
#include "work/catalog.h"

// What the user has chosen beside the file. Zeroed, it leaves the file as it is.
typedef struct ws_choices {
    struct {
        const char *name;
        int64_t value;
    } lets[2 * WS_MAX_LETS]; // that replace the file's
    size_t let_count;
    uint32_t column; // which of each let's values it takes
    uint64_t seed;
    uint32_t lanes; // in a group of the kernel that is judged, or 0
    // The file is a submission. Only its grid, its group and new lets count, and they can use
    // `lets`.
    bool is_submission;
    // What `random` stands for. Extremes are the ends of its range and their neighbours, and 0.
    // Small numbers have two digits. A sparse array is nearly all zeros, or if small is like a
    // filter. With faint, the floats of such a small array are 2^-30 times as large.
    enum {
        WS_RANDOM_AS_IS,
        WS_RANDOM_AS_RAMP,
        WS_RANDOM_AS_EQUAL,
        WS_RANDOM_AS_EXTREMES,
        WS_RANDOM_AS_SMALL,
        WS_RANDOM_AS_SPREAD,
        WS_RANDOM_AS_SPARSE,
        WS_RANDOM_AS_FAINT
    } pattern;
    ws_planting planted;
} ws_choices;

typedef struct ws_let {
    const char *name;
    int64_t value;
    bool is_from_file; // no line defines it, and it is an extent of an array's file
    bool sizes_grid;
    const char *formula; // only if it follows `step`
    uint32_t line;
} ws_let;

typedef enum ws_fill {
    WS_FILL_NONE,
    WS_FILL_VALUES, // the line lists them
    WS_FILL_ZEROS,
    WS_FILL_RAMP,
    WS_FILL_RANDOM,
    WS_FILL_FILE,
    WS_FILL_OUT
} ws_fill;

// A line of the form NAME = ...
typedef struct ws_assignment {
    const char *name;
    uint32_t line;
    ws_fill fill;
    const char *values; // for WS_FILL_VALUES; they are worked out once their type is known
    bool has_range;     // for WS_FILL_RANDOM
    long double low, high;
    long double spacing; // if not 0, the random numbers are multiples of it
    bool is_sorted;      // the parts before and from the item `split`, each by itself
    size_t split;
    const char *path; // for WS_FILL_FILE
    ws_array file;    // what that holds, once it has been read
    bool has_sampling;
    uint64_t sampling; // WS_SAMPLE_ bits

    // The rest is only for a line with a type. With neither `components` nor `format`, that names a
    // struct.
    const char *type;
    ws_element element;
    uint32_t components;
    const ws_texel_format *format;
    size_t rank, shape[WS_MOST_AXES - 1];
} ws_assignment;

// A line that is read only once the kernel's arrays are known.
typedef struct ws_later_line {
    const char *keyword, *rest;
    uint32_t line;
} ws_later_line;

enum { WS_MOST_REPEATS = 10000 };
enum { WS_LARGEST_FILTER = 256 }; // an array of up to so many items may be meant as a filter

// It must not move. Lines count from 1, and are 0 for what the file does not say.
typedef struct ws_lines {
    ws_pool pool;
    const char *path;
    ws_error *error; // of the call that is under way
    size_t count;

    ws_let lets[2 * WS_MAX_LETS];
    size_t let_count;
    uint32_t column_count; // the most values that a let has
    uint32_t dimensions;
    uint64_t grid[3], group[3];
    uint32_t offset[3];
    bool is_partial; // what has no line is zero, or is not bound
    uint32_t grid_line, group_line, entry_line;
    const char *entry;
    ws_defines defines;
    uint64_t repeat;
    bool has_tolerance;
    double tolerance;
    ws_budget budget;
    bool has_budget;
    double scores[3];
    const char *about, *lanes_macro; // or NULL
    uint32_t lanes;                  // what that name stands for; only a budget has it
    ws_assignment *assignments;
    size_t assignment_count;
    ws_later_line *later;
    size_t later_count;

    int64_t step;   // what the name `step` stands for
    bool used_step; // since this was last cleared
} ws_lines;

// `path` names the file in messages, finds the files beside it, and must outlive the lines. An
// error is WS_ERROR_FILE. Free the lines even if this fails.
bool ws_lines_read(ws_lines *lines, const char *path, const char *text, const ws_choices *choices,
                   ws_error *error);
void ws_lines_free(ws_lines *lines);

bool ws_is_keyword(const char *word); // one that starts a line

ws_size ws_lines_size(const ws_lines *lines); // the grid

// Reads the text of a user's file, or of a built-in task.
bool ws_lines_text(const char *path, ws_text *text, ws_error *error);

// The functions below give up as ws_give_up does, with lines->error set.

// Works out the lets that follow `step`.
void ws_go_to_step(ws_lines *lines, int64_t step);

// Turns a jump to lines->pool.on_failure into false.
bool ws_lines_failed(const ws_lines *lines);

_Noreturn void ws_refuse_line(ws_lines *lines, uint32_t line, const char *format, ...)
    WS_PRINTF(3, 4);

// arithmetic.c. Each takes its part off the front of the text, with the blanks after it.

bool ws_take_sign(const char **text, const char *sign);       // only if the text starts with it
const char *ws_take_name(ws_lines *lines, const char **text); // NULL if there is none

// For a whole number, a division drops its remainder, as in C.
long double ws_take_number(ws_lines *lines, uint32_t line, const char **text, bool is_whole);
uint64_t ws_take_extent(ws_lines *lines, uint32_t line, const char **text); // from 1 up

ws_let *ws_find_let(ws_lines *lines, const char *name); // or NULL
void ws_expect_end(ws_lines *lines, uint32_t line, const char *text);

// assignments.c

// Reads what follows "NAME =". An extent that nothing defines is taken from the array's file.
void ws_read_assignment(ws_lines *lines, ws_assignment *assignment, const char *text);
const ws_array *ws_assignment_file(ws_lines *lines,
                                   ws_assignment *assignment); // reads it if need be

#endif
