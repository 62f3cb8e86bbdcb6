// Chooses the path of the methods `tuned` and `tensor` for a shape and a device, unless --path
// does.
#include "workloads/matmul/planning.h"

enum { AMPERE = 80, HOPPER = 90 }; // as CUDA numbers their compute capabilities

static bool (*const planners[])(ws_job *job, ws_error *error) = {
    [WS_MATMUL_GPU] = ws_plan_padded,    [WS_MATMUL_CPU] = ws_plan_tuned_cpu,
    [WS_MATMUL_DIRECT] = ws_plan_direct, [WS_MATMUL_WGMMA] = ws_plan_planes,
    [WS_MATMUL_MMA] = ws_plan_planes,    [WS_MATMUL_TF32] = ws_plan_padded,
};

static ws_matmul_path path_of(const ws_task *task) {
    return (ws_matmul_path)ws_task_value(task, WS_MATMUL_PATH);
}

bool ws_matmul_path_applies(const ws_task *task, const ws_method *method) {
    const ws_matmul_path path = path_of(task);
    if (method->plan == ws_plan_tuned_product)
        return path < WS_MATMUL_WGMMA;
    return method->plan == ws_plan_tensor_product &&
           (path == WS_MATMUL_AUTO || path >= WS_MATMUL_WGMMA);
}

static ws_matmul_path wanted_path(const ws_job *job) {
    const ws_task *task = &job->problem->task;
    return ws_matmul_path_applies(task, job->method) ? path_of(task) : WS_MATMUL_AUTO;
}

static bool plan(ws_job *job, ws_matmul_path path, ws_error *error) {
    const ws_cl_device *device = &job->problem->device.cl;
    const ws_tiling tiling = ws_choose_tiling(job, path);
    if (tiling.parts == 0)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "even the smallest tile is too large for %s; try %s--path cpu",
                       device->name.text, path == WS_MATMUL_GPU ? "" : "--path gpu or ");
    job->tuned = (ws_tuning_entry){device->name, device->driver_version,
                                   ws_tile_slot(job->problem, path), ws_tile_name(tiling.tile)};
    ws_fields_set_text(&job->fields, "path", ws_matmul_path_names[path]);
    ws_fields_set_text(&job->fields, "tile_shape", job->tuned.choice.text);
    ws_fields_set_count(&job->fields, "from_tuning", tiling.from_tuning);
    if (ws_path_cuts_k(path))
        ws_fields_set_count(&job->fields, "k_parts", tiling.parts);

    ws_product *product = ws_product_of(job);
    product->path = path;
    product->tile = tiling.tile;
    product->parts = tiling.parts;
    product->adds_parts = tiling.adds_parts;
    product->part_depth = tiling.part_depth;
    product->storage = path < WS_MATMUL_WGMMA && ws_tile_is_flat(tiling.tile)
                           ? WS_STORED_IN_REGISTERS
                           : WS_STORED_IN_ARRAYS;
    if (path >= WS_MATMUL_WGMMA)
        job->cost.tensor_operations = job->cost.operations;
    ws_matmul_add_matrices(job);
    return planners[path](job, error);
}

static ws_matmul_path choose_for_tuned(const ws_job *job) {
    if (!job->problem->device.cl.is_gpu)
        return WS_MATMUL_CPU;
    return ws_path_is_faster(job, WS_MATMUL_DIRECT, WS_MATMUL_GPU) ? WS_MATMUL_DIRECT
                                                                   : WS_MATMUL_GPU;
}

bool ws_plan_tuned_product(ws_job *job, ws_error *error) {
    const ws_matmul_path wanted = wanted_path(job);
    return plan(job, wanted ? wanted : choose_for_tuned(job), error);
}

static ws_matmul_path choose_for_tensor(ws_job *job) {
    const bool has_wgmma = job->problem->device.cl.cuda_capability == HOPPER && !job->was_rejected;
    const ws_matmul_path best = has_wgmma ? WS_MATMUL_WGMMA : WS_MATMUL_MMA;
    // The window is there to show the method, so it keeps the tensor cores at any size.
    if (!job->wants_steps && ws_path_is_faster(job, WS_MATMUL_DIRECT, best)) {
        ws_product_of(job)->path_note =
            "the tensor cores were left out, because at this shape FP32 "
            "is done before the operands could be split for them";
        return WS_MATMUL_DIRECT;
    }
    if (job->was_rejected)
        ws_product_of(job)->path_note = "this driver rejects wgmma, so mma.sync ran in its place";
    job->plan.has_fallback = has_wgmma;
    return best;
}

bool ws_plan_tensor_product(ws_job *job, ws_error *error) {
    const cl_uint capability = job->problem->device.cl.cuda_capability;
    const ws_matmul_path wanted = wanted_path(job);
    if (capability < AMPERE)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "tensor is unavailable: it needs inline PTX, and the tensor-core "
                       "instructions of NVIDIA's GPUs from Ampere on");
    if (wanted == WS_MATMUL_WGMMA && capability != HOPPER)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "wgmma is unavailable: only Hopper GPUs have it; try --path mma.sync");
    job->plan.if_rejected = "tensor is unavailable: this driver rejects its PTX";
    return plan(job, wanted ? wanted : choose_for_tensor(job), error);
}
