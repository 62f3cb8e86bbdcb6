// The workloads of this run of the program, and their methods.
#ifndef WS_WORK_CATALOG_H
#define WS_WORK_CATALOG_H

#include "work/workload.h"

enum {
    WS_MAX_OWN_KERNELS = 12,
    WS_MAX_WORKLOADS = 9 + WS_MAX_OWN_KERNELS + 2,
    WS_METHOD_NAME_SIZE = 64
};
enum { WS_MAX_LETS = WS_MAX_OPTIONS - 2, WS_LET_NAME_SIZE = 32, WS_MAX_COLUMNS = 32 };

// The paths of the built-in tasks start with this, and are names in ws_exercise_files.
#define WS_BUILT_IN_TASKS "built-in tasks/"
#define WS_BUILT_IN_TOUR "built-in tour/" // likewise for the files of assets/tour/

// What a catalog needs to know of a user's file. It is plain data, so that a worker can be given
// the same, whatever has been saved since.
typedef struct ws_file_summary {
    // These are only for a submission, which is a kernel that a task judges.
    char task[64];
    ws_file_path task_path;
    ws_label about;       // what the task asks
    ws_seriality implied; // the limits where the task has no line for them, or zeros
    bool is_graded;       // it may include nothing but the headers beside its task

    // The rest is from the //! lines, which for a submission are its task's.
    bool is_shader, has_budget;
    uint64_t arrays;  // a hash of their types, shapes and fills. Files that agree share a workload
    double scores[3]; // for being right, free of races and within the budget
    // The grid with the first values of the lets, with the second ones, and so on. Where the host
    // checks a task, it is the workload's size, which the lets give in their order.
    ws_size sizes[WS_MAX_COLUMNS];
    uint32_t column_count;
    size_t let_count;
    struct {
        char name[WS_LET_NAME_SIZE];
        int64_t values[WS_MAX_COLUMNS]; // only a task has more than the first
    } lets[WS_MAX_LETS];
} ws_file_summary;

// A user's file, given with --kernel, that has become a method.
typedef struct ws_own_kernel {
    const char *path;
    ws_label source; // the name that ws_sources knows it by: its path, unless too long or taken
    char name[WS_METHOD_NAME_SIZE]; // of the method
    char tab[24];                   // on its button in the window
    ws_file_summary summary;
    size_t workload; // the index in the catalog
    // For a kernel file that has brought a workload: that one's name, and its options.
    char workload_name[WS_METHOD_NAME_SIZE];
    ws_option options[WS_MAX_OPTIONS];
} ws_own_kernel;

// Starts zeroed, and must not move. It holds its own copy of each workload, so that methods can be
// added to one.
typedef struct ws_catalog {
    ws_workload workloads[WS_MAX_WORKLOADS]; // in the order of their digit keys
    size_t count;                     // without the two that measure peaks, which follow the others
    size_t shown_count;               // so many, from the first, have views and a digit key
    const ws_workload *file_workload; // the model for those of kernel files
    ws_own_kernel kernels[WS_MAX_OWN_KERNELS];
    size_t kernel_count;
} ws_catalog;

void ws_catalog_add(ws_catalog *catalog, const ws_workload *declared);

// Adds the workloads that measure a device's peaks through each API. Add all the others first.
void ws_catalog_add_peaks(ws_catalog *catalog, const ws_workload *gl, const ws_workload *opencl);

static inline const ws_workload *ws_catalog_peaks(const ws_catalog *catalog, bool is_opencl) {
    return &catalog->workloads[catalog->count + is_opencl];
}

// A method with an F-key gets the next one. That moves the methods without a key, so add all before
// using any. Fails if the name is taken, or the list is full.
bool ws_workload_add_method(ws_workload *workload, const ws_method *method, ws_error *error);

static inline bool ws_is_submission(const ws_method *method) {
    return method->own && method->own->task[0];
}

// The built-in workload whose own check judges the summary's task, or NULL.
const ws_workload *ws_catalog_host_of(const ws_catalog *catalog, const ws_file_summary *summary);

// Makes a user's file a method. Add all workloads first. `path` must outlive the catalog.
bool ws_catalog_add_kernel(ws_catalog *catalog, const char *path, const ws_file_summary *summary,
                           ws_error *error);

// Each gives NULL, or for an option -1, if there is none of that name.
const ws_workload *ws_catalog_find(const ws_catalog *catalog, const char *name);
const ws_method *ws_workload_method(const ws_workload *workload, const char *name);
int ws_workload_option(const ws_workload *workload, const char *name);

ws_label ws_catalog_names(const ws_catalog *catalog); // with commas between

size_t ws_workload_key_count(const ws_workload *workload);   // methods with F-keys
size_t ws_workload_shown_count(const ws_workload *workload); // methods that the window can show
const ws_method *ws_workload_baseline(const ws_workload *workload); // NULL if it has none

// The first workload that runs on that API. A catalog with the built-in workloads has one for each.
const ws_workload *ws_catalog_first_on(const ws_catalog *catalog, bool is_opencl);

#endif
