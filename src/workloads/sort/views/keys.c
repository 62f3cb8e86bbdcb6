#include "workloads/sort/views/keys.h"

#include "gpu/gl/objects.h"

void ws_shown_keys_attach(ws_shown_keys *shown, ws_job *job) {
    const ws_sort_problem *problem = ws_sort_problem_of(job);
    shown->job = job;
    shown->type = problem->order.type;
    shown->count = ws_job_input(job)->rows;
    shown->low = problem->least;
    shown->high = problem->most;
    if (!(shown->low < shown->high)) { // all equal: draw them at half height
        const double middle = isfinite(shown->low) ? shown->low : 0,
                     reach = fmax(fabs(middle) / 2, 1);
        shown->low = middle - reach;
        shown->high = middle + reach;
    } else if (shown->count <= 64 && shown->low > 0 && shown->low < shown->high / 2) {
        shown->low = 0; // so that a labelled bar's height is in proportion to its number
    }
}

void ws_shown_keys_read(const ws_shown_keys *shown, size_t steps_done, ws_key_range range,
                        uint64_t *keys) {
    const size_t size = ws_key_size(shown->type);
    WS_ASSERT(range.count <= WS_MOST_HELD_KEYS);
    unsigned char bytes[WS_MOST_HELD_KEYS * sizeof *keys] = {0};
    ws_runner_read(&shown->job->runner,
                   ws_sort_buffer_after(ws_sort_last_pass(shown->job, steps_done), WS_BUFFER_KEYS),
                   range.first * size, range.count * size, bytes, NULL);
    for (size_t i = 0; i < range.count; i++)
        keys[i] = ws_number_at(shown->type, bytes, i);
}

void ws_match_keys(const uint64_t *earlier, const uint64_t *later, size_t count,
                   uint32_t *origins) {
    ws_key_value before[WS_MOST_HELD_KEYS], after[WS_MOST_HELD_KEYS]; // values are positions
    size_t moved = 0;
    for (uint32_t i = 0; i < count; i++) {
        origins[i] = i;
        if (earlier[i] == later[i])
            continue;
        before[moved] = (ws_key_value){earlier[i], i};
        after[moved++] = (ws_key_value){later[i], i};
    }
    qsort(before, moved, sizeof *before, ws_compare_key_values);
    qsort(after, moved, sizeof *after, ws_compare_key_values);
    // Some keys may have no match: they crossed the edge of the range, or a faulty shader lost
    // them.
    for (size_t from = 0, to = 0; from < moved && to < moved;) {
        if (before[from].key == after[to].key)
            origins[after[to++].value] = (uint32_t)before[from++].value;
        else if (before[from].key < after[to].key)
            from++;
        else
            to++;
    }
}

void ws_shown_keys_take(ws_shown_keys *shown, const ws_playback *playback) {
    ws_shown_keys_attach(shown, playback->job);
    if (shown->count > WS_MOST_HELD_KEYS)
        return;
    memcpy(shown->earlier, shown->keys, sizeof shown->keys);
    shown->has_origins = shown->held.count > 0 && playback->done == shown->held_step + 1;
    shown->held = (ws_key_range){0, shown->count};
    shown->held_step = playback->done;
    ws_shown_keys_read(shown, playback->done, shown->held, shown->keys);
    if (shown->has_origins)
        ws_match_keys(shown->earlier, shown->keys, shown->count, shown->origins);
}

void ws_shown_keys_observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    (void)error;
    ws_shown_keys_take(WS_STATE(ws_shown_keys, state->own), playback);
}

ws_plot ws_shown_keys_plot(const ws_shown_keys *shown, ws_stage *stage, ws_rect area) {
    const double all = (double)WS_MAX(shown->count, 1);
    const double count = stage->camera.count > 0 ? fmin(stage->camera.count, all) : all;
    const double first = fmin(stage->camera.first, all - count);
    stage->zoom_area = area;
    stage->zoom_count = count;
    return (ws_plot){area,
                     {"position", first, first + count, WS_AXIS_INDEX},
                     {"key", shown->low, shown->high, WS_AXIS_LINEAR}};
}

