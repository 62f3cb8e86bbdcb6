#include "gpu/gl/dispatcher.h"

#include "gpu/gl/objects.h"

// What even an empty dispatch costs, in the unit of a job's cost.
enum { DISPATCH_COST = 2000 };

typedef struct ws_gl_program {
    struct ws_gl_program *next;
    ws_kernel source;
    GLuint name;
    uint8_t textured; // as in ws_pass, but 0 unless the driver prefers textures
    struct {
        const char *name;
        GLint location; // -1 where the shader has no use for it
    } uniforms[WS_MAX_ARGS];
} ws_gl_program;

static ws_gl_program *find(const ws_gl_dispatcher *self, const ws_kernel *wanted,
                           uint8_t textured) {
    for (ws_gl_program *known = self->compiled; known; known = known->next)
        if (known->textured == textured && strcmp(known->source.file, wanted->file) == 0 &&
            strcmp(known->source.defines.text, wanted->defines.text) == 0)
            return known;
    return NULL;
}

// Takes over the GL program `name`, unless that is 0.
static ws_gl_program *keep(ws_gl_dispatcher *self, const ws_kernel *source, uint8_t textured,
                           GLuint name, ws_error *error) {
    ws_gl_program *added = name ? ws_allocate(1, sizeof *added, error) : NULL;
    if (!added) {
        self->gl->DeleteProgram(name);
        return NULL;
    }
    *added = (ws_gl_program){self->compiled, *source, name, .textured = textured};
    self->compiled = added;
    return added;
}

static ws_gl_program *find_or_compile(ws_gl_dispatcher *self, const ws_kernel *wanted,
                                      uint8_t textured, ws_error *error) {
    ws_gl_program *known = find(self, wanted, textured);
    if (known)
        return known;
    const ws_defines defines = ws_define("%s%s", wanted->defines.text, textured ? " TEXTURED" : "");
    return keep(self, wanted, textured,
                ws_gl_compute_program(self->gl, &self->sources, wanted->file, defines.text, error),
                error);
}

// Starts the plan's new shaders. Until they are finished, the driver works on them side by side.
static void start_programs(ws_gl_dispatcher *self, const ws_plan *plan) {
    for (const ws_kernel *kernel = plan->kernels; kernel < plan->kernels + plan->kernel_count;
         kernel++)
        if (!find(self, kernel, 0))
            keep(self, kernel, 0,
                 ws_gl_start_compute_program(self->gl, &self->sources, kernel->file,
                                             kernel->defines.text),
                 NULL);
}

// Waits for the programs that were kept after `older`. One that has failed is dropped, and so is
// later compiled again by itself, for the message.
static void finish_programs(ws_gl_dispatcher *self, const ws_gl_program *older) {
    for (ws_gl_program **link = &self->compiled; *link != older;) {
        ws_gl_program *started = *link;
        if (ws_gl_finish_program(self->gl, started->name, started->source.file)) {
            link = &started->next;
        } else {
            *link = started->next;
            free(started);
        }
    }
}

void ws_gl_dispatcher_compile_together(ws_gl_dispatcher *dispatcher, const ws_plan *plans,
                                       size_t count) {
    enum { THREADS = 32 };
    const ws_gl *gl = dispatcher->gl;
    // With edits or a listener, it must be known which one source the driver is working on.
    if (!dispatcher->info->compiles_in_parallel || dispatcher->sources.edits ||
        dispatcher->sources.on_compile)
        return;
    const ws_gl_program *older = dispatcher->compiled;
    const GLuint callers_threads = ws_gl_get(gl, GL_MAX_SHADER_COMPILER_THREADS_ARB);
    gl->MaxShaderCompilerThreadsARB(THREADS);
    for (size_t i = 0; i < count; i++)
        start_programs(dispatcher, &plans[i]);
    finish_programs(dispatcher, older);
    gl->MaxShaderCompilerThreadsARB(callers_threads);
}

