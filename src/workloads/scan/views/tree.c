// What each step of a scan leaves in its buffer, and which sums that was made from.
#include "ui/figures.h"

#include "workloads/scan/workload.h"

static ws_label label_of(const ws_scan_row *made) {
    static const char *const names[] = {[WS_SCAN_COPY] = "copy",
                                        [WS_SCAN_UP] = "up",
                                        [WS_SCAN_DOWN] = "down",
                                        [WS_SCAN_INCLUDE] = "add the input",
                                        [WS_SCAN_DOUBLING] = "stride",
                                        [WS_SCAN_TOTALS] = "totals",
                                        [WS_SCAN_RUNNING_TOTALS] = "running totals",
                                        [WS_SCAN_FINISH] = "result"};
    if (made->stride > 1024)
        return ws_format("%s 2^%u", names[made->kind], ws_log2_up(made->stride));
    return made->stride ? ws_format("%s %zu", names[made->kind], made->stride)
                        : ws_format("%s", names[made->kind]);
}

static void lay_out(ws_tree *tree, const ws_job *job) {
    tree->elements = ws_numbers_of(job)->params.count;
    tree->type = ws_numbers_of(job)->params.type;
    tree->adds = tree->may_open_on_start = true;
    ws_tree_add_row(tree, 0, tree->elements, ws_format("input"));
    for (size_t step = 1; step <= job->plan.step_count; step++) {
        const ws_scan_row made = ws_scan_row_after(job, step);
        if (made.count == 0)
            continue;
        ws_tree_row *row = ws_tree_add_row(tree, step, made.count, label_of(&made));
        if (made.stretch == 1)
            continue;
        row->detail = ws_format("of %s each", ws_format_count(made.stretch).text);
        row->is_chained = made.kind == WS_SCAN_RUNNING_TOTALS;
        if (tree->elements <= WS_TREE_COLUMNS) {
            row->pitch = (double)made.stretch;
            // The last stretch may be short, and its total must still be in sight.
            row->offset = fmin(row->pitch / 2, (double)((tree->elements - 1) % made.stretch) + 0.5);
        }
    }
}

static ws_node_sources sweep_sources(const ws_scan_row *made, size_t i) {
    const size_t stride = made->stride, left = i - i % (2 * stride) + stride - 1;
    const size_t right = WS_MIN(left + stride, made->count - 1);
    const bool is_root = made->kind == WS_SCAN_DOWN && 2 * stride >= made->count;
    if (left < right && i == right)
        return (ws_node_sources){left, is_root ? 1 : 2, right - left};
    if (left < right && i == left && made->kind == WS_SCAN_DOWN)
        return (ws_node_sources){right, is_root ? 0 : 1, 0};
    return (ws_node_sources){i, 1, 0};
}

static ws_node_sources sources_of(const ws_job *job, const ws_scan_row *made, size_t i) {
    const size_t stretch = ws_numbers_job_of(job)->split.stretch;
    const bool is_whole = ws_numbers_of(job)->params.count <= WS_TREE_COLUMNS;
    const size_t shift = made->stride == 1 && ws_numbers_of(job)->params.is_exclusive;
    switch (made->kind) {
    case WS_SCAN_UP:
    case WS_SCAN_DOWN: return sweep_sources(made, i);
    case WS_SCAN_DOUBLING:
        if (i >= shift + made->stride)
            return (ws_node_sources){i - shift - made->stride, 2, made->stride};
        return (ws_node_sources){i - shift, i >= shift, 0};
    case WS_SCAN_TOTALS: return (ws_node_sources){i * stretch, is_whole ? stretch : 0, 1};
    case WS_SCAN_FINISH: return (ws_node_sources){i / stretch - 1, is_whole && i >= stretch, 0};
    default: return (ws_node_sources){i, 1, 0};
    }
}

// Marks a node wrong unless it is the sum of its sources. Only the steps of hillis-steele and
// blelloch, which have a stride, show all of a node's sources.
static ws_node_state state_of(const ws_tree_row *row, const ws_job *job, const ws_scan_row *made,
                              size_t i) {
    const ws_node_sources sources = row->nodes[i].sources;
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    if (made->stride == 0)
        return WS_NODE_MADE;
    uint64_t sum = 0;
    for (size_t k = 0; k < sources.count; k++) {
        if (sources.first + k * sources.spacing >= WS_TREE_COLUMNS)
            return WS_NODE_MADE;
        sum =
            ws_number_combine(params, sum, row[-1].nodes[sources.first + k * sources.spacing].bits);
    }
    if (!ws_numbers_agree(params->type, sum, row->nodes[i].bits))
        return WS_NODE_WRONG;
    return sources.count == 1 && sources.first == i ? WS_NODE_KEPT : WS_NODE_MADE;
}

static void observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    ws_tree *tree = WS_STATE(ws_tree, state->own);
    ws_job *job = playback->job;
    if (tree->row_count == 0)
        lay_out(tree, job);
    ws_tree_row *row = tree->rows, *end = row + tree->row_count;
    while (row < end && row->step != playback->done)
        row++;
    if (row == end)
        return;
    const ws_scan_row made = ws_scan_row_after(job, playback->done);
    uint64_t bits[WS_TREE_COLUMNS];
    if (!ws_scan_read_row(job, &made, 0, ws_tree_kept(row), bits, error))
        return;
    const bool shows_verdict =
        playback->done == job->plan.step_count && made.count <= WS_VERDICT_PARTS;
    for (size_t i = 0; i < ws_tree_kept(row); i++) {
        row->nodes[i] = (ws_tree_node){bits[i], .sources = sources_of(job, &made, i)};
        row->nodes[i].state = state_of(row, job, &made, i);
        if (shows_verdict && ws_verdict_is_wrong_in(&playback->measurement.verdict, i))
            row->nodes[i].state = WS_NODE_WRONG;
    }
}

const ws_view ws_scan_tree_view = {
    .name = "tree",
    .key = 1,
    .state = WS_STATE_OF(ws_tree),
    .sees_every_step = true,
    .observe = observe,
    .draw = ws_draw_tree,
};
