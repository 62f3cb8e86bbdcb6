// An option of a workload. One row of this type declares it, and the command line, --help, the
// names of cases, sweeps, the menu and the command that F12 prints all follow from that row.
#ifndef WS_WORK_OPTION_H
#define WS_WORK_OPTION_H

#include "work/size.h"

struct ws_fields;
struct ws_method;
struct ws_task;

typedef enum ws_option_kind {
    WS_OPTION_FLAG,   // its value is 0 or 1
    WS_OPTION_CHOICE, // its value is an index into `choices`
    WS_OPTION_COUNT   // a whole number; the benchmark also takes a list, and sweeps through it
} ws_option_kind;

// A verified case of a sweep.
typedef struct ws_sweep_point {
    uint64_t value;
    double seconds; // per item
} ws_sweep_point;

// Workloads may each have an option of the same name. It must then be of the same kind.
typedef struct ws_option {
    const char *name; // without the dashes
    ws_option_kind kind;
    const char *help;
    const char *const *choices; // ends with NULL
    uint64_t least, most;       // of a count
    uint64_t usual;             // the default, which the name of a case leaves out
    bool is_let;                // it is a kernel file's, has a sign, and is given with --set
    const char *trials;         // of a count: the values that --conform tries beside the default

    // It makes a difference to all methods, unless up to three are named here, or `applies`
    // decides.
    const char *only_for[5];
    bool (*applies)(const struct ws_task *task, const struct ws_method *method);
    // The next three are optional, and tell --conform where a method has less than its work to do.
    // Whether this value spares the method so much work that a fault could go unseen, as sorted
    // keys do. In an option with a choice called "random", every other choice counts as doing so.
    bool (*hides_faults)(uint64_t value);
    // Whether the rest of the task leaves this option with next to no effect, though it applies.
    bool (*is_idle)(const struct ws_task *task, const struct ws_method *method);
    // Whether it is the number or the length of the parts that the elements are split into.
    bool splits_work;

    // Optional: its value when it is not given, where that depends on the rest of the task.
    uint64_t (*implied)(const struct ws_task *task);
    // Optional: a sentence on one method's sweep of at least two points, and fields for its rows.
    ws_label (*summarise)(const ws_sweep_point *points, size_t count, struct ws_fields *fields);
    // Needed with `summarise`: the seconds per item at any value, by a law fitted to the points.
    double (*fit)(const ws_sweep_point *points, size_t count, double value);
} ws_option;

bool ws_option_applies(const ws_option *option, const struct ws_task *task,
                       const struct ws_method *method);

// Whether there are methods to which it makes no difference.
static inline bool ws_option_is_limited(const ws_option *option) {
    return option->only_for[0] || option->applies;
}

// Ready-made functions for `hides_faults`.
static inline bool ws_is_zero(uint64_t value) {
    return value == 0;
}

static inline bool ws_is_not_zero(uint64_t value) {
    return value != 0;
}

static inline bool ws_is_one(uint64_t value) {
    return value == 1;
}

// Puts the values that were typed into `values`. Only WS_OPTION_COUNT takes a list.
bool ws_option_parse(const ws_option *option, const char *text, ws_sweep *values, ws_error *error);

// The value as it would be typed, and as people read it.
ws_label ws_option_text(const ws_option *option, uint64_t value);
ws_label ws_option_words(const ws_option *option, uint64_t value);

#endif
