// The products' planners, and what they share. Every plan has the buffers "A", "B" and "C".
#ifndef WS_WORKLOADS_MATMUL_PLANNING_H
#define WS_WORKLOADS_MATMUL_PLANNING_H

#include "workloads/matmul/fitting.h"
#include "workloads/matmul/workload.h"

bool ws_plan_naive(ws_job *job, ws_error *error);
bool ws_plan_own_product(ws_job *job, ws_error *error);
bool ws_plan_tiled(ws_job *job, ws_error *error);
bool ws_plan_tiled_dynamic(ws_job *job, ws_error *error);
bool ws_plan_image(ws_job *job, ws_error *error);
bool ws_plan_tuned_gpu(ws_job *job, ws_error *error);
bool ws_plan_tuned_cpu(ws_job *job, ws_error *error);
bool ws_plan_direct(ws_job *job, ws_error *error);
bool ws_plan_wgmma(ws_job *job, ws_error *error);
bool ws_plan_mma(ws_job *job, ws_error *error);
bool ws_plan_tf32(ws_job *job, ws_error *error);
bool ws_plan_clblast(ws_job *job, ws_error *error);

// These choose among those above.
bool ws_plan_tuned_product(ws_job *job, ws_error *error);
bool ws_plan_tensor_product(ws_job *job, ws_error *error);

// For the option's row: whether the task's path is one of this method's.
bool ws_matmul_path_applies(const ws_task *task, const ws_method *method);

#define WS_FAST_PRODUCT_RATE 45e12 // of the tuned kernels, in FLOP/s on an H100

extern const char *const ws_operand_names[2], *const ws_packed_names[2]; // for A and for B

// Starts a plan with A, B and C.
void ws_matmul_add_matrices(ws_job *job);

// Adds the buffer for a rearranged copy of an operand.
bool ws_matmul_add_packed(ws_job *job, size_t operand, uint64_t rows, uint64_t columns,
                          ws_error *error);

// Sets the product's tile to the tuned or the built-in one of that family, and reports it.
void ws_matmul_choose_tile(ws_job *job, ws_tile_family family);
void ws_matmul_set_tile(ws_job *job, ws_matmul_tile tile, bool from_tuning);

// Starts a plan with the tile and the parts of K that suit its shape.
bool ws_matmul_start_fitted(ws_job *job, ws_matmul_path path, ws_error *error);

// What the pass that multiplies writes to: C, or where K is cut, a C for each part.
ws_arg ws_matmul_sums(const ws_job *job);

ws_kernel ws_direct_kernel(const ws_job *job, ws_matmul_tile tile, const char *entry);

// The roles of passes.
enum { WS_PASS_PREPARES, WS_PASS_MULTIPLIES, WS_PASS_MENDS, WS_PASS_ADDS_PARTS };

// Adds a pass that prepares an operand, and its step.
void ws_matmul_add_preparation(ws_job *job, ws_kernel kernel, ws_pass pass, const char *label,
                               const char *sentence);

// Ends the plan with the pass that multiplies, with a work group for each of the product's tiles.
// The window gets it in slices. `fast_rate` is the kernel's FLOP/s on an H100.
bool ws_matmul_add_product(ws_job *job, ws_kernel kernel, ws_pass pass, double fast_rate,
                           const char *sentence, ws_error *error);

// The same in two halves, between which a pass may mend the result.
bool ws_matmul_add_blocks(ws_job *job, ws_kernel kernel, ws_pass pass, double fast_rate,
                          ws_error *error);
void ws_matmul_end_plan(ws_job *job, const char *sentence);

typedef struct ws_matmul_region {
    size_t row, column, rows, columns;
} ws_matmul_region;

// The elements of C that a step works on. False unless it is a slice of the pass that multiplies.
bool ws_matmul_step_region(const ws_job *job, size_t step, ws_matmul_region *region);

#endif
