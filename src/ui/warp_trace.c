// One warp's part of a trace, through all its passes. The scope steps through this.
#include "ui/playback.h"

#include "scope/judge.h"

enum { MOST_STEPS = 20000 };

bool ws_is_same_focus(const ws_focus *a, const ws_focus *b) {
    return a->is_chosen == b->is_chosen && a->group == b->group && a->warp == b->warp &&
           a->has_cell == b->has_cell && a->array == b->array && a->element == b->element;
}

double ws_warp_step_waste(ws_warp_step step) {
    if (!ws_access_touches(step.pass, ws_warp_step_access(step)))
        return 0;
    return WS_MAX(
        (double)step.instruction->cost / (double)ws_least_cost(step.pass, step.instruction), 1);
}

static const ws_site *site_of(ws_warp_step step) {
    return ws_site_of(step.pass, ws_warp_step_access(step));
}

// The access that the first finding is about, or NULL.
static const ws_access *access_of_finding(const ws_trace *trace) {
    return trace->findings.count > 0 && trace->findings.items[0].end_count > 0
               ? trace->findings.items[0].ends
               : NULL;
}

static ws_focus settle(const ws_trace *trace, ws_focus focus) {
    const ws_access *found = access_of_finding(trace);
    if (!focus.is_chosen && found) {
        const uint32_t lanes = trace->passes[trace->findings.items[0].pass].lanes;
        focus.group = found->item / lanes;
        focus.warp = found->item % lanes / trace->warp;
    }
    if (trace->groups_traced < trace->groups)
        focus.group = ws_nearest_kept_group(&trace->passes[trace->pass_count - 1], focus.group);
    focus.is_chosen = true;
    return focus;
}

// A pass may have too few groups or warps for the focus, and then its last one is followed.
static void add_pass(ws_warp_trace *warp, const ws_traced_pass *pass) {
    const uint32_t group = ws_nearest_kept_group(pass, warp->focus.group);
    const uint32_t index = WS_MIN(warp->focus.warp, (pass->lanes - 1) / warp->trace->warp);
    for (const ws_instruction *instruction = pass->instructions;
         instruction < pass->instructions + pass->instruction_count && warp->count < MOST_STEPS;
         instruction++)
        if (instruction->group == group && instruction->warp == index)
            warp->steps[warp->count++] = (ws_warp_step){pass, instruction};
}

// The highlight is the step with the most interest: a finding, or else the most waste. Among
// equals, a use of local memory after a barrier shows best how the lanes work together.
static double interest_of(ws_warp_step step, const ws_trace *trace) {
    const ws_access *access = ws_warp_step_access(step);
    const ws_access *found = access_of_finding(trace);
    for (size_t i = 0; found && step.pass == &trace->passes[trace->findings.items[0].pass] &&
                       i < step.instruction->count;
         i++)
        if (access[i].item == found->item && access[i].site == found->site &&
            access[i].offset == found->offset && access[i].barriers == found->barriers &&
            access[i].caller == found->caller)
            return INT32_MAX;
    if (site_of(step)->act == WS_ACT_WATCH) // the user has asked to see it
        return INT16_MAX;
    const double waste = ws_warp_step_waste(step);
    const bool is_shared = waste > 0 && access->barriers > 0 &&
                           ws_array_of_access(step.pass, access)->space == WS_SPACE_LOCAL;
    return waste + (is_shared ? 0.5 : 0);
}

bool ws_warp_trace_make(ws_warp_trace *warp, const ws_trace *trace, ws_focus wanted,
                        ws_error *error) {
    ws_warp_trace_free(warp);
    warp->trace = trace;
    warp->wanted = wanted;
    warp->focus = settle(trace, wanted);
    warp->steps = ws_allocate(MOST_STEPS, sizeof(ws_warp_step), error);
    if (!warp->steps)
        return false;
    for (size_t i = 0; i < trace->pass_count; i++)
        add_pass(warp, &trace->passes[i]);
    double most = -1;
    for (size_t i = 0; i < warp->count; i++) {
        const double interest = interest_of(warp->steps[i], trace);
        warp->highlight = interest > most ? i + 1 : warp->highlight;
        most = WS_MAX(most, interest);
    }
    return true;
}

void ws_warp_trace_free(ws_warp_trace *warp) {
    free(warp->steps);
    *warp = (ws_warp_trace){0};
}

