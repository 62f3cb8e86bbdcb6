#include "workloads/sort/views/lens.h"

#include "base/number.h"
#include "gpu/gl/buffer.h"
#include "gpu/gl/program.h"
#include "gpu/gl/state.h"

#include <stdlib.h>
#include <string.h>

static const ws_sort_problem *problem_of(const ws_lens *lens) {
    return (const ws_sort_problem *)lens->job->base.problem;
}

void ws_lens_attach(ws_lens *lens, const ws_playback *playback) {
    lens->job = (const ws_sort_job *)playback->job;
    lens->type = lens->job->params.type;
    lens->count = lens->job->params.count;
    lens->low = problem_of(lens)->least;
    lens->high = problem_of(lens)->most;
    if (!(lens->low < lens->high)) { // all equal: draw them at half height
        const double middle = isfinite(lens->low) ? lens->low : 0,
                     reach = fmax(fabs(middle) / 2, 1);
        lens->low = middle - reach;
        lens->high = middle + reach;
    }
}

void ws_lens_read(const ws_lens *lens, size_t steps_done, ws_key_range range, uint64_t *keys) {
    const size_t size = ws_key_size(lens->type);
    unsigned char bytes[WS_LENS_KEYS * sizeof *keys];
    const ws_buffer_ref at = ws_sort_job_keys(lens->job, steps_done)->data;
    ws_gl_buffer_read(&lens->job->sorter->gl, at.buffer, at.offset + range.first * size,
                      range.count * size, bytes);
    for (size_t i = 0; i < range.count; i++) {
        keys[i] = 0;
        memcpy(&keys[i], bytes + i * size, size);
    }
}

typedef struct placed_key {
    uint64_t key;
    uint32_t position;
} placed_key;

