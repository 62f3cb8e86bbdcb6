// The dispatch as work groups, each with its warps and lanes.
#include "ui/grid/parts.h"

static ws_rect inside_of(const ws_grid *grid, const ws_lattice *cells, uint32_t index) {
    const float gap = ws_lattice_seam(fminf(cells->pitch.x, cells->pitch.y));
    const ws_rect cell = ws_canvas_snap(grid->canvas, ws_lattice_cell(cells, index));
    return (ws_rect){cell.x, cell.y, cell.width - gap, cell.height - gap};
}

// A spare lane is hollow, so that it does not depend on its colour to stand out.
static void draw_hollow(const ws_grid *grid, const ws_lattice *cells, uint32_t index) {
    const float edge = fminf(cells->pitch.x, cells->pitch.y);
    ws_draw_outline(grid->canvas, ws_canvas_snap(grid->canvas, inside_of(grid, cells, index)),
                    ws_lattice_seam(edge), edge >= 20 ? 1.5f : 1, grid->theme->accent);
}

void ws_grid_draw_lane(const ws_grid *grid, const ws_lattice *cells, uint32_t index, uint32_t lane,
                       ws_lane_use use) {
    ws_canvas *canvas = grid->canvas;
    const ws_colour colour = ws_grid_lane_colour(grid, lane, use);
    const float edge = fminf(cells->pitch.x, cells->pitch.y);
    const bool is_hollow = use == WS_LANE_SPARE && edge >= 7;
    if (is_hollow)
        draw_hollow(grid, cells, index);
    else
        ws_lattice_fill(canvas, cells, index, 1, colour);
    const ws_label widest = ws_format("%u", lane - index + cells->count - 1);
    if (edge < 14 || cells->pitch.x - 3 < ws_text_width(canvas, WS_MONO_SMALL, widest.text))
        return;
    const bool is_roomy = edge >= 24 && edge - 8 >= ws_text_width(canvas, WS_MONO, widest.text);
    ws_draw_text(canvas, ws_centre(inside_of(grid, cells, index)), WS_MIDDLE,
                 is_roomy ? WS_MONO : WS_MONO_SMALL, is_hollow ? colour : ws_ink_on(colour),
                 ws_format("%u", lane).text);
}

// The borders cut into the thin walls of the spare lanes, so those are drawn again.
static void part_warps(const ws_grid *grid, const ws_lattice *lanes,
                       const ws_lane_record *records) {
    for (uint32_t first = 0; first < lanes->count; first += grid->warp_size)
        ws_lattice_outline(grid->canvas, lanes, first, grid->warp_size, 3, grid->theme->surface);
    for (uint32_t lane = 0; records && lane < lanes->count; lane++)
        if (records[lane].use == WS_LANE_SPARE)
            draw_hollow(grid, lanes, lane);
}

static void draw_card(const ws_grid *grid, const ws_grid_map *map, uint32_t group) {
    ws_canvas *canvas = grid->canvas;
    const ws_traced_pass *pass = grid->pass;
    const ws_lane_record *records = ws_census_group(grid->census, group);
    const ws_lattice lanes = ws_grid_lanes_of(map, group);
    const float margin = map->titles ? 3 : 1;
    ws_rect card = ws_inset(ws_lattice_cell(&map->cards, map->overview.count ? 0 : group), margin,
                            map->titles ? 2 : 1);
    ws_draw_block(canvas, card, 2 * margin, grid->theme->surface);
    if (map->titles)
        ws_draw_text_in(canvas, ws_cut_top(&card, WS_GROUP_TITLE), WS_MIDDLE, WS_STRONG,
                        group == grid->group ? grid->theme->text : grid->theme->muted,
                        ws_format("group %s", ws_group_name(pass, group).text).text);
    for (uint32_t lane = 0; lane < pass->lanes; lane++)
        ws_grid_draw_lane(grid, &lanes, lane, lane, records ? records[lane].use : WS_LANE_UNTRACED);
    for (uint32_t first = 0, warp = 0; first < pass->lanes; first += grid->warp_size, warp++) {
        const ws_rect cell = ws_lattice_cell(&lanes, first);
        const bool is_chosen = group == grid->focus.group && warp == grid->focus.warp;
        if (map->titles == WS_TITLES_WARPS)
            ws_draw_text(canvas, (ws_point){cell.x, cell.y - 10}, WS_LEFT, WS_SMALL,
                         is_chosen ? grid->theme->text : grid->theme->muted,
                         ws_format("warp %u", warp).text);
    }
    // Where a slab has several warps, no gap parts them.
    if (lanes.columns * lanes.rows > grid->warp_size && lanes.pitch.x >= 7)
        part_warps(grid, &lanes, records);
    if (group == grid->focus.group)
        ws_lattice_outline(canvas, &lanes, grid->focus.warp * grid->warp_size, grid->warp_size,
                           lanes.pitch.x >= 7 ? 2 : 1, grid->theme->text);
}

static void draw_overview(const ws_grid *grid, const ws_grid_map *map) {
    ws_canvas *canvas = grid->canvas;
    const ws_traced_pass *pass = grid->pass;
    const ws_lane_use *uses = grid->census->groups;
    ws_lattice_fill(canvas, &map->overview, 0, pass->group_count, grid->theme->rule);
    for (size_t first = 0, end = 1; end <= pass->kept_count; end++) {
        if (end < pass->kept_count && uses[end] == uses[first] &&
            pass->kept_groups[end] == pass->kept_groups[end - 1] + 1)
            continue;
        ws_lattice_fill(canvas, &map->overview, pass->kept_groups[first], (uint32_t)(end - first),
                        uses[first] == WS_LANE_BUSY ? grid->theme->faint
                                                    : ws_grid_lane_colour(grid, 0, uses[first]));
        first = end;
    }
    const ws_rect cell = ws_lattice_cell(&map->overview, grid->group),
                  card = ws_inset(ws_lattice_cell(&map->cards, 0), 3, 3);
    const ws_colour beam = ws_fade(grid->theme->text, 0.4f);
    ws_draw_line(canvas, (ws_point){ws_right(cell), cell.y}, (ws_point){card.x, card.y}, 1, beam);
    ws_draw_line(canvas, (ws_point){ws_right(cell), ws_bottom(cell)},
                 (ws_point){card.x, ws_bottom(card)}, 1, beam);
    ws_lattice_outline(canvas, &map->overview, grid->group, 1, 2, grid->theme->text);
}

void ws_grid_draw_groups(const ws_grid *grid, const ws_grid_map *map) {
    if (map->overview.count)
        draw_overview(grid, map);
    for (uint32_t i = 0; i < map->cards.count; i++)
        draw_card(grid, map, map->overview.count ? grid->group : i);
    const ws_lattice lanes = ws_grid_lanes_of(map, grid->group);
    if (lanes.pitch.x >= 20)
        ws_lattice_outline(grid->canvas, &lanes, grid->lane, 1, 6, grid->theme->ground);
    ws_lattice_outline(grid->canvas, &lanes, grid->lane, 1, lanes.pitch.x >= 12 ? 3 : 2,
                       grid->theme->text);
}
