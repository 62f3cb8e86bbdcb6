// A kernel file's arrays and images, side by side, as the device has them after each step.
#include "ui/figures.h"

#include "gpu/gl/transfer.h"
#include "workloads/file/file.h"
#include "workloads/file/gallery.h"

enum { MOST_POINTS = 1 << 15, TITLE_HEIGHT = 28, GAP = 12 };

static const ws_binding *owner_of(const ws_dispatch *dispatch, const ws_file_array *array) {
    return &dispatch->bindings[dispatch->bindings[array->binding].owner];
}

// Of two arrays that are swapped, the one that is written shows all that there is to see.
static bool is_usually_shown(const ws_dispatch *dispatch, const ws_file_array *array) {
    const ws_binding *owner = owner_of(dispatch, array),
                     *partner = &dispatch->bindings[owner->partner];
    return array->line->type && ws_is_in_buffer(dispatch, array) &&
           (partner == owner || !(owner->resource->qualifiers.is_read_only ||
                                  partner->buffer.start == WS_START_POISONED));
}

static size_t picture_bytes(const ws_tile *tile) {
    return tile->look == WS_LOOK_POINTS ? 0 : ws_round_up(4 * tile->width * tile->height, 16);
}

static bool set_up(ws_gallery *self, ws_view_state *state, const ws_dispatch *dispatch,
                   ws_error *error) {
    const ws_file_array *end = dispatch->arrays + dispatch->array_count;
    for (size_t place = 1; place <= WS_MOST_TILES; place++)
        for (const ws_file_array *array = dispatch->arrays; array < end; array++)
            if (array->place == place)
                self->tiles[self->count++] = ws_tile_make(array);
    for (const ws_file_array *array = self->count ? end : dispatch->arrays;
         array < end && self->count < WS_MOST_TILES; array++)
        if (is_usually_shown(dispatch, array))
            self->tiles[self->count++] = ws_tile_make(array);
    size_t size = 0;
    for (const ws_tile *tile = self->tiles; tile < self->tiles + self->count; tile++) {
        size += picture_bytes(tile) + ws_round_up(owner_of(dispatch, tile->array)->size, 16);
        self->largest_picture = WS_MAX(self->largest_picture, picture_bytes(tile));
    }
    uint8_t *next = state->memory = ws_allocate(size, 1, error);
    for (ws_tile *tile = self->tiles; next && tile < self->tiles + self->count; tile++) {
        tile->picture = next;
        tile->memory = next + picture_bytes(tile);
        next = tile->memory + ws_round_up(owner_of(dispatch, tile->array)->size, 16);
    }
    return next != NULL;
}

void ws_gallery_observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    ws_gallery *self = WS_STATE(ws_gallery, state->own);
    ws_job *job = playback->job;
    const ws_dispatch *dispatch = ws_job_dispatch(job);
    if (!state->memory && !set_up(self, state, dispatch, error))
        return;
    for (ws_tile *tile = self->tiles; tile < self->tiles + self->count; tile++) {
        const ws_buffer *buffer =
            ws_buffer_after(dispatch, tile->array, WS_MIN(playback->done, job->plan.run_length));
        if (playback->done == 0 &&
            buffer->start == WS_START_POISONED) // an animation starts with its input
            buffer = ws_buffer_after(dispatch, tile->array, 2);
        if (playback->done > 0 && buffer->is_constant)
            continue;
        if (!ws_runner_read(&job->runner, buffer->name, 0, buffer->size, tile->memory, error))
            return;
        ws_tile_paint(tile);
    }
}

// A long thin array is stretched, or it could not be seen.
static float aspect_of(const ws_tile *tile) {
    return tile->look == WS_LOOK_POINTS
               ? 1
               : ws_clamp((float)tile->width / (float)tile->height, 1.0f / 16, 24);
}

static ws_rect place_of(const ws_gallery *self, size_t index, size_t across, ws_rect area) {
    const size_t row = index / across;
    const float width = area.width / (float)across,
                height = area.height / (float)ws_divide_up(self->count, across);
    ws_rect slot = {area.x + (float)(index % across) * width, area.y + (float)row * height, width,
                    height};
    slot = ws_inset(slot, GAP, GAP / 2.0f);
    ws_cut_top(&slot, TITLE_HEIGHT);
    return ws_fit(slot, aspect_of(&self->tiles[index]));
}

// The number of tiles in a row that makes them largest.
static size_t best_arrangement(const ws_gallery *self, ws_rect area) {
    size_t best = 1;
    float best_size = 0;
    for (size_t across = 1; across <= self->count; across++) {
        float size = 0;
        for (size_t i = 0; i < self->count; i++) {
            const ws_rect place = place_of(self, i, across, area);
            size += sqrtf(fmaxf(place.width * place.height, 0));
        }
        best = size > best_size ? across : best;
        best_size = fmaxf(size, best_size);
    }
    return best;
}

