// The shared array of each pass, as its lanes noted it after every barrier.
#include "workloads/reduce/views/traced.h"

#include "workloads/reduce/workload.h"

enum { FEW_FOR_TUNED = 256 };

static bool is_tuned(const ws_job *job) {
    return job->method->variant == WS_NUMBERS_TUNED;
}

// Whether every row is kept whole, and so each node can stand under those that it came from.
static bool is_whole(const ws_job *job) {
    return ws_numbers_of(job)->params.count <= (is_tuned(job) ? FEW_FOR_TUNED : WS_TREE_COLUMNS);
}

// A pass's first row has what its lanes loaded. For the first plain pass, that is the input.
static bool has_load_row(const ws_job *job, size_t step) {
    const ws_reduce_round now = ws_reduce_round_of(job, step);
    if (now.round == 0)
        return ws_pass_arg(&job->plan.passes[now.level], "count").value > 0;
    return job->method->variant != WS_REDUCE_ATOMIC && step > 0 &&
           job->plan.steps[step - 1].part_of != now.level;
}

static void add_load_row(ws_tree *tree, const ws_job *job, size_t step) {
    const size_t level = job->plan.steps[step].part_of;
    const ws_pass *pass = &job->plan.passes[level];
    const ws_tree_row *above = &tree->rows[tree->row_count - 1];
    const size_t apart = WS_MAX(above->group_size, 1), each = is_tuned(job) ? 4 : 1;
    ws_tree_row *row = ws_tree_add_row(tree, step + 1, ws_reduce_live_lanes(pass),
                                       ws_format("pass %zu", level + 1));
    row->group_size = pass->group_size[0];
    row->detail = ws_format("%s group%s", ws_tick_label((double)pass->groups[0]).text,
                            pass->groups[0] == 1 ? "" : "s");
    if (!is_whole(job))
        return;
    row->pitch = above->pitch * (double)(apart * each);
    row->offset = tree->row_count == 2 ? fmin(row->pitch, (double)above->count) / 2 : above->offset;
    for (size_t i = 0; i < row->count; i++)
        row->nodes[i].sources = (ws_node_sources){i * each * apart, each, apart};
}

static void add_round_row(ws_tree *tree, const ws_job *job, size_t step) {
    const ws_reduce_round now = ws_reduce_round_of(job, step);
    const ws_pass *pass = &job->plan.passes[now.level];
    const ws_tree_row *above = &tree->rows[tree->row_count - 1];
    ws_tree_row *row = ws_tree_add_row(tree, step + 1, ws_reduce_live_lanes(pass),
                                       ws_format("stride %zu", now.stride));
    row->group_size = pass->group_size[0];
    row->pitch = above->pitch;
    row->offset = above->offset;
    // A lane with no input works all the same, on a number that changes nothing.
    size_t busy = 0;
    for (size_t lane = 0; lane < row->group_size; lane++)
        busy += ws_reduce_lane_works(job, lane, now.stride);
    row->detail = ws_format("%zu of %zu busy", busy, row->group_size);
    if (row->count == tree->elements && row->count < row->group_size)
        tree->remark = ws_format("lanes from %zu on have no input", row->count);
}

static void add_input_row(ws_tree *tree, const ws_job *job) {
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    tree->elements = params->count;
    tree->type = params->type;
    tree->adds = params->operation == WS_OP_SUM;
    ws_tree_add_row(tree, 0, tree->elements, ws_format("input"));
}

static void add_other_rows(ws_tree *tree, const ws_job *job) {
    for (size_t step = 0; step < job->plan.step_count; step++) {
        if (has_load_row(job, step))
            add_load_row(tree, job, step);
        if (ws_reduce_round_of(job, step).round > 0)
            add_round_row(tree, job, step);
    }
    const ws_pass *last = &job->plan.passes[job->plan.run_length - 1];
    ws_tree_row *row = ws_tree_add_row(tree, job->plan.step_count, 1, ws_format("result"));
    row->pitch = 4;
    row->offset = fmin((double)tree->elements / 2, 2);
    row->nodes[0].sources =
        (ws_node_sources){0, WS_MIN(last->groups[0], WS_TREE_COLUMNS), last->group_size[0]};
}

static bool fill(ws_tree_row *row, ws_job *job, const char *buffer, size_t first, ws_error *error) {
    uint64_t bits[WS_TREE_COLUMNS];
    if (!ws_numbers_read(job, buffer, first, ws_tree_kept(row), bits, error))
        return false;
    for (size_t i = 0; i < ws_tree_kept(row); i++) {
        row->nodes[i].bits = bits[i];
        row->nodes[i].state = WS_NODE_MADE;
    }
    return true;
}

