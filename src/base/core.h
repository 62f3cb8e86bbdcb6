// What every part uses: errors and allocation, strings and whole numbers, with the C library's
// headers for those.
#ifndef WS_BASE_CORE_H
#define WS_BASE_CORE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <warpscope/error.h>

#if defined(__MINGW32__)
#include <stdio.h> // defines __MINGW_PRINTF_FORMAT
#define WS_PRINTF(format_at, arguments_at)                                                         \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, arguments_at)))
#elif defined(__GNUC__)
#define WS_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define WS_PRINTF(format_at, arguments_at)
#endif

#define WS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// `error` may be NULL, and its own message may be among the arguments.
void ws_error_set(ws_error *error, ws_status status, const char *format, ...) WS_PRINTF(3, 4);

// For `return WS_FAIL(...)`. It is a macro so that static analysis sees the false.
#define WS_FAIL(error, status, ...) (ws_error_set(error, status, __VA_ARGS__), false)

// Returns zeroed memory for the caller to free. NULL always means failure, even for no bytes.
void *ws_allocate(size_t count, size_t size, ws_error *error);

// In a function whose last parameters are `format, ...`, prints them into an array of characters,
// after the first `start`. WS_FORMAT_ARGUMENTS starts at 0. Text that does not fit ends with dots.
#define WS_FORMAT_ARGUMENTS_AT(array, start, format)                                               \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        ws_print_cut(array, sizeof(array), start, format, arguments);                              \
        va_end(arguments);                                                                         \
    } while (0)
#define WS_FORMAT_ARGUMENTS(array, format) WS_FORMAT_ARGUMENTS_AT(array, 0, format)
void ws_print_cut(char *to, size_t size, size_t start, const char *format, va_list arguments)
    WS_PRINTF(4, 0);

// A short string that is returned by value, so that `f().text` can be an argument. Text that does
// not fit is cut, and ends with three dots.
typedef struct ws_label {
    char text[384];
} ws_label;

ws_label ws_format(const char *format, ...) WS_PRINTF(1, 2);
void ws_label_append(ws_label *label, const char *format, ...) WS_PRINTF(2, 3);
// Appends an item to a list, after the separator unless it is the first.
void ws_label_add_item(ws_label *list, const char *separator, const char *format, ...)
    WS_PRINTF(3, 4);

// A file's path, by value. One that does not fit gets a last name that is too long for any file
// system, so using it fails, and never reaches another file.
typedef struct ws_file_path {
    char text[4096];
} ws_file_path;

ws_file_path ws_format_path(const char *format, ...) WS_PRINTF(1, 2);

// A string that grows, and starts zeroed. A failed allocation sets `failed` and makes later appends
// do nothing, so one check at the end is enough.
typedef struct ws_text {
    char *chars;
    size_t length, capacity;
    bool failed;
} ws_text;

void ws_text_append(ws_text *text, const char *chars, size_t length);
void ws_text_print(ws_text *text, const char *format, ...) WS_PRINTF(2, 3);
void ws_text_free(ws_text *text);

// Part of a longer string.
typedef struct ws_span {
    const char *chars;
    size_t length;
} ws_span;

bool ws_span_is(ws_span span, const char *text); // the comparison ignores case

// Takes an item off a list with commas, without the spaces around it. After the last item, the list
// becomes NULL.
ws_span ws_take_list_item(const char **list);

// Takes one character off the front. Bytes that are not UTF-8 come out as U+FFFD, one by one.
uint32_t ws_utf8_next(const char **text);
size_t ws_utf8_length(const char *text);

// Appends text from outside with control characters and bad UTF-8 replaced by U+FFFD.
void ws_text_append_clean(ws_text *text, const char *chars);

bool ws_contains_ignoring_case(const char *text, const char *part);
bool ws_starts_with(const char *text, const char *start);
bool ws_ends_with(const char *text, const char *ending);

// Each takes a list with commas, and ignores case.
bool ws_contains_any(const char *text, const char *parts);
bool ws_span_is_one_of(ws_span span, const char *words);

// Both take a list that ends with NULL. The index of a name that is not there is -1.
int ws_name_index(const char *const *names, const char *name);
ws_label ws_join_names(const char *const *names);

// The index of a name in its list. A name that is NULL or not there gives 0, the default choice.
static inline int ws_choice(const char *const *names, const char *name) {
    const int index = name ? ws_name_index(names, name) : 0;
    return index < 0 ? 0 : index;
}

#define WS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WS_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint64_t ws_divide_up(uint64_t value, uint64_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t ws_round_up(uint64_t value, uint64_t multiple) {
    return ws_divide_up(value, multiple) * multiple;
}

// The fewest bits that can number `count` things.
static inline uint32_t ws_log2_up(uint64_t count) {
    uint32_t bits = 0;
    while (bits < 64 && (UINT64_C(1) << bits) < count)
        bits++;
    return bits;
}

// Reads all `length` characters as 1000000, 1_000_000, 1e6, 2.5e3 or 2^20.
// Fails for any other text, for a fraction, and for a number beyond 64 bits.
bool ws_parse_count(const char *text, size_t length, uint64_t *count);

ws_label ws_format_count(uint64_t count);                 // 1,048,576
ws_label ws_format_figure(double value);                  // three significant digits
ws_label ws_format_seconds(double seconds);               // 1.25 ms
ws_label ws_format_bytes(double bytes);                   // 128 MiB
ws_label ws_format_rate(double rate, const char *things); // 4.99 G keys/s, or 4.99 GB/s

// The count, and the words that agree with it: "1 key matches", or "1,024 keys match".
ws_label ws_counted(uint64_t count, const char *one, const char *many);

#endif
