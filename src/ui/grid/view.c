// A dispatch, from its trace: the groups and their elements above, one lane's global index in the
// middle, and one warp over time below.
#include "ui/grid/parts.h"

// A lane that goes out of bounds, or else the last before the spare ones. Failing both it is one a
// little way in, since a sum with 0 in it explains less.
static uint32_t telling_lane(const ws_grid *grid) {
    const ws_lane_record *records = ws_census_group(grid->census, grid->focus.group);
    const uint32_t first = grid->focus.warp * grid->warp_size,
                   end = WS_MIN(first + grid->warp_size, grid->pass->lanes);
    uint32_t telling = WS_MIN(first + 5, end - 1);
    for (uint32_t lane = first; records && lane < end; lane++) {
        if (records[lane].use == WS_LANE_OUTSIDE)
            return lane;
        if (lane > first && records[lane].use == WS_LANE_SPARE &&
            records[lane - 1].use == WS_LANE_BUSY)
            telling = lane - 1;
    }
    return telling;
}

static ws_label extents_label(const ws_grid *grid, const uint32_t extents[3]) {
    ws_label label = {""};
    for (size_t axis = 0; axis < grid->dimensions; axis++)
        ws_label_add_item(&label, " × ", "%s", ws_format_count(extents[axis]).text);
    return label;
}

// Takes the largest type and the most words that fit beside the count of spare lanes.
static void draw_headline(const ws_grid *grid, ws_rect row) {
    ws_canvas *canvas = grid->canvas;
    const ws_traced_pass *pass = grid->pass;
    const ws_census *census = grid->census;
    const char *bound = pass->kept_count < pass->group_count ? "≥ " : "";
    const ws_label tally =
        census->outside
            ? ws_format("%s%s out of bounds", bound, ws_format_count(census->outside).text)
        : census->spare ? ws_format("%s%s spare", bound, ws_format_count(census->spare).text)
                        : (ws_label){""};
    const ws_label shape = ws_format("%s %s of %s", extents_label(grid, pass->groups).text,
                                     pass->group_count == 1 ? "group" : "groups",
                                     extents_label(grid, pass->group_size).text);
    const ws_label whole = ws_format(
        "%s = %s %ss", shape.text, ws_format_count((uint64_t)pass->group_count * pass->lanes).text,
        ws_item_noun(pass));
    const struct {
        ws_style style;
        const char *text;
    } ways[] = {{WS_TITLE, whole.text},
                {WS_STRONG, whole.text},
                {WS_STRONG, shape.text},
                {WS_SMALL, shape.text}};
    size_t way = row.height < 24;
    while (way + 1 < WS_COUNT(ways) && ws_text_width(canvas, ways[way].style, ways[way].text) + 16 +
                                               ws_text_width(canvas, ways[way].style, tally.text) >
                                           row.width)
        way++;
    const ws_style style = ways[way].style;
    ws_draw_text_in(canvas, ws_cut_right(&row, ws_text_width(canvas, style, tally.text) + 1),
                    WS_RIGHT, style, census->outside ? grid->theme->bad : grid->theme->accent,
                    tally.text);
    ws_draw_text_in(canvas, row, WS_LEFT, style, grid->theme->text, ways[way].text);
}

