// One lane's global index, worked out in large type, and what the lane does with it.
#include "ui/grid/parts.h"

enum { AXIS, GROUP, GROUP_SIZE, LANE, OFFSET, INDEX, TERMS };
enum { NAMES_ROW = 16, DEEDS_ROW = 20, DEEDS_WIDTH = 224 };

typedef struct sum {
    ws_style style;
    float row, sign;      // the height of one axis's row, and the width of a sign
    float widths[TERMS];  // 0 for a term that is left out
    float width, height;  // of all terms and their names
    bool has_names;       // of the kernel's language, below the terms
    bool has_deeds_aside; // if not, they are below
} sum;

// A trace at another size has a plan of its own, whose offsets are not known here.
static uint32_t offset_of(const ws_grid *grid, size_t axis) {
    const ws_playback *playback = grid->stage->playback;
    return playback->is_trace_exact && grid->pass->index < playback->job->plan.run_length
               ? playback->job->plan.passes[grid->pass->index].offset[axis]
               : 0;
}

static uint32_t coordinate(uint32_t index, const uint32_t extents[3], size_t axis) {
    for (size_t i = 0; i < axis; i++)
        index /= extents[i];
    return index % extents[axis];
}

static ws_label term_of(const ws_grid *grid, uint32_t group, uint32_t lane, size_t axis,
                        size_t term, ws_style style) {
    const ws_traced_pass *pass = grid->pass;
    if (term == AXIS)
        return ws_format("%c:", "xyz"[axis]);
    uint64_t values[TERMS] = {0, coordinate(group, pass->groups, axis), pass->group_size[axis],
                              coordinate(lane, pass->group_size, axis), offset_of(grid, axis)};
    values[INDEX] = values[GROUP] * values[GROUP_SIZE] + values[LANE] + values[OFFSET];
    const char *const words[TERMS] = {
        "", "group ", "", "lane ", "", style == WS_FIGURE ? "global index " : "index "};
    return ws_format("%s%llu", words[term], (unsigned long long)values[term]);
}

static ws_label name_of(const ws_grid *grid, size_t term) {
    static const char *const names[2][TERMS] = {
        {"", "gl_WorkGroupID", "gl_WorkGroupSize", "gl_LocalInvocationID", "",
         "gl_GlobalInvocationID"},
        {"", "get_group_id", "get_local_size", "get_local_id", "get_global_offset",
         "get_global_id"}};
    const bool is_opencl = grid->pass->is_opencl;
    return ws_format("%s%s", names[is_opencl][term],
                     grid->dimensions > 1 ? ""
                     : is_opencl          ? "(0)"
                                          : ".x");
}

// The last lane of the last group has the widest figures.
static sum measure(const ws_grid *grid, ws_style style, bool has_names) {
    ws_canvas *canvas = grid->canvas;
    sum self = {style, style == WS_MONO ? 16 : ws_style_size(style) + 4,
                (style == WS_MONO ? 1.2f : 1.5f) * ws_style_size(style), .has_names = has_names};
    const bool has_offset = offset_of(grid, 0) || offset_of(grid, 1) || offset_of(grid, 2);
    for (size_t term = 0; term < TERMS; term++) {
        if ((term == OFFSET && !has_offset) || (term == AXIS && grid->dimensions == 1))
            continue;
        float width =
            has_names ? ws_text_width(canvas, WS_SMALL, name_of(grid, term).text) + 12 - self.sign
                      : 0;
        for (size_t axis = 0; axis < grid->dimensions; axis++) {
            const ws_label widest = term_of(grid, grid->pass->group_count - 1,
                                            grid->pass->lanes - 1, axis, term, style);
            width = fmaxf(width, ws_text_width(canvas, style, widest.text));
        }
        self.widths[term] = width + (term == AXIS ? 8 : self.sign);
        self.width += self.widths[term];
    }
    self.height = self.row * (float)grid->dimensions + (has_names ? (float)NAMES_ROW : 0);
    return self;
}

// The largest type that leaves the pictures their room, with the names if at all possible.
static sum fit(const ws_grid *grid, ws_rect stage) {
    static const ws_style styles[] = {WS_FIGURE, WS_TITLE, WS_MONO};
    sum self = {0};
    for (size_t i = 0; i < 2 * WS_COUNT(styles); i++) {
        self = measure(grid, styles[i % WS_COUNT(styles)], i < WS_COUNT(styles));
        self.has_deeds_aside = self.width + DEEDS_WIDTH + 8 <= stage.width && self.height >= 40;
        if (self.width <= stage.width &&
            self.height + (self.has_deeds_aside ? 0 : (float)DEEDS_ROW) <= 0.27f * stage.height)
            break;
    }
    return self;
}

float ws_grid_sum_height(const ws_grid *grid, ws_rect stage) {
    const sum self = fit(grid, stage);
    return self.height + (self.has_deeds_aside ? 0 : (float)DEEDS_ROW) +
           (stage.height < 300 ? 2.0f : 12.0f);
}

