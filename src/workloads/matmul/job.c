// Runs a product's plan on the device: whole, or in slices for the window.
#include "workloads/matmul/workload.h"

#include "base/number.h"
#include "os/clock.h"

#include <math.h>
#include <string.h>

enum { MAX_SLICES = 64, NAN_BITS = 0x7fc00000, MOST_WATCHED_K = 1 << 22 };

bool ws_matmul_compile(ws_matmul_job *job, const char *file, const char *defines, ws_error *error) {
    ws_job *base = &job->product.base;
    job->pass_count = 0;
    const double start = ws_now();
    const bool ok = ws_cl_program_build(&job->program, ws_matmul_cl_of(job),
                                        &base->problem->machine->sources, file, defines, error);
    base->compile_seconds += ws_now() - start;
    return ok;
}

bool ws_matmul_add_pass(ws_matmul_job *job, const char *kernel, ws_cl_pass pass, ws_error *error) {
    pass.kernel = ws_cl_program_kernel(&job->program, kernel, error);
    job->passes[job->pass_count++] = pass;
    return pass.kernel != NULL;
}

static const ws_cl_pass *last_pass(const ws_matmul_job *job) {
    return &job->passes[job->pass_count - 1];
}

static size_t slices_along(const ws_matmul_job *job, size_t axis) {
    return (size_t)ws_divide_up(last_pass(job)->groups[axis], job->slice_groups[axis]);
}

static void choose_slices(ws_matmul_job *job) {
    const size_t *groups = last_pass(job)->groups;
    job->slice_groups[1] = (size_t)ws_divide_up(groups[1], MAX_SLICES);
    job->slice_groups[0] = (size_t)ws_divide_up(groups[0], MAX_SLICES / slices_along(job, 1));
    job->product.base.step_count =
        job->pass_count - 1 + slices_along(job, 0) * slices_along(job, 1);
}

static ws_cl_pass pass_of_step(const ws_matmul_job *job, size_t step) {
    if (step + 1 < job->pass_count)
        return job->passes[step];
    const size_t slice = step + 1 - job->pass_count;
    const size_t place[2] = {slice % slices_along(job, 0), slice / slices_along(job, 0)};
    ws_cl_pass pass = *last_pass(job);
    pass.kernel = job->slice_kernel;
    for (size_t axis = 0; axis < 2; axis++) {
        pass.first_group[axis] = place[axis] * job->slice_groups[axis];
        pass.groups[axis] =
            WS_MIN(job->slice_groups[axis], pass.groups[axis] - pass.first_group[axis]);
    }
    return pass;
}

bool ws_matmul_step_region(const ws_matmul_job *job, size_t step, ws_matmul_region *region) {
    if (step + 1 < job->pass_count)
        return false;
    const ws_operands *operands = &ws_matmul_problem_of(job)->operands;
    const ws_cl_pass pass = pass_of_step(job, step);
    const size_t down = job->rows_on_first_axis ? 0 : 1, across = 1 - down;
    region->row = pass.first_group[down] * job->tile.rows;
    region->column = pass.first_group[across] * job->tile.columns;
    region->rows = WS_MIN(pass.groups[down] * job->tile.rows, operands->m - region->row);
    region->columns = WS_MIN(pass.groups[across] * job->tile.columns, operands->n - region->column);
    return true;
}

bool ws_matmul_allocate_staged(ws_matmul_job *job, size_t operand, uint64_t rows, uint64_t columns,
                               ws_error *error) {
    const ws_cl *cl = ws_matmul_cl_of(job);
    const double bytes = 4 * (double)rows * (double)columns;
    if (bytes > 0x1p34)
        return WS_FAIL(error, WS_ERROR_LIMIT, "padded to whole tiles, %s is over 2^32 elements",
                       operand ? "B" : "A");
    if (!ws_cl_check_fits(cl, bytes, bytes, error))
        return false;
    ws_cl_buffer_destroy(&job->staged[operand]);
    job->staged[operand] =
        (ws_cl_buffer){.name = operand ? "the packed B" : "the packed A",
                       .size = (size_t)bytes,
                       .reach = sizeof(float) * WS_STRAY_ROWS * WS_MIN(columns, rows)};
    return ws_cl_buffer_create(&job->staged[operand], cl, 0, error);
}

void ws_matmul_set_tile(ws_matmul_job *job, ws_matmul_tile tile, bool from_tuning) {
    ws_fields *fields = &job->product.base.fields;
    job->tile = tile;
    job->product.base.tuned.choice = ws_tile_name(tile);
    ws_fields_set_text(fields, "tile_shape", ws_tile_name(tile).text);
    ws_fields_set_count(fields, "from_tuning", from_tuning);
}

