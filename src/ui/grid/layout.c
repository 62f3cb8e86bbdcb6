// Finds room for the groups and the array, with lanes as large as they can be.
#include "ui/grid/parts.h"

enum { LARGEST_LANE = 40, LEAST_LANE = 4, ARRAY_TITLE = 20, GAP = 16 };

static const uint32_t one_group[3] = {1, 1, 1};

static float whole_pixels(const ws_grid *grid, float length) {
    const float pixels = length * grid->canvas->scale;
    return pixels >= 3 ? floorf(pixels) / grid->canvas->scale : fmaxf(length, 0);
}

static void centre(const ws_grid *grid, ws_lattice *lattice, ws_rect room) {
    const ws_point span = ws_lattice_span(lattice);
    const ws_rect place =
        ws_canvas_snap(grid->canvas, ws_inset(room, (room.width - span.x * lattice->pitch.x) / 2,
                                              (room.height - span.y * lattice->pitch.y) / 2));
    lattice->corner = (ws_point){place.x, place.y};
}

// A later shape must be clearly better, since the earlier ones keep a warp or a grid in one row.
static void fit_cards(const ws_grid *grid, ws_grid_map *map, const uint32_t groups[3],
                      ws_rect room) {
    const ws_traced_pass *pass = grid->pass;
    ws_lattice cards[WS_MOST_SHAPES], lanes[WS_MOST_SHAPES];
    const size_t card_shapes = ws_lattice_shapes(groups, 0, cards),
                 lane_shapes = ws_lattice_shapes(pass->group_size, grid->warp_size, lanes);
    const ws_label title = ws_format("group %s", ws_group_name(pass, pass->group_count - 1).text);
    const float margin = map->titles ? 8 : 3, top = map->titles ? WS_GROUP_TITLE + 4 : margin,
                least = map->titles ? ws_text_width(grid->canvas, WS_STRONG, title.text) + 4 : 0,
                headroom = map->titles == WS_TITLES_WARPS ? WS_WARP_TITLE : 0;
    float best = -1;
    for (size_t i = 0; i < card_shapes * lane_shapes; i++) {
        const ws_lattice *card = &cards[i / lane_shapes], *lane = &lanes[i % lane_shapes];
        const ws_point outer = ws_lattice_span(card), inner = ws_lattice_span(lane);
        const uint64_t down = ws_divide_up(pass->lanes, (uint64_t)grid->warp_size * lane->across);
        const float border = top + headroom * (float)down + margin,
                    width = room.width / outer.x - 2 * margin,
                    height = room.height / outer.y - border;
        const float edge =
            width < least
                ? 0
                : whole_pixels(grid, fminf(fminf(width / inner.x, height / inner.y), LARGEST_LANE));
        if (edge <= 1.15f * best)
            continue;
        best = edge;
        const float inside = fmaxf(inner.x * edge, least);
        map->cards = *card;
        map->cards.pitch = (ws_point){inside + 2 * margin, inner.y * edge + border};
        map->lanes = *lane;
        map->lanes.pitch = (ws_point){edge, edge};
        map->lanes.corner = (ws_point){margin + (inside - inner.x * edge) / 2, top + headroom};
        map->lanes.headroom = headroom / fmaxf(edge, 1);
    }
    centre(grid, &map->cards, room);
}

// Titles give way before the lanes grow too small. Only in one dimension is a warp a slab.
static void fit_titled_cards(const ws_grid *grid, ws_grid_map *map, const uint32_t groups[3],
                             ws_rect room) {
    const float least_lanes[] = {0, groups == one_group ? LEAST_LANE : 7, 16};
    map->titles =
        grid->pass->group_size[0] == grid->pass->lanes ? WS_TITLES_WARPS : WS_TITLES_GROUPS;
    fit_cards(grid, map, groups, room);
    while (map->titles != WS_TITLES_NONE && map->lanes.pitch.x < least_lanes[map->titles]) {
        map->titles--;
        fit_cards(grid, map, groups, room);
    }
}

