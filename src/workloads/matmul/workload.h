// The matrix product C = A x B in FP32, where A is M x K and B is K x N.
#ifndef WS_WORKLOADS_MATMUL_WORKLOAD_H
#define WS_WORKLOADS_MATMUL_WORKLOAD_H

#include "gpu/cl/slices.h"
#include "workloads/matmul/reference.h"
#include "workloads/matmul/shapes.h"

extern const ws_workload ws_matmul_workload;
enum { WS_MATMUL_PATTERN, WS_MATMUL_TILE, WS_MATMUL_PATH };

typedef struct ws_matmul_problem {
    ws_problem base;
    ws_operands operands;
    ws_array host[2]; // A and B
    ws_bridge_buffer device[2];
    double upload_seconds;
    ws_matmul_reference reference; // made when first needed
} ws_matmul_problem;

bool ws_matmul_problem_create(ws_problem *base, ws_error *error);
void ws_matmul_problem_destroy(ws_problem *base);
bool ws_matmul_problem_prepare_reference(ws_matmul_problem *problem, ws_error *error);

// A kernel that forgets its bounds check overruns a matrix by up to a tile's rows.
enum { WS_STRAY_ROWS = 32 };

typedef struct ws_judgement {
    ws_verdict verdict;
    ws_matmul_errors errors;
} ws_judgement;

// What every kind of product has: a result on the host.
typedef struct ws_product_job {
    ws_job base;
    ws_array result;
    ws_judgement latest;

    // The first right result, or until there is one the latest. One with the same bits is not
    // judged again.
    float *kept_result;
    ws_judgement kept;
    uint64_t verified_count;
    uint64_t unsteady_count; // right results that differ from the kept one
    ws_matmul_errors worst;  // of all right results
} ws_product_job;

// Whether the result differs from the kept one. It compares all of C, so ask once for each run.
bool ws_product_is_new(const ws_product_job *product);
bool ws_product_give_verdict(ws_product_job *product, bool is_new, ws_verdict *verdict,
                             ws_error *error);

// These serve as a ws_job_class's functions, or as their first or last part.
bool ws_product_create(ws_job *job, ws_error *error);
void ws_product_destroy(ws_job *job);
bool ws_product_poison(ws_job *job, uint32_t round, ws_error *error);
bool ws_product_verify(ws_job *job, ws_verdict *verdict, ws_error *error);
bool ws_product_output(const ws_job *job, ws_array *result, ws_error *error);

typedef struct ws_matmul_job {
    ws_product_job product;
    ws_bridge_buffer c;
    ws_cl_program program;
    ws_cl_buffer staged[2]; // A and B, packed; never created where the original serves
    cl_mem images[2];       // or as images

    ws_cl_pass passes[4]; // the last one multiplies
    size_t pass_count;
    size_t group_limit; // the most work-items that a planner should put in a group
    ws_matmul_tile tile;
    bool shared_reads; // a group reads its strips once, not once per work-item
    bool rows_on_first_axis;
    size_t slice_groups[2]; // the size of the window's slices of the last pass
    cl_kernel slice_kernel; // that runs them; made for the first

    bool has_strayed;       // it wrote where it should not, so its operands are checked every time
    uint64_t trial_runs;    // of the test product of whole numbers
    ws_label trial_failure; // empty if it passed its first test products
    ws_label rare_failure;  // of one that was repeated because results differed; or empty
} ws_matmul_job;

typedef enum ws_matmul_kernel {
    WS_MATMUL_NAIVE,
    WS_MATMUL_TILED,
    WS_MATMUL_TILED_DYNAMIC,
    WS_MATMUL_IMAGE,
    WS_MATMUL_TUNED,
    WS_MATMUL_TENSOR
} ws_matmul_kernel;

extern const ws_job_class ws_matmul_job_class, ws_matmul_loop_class, ws_cblas_class,
    ws_clblast_class, ws_cublas_class;

// The parts of ws_matmul_job_class that serve any product on the OpenCL device.
bool ws_matmul_create_result(ws_matmul_job *job, ws_error *error);
void ws_matmul_job_destroy(ws_job *base);
bool ws_matmul_job_load(ws_job *base, uint32_t round, ws_error *error);
bool ws_matmul_job_verify(ws_job *base, ws_verdict *verdict, ws_error *error); // in verify.c

// Both run the job's plan on operands of the same shape whose products leave rounding no room. The
// first runs each test product and sets job->trial_failure. The second repeats one until
// job->trial_runs is `runs`, and sets job->rare_failure. Afterwards A, B and C on the device are as
// the host has them.
bool ws_matmul_run_trials(ws_matmul_job *job, ws_error *error);
bool ws_matmul_repeat_trial(ws_matmul_job *job, uint64_t runs, ws_error *error);

// Planners compile their kernels and fill in the passes and the tile.
bool ws_matmul_plan_classic(ws_matmul_job *job, ws_error *error);
bool ws_matmul_plan_gpu(ws_matmul_job *job, ws_error *error);
bool ws_matmul_plan_cpu(ws_matmul_job *job, ws_error *error);
bool ws_matmul_plan_tensor(ws_matmul_job *job, ws_error *error);

// Sets job->tile to the tuned or the built-in one of that family, and reports it.
void ws_matmul_choose_tile(ws_matmul_job *job, ws_tile_family family);
void ws_matmul_set_tile(ws_matmul_job *job, ws_matmul_tile tile, bool from_tuning);

bool ws_matmul_allocate_staged(ws_matmul_job *job, size_t operand, uint64_t rows, uint64_t columns,
                               ws_error *error);

static inline ws_matmul_problem *ws_matmul_problem_of(const ws_matmul_job *job) {
    return (ws_matmul_problem *)job->product.base.problem;
}

static inline const ws_cl *ws_matmul_cl_of(const ws_matmul_job *job) {
    return &job->product.base.problem->machine->bridge.cl;
}

// Starts the plan afresh, with no passes.
bool ws_matmul_compile(ws_matmul_job *job, const char *file, const char *defines, ws_error *error);

// Adds a pass that runs the named kernel of the compiled file.
bool ws_matmul_add_pass(ws_matmul_job *job, const char *kernel, ws_cl_pass pass, ws_error *error);

// The elements of C that a step writes. False for a step that only prepares.
typedef struct ws_matmul_region {
    size_t row, column, rows, columns;
} ws_matmul_region;

bool ws_matmul_step_region(const ws_matmul_job *job, size_t step, ws_matmul_region *region);

#endif