void ws_matmul_choose_tile(ws_matmul_job *job, ws_tile_family family) {
    const ws_problem *problem = job->product.base.problem;
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    const ws_tile_slot *slot = ws_tile_slot_for(family, problem->task.size, device->compute_units);
    const ws_tuned *tuned = ws_tuning_find(&problem->machine->tuning, device, slot->name);
    const ws_matmul_tile *chosen = tuned ? ws_tile_slot_candidate(slot, tuned->choice.text) : NULL;
    // Intel's GPUs have too few registers for the larger tiles, and would spill them to memory.
    const bool is_intel_gpu =
        family == WS_TILES_GPU && device->is_gpu && device->gpu.maker == WS_MAKER_INTEL;
    const ws_matmul_tile usual = is_intel_gpu ? ws_modest_tiles[0] : slot->usual;
    job->product.base.tuned =
        (ws_tuned){device->name, device->driver_version, .slot = ws_format("%s", slot->name)};
    ws_matmul_set_tile(job, chosen ? *chosen : usual, chosen != NULL);
    job->shared_reads = true;
}

static bool plan_within_limit(ws_matmul_job *job, ws_error *error) {
    ws_job *base = &job->product.base;
    if (base->method->variant == WS_MATMUL_TENSOR)
        return ws_matmul_plan_tensor(job, error);
    if (base->method->variant != WS_MATMUL_TUNED)
        return ws_matmul_plan_classic(job, error);
    const ws_path path = ws_path_for(ws_task_value(&base->problem->task, WS_MATMUL_PATH),
                                     &ws_matmul_cl_of(job)->device);
    ws_fields_set_text(&base->fields, "path", ws_path_names[path]);
    return path == WS_FOR_GPU ? ws_matmul_plan_gpu(job, error) : ws_matmul_plan_cpu(job, error);
}

// The lowest limit of a kernel whose groups are above it, or 0 if all are within their own.
static size_t broken_limit(const ws_matmul_job *job) {
    size_t lowest = 0;
    for (const ws_cl_pass *pass = job->passes; pass < job->passes + job->pass_count; pass++) {
        const size_t limit = ws_cl_kernel_group_limit(ws_matmul_cl_of(job), pass->kernel);
        if (pass->group_size[0] * pass->group_size[1] > limit && (!lowest || limit < lowest))
            lowest = limit;
    }
    return lowest;
}

// A kernel's own limit is known only once it is compiled, and may call for another plan.
static bool plan(ws_matmul_job *job, ws_error *error) {
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    size_t limit = WS_MIN(device->max_group_size, device->max_item_sizes[0]);
    do {
        job->group_limit = limit;
        if (!plan_within_limit(job, error))
            return false;
        limit = broken_limit(job);
    } while (limit > 0 && limit < job->group_limit);
    return limit == 0 || WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                                 "this kernel's groups are too large for %s, which allows it %zu",
                                 device->name.text, limit);
}

bool ws_matmul_create_result(ws_matmul_job *job, ws_error *error) {
    ws_job *base = &job->product.base;
    base->upload_seconds = ws_matmul_problem_of(job)->upload_seconds;
    // The likely mistakes are a missing bounds check, and taking M or K for the length of a row.
    const ws_size size = base->problem->task.size;
    const uint64_t reached = (size.shape[0] + WS_STRAY_ROWS) *
                             WS_MAX(size.shape[2], WS_MAX(size.shape[0], size.shape[1]));
    const ws_cl_buffer c = {.name = "C",
                            .size = sizeof(float) * size.shape[0] * size.shape[2],
                            .reach = sizeof(float) *
                                     WS_MIN(reached - size.shape[0] * size.shape[2], UINT32_MAX)};
    return ws_product_create(base, error) &&
           ws_bridge_buffer_create(&job->c, &base->problem->machine->bridge, c, error);
}

// A work group walks the whole of K, so that is the one way in which a dispatch cannot be split.
static bool check_depth(const ws_matmul_job *job, ws_error *error) {
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    return !device->has_watchdog || ws_matmul_problem_of(job)->operands.k <= MOST_WATCHED_K ||
           WS_FAIL(error, WS_ERROR_LIMIT,
                   "with K above %s, one work group could run long enough for the system to reset "
                   "%s; use a CPU device, or a GPU with no watchdog",
                   ws_format_count(MOST_WATCHED_K).text, device->name.text);
}

static bool pace(ws_matmul_job *job, ws_error *error) {
    // In FLOP/s on an H100: the slowest of the classic kernels, and the fast ones.
    const bool is_classic = job->product.base.method->variant < WS_MATMUL_TUNED;
    const double fast_rate = is_classic ? 2.4e12 : 45e12;
    ws_cl_pass *pass = &job->passes[job->pass_count - 1];
    const double elements = (double)pass->groups[0] * (double)pass->groups[1] * job->tile.rows *
                            (double)job->tile.columns;
    // A group that is smaller than a warp takes as long as a whole one.
    const double idleness = fmax(32.0 / (double)(pass->group_size[0] * pass->group_size[1]), 1);
    const double operations = 2 * elements * (double)ws_matmul_problem_of(job)->operands.k;
    return ws_cl_pass_pace(pass, &job->program, ws_matmul_cl_of(job),
                           idleness * operations / fast_rate, error);
}

