#include "work/budget.h"

#include <math.h>

const char *const ws_total_names[] = {"global_reads",
                                      "global_writes",
                                      "global_atomics",
                                      "local_reads",
                                      "local_writes",
                                      "local_atomics",
                                      "barriers",
                                      "sectors",
                                      "worst_bank_conflict",
                                      "span",
                                      "idle_lanes",
                                      "imbalance",
                                      "serial_steps",
                                      "work",
                                      "writes_each",
                                      "lone_reads",
                                      NULL};

uint64_t ws_total(const ws_trace_totals *totals, size_t index, bool in_elements) {
    switch (index) {
    case WS_TOTAL_BARRIERS: return totals->barriers;
    case WS_TOTAL_SECTORS: return totals->sectors;
    case WS_TOTAL_CONFLICT: return totals->worst_bank_conflict;
    case WS_TOTAL_SPAN: return totals->span;
    case WS_TOTAL_WORK: return totals->busy_steps;
    case WS_TOTAL_WRITES_EACH: return totals->writes_each;
    case WS_TOTAL_LONE_READS: // a lane at a tile's corner may well fetch its own and both sides
        return totals->busiest_reads -
               WS_MIN(totals->busiest_reads, 3 * (uint64_t)totals->common_reads);
    case WS_TOTAL_SERIAL: return totals->serial_steps;
    case WS_TOTAL_IMBALANCE:
        return (totals->load_if_all_busiest + totals->load / 2) / WS_MAX(totals->load, 1);
    case WS_TOTAL_IDLE:
        return 100 * (totals->lane_steps - totals->busy_steps) / WS_MAX(totals->lane_steps, 1);
    default: return (in_elements ? totals->elements : totals->accesses)[index / 3][index % 3];
    }
}

// How much the line has to do with that total.
static double share_of(const ws_line_cost *line, size_t total) {
    if (!line->array)
        return total == WS_TOTAL_BARRIERS ? (double)line->accesses : 0;
    const bool is_local = line->array->space == WS_SPACE_LOCAL;
    switch (total) {
    case WS_TOTAL_SECTORS: return is_local ? 0 : (double)line->cost;
    case WS_TOTAL_CONFLICT: return is_local ? line->worst : 0;
    case WS_TOTAL_IMBALANCE: return is_local ? 0 : (double)line->requests;
    case WS_TOTAL_LONE_READS:
        if (is_local || line->act != WS_ACT_READ)
            return 0;
        return (double)line->requests * (double)line->requests / (double)WS_MAX(line->accesses, 1);
    case WS_TOTAL_SERIAL:
        return (double)line->requests * (double)line->requests / (double)WS_MAX(line->accesses, 1);
    case WS_TOTAL_WORK: return (double)line->accesses;
    case WS_TOTAL_WRITES_EACH:
        return !is_local && line->act == WS_ACT_WRITE ? (double)line->accesses : 0;
    case WS_TOTAL_IDLE:
    case WS_TOTAL_SPAN:
        return (double)(line->act == WS_ACT_ATOMIC ? line->accesses : line->requests);
    default: return 3 * (size_t)is_local + line->act == total ? (double)line->accesses : 0;
    }
}

static bool is_incomplete(const ws_trace *trace) {
    return trace->is_truncated || trace->is_cut_short;
}

// Unlike a count, a share may yet fall in the part that was not traced.
static ws_label describe_coverage(size_t total, const ws_trace *trace) {
    ws_label text = {""};
    if (trace->groups_traced < trace->groups)
        text = ws_format(" in the %s of its %s groups that were traced",
                         ws_format_count(trace->groups_traced).text,
                         ws_format_count(trace->groups).text);
    if (is_incomplete(trace) && total > WS_TOTAL_SPAN)
        ws_label_append(&text, ", at least as far as it was traced");
    return text;
}

