// All that the user chose that defines the work: a workload, its size, its input and its options.
#ifndef WS_WORK_TASK_H
#define WS_WORK_TASK_H

#include "work/option.h"
#include "work/types.h"

enum { WS_MAX_INPUTS = 2, WS_MAX_OPTIONS = 16 };

typedef struct ws_workload ws_workload;
typedef struct ws_method ws_method;

typedef struct ws_input {
    const char *name; // the file's base name
    const char *path;
    ws_array array;
    ws_exact_types
        exact_types; // the types that hold the array; kept, as finding them reads all of it
    bool is_npy;
    ws_label remark; // how a text table was understood, unless that is plain
} ws_input;

// The user's files, and what was said about how to read them.
typedef struct ws_files {
    const ws_input *inputs;
    size_t count;
    const char *column, *decimal, *separator; // each NULL unless it was given
} ws_files;

typedef struct ws_option_value {
    bool is_given;
    uint64_t value;
    bool is_from_file; // the value of a let that was not given, as ws_task_fit_size last found it
} ws_option_value;

enum { WS_EVERY_ARRAY = 1 << 16 };

// A number that the grader puts into one of a kernel file's random arrays, if its range allows.
typedef struct ws_planting {
    uint32_t array; // counted from 1 among the random ones; or WS_EVERY_ARRAY, or 0 for none
    enum {
        WS_PLANT_AROUND,      // It is mixed with numbers of its magnitude.
        WS_PLANT_THROUGHOUT,  // Every weight of a filter is the number.
        WS_PLANT_CENTRE,      // Only the middle one is.
        WS_PLANT_BLUR,        // The weights are a binomial blur's, times the number.
        WS_PLANT_DENTED_BLUR, // The same, but the weight `dent` is a little off.
        WS_PLANT_EMBOSS,      // The middle weight is the number, and the others cancel.
        WS_PLANT_PASSED_ON    // Large arrays have it around, and filters pass it on unchanged.
    } shape;
    double value;
    uint32_t dent;
} ws_planting;

// Zero is the default in every field after the size.
typedef struct ws_task {
    const ws_workload *workload;
    ws_size size;
    uint64_t seed;
    ws_files files;
    ws_option_value options[WS_MAX_OPTIONS]; // in the order of the workload's
    bool is_for_picture; // it will be drawn, so its default input is one that the eye can follow
    // These are for a kernel file: which of each let's values it takes, and the array for --output.
    uint32_t column;
    char array[64];
    ws_planting planted;
} ws_task;

// `option` is an index into the workload's options. One that was not given has its default.
uint64_t ws_task_value(const ws_task *task, size_t option);
void ws_task_set(ws_task *task, size_t option, uint64_t value);

// Makes N a whole shape where the workload takes one, and checks the size against the workload's
// own limits. With files, and for a kernel file, it sets the size.
bool ws_task_fit_size(ws_task *task, ws_error *error);

// What one run counts towards its rate.
double ws_task_items(const ws_task *task);

// "512 keys" or "64 × 48 × 128".
ws_label ws_task_size_label(const ws_task *task);

// "workload/method/size/option:value", as reports have it. The caller frees the text.
ws_text ws_case_name(const ws_task *task, const ws_method *method);

// The options of the case's name, with spaces between.
ws_label ws_case_options_label(const ws_task *task, const ws_method *method);

#endif
