// The matrix product C = A x B in FP32, where A is M x K and B is K x N.
#ifndef WS_WORKLOADS_MATMUL_WORKLOAD_H
#define WS_WORKLOADS_MATMUL_WORKLOAD_H

#include "work/size.h"
#include "workloads/matmul/reference.h"
#include "workloads/matmul/tiling.h"

enum { WS_MATMUL_PATTERN, WS_MATMUL_TILE, WS_MATMUL_PATH }; // the indices of the options

typedef struct ws_matmul_problem {
    ws_operands operands;          // points into `host`
    ws_array host[2];              // A and B
    ws_matmul_reference reference; // is made when the first result is checked
} ws_matmul_problem;

typedef struct ws_judgement {
    ws_verdict verdict;
    ws_matmul_errors errors;
} ws_judgement;

// Where a work group stores the numbers that it has read from A and B.
typedef enum ws_operand_storage {
    WS_STORED_NOWHERE,     // each work-item reads its own from global memory
    WS_STORED_IN_ARRAYS,   // in local arrays that the kernel declares
    WS_STORED_IN_ARGUMENT, // in local memory that the host passes
    WS_STORED_IN_TEXELS,   // each work-item reads its own through the texture cache
    WS_STORED_IN_REGISTERS
} ws_operand_storage;

// The state of a job.
typedef struct ws_product {
    ws_judgement latest; // is about the job's result

    // This is the first right result, or until there is one the latest. A result with the same bits
    // is not judged again.
    float *kept_result;
    ws_judgement kept;
    uint64_t verified_count;
    uint64_t varied_count;  // how many right results have had other bits than the kept one
    bool has_varied;        // the latest result is right, but has other bits than the kept one
    ws_matmul_errors worst; // the largest errors of any right result

    // These are about the test products of trials.c. A failure is empty if there was none.
    uint64_t trial_runs;    // how often the test product of whole numbers has run
    ws_label trial_failure; // a failure that came again when the test products were repeated
    ws_label rare_failure;  // a failure that came in only some of the runs

    // The planner fills these in.
    ws_matmul_path path; // WS_MATMUL_AUTO for a method that has no paths
    ws_matmul_tile tile;
    ws_operand_storage storage;
    uint32_t parts, part_depth; // as in a ws_tiling; K is in one part unless the planner cuts it
    bool adds_parts;            // likewise
    const char *path_note;      // optional: tells the user why the usual path was not taken

    // The paths that multiply in FP16 have a flag for each block of C and part of K. It is set if
    // FP16's range was too narrow there, so that the block was computed again in FP32.
    uint32_t *doubts;
    size_t doubt_count;
} ws_product;

static inline ws_matmul_problem *ws_matmul_problem_of(const ws_job *job) {
    return WS_STATE(ws_matmul_problem, job->problem->state);
}

static inline bool ws_shares_reads(const ws_product *product) {
    return product->storage != WS_STORED_NOWHERE && product->storage != WS_STORED_IN_TEXELS;
}

// Gives the block of C whose elements share one read of each operand: a tile, or a single element.
static inline ws_region ws_sharing_block(const ws_product *product) {
    return ws_shares_reads(product) ? (ws_region){0, 0, product->tile.rows, product->tile.columns}
                                    : (ws_region){0, 0, 1, 1};
}

// Gives the axis of the grid of work groups that runs down C. On a CPU it is the first, so that
// consecutive groups find the same columns of B in the cache.
static inline size_t ws_row_axis(const ws_product *product) {
    return product->path == WS_MATMUL_CPU ? 0 : 1;
}

// Gives the steps of k that one work group takes.
static inline size_t ws_group_depth(const ws_product *product, size_t k) {
    return product->parts > 1 ? product->part_depth : k;
}

static inline ws_product *ws_product_of(const ws_job *job) {
    return WS_STATE(ws_product, job->state);
}

// These fill the fields of the same names in the ws_workload.
uint64_t ws_matmul_usual_pattern(const ws_task *task);
bool ws_matmul_create_problem(ws_problem *problem, ws_error *error);
void ws_matmul_destroy_problem(ws_problem *problem);
bool ws_matmul_create_job(ws_job *job, ws_error *error);
bool ws_matmul_check(ws_job *job, ws_verdict *verdict, ws_error *error);
bool ws_matmul_output(ws_job *job, ws_array *result, ws_error *error);
bool ws_matmul_cross_check(ws_job *job, ws_verdict *verdict, ws_error *error);

extern const ws_routine ws_matmul_loop, ws_cblas, ws_clblast, ws_cublas;

#endif