double ws_shown_keys_whole_level(const ws_shown_keys *shown, uint64_t key) {
    const double value = ws_number_value(shown->type, key);
    const double level = (value / 2 - shown->low / 2) / (shown->high / 2 - shown->low / 2);
    return isnan(value) ? 1 : fmin(fmax(level, 0), 1);
}

const char *ws_low_bits_name(uint32_t bits) {
    static const char *const names[] = {"key",       "bits 0–7",  "bits 0–15", "bits 0–23",
                                        "bits 0–31", "bits 0–39", "bits 0–47", "bits 0–55"};
    WS_ASSERT(bits % 8 == 0 && bits / 8 < WS_COUNT(names));
    return names[bits / 8];
}

ws_key_range ws_shown_keys_visible(const ws_shown_keys *shown, const ws_axis *axis) {
    const size_t first = (size_t)axis->low;
    return (ws_key_range){first, WS_MIN((size_t)ceil(axis->high), shown->count) - first};
}

bool ws_shown_keys_hold(ws_shown_keys *shown, const ws_playback *playback, ws_key_range range) {
    if (shown->count <= WS_MOST_HELD_KEYS || range.count > WS_MOST_HELD_KEYS)
        return range.count <= WS_MOST_HELD_KEYS;
    if (shown->held_revision != playback->revision || shown->held.first != range.first ||
        shown->held.count != range.count)
        ws_shown_keys_read(shown, playback->done, range, shown->keys);
    shown->held = range;
    shown->held_revision = playback->revision;
    return true;
}

float ws_shown_keys_level(const ws_shown_keys *shown, uint64_t key) {
    if (shown->bits == 0)
        return (float)ws_shown_keys_whole_level(shown, key);
    const uint64_t rank =
        ws_key_rank(shown->type, ws_sort_problem_of(shown->job)->order.descending, key);
    return (float)ldexp((double)(rank << (64 - shown->bits)), -64);
}

ws_label ws_shown_keys_number(const ws_shown_keys *shown, uint64_t key) {
    return ws_key_is_float(shown->type) ? ws_format("%g", ws_number_value(shown->type, key))
                                        : ws_number_label(shown->type, key);
}

bool ws_shown_keys_numbers_fit(const ws_shown_keys *shown, ws_canvas *canvas, const uint64_t *keys,
                               size_t count, float width) {
    for (size_t i = 0; i < count; i++)
        if (ws_text_width(canvas, WS_MONO_SMALL, ws_shown_keys_number(shown, keys[i]).text) > width)
            return false;
    return true;
}

void ws_shown_keys_draw_badge(const ws_shown_keys *shown, ws_canvas *canvas, ws_rect badge,
                              uint64_t key, bool has_number) {
    const ws_colour colour = ws_shown_keys_colour(shown, &canvas->theme, key);
    ws_draw_rect(canvas, badge, 14, colour);
    if (has_number)
        ws_draw_text(canvas, ws_centre(badge), WS_MIDDLE, WS_MONO_SMALL, ws_ink_on(colour),
                     ws_shown_keys_number(shown, key).text);
}

ws_colour ws_shown_keys_colour(const ws_shown_keys *shown, const ws_theme *theme, uint64_t key) {
    return ws_theme_map(theme, WS_MAP_SEQUENTIAL, ws_shown_keys_level(shown, key));
}

// Many keys are summed up in several jobs, to keep a slow GPU clear of the desktop's watchdog.
static void dispatch_columns(const ws_gl *gl, GLuint program, size_t columns, size_t keys) {
    enum { JOB_KEYS = 1 << 26 };
    const GLint first_column = gl->GetUniformLocation(program, "first_column");
    const size_t jobs = WS_MAX(ws_divide_up(keys, JOB_KEYS), 1);
    const size_t slice = ws_divide_up(columns, jobs);
    gl->Uniform1ui(gl->GetUniformLocation(program, "columns"), (GLuint)columns);
    for (size_t first = 0; first < columns; first += slice) {
        gl->Uniform1ui(first_column, (GLuint)first);
        gl->DispatchCompute((GLuint)WS_MIN(slice, columns - first), 1, 1);
        if (jobs > 1)
            gl->Flush();
    }
}