bool ws_gl_dispatcher_compile(ws_gl_dispatcher *dispatcher, const ws_plan *plan, ws_error *error) {
    uint8_t textured[WS_MAX_KERNELS] = {0};
    for (size_t i = 0; dispatcher->info->prefers_textures && i < plan->pass_count; i++)
        textured[plan->passes[i].kernel] |= plan->passes[i].textured;
    for (size_t i = 0; i < plan->kernel_count; i++) {
        dispatcher->programs[i] = find(dispatcher, &plan->kernels[i], textured[i]);
        if (dispatcher->programs[i])
            continue;
        ws_gl_dispatcher_compile_together(dispatcher, plan, 1);
        dispatcher->programs[i] =
            find_or_compile(dispatcher, &plan->kernels[i], textured[i], error);
        if (!dispatcher->programs[i])
            return false;
    }
    return true;
}

GLuint ws_gl_dispatcher_program(const ws_gl_dispatcher *dispatcher, size_t kernel) {
    return dispatcher->programs[kernel]->name;
}

// llvmpipe compiles a shader again for each choice of which of its textures lie in buffers whose
// size is a power of two. The first of `buffers` has such a size, and the second has not.
static void warm_up_program(const ws_gl *gl, const ws_gl_program *shader, const GLuint buffers[2]) {
    gl->UseProgram(shader->name);
    for (unsigned choice = 0; choice <= shader->textured; choice++) {
        if ((choice & shader->textured) != choice)
            continue;
        ws_gl_textures textures = {0};
        for (GLuint unit = 0; unit < WS_GL_STORAGE_SLOTS; unit++)
            if (shader->textured >> unit & 1)
                ws_gl_textures_bind(gl, &textures, unit,
                                    (ws_gl_range){buffers[choice >> unit & 1], .size = 4});
        gl->DispatchComputeIndirect(0);
        ws_gl_textures_release(gl, &textures);
    }
}

void ws_gl_dispatcher_warm_up(const ws_gl_dispatcher *dispatcher) {
    const ws_gl *gl = dispatcher->gl;
    const GLuint no_groups[9] = {0};
    GLuint buffers[2] = {0};
    gl->GenBuffers(2, buffers);
    // A driver drops a direct dispatch of no groups at once. It cannot know that this one has none.
    for (GLsizeiptr i = 0; i < 2; i++) {
        gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffers[i]);
        gl->BufferData(GL_DISPATCH_INDIRECT_BUFFER, 4 * (8 + i), no_groups, GL_STATIC_COPY);
    }
    for (GLuint slot = 0; slot < ws_gl_storage_slots(gl); slot++)
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, buffers[0]);
    for (const ws_gl_program *shader = dispatcher->compiled; shader; shader = shader->next)
        warm_up_program(gl, shader, buffers);
    gl->DeleteBuffers(2, buffers);
}

void ws_gl_dispatcher_free(ws_gl_dispatcher *dispatcher, bool is_in_its_context) {
    while (dispatcher->compiled) {
        ws_gl_program *first = dispatcher->compiled;
        dispatcher->compiled = first->next;
        if (is_in_its_context)
            dispatcher->gl->DeleteProgram(first->name);
        free(first);
    }
}

// Asking the driver is slow, so its answers are kept. Names are literals, and go by their address.
static GLint locate(const ws_gl *gl, ws_gl_program *shader, const char *name) {
    size_t i = 0;
    while (i + 1 < WS_MAX_ARGS && shader->uniforms[i].name && shader->uniforms[i].name != name)
        i++;
    if (shader->uniforms[i].name != name) {
        shader->uniforms[i].name = name;
        shader->uniforms[i].location = gl->GetUniformLocation(shader->name, name);
    }
    return shader->uniforms[i].location;
}