static int compare_placed(const void *left, const void *right) {
    const placed_key *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

// Pairs up equal keys, before and after, in order. Keys that stayed where they were are left out.
static void find_origins(ws_lens *lens) {
    placed_key before[WS_LENS_KEYS], after[WS_LENS_KEYS];
    size_t moved = 0;
    for (uint32_t i = 0; i < lens->count; i++) {
        lens->origins[i] = i;
        if (lens->earlier[i] == lens->keys[i])
            continue;
        before[moved] = (placed_key){lens->earlier[i], i};
        after[moved++] = (placed_key){lens->keys[i], i};
    }
    qsort(before, moved, sizeof *before, compare_placed);
    qsort(after, moved, sizeof *after, compare_placed);
    // A faulty shader may lose keys or invent them.
    for (size_t from = 0, to = 0; from < moved && to < moved;) {
        if (before[from].key == after[to].key)
            lens->origins[after[to++].position] = before[from++].position;
        else if (before[from].key < after[to].key)
            from++;
        else
            to++;
    }
}

bool ws_lens_observe(void *state, ws_canvas *canvas, const ws_playback *playback, ws_error *error) {
    (void)canvas;
    (void)error;
    ws_lens *lens = state;
    ws_lens_attach(lens, playback);
    if (lens->count > WS_LENS_KEYS)
        return true;
    memcpy(lens->earlier, lens->keys, sizeof lens->keys);
    lens->has_origins = lens->held.count > 0 && playback->done == lens->held_step + 1;
    lens->held = (ws_key_range){0, lens->count};
    lens->held_step = playback->done;
    ws_lens_read(lens, playback->done, lens->held, lens->keys);
    if (lens->has_origins)
        find_origins(lens);
    return true;
}

void ws_lens_destroy(void *state, const ws_gl *gl) {
    ws_lens *lens = state;
    gl->DeleteProgram(lens->program);
    ws_gl_buffer_destroy(gl, &lens->image);
}

ws_axis ws_lens_axis(const ws_lens *lens, ws_stage *stage, ws_rect area) {
    const double all = (double)WS_MAX(lens->count, 1);
    const double count = stage->camera.count > 0 ? fmin(stage->camera.count, all) : all;
    const double first = fmin(stage->camera.first, all - count);
    stage->zoom_area = area;
    stage->zoom_count = count;
    return (ws_axis){"position", first, first + count, WS_AXIS_INDEX};
}

ws_key_range ws_lens_visible(const ws_lens *lens, const ws_axis *axis) {
    const size_t first = (size_t)axis->low;
    return (ws_key_range){first, WS_MIN((size_t)ceil(axis->high), lens->count) - first};
}

bool ws_lens_hold(ws_lens *lens, const ws_playback *playback, ws_key_range range) {
    if (lens->count <= WS_LENS_KEYS || range.count > WS_LENS_KEYS)
        return range.count <= WS_LENS_KEYS;
    if (lens->held_revision != playback->revision || lens->held.first != range.first ||
        lens->held.count != range.count)
        ws_lens_read(lens, playback->done, range, lens->keys);
    lens->held = range;
    lens->held_revision = playback->revision;
    return true;
}

float ws_lens_level(const ws_lens *lens, uint64_t key) {
    const double value = ws_key_value(lens->type, key);
    const double level = (value / 2 - lens->low / 2) / (lens->high / 2 - lens->low / 2);
    return isnan(value) ? 1 : (float)fmin(fmax(level, 0), 1);
}

ws_colour ws_lens_colour(const ws_lens *lens, const ws_theme *theme, uint64_t key) {
    return ws_theme_map(theme, WS_MAP_SEQUENTIAL, ws_lens_level(lens, key));
}

// Many keys are summed up in several jobs, to keep a slow GPU clear of the desktop's watchdog.
static void dispatch_columns(const ws_gl *gl, GLuint program, size_t columns, size_t keys) {
    enum { JOB_KEYS = 1 << 26 };
    const GLint first_column = gl->GetUniformLocation(program, "first_column");
    // An edited shader that does not read first_column cannot be split.
    const size_t jobs = first_column < 0 ? 1 : WS_MAX(ws_divide_up(keys, JOB_KEYS), 1);
    const size_t slice = ws_divide_up(columns, jobs);
    gl->Uniform1ui(gl->GetUniformLocation(program, "columns"), (GLuint)columns);
    for (size_t first = 0; first < columns; first += slice) {
        gl->Uniform1ui(first_column, (GLuint)first);
        gl->DispatchCompute((GLuint)WS_MIN(slice, columns - first), 1, 1);
        if (jobs > 1)
            gl->Flush();
    }
}

bool ws_lens_summarise_into(ws_lens *lens, const ws_canvas *canvas, const ws_playback *playback,
                            ws_summary_kind kind, ws_key_range range, size_t columns, GLuint image,
                            size_t row, ws_error *error) {
    const ws_gl *gl = canvas->gl;
    if (!lens->program) {
        ws_label defines = ws_sort_variant_defines((ws_sort_variant){.type = lens->type});
        ws_label_append(&defines, " LEVELS=%du GROUP_SIZE=%d", WS_LENS_LEVELS,
                        lens->job->sorter->info.software ? 8 : 256);
        lens->program = ws_gl_compute_program(gl, canvas->sources, "shaders/view/summarise.comp",
                                              defines.text, error);
    }
    const GLuint program = lens->program;
    if (!program)
        return false;
    gl->UseProgram(program);
    gl->Uniform1i(gl->GetUniformLocation(program, "kind"), (GLint)kind);
    gl->Uniform1ui(gl->GetUniformLocation(program, "first_key"), (GLuint)range.first);
    gl->Uniform1ui(gl->GetUniformLocation(program, "key_count"), (GLuint)range.count);
    gl->Uniform1ui(gl->GetUniformLocation(program, "row"), (GLuint)row);
    gl->Uniform2d(gl->GetUniformLocation(program, "scale"), lens->low,
                  0.5 / (lens->high / 2 - lens->low / 2));
    const ws_guarded *keys = ws_sort_job_keys(lens->job, playback->done);
    ws_gl_bind_storage(
        gl, 0, (ws_gl_range){keys->data.buffer, (GLint64)keys->data.offset, (GLint64)keys->size});
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, image);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    dispatch_columns(gl, program, columns, range.count);
    return true;
}

