#include "workloads/matmul/planning.h"

#include <math.h>

enum { MOST_SLICES = 64, LEAST_GROUPS_AT_ONCE = 8, MOST_WATCHED_K = 1 << 22 };

// A kernel that forgets its bounds check overruns a matrix by up to a tile's rows.
enum { OVERRUN_ROWS = 32 };

const char *const ws_operand_names[2] = {"A", "B"};
const char *const ws_packed_names[2] = {"the packed A", "the packed B"};
static const char parts_name[] = "the parts of C";

void ws_matmul_add_matrices(ws_job *job) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const size_t m = problem->operands.m, k = problem->operands.k, n = problem->operands.n;
    // The likely mistakes are a missing bounds check, and taking M or K for the length of a row.
    const uint64_t reached = (m + OVERRUN_ROWS) * WS_MAX(n, WS_MAX(m, k));
    ws_plan_add_buffer(&job->plan,
                       (ws_buffer){"C", sizeof(float) * m * n, WS_START_POISONED,
                                   .output = job->result.data, .is_drawn = true, .width = n,
                                   .reach = sizeof(float) * WS_MIN(reached - m * n, UINT32_MAX)});
    ws_plan_add_buffer(&job->plan, (ws_buffer){"A", sizeof(float) * m * k,
                                               .input = problem->operands.a, .width = k});
    ws_plan_add_buffer(&job->plan, (ws_buffer){"B", sizeof(float) * k * n,
                                               .input = problem->operands.b, .width = n});
    const ws_product *product = ws_product_of(job);
    const size_t part_elements = product->adds_parts ? ws_round_up(m, product->tile.rows) *
                                                           ws_round_up(n, product->tile.columns)
                                                     : m * n;
    if (product->parts > 1)
        ws_plan_add_buffer(&job->plan,
                           (ws_buffer){parts_name, sizeof(float) * product->parts * part_elements,
                                       .start = WS_START_POISONED});
}

bool ws_matmul_add_packed(ws_job *job, size_t operand, uint64_t rows, uint64_t columns,
                          ws_error *error) {
    if ((double)rows * (double)columns > 0x1p32)
        return WS_FAIL(error, WS_ERROR_LIMIT, "padded to whole tiles, %s is over 2^32 elements",
                       ws_operand_names[operand]);
    ws_plan_add_buffer(&job->plan,
                       (ws_buffer){ws_packed_names[operand], sizeof(float) * rows * columns,
                                   WS_START_POISONED,
                                   .reach = sizeof(float) * OVERRUN_ROWS * WS_MIN(columns, rows)});
    return true;
}

ws_arg ws_matmul_sums(const ws_job *job) {
    return WS_BUFFER(ws_product_of(job)->parts > 1 ? parts_name : "C");
}

void ws_matmul_add_preparation(ws_job *job, ws_kernel kernel, ws_pass pass, const char *label,
                               const char *sentence) {
    ws_plan *plan = &job->plan;
    pass.kernel = ws_plan_kernel(plan, kernel);
    ws_plan_show_pass(plan, plan->pass_count, label, sentence);
    ws_plan_add_pass(plan, pass);
}

// A slice has many groups, as a GPU runs many at once. Where K is cut, no group finishes any
// element, so the pass is shown whole.
static void show_slices(ws_job *job, size_t pass, const char *sentence) {
    ws_plan *plan = &job->plan;
    const uint32_t parts = ws_product_of(job)->parts;
    const size_t waves =
        plan->passes[pass].groups[0] * plan->passes[pass].groups[1] / LEAST_GROUPS_AT_ONCE;
    ws_plan_show_slices(plan, pass, parts > 1 ? 1 : WS_MIN(WS_MAX(waves, 1), MOST_SLICES),
                        sentence);
    ws_region part;
    for (size_t i = 0; !plan->failed && i < plan->step_count; i++) {
        if (!ws_matmul_step_region(job, i, &part))
            continue;
        plan->steps[i].label = parts > 1 ? ws_format("%u parts of K at once", parts)
                                         : ws_format("Rows %zu–%zu, columns %zu–%zu", part.row,
                                                     part.row + part.rows - 1, part.column,
                                                     part.column + part.columns - 1);
    }
}

double ws_matmul_reads_per_step(ws_size size, uint64_t rows, uint64_t columns) {
    return (double)(size.shape[0] * ws_divide_up(size.shape[2], columns) +
                    size.shape[2] * ws_divide_up(size.shape[0], rows));
}

// Besides the reads of A and B and the writing of C, every further buffer, such as a packed
// operand, is written once and read once.
static double bytes_moved(const ws_job *job) {
    const ws_size size = job->problem->task.size;
    const ws_region sharers = ws_sharing_block(ws_product_of(job));
    const double reads =
        ws_matmul_reads_per_step(size, sharers.rows, sharers.columns) * (double)size.shape[1];
    double bytes = sizeof(float) * (reads + (double)(size.shape[0] * size.shape[2]));
    for (size_t i = ws_plan_find(&job->plan, "B") + 1; i < job->plan.buffer_count; i++)
        bytes += 2 * (double)job->plan.buffers[i].size;
    return bytes;
}