// The lines in the picture show what the built-in method would combine. A value that does not
// follow from them, as in an edited shader, is marked wrong.
static bool fill_round(ws_tree_row *row, ws_job *job, ws_reduce_round now, ws_error *error) {
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    uint64_t notes[2][WS_WATCHED_LANES];
    if (!ws_numbers_read(job, WS_REDUCE_NOTES, ws_reduce_notes_at(now.level, now.round - 1),
                         WS_WATCHED_LANES, notes[0], error) ||
        !ws_numbers_read(job, WS_REDUCE_NOTES, ws_reduce_notes_at(now.level, now.round),
                         WS_WATCHED_LANES, notes[1], error))
        return false;
    for (size_t i = 0; i < ws_tree_kept(row); i++) {
        const size_t partner = i + now.stride;
        const bool works = ws_reduce_lane_works(job, i % row->group_size, now.stride);
        const bool is_known = !works || partner < WS_WATCHED_LANES;
        const uint64_t expected = works && is_known
                                      ? ws_number_combine(params, notes[0][i], notes[0][partner])
                                      : notes[0][i];
        ws_tree_node *node = &row->nodes[i];
        *node = (ws_tree_node){
            notes[1][i], works ? WS_NODE_MADE : WS_NODE_EMPTY, {i, works ? 2 : 0, now.stride}};
        if (is_known && !ws_numbers_agree(params->type, notes[1][i], expected))
            node->state = WS_NODE_WRONG;
    }
    return true;
}

static bool can_be_watched(const ws_job *job, ws_error *error) {
    return job->method->file || !job->lacks_picture ||
           WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                   "The tree is drawn from a shared array called `partial`, with a Number for each "
                   "lane, at each barrier(). The edited shader runs, but cannot be watched in that "
                   "way.");
}

static void observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    ws_tree *tree = WS_STATE(ws_tree, state->own);
    ws_job *job = playback->job;
    if (!can_be_watched(job, error))
        return;
    if (tree->row_count == 0)
        add_input_row(tree, job);
    if (job->method->file) { // the rest of its tree comes from the trace
        if (tree->row_count == 1)
            fill(tree->rows, job, WS_NUMBERS_INPUT, 0, error);
        return;
    }
    if (tree->row_count == 1)
        add_other_rows(tree, job);
    if (playback->done == 0) {
        fill(tree->rows, job, WS_NUMBERS_INPUT, 0, error);
        return;
    }
    const ws_reduce_round now = ws_reduce_round_of(job, playback->done - 1);
    ws_tree_row *row = tree->rows, *end = row + tree->row_count;
    while (row < end && row->step < playback->done)
        row++;
    if (row < end && has_load_row(job, playback->done - 1) &&
        !fill(row++, job, WS_REDUCE_NOTES, ws_reduce_notes_at(now.level, 0), error))
        return;
    if (row < end && now.round > 0 && !fill_round(row++, job, now, error))
        return;
    if (row == end || playback->done < job->plan.step_count)
        return;
    fill(row, job, WS_NUMBERS_RESULT, 0, error);
    if (!playback->measurement.verdict.correct)
        row->nodes[0].state = WS_NODE_WRONG;
}

static bool wants_trace(const ws_job *job) {
    return job->method->file != NULL;
}

static void draw(ws_stage *stage) {
    ws_tree *tree = WS_STATE(ws_tree, stage->state->own);
    const ws_playback *playback = stage->playback;
    if (!wants_trace(playback->job)) {
        ws_draw_tree(stage);
        return;
    }
    if (playback->trace && tree->row_count == 1 &&
        !ws_reduce_add_traced_rows(tree, playback, stage->failure))
        return;
    ws_draw_tree(stage);
    if (!playback->trace)
        ws_legend_note(&stage->legend, "no trace yet: see the scope");
    else if (!playback->is_trace_exact)
        ws_legend_note(&stage->legend, "traced at %s", ws_size_label(playback->traced_size).text);
}

const ws_view ws_reduce_tree_view = {
    .name = "tree",
    .key = 1,
    .state = WS_STATE_OF(ws_tree),
    .sees_every_step = true,
    .is_for_built_ins = true,
    .wants_trace = wants_trace,
    .observe = observe,
    .draw = draw,
};
