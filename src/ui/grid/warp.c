// The chosen warp over time: a row for each instruction, lit where a lane takes part.
#include "ui/grid/parts.h"

enum { HEAD = 20, LABEL = 16, TALLEST_ROW = 32, THINNEST_ROW = 6, TALLY = 32, LINE_NUMBER = 32 };

static uint32_t first_lane(const ws_grid *grid) {
    return grid->focus.warp * grid->warp_size;
}

// The row of lanes that heads the columns.
static ws_lattice columns_in(const ws_grid *grid, ws_rect area) {
    const uint32_t count = WS_MIN(grid->warp_size, grid->pass->lanes - first_lane(grid));
    const float scale = grid->canvas->scale;
    const float share =
        fminf((area.width > 800 ? 0.59f : 0.5f) * area.width / (float)count, TALLEST_ROW) * scale;
    const float width = (share >= 3 ? floorf(share) : share) / scale;
    return (ws_lattice){count,
                        count,
                        1,
                        1,
                        .corner = {ws_right(area) - TALLY - width * (float)count, area.y},
                        .pitch = {width, fminf(area.height, HEAD - 2)}};
}

void ws_grid_point_at_warp(ws_grid *grid, ws_rect area) {
    ws_lattice columns = columns_in(grid, area);
    columns.pitch.y = area.height;
    const uint32_t column = ws_lattice_at(&columns, grid->stage->pointer);
    if (column < columns.count)
        grid->lane = first_lane(grid) + column;
}

// The text is the expanded one, in which a #line says where each stretch comes from.
static ws_label source_line(const ws_source *source, uint32_t wanted) {
    uint32_t number = 0;
    for (const char *text = source->text.chars; *text; text += *text == '\n') {
        if (ws_starts_with(text, "#line ")) {
            number = (uint32_t)strtoul(text + 6, NULL, 10);
        } else if (number++ == wanted) {
            text += strspn(text, " \t");
            return ws_format("%.*s", (int)strcspn(text, "\r\n"), text);
        }
        text += strcspn(text, "\n");
    }
    return (ws_label){""};
}

static ws_label deed_of(ws_warp_step step) {
    const ws_label label = ws_warp_step_label(step);
    return ws_format("%s", strchr(label.text, ':') + 2); // what follows "Line 19: "
}

static uint32_t line_of(ws_warp_step step) {
    return ws_site_of(step.pass, ws_warp_step_access(step))->line;
}

// A few short lines, as a lecture's kernel has, are set large enough for the back of a hall.
static ws_style source_style(const ws_grid *grid, const ws_warp_step *steps, size_t count,
                             float width, float pitch) {
    bool is_large = pitch >= ws_style_size(WS_FIGURE) + 2;
    for (size_t i = 0; is_large && i < count; i++) {
        const ws_label code = source_line(&grid->pass->kernel->source, line_of(steps[i]));
        is_large = ws_text_width(grid->canvas, WS_FIGURE, code.text) +
                       ws_text_width(grid->canvas, WS_SMALL, deed_of(steps[i]).text) + LINE_NUMBER +
                       24 <=
                   width;
    }
    return is_large ? WS_FIGURE : width >= 300 ? WS_MONO : WS_MONO_SMALL;
}

static void draw_label(const ws_grid *grid, ws_warp_step step, ws_rect room, ws_style style,
                       ws_colour colour) {
    ws_canvas *canvas = grid->canvas;
    const uint32_t line = line_of(step);
    const ws_label label = deed_of(step);
    const char *deed = label.text;
    const bool is_small = style == WS_MONO_SMALL;
    ws_draw_text_start(canvas, ws_cut_left(&room, is_small ? LINE_NUMBER - 4 : LINE_NUMBER),
                       WS_RIGHT, is_small ? WS_MONO_SMALL : WS_MONO, ws_fade(colour, 0.7f),
                       ws_format("%u", ws_source_line(line)).text);
    room = ws_inset(room, 8, 0);
    const ws_label code = source_line(&step.pass->kernel->source, line);
    // Where only one of the two fits, it is the source, unless too little of that would be left.
    const float deed_width = ws_text_width(canvas, WS_SMALL, deed) + 8,
                code_width = ws_text_width(canvas, style, code.text);
    const bool has_code = room.width >= fminf(code_width, 144);
    if (!has_code)
        ws_draw_text_start(canvas, room, WS_LEFT, WS_SMALL, colour, deed);
    else if (room.width - deed_width >= fminf(code_width, 144))
        ws_draw_text_in(canvas, ws_cut_right(&room, deed_width), WS_RIGHT, WS_SMALL,
                        ws_fade(colour, 0.8f), deed);
    if (has_code)
        ws_draw_text_start(canvas, room, WS_LEFT, style, colour, code.text);
}

static void draw_row(const ws_grid *grid, ws_warp_step step, const ws_lattice *cells,
                     bool has_run) {
    if (!has_run) {
        ws_lattice_fill(grid->canvas, cells, 0, cells->count, grid->theme->surface);
        return;
    }
    const ws_access *accesses = ws_warp_step_access(step);
    const ws_colour colour =
        accesses->is_outside && !accesses->is_allowed ? grid->theme->bad : grid->theme->hit;
    ws_lattice_fill(grid->canvas, cells, 0, cells->count, grid->theme->rule);
    for (uint32_t i = 0; i < step.instruction->count; i++)
        ws_lattice_fill(grid->canvas, cells,
                        accesses[i].item % grid->pass->lanes - first_lane(grid), 1, colour);
}

