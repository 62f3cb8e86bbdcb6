#include "library/programs.h"

#include "gpu/gl/program.h"

#include <stdlib.h>

static bool serves(const ws_sort_program *program, ws_sort_variant wanted,
                   const ws_sort_pass *pass) {
    const ws_sort_variant has = program->variant;
    return program->shader == pass->shader && program->shape.items == pass->shape.items &&
           program->shape.group_size == pass->shape.group_size && has.type == wanted.type &&
           has.descending == wanted.descending && has.pairs == wanted.pairs &&
           has.segmented == wanted.segmented && has.bit_range == wanted.bit_range;
}

static void locate_uniforms(const ws_gl *gl, ws_sort_program *program) {
    static const char *const arg_names[WS_ARG_COUNT] = {
        [WS_ARG_RUN_LENGTH] = "run_length", [WS_ARG_STRIDE] = "stride",
        [WS_ARG_MIRRORED] = "mirrored",     [WS_ARG_TILE_KEYS] = "tile_keys",
        [WS_ARG_SHIFT] = "shift",           [WS_ARG_END_BIT] = "end_bit",
        [WS_ARG_SWEEP] = "sweep",           [WS_ARG_BY_LABEL] = "by_label",
        [WS_ARG_CHUNK_KEYS] = "chunk_keys", [WS_ARG_CHUNK_COUNT] = "chunk_count",
        [WS_ARG_PATTERN] = "pattern",       [WS_ARG_CHECK] = "check",
        [WS_ARG_WORD_COUNT] = "word_count",
    };
    program->first = gl->GetUniformLocation(program->name, "first");
    program->max_count = gl->GetUniformLocation(program->name, "max_count");
    program->count_on_device = gl->GetUniformLocation(program->name, "count_on_device");
    program->segment_count = gl->GetUniformLocation(program->name, "segment_count");
    program->first_group = gl->GetUniformLocation(program->name, "first_group");
    program->bit_mask = gl->GetUniformLocation(program->name, "bit_mask");
    program->operand = gl->GetUniformLocation(program->name, "operand");
    for (size_t i = 0; i < WS_ARG_COUNT; i++)
        program->args[i] = gl->GetUniformLocation(program->name, arg_names[i]);
}

const ws_sort_program *ws_sort_programs_get(ws_sort_program **list, const ws_gl *gl,
                                            const ws_sources *sources, const ws_sort_plan *plan,
                                            const ws_sort_pass *pass, ws_error *error) {
    for (const ws_sort_program *program = *list; program; program = program->next)
        if (serves(program, plan->variant, pass))
            return program;

    ws_sort_program *program = ws_allocate(1, sizeof *program, error);
    if (!program)
        return NULL;
    *program = (ws_sort_program){
        .next = *list,
        .shader = pass->shader,
        .shape = pass->shape,
        .variant = plan->variant,
        .name = ws_gl_compute_program(gl, sources, ws_sort_shader_file(pass->shader),
                                      ws_sort_pass_defines(plan, pass).text, error),
    };
    if (!program->name) {
        free(program);
        return NULL;
    }
    locate_uniforms(gl, program);
    *list = program;
    return program;
}

void ws_sort_programs_delete(const ws_sort_program *list, const ws_gl *gl) {
    for (; list; list = list->next)
        gl->DeleteProgram(list->name);
}

void ws_sort_programs_free(ws_sort_program *list) {
    while (list) {
        ws_sort_program *next = list->next;
        free(list);
        list = next;
    }
}
