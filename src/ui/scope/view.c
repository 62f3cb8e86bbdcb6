// The inside of a kernel, from its trace: the source above, and below it the lanes and their
// memory.
#include "ui/scope/parts.h"

enum { HEADING = 28, GAP = 8 };
// The heights that the listing and the warp's diagram like to have, and the least for the diagram.
enum { ROOMY_LISTING = 148, ROOMY_DIAGRAM = 104, LEAST_DIAGRAM = 76 };

static ws_scope look_at(ws_stage *stage) {
    const ws_playback *playback = stage->playback;
    const ws_warp_trace *warp = playback->warp;
    const ws_trace *trace = warp->trace;
    const size_t done = playback->warp_steps_done;
    const ws_traced_pass *pass = ws_warp_pass_after(warp, done);
    ws_scope scope = {stage,
                      stage->canvas,
                      &stage->canvas->theme,
                      trace,
                      pass,
                      done > 0 ? warp->steps[done - 1].instruction : NULL,
                      .focus = ws_warp_focus_in(warp, pass)};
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
    else if (scope->stage->area.width > 600) // in a narrow view it would cost a line of the source
        ws_legend_note(legend, "click a group, a lane or a cell");
}

// The worst finding of the whole trace, in the largest words of the view.
static void draw_heading(const ws_scope *scope, ws_rect row) {
    static const char *const headings[WS_FOUND_NOTHING] = {
        [WS_FOUND_OUT_OF_BOUNDS] = "Out of bounds",
        [WS_FOUND_BARRIER] = "A barrier that some miss",
        [WS_FOUND_RACE] = "A data race",
        [WS_FOUND_ENDLESS] = "An endless loop",
        [WS_FOUND_UNWRITTEN] = "Unwritten memory is read",
        [WS_FOUND_UNSET] = "A variable has no value"};
    const ws_finding *worst = scope->trace->findings.items;
    ws_label words = ws_format("%s", headings[worst->kind]);
    if (worst != scope->finding)
        ws_label_append(&words, " in pass %zu", worst->pass + 1);
    else if (worst->kind == WS_FOUND_RACE && worst->end_count > 0 &&
             ws_access_touches(scope->pass, worst->ends))
        ws_label_append(&words, " on %s", ws_array_of_access(scope->pass, worst->ends)->name);
    ws_draw_text_start(scope->canvas, row, WS_LEFT, WS_TITLE, scope->theme->bad, words.text);
}

// The finding, or else a note, or NULL.
static const char *remark_of(const ws_scope *scope) {
    if (scope->finding)
        return scope->finding->sentence.text;
    return scope->trace->notes.count > 0 ? scope->trace->notes.items->sentence.text : NULL;
}

// Under the source goes the chosen cell's history, or else the remark.
static float height_under_source(const ws_scope *scope, float width, float usual_height) {
    if (scope->focus.has_cell)
        return fminf(0.5f * usual_height, 104);
    const char *remark = remark_of(scope);
    return remark ? ws_paragraph_height(scope->canvas, width, WS_SMALL, remark) + 5 : 0;
}

// Cuts the source's room off the top of `area`. That is the same at every step, unless the lines
// that matter at this one need more.
static void draw_source(const ws_scope *scope, ws_rect *area) {
    const float usual = fmaxf(8 * roundf(0.42f * area->height / 8),
                              fminf(ROOMY_LISTING, area->height - GAP - ROOMY_DIAGRAM));
    const float under = height_under_source(scope, area->width, usual);
    const float needed = ws_scope_listing_height(scope, area->width) + under;
    // Only a finding is worth the room of the diagram.
    const float most = scope->finding ? area->height : area->height - GAP - LEAST_DIAGRAM;
    float height = fmaxf(usual, fminf(needed, most));
    if (area->height - height - GAP < LEAST_DIAGRAM - 0.5f)
        height = area->height;
    ws_rect listing = ws_cut_top(area, height), room = ws_cut_bottom(&listing, under);
    ws_cut_top(area, GAP);
    ws_scope_draw_listing(scope, listing);
    if (scope->focus.has_cell) {
        ws_scope_draw_history(scope, room);
    } else if (remark_of(scope)) {
        ws_cut_top(&room, 4);
        ws_draw_paragraph(scope->canvas, &room, WS_SMALL,
                          scope->finding ? scope->theme->bad : scope->theme->muted,
                          remark_of(scope));
    }
}

static void draw_memory(const ws_scope *scope, ws_rect area) {
    ws_scope_draw_grids(scope, ws_cut_left(&area, area.width > 700 ? 160 : 112));
    ws_cut_left(&area, area.width > 600 ? 24 : 16);
    const ws_access *first =
        scope->instruction ? &scope->pass->accesses[scope->instruction->first] : NULL;
    if (first && ws_site_of(scope->pass, first)->act == WS_ACT_WATCH) {
        ws_scope_draw_watch(scope, area);
        return;
    }
    const bool has_room_for_arrays = area.height >= 136;
    ws_scope_draw_warp(
        scope, has_room_for_arrays ? ws_cut_top(&area, fmaxf(0.46f * area.height, 84)) : area);
    if (has_room_for_arrays)
        ws_scope_draw_arrays(scope, area);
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
    if (scope.trace->findings.count > 0)
        draw_heading(&scope, ws_cut_top(&area, HEADING));
    draw_source(&scope, &area);
    if (area.height > 0)
        draw_memory(&scope, area);
    draw_legend(&scope);
}

const ws_view ws_scope_view = {.name = "scope", .key = 5, .follows_warp = true, .draw = draw};