// Counts the lane's reads and its changes of global memory, and picks one of each to name.
static void find_accesses(const ws_grid *grid, const ws_access *shown[2], size_t counts[2]) {
    const ws_traced_pass *pass = grid->pass;
    for (const ws_instruction *step = pass->instructions;
         step < pass->instructions + pass->instruction_count; step++) {
        for (uint32_t i = 0; step->group == grid->group && i < step->count; i++) {
            const ws_access *access = &pass->accesses[step->first + i];
            if (access->item % pass->lanes != grid->lane || !ws_touches_global(pass, access))
                continue;
            const bool changes = ws_site_of(pass, access)->act != WS_ACT_READ;
            // The element that is named should be the one that the lane is joined to.
            if (counts[changes]++ == 0 ||
                (access->array == grid->census->array && shown[changes]->array != access->array))
                shown[changes] = access;
        }
    }
}

// Says which elements the lane reads, and which it changes. Returns the colour for that.
static ws_colour describe(const ws_grid *grid, ws_label deeds[2]) {
    const ws_traced_pass *pass = grid->pass;
    const ws_lane_record *records = ws_census_group(grid->census, grid->group);
    const ws_lane_use use = records ? records[grid->lane].use : WS_LANE_UNTRACED;
    if (use != WS_LANE_BUSY) {
        deeds[0] = ws_format("%s", use == WS_LANE_SPARE     ? "spare: no element"
                                   : use == WS_LANE_OUTSIDE ? "out of bounds"
                                                            : "not traced");
        return records ? ws_grid_lane_colour(grid, 0, use) : grid->theme->muted;
    }
    const ws_access *shown[2] = {0};
    size_t counts[2] = {0};
    find_accesses(grid, shown, counts);
    for (size_t i = 0, made = 0; i < 2; i++) {
        if (!shown[i])
            continue;
        const ws_act act = ws_site_of(pass, shown[i])->act;
        deeds[made] = ws_format("%s %s", act == WS_ACT_ATOMIC ? "updates" : ws_act_verb(act),
                                ws_element_name(pass, shown[i]->array, shown[i]->offset).text);
        if (counts[i] > 1)
            ws_label_append(&deeds[made], " +%zu more", counts[i] - 1);
        made++;
    }
    return grid->theme->text;
}

static void draw_deeds(const ws_grid *grid, ws_rect room, bool is_aside) {
    ws_canvas *canvas = grid->canvas;
    ws_label deeds[2] = {0};
    const ws_colour colour = describe(grid, deeds);
    if (!is_aside && deeds[1].text[0])
        ws_label_append(&deeds[0], ", %s", deeds[1].text);
    const size_t count = is_aside && deeds[1].text[0] ? 2 : 1;
    const float widest = fmaxf(ws_text_width(canvas, WS_TITLE, deeds[0].text),
                               ws_text_width(canvas, WS_TITLE, deeds[1].text));
    const ws_style style = is_aside && widest <= room.width ? WS_TITLE
                           : ws_text_width(canvas, WS_STRONG, deeds[0].text) <= room.width
                               ? WS_STRONG
                               : WS_SMALL;
    const float row = fminf(room.height / (float)count, 24);
    room = ws_inset(room, 0, (room.height - row * (float)count) / 2);
    for (size_t i = 0; i < count; i++)
        ws_draw_text_start(canvas, ws_cut_top(&room, row), WS_MIDDLE, style, colour, deeds[i].text);
}

void ws_grid_draw_sum(const ws_grid *grid, ws_rect stage, float top) {
    static const char *const signs[TERMS] = {"", "", "×", "+", "+", "="};
    ws_canvas *canvas = grid->canvas;
    const sum self = fit(grid, stage);
    ws_rect area = {stage.x, top, stage.width, ws_grid_sum_height(grid, stage)};
    ws_draw_block(canvas, area, 6, grid->theme->surface);
    area = ws_inset(area, 0, stage.height < 300 ? 1 : 6);
    draw_deeds(
        grid,
        self.has_deeds_aside
            ? ws_inset(ws_cut_right(&area, fminf(area.width - self.width - 8, 0.4f * area.width)),
                       8, 0)
            : ws_cut_bottom(&area, DEEDS_ROW),
        self.has_deeds_aside);
    area = ws_inset(area, (area.width - self.width) / 2, 0);
    for (size_t term = 0; term < TERMS; term++) {
        ws_rect column = ws_cut_left(&area, self.widths[term]);
        for (size_t axis = 0; self.widths[term] > 0 && axis < grid->dimensions; axis++) {
            const ws_point middle = ws_centre(ws_cut_top(&column, self.row));
            ws_draw_text(canvas, (ws_point){column.x, middle.y}, WS_MIDDLE, self.style,
                         grid->theme->muted, signs[term]);
            ws_draw_text(canvas, middle, WS_MIDDLE, self.style, grid->theme->text,
                         term_of(grid, grid->group, grid->lane, axis, term, self.style).text);
        }
        if (self.has_names && self.widths[term] > 0)
            ws_draw_text(canvas, ws_centre(column), WS_MIDDLE, WS_SMALL, grid->theme->muted,
                         name_of(grid, term).text);
    }
}