static ws_label describe(size_t total, uint64_t amount, const char *array, const ws_trace *trace) {
    static const char *const acts[] = {"reads of", "writes to", "atomics in"};
    const ws_label count =
        ws_format("%s%s", is_incomplete(trace) && total <= WS_TOTAL_SPAN ? "at least " : "",
                  ws_format_count(amount).text);
    switch (total) {
    case WS_TOTAL_BARRIERS: return ws_format("its work-items reach %s barriers", count.text);
    case WS_TOTAL_SECTORS: return ws_format("its warps touch %s sectors", count.text);
    case WS_TOTAL_CONFLICT:
        return ws_format("a warp asks one bank of local memory for %s words at once", count.text);
    case WS_TOTAL_SPAN: return ws_format("%s of its accesses must follow one another", count.text);
    case WS_TOTAL_IDLE: return ws_format("its lanes are idle for %s%% of the time", count.text);
    case WS_TOTAL_WORK: return ws_format("it makes %s accesses in all", count.text);
    case WS_TOTAL_WRITES_EACH:
        return ws_format("one work-item writes %s elements of global memory", count.text);
    case WS_TOTAL_LONE_READS:
        return ws_format(
            "one work-item makes %s more global reads than its share of a tile and its halo",
            count.text);
    case WS_TOTAL_SERIAL:
        return ws_format("for %s accesses in a row, three quarters or more of a group wait",
                         count.text);
    case WS_TOTAL_IMBALANCE:
        return ws_format(
            "the busiest eighth of a group makes %s times its share of the global accesses",
            count.text);
    default:
        return ws_format("it makes %s %s %s", count.text, acts[total % 3],
                         *array      ? array
                         : total < 3 ? "global memory"
                                     : "local memory");
    }
}

// Tiles of up to 64 by 64 are on average about half full, or more, at such a size. A grid of one
// dimension has only one side for as many elements.
bool ws_fills_groups(ws_size size, ws_size written_for) {
    enum { SIDE = 97 };
    bool fills = size.count >= WS_MIN(written_for.count, (uint64_t)SIDE * SIDE);
    for (size_t axis = 0; axis < WS_MAX_RANK; axis++)
        fills &= size.shape[axis] >= WS_MIN(written_for.shape[axis], SIDE);
    return fills;
}

// A ragged edge leaves lanes idle, and at a small size only a few have work at all.
static void loosen_shares(ws_budget *budget, bool fills_groups, const ws_seriality *implied) {
    ws_allowance *idle = &budget->limits[WS_TOTAL_IDLE],
                 *imbalance = &budget->limits[WS_TOTAL_IMBALANCE],
                 *serial = &budget->limits[WS_TOTAL_SERIAL],
                 *lone = &budget->limits[WS_TOTAL_LONE_READS];
    idle->is_set &= fills_groups;
    idle->most = 100 - (100 - fmax(idle->most, (double)implied->idle_elsewhere)) / 2;
    imbalance->is_set &= fills_groups;
    imbalance->most = fmax(imbalance->most, (double)implied->imbalance_elsewhere) + 1;
    serial->is_set &= fills_groups;
    serial->most = 2 * fmax(serial->most, (double)implied->serial_elsewhere);
    lone->is_set &= fills_groups;
    lone->most = 2 * fmax(lone->most, (double)implied->lone_elsewhere);
}

// A first size is a multiple of any tile that students may choose, so ragged edges cost no more
// than filling each side up to a multiple of its side would.
static uint64_t in_whole_tiles(uint64_t side, uint64_t first_side) {
    enum { LARGEST_TILE = 128 };
    return ws_round_up(side, WS_MIN(WS_MAX(first_side, 1), LARGEST_TILE));
}