bool ws_lens_summarise(ws_lens *lens, const ws_stage *stage, ws_summary_kind kind,
                       ws_key_range range, ws_rect area, ws_heatmap *picture, ws_error *error) {
    const ws_canvas *canvas = stage->canvas;
    const size_t pixels = (size_t)fmaxf(roundf(area.width * canvas->scale), 1);
    const size_t columns = WS_MIN(WS_MIN(pixels, WS_LENS_COLUMNS), range.count);
    if (!lens->image)
        lens->image =
            ws_gl_buffer_create(canvas->gl, sizeof(float) * WS_LENS_COLUMNS * WS_LENS_LEVELS,
                                "summary of the keys", error);
    *picture = (ws_heatmap){.buffer = lens->image, .columns = columns, .rows = WS_LENS_LEVELS};
    if (!lens->image)
        return false;
    if (lens->summarised.revision == stage->playback->revision &&
        lens->summarised.columns == columns &&
        memcmp(&lens->summarised.range, &range, sizeof range) == 0)
        return true;
    lens->summarised.revision = stage->playback->revision;
    lens->summarised.columns = columns;
    lens->summarised.range = range;
    return ws_lens_summarise_into(lens, canvas, stage->playback, kind, range, columns, lens->image,
                                  0, error);
}

const ws_sort_pass *ws_lens_pass(const ws_lens *lens, const ws_playback *playback) {
    return playback->done > 0 ? &lens->job->sorter->plan.passes[playback->done - 1] : NULL;
}

void ws_lens_legend(const ws_lens *lens, ws_stage *stage) {
    ws_legend_map(stage->canvas, &stage->legend, WS_MAP_SEQUENTIAL, "key",
                  ws_tick_label(lens->low).text, ws_tick_label(lens->high).text);
}

void ws_lens_mark_wrong(const ws_lens *lens, ws_stage *stage, const ws_plot *plot) {
    const ws_verdict *verdict = &stage->playback->measurement.verdict;
    if (verdict->correct)
        return;
    for (size_t i = 0; i < WS_VERDICT_PARTS; i++) {
        const uint64_t part = ws_divide_up(lens->count, WS_VERDICT_PARTS);
        const float left = fmaxf(ws_plot_x(plot, (double)(i * part)), plot->area.x);
        const float right = fminf(ws_plot_x(plot, (double)WS_MIN((i + 1) * part, lens->count)),
                                  ws_right(plot->area));
        if (ws_verdict_is_wrong_in(verdict, i) && right > left)
            ws_draw_rect(stage->canvas,
                         (ws_rect){left, ws_bottom(plot->area), fmaxf(right - left, 3), 7}, 0,
                         stage->canvas->theme.bad);
    }
    ws_legend_entry(stage->canvas, &stage->legend, WS_SWATCH_BLOCK, stage->canvas->theme.bad,
                    "ends up wrong");
}

void ws_lens_hover(const ws_lens *lens, ws_stage *stage, const ws_plot *plot) {
    if (!ws_contains(plot->area, stage->pointer) || lens->count == 0)
        return;
    const size_t position =
        WS_MIN((size_t)ws_plot_value_at(plot, stage->pointer.x), lens->count - 1);
    const float x = ws_plot_x(plot, (double)position + 0.5);
    uint64_t key = 0;
    ws_lens_read(lens, stage->playback->done, (ws_key_range){position, 1}, &key);
    ws_draw_rule(stage->canvas, (ws_point){x, plot->area.y}, (ws_point){x, ws_bottom(plot->area)},
                 stage->canvas->theme.text);
    stage->tooltip =
        ws_format("[%s] = %s", ws_format_count(position).text, ws_key_label(lens->type, key).text);
}
