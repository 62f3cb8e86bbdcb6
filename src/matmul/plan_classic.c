// The four textbook kernels, with one work-item per element of C.
#include "matmul/workload.h"

#include "base/number.h"

typedef struct classic {
    const char *file, *sentence;
} classic;

static const classic classics[] = {
    [WS_MATMUL_NAIVE] = {"kernels/matmul/naive.cl",
                         "Every work-item of the group reads a whole row of A and a whole column "
                         "of B for its one element."},
    [WS_MATMUL_TILED] = {"kernels/matmul/tiled.cl",
                         "The group copies a square from each strip to local memory, multiplies "
                         "the two, and moves on."},
    [WS_MATMUL_TILED_DYNAMIC] = {"kernels/matmul/tiled_dynamic.cl",
                                 "The group walks its strips square by square. The compiler does "
                                 "not know how large a square is."},
    [WS_MATMUL_IMAGE] = {"kernels/matmul/image.cl",
                         "Every work-item samples a row of one image and a column of the other "
                         "for its one element."},
};

static bool check_images(const ws_cl_device *device, const ws_array *matrices, ws_error *error) {
    if (!device->has_images)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "%s has no images; choose another method or device", device->name.text);
    for (size_t i = 0; i < 2; i++)
        if (matrices[i].rows > device->max_image_height ||
            matrices[i].columns > device->max_image_width)
            return WS_FAIL(error, WS_ERROR_LIMIT, "%s is %zux%zu, and images on %s end at %zux%zu",
                           i ? "B" : "A", matrices[i].rows, matrices[i].columns, device->name.text,
                           device->max_image_height, device->max_image_width);
    return true;
}

static bool add_image_copy(ws_matmul_job *job, size_t operand, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_array *matrix = &problem->host[operand];
    const cl_image_format format = {CL_R, CL_FLOAT};
    const cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                       .image_width = matrix->columns,
                                       .image_height = matrix->rows};
    cl_int status = CL_SUCCESS;
    job->staged[operand] = clCreateImage(ws_matmul_cl_of(job)->context, CL_MEM_READ_ONLY, &format,
                                         &description, NULL, &status);
    if (status == CL_IMAGE_FORMAT_NOT_SUPPORTED)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED, "the device has no one-channel float images");
    job->passes[job->pass_count++] = (ws_cl_pass){
        .label = operand ? "Copy B to an image" : "Copy A to an image",
        .sentence = "The driver rearranges the matrix into the texture unit's own layout.",
        .groups = {matrix->columns, matrix->rows},
        .args = {WS_MEMORY(problem->device[operand].memory), WS_MEMORY(job->staged[operand])},
    };
    return ws_cl_check(status, "allocating an image", error);
}

static bool check_tile(const ws_cl_device *device, uint64_t tile, size_t most_items,
                       ws_error *error) {
    uint64_t largest = 1;
    while ((largest + 1) * (largest + 1) <= WS_MIN(most_items, device->local_bytes / 8))
        largest++;
    return tile <= largest ||
           WS_FAIL(
               error, WS_ERROR_ARGUMENT,
               "--tile %u is too large: this kernel has at most %zu work-items per group on %s, "
               "so the largest tile is %u",
               (unsigned)tile, most_items, device->name.text, (unsigned)largest);
}

bool ws_matmul_plan_classic(ws_matmul_job *job, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *size = &problem->operands;
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    const ws_matmul_kernel kind = (ws_matmul_kernel)job->product.base.method->variant;
    const uint32_t tile =
        problem->base.settings.matmul.tile ? (uint32_t)problem->base.settings.matmul.tile : 16;
    const bool images = kind == WS_MATMUL_IMAGE;
    const bool tiled = kind == WS_MATMUL_TILED || kind == WS_MATMUL_TILED_DYNAMIC;
    if (!check_tile(device, tile, device->max_group_size, error) ||
        (images && !(check_images(device, problem->host, error) && add_image_copy(job, 0, error) &&
                     add_image_copy(job, 1, error))))
        return false;

    job->tile = (ws_matmul_tile){tile, tile, tiled ? tile : 1, 1, 1};
    job->shared_reads = tiled;
    ws_cl_pass pass = {
        .label = "Multiply",
        .sentence = classics[kind].sentence,
        .groups = {ws_divide_up(size->n, tile), ws_divide_up(size->m, tile)},
        .group_size = {tile, tile},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_UINT(size->n),
                 WS_MEMORY(images ? job->staged[0] : problem->device[0].memory),
                 WS_MEMORY(images ? job->staged[1] : problem->device[1].memory),
                 WS_MEMORY(job->c.memory)},
    };
    if (kind == WS_MATMUL_TILED_DYNAMIC)
        pass.args[6] = pass.args[7] = WS_LOCAL(sizeof(float) * tile * tile);
    const ws_label defines = ws_format("TILE=%u", tile);
    return ws_matmul_compile(job, classics[kind].file, kind == WS_MATMUL_TILED ? defines.text : "",
                             error) &&
           ws_matmul_add_pass(job, "multiply", pass, error);
}