size_t ws_next_barrier(const ws_warp_trace *warp, size_t done, bool forwards) {
    while (forwards ? done < warp->count : done > 0) {
        done = forwards ? done + 1 : done - 1;
        if (done == 0 || done == warp->count)
            break;
        const ws_warp_step *last = &warp->steps[done - 1];
        if (site_of(*last)->act == WS_ACT_BARRIER || last[1].pass != last->pass)
            break;
    }
    return done;
}

ws_label ws_warp_step_label(ws_warp_step step) {
    static const char *const verbs[] = {"reads", "writes", "atomic on"};
    const ws_access *access = ws_warp_step_access(step);
    const ws_site *site = site_of(step);
    const uint32_t line = ws_source_line(site->line);
    if (access->is_outside)
        return ws_format("Line %u: %s", line,
                         access->is_allowed ? "outside the image" : "out of bounds");
    if (site->act == WS_ACT_WATCH)
        return ws_format("Line %u: watches %s", line, site->written);
    if (site->act > WS_ACT_ATOMIC)
        return ws_format("Line %u: barrier %u", line, access->barriers + 1u);
    return ws_format("Line %u: %s %s", line, verbs[site->act],
                     ws_array_of_access(step.pass, access)->name);
}

ws_label ws_warp_step_place(const ws_warp_trace *warp, ws_warp_step step) {
    const ws_trace *trace = warp->trace;
    const uint16_t barriers = ws_warp_step_access(step)->barriers;
    ws_label place = trace->pass_count > 1
                         ? ws_format("pass %zu · ", (size_t)(step.pass - trace->passes) + 1)
                         : (ws_label){""};
    ws_label_append(&place, "group %s · warp %u",
                    ws_group_name(step.pass, step.instruction->group).text, step.instruction->warp);
    const uint16_t caller = ws_warp_step_access(step)->caller;
    if (caller)
        ws_label_append(&place, " · from line %u",
                        ws_source_line(step.pass->kernel->copy.sites[caller - 1].line));
    if (barriers > 0 && site_of(step)->act != WS_ACT_BARRIER)
        ws_label_append(&place, " · after barrier %u", barriers);
    return place;
}

const ws_traced_pass *ws_warp_pass_after(const ws_warp_trace *warp, size_t steps_done) {
    return steps_done > 0 ? warp->steps[steps_done - 1].pass : warp->trace->passes;
}

ws_focus ws_warp_focus_in(const ws_warp_trace *warp, const ws_traced_pass *pass) {
    ws_focus focus = warp->focus;
    focus.group = ws_nearest_kept_group(pass, focus.group);
    focus.warp = WS_MIN(focus.warp, (pass->lanes - 1) / warp->trace->warp);
    return focus;
}

ws_label ws_warp_step_finding(const ws_trace *trace, ws_warp_step step) {
    const uint16_t site = ws_warp_step_access(step)->site;
    for (size_t i = 0; i < trace->findings.count; i++) {
        const ws_finding *finding = &trace->findings.items[i];
        for (size_t end = 0; end < finding->end_count; end++)
            if (&trace->passes[finding->pass] == step.pass && finding->ends[end].site == site)
                return finding->sentence;
    }
    return (ws_label){""};
}

ws_label ws_warp_step_sentence(ws_warp_step step) {
    const ws_access *access = ws_warp_step_access(step);
    const ws_instruction *instruction = step.instruction;
    const ws_label lanes = ws_counted(instruction->count, "lane", "lanes");
    if (access->is_allowed)
        return ws_format("For %s the texel lies outside the image, so nothing is touched.",
                         lanes.text);
    if (site_of(step)->act == WS_ACT_WATCH)
        return ws_format("ws_watch records a value for %s. In every other run it does nothing.",
                         lanes.text);
    if (access->is_outside)
        return ws_format("%s would go outside the array here, so the trace stops.", lanes.text);
    if (!ws_access_touches(step.pass, access))
        return ws_format("This warp waits until all %u %ss of its group have come here.",
                         step.pass->lanes, ws_item_noun(step.pass));
    const bool wastes = ws_warp_step_waste(step) > 1;
    if (ws_array_of_access(step.pass, access)->space == WS_SPACE_GLOBAL)
        return ws_format("Memory serves whole sectors of 32 bytes, and for %s it takes %s. %s",
                         lanes.text, ws_cost_label(WS_SPACE_GLOBAL, instruction->cost).text,
                         wastes ? "Neighbouring addresses would take fewer."
                                : "Nothing is wasted.");
    if (instruction->cost > 1)
        return ws_format("A bank serves one word at a time, and one is asked for %u, so this "
                         "access takes %u turns.",
                         instruction->cost, instruction->cost);
    return ws_format("No bank is asked for two different words, so one turn serves %s.",
                     lanes.text);
}
