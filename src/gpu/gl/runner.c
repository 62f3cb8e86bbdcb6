#include "gpu/gl/runner.h"

#include "base/number.h"
#include "gpu/gl/buffer.h"

static ws_gl_dispatcher *dispatcher_of(const ws_runner *runner) {
    return &WS_STATE(ws_gl_runner, runner->state)->dispatcher;
}

static bool finish(const ws_gl *gl, const char *activity, ws_error *error) {
    gl->Finish();
    return ws_gl_check(gl, activity, error);
}

// NOLINTNEXTLINE(readability-non-const-parameter): OpenCL's runner writes to it
static bool compile(ws_runner *runner, size_t *group_limit, ws_error *error) {
    (void)group_limit; // a shader's groups are fixed in its text
    return ws_gl_dispatcher_compile(dispatcher_of(runner), runner->plan, error);
}

static bool allocate(ws_runner *runner, size_t index, ws_error *error) {
    ws_gl_runner *self = WS_STATE(ws_gl_runner, runner->state);
    const ws_gl *gl = self->dispatcher.gl;
    const ws_buffer *buffer = &runner->plan->buffers[index];
    WS_ASSERT(buffer->memory == WS_MEMORY_DEVICE);
    // The zones are bound with the data, so all three must fit one storage block.
    const size_t guard = ws_guard_size(buffer, self->dispatcher.info->max_block_bytes);
    const GLuint name = ws_gl_buffer_create(gl, buffer->size + 2 * guard, buffer->name, error);
    runner->guard_sizes[index] = guard;
    self->dispatcher.places[index] = (ws_gl_place){name, guard, guard};
    if (!name || buffer->start != WS_START_WITH_INPUT)
        return name != 0;
    self->inputs[index] = ws_gl_buffer_create(gl, buffer->size, buffer->name, error);
    if (self->inputs[index])
        ws_gl_buffer_write(gl, self->inputs[index], 0, buffer->size, buffer->input);
    return self->inputs[index] != 0;
}

// NVIDIA's glClearBufferData is slow, so a short stretch is written and then doubled by copies.
static bool fill(ws_runner *runner, size_t index, uint32_t word, ws_error *error) {
    const ws_gl *gl = dispatcher_of(runner)->gl;
    const ws_gl_place place = dispatcher_of(runner)->places[index];
    const size_t size = runner->plan->buffers[index].size;
    uint32_t words[16 << 10];
    size_t done = WS_MIN(size, sizeof words);
    ws_fill_words(words, done, word);
    ws_gl_buffer_write(gl, place.buffer, place.offset, done, words);
    for (; done < size; done *= 2)
        ws_gl_buffer_copy(gl, place.buffer, place.offset, place.buffer, place.offset + done,
                          WS_MIN(done, size - done));
    return finish(gl, "filling a buffer", error);
}

static bool write_part(ws_runner *runner, size_t index, ptrdiff_t offset, size_t size,
                       const void *data, ws_error *error) {
    const ws_gl_dispatcher *self = dispatcher_of(runner);
    const ws_gl_place place = self->places[index];
    ws_gl_buffer_write(self->gl, place.buffer, (size_t)((ptrdiff_t)place.offset + offset), size,
                       data);
    return finish(self->gl, "copying to the GPU", error);
}

static bool read_part(ws_runner *runner, size_t index, ptrdiff_t offset, size_t size, void *data,
                      ws_error *error) {
    const ws_gl_dispatcher *self = dispatcher_of(runner);
    const ws_gl_place place = self->places[index];
    ws_gl_buffer_read(self->gl, place.buffer, (size_t)((ptrdiff_t)place.offset + offset), size,
                      data);
    return ws_gl_check(self->gl, "copying from the GPU", error);
}

static bool restore(ws_runner *runner, size_t index, ws_error *error) {
    const ws_gl_runner *self = WS_STATE(ws_gl_runner, runner->state);
    const ws_gl_place place = self->dispatcher.places[index];
    ws_gl_buffer_copy(self->dispatcher.gl, self->inputs[index], 0, place.buffer, place.offset,
                      runner->plan->buffers[index].size);
    return finish(self->dispatcher.gl, "restoring the input", error);
}

static bool show(ws_runner *runner, size_t index, ws_gl_range *range, ws_error *error) {
    (void)error;
    const ws_gl_place place = dispatcher_of(runner)->places[index];
    *range = (ws_gl_range){place.buffer, (GLint64)place.offset,
                           (GLint64)runner->plan->buffers[index].size};
    return true;
}

// It takes two timestamps, because GL_TIME_ELAPSED reads zero around compute work on llvmpipe.
static bool run(ws_runner *runner, ws_pass_range passes, ws_run how, double *seconds,
                ws_error *error) {
    ws_gl_dispatcher *self = dispatcher_of(runner);
    const ws_gl *gl = self->gl;
    GLuint stamps[2] = {0};
    self->queued_cost = 0; // so that every run flushes at the same points
    gl->GenQueries(2, stamps);
    gl->QueryCounter(stamps[0], GL_TIMESTAMP);
    for (size_t i = passes.first; i < passes.first + passes.count; i++) {
        const ws_pass *pass = &runner->plan->passes[i];
        WS_ASSERT(pass->kind == WS_PASS_DISPATCH && pass->groups[1] == 1);
        if (how.is_watched || !pass->is_for_picture)
            ws_gl_dispatch(self, runner->plan, pass);
    }
    gl->QueryCounter(stamps[1], GL_TIMESTAMP);
    gl->Finish();
    GLuint64 start = 0, end = 0;
    gl->GetQueryObjectui64v(stamps[0], GL_QUERY_RESULT, &start);
    gl->GetQueryObjectui64v(stamps[1], GL_QUERY_RESULT, &end);
    gl->DeleteQueries(2, stamps);
    *seconds = end > start ? 1e-9 * (double)(end - start) : 0;
    return ws_gl_check(gl, "running a shader", error);
}

static void close_runner(ws_runner *runner) {
    ws_gl_runner *self = WS_STATE(ws_gl_runner, runner->state);
    for (size_t i = 0; i < WS_MAX_BUFFERS; i++) {
        ws_gl_buffer_destroy(self->dispatcher.gl, &self->dispatcher.places[i].buffer);
        ws_gl_buffer_destroy(self->dispatcher.gl, &self->inputs[i]);
    }
    ws_gl_dispatcher_free(&self->dispatcher, true);
}

bool ws_gl_runner_open(ws_runner *runner, const ws_plan *plan, const ws_context *context,
                       ws_sources sources, ws_error *error) {
    static const ws_runner_api api = {compile, allocate, fill, write_part,  read_part,
                                      restore, show,     run,  close_runner};
    *runner = (ws_runner){.api = &api, .plan = plan, .sources = sources};
    if (!ws_state_create(&runner->state, (ws_state)WS_STATE_OF(ws_gl_runner), error))
        return false;
    *dispatcher_of(runner) =
        (ws_gl_dispatcher){&context->gl, &context->info, sources, .job_cost = WS_GL_JOB_COST};
    return true;
}