// Square cells, except that a very thin box is drawn thicker than it is.
static ws_lattice fit_plain(const ws_grid *grid, const uint32_t extents[3], ws_rect room) {
    ws_lattice shapes[WS_MOST_SHAPES], best = {.pitch = {-1, -1}};
    for (size_t i = 0, count = ws_lattice_shapes(extents, 0, shapes); i < count; i++) {
        const ws_point span = ws_lattice_span(&shapes[i]);
        const float edge = whole_pixels(
            grid, fminf(fminf(room.width / span.x, room.height / span.y), LARGEST_LANE));
        shapes[i].pitch = (ws_point){edge, edge};
        best = edge > best.pitch.x ? shapes[i] : best;
    }
    const ws_point span = ws_lattice_span(&best);
    best.pitch = (ws_point){fmaxf(best.pitch.x, fminf(8, room.width) / span.x),
                            fmaxf(best.pitch.y, fminf(8, room.height) / span.y)};
    centre(grid, &best, room);
    return best;
}

// A line goes below the groups, and a matrix beside them.
static void place_array(const ws_grid *grid, ws_grid_map *map, ws_rect *area) {
    const ws_census *census = grid->census;
    if (census->rows > 1) {
        ws_rect room = ws_cut_right(area, 0.3f * area->width);
        ws_cut_right(area, GAP);
        map->array_title = ws_cut_bottom(&room, ARRAY_TITLE);
        map->bins = fit_plain(grid, (uint32_t[]){census->bin_columns, census->bin_rows, 1}, room);
        map->array_title.y = map->bins.corner.y + map->bins.pitch.y * (float)census->bin_rows;
        return;
    }
    const bool is_roomy = area->height >= 140;
    const uint64_t lanes = (uint64_t)grid->pass->group_count * grid->pass->lanes,
                   idle = census->spare + census->outside;
    map->beyond = census->columns + idle == lanes ? (uint32_t)(idle / census->step) : 0;
    map->array_title = ws_cut_bottom(area, is_roomy ? ARRAY_TITLE : 16);
    const ws_rect strip = ws_cut_bottom(area, is_roomy ? 20 : 8);
    ws_cut_bottom(area, is_roomy ? 32 : 10);
    const uint32_t count = census->bin_columns + map->beyond;
    map->bins = (ws_lattice){count, count, 1, 1,
                             .pitch = {fminf(strip.width / (float)count, 40), strip.height}};
    centre(grid, &map->bins, strip);
}

ws_grid_map ws_grid_lay_out(const ws_grid *grid, ws_rect area) {
    ws_grid_map map = {0};
    if (grid->census->array != WS_NO_ARRAY &&
        area.height >= (grid->census->rows > 1 ? 40.0f : 60.0f))
        place_array(grid, &map, &area);
    fit_titled_cards(grid, &map, grid->pass->groups, area);
    if (map.lanes.pitch.x >= LEAST_LANE || grid->pass->group_count == 1)
        return map;
    map.overview =
        fit_plain(grid, grid->pass->groups, ws_inset(ws_cut_left(&area, 0.4f * area.width), 2, 2));
    ws_cut_left(&area, GAP);
    fit_titled_cards(grid, &map, one_group, area);
    return map;
}

ws_lattice ws_grid_lanes_of(const ws_grid_map *map, uint32_t group) {
    const ws_rect card = ws_lattice_cell(&map->cards, map->overview.count ? 0 : group);
    ws_lattice lanes = map->lanes;
    lanes.corner = (ws_point){card.x + lanes.corner.x, card.y + lanes.corner.y};
    return lanes;
}

bool ws_grid_point_at_map(ws_grid *grid, const ws_grid_map *map) {
    const ws_point pointer = grid->stage->pointer;
    const ws_census *census = grid->census;
    const uint32_t bin = map->bins.count ? ws_lattice_at(&map->bins, pointer) : UINT32_MAX;
    if (bin < census->bin_columns * census->bin_rows && census->takers[bin]) {
        grid->group = (census->takers[bin] - 1) / grid->pass->lanes;
        grid->lane = (census->takers[bin] - 1) % grid->pass->lanes;
        return true;
    }
    const ws_lattice *groups = map->overview.count ? &map->overview : &map->cards;
    const uint32_t group = ws_lattice_at(groups, pointer);
    grid->group = group < groups->count ? group : grid->group;
    const ws_lattice lanes = ws_grid_lanes_of(map, grid->group);
    const uint32_t lane = ws_lattice_at(&lanes, pointer);
    grid->lane = lane < lanes.count ? lane : grid->lane;
    return group < groups->count || lane < lanes.count;
}
