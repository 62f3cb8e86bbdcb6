// What the benchmark, the window and the tests need to know about any workload.
//
// A problem is one input and its host reference. A job is one method, ready to run on a problem.
// Each workload extends both by making them the first member of a struct of its own.
#ifndef WS_WORK_WORKLOAD_H
#define WS_WORK_WORKLOAD_H

#include "work/machine.h"
#include "work/task.h"

typedef struct ws_job ws_job;

typedef struct ws_problem {
    ws_task task;
    ws_machine *machine;
    bool on_gpu;
    uint32_t rounds; // the workload's default on this device
    ws_label note;   // something the user should know about the input, or empty
} ws_problem;

typedef enum ws_role {
    WS_ROLE_METHOD,   // has an F-key, and runs by default
    WS_ROLE_EXTRA,    // runs only when named
    WS_ROLE_BASELINE, // plain host code
    WS_ROLE_PEER      // someone else's library
} ws_role;

typedef struct ws_job_class ws_job_class;

struct ws_method {
    const char *name;
    const char *tab; // on its button in the window
    const char *title;
    const char *summary; // the idea, in a sentence
    const ws_job_class *class;
    ws_role role;
    int variant; // for its class to tell it from its siblings
    bool is_tunable;
    bool runs_with_baseline; // a peer that needs no --peers
};

enum { WS_VERDICT_PARTS = 1024, WS_VERDICT_EDGE = 32 };

typedef struct ws_verdict {
    bool correct;
    ws_label message;     // what was compared, or what is wrong
    ws_label figures;     // of this round, where rounds differ
    double share_correct; // likewise, where a round has many results
    // Where it is wrong: a bit for each equal part of an array, or of a matrix in a square grid.
    uint64_t wrong_parts[WS_VERDICT_PARTS / 64];
} ws_verdict;

static inline void ws_verdict_mark(ws_verdict *verdict, size_t part) {
    verdict->wrong_parts[part / 64] |= UINT64_C(1) << part % 64;
}

static inline bool ws_verdict_is_wrong_in(const ws_verdict *verdict, size_t part) {
    return verdict->wrong_parts[part / 64] >> part % 64 & 1;
}

// Makes the verdict wrong, for a reason that goes before any other. An empty one changes nothing.
void ws_verdict_overrule(ws_verdict *verdict, const char *reason);

// What the window shows for one step: a pass, or a slice of one.
typedef struct ws_step_info {
    ws_label label, sentence;
    uint64_t groups, group_size;
} ws_step_info;

// A further figure or choice for the report.
typedef struct ws_field {
    const char *name;
    enum { WS_FIELD_REAL, WS_FIELD_COUNT, WS_FIELD_TEXT } kind;
    double real;
    uint64_t count;
    char text[64];
} ws_field;

typedef struct ws_fields {
    ws_field items[16];
    size_t count;
} ws_fields;

// Each replaces a field of the same name. Names must be string literals.
void ws_fields_set_real(ws_fields *fields, const char *name, double value);
void ws_fields_set_count(ws_fields *fields, const char *name, uint64_t value);
void ws_fields_set_text(ws_fields *fields, const char *name, const char *value);

struct ws_job {
    ws_problem *problem;
    const ws_method *method;
    size_t step_count;
    double items; // done by one run
    double compile_seconds, upload_seconds, download_seconds;
    ws_fields fields;
    ws_label totals;  // the figures of all the rounds verified so far, where rounds differ
    ws_label finding; // something worth knowing that is no failure, or empty
    ws_label note;    // something that bears on its times, or empty
    ws_tuned tuned;   // what its planner chose, if the method is tunable

    bool warming_up; // a long run may stop early

    // Optional. A long run reports the share that it has done.
    void (*progress)(void *listener, double share);
    void *listener;
};

struct ws_job_class {
    size_t size; // of the struct that extends ws_job, which starts zeroed
    bool (*create)(ws_job *job, ws_error *error);
    void (*destroy)(ws_job *job); // also after `create` failed

