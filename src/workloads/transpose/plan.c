// One dispatch, with a work group for each tile of A.
//
// The naive, tiled and padded kernels are the three steps of Harris, "An Efficient Matrix Transpose
// in CUDA C/C++" (2013).
#include "workloads/transpose/workload.h"

#include "kernel_file/task.h"

enum {
    PLAIN_TILE = 32,
    PLAIN_ROWS = 8,
    OWN_TILE = 16,
    GPU_TILE = 64,
    GPU_GROUP_SIZE = 256,
    FEW_WAVES = 8,
    CPU_TILE = 64,
    MOST_SLICES = 48
};

static const struct {
    const char *file, *sentence;
} plain[] = {
    {"kernels/transpose/naive.cl",
     "A warp reads part of a row of A, and writes it down a column of B, one element to a row."},
    {"kernels/transpose/tiled.cl", "The group reads its square by rows into local memory, and "
                                   "writes that memory's columns as rows of B."},
    {"kernels/transpose/padded.cl", "The same square, with rows one element longer, so that a "
                                    "column of it lies in 32 different banks."},
};

static ws_kernel choose_plain(ws_job *job, size_t size[2], const char **sentence) {
    *sentence = plain[job->method->variant].sentence;
    ws_kernel kernel = {plain[job->method->variant].file, .entry = "transpose"};
    size[0] = PLAIN_TILE;
    size[1] = PLAIN_ROWS;
    while (size[1] > 1 && size[0] * size[1] > job->group_limit)
        size[1] /= 2;
    if (size[1] != PLAIN_ROWS)
        kernel.defines = ws_define("ROWS=%zu", size[1]);
    ws_job_group_size(job, kernel.file, size);
    ws_transposed_of(job)->tile = ws_transposed_of(job)->tile_rows = size[0];
    return kernel;
}

// The tile is a square, unless most of that would lie outside a thin matrix.
static void shape_tile(ws_transposed *own, const ws_array *a, size_t area) {
    enum { THINNEST = 8 };
    const size_t side = (size_t)1 << ws_log2_up(area) / 2;
    const size_t thin =
        WS_MIN((size_t)1 << ws_log2_up(WS_MAX(WS_MIN(a->rows, a->columns), THINNEST)), side);
    own->tile_rows = a->rows < a->columns ? thin : area / thin;
    own->tile = area / own->tile_rows;
}

static ws_kernel choose_tuned(ws_job *job, size_t size[2], const char **sentence) {
    const ws_cl_device *device = &job->problem->device.cl;
    const ws_path path = ws_path_for(ws_task_value(&job->problem->task, WS_TRANSPOSE_PATH), device);
    const ws_array *a = ws_job_input(job);
    ws_transposed *own = ws_transposed_of(job);
    ws_fields_set_text(&job->fields, "path", ws_path_names[path]);
    own->rows_on_first_axis = true;
    size[0] = size[1] = 1;
    if (path == WS_FOR_CPU) {
        *sentence =
            "One work-item turns its square over in vector registers, a cache line to a register.";
        own->tile = own->tile_rows = CPU_TILE;
        return (ws_kernel){"kernels/transpose/tuned_cpu.cl", "transpose",
                           ws_define("TILE=%d", CPU_TILE)};
    }
    *sentence = "Each work-item has several 16-byte loads on their way at once, through a larger "
                "padded tile.";
    size_t area = (size_t)GPU_TILE * GPU_TILE;
    size[0] = GPU_GROUP_SIZE;
    if (job->group_limit < GPU_GROUP_SIZE ||
        device->local_bytes < a->element.size * (area + area / 8)) {
        area /= 4;
        size[0] = job->group_limit < 64 ? 32 : 64;
    } else if (ws_array_count(a) < area * device->compute_units * FEW_WAVES) {
        area /= 4; // with so few large tiles, the last of them would leave the GPU idle
        size[0] /= 2;
    }
    shape_tile(own, a, area);
    return (ws_kernel){
        "kernels/transpose/tuned_gpu.cl", "transpose",
        ws_define("HEIGHT=%zu WIDTH=%zu GROUP_SIZE=%zu ALIGNED=%d", own->tile_rows, own->tile,
                  size[0], a->rows % 4 == 0 && a->columns % 4 == 0 && own->tile <= 4 * size[0])};
}

