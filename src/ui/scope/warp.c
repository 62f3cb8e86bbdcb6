// One warp's lanes, each joined to the sector or the bank that it asks for.
#include "ui/scope/parts.h"

#include "scope/judge.h"

typedef struct diagram {
    const ws_scope *scope;
    const ws_access *accesses;
    size_t count;
    ws_rect lanes, below;
    ws_colour colour;
    uint32_t units[WS_MOST_UNITS];
    size_t unit_count;
} diagram;

static uint32_t address_of(const diagram *self, const ws_access *access) {
    return self->scope->pass->extents[access->array].start + access->offset;
}

static ws_rect slot_of(ws_rect row, uint32_t index, uint32_t count) {
    const float width = row.width / (float)count;
    return ws_inset((ws_rect){row.x + (float)index * width, row.y, width, row.height},
                    width >= 6 ? 1 : 0, 0);
}

static ws_rect lane_of(const diagram *self, const ws_access *access) {
    const uint32_t width = self->scope->trace->warp;
    WS_ASSERT(width > 0);
    return slot_of(self->lanes, access->item % self->scope->pass->lanes % width, width);
}

static void join(const diagram *self, const ws_access *access, ws_point to) {
    const ws_rect lane = lane_of(self, access);
    ws_draw_line(self->scope->canvas, (ws_point){ws_centre(lane).x, ws_bottom(lane) + 1}, to, 1,
                 ws_fade(self->colour, 0.55f));
}

static size_t place_of(const diagram *self, uint32_t unit) {
    size_t place = 0;
    while (place + 1 < self->unit_count && self->units[place] != unit)
        place++;
    return place;
}

// Sectors that are neighbours in memory touch. Between any others there is a gap.
static ws_rect sector_of(const diagram *self, size_t place) {
    const float gap = 0.3f;
    float before = 0, all = 0;
    for (size_t i = 0; i < self->unit_count; i++) {
        all += i > 0 && self->units[i] != self->units[i - 1] + 1 ? gap : 0;
        before = i == place ? all : before;
        all += 1;
    }
    const float width = fminf(self->below.width / all, self->below.width / 4);
    return (ws_rect){ws_centre(self->below).x + (before - all / 2) * width,
                     ws_bottom(self->below) - 20, width, 16};
}

static void draw_sectors(const diagram *self) {
    ws_canvas *canvas = self->scope->canvas;
    const bool wastes =
        ws_warp_step_waste((ws_warp_step){self->scope->pass, self->scope->instruction}) >= 2;
    for (size_t i = 0; i < self->unit_count; i++)
        ws_draw_rect(canvas, ws_canvas_snap(canvas, sector_of(self, i)), 0,
                     wastes ? ws_fade(self->scope->theme->bad, 0.3f) : self->scope->theme->rule);
    for (const ws_access *access = self->accesses; access < self->accesses + self->count;
         access++) {
        const uint32_t start = address_of(self, access), end = start + access->size;
        for (uint32_t byte = start; byte < end; byte += WS_SECTOR_BYTES - byte % WS_SECTOR_BYTES) {
            const ws_rect sector = sector_of(self, place_of(self, byte / WS_SECTOR_BYTES));
            const float scale = sector.width / WS_SECTOR_BYTES;
            const ws_rect used = {
                sector.x + scale * (float)(byte % WS_SECTOR_BYTES), sector.y,
                fmaxf(scale * (float)WS_MIN(end - byte, WS_SECTOR_BYTES - byte % WS_SECTOR_BYTES),
                      2),
                sector.height};
            ws_draw_rect(canvas, ws_canvas_snap(canvas, ws_inset(used, used.width >= 8 ? 1 : 0, 0)),
                         0, self->colour);
            join(self, access, (ws_point){ws_centre(used).x, used.y - 2});
        }
    }
    for (size_t i = 0; i < self->unit_count && self->unit_count <= 64; i++)
        ws_draw_frame(canvas, ws_inset(sector_of(self, i), 0.5f, -1), 1, self->scope->theme->muted);
}

// The words of one bank are stacked, since it serves them one after another.
static ws_rect word_of(const diagram *self, size_t place) {
    const uint32_t bank = self->units[place] % WS_BANKS;
    const float height =
        fminf((self->below.height - 28) / (float)self->scope->instruction->cost, 14);
    ws_rect word = slot_of(
        (ws_rect){self->below.x, ws_bottom(self->below) - 18 - height, self->below.width, height},
        bank, WS_BANKS);
    for (size_t i = 0; i < place; i++)
        word.y -= self->units[i] % WS_BANKS == bank ? height : 0;
    return word;
}