    // Puts the input of this round in place, and poisons the output.
    bool (*load)(ws_job *job, uint32_t round, ws_error *error);
    // Runs the whole plan, waits, and gives the time that it took.
    bool (*run)(ws_job *job, double *seconds, ws_error *error);
    // Compares with the host. False means that it could not, not that the result is wrong.
    // It follows every timed run, so it is cheap on a result that it has seen before.
    bool (*verify)(ws_job *job, ws_verdict *verdict, ws_error *error);
    // Optional: a copy of the result that was verified last.
    bool (*output)(const ws_job *job, ws_array *result, ws_error *error);

    // For the window. After `load`, steps 0 to step_count - 1 do what `run` does.
    bool (*step)(ws_job *job, size_t index, ws_error *error);
    // After `load`, runs whole passes and gives each step its share of their times.
    bool (*profile)(ws_job *job, double *step_seconds, ws_error *error);
    // Optional: makes steps record what only the window needs.
    bool (*watch)(ws_job *job, ws_error *error);
    // Optional: runs the steps again to add to a bad verdict where things went wrong.
    bool (*diagnose)(ws_job *job, ws_verdict *verdict, ws_error *error);
    ws_step_info (*explain)(const ws_job *job, size_t index);
};

enum { WS_MAX_METHODS = 24, WS_MAX_CANDIDATES = 32 };

struct ws_workload {
    const char *name, *title;
    const char *things;   // what it counts, for rates: "keys"
    const char *examples; // optional: whole lines for --help
    bool uses_opencl;

    // Each list ends with a zeroed entry. The first option is a choice of input, which D steps
    // through.
    const ws_option *options;
    const ws_method *built_in;
    const struct ws_view *const *views;

    // The default sizes, whose rank is the workload's.
    ws_size gpu_size, cpu_size, window_size;
    const char *size_help; // what it takes: "a number of keys"
    const char *size_axis; // optional: what a chart calls the size, if not `things`
    bool may_be_empty;
    unsigned most_bits;                   // if not 0, a count is at most 2 to this power
    double (*items)(const ws_task *task); // optional: otherwise the size's volume

    // If not 0, rounds differ: each is verified, and this many is the default.
    uint32_t gpu_rounds, cpu_rounds;
    bool shows_rounds;  // the window runs many, too
    double quick_items; // the most that its baseline does in a moment

    size_t input_count;   // files that it takes
    uint64_t input_limit; // values in each
    bool takes_column;    // a file gives one row or column, whose values must not change
    bool (*size_of_files)(const ws_input *inputs, ws_size *size, ws_error *error);

    // Only if it has tunable methods: the sizes to tune at, and what a slot can hold.
    ws_sweep (*tuning_sizes)(const ws_cl_device *device);
    size_t (*tuning_candidates)(const char *slot, ws_label names[WS_MAX_CANDIDATES]);

    size_t problem_size; // of the struct that extends ws_problem, which starts zeroed
    bool (*create)(ws_problem *problem, ws_error *error);
    void (*destroy)(ws_problem *problem); // also after `create` failed

    // A catalog fills these in.
    size_t index;
    ws_method methods[WS_MAX_METHODS]; // in the order of their roles, and then of their keys
    size_t method_count;
};

// Opens the device that the workload runs on, and says whether it is a GPU.
bool ws_workload_open(const ws_workload *workload, ws_machine *machine, bool *is_gpu,
                      ws_error *error);

// `machine`, and what the task points to, must outlive the problem, and it its jobs.
ws_problem *ws_problem_create(const ws_task *wanted, ws_machine *machine, ws_error *error);
void ws_problem_add_note(ws_problem *problem, const char *note);
void ws_problem_destroy(ws_problem *problem); // takes NULL, too

ws_job *ws_job_create(ws_problem *problem, const ws_method *method, ws_error *error);
void ws_job_destroy(ws_job *job); // takes NULL, too

#endif
