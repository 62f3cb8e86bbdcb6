// A, B and C, with C filling in as slices of the real dispatch finish.
#include "workloads/matmul/views/matrices.h"

#include "gpu/gl/transfer.h"

enum { DIGEST_EDGE = 64, MOST_PLAIN_EDGE = 2 * DIGEST_EDGE };

typedef struct colour_scales {
    float operand_reach, product_reach;
} colour_scales;

// A pixel shows one element, so the few numbers of a large matrix of mostly zeros would fall
// between the pixels. Such an operand gets a digest, in the state's buffer of its index, with the
// number of the largest magnitude from each block.
static void digest_if_sparse(ws_stage *stage, size_t operand, const ws_array *matrix) {
    const float *values = matrix->data;
    const size_t count = ws_array_count(matrix);
    if (WS_MAX(matrix->rows, matrix->columns) <= MOST_PLAIN_EDGE)
        return;
    const size_t rows = WS_MIN(matrix->rows, DIGEST_EDGE),
                 columns = WS_MIN(matrix->columns, DIGEST_EDGE);
    float digest[DIGEST_EDGE * DIGEST_EDGE] = {0};
    for (size_t i = 0, nonzero = 0; i < count; i++) {
        if (values[i] == 0)
            continue;
        if (++nonzero > count / 32)
            return;
        float *largest = &digest[i / matrix->columns * rows / matrix->rows * columns +
                                 i % matrix->columns * columns / matrix->columns];
        if (fabsf(values[i]) > fabsf(*largest))
            *largest = values[i];
    }
    const GLuint buffer =
        ws_view_buffer(stage->state, operand, sizeof digest, "digest of a matrix", stage->failure);
    if (buffer)
        ws_gl_buffer_write(stage->canvas->gl, buffer, 0, sizeof digest, digest);
}

static void draw_digest(ws_stage *stage, const ws_drawn_matrix *matrix, size_t operand,
                        float reach) {
    ws_draw_heatmap(
        stage->canvas, matrix->area,
        &(ws_heatmap){stage->state->buffers[operand], WS_MIN(matrix->columns, DIGEST_EDGE),
                      WS_MIN(matrix->rows, DIGEST_EDGE), .map = WS_MAP_DIVERGING, -reach, reach});
    ws_legend_note(&stage->legend, "%s is sparse: blocks show their largest", matrix->name);
    const float *values = ws_matmul_problem_of(stage->playback->job)->host[operand].data;
    size_t row = 0, column = 0;
    if (ws_matrix_hover(matrix, stage->pointer, &row, &column))
        stage->tooltip = ws_format("%s[%zu][%zu] = %g", matrix->name, row, column,
                                   values[row * matrix->columns + column]);
}

static bool draw_matrix(ws_stage *stage, const ws_drawn_matrix *matrix, float reach) {
    const GLuint buffer = ws_draw_matrix(
        stage, matrix, (ws_heatmap){.map = WS_MAP_DIVERGING, -reach, reach, .with_numbers = true});
    size_t row = 0, column = 0;
    if (buffer && ws_matrix_hover(matrix, stage->pointer, &row, &column)) {
        float value = 0;
        ws_gl_buffer_read(stage->canvas->gl, buffer, 4 * (row * matrix->columns + column), 4,
                          &value);
        stage->tooltip = ws_format("%s[%zu][%zu] ", matrix->name, row, column);
        ws_label_append(&stage->tooltip, isnan(value) ? "is not written yet" : "= %g", value);
    }
    return buffer != 0;
}

static void draw(ws_stage *stage) {
    colour_scales *view = WS_STATE(colour_scales, stage->state->own);
    ws_canvas *canvas = stage->canvas;
    const ws_job *job = stage->playback->job;
    const ws_matmul_problem *problem = ws_matmul_problem_of(job);
    if (view->operand_reach == 0) {
        view->operand_reach =
            fmaxf(ws_matrix_reach(&problem->host[0]), ws_matrix_reach(&problem->host[1]));
        view->product_reach = ws_matrix_reach(&job->result);
        for (size_t i = 0; i < 2; i++)
            digest_if_sparse(stage, i, &problem->host[i]);
    }
    const ws_product_layout layout = ws_product_lay_out(stage);
    ws_draw_matrix_grid(canvas, &layout.c, (ws_region){0, 0, layout.c.rows, layout.c.columns},
                        ws_product_of(job)->tile.rows, ws_product_of(job)->tile.columns,
                        canvas->theme.rule);
    for (size_t i = 0; i < 2; i++) {
        const ws_drawn_matrix *operand = i ? &layout.b : &layout.a;
        if (stage->state->buffers[i])
            draw_digest(stage, operand, i, view->operand_reach);
        else if (!draw_matrix(stage, operand, view->operand_reach))
            return;
    }
    if (!draw_matrix(stage, &layout.c, view->product_reach))
        return;
    ws_draw_product_frame(canvas, &layout.a);
    ws_draw_product_frame(canvas, &layout.b);
    ws_draw_product_frame(canvas, &layout.c);
    for (int i = 0; i < 2; i++) {
        const float reach = i ? view->product_reach : view->operand_reach;
        ws_legend_map(&stage->legend, WS_MAP_DIVERGING, i ? "C" : "A, B",
                      ws_tick_label(-reach).text, ws_tick_label(reach).text);
    }
    ws_mark_wrong_elements(stage, &layout.c);
    ws_draw_groups(stage, &layout, view->operand_reach);
}

const ws_view ws_tiles_view = {
    .name = "tiles",
    .key = 1,
    .state = WS_STATE_OF(colour_scales),
    .draw = draw,
};
