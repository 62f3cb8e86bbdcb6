// The kernel's arrays with the touched cells lit, and the history of one cell.
#include "ui/scope/parts.h"

enum { MOST_SHOWN = 6, GAP = 16 };

static uint32_t element_size(const ws_traced_pass *pass, uint32_t array) {
    return pass->extents[array].element_size;
}

static uint32_t length_of(const ws_traced_pass *pass, uint32_t array) {
    return (uint32_t)ws_divide_up(pass->extents[array].size, element_size(pass, array));
}

// An access touches count_of() elements, starting with first_of().
static uint32_t first_of(const ws_traced_pass *pass, const ws_access *access) {
    return access->offset / element_size(pass, access->array);
}

static uint32_t count_of(const ws_traced_pass *pass, const ws_access *access) {
    return (access->offset + access->size - 1) / element_size(pass, access->array) + 1 -
           first_of(pass, access);
}

// All warps of the group are taken to have come as far as the barrier before this instruction.
static bool is_past(const ws_scope *scope, const ws_instruction *instruction) {
    const ws_access *accesses = scope->pass->accesses;
    return scope->instruction && instruction->group == scope->focus.group &&
           (accesses[instruction->first].barriers < accesses[scope->instruction->first].barriers ||
            (instruction->warp == scope->focus.warp && instruction < scope->instruction));
}

static void draw_past(const ws_scope *scope, uint32_t array, const ws_cells *cells) {
    const ws_traced_pass *pass = scope->pass;
    bool *used = ws_allocate(cells->count + 1, sizeof *used, NULL);
    for (const ws_instruction *instruction = pass->instructions;
         used && instruction < pass->instructions + pass->instruction_count; instruction++) {
        const ws_access *first = &pass->accesses[instruction->first];
        if (first->array != array || !ws_access_touches(pass, first) ||
            !is_past(scope, instruction))
            continue;
        for (const ws_access *access = first; access < first + instruction->count; access++)
            for (uint32_t i = 0; i < count_of(pass, access); i++)
                used[first_of(pass, access) + i] = true;
    }
    for (uint32_t i = 0, start = 0; used && i <= cells->count; i++) {
        if (!used[i] && start < i)
            ws_cells_fill(scope->canvas, cells, start, i - start, ws_scope_used_colour(scope));
        start = used[i] ? start : i + 1;
    }
    free(used);
}

static void frame_cell(const ws_scope *scope, const ws_cells *cells, uint32_t element,
                       ws_colour colour) {
    if (element < cells->count)
        ws_draw_frame(scope->canvas,
                      ws_inset(ws_cells_run(scope->canvas, cells, element, 1), -1, -1), 1.5f,
                      colour);
}

// The memory space goes on a line of its own if it must, and if there is room for that.
static void draw_name(const ws_scope *scope, ws_rect *area, const char *name, const char *space,
                      ws_colour colour) {
    const ws_label both = ws_format("%s · %s", name, space);
    const bool fits = ws_text_width(scope->canvas, WS_SMALL, both.text) <= area->width;
    ws_draw_text_start(scope->canvas, ws_cut_top(area, fits ? 20 : 16), WS_LEFT, WS_SMALL, colour,
                       fits ? both.text : name);
    if (!fits && area->height > 28)
        ws_draw_text_in(scope->canvas, ws_cut_top(area, 16), WS_LEFT, WS_SMALL, scope->theme->muted,
                        space);
}

static void draw_array(const ws_scope *scope, uint32_t array, ws_rect area) {
    const ws_traced_pass *pass = scope->pass;
    const ws_variable *variable = &pass->kernel->copy.arrays[array];
    const bool is_current =
        scope->instruction && pass->accesses[scope->instruction->first].array == array;
    const char *space = variable->is_image                   ? "image"
                        : variable->space == WS_SPACE_GLOBAL ? "global"
                        : pass->is_opencl                    ? "local"
                                                             : "shared";
    draw_name(scope, &area, variable->name, space,
              is_current ? scope->theme->text : scope->theme->muted);
    const ws_cells cells =
        ws_cells_fit(scope->canvas, area, length_of(pass, array), pass->extents[array].columns, 16);
    ws_cells_fill(scope->canvas, &cells, 0, cells.count,
                  cells.width >= 6 ? ws_fade(scope->theme->rule, 0.7f) : scope->theme->surface);
    ws_draw_frame(scope->canvas, cells.area, 1,
                  cells.width >= 6 ? scope->theme->ground : scope->theme->rule);
    draw_past(scope, array, &cells);
    for (uint32_t i = 0; is_current && i < scope->instruction->count; i++) {
        const ws_access *access = &pass->accesses[scope->instruction->first + i];
        if (ws_access_touches(pass, access))
            ws_cells_fill(scope->canvas, &cells, first_of(pass, access), count_of(pass, access),
                          ws_scope_colour_of(scope, ws_site_of(pass, access)->act));
    }
    const ws_access *found =
        scope->finding && scope->finding->end_count > 0 ? scope->finding->ends : NULL;
    if (found && found->array == array && ws_access_touches(pass, found))
        frame_cell(scope, &cells, first_of(pass, found), scope->theme->bad);
    const bool has_chosen = scope->focus.has_cell && scope->focus.array == array;
    if (has_chosen)
        frame_cell(scope, &cells, scope->focus.element, scope->theme->text);
    const uint32_t pointed = ws_cells_at(&cells, scope->stage->pointer);
    if (pointed == cells.count)
        return;
    scope->stage->tooltip = ws_element_name(pass, array, pointed * element_size(pass, array));
    scope->stage->pointed = (ws_focus){true,
                                       scope->focus.group,
                                       scope->focus.warp,
                                       !has_chosen || scope->focus.element != pointed,
                                       array,
                                       pointed};
}