// Rows that are out of line take more sectors. A chain must not grow with the grid, unless the
// solution's does.
void ws_budget_loosen(ws_budget *budget, ws_size written_for, const ws_budget *here, ws_size size,
                      const ws_seriality *implied, const ws_trace *trace) {
    enum { MARGIN = 2 };
    budget->is_loosened = true;
    // Elsewhere the span stands in for these two, since it follows how the solution grows. But a
    // teacher's own, lower limit on the writes holds everywhere.
    ws_allowance *writes = &budget->limits[WS_TOTAL_WRITES_EACH];
    budget->limits[WS_TOTAL_WORK].is_set = false;
    writes->is_set &= writes->most < (double)implied->writes_each;
    writes->most = fmax(writes->most, here->limits[WS_TOTAL_WRITES_EACH].most);
    loosen_shares(budget, ws_fills_groups(size, written_for), implied);
    const double exact_volume = ws_size_volume(size);
    size.count = in_whole_tiles(size.count, written_for.count);
    for (size_t axis = 0; axis < WS_MAX_RANK; axis++)
        size.shape[axis] = in_whole_tiles(size.shape[axis], written_for.shape[axis]);
    const double growth = ws_size_volume(size) / ws_size_volume(written_for),
                 traced = (double)trace->groups_traced / (double)trace->groups;
    // A kernel loads whole tiles at a ragged edge too, which a limit such as 2 * count leaves out.
    const double padding = fmin(ws_size_volume(size) / exact_volume, 1.5);
    for (size_t total = 0; total <= WS_TOTAL_SPAN; total++) {
        double *most = &budget->limits[total].most;
        const double scale = total < WS_TOTAL_SPAN ? growth : MARGIN * implied->span_growth,
                     whole =
                         fmax(*most * scale, MARGIN * (total < WS_TOTAL_CONFLICT ? padding : 1) *
                                                 here->limits[total].most);
        *most = fmax(*most, total < WS_TOTAL_CONFLICT ? whole * traced : whole);
    }
}

static uint64_t amount_of(const ws_allowance *limit, size_t total, const ws_plan *plan,
                          const ws_trace *trace) {
    for (size_t i = 0; limit->array[0] && i < plan->buffer_count; i++)
        if (strcmp(plan->buffers[i].name, limit->array) == 0)
            return trace->totals.elements_of_buffer[i][total];
    return ws_total(&trace->totals, total, true);
}

// A submission may call the array something else, and then any line may be the one to blame.
static const ws_line_cost *line_to_blame(const ws_allowance *limit, size_t total,
                                         const ws_trace *trace) {
    const ws_line_cost *worst = trace->lines;
    double most = 0;
    for (const ws_line_cost *next = worst; next < trace->lines + trace->line_count; next++) {
        const bool is_named = next->array && strcmp(next->array->name, limit->array) == 0;
        const double share = share_of(next, total) * (is_named ? 0x1p64 : 1);
        worst = share > most ? next : worst;
        most = fmax(most, share);
    }
    return worst;
}

ws_label ws_budget_excess(const ws_budget *budget, const ws_plan *plan, const ws_trace *trace,
                          uint32_t *line) {
    for (size_t total = 0; total < WS_TOTAL_COUNT && trace->line_count > 0; total++) {
        const ws_allowance *limit = &budget->limits[total];
        const uint64_t amount = amount_of(limit, total, plan, trace);
        if (!limit->is_set || (double)amount <= limit->most)
            continue;
        const ws_line_cost *worst = line_to_blame(limit, total, trace);
        *line = ws_source_line(worst->line);
        return ws_format(
            "%s: %s%s, where the budget for %s%s%s%s is %s%s%s",
            ws_source_place(&worst->kernel->source, worst->line).text,
            describe(total, amount, limit->array, trace).text, describe_coverage(total, trace).text,
            ws_total_names[total], *limit->array ? " of " : "", limit->array,
            budget->is_loosened ? ", loosened for this size," : "",
            ws_format_count((uint64_t)limit->most).text, *limit->advice ? "; " : "", limit->advice);
    }
    return (ws_label){""};
}