// Returns how many elements into the binding the data starts. `textures` is optional.
static GLuint bind_place(const ws_gl_dispatcher *self, const ws_plan *plan, GLuint slot,
                         const char *name, ws_gl_textures *textures) {
    const size_t index = ws_plan_find(plan, name);
    if (index == plan->buffer_count || !self->places[index].buffer)
        return 0;
    const ws_buffer *buffer = &plan->buffers[index];
    const ws_gl_place place = self->places[index];
    size_t lead = 0;
    if (buffer->element_size)
        lead = place.margin + (place.offset - place.margin) % self->info->offset_alignment;
    const ws_gl_range range = {place.buffer, (GLint64)(place.offset - lead),
                               (GLint64)(lead + buffer->size + place.margin)};
    ws_gl_bind_storage(self->gl, slot, range);
    if (textures && buffer->size > 0)
        ws_gl_textures_bind(self->gl, textures, slot, range);
    return lead ? (GLuint)(lead / buffer->element_size) : 0;
}

static void set_arguments(const ws_gl_dispatcher *self, const ws_plan *plan, const ws_pass *pass,
                          ws_gl_textures *textures) {
    const ws_gl *gl = self->gl;
    ws_gl_program *shader = self->programs[pass->kernel];
    GLuint first[WS_GL_STORAGE_SLOTS] = {0}, slot = 0;
    gl->UseProgram(shader->name);
    for (const ws_arg *arg = pass->args; arg->kind != WS_ARG_END; arg++) {
        if (arg->kind == WS_ARG_BUFFER) {
            const GLuint binding = pass->bindings ? pass->bindings[slot] : slot;
            const bool is_textured = shader->textured >> binding & 1;
            first[slot] =
                bind_place(self, plan, binding, arg->buffer, is_textured ? textures : NULL) +
                (GLuint)arg->value;
            slot++;
            continue;
        }
        const GLint location = arg->kind == WS_ARG_BYTES ? -1 : locate(gl, shader, arg->name);
        if (location >= 0 && arg->kind == WS_ARG_ULONG)
            gl->Uniform2ui(location, (GLuint)arg->value, (GLuint)(arg->value >> 32));
        else if (location >= 0)
            gl->Uniform1ui(location, (GLuint)arg->value);
    }
    gl->Uniform1uiv(locate(gl, shader, "first"), WS_GL_STORAGE_SLOTS, first);
}

static bool is_one_row(const ws_pass *pass) {
    return pass->groups[1] == 1 && pass->groups[2] == 1;
}

// The most work groups of one dispatch. Folded into rows they come out even, because a surplus
// group would repeat the work of the next dispatch.
static size_t slice_groups(const ws_gl_dispatcher *self, const ws_pass *pass) {
    // Only a grid of one row can be split, and only if its shader reads first_group.
    if (!is_one_row(pass) || locate(self->gl, self->programs[pass->kernel], "first_group") < 0)
        return ws_volume(pass->groups);
    const size_t row = self->info->max_groups[0];
    const size_t most = pass->most_groups ? WS_MIN(pass->most_groups, row) : pass->groups[0];
    if (pass->group_cost * (double)most <= self->job_cost)
        return most;
    const size_t groups = (size_t)(self->job_cost / pass->group_cost);
    return groups > row ? groups - groups % row : WS_MAX(groups, 1);
}

// An indirect dispatch is priced as if all of its groups were live, since they may be.
static void dispatch(ws_gl_dispatcher *self, const ws_pass *pass, size_t groups) {
    const double cost = DISPATCH_COST + (double)groups * pass->group_cost;
    const ws_gl *gl = self->gl;
    if (self->queued_cost > 0 && self->queued_cost + cost > self->job_cost) {
        gl->Flush();
        self->queued_cost = 0;
    }
    self->queued_cost += cost;
    const uint64_t rows = ws_divide_up(groups, self->info->max_groups[0]);
    (gl->MemoryBarrier)(GL_SHADER_STORAGE_BARRIER_BIT); // <windows.h> has a macro of that name
    if (pass->is_indirect)
        gl->DispatchComputeIndirect((GLintptr)(WS_GRID_BYTES * self->grids_used++));
    else if (is_one_row(pass))
        gl->DispatchCompute((GLuint)ws_divide_up(groups, rows), (GLuint)rows, 1);
    else
        gl->DispatchCompute((GLuint)pass->groups[0], (GLuint)pass->groups[1],
                            (GLuint)pass->groups[2]);
}

