// Darts landing one by one, and then, once they are too many, as a density.
#include "workloads/pi/views/parts.h"

#include "gpu/gl/transfer.h"

static void set_colours(const ws_canvas *canvas, GLuint program, float opacity) {
    ws_layer_set(canvas, program, "opacity", opacity);
    ws_layer_set_colour(canvas, program, "hit_colour", canvas->theme.hit);
    ws_layer_set_colour(canvas, program, "miss_colour", canvas->theme.miss);
}

static void draw_density(ws_canvas *canvas, ws_rect area, GLuint program, GLuint cells,
                         uint64_t plotted, float opacity) {
    ws_layer_begin(canvas, program, area);
    set_colours(canvas, program, opacity);
    ws_layer_set(canvas, program, "edge", WS_BOARD_EDGE);
    ws_layer_set(canvas, program, "expected", (float)plotted / (WS_BOARD_EDGE * WS_BOARD_EDGE));
    ws_layer_fill(canvas, cells);
}

// The darts from `before` on are landing; `phase` of them are down.
static void draw_darts(ws_canvas *canvas, ws_rect area, GLuint program, GLuint marks, float before,
                       float now, float phase, float opacity) {
    const ws_gl *gl = canvas->gl;
    ws_layer_begin(canvas, program, area);
    const float airborne = (now - before) / 2 + 1, landed = ws_mix(before - airborne, now, phase);
    const float spacing = area.width / sqrtf(fmaxf(ws_mix(before, now, phase), 1));
    set_colours(canvas, program, opacity);
    ws_layer_set(canvas, program, "radius", ws_clamp(0.2f * spacing, 1.1f, 4) * canvas->scale);
    ws_layer_set(canvas, program, "fading", 0);
    ws_layer_set_colour(canvas, program, "glow", (ws_colour){0});
    gl->Uniform2f(gl->GetUniformLocation(program, "landing"), fmaxf(landed, before - 1),
                  fmaxf(landed + airborne, before));
    ws_draw_marks(gl, program, marks, (size_t)fminf(now, WS_BOARD_MARKS), 0, false);
}

// Some of the latest step's darts fall one after another, flash as they land, and fade into the
// rest.
static void draw_pouring(ws_stage *stage, ws_rect area, GLuint program, uint32_t count,
                         float phase) {
    ws_canvas *canvas = stage->canvas;
    ws_job *job = stage->playback->job;
    ws_gl_range marks;
    if (!ws_runner_show(&job->runner, WS_PI_POURED, &marks, stage->failure))
        return;
    const float landed = ws_mix(0.15f, 0.97f, phase) * (float)count, falling = 0.03f * (float)count;
    ws_layer_begin(canvas, program, area);
    set_colours(canvas, program, 1);
    ws_layer_set(canvas, program, "radius", ws_clamp(area.width / 180, 1.2f, 3) * canvas->scale);
    ws_layer_set(canvas, program, "fading", 1 / (float)count);
    ws_layer_set_colour(canvas, program, "glow", ws_fade(canvas->theme.text, 0.6f));
    canvas->gl->Uniform2f(canvas->gl->GetUniformLocation(program, "landing"), landed,
                          landed + falling);
    ws_draw_marks(canvas->gl, program, marks.buffer, (size_t)(landed + falling), 0, false);
}

static void draw_arc(ws_canvas *canvas, const ws_plot *plot) {
    enum { PIECES = 64 };
    for (int i = 0; i < PIECES; i++) {
        const double from = WS_PI / 2 * i / PIECES, to = WS_PI / 2 * (i + 1) / PIECES;
        ws_draw_line(canvas, ws_plot_point(plot, cos(from), sin(from)),
                     ws_plot_point(plot, cos(to), sin(to)), 2, canvas->theme.accent);
    }
}

// The estimate, and under it as many of the other figures as there is room for.
static void draw_score(ws_stage *stage, ws_rect area, ws_score score) {
    ws_canvas *canvas = stage->canvas;
    const ws_job *job = stage->playback->job;
    const ws_darts *own = ws_darts_of(job);
    const ws_estimate estimate = ws_estimate_pi(score.hits, score.darts);
    const bool is_roomy =
        area.height >= 52 && area.width >= ws_text_width(canvas, WS_FIGURE, "3.141593");
    ws_draw_text_in(canvas, ws_cut_top(&area, is_roomy ? 32 : 20), WS_LEFT,
                    is_roomy ? WS_FIGURE : WS_MONO, canvas->theme.accent,
                    score.darts ? ws_format("%.6f", estimate.value).text : "-");
    const struct {
        const char *name;
        ws_label figure;
    } rows[] = {{"95% interval", score.darts ? ws_estimate_label(estimate) : ws_format("-")},
                {"4 × hits / darts", ws_format(score.darts ? "4 × %.4f" : "-", estimate.value / 4)},
                {"hits", ws_format_count(score.hits)},
                {"darts", ws_format_count(score.darts)},
                {"lanes", ws_format_count(own->split.lanes)}};
    for (size_t i = 0; i < WS_COUNT(rows) && area.height >= 18; i++) {
        const float figure = ws_text_width(canvas, WS_MONO_SMALL, rows[i].figure.text);
        if (figure + 8 + ws_text_width(canvas, WS_SMALL, rows[i].name) > area.width)
            continue;
        const ws_rect row = ws_cut_top(&area, 18);
        ws_draw_text_in(canvas, row, WS_LEFT, WS_SMALL, canvas->theme.muted, rows[i].name);
        ws_draw_text_in(canvas, row, WS_RIGHT, WS_MONO_SMALL, canvas->theme.text,
                        rows[i].figure.text);
    }
    if (own->plotted_after[score.throws] < score.darts)
        ws_legend_note(&stage->legend, "%s darts are drawn",
                       ws_format_count(own->plotted_after[score.throws]).text);
    ws_legend_note(&stage->legend, "%s",
                   ws_estimate_limits(own->split.generator, (ws_dart_type)job->method->variant,
                                      score.hits, score.darts)
                       .text);
}