static void draw_banks(const diagram *self) {
    ws_canvas *canvas = self->scope->canvas;
    const ws_theme *theme = self->scope->theme;
    for (uint32_t bank = 0; bank < WS_BANKS; bank++) {
        const ws_rect foot =
            slot_of((ws_rect){self->below.x, ws_bottom(self->below) - 16, self->below.width, 2},
                    bank, WS_BANKS);
        ws_draw_rect(canvas, ws_canvas_snap(canvas, foot), 0, theme->faint);
        if (foot.width >= 16 || bank % 4 == 0)
            ws_draw_text(canvas, (ws_point){ws_centre(foot).x, foot.y + 9}, WS_MIDDLE,
                         WS_MONO_SMALL, theme->faint, ws_format("%u", bank).text);
    }
    for (const ws_access *access = self->accesses; access < self->accesses + self->count;
         access++) {
        const ws_rect word =
            word_of(self, place_of(self, address_of(self, access) / WS_BANK_BYTES));
        join(self, access, (ws_point){ws_centre(word).x, word.y});
    }
    for (size_t i = 0; i < self->unit_count; i++) {
        const ws_rect word = word_of(self, i);
        const bool waits = ws_bottom(word) < ws_bottom(self->below) - 18.5f;
        ws_draw_rect(canvas, ws_inset(word, 0, word.height >= 3 ? 0.5f : 0), 0,
                     waits ? theme->bad : self->colour);
    }
}

static void draw_lanes(const diagram *self) {
    const ws_scope *scope = self->scope;
    const uint32_t width = scope->trace->warp;
    for (uint32_t lane = 0; lane < width && scope->focus.warp * width + lane < scope->pass->lanes;
         lane++)
        ws_draw_rect(scope->canvas,
                     ws_canvas_snap(scope->canvas, slot_of(self->lanes, lane, width)), 2,
                     scope->theme->rule);
    for (const ws_access *access = self->accesses; access < self->accesses + self->count;
         access++) {
        ws_draw_rect(scope->canvas, ws_canvas_snap(scope->canvas, lane_of(self, access)), 2,
                     self->colour);
        if (!ws_contains(ws_inset(lane_of(self, access), -1, -4), scope->stage->pointer) ||
            !ws_access_touches(scope->pass, access))
            continue;
        const ws_label value = ws_value_name(scope->pass, access);
        scope->stage->tooltip =
            ws_format("%s %s %s%s%s", ws_item_name(scope->pass, access->item).text,
                      ws_act_verb(ws_site_of(scope->pass, access)->act),
                      ws_element_name(scope->pass, access->array, access->offset).text,
                      value.text[0] ? ": " : "", value.text);
    }
}

static void draw_headline(const diagram *self, ws_rect row, ws_space space) {
    const ws_scope *scope = self->scope;
    const ws_label cost = ws_cost_label(space, scope->instruction->cost);
    const ws_label whole = ws_format(
        "%s%s", cost.text, space == WS_SPACE_GLOBAL ? " of 32 bytes" : " in the 32 banks");
    // Beside a finding, a cost is a detail.
    const bool is_detail = scope->trace->findings.count > 0;
    const ws_style style = is_detail ? WS_SMALL : WS_STRONG;
    const ws_label words =
        ws_text_width(scope->canvas, style, whole.text) <= row.width ? whole : cost;
    const ws_colour plain = is_detail ? scope->theme->muted : scope->theme->text;
    ws_draw_text_in(scope->canvas, row, WS_RIGHT, style,
                    ws_warp_step_waste((ws_warp_step){scope->pass, scope->instruction}) >= 2
                        ? scope->theme->bad
                        : plain,
                    words.text);
}

void ws_scope_draw_warp(const ws_scope *scope, ws_rect area) {
    const ws_traced_pass *pass = scope->pass;
    const ws_instruction *instruction = scope->instruction;
    diagram self = {scope, instruction ? &pass->accesses[instruction->first] : NULL,
                    instruction ? instruction->count : 0, .colour = scope->theme->text};
    const ws_label lanes = ws_format("%zu of %u lanes", self.count, scope->trace->warp);
    ws_rect title = {area.x, area.y, area.width, 20};
    ws_cut_left(&title, ws_text_width(scope->canvas, WS_SMALL, lanes.text) + 8);
    ws_scope_caption(scope, &area, scope->theme->muted, lanes.text);
    ws_cut_top(&area, 4);
    self.lanes = ws_cut_top(&area, 12);
    self.below = area;
    if (instruction && ws_access_touches(pass, self.accesses)) {
        const ws_space space = ws_array_of_access(pass, self.accesses)->space;
        self.colour = ws_scope_colour_of(scope, ws_site_of(pass, self.accesses)->act);
        self.unit_count = ws_instruction_units(pass, instruction, self.units);
        draw_headline(&self, title, space);
        (space == WS_SPACE_LOCAL ? draw_banks : draw_sectors)(&self);
    } else if (instruction) {
        self.colour = self.accesses->is_outside && !self.accesses->is_allowed ? scope->theme->bad
                                                                              : scope->theme->text;
        const ws_rect wall = {area.x, ws_centre(area).y, area.width, 3};
        for (size_t i = 0; i < self.count; i++)
            join(&self, &self.accesses[i],
                 (ws_point){ws_centre(lane_of(&self, &self.accesses[i])).x, wall.y});
        ws_draw_rect(scope->canvas, wall, 1, self.colour);
        ws_draw_text_in(scope->canvas, title, WS_RIGHT, WS_STRONG, self.colour,
                        self.accesses->is_allowed   ? "outside the image"
                        : self.accesses->is_outside ? "out of bounds"
                                                    : "at a barrier");
    }
    draw_lanes(&self);
}
