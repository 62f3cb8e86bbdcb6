#include "ui/grid/census.h"

bool ws_touches_global(const ws_traced_pass *pass, const ws_access *access) {
    return ws_access_touches(pass, access) &&
           ws_array_of_access(pass, access)->space == WS_SPACE_GLOBAL;
}

// Accesses come group by group, so `slot`, the group's place among the kept ones, only goes up.
static ws_lane_record *record_of(const ws_census *self, const ws_access *access, size_t *slot) {
    const ws_traced_pass *pass = self->pass;
    while (pass->kept_groups[*slot] != access->item / pass->lanes)
        ++*slot;
    return &self->lanes[*slot * pass->lanes + access->item % pass->lanes];
}

// Among arrays that equally many lanes touch, one that is written says best whose work is whose.
static void choose_array(ws_census *self) {
    const ws_traced_pass *pass = self->pass;
    uint64_t users[WS_NO_ARRAY] = {0}, written = 0, best = 0;
    for (size_t i = 0, slot = 0; i < pass->access_count; i++) {
        const ws_access *access = &pass->accesses[i];
        ws_lane_record *lane = record_of(self, access, &slot);
        if (access->is_outside && !access->is_allowed)
            lane->use = WS_LANE_OUTSIDE;
        if (!ws_touches_global(pass, access))
            continue;
        users[access->array] += !(lane->arrays >> access->array & 1);
        lane->arrays |= UINT64_C(1) << access->array;
        written |= (uint64_t)(ws_site_of(pass, access)->act == WS_ACT_WRITE) << access->array;
    }
    self->array = WS_NO_ARRAY;
    for (uint32_t array = 0; array < WS_NO_ARRAY; array++) {
        const uint64_t rank = 2 * users[array] + (written >> array & 1);
        if (rank > best && !pass->kernel->copy.arrays[array].is_single) {
            best = rank;
            self->array = array;
        }
    }
}

static void shape_array(ws_census *self) {
    const ws_extent *extent = &self->pass->extents[self->array];
    const uint32_t length = (uint32_t)ws_divide_up(extent->size, extent->element_size);
    const bool is_line = extent->columns <= 1 || extent->columns >= length ||
                         self->pass->groups[0] * self->pass->group_size[0] ==
                             self->pass->group_count * self->pass->lanes;
    self->columns = is_line ? length : extent->columns;
    self->rows = (uint32_t)ws_divide_up(length, self->columns);
    self->step = (uint32_t)ws_divide_up(WS_MAX(self->columns, self->rows),
                                        is_line ? WS_MOST_BINS_IN_LINE : WS_MOST_BINS_ACROSS);
    self->bin_columns = (uint32_t)ws_divide_up(self->columns, self->step);
    self->bin_rows = (uint32_t)ws_divide_up(self->rows, self->step);
}

static void find_takers(ws_census *self) {
    const ws_traced_pass *pass = self->pass;
    const uint32_t size = pass->extents[self->array].element_size;
    for (size_t i = 0, slot = 0; i < pass->access_count; i++) {
        const ws_access *access = &pass->accesses[i];
        if (access->array != self->array || !ws_access_touches(pass, access))
            continue;
        ws_lane_record *lane = record_of(self, access, &slot);
        if (lane->element == UINT32_MAX)
            lane->element = access->offset / size;
        for (uint32_t at = access->offset / size; at <= (access->offset + access->size - 1) / size;
             at++) {
            uint32_t *taker = &self->takers[at / self->columns / self->step * self->bin_columns +
                                            at % self->columns / self->step];
            *taker = *taker ? *taker : access->item + 1;
        }
    }
}

const ws_census *ws_census_of(ws_view_state *state, const ws_traced_pass *pass, ws_error *error) {
    ws_census *self = WS_STATE(ws_census, state->own);
    if (self->pass == pass)
        return self;
    const size_t count = pass->kept_count * pass->lanes;
    memset(self, 0, sizeof *self);
    free(state->memory);
    state->memory = ws_allocate(
        1, (count + 1) * sizeof *self->lanes + pass->kept_count * sizeof *self->groups, error);
    if (!state->memory)
        return NULL;
    self->pass = pass;
    self->lanes = state->memory;
    self->groups = (ws_lane_use *)(self->lanes + count);
    choose_array(self);
    for (size_t i = 0; i < count; i++) {
        ws_lane_record *lane = &self->lanes[i];
        if (lane->use != WS_LANE_OUTSIDE)
            lane->use = lane->arrays ? WS_LANE_BUSY : WS_LANE_SPARE;
        lane->element = UINT32_MAX;
        self->groups[i / pass->lanes] = WS_MAX(self->groups[i / pass->lanes], lane->use);
        self->spare += lane->use == WS_LANE_SPARE;
        self->outside += lane->use == WS_LANE_OUTSIDE;
    }
    if (self->array != WS_NO_ARRAY) {
        shape_array(self);
        find_takers(self);
    }
    return self;
}

const ws_lane_record *ws_census_group(const ws_census *census, uint32_t group) {
    for (size_t slot = 0; slot < census->pass->kept_count; slot++)
        if (census->pass->kept_groups[slot] == group)
            return &census->lanes[slot * census->pass->lanes];
    return NULL;
}
