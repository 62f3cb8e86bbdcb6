// What a GPU is for: a kernel file's result as the device makes it, beside what one worker would
// have made in as many steps, at one element in each.
#include "workloads/file/gallery.h"

#include "gpu/gl/transfer.h"
#include "workloads/file/file.h"

enum { MANY, ONE }; // the state's buffers, and the sides

// The result, if the file shows several arrays, is most likely the last.
static const ws_tile *tile_of(const ws_view_state *state) {
    const ws_gallery *gallery = WS_STATE(ws_gallery, state->own);
    for (size_t i = gallery->count; i-- > 0;)
        if (gallery->tiles[i].look != WS_LOOK_POINTS)
            return &gallery->tiles[i];
    return NULL;
}

static size_t cell_count(const ws_tile *tile) {
    return tile->array->count * tile->array->number_count / tile->channels;
}

static void observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    ws_gallery_observe(state, playback, error);
    const ws_tile *tile = error->status == WS_OK ? tile_of(state) : NULL;
    if (!tile)
        return;
    const size_t size = 4 * tile->width * tile->height;
    if (!ws_view_buffer(state, MANY, size, "the result", error) ||
        !ws_view_buffer(state, ONE, size, "one worker's result", error))
        return;
    ws_gl_buffer_write(state->gl, state->buffers[MANY], 0, size, tile->picture);
    const size_t offset = 4 * ((WS_MAX(playback->done, 1) - 1) / tile->step % (size / 4));
    ws_gl_buffer_copy(state->gl, state->buffers[MANY], offset, state->buffers[ONE], offset, 4);
}

// Each cell is a worker's task, so where there is room they stand apart.
static void draw_gaps(ws_canvas *canvas, const ws_tile *tile, ws_rect area) {
    const float edge = area.width / (float)tile->width;
    const ws_colour colour = ws_fade(canvas->theme.ground, 0.45f);
    for (size_t i = 1; edge >= 4 && i < WS_MAX(tile->width, tile->height); i++) {
        const ws_point at = {area.x + edge * (float)i, area.y + edge * (float)i};
        if (i < tile->width)
            ws_draw_rule(canvas, (ws_point){at.x, area.y}, (ws_point){at.x, ws_bottom(area)},
                         colour);
        if (i < tile->height)
            ws_draw_rule(canvas, (ws_point){area.x, at.y}, (ws_point){ws_right(area), at.y},
                         colour);
    }
}

// Covers the cells that the one worker has not reached, and rings the one that it is at.
static void draw_progress(ws_canvas *canvas, const ws_tile *tile, ws_rect area, size_t done) {
    const float edge = area.width / (float)tile->width;
    const size_t whole_rows = done / tile->width;
    if (whole_rows >= tile->height)
        return;
    ws_cut_top(&area, edge * (float)whole_rows);
    ws_rect row = ws_cut_top(&area, edge);
    ws_cut_left(&row, edge * (float)(done % tile->width));
    ws_draw_block(canvas, row, 0, canvas->theme.rule);
    ws_draw_block(canvas, area, 0, canvas->theme.rule);
    ws_draw_outline(canvas, ws_inset(ws_cut_left(&row, edge), -6, -6), 32, 2.5f,
                    canvas->theme.accent);
}

static void draw_words(ws_canvas *canvas, ws_rect row, ws_style style, ws_colour colour,
                       const char *text) {
    const bool fits = ws_text_width(canvas, style, text) <= row.width;
    ws_draw_text_start(canvas, row, WS_MIDDLE, fits ? style : WS_STRONG, colour, text);
}

static void draw_side(ws_stage *stage, const ws_tile *tile, size_t side, ws_rect room) {
    ws_canvas *canvas = stage->canvas;
    const ws_plan *plan = &stage->playback->job->plan;
    const ws_pass *pass = ws_step_dispatch(plan, 0);
    const size_t done = stage->playback->done, cells = cell_count(tile);
    const uint64_t groups = plan->steps->groups ? plan->steps->groups : ws_volume(pass->groups);
    const bool repeats = plan->step_count == plan->run_length;
    const char *noun = tile->look == WS_LOOK_COLOURS ? "pixels" : "cells";
    const ws_rect area = ws_canvas_snap(
        canvas, ws_fit(ws_inset(room, 0, 72), (float)tile->width / (float)tile->height));
    const ws_heatmap picture = ws_tile_heatmap(tile, stage->state->buffers[side]);
    ws_draw_backdrop(canvas, area, canvas->theme.rule);
    ws_draw_heatmap(canvas, area, &picture);
    if (side == ONE)
        draw_progress(canvas, tile, area, done / tile->step);
    draw_gaps(canvas, tile, area);
    const ws_label workers =
        ws_counted(side == ONE ? 1 : groups * ws_volume(pass->group_size), "worker", "workers");
    ws_label made =
        ws_format("%s of %s %s", ws_format_count(side == ONE ? WS_MIN(done, cells) : cells).text,
                  ws_format_count(cells).text, noun);
    if (side == MANY && repeats)
        made = ws_counted(done, "whole picture", "whole pictures");
    else if (side == MANY &&
             done < plan->step_count) // how many cells these steps made is not known
        made = ws_format("%zu of %zu steps", done, plan->step_count);
    draw_words(canvas, (ws_rect){room.x, area.y - 72, room.width, 64}, WS_HEADLINE,
               side == ONE ? canvas->theme.text : canvas->theme.accent, workers.text);
    draw_words(canvas, (ws_rect){room.x, ws_bottom(area) + 8, room.width, 48}, WS_FIGURE,
               canvas->theme.text, made.text);
}

static void draw(ws_stage *stage) {
    const ws_tile *tile = tile_of(stage->state);
    if (!tile || stage->playback->job->plan.step_count == 0) {
        ws_legend_note(&stage->legend, "The kernel makes no array of cells.");
        return;
    }
    ws_rect area = stage->area;
    draw_side(stage, tile, ONE, ws_inset(ws_cut_left(&area, area.width / 2), 10, 0));
    draw_side(stage, tile, MANY, ws_inset(area, 10, 0));
    ws_legend_note(&stage->legend, "Left: derived, at one element a step. Right: as it runs.");
}

const ws_view ws_workers_view = {
    .name = "workers",
    .key = 2,
    .state = WS_STATE_OF(ws_gallery),
    .sees_every_step = true,
    .observe = observe,
    .draw = draw,
};
