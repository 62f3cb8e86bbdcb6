// cglm's SIMD matrix product, on one core.
#include "work/peers/peers.h"

#include "base/simd.h"
#include "workloads/mat4/workload.h"

#include <cglm/mat4.h>
#include <string.h>

// cglm stores columns, but a transposed matrix has the transposed square, so rows serve as well.
WS_ALSO_WIDE static void power_of(mat4 matrix, uint32_t squarings, bool renormalise) {
    for (uint32_t i = 0; i < squarings; i++) {
        glm_mat4_mul(matrix, matrix, matrix);
        for (size_t row = 0; renormalise && row < 4; row++)
            glm_vec4_scale(matrix[row], 2 - glm_vec4_hadd(matrix[row]), matrix[row]);
    }
}

static bool power(ws_mat4_job *job, uint32_t squarings, ws_error *error) {
    (void)error;
    const ws_mat4_problem *problem = ws_mat4_problem_of(job);
    for (size_t i = 0; i < problem->count; i++) {
        mat4 matrix;
        memcpy(matrix, &job->in[i], sizeof matrix);
        power_of(matrix, squarings, problem->pattern == WS_MAT4_MARKOV);
        memcpy(&job->out[i], matrix, sizeof matrix);
    }
    return true;
}

static bool create(ws_job *base, ws_error *error) {
    ((ws_mat4_job *)base)->power = power;
    return ws_mat4_host_create(base, error);
}

const ws_job_class ws_cglm_class = {
    .size = sizeof(ws_mat4_job),
    .create = create,
    .destroy = ws_mat4_host_destroy,
    .load = ws_mat4_load,
    .run = ws_mat4_run,
    .verify = ws_mat4_verify,
    .output = ws_mat4_output,
};