static void draw_title(ws_canvas *canvas, const ws_tile *tile, ws_rect area) {
    const ws_file_array *array = tile->array;
    ws_label about = ws_format("%s", array->line->type ? array->line->type : "");
    for (size_t axis = 0; axis < array->rank; axis++)
        ws_label_append(&about, "[%zu]", array->shape[axis]);
    const ws_label range = tile->look == WS_LOOK_NUMBERS && tile->low[0] <= tile->high[0]
                               ? ws_format("%.4g to %.4g", tile->low[0], tile->high[0])
                               : (ws_label){""};
    ws_rect row = {area.x, area.y - TITLE_HEIGHT, fmaxf(area.width, 80), TITLE_HEIGHT};
    ws_draw_text_start(canvas, row, WS_LEFT, WS_STRONG, canvas->theme.text, array->line->name);
    ws_cut_left(&row, ws_text_width(canvas, WS_STRONG, array->line->name) + 8);
    const char *const parts[] = {about.text, range.text};
    for (size_t i = 0; i < WS_COUNT(parts); i++) { // part of a number would mislead
        const float width = ws_text_width(canvas, WS_MONO_SMALL, parts[i]);
        if (width <= row.width)
            ws_draw_text_in(canvas, row, i ? WS_RIGHT : WS_LEFT, WS_MONO_SMALL, canvas->theme.muted,
                            parts[i]);
        ws_cut_left(&row, width + 12);
    }
}

static void draw_points(ws_stage *stage, const ws_tile *tile, ws_rect area) {
    ws_canvas *canvas = stage->canvas;
    const ws_file_array *array = tile->array;
    const double side =
        1.2 * fmax(fmax(tile->high[0] - tile->low[0], tile->high[1] - tile->low[1]), 1e-30);
    const size_t step = (size_t)ws_divide_up(array->count, MOST_POINTS);
    const float radius =
        ws_clamp(0.16f * area.width / sqrtf((float)ws_divide_up(array->count, step)), 0.8f, 5);
    float nearest = 8;
    for (size_t item = 0; item < array->count; item += step) {
        const double x = (ws_item_number(array, tile->memory, item, 0) -
                          (tile->low[0] + tile->high[0]) / 2) /
                         side,
                     y = (ws_item_number(array, tile->memory, item, 1) -
                          (tile->low[1] + tile->high[1]) / 2) /
                         side;
        if (!(fabs(x) < 0.5 && fabs(y) < 0.5) || ws_is_poisoned(array, tile->memory, item))
            continue;
        const ws_point at = {ws_centre(area).x + (float)x * area.width,
                             ws_centre(area).y - (float)y * area.height};
        const float level = 0.3f + 0.7f * (float)item / (float)array->count;
        ws_draw_disc(canvas, at, radius,
                     ws_fade(ws_theme_map(&canvas->theme, WS_MAP_SEQUENTIAL, level), 0.85f));
        const float distance = hypotf(at.x - stage->pointer.x, at.y - stage->pointer.y);
        if (distance < nearest)
            stage->tooltip = ws_item_text(array, tile->memory, item);
        nearest = fminf(nearest, distance);
    }
}

static ws_colour_map map_of(const ws_tile *tile) {
    return tile->low[0] < 0 && tile->high[0] > 0 ? WS_MAP_DIVERGING : WS_MAP_SEQUENTIAL;
}

// Whether a submission's finished run has left a number that is visibly not its task's.
static bool is_wrong(const ws_playback *playback, const ws_tile *tile, size_t number) {
    const ws_file_array *array = tile->array;
    const uint8_t *expected = ws_expected_of(ws_job_dispatch(playback->job), array);
    const size_t item = number / array->number_count, part = number % array->number_count;
    if (!expected || playback->done < playback->job->plan.step_count ||
        ws_is_poisoned(array, expected, item))
        return false;
    const double right = ws_item_number(array, expected, item, part);
    const double allowed = array->numbers[part].element.kind == WS_FLOAT
                               ? 1e-3 * fmax(fabs(right), tile->high[0] - tile->low[0])
                               : array->line->format != NULL;
    return !(fabs(ws_item_number(array, tile->memory, item, part) - right) <= allowed);
}

