// The parts of the grid view, which all show one pass, and one lane of it. A lane is counted
// within its group.
#ifndef WS_UI_GRID_PARTS_H
#define WS_UI_GRID_PARTS_H

#include "ui/grid/census.h"
#include "ui/grid/lattice.h"

typedef struct ws_grid {
    ws_stage *stage;
    ws_canvas *canvas;
    const ws_theme *theme;
    const ws_traced_pass *pass;
    const ws_census *census;
    uint32_t warp_size, dimensions;
    ws_focus focus;       // the chosen warp, with a group and a warp that this pass has
    uint32_t group, lane; // the lane whose index is worked out
} ws_grid;

// Which of the groups and the warps have room for their names.
typedef enum ws_grid_titles { WS_TITLES_NONE, WS_TITLES_GROUPS, WS_TITLES_WARPS } ws_grid_titles;
enum { WS_GROUP_TITLE = 20, WS_WARP_TITLE = 14 }; // their heights

// Where the groups and the array lie. A card is a box with one group's lanes in it.
typedef struct ws_grid_map {
    ws_lattice cards;    // of all groups, or of only ws_grid.group if there is an overview
    ws_lattice lanes;    // its corner is measured from that of a card
    ws_lattice overview; // a plain cell for each group; its count is 0 if all cards fit
    ws_lattice bins;     // of the array; its count is 0 if that is not shown
    ws_rect array_title;
    uint32_t beyond; // cells after the array's end, for lanes that have no element
    ws_grid_titles titles;
} ws_grid_map;

ws_grid_map ws_grid_lay_out(const ws_grid *grid, ws_rect area);
ws_lattice ws_grid_lanes_of(const ws_grid_map *map, uint32_t group);

// If the pointer is on a group, a lane or an element, these make that the lane that is worked out.
// The first returns whether it is.
bool ws_grid_point_at_map(ws_grid *grid, const ws_grid_map *map);
void ws_grid_point_at_warp(ws_grid *grid, ws_rect area);

// The groups are drawn last of these three, so that no line crosses a name or a number.
void ws_grid_draw_array(const ws_grid *grid, const ws_grid_map *map);
void ws_grid_draw_link(const ws_grid *grid, const ws_grid_map *map); // from lane to element
void ws_grid_draw_groups(const ws_grid *grid, const ws_grid_map *map);

void ws_grid_draw_warp(const ws_grid *grid, ws_rect area);

// The sum takes the same room for every lane, so that the picture holds still under the pointer.
float ws_grid_sum_height(const ws_grid *grid, ws_rect stage);
void ws_grid_draw_sum(const ws_grid *grid, ws_rect stage, float top);

// Draws a lane as the cell of this index, with its number if that fits.
void ws_grid_draw_lane(const ws_grid *grid, const ws_lattice *cells, uint32_t index, uint32_t lane,
                       ws_lane_use use);

static inline ws_colour ws_grid_lane_colour(const ws_grid *grid, uint32_t lane, ws_lane_use use) {
    return use == WS_LANE_UNTRACED  ? grid->theme->rule
           : use == WS_LANE_SPARE   ? grid->theme->accent
           : use == WS_LANE_OUTSIDE ? grid->theme->bad
                                    : ws_theme_map(grid->theme, WS_MAP_SEQUENTIAL,
                                                   ((float)lane + 0.5f) / (float)grid->pass->lanes);
}

#endif