bool ws_matmul_add_blocks(ws_job *job, ws_kernel kernel, ws_pass pass, double fast_rate,
                          ws_error *error) {
    const ws_operands *size = &ws_matmul_problem_of(job)->operands;
    const ws_product *product = ws_product_of(job);
    const ws_cl_device *device = &job->problem->device.cl;
    // The runner can split a dispatch between work groups to stay under a watchdog's limit, but it
    // cannot stop a group on its way along K.
    const size_t depth = ws_group_depth(product, size->k);
    if (device->has_watchdog && depth > MOST_WATCHED_K)
        return WS_FAIL(
            error, WS_ERROR_LIMIT,
            "with K above %s, one work group could run long enough for the system to reset "
            "%s; use a CPU device, or a GPU with no watchdog",
            ws_format_count(MOST_WATCHED_K).text, device->name.text);
    WS_ASSERT((uint64_t)product->parts * depth >= size->k);
    pass.kernel = ws_plan_kernel(&job->plan, kernel);
    pass.groups[ws_row_axis(product)] = (size_t)ws_divide_up(size->m, product->tile.rows);
    pass.groups[1 - ws_row_axis(product)] = (size_t)ws_divide_up(size->n, product->tile.columns);
    pass.groups[1] *= product->parts;
    pass.role = WS_PASS_MULTIPLIES;
    // A group that is smaller than a warp takes as long as a whole one.
    const double idleness = fmax(32.0 / (double)(pass.group_size[0] * pass.group_size[1]), 1);
    const double operations = 2.0 * product->tile.rows * product->tile.columns * (double)depth;
    pass.group_cost = 1e9 * idleness * operations / fast_rate;
    ws_plan_add_pass(&job->plan, pass);
    return true;
}

static void add_parts(ws_job *job) {
    enum { COLUMNS = 32, MOST_ROWS = 32, PARTS_PER_ROW = 8 };
    const ws_product *product = ws_product_of(job);
    const size_t count = ws_array_count(&job->result);
    size_t rows = 1;
    while (rows * PARTS_PER_ROW < product->parts && rows < MOST_ROWS &&
           2 * rows * COLUMNS <= job->group_limit)
        rows *= 2;
    const size_t columns = WS_MAX(COLUMNS, WS_MIN(256, job->group_limit) / rows);
    const ws_kernel kernel = {"kernels/matmul/add_parts.cl", "add_parts",
                              ws_define("COLUMNS=%zu ROWS=%zu", columns, rows)};
    ws_plan_add_pass(&job->plan, (ws_pass){.kernel = ws_plan_kernel(&job->plan, kernel),
                                           .groups = {ws_divide_up(count, columns)},
                                           .group_size = {columns, rows},
                                           .args = {WS_UINT(count), WS_UINT(product->parts),
                                                    WS_BUFFER(parts_name), WS_BUFFER("C")},
                                           .role = WS_PASS_ADDS_PARTS});
}

void ws_matmul_end_plan(ws_job *job, const char *sentence) {
    ws_plan *plan = &job->plan;
    const uint32_t parts = ws_product_of(job)->parts;
    if (parts > 1 && !ws_product_of(job)->adds_parts)
        add_parts(job);
    ws_plan_end_run(plan);
    job->cost.bytes = bytes_moved(job);
    job->cost.reread_bytes =
        job->cost.bytes - job->problem->task.workload->cost(&job->problem->task).bytes;
    for (size_t i = 0; job->wants_steps && !plan->failed && i < plan->run_length; i++) {
        if (plan->passes[i].role == WS_PASS_MULTIPLIES)
            show_slices(job, i, sentence);
        else if (plan->passes[i].role == WS_PASS_MENDS)
            ws_plan_show_pass(plan, i, "Mend",
                              "Any block whose numbers span too wide a range for FP16 is made "
                              "again in FP32.");
        else if (plan->passes[i].role == WS_PASS_ADDS_PARTS)
            ws_plan_show_pass(plan, i, ws_format("Add %u parts", parts).text,
                              "K was cut into parts to keep the GPU busy, and each has left a C "
                              "of its own.");
    }
}

bool ws_matmul_add_product(ws_job *job, ws_kernel kernel, ws_pass pass, double fast_rate,
                           const char *sentence, ws_error *error) {
    if (!ws_matmul_add_blocks(job, kernel, pass, fast_rate, error))
        return false;
    ws_matmul_end_plan(job, sentence);
    return true;
}

bool ws_matmul_step_region(const ws_job *job, size_t step, ws_region *region) {
    const ws_pass *pass = ws_step_dispatch(&job->plan, step);
    if (pass->whole_groups[0] == 0)
        return false;
    const ws_operands *operands = &ws_matmul_problem_of(job)->operands;
    const ws_matmul_tile tile = ws_product_of(job)->tile;
    const size_t down = ws_row_axis(ws_product_of(job)), across = 1 - down;
    region->row = pass->first_group[down] * tile.rows;
    region->column = pass->first_group[across] * tile.columns;
    region->rows = WS_MIN(pass->groups[down] * tile.rows, operands->m - region->row);
    region->columns = WS_MIN(pass->groups[across] * tile.columns, operands->n - region->column);
    return true;
}
