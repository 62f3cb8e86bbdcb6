// The inside of a kernel, from its trace: the source above, and below it the lanes and their
// memory.
#include "ui/scope/parts.h"

static ws_scope look_at(ws_stage *stage) {
    const ws_playback *playback = stage->playback;
    const ws_warp_trace *warp = playback->warp;
    const ws_trace *trace = warp->trace;
    ws_scope scope = {stage, stage->canvas, &stage->canvas->theme,
                      trace, trace->passes, .focus = warp->focus};
    if (playback->warp_steps_done > 0) {
        scope.pass = warp->steps[playback->warp_steps_done - 1].pass;
        scope.instruction = warp->steps[playback->warp_steps_done - 1].instruction;
    }
    scope.focus.group = ws_nearest_kept_group(scope.pass, scope.focus.group);
    scope.focus.warp = WS_MIN(scope.focus.warp, (scope.pass->lanes - 1) / trace->warp);
    for (size_t i = trace->findings.count; i-- > 0;)
        if (&trace->passes[trace->findings.items[i].pass] == scope.pass)
            scope.finding = &trace->findings.items[i];
    return scope;
}

static void draw_legend(const ws_scope *scope) {
    ws_legend *legend = &scope->stage->legend;
    ws_legend_entry(legend, WS_SWATCH_BLOCK, scope->theme->hit, "read");
    ws_legend_entry(legend, WS_SWATCH_BLOCK, scope->theme->accent, "written");
    ws_legend_entry(legend, WS_SWATCH_BLOCK, ws_scope_used_colour(scope),
                    "used by this group so far");
    ws_legend_entry(legend, WS_SWATCH_BLOCK, scope->theme->bad,
                    scope->finding ? "finding, or wasteful" : "wasteful");
    if (!scope->stage->playback->is_trace_exact)
        ws_legend_note(legend, "traced at %s",
                       ws_size_label(scope->stage->playback->traced_size).text);
    else if (scope->trace->groups_traced < scope->trace->groups)
        ws_legend_note(legend, "traced %s", ws_trace_coverage(scope->trace).text);
    else
        ws_legend_note(legend, "click a group, a lane or a cell");
}

// Under the source goes the chosen cell's history, or else the finding or a note.
static void draw_remark(const ws_scope *scope, ws_rect *listing) {
    if (scope->focus.has_cell) {
        ws_scope_draw_history(scope, ws_cut_bottom(listing, fminf(0.5f * listing->height, 104)));
    } else if (scope->finding || scope->trace->notes.count > 0) {
        const char *text =
            (scope->finding ? scope->finding : scope->trace->notes.items)->sentence.text;
        ws_rect room = ws_cut_bottom(
            listing, ws_paragraph_height(scope->canvas, listing->width, WS_SMALL, text) + 5);
        ws_cut_top(&room, 4);
        ws_draw_paragraph(scope->canvas, &room, WS_SMALL,
                          scope->finding ? scope->theme->bad : scope->theme->muted, text);
    }
}

static void draw(ws_stage *stage) {
    const ws_warp_trace *warp = stage->playback->warp;
    if (!warp || warp->trace->pass_count == 0) {
        ws_error_set(stage->failure, WS_ERROR_ARGUMENT,
                     "At this size no kernel runs, so there is nothing to trace.");
        return;
    }
    const ws_scope scope = look_at(stage);
    ws_rect area = stage->area;
    ws_rect listing = ws_cut_top(&area, 8 * roundf(0.42f * area.height / 8));
    draw_remark(&scope, &listing);
    ws_scope_draw_listing(&scope, listing);
    ws_cut_top(&area, 8);
    ws_scope_draw_grids(&scope, ws_cut_left(&area, area.width > 700 ? 160 : 112));
    ws_cut_left(&area, area.width > 600 ? 24 : 16);
    const ws_access *first =
        scope.instruction ? &scope.pass->accesses[scope.instruction->first] : NULL;
    if (first && ws_site_of(scope.pass, first)->act == WS_ACT_WATCH) {
        ws_scope_draw_watch(&scope, area);
        draw_legend(&scope);
        return;
    }
    const bool has_room_for_arrays = area.height >= 136;
    ws_scope_draw_warp(
        &scope, has_room_for_arrays ? ws_cut_top(&area, fmaxf(0.46f * area.height, 84)) : area);
    if (has_room_for_arrays)
        ws_scope_draw_arrays(&scope, area);
    draw_legend(&scope);
}

const ws_view ws_scope_view = {.name = "scope", .key = 5, .follows_warp = true, .draw = draw};