// Describes the coming indirect dispatches to grids.comp, from group `first` of `pass` on. Returns
// how many there are, or WS_MAX_GRIDS if there are more.
static size_t list_slices(const ws_gl_dispatcher *self, const ws_plan *plan, const ws_pass *pass,
                          size_t first, GLuint slices[WS_MAX_GRIDS][4]) {
    size_t count = 0;
    for (; pass < plan->passes + plan->pass_count; pass++, first = 0) {
        if (!pass->is_indirect)
            continue;
        const size_t slice = slice_groups(self, pass);
        for (; first < pass->groups[0]; first += slice) {
            slices[count][0] = (GLuint)pass->live.elements;
            slices[count][1] = pass->live.groups;
            slices[count][2] = pass->live.extra - (GLuint)first;
            slices[count][3] = (GLuint)WS_MIN(slice, pass->groups[0] - first);
            if (++count == WS_MAX_GRIDS)
                return count;
        }
    }
    return count;
}

static void write_grids(ws_gl_dispatcher *self, const ws_plan *plan, const ws_pass *pass,
                        size_t first) {
    const ws_gl *gl = self->gl;
    const ws_pass *writer = &plan->grid_writer;
    ws_gl_program *shader = self->programs[writer->kernel];
    GLuint slices[WS_MAX_GRIDS][4] = {{0}};
    self->grids_written = list_slices(self, plan, pass, first, slices);
    self->grids_used = 0;
    set_arguments(self, plan, writer, NULL);
    gl->Uniform4uiv(locate(gl, shader, "slices"), WS_MAX_GRIDS, slices[0]);
    gl->Uniform1ui(locate(gl, shader, "longest_row"), self->info->max_groups[0]);
    dispatch(self, writer, 1);
    (gl->MemoryBarrier)(GL_COMMAND_BARRIER_BIT);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER,
                   self->places[ws_plan_find(plan, writer->args[0].buffer)].buffer);
}

static bool lacks_grid(const ws_gl_dispatcher *self, const ws_pass *pass) {
    return pass->is_indirect && self->grids_used == self->grids_written;
}

// Queues the pass from group `first` on, until it ends or lacks a grid. Returns the next group.
static size_t dispatch_slices(ws_gl_dispatcher *self, const ws_plan *plan, const ws_pass *pass,
                              size_t first) {
    const ws_gl *gl = self->gl;
    ws_gl_textures textures = {0};
    set_arguments(self, plan, pass, &textures);
    if (self->programs[pass->kernel]->textured)
        (gl->MemoryBarrier)(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    const GLint first_group = locate(gl, self->programs[pass->kernel], "first_group");
    const size_t all = ws_volume(pass->groups), slice = slice_groups(self, pass);
    for (; first < all && !lacks_grid(self, pass); first += slice) {
        if (first_group >= 0)
            gl->Uniform1ui(first_group, (GLuint)first);
        dispatch(self, pass, WS_MIN(slice, all - first));
    }
    ws_gl_textures_release(gl, &textures);
    return first;
}

void ws_gl_dispatch(ws_gl_dispatcher *dispatcher, const ws_plan *plan, const ws_pass *pass) {
    for (size_t first = 0; first < ws_volume(pass->groups);) {
        if (lacks_grid(dispatcher, pass))
            write_grids(dispatcher, plan, pass, first);
        first = dispatch_slices(dispatcher, plan, pass, first);
    }
}