static void hover(ws_stage *stage, ws_rect area, GLuint cells) {
    if (!ws_contains(area, stage->pointer))
        return;
    const float x = (stage->pointer.x - area.x) / area.width;
    const float y = fminf((ws_bottom(area) - stage->pointer.y) / area.height, 0.9999f);
    const size_t cell =
        (size_t)(y * WS_BOARD_EDGE) * WS_BOARD_EDGE + (size_t)(fminf(x, 0.9999f) * WS_BOARD_EDGE);
    uint32_t darts[2] = {0};
    ws_gl_buffer_read(stage->canvas->gl, cells, cell * sizeof darts, sizeof darts, darts);
    stage->tooltip =
        ws_format("cell at (%.2f, %.2f): %s, %s", x, y, ws_counted(darts[1], "hit", "hits").text,
                  ws_counted(darts[0], "miss", "misses").text);
}

static void draw(ws_stage *stage) {
    const GLuint darts = stage->state->programs[0], density = stage->state->programs[1];
    ws_canvas *canvas = stage->canvas;
    ws_job *job = stage->playback->job;
    ws_gl_range cells, marks;
    if (!ws_runner_show(&job->runner, WS_PI_BOARD, &cells, stage->failure) ||
        !ws_runner_show(&job->runner, WS_PI_MARKS, &marks, stage->failure))
        return;
    ws_rect room = ws_plot_area(stage->area);
    const float edge = fminf(room.height, 0.56f * room.width),
                side_width = ws_clamp(room.width - edge - 24, 0, fmaxf(0.75f * edge, 150));
    room = ws_inset(room, (room.width - edge - 24 - side_width) / 2, (room.height - edge) / 2);
    ws_rect side = ws_cut_right(&room, side_width);
    ws_cut_right(&room, 24);
    side = (ws_rect){side.x, side.y - 20, side.width, side.height + 24};
    const ws_plot plot = {ws_canvas_snap(canvas, ws_fit(room, 1)),
                          {"x", 0, 1, WS_AXIS_LINEAR},
                          {"y", 0, 1, WS_AXIS_LINEAR}};
    ws_draw_axes(canvas, &plot, false);
    ws_draw_frame(canvas, plot.area, 1, canvas->theme.rule);

    const ws_score score = ws_score_now(stage->playback);
    const bool throwing = score.throws > 0 && stage->playback->done == score.throws + 1;
    const float lanes = (float)ws_darts_of(job)->split.lanes,
                phase = throwing ? stage->playback->phase : 1;
    const float now = (float)score.depth * lanes;
    const float before =
        throwing ? (float)ws_darts_of(job)->depth_after[score.throws - 1] * lanes : now;
    const float crowding = ws_clamp(ws_mix(before, now, phase) / WS_BOARD_MARKS - 1, 0, 1);
    // Under pouring darts the board starts dim, and grows with the logarithm of their number.
    const uint32_t poured = crowding > 0 ? ws_darts_of(job)->poured_in[score.throws] : 0;
    const float heap = poured
                           ? ws_mix(0.3f, 0.8f,
                                    logf(ws_mix(before, now, phase) / WS_BOARD_MARKS) /
                                        logf((float)ws_darts_of(job)->split.darts / WS_BOARD_MARKS))
                           : 1;
    if (crowding > 0)
        draw_density(canvas, plot.area, density, cells.buffer,
                     ws_darts_of(job)->plotted_after[score.throws], heap * crowding);
    if (crowding < 1)
        draw_darts(canvas, plot.area, darts, marks.buffer, before, now, phase, 1 - crowding);
    if (poured)
        draw_pouring(stage, plot.area, darts, poured, phase);
    draw_arc(canvas, &plot);

    const float lens_edge = fminf(side.width, side.height - 20 - fminf(side.height / 5, 88));
    const ws_rect lens = ws_cut_bottom(&side, lens_edge);
    const ws_swatch swatch = crowding < 1 ? WS_SWATCH_DOT : WS_SWATCH_BLOCK;
    ws_legend_entry(&stage->legend, swatch, canvas->theme.hit, "hit");
    ws_legend_entry(&stage->legend, swatch, canvas->theme.miss, "miss");
    ws_legend_entry(&stage->legend, WS_SWATCH_LINE, canvas->theme.accent, "x² + y² = 1");
    if (crowding > 0)
        ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, ws_fade(canvas->theme.hit, 0.5f),
                        "stronger: more darts");
    if (poured)
        ws_legend_entry(&stage->legend, WS_SWATCH_DOT, canvas->theme.hit, "%s of the latest darts",
                        ws_format_count(poured).text);
    ws_draw_lens(stage, ws_canvas_snap(canvas, (ws_rect){lens.x, lens.y, lens_edge, lens_edge}),
                 &plot, (ws_dart_type)job->method->variant);
    ws_cut_bottom(&side, 4);
    draw_score(stage, side, score);
    hover(stage, plot.area, cells.buffer);
}

const ws_view ws_board_view = {
    .name = "board",
    .key = 1,
    .shaders = {{"shaders/view/darts.vert", "shaders/view/darts.frag"},
                {"shaders/view/layer.vert", "shaders/view/board.frag"}},
    .draw = draw,
};
