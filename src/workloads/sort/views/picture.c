// The keys as the pixels of a shuffled picture, which forms as they are sorted.
#include "workloads/sort/views/keys.h"

#include "gpu/gl/transfer.h"

enum { EARLIER, LATER, ORIGINAL }; // the state's textures; the first two are of the latest steps
enum { SORTED, OFFSETS };          // its buffers
enum { ARRANGE, PAINT };           // its programs
enum { GROUP_SIDE = 8 };           // of both programs

typedef struct shuffled_picture {
    const ws_input *source; // of the original, or NULL for the built-in one
    size_t step;            // that the later texture shows
    bool has_earlier;       // the other shows the step before
} shuffled_picture;

static bool is_software(const ws_job *job) {
    return job->problem->device.gl.software;
}

static uint32_t side_bits(const ws_job *job) {
    return is_software(job) ? 9 : 10;
}

static void fill(const ws_gl *gl, GLuint texture, size_t width, size_t height) {
    gl->BindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    gl->DispatchCompute((GLuint)width / GROUP_SIDE, (GLuint)height / GROUP_SIDE, 1);
    gl->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
}

static bool paint_landscape(ws_view_state *state, const ws_job *job, ws_error *error) {
    const ws_gl *gl = state->gl;
    const size_t height = is_software(job) ? 576 : 1152, width = height * 16 / 9;
    state->programs[PAINT] = ws_gl_compute_program(gl, &job->problem->machine->sources,
                                                   "shaders/view/landscape.comp", "", error);
    if (!state->programs[PAINT])
        return false;
    state->textures[ORIGINAL] = ws_texture_create(gl, width, height, true);
    gl->UseProgram(state->programs[PAINT]);
    fill(gl, state->textures[ORIGINAL], width, height);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    return true;
}

static bool upload(ws_view_state *state, size_t index, size_t size, const void *data,
                   ws_error *error) {
    if (!ws_view_buffer(state, index, size, "where the keys belong", error))
        return false;
    ws_gl_buffer_write(state->gl, state->buffers[index], 0, size, data);
    return true;
}

static bool set_up(ws_view_state *state, const ws_job *job, ws_error *error) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    const ws_sort_order *order = &problem->order;
    const size_t side = (size_t)1 << side_bits(job);
    ws_defines defines = ws_sort_variant_defines(
        (ws_sort_variant){.type = order->type, .descending = order->descending});
    ws_define_more(&defines, " SUBGROUPS=0 SIDE_BITS=%u", side_bits(job));
    state->programs[ARRANGE] =
        ws_gl_compute_program(state->gl, &job->problem->machine->sources,
                              "shaders/view/pixels.comp", defines.text, error);
    for (size_t i = EARLIER; i <= LATER; i++)
        state->textures[i] = ws_texture_create(state->gl, side, side, false);
    return state->programs[ARRANGE] &&
           upload(state, SORTED, ws_array_bytes(&problem->expected), problem->expected.data,
                  error) &&
           upload(state, OFFSETS, 4 * (order->segment_count + 1), order->offsets, error);
}

// Only the stage knows the user's picture, so nothing is arranged until `draw` has made the
// original.
static void observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    shuffled_picture *self = WS_STATE(shuffled_picture, state->own);
    ws_job *job = playback->job;
    const ws_gl *gl = state->gl;
    const char *buffer =
        ws_sort_buffer_after(ws_sort_last_pass(job, playback->done), WS_BUFFER_KEYS);
    ws_gl_range keys;
    if (!state->textures[ORIGINAL] || (!state->programs[ARRANGE] && !set_up(state, job, error)) ||
        !ws_runner_show(&job->runner, buffer, &keys, error))
        return;
    const GLuint program = state->programs[ARRANGE], spare = state->textures[EARLIER];
    state->textures[EARLIER] = state->textures[LATER];
    state->textures[LATER] = spare;
    self->has_earlier = playback->done == self->step + 1;
    self->step = playback->done;
    gl->UseProgram(program);
    gl->Uniform1ui(gl->GetUniformLocation(program, "count"), (GLuint)ws_job_input(job)->rows);
    gl->Uniform1ui(gl->GetUniformLocation(program, "segment_count"),
                   (GLuint)ws_sort_problem_of(job)->order.segment_count);
    gl->Uniform1ui(gl->GetUniformLocation(program, "bits_done"),
                   ws_sort_bits_done(job, playback->done));
    ws_gl_bind_storage(gl, 0, keys);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, state->buffers[SORTED]);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, state->buffers[OFFSETS]);
    ws_texture_bind(gl, 2, state->textures[ORIGINAL]);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    fill(gl, spare, (size_t)1 << side_bits(job), (size_t)1 << side_bits(job));
}