void ws_scope_draw_arrays(const ws_scope *scope, ws_rect area) {
    const ws_traced_pass *pass = scope->pass;
    bool is_used[WS_NO_ARRAY + 1] = {0};
    for (const ws_instruction *instruction = pass->instructions;
         instruction < pass->instructions + pass->instruction_count; instruction++)
        is_used[pass->accesses[instruction->first].array] = true;
    const float narrowest = ws_text_width(scope->canvas, WS_SMALL, "shared") + 4;
    const uint32_t most = (uint32_t)ws_clamp((area.width + GAP) / (narrowest + GAP), 1, MOST_SHOWN);
    uint32_t shown[MOST_SHOWN], count = 0;
    const uint32_t current =
        scope->instruction ? pass->accesses[scope->instruction->first].array : WS_NO_ARRAY;
    for (uint32_t array = 0; array < pass->kernel->copy.array_count; array++)
        if (is_used[array] && pass->extents[array].size > 0 && (count < most || array == current))
            shown[count < most ? count++ : count - 1] = array;
    const float width = (area.width + GAP) / (float)WS_MAX(count, 1);
    for (uint32_t i = 0; i < count; i++)
        draw_array(scope, shown[i],
                   (ws_rect){area.x + (float)i * width, area.y + 4, width - GAP, area.height - 10});
}

// Accesses to the cell from one line between two barriers.
typedef struct visit {
    const ws_access *first, *last;
    size_t count;
} visit;

static bool touches_cell(const ws_scope *scope, const ws_access *access) {
    const ws_traced_pass *pass = scope->pass;
    return access->array == scope->focus.array && ws_access_touches(pass, access) &&
           scope->focus.element - first_of(pass, access) < count_of(pass, access) &&
           (ws_array_of_access(pass, access)->space == WS_SPACE_GLOBAL ||
            access->item / pass->lanes == scope->focus.group);
}

static ws_label describe(const ws_traced_pass *pass, visit one) {
    static const char *const participles[] = {"read", "written", "changed atomically"};
    const ws_site *site = ws_site_of(pass, one.first);
    const ws_label value = ws_value_name(pass, one.first);
    const uint32_t group = one.first->item / pass->lanes, last_group = one.last->item / pass->lanes;
    ws_label text = ws_format("%s  %s", ws_source_place(&pass->kernel->source, site->line).text,
                              participles[site->act]);
    if (one.count > 1)
        ws_label_append(&text, " %s times, first", ws_format_count(one.count).text);
    ws_label_append(&text, " by %s", ws_item_name(pass, one.first->item).text);
    if (ws_array_of_access(pass, one.first)->space == WS_SPACE_GLOBAL)
        ws_label_append(&text, " of group %s%s", ws_group_name(pass, group).text,
                        group != last_group ? ", and in other groups" : "");
    if (one.first->barriers > 0)
        ws_label_append(&text, ", after barrier %u", one.first->barriers);
    if (value.text[0])
        ws_label_append(&text, ": %s", value.text);
    return text;
}

void ws_scope_draw_history(const ws_scope *scope, ws_rect area) {
    enum { MOST_VISITS = 64, ROW = 16 };
    const ws_traced_pass *pass = scope->pass;
    const ws_focus *focus = &scope->focus;
    if (focus->array >= pass->kernel->copy.array_count ||
        focus->element >= length_of(pass, focus->array))
        return;
    visit visits[MOST_VISITS];
    size_t count = 0, start = 0;
    for (const ws_access *access = pass->accesses; access < pass->accesses + pass->access_count;
         access++) {
        if (!touches_cell(scope, access))
            continue;
        size_t i = 0;
        while (i < count && (visits[i].first->site != access->site ||
                             visits[i].first->barriers != access->barriers))
            i++;
        if (i < count)
            visits[i] = (visit){visits[i].first, access, visits[i].count + 1};
        else if (count < MOST_VISITS)
            visits[count++] = (visit){access, access, 1};
    }
    ws_draw_rect(scope->canvas, ws_canvas_snap(scope->canvas, area), 6, scope->theme->surface);
    area = ws_inset(area, 12, 4);
    // If not all the visits fit, those around the present barrier are shown.
    const size_t rows = (size_t)fmaxf((area.height - 20) / ROW, 1);
    while (scope->instruction && start + rows < count &&
           visits[start + 1].first->barriers < pass->accesses[scope->instruction->first].barriers)
        start++;
    ws_label title =
        ws_element_name(pass, focus->array, focus->element * element_size(pass, focus->array));
    if (count == 0 || count > rows)
        ws_label_append(&title, "%s",
                        count == 0 ? " is never touched"
                                   : ": some of its uses; step on for others");
    ws_scope_caption(scope, &area, scope->theme->text, title.text);
    for (size_t i = start; i < WS_MIN(start + rows, count); i++)
        ws_draw_text_in(scope->canvas, ws_cut_top(&area, ROW), WS_LEFT, WS_MONO_SMALL,
                        ws_scope_colour_of(scope, ws_site_of(pass, visits[i].first)->act),
                        describe(pass, visits[i]).text);
}
