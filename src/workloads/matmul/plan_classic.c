// The four textbook kernels, with one work-item per element of C.
#include "workloads/matmul/workload.h"

#include "base/number.h"

enum { USUAL_EDGE = 16 };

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

// A texel holds four steps of k.
static cl_image_desc image_of(const ws_operands *size, size_t operand) {
    const size_t texels = (size_t)ws_divide_up(size->k, 4);
    return (cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D,
                           .image_width = operand ? size->n : texels,
                           .image_height = operand ? texels : size->m};
}

static bool check_images(const ws_cl_device *device, const ws_operands *size, ws_error *error) {
    if (!device->has_images)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "%s has no images; choose another method or device", device->name.text);
    for (size_t operand = 0; operand < 2; operand++) {
        const cl_image_desc image = image_of(size, operand);
        if (image.image_width > device->max_image_width ||
            image.image_height > device->max_image_height)
            return WS_FAIL(error, WS_ERROR_LIMIT,
                           "%s needs %zux%zu texels, and images on %s end at %zux%zu",
                           operand ? "B" : "A", image.image_width, image.image_height,
                           device->name.text, device->max_image_width, device->max_image_height);
    }
    return true;
}

static bool add_image_copy(ws_matmul_job *job, size_t operand, ws_error *error) {
    const size_t edge = WS_MIN(job->tile.rows, 8);
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_array *matrix = &problem->host[operand];
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    const cl_image_desc image = image_of(&problem->operands, operand);
    cl_int status = CL_SUCCESS;
    if (!job->images[operand])
        job->images[operand] = clCreateImage(ws_matmul_cl_of(job)->context, CL_MEM_READ_WRITE,
                                             &format, &image, NULL, &status);
    const ws_cl_pass pass = {
        .label = operand ? "Copy B to an image" : "Copy A to an image",
        .sentence = "Each work-item packs four steps of k into one texel.",
        .groups = {ws_divide_up(image.image_width, edge), ws_divide_up(image.image_height, edge)},
        .group_size = {edge, edge},
        .args = {WS_UINT(matrix->rows), WS_UINT(matrix->columns),
                 WS_MEMORY(problem->device[operand].cl.memory), WS_MEMORY(job->images[operand])},
    };
    return ws_cl_check(status, "allocating an image", error) &&
           ws_matmul_add_pass(job, operand ? "image_of_b" : "image_of_a", pass, error);
}

// The user's tile is kept or refused. The default one shrinks to fit.
static bool choose_edge(const ws_matmul_job *job, uint32_t *edge, ws_error *error) {
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    const uint64_t wanted = job->product.base.problem->task.options[WS_MATMUL_TILE].value;
    const uint64_t most_items = WS_MIN(job->group_limit, device->local_bytes / 8);
    uint64_t largest = 1;
    while ((largest + 1) * (largest + 1) <= most_items && largest < device->max_item_sizes[1])
        largest++;
    *edge = wanted ? (uint32_t)wanted : USUAL_EDGE;
    while (!wanted && *edge > largest)
        *edge /= 2;
    return *edge <= largest ||
           WS_FAIL(error, WS_ERROR_ARGUMENT,
                   "--tile %u is too large: a group has at most %zu work-items on %s, "
                   "so the largest tile is %u",
                   *edge, job->group_limit, device->name.text, (unsigned)largest);
}

bool ws_matmul_plan_classic(ws_matmul_job *job, ws_error *error) {
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    const ws_operands *size = &problem->operands;
    const ws_cl_device *device = &ws_matmul_cl_of(job)->device;
    const ws_matmul_kernel kind = (ws_matmul_kernel)job->product.base.method->variant;
    const bool images = kind == WS_MATMUL_IMAGE;
    const bool tiled = kind == WS_MATMUL_TILED || kind == WS_MATMUL_TILED_DYNAMIC;
    uint32_t tile = 0;
    if (!choose_edge(job, &tile, error) || (images && !check_images(device, size, error)))
        return false;
    job->tile = (ws_matmul_tile){tile, tile, tiled ? tile : 1, 1, 1};
    job->shared_reads = tiled;
    ws_fields_set_count(&job->product.base.fields, "tile", tile);
    const ws_label defines = ws_format("TILE=%u", tile);
    if (!ws_matmul_compile(job, classics[kind].file, kind == WS_MATMUL_TILED ? defines.text : "",
                           error) ||
        (images && !(add_image_copy(job, 0, error) && add_image_copy(job, 1, error))))
        return false;

    ws_cl_pass pass = {
        .label = "Multiply",
        .sentence = classics[kind].sentence,
        .groups = {ws_divide_up(size->n, tile), ws_divide_up(size->m, tile)},
        .group_size = {tile, tile},
        .args = {WS_UINT(size->m), WS_UINT(size->k), WS_UINT(size->n),
                 WS_MEMORY(images ? job->images[0] : problem->device[0].cl.memory),
                 WS_MEMORY(images ? job->images[1] : problem->device[1].cl.memory),
                 WS_MEMORY(job->c.cl.memory)},
    };
    if (kind == WS_MATMUL_TILED_DYNAMIC)
        pass.args[6] = pass.args[7] = WS_LOCAL(sizeof(float) * tile * tile);
    return ws_matmul_add_pass(job, "multiply", pass, error);
}
