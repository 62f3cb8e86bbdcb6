// What the user chose that defines the work. Zero is the default in every field.
#ifndef WS_WORK_SETTINGS_H
#define WS_WORK_SETTINGS_H

#include "base/array.h"

// A count, or for a matrix product M x K x N.
typedef struct ws_size {
    uint64_t count;
    uint64_t m, k, n; // 0 unless it is a shape
} ws_size;

typedef struct ws_input {
    const char *name; // the file's base name
    ws_array array;
    bool is_npy;
    ws_label remark; // how a text table was understood, unless that is plain
} ws_input;

enum { WS_MAX_INPUTS = 2 };

// Names are NULL for the default. A workload ignores a pattern or path that it does not have.
typedef struct ws_settings {
    uint64_t seed;
    const char *pattern, *path, *column, *decimal, *separator;
    const ws_input *inputs;
    size_t input_count;
    struct {
        const char *type;
        bool pairs, descending;
        uint64_t segments, stride;
    } sort;
    struct {
        uint64_t tile;
    } matmul;
    struct {
        uint64_t squarings;
    } mat4;
    struct {
        const char *rng, *layout, *seeding;
        uint64_t lanes;
    } pi;
} ws_settings;

// The index of a chosen name in its list: 0, the default, if it is NULL or not there.
static inline int ws_choice(const char *const *names, const char *name) {
    const int index = name ? ws_name_index(names, name) : 0;
    return index < 0 ? 0 : index;
}

ws_label ws_size_name(ws_size size);  // 1048576 or 1024x512x768, as options and reports have it
ws_label ws_size_label(ws_size size); // 1,048,576 or 1024 × 512 × 768, for people

// A case's options, which become "/option:value" in alphabetical order.
typedef struct ws_case_options {
    ws_label items[16];
    size_t count;
} ws_case_options;

// Each adds its option unless the value is the default.
void ws_case_add_number(ws_case_options *options, const char *name, uint64_t value,
                        uint64_t default_value);
void ws_case_add_choice(ws_case_options *options, const char *name, const char *const *names,
                        const char *chosen);
void ws_case_add(ws_case_options *options, const char *name, const char *value); // unless NULL

#endif