// Returns whether there are any.
static bool frame_wrong_cells(ws_stage *stage, const ws_tile *tile, ws_rect area) {
    enum { MOST_FRAMES = 1 << 13 };
    const float width = area.width / (float)tile->width, height = area.height / (float)tile->height;
    size_t count = 0;
    for (size_t row = 0; ws_job_dispatch(stage->playback->job)->expected && row < tile->height;
         row++) {
        for (size_t column = 0; column < tile->width && count < MOST_FRAMES; column++) {
            const size_t number = ws_tile_number(tile, row, column);
            if (number == SIZE_MAX || !is_wrong(stage->playback, tile, number))
                continue;
            ws_draw_frame(stage->canvas,
                          (ws_rect){area.x + (float)column * width, area.y + (float)row * height,
                                    width, height},
                          2, stage->canvas->theme.bad);
            count++;
        }
    }
    return count > 0;
}

ws_heatmap ws_tile_heatmap(const ws_tile *tile, GLuint buffer) {
    const double reach = fmax(-tile->low[0], tile->high[0]);
    const double low = map_of(tile) == WS_MAP_DIVERGING ? -reach : tile->low[0];
    const double high = map_of(tile) == WS_MAP_DIVERGING ? reach : tile->high[0];
    return (ws_heatmap){buffer,
                        tile->width,
                        tile->height,
                        .map = map_of(tile),
                        (float)low,
                        (float)(high > low ? high : low + fmax(fabs(low), 1)),
                        .as_colours = tile->look == WS_LOOK_COLOURS};
}

static void draw_cells(ws_stage *stage, const ws_tile *tile, ws_rect area, GLuint buffer) {
    ws_heatmap cells = ws_tile_heatmap(tile, buffer);
    cells.with_numbers = tile->look == WS_LOOK_NUMBERS;
    ws_gl_buffer_write(stage->canvas->gl, buffer, 0, picture_bytes(tile), tile->picture);
    ws_draw_heatmap(stage->canvas, area, &cells);
    size_t row = 0, column = 0;
    if (!ws_matrix_hover(&(ws_drawn_matrix){"", area, tile->height, tile->width}, stage->pointer,
                         &row, &column))
        return;
    const size_t number = ws_tile_number(tile, row, column);
    if (number != SIZE_MAX)
        stage->tooltip =
            ws_item_text(tile->array, tile->memory, number / tile->array->number_count);
    if (number != SIZE_MAX && is_wrong(stage->playback, tile, number))
        ws_label_append(
            &stage->tooltip, ", but the task has %s",
            ws_item_text(tile->array,
                         ws_expected_of(ws_job_dispatch(stage->playback->job), tile->array),
                         number / tile->array->number_count)
                .text);
}

static void draw(ws_stage *stage) {
    ws_canvas *canvas = stage->canvas;
    const ws_gallery *self = WS_STATE(ws_gallery, stage->state->own);
    const GLuint buffer = ws_view_buffer(stage->state, 0, self->largest_picture + 16,
                                         "an array's picture", stage->failure);
    const size_t across = best_arrangement(self, stage->area);
    bool has_map[WS_MAP_COUNT] = {false}, has_points = false, has_wrong = false;
    for (size_t i = 0; buffer && i < self->count; i++) {
        const ws_tile *tile = &self->tiles[i];
        const ws_rect area = ws_canvas_snap(canvas, place_of(self, i, across, stage->area));
        ws_draw_backdrop(canvas, area, canvas->theme.surface);
        ws_draw_frame(canvas, area, 1, canvas->theme.rule);
        draw_title(canvas, tile, area);
        if (tile->look == WS_LOOK_POINTS)
            draw_points(stage, tile, area);
        else
            draw_cells(stage, tile, area, buffer);
        has_wrong |= tile->look != WS_LOOK_POINTS && frame_wrong_cells(stage, tile, area);
        has_map[map_of(tile)] |= tile->look == WS_LOOK_NUMBERS;
        has_points |= tile->look == WS_LOOK_POINTS;
    }
    if (has_map[WS_MAP_SEQUENTIAL])
        ws_legend_map(&stage->legend, WS_MAP_SEQUENTIAL, "value", "low", "high");
    if (has_map[WS_MAP_DIVERGING])
        ws_legend_map(&stage->legend, WS_MAP_DIVERGING, "value", "negative", "positive");
    if (has_wrong)
        ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, canvas->theme.bad, "wrong");
    if (has_points)
        ws_legend_note(&stage->legend, "A point is an element's x and y, coloured by its index.");
    ws_legend_note(&stage->legend, self->count ? "Point at an element for its value."
                                               : "The kernel has no arrays.");
}

const ws_view ws_file_view = {.name = "arrays",
                              .key = 1,
                              .state = WS_STATE_OF(ws_gallery),
                              .observe = ws_gallery_observe,
                              .draw = draw};