// Also sets the pass's group size, the job's tile, and the sentence that explains a step.
static ws_kernel choose_kernel(ws_job *job, ws_pass *pass, const char **sentence) {
    const bool is_tuned = job->method->variant == WS_TRANSPOSE_TUNED;
    ws_kernel kernel = is_tuned ? choose_tuned(job, pass->group_size, sentence)
                                : choose_plain(job, pass->group_size, sentence);
    // A kernel only moves bits, and every device has ulong, though not double.
    const char *type = job->result.element.size == 8 ? "ulong" : "float";
    ws_define_more(&kernel.defines, " Element=%s Element4=%s4 Element16=%s16", type, type, type);
    return kernel;
}

static bool launch_submission(ws_job *job, ws_pass *pass, ws_error *error) {
    ws_transposed *own = ws_transposed_of(job);
    pass->group_size[0] = pass->group_size[1] = OWN_TILE;
    const bool ok = ws_submission_launch(job, "transpose", job->problem->task.size, pass, error);
    own->tile = pass->group_size[0];
    own->tile_rows = pass->group_size[1];
    return ok;
}

bool ws_transpose_plan(ws_job *job, ws_error *error) {
    const ws_array *a = ws_job_input(job);
    if (job->method->file && a->element.size == 8)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "%s moves floats, and these elements need 64 bits; --type f32 rounds them",
                       job->method->file);
    const ws_transposed *own = ws_transposed_of(job);
    const size_t bytes = a->element.size * ws_array_count(a);
    ws_plan *plan = &job->plan;
    ws_pass pass = {
        .args = {WS_UINT(a->rows), WS_UINT(a->columns), WS_BUFFER("A"), WS_BUFFER("B")}};
    const char *sentence = "Each work group has a tile of A, with a work-item for each element.";
    if (!job->method->file)
        pass.kernel = ws_plan_kernel(plan, choose_kernel(job, &pass, &sentence));
    else if (!launch_submission(job, &pass, error))
        return false;
    const bool has_own_grid = pass.groups[0] > 0;
    if (!has_own_grid) {
        pass.groups[!own->rows_on_first_axis] = ws_divide_up(a->rows, own->tile_rows);
        pass.groups[own->rows_on_first_axis] = ws_divide_up(a->columns, own->tile);
    }
    pass.group_cost = 0.02 * (double)(own->tile * own->tile_rows); // the slowest kernel's
    // The likely mistakes are a missing bounds check, and taking one side for the other.
    const uint64_t longer = WS_MAX(a->rows, a->columns);
    const uint64_t reach =
        a->element.size * WS_MIN(longer * (longer + own->tile) - ws_array_count(a), UINT32_MAX);
    ws_plan_add_buffer(plan, (ws_buffer){"B", bytes, WS_START_POISONED, .output = job->result.data,
                                         .is_drawn = true, .reach = reach, .width = a->rows,
                                         .element_size = a->element.size});
    ws_plan_add_buffer(plan,
                       (ws_buffer){"A", bytes, .input = a->data, .width = a->columns,
                                   .element_size = a->element.size,
                                   .is_constant = job->method->variant == WS_TRANSPOSE_TUNED});
    ws_plan_add_pass(plan, pass);
    ws_plan_end_run(plan);
    if (has_own_grid)
        ws_plan_show_pass(plan, 0, "All work groups", "The kernel has a grid of its own.");
    else if (job->wants_steps)
        ws_plan_show_slices(plan, 0, MOST_SLICES, sentence);
    return true;
}