static bool create(ws_job *base, ws_error *error) {
    ws_matmul_job *job = (ws_matmul_job *)base;
    if (!check_depth(job, error) || !ws_matmul_create_result(job, error) || !plan(job, error))
        return false;
    choose_slices(job);
    return pace(job, error);
}

void ws_matmul_job_destroy(ws_job *base) {
    ws_matmul_job *job = (ws_matmul_job *)base;
    ws_bridge_buffer_destroy(&job->c);
    ws_cl_program_destroy(&job->program);
    for (size_t operand = 0; operand < 2; operand++) {
        ws_cl_buffer_destroy(&job->staged[operand]);
        if (job->images[operand])
            clReleaseMemObject(job->images[operand]);
    }
    ws_product_destroy(base);
}

bool ws_matmul_job_load(ws_job *base, uint32_t round, ws_error *error) {
    (void)round;
    ws_matmul_job *job = (ws_matmul_job *)base;
    ws_bridge_touch(&job->c);
    const ws_cl_buffer *const written[] = {&job->staged[0], &job->staged[1], &job->c.cl};
    for (size_t i = 0; i < WS_COUNT(written); i++)
        if (written[i]->memory && !ws_cl_fill(ws_matmul_cl_of(job), written[i]->memory,
                                              written[i]->size, NAN_BITS, error))
            return false;
    return true;
}

static bool run(ws_job *base, double *seconds, ws_error *error) {
    ws_matmul_job *job = (ws_matmul_job *)base;
    ws_cl_pass passes[WS_COUNT(job->passes)];
    memcpy(passes, job->passes, sizeof passes);
    size_t *groups = passes[job->pass_count - 1].groups;
    if (base->warming_up) // a whole run of a slow kernel would double the wait
        groups[1] = (size_t)ws_divide_up(groups[1], 16);
    ws_bridge_touch(&job->c);
    return ws_cl_run(ws_matmul_cl_of(job), passes, job->pass_count, seconds, error);
}

static bool step(ws_job *base, size_t index, ws_error *error) {
    ws_matmul_job *job = (ws_matmul_job *)base;
    if (!job->slice_kernel)
        job->slice_kernel =
            ws_cl_sliceable_kernel(&job->program, ws_matmul_cl_of(job), last_pass(job), error);
    if (!job->slice_kernel)
        return false;
    const ws_cl_pass pass = pass_of_step(job, index);
    ws_bridge_touch(&job->c);
    return ws_cl_run(ws_matmul_cl_of(job), &pass, 1, NULL, error);
}

static bool profile(ws_job *base, double *step_seconds, ws_error *error) {
    const ws_matmul_job *job = (const ws_matmul_job *)base;
    for (size_t i = 0; i < job->pass_count; i++)
        if (!ws_cl_run(ws_matmul_cl_of(job), &job->passes[i], 1, &step_seconds[i], error))
            return false;
    const size_t *groups = last_pass(job)->groups;
    const double per_group = step_seconds[job->pass_count - 1] / (double)(groups[0] * groups[1]);
    for (size_t i = job->pass_count - 1; i < base->step_count; i++) {
        const ws_cl_pass slice = pass_of_step(job, i);
        step_seconds[i] = per_group * (double)(slice.groups[0] * slice.groups[1]);
    }
    return true;
}

static ws_step_info explain(const ws_job *base, size_t index) {
    const ws_matmul_job *job = (const ws_matmul_job *)base;
    const ws_cl_pass pass = pass_of_step(job, index);
    ws_step_info info = {.label = ws_format("%s", pass.label),
                         .sentence = ws_format("%s", pass.sentence)};
    ws_matmul_region region;
    if (ws_matmul_step_region(job, index, &region))
        info.label =
            ws_format("Rows %zu–%zu, columns %zu–%zu", region.row, region.row + region.rows - 1,
                      region.column, region.column + region.columns - 1);
    info.groups = pass.groups[0] * pass.groups[1];
    info.group_size = pass.group_size[0] * pass.group_size[1];
    return info;
}

const ws_job_class ws_matmul_job_class = {
    .size = sizeof(ws_matmul_job),
    .create = create,
    .destroy = ws_matmul_job_destroy,
    .load = ws_matmul_job_load,
    .run = run,
    .verify = ws_matmul_job_verify,
    .output = ws_product_output,
    .step = step,
    .profile = profile,
    .explain = explain,
};