static bool provide_original(ws_stage *stage, shuffled_picture *self) {
    ws_view_state *state = stage->state;
    if (state->textures[ORIGINAL] && self->source == stage->picture)
        return true;
    state->gl->DeleteTextures(1, &state->textures[ORIGINAL]);
    state->gl->DeleteProgram(state->programs[PAINT]);
    state->textures[ORIGINAL] = state->programs[PAINT] = 0;
    *self = (shuffled_picture){stage->picture, .step = stage->playback->done};
    if (stage->picture)
        state->textures[ORIGINAL] = ws_texture_of_image(state->gl, &stage->picture->array);
    else if (!paint_landscape(state, stage->playback->job, stage->failure))
        return false;
    observe(state, stage->playback, stage->failure);
    return stage->failure->status == WS_OK;
}

static void hover(ws_stage *stage, ws_rect area) {
    const size_t count = ws_job_input(stage->playback->job)->rows;
    double x = (stage->pointer.x - area.x) / area.width,
           y = (stage->pointer.y - area.y) / area.height;
    double way = 0;
    for (int level = 1; level <= 16; level++) {
        way += ldexp(floor(2 * x) + 2 * floor(2 * y), -2 * level);
        x = fmod(2 * x, 1);
        y = fmod(2 * y, 1);
    }
    const size_t position = WS_MIN((size_t)(way * (double)count), count - 1);
    const ws_job *job = stage->playback->job;
    const ws_key_type type = ws_sort_problem_of(job)->order.type;
    uint64_t key = 0;
    ws_runner_read(
        &stage->playback->job->runner,
        ws_sort_buffer_after(ws_sort_last_pass(job, stage->playback->done), WS_BUFFER_KEYS),
        position * ws_key_size(type), ws_key_size(type), &key, NULL);
    stage->tooltip =
        ws_format("[%s] = %s", ws_format_count(position).text, ws_number_label(type, key).text);
}

// How many of the pass's stretches of `stride` keys lie side by side, as far as those are squares.
static float stretches_across(const ws_pass *pass, size_t count) {
    return exp2f(floorf(log2f((float)count / (float)ws_pass_arg(pass, "stride").value) / 2));
}

// No key moves while the merge path is searched for, so this shows how finely it is known.
static void draw_lattice(ws_stage *stage, ws_rect area, float across) {
    const ws_colour colour = ws_fade(stage->canvas->theme.ground, 0.6f);
    const uint32_t lines = 4 * across < area.width ? (uint32_t)across : 0;
    for (uint32_t line = 1; line < lines; line++) {
        const ws_point at = {area.x + area.width * (float)line / across,
                             area.y + area.height * (float)line / across};
        ws_draw_rule(stage->canvas, (ws_point){at.x, area.y}, (ws_point){at.x, ws_bottom(area)},
                     colour);
        ws_draw_rule(stage->canvas, (ws_point){area.x, at.y}, (ws_point){ws_right(area), at.y},
                     colour);
    }
    ws_legend_note(&stage->legend, "lines: where the merge path is known");
}

static void draw(ws_stage *stage) {
    shuffled_picture *self = WS_STATE(shuffled_picture, stage->state->own);
    const ws_job *job = stage->playback->job;
    const size_t count = ws_job_input(job)->rows, pixels = (size_t)1 << 2 * side_bits(job);
    if (count == 0 || !provide_original(stage, self))
        return;
    const float aspect = stage->picture ? ws_image_aspect(&stage->picture->array) : 16.0f / 9;
    const ws_rect area = ws_fit(ws_inset(stage->area, 0, 2), ws_clamp(aspect, 1.0f / 8, 8));
    const GLuint *textures = stage->state->textures;
    const ws_pass *pass = ws_sort_last_pass(job, stage->playback->done);
    const float blinds =
        pass && pass->role == WS_SHADER_BATCHED ? stretches_across(pass, count) : 0;
    // Blinds of under two pixels would shimmer.
    ws_draw_blend(stage->canvas, area,
                  (ws_blend){textures[self->has_earlier ? EARLIER : LATER], textures[LATER],
                             ws_eased(stage->playback->phase),
                             2 * blinds < area.width ? blinds : 0});
    if (pass && pass->role == WS_SHADER_TWO_PHASE_SEARCH)
        draw_lattice(stage, area, stretches_across(pass, count));
    if (ws_contains(area, stage->pointer))
        hover(stage, area);
    const uint32_t bits = ws_sort_bits_done(job, stage->playback->done);
    ws_legend_note(&stage->legend, "%s, coloured by %s", ws_counted(count, "key", "keys").text,
                   bits ? ws_format("their lowest %u bits", bits).text : "where they belong");
    if (count > pixels)
        ws_legend_note(&stage->legend, "one in %.0f is drawn", (double)count / (double)pixels);
}

const ws_view ws_picture_view = {
    .name = "picture",
    .key = 8,
    .state = WS_STATE_OF(shuffled_picture),
    .shows_picture = true,
    .observe = observe,
    .draw = draw,
};