static void draw_legend(const ws_grid *grid, const ws_grid_map *map) {
    ws_legend *legend = &grid->stage->legend;
    const ws_theme *theme = grid->theme;
    const ws_playback *playback = grid->stage->playback;
    const ws_traced_pass *pass = grid->pass;
    const bool is_partial = pass->kept_count < pass->group_count;
    ws_legend_map(legend, WS_MAP_SEQUENTIAL, "lane", "0", ws_format("%u", pass->lanes - 1).text);
    if (grid->census->spare)
        ws_legend_entry(legend, WS_SWATCH_BLOCK, theme->accent, "spare");
    if (grid->census->outside)
        ws_legend_entry(legend, WS_SWATCH_BLOCK, theme->bad, "out of bounds");
    if (map->overview.count)
        ws_legend_entry(legend, WS_SWATCH_BLOCK, theme->faint, "full group");
    ws_legend_entry(legend, WS_SWATCH_LINE, theme->text, "chosen");
    ws_legend_entry(legend, WS_SWATCH_BLOCK, theme->hit, "active");
    ws_legend_entry(legend, WS_SWATCH_BLOCK, theme->rule,
                    is_partial ? "idle, or not traced" : "idle");
    ws_label note = {""};
    if (!playback->is_trace_exact)
        ws_label_add_item(&note, "; ", "traced at %s", ws_size_label(playback->traced_size).text);
    if (is_partial)
        ws_label_add_item(&note, "; ", "the trace has %s of %s groups",
                          ws_format_count(pass->kept_count).text,
                          ws_format_count(pass->group_count).text);
    if (playback->trace->is_cut_short || playback->trace->is_truncated)
        ws_label_add_item(&note, "; ", "the trace stops early");
    ws_legend_note(legend, "%s",
                   note.text[0] || grid->stage->area.width < 800
                       ? note.text
                       : "point at a lane; click to follow its warp");
}

static void draw(ws_stage *stage) {
    const ws_warp_trace *warp = stage->playback->warp;
    if (!warp || warp->trace->pass_count == 0) {
        ws_error_set(stage->failure, WS_ERROR_ARGUMENT,
                     "At this size no kernel runs, so there is no grid to show.");
        return;
    }
    const ws_traced_pass *pass = ws_warp_pass_after(warp, stage->playback->warp_steps_done);
    ws_grid grid = {stage,
                    stage->canvas,
                    &stage->canvas->theme,
                    pass,
                    ws_census_of(stage->state, pass, stage->failure),
                    warp->trace->warp,
                    .dimensions = 1};
    if (!grid.census)
        return;
    for (uint32_t axis = 1; axis < 3; axis++)
        if (pass->groups[axis] > 1 || pass->group_size[axis] > 1)
            grid.dimensions = axis + 1;
    const ws_focus focus = ws_warp_focus_in(warp, pass);
    grid.group = focus.group;
    grid.focus = (ws_focus){true, focus.group, .warp = focus.warp};
    grid.lane = telling_lane(&grid);

    ws_rect area = stage->area;
    const float gap = area.height < 300 ? 3 : 8, sum_height = ws_grid_sum_height(&grid, area);
    draw_headline(&grid, ws_cut_top(&area, area.height < 300 ? 18 : 32));
    // A kernel of a few instructions needs few rows, and leaves the rest to its groups.
    const bool is_short =
        pass->instruction_count <= 4 * pass->kept_count * ws_divide_up(pass->lanes, grid.warp_size);
    const float share = is_short && area.height >= 400 ? 0.64f : 0.56f;
    const ws_grid_map map = ws_grid_lay_out(
        &grid, ws_cut_top(&area, floorf(share * fmaxf(area.height - sum_height, 0))));
    const float sum_top = ws_cut_top(&area, sum_height + 2 * gap).y + gap;
    ws_cut_bottom(&area, gap / 2);
    if (ws_grid_point_at_map(&grid, &map))
        stage->pointed = (ws_focus){true, ws_nearest_kept_group(pass, grid.group),
                                    .warp = grid.lane / grid.warp_size};
    else
        ws_grid_point_at_warp(&grid, area);
    ws_grid_draw_array(&grid, &map);
    ws_grid_draw_link(&grid, &map);
    ws_grid_draw_groups(&grid, &map);
    ws_grid_draw_sum(&grid, stage->area, sum_top);
    ws_grid_draw_warp(&grid, area);
    draw_legend(&grid, &map);
}

const ws_view ws_grid_view = {
    .name = "grid", .key = 9, .state = WS_STATE_OF(ws_census), .follows_warp = true, .draw = draw};