bool ws_shown_keys_summarise_into(const ws_shown_keys *shown, ws_view_state *state,
                                  const ws_playback *playback, ws_summary_kind kind,
                                  ws_key_range range, size_t columns, size_t row, ws_error *error) {
    const ws_gl *gl = state->gl;
    if (!state->programs[0]) {
        ws_defines defines = ws_sort_variant_defines((ws_sort_variant){
            .type = shown->type, .descending = ws_sort_problem_of(shown->job)->order.descending});
        ws_define_more(&defines, " LEVELS=%du GROUP_SIZE=%d", WS_SUMMARY_LEVELS,
                       shown->job->problem->device.gl.software ? 8 : 256);
        state->programs[0] =
            ws_gl_compute_program(gl, &shown->job->problem->machine->sources,
                                  "shaders/view/summarise.comp", defines.text, error);
    }
    const GLuint program = state->programs[0];
    const char *buffer =
        ws_sort_buffer_after(ws_sort_last_pass(shown->job, playback->done), WS_BUFFER_KEYS);
    ws_gl_range keys;
    if (!program || !ws_runner_show(&shown->job->runner, buffer, &keys, error))
        return false;
    gl->UseProgram(program);
    gl->Uniform1i(gl->GetUniformLocation(program, "kind"), (GLint)kind);
    gl->Uniform1ui(gl->GetUniformLocation(program, "first_key"), (GLuint)range.first);
    gl->Uniform1ui(gl->GetUniformLocation(program, "key_count"), (GLuint)range.count);
    gl->Uniform1ui(gl->GetUniformLocation(program, "row"), (GLuint)row);
    gl->Uniform1ui(gl->GetUniformLocation(program, "bits"), shown->bits);
    gl->Uniform2d(gl->GetUniformLocation(program, "scale"), shown->low,
                  0.5 / (shown->high / 2 - shown->low / 2));
    ws_gl_bind_storage(gl, 0, keys);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, state->buffers[0]);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    dispatch_columns(gl, program, columns, range.count);
    return true;
}

bool ws_shown_keys_draw_summary(ws_shown_keys *shown, const ws_stage *stage, ws_summary_kind kind,
                                ws_key_range range, ws_rect area) {
    const size_t pixels = (size_t)fmaxf(roundf(area.width * stage->canvas->scale), 1);
    const size_t columns = WS_MIN(WS_MIN(pixels, WS_SUMMARY_COLUMNS), range.count);
    const GLuint image =
        ws_view_buffer(stage->state, 0, sizeof(float) * WS_SUMMARY_COLUMNS * WS_SUMMARY_LEVELS,
                       "summary of the keys", stage->failure);
    const ws_key_summary wanted = {stage->playback->revision, range, columns};
    const bool is_kept = memcmp(&shown->summarised, &wanted, sizeof wanted) == 0;
    if (!image ||
        (!is_kept && !ws_shown_keys_summarise_into(shown, stage->state, stage->playback, kind,
                                                   range, columns, 0, stage->failure)))
        return false;
    shown->summarised = wanted;
    const bool has_bars = kind == WS_SUMMARY_BARS; // a density's values are base-2 logarithms
    ws_draw_heatmap(stage->canvas, area,
                    &(ws_heatmap){image, columns, WS_SUMMARY_LEVELS, .low = has_bars ? 0 : -10,
                                  .high = has_bars ? 1 : 0, .as_coverage = has_bars});
    return true;
}

void ws_shown_keys_legend(const ws_shown_keys *shown, ws_stage *stage) {
    ws_legend_map(&stage->legend, WS_MAP_SEQUENTIAL, ws_low_bits_name(shown->bits),
                  ws_tick_label(shown->bits ? 0 : shown->low).text,
                  ws_tick_label(shown->bits ? exp2(shown->bits) - 1 : shown->high).text);
}
