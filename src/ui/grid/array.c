// The array's elements, each in the colour of the lane that takes it, and joined to that lane.
#include "ui/grid/parts.h"

enum { MOST_THREADS = 1024 };

static ws_point place_of(const ws_grid *grid, const ws_grid_map *map, uint32_t element) {
    const ws_census *census = grid->census;
    const uint32_t row = element / census->columns, column = element % census->columns;
    const ws_lattice *bins = &map->bins;
    const float step = (float)census->step;
    return (ws_point){bins->corner.x + ((float)column + 0.5f) / step * bins->pitch.x - 0.5f,
                      census->rows > 1
                          ? bins->corner.y + ((float)row + 0.5f) / step * bins->pitch.y - 0.5f
                          : bins->corner.y};
}

static ws_point thread_start(const ws_grid *grid, const ws_grid_map *map, uint32_t group,
                             uint32_t lane) {
    const ws_rect card =
        ws_inset(ws_lattice_cell(&map->cards, map->overview.count ? 0 : group), 6, 2);
    return (ws_point){card.x + card.width * ((float)lane + 0.5f) / (float)grid->pass->lanes,
                      ws_bottom(card)};
}

// A thread for each lane, from the foot of its card down to its first element.
static void draw_threads(const ws_grid *grid, const ws_grid_map *map, uint32_t group) {
    const ws_lane_record *records = ws_census_group(grid->census, group);
    for (uint32_t lane = 0; records && lane < grid->pass->lanes; lane++)
        if (records[lane].element != UINT32_MAX)
            ws_draw_line(grid->canvas, thread_start(grid, map, group, lane),
                         place_of(grid, map, records[lane].element), 1,
                         ws_fade(ws_grid_lane_colour(grid, lane, WS_LANE_BUSY),
                                 group == grid->group ? 0.9f : 0.55f));
}

static void draw_title(const ws_grid *grid, const ws_grid_map *map) {
    const ws_census *census = grid->census;
    const char *name = grid->pass->kernel->copy.arrays[census->array].name;
    ws_rect row = map->array_title;
    if (census->rows > 1) {
        ws_draw_text_start(grid->canvas, row, WS_MIDDLE, WS_MONO, grid->theme->muted,
                           ws_format("%s: %u × %u", name, census->columns, census->rows).text);
        return;
    }
    const ws_label title =
        ws_format("%s: %s", name, ws_counted(census->columns, "element", "elements").text);
    const float width = map->bins.pitch.x * (float)map->bins.count;
    row = ws_inset(row, fmaxf(row.width - fmaxf(width, 360), 0) / 2, 0);
    if (map->beyond)
        ws_draw_text_in(grid->canvas, ws_cut_right(&row, 104), WS_RIGHT, WS_MONO,
                        census->outside ? grid->theme->bad : grid->theme->accent, "past the end");
    ws_draw_text_start(grid->canvas, row, WS_LEFT, WS_MONO, grid->theme->muted, title.text);
}

void ws_grid_draw_array(const ws_grid *grid, const ws_grid_map *map) {
    const ws_census *census = grid->census;
    const ws_traced_pass *pass = grid->pass;
    if (map->bins.count == 0)
        return;
    const uint32_t count = map->bins.count - map->beyond;
    ws_lattice_fill(grid->canvas, &map->bins, 0, count, grid->theme->rule);
    for (uint32_t bin = 0; bin < count; bin++) {
        const uint32_t item = census->takers[bin] - 1;
        // A matrix has no threads, so there it is strength of colour that shows the group's share.
        const bool is_dim = census->rows > 1 && item / pass->lanes != grid->group;
        if (census->takers[bin])
            ws_lattice_fill(grid->canvas, &map->bins, bin, 1,
                            ws_fade(ws_grid_lane_colour(grid, item % pass->lanes, WS_LANE_BUSY),
                                    is_dim ? 0.35f : 1));
    }
    ws_lattice_fill(grid->canvas, &map->bins, count, map->beyond,
                    ws_fade(census->outside ? grid->theme->bad : grid->theme->accent, 0.3f));
    draw_title(grid, map);
    if (census->rows > 1)
        return;
    const bool joins_all = !map->overview.count && map->cards.columns == map->cards.count &&
                           pass->group_count * pass->lanes <= MOST_THREADS;
    for (uint32_t group = 0; joins_all && group < pass->group_count; group++)
        if (group != grid->group)
            draw_threads(grid, map, group);
    draw_threads(grid, map, grid->group);
}

void ws_grid_draw_link(const ws_grid *grid, const ws_grid_map *map) {
    ws_canvas *canvas = grid->canvas;
    const ws_theme *theme = grid->theme;
    const ws_lane_record *records = ws_census_group(grid->census, grid->group);
    if (!records || map->bins.count == 0 || records[grid->lane].element == UINT32_MAX)
        return;
    const ws_lattice lanes = ws_grid_lanes_of(map, grid->group);
    const ws_point to = place_of(grid, map, records[grid->lane].element),
                   from = grid->census->rows > 1 ? ws_centre(ws_lattice_cell(&lanes, grid->lane))
                                                 : thread_start(grid, map, grid->group, grid->lane);
    ws_draw_line(canvas, from, to, 4, ws_fade(theme->ground, 0.7f));
    ws_draw_line(canvas, from, to, 2, theme->text);
    ws_draw_disc(canvas, to, 5, theme->ground);
    ws_draw_disc(canvas, to, 3.5f, theme->text);
}