// How many lanes take part, at the end of the row.
static void draw_tally(const ws_grid *grid, ws_warp_step step, ws_rect row, ws_style source,
                       ws_colour colour) {
    ws_draw_text_in(grid->canvas, ws_cut_right(&row, TALLY), WS_RIGHT,
                    source == WS_FIGURE && grid->warp_size < 100 ? WS_TITLE : WS_MONO, colour,
                    ws_format("%u", step.instruction->count).text);
}

// `done` of the `count` steps have run. Rows grow thin before they scroll, since the shape of a
// whole loop says more than its labels do.
static void draw_rows(const ws_grid *grid, const ws_warp_step *steps, size_t count, size_t done,
                      ws_lattice cells, ws_rect area) {
    ws_canvas *canvas = grid->canvas;
    const ws_theme *theme = grid->theme;
    const float pitch =
        floorf(ws_clamp(area.height / (float)count, THINNEST_ROW, TALLEST_ROW) * canvas->scale) /
        canvas->scale;
    if (pitch <= 0 || area.height < LABEL)
        return;
    const size_t shown = WS_MIN(count, (size_t)(area.height / pitch + 0.01f)),
                 first = done - WS_MIN(done, shown);
    const float least = area.y + LABEL / 2.0f, most = ws_bottom(area) - LABEL / 2.0f;
    const float now = ws_clamp(area.y + ((float)(done - first) - 0.5f) * pitch, least, most);
    const ws_style style = source_style(grid, steps, count, cells.corner.x - area.x, pitch);
    float free_from = least;
    const ws_site *labelled = NULL;
    cells.pitch.y = pitch;
    for (size_t i = first; i < first + shown; i++) {
        cells.corner.y = area.y + (float)(i - first) * pitch;
        draw_row(grid, steps[i], &cells, i < done);
        const bool is_now = i + 1 == done;
        const float y = is_now ? now : cells.corner.y + pitch / 2, apart = LABEL - 3;
        const ws_site *site = ws_site_of(grid->pass, ws_warp_step_access(steps[i]));
        const bool has_room =
            y >= free_from - 2 && y <= most + 2 && (done == 0 || fabsf(y - now) >= apart);
        if (!is_now && (!has_room || (pitch < apart && site == labelled)))
            continue;
        free_from = y + apart + 2;
        labelled = site;
        const ws_colour colour = is_now ? theme->text : ws_fade(theme->muted, i < done ? 1 : 0.7f);
        const float height = style == WS_FIGURE ? pitch - 2 : LABEL;
        ws_rect row = {area.x, y - height / 2 - 1, area.width, height};
        if (is_now)
            ws_draw_block(canvas, (ws_rect){row.x, row.y, 3, row.height}, 0, theme->text);
        draw_label(grid, steps[i], ws_cut_left(&row, cells.corner.x - row.x), style, colour);
        if (i < done)
            draw_tally(grid, steps[i], row, style, colour);
    }
}

// Names the warp, and says whether it has diverged at the step that ran last, if there is one.
static void draw_title(const ws_grid *grid, const ws_warp_step *now, uint32_t lanes, ws_rect room) {
    ws_canvas *canvas = grid->canvas;
    // A step out of bounds has only the lanes that are at fault, so its count says nothing.
    const bool has_diverged =
        now && now->instruction->count < lanes && !ws_warp_step_access(*now)->is_outside;
    const ws_label group = ws_group_name(grid->pass, grid->focus.group);
    const char *const state = has_diverged ? "diverges" : "over time";
    const ws_label whole = ws_format("Warp %u of group %s %s", grid->focus.warp, group.text, state),
                   brief = ws_format("Warp %u %s", grid->focus.warp, state);
    const ws_style style = room.width >= 400 ? WS_TITLE : WS_STRONG;
    const ws_label title = ws_text_width(canvas, style, whole.text) <= room.width ? whole
                           : ws_text_width(canvas, style, brief.text) <= room.width
                               ? brief
                               : ws_format("Warp %u", grid->focus.warp);
    ws_draw_text_in(canvas, room, WS_LEFT, style, grid->theme->text, title.text);
}

void ws_grid_draw_warp(const ws_grid *grid, ws_rect area) {
    ws_canvas *canvas = grid->canvas;
    const ws_playback *playback = grid->stage->playback;
    const ws_warp_trace *warp = playback->warp;
    const ws_lattice columns = columns_in(grid, area);
    const ws_lane_record *records = ws_census_group(grid->census, grid->focus.group);
    for (uint32_t i = 0, lane = first_lane(grid); records && i < columns.count; i++, lane++)
        ws_grid_draw_lane(grid, &columns, i, lane, records[lane].use);
    if (grid->group == grid->focus.group && grid->lane >= first_lane(grid) &&
        grid->lane < first_lane(grid) + columns.count)
        ws_lattice_outline(canvas, &columns, grid->lane - first_lane(grid), 1, 2,
                           grid->theme->text);

    ws_rect head = ws_cut_top(&area, HEAD);
    head.width = fmaxf(columns.corner.x - head.x - 8, 0);
    size_t first = 0, count = 0;
    for (size_t i = 0; i < warp->count; i++) {
        first += warp->steps[i].pass < grid->pass;
        count += warp->steps[i].pass == grid->pass;
    }
    const size_t done = playback->warp_steps_done - WS_MIN(first, playback->warp_steps_done);
    draw_title(grid, done > 0 ? &warp->steps[first + done - 1] : NULL, columns.count, head);
    ws_cut_top(&area, head.width >= 400 ? 6 : 2);
    if (count > 0)
        draw_rows(grid, warp->steps + first, count, done, columns, area);
    else
        ws_draw_text_in(canvas, ws_cut_top(&area, 24), WS_MIDDLE, WS_BODY, grid->theme->muted,
                        "No lane of this warp touches memory.");
}
