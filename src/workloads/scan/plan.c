// The passes of a scan. A pass's role is a ws_scan_kind.
#include "workloads/scan/workload.h"

enum { USUAL_GROUP_SIZE = 256, MOST_STRETCHES = 1024, FEW = 256, LOOK_BACK_STEPS = 3 };

static const char scratch[] = "the scratch sums";

// Adds a pass of `groups` work groups. If that is 0, it has enough groups for `lanes` invocations.
static ws_pass *add_pass(ws_job *job, const char *file, size_t lanes, size_t groups, uint32_t count,
                         const char *const *buffers, ws_scan_kind kind) {
    size_t size[2] = {USUAL_GROUP_SIZE, 1};
    ws_job_group_size(job, file, size);
    const ws_kernel kernel = {file, .defines = ws_numbers_defines(&ws_numbers_of(job)->params)};
    ws_pass *pass =
        ws_numbers_add_pass(&job->plan, kernel, groups ? groups : ws_divide_up(lanes, size[0]),
                            size[0], count, buffers);
    pass->role = (int)kind;
    return pass;
}

static void plan_hillis_steele(ws_job *job) {
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    const uint32_t count = params->count, passes = WS_MAX(ws_log2_up(count), 1);
    ws_plan_add_buffer(&job->plan, (ws_buffer){scratch, passes > 1 ? ws_numbers_bytes(params) : 0,
                                               .start = WS_START_POISONED});
    const char *from = WS_NUMBERS_INPUT;
    for (uint32_t i = 0; i < passes; i++) {
        const char *to = (passes - i) % 2 ? WS_NUMBERS_RESULT : scratch;
        ws_pass *pass = add_pass(job, "shaders/scan/hillis_steele.comp", count, 0, count,
                                 (const char *[]){from, to, NULL}, WS_SCAN_DOUBLING);
        ws_pass_set(pass, "stride", 1u << i);
        ws_pass_set(pass, "shift", i == 0 && params->is_exclusive);
        from = to;
    }
    ws_numbers_job_of(job)->split.depth = passes;
    job->cost.bytes = 3.0 * (double)ws_numbers_bytes(params) * passes;
}

static void add_level(ws_job *job, ws_scan_kind phase, uint32_t stride) {
    const uint32_t count = ws_numbers_of(job)->params.count;
    const size_t nodes = stride ? ((size_t)count + stride - 1) / (2 * (size_t)stride) : count;
    ws_pass *pass = add_pass(job, "shaders/scan/blelloch.comp", nodes, 0, count,
                             (const char *[]){WS_NUMBERS_INPUT, WS_NUMBERS_RESULT, NULL}, phase);
    ws_pass_set(pass, "phase", phase);
    ws_pass_set(pass, "stride", stride);
    static const double numbers_each[] = {2, 3, 4, 3};
    job->cost.bytes += numbers_each[phase] * (double)(ws_numbers_size(job) * nodes);
    pass->group_cost *= 8 * (double)nodes / count; // a node's numbers lie far apart
}

static void plan_blelloch(ws_job *job) {
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    const uint32_t levels = ws_log2_up(params->count);
    job->cost.bytes = 0;
    add_level(job, WS_SCAN_COPY, 0);
    for (uint32_t level = 0; level < levels; level++)
        add_level(job, WS_SCAN_UP, 1u << level);
    for (uint32_t level = levels; level-- > 0;)
        add_level(job, WS_SCAN_DOWN, 1u << level);
    if (!params->is_exclusive)
        add_level(job, WS_SCAN_INCLUDE, 0);
    ws_numbers_job_of(job)->split.depth = 2 * levels + 1;
}

static void plan_three_passes(ws_job *job) {
    static const char scan_file[] = "shaders/scan/scan_stretches.comp";
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    const uint32_t count = params->count;
    // A few numbers are spread over several groups, so that all three passes have work to show.
    const uint32_t stretch =
        count <= FEW ? 8
                     : (uint32_t)ws_round_up(ws_divide_up(count, MOST_STRETCHES), USUAL_GROUP_SIZE);
    const uint32_t groups = (uint32_t)ws_divide_up(count, stretch);
    for (size_t i = 0; i < 2; i++)
        ws_plan_add_buffer(&job->plan,
                           (ws_buffer){i ? WS_NUMBERS_RUNNING_TOTALS : WS_NUMBERS_TOTALS,
                                       ws_numbers_size(job) * groups, .start = WS_START_POISONED});
    ws_pass *pass =
        add_pass(job, "shaders/scan/sum_stretches.comp", 0, groups, count,
                 (const char *[]){WS_NUMBERS_INPUT, WS_NUMBERS_TOTALS, NULL}, WS_SCAN_TOTALS);
    ws_pass_set(pass, "stretch", stretch);
    pass = add_pass(
        job, scan_file, 0, 1, groups,
        (const char *[]){WS_NUMBERS_TOTALS, WS_NUMBERS_RUNNING_TOTALS, WS_NUMBERS_TOTALS, NULL},
        WS_SCAN_RUNNING_TOTALS);
    ws_pass_set(pass, "stretch", groups);
    ws_pass_set(pass, "shift", 0);
    pass = add_pass(
        job, scan_file, 0, groups, count,
        (const char *[]){WS_NUMBERS_INPUT, WS_NUMBERS_RESULT, WS_NUMBERS_RUNNING_TOTALS, NULL},
        WS_SCAN_FINISH);
    ws_pass_set(pass, "stretch", stretch);
    ws_pass_set(pass, "shift", params->is_exclusive);
    ws_numbers_job_of(job)->split =
        (ws_numbers_split){stretch, 2 * stretch / USUAL_GROUP_SIZE + 32};
    job->cost.bytes = (double)ws_numbers_size(job) * (3.0 * count + 4.0 * groups);
}

static bool looks_back(const ws_job *job) {
    return ws_plan_find(&job->plan, WS_NUMBERS_ENTRIES) < job->plan.buffer_count;
}

static void plan_tuned(ws_job *job) {
    const ws_numbers *numbers = ws_numbers_of(job);
    ws_plan *plan = &job->plan;
    ws_numbers_job_of(job)->split = ws_plan_scan(plan, &numbers->device, &numbers->params);
    for (size_t i = 0; i < plan->pass_count; i++)
        plan->passes[i].role = (looks_back(job) ? WS_SCAN_CLEAR : WS_SCAN_TOTALS) + (int)i;
    if (!job->wants_steps) // as in all of a sorter's calls but the first
        ws_skip_clearing(plan, 1);
    job->cost.bytes = (looks_back(job) ? 2 : 3) * (double)ws_numbers_bytes(&numbers->params);
    ws_numbers_report_path(job);
}

ws_scan_row ws_scan_row_after(const ws_job *job, size_t steps) {
    const size_t count = ws_numbers_of(job)->params.count;
    if (steps == 0)
        return (ws_scan_row){WS_SCAN_COPY, WS_NUMBERS_INPUT, count, .stretch = 1};
    const size_t index = job->plan.steps[steps - 1].part_of;
    const ws_pass *pass = &job->plan.passes[index];
    // The one pass that looks back is shown as three steps.
    const ws_scan_kind kind = (ws_scan_kind)((size_t)pass->role + steps - 1 - index);
    if (kind == WS_SCAN_CLEAR)
        return (ws_scan_row){kind, .stretch = 1};
    if (kind != WS_SCAN_TOTALS && kind != WS_SCAN_RUNNING_TOTALS)
        return (ws_scan_row){kind, pass->args[1].buffer, count, 1,
                             ws_pass_arg(pass, "stride").value};
    const size_t stretch = ws_numbers_job_of(job)->split.stretch;
    const char *published = kind == WS_SCAN_TOTALS ? WS_NUMBERS_TOTALS : WS_NUMBERS_ENTRIES;
    return (ws_scan_row){kind, looks_back(job) ? published : pass->args[1].buffer,
                         ws_divide_up(count, stretch), .stretch = stretch};
}

bool ws_scan_read_row(ws_job *job, const ws_scan_row *row, size_t first, size_t count,
                      uint64_t *bits, ws_error *error) {
    if (count == 0 || strcmp(row->buffer, WS_NUMBERS_ENTRIES) != 0)
        return count == 0 || ws_numbers_read(job, row->buffer, first, count, bits, error);
    // As look_back.glsl packs an entry: the low halves of the number's words, then the high halves.
    WS_ASSERT(count <= WS_SCAN_MOST_READ);
    const size_t words = ws_numbers_size(job) / 4;
    uint32_t halves[4 * WS_SCAN_MOST_READ];
    if (!ws_runner_read(&job->runner, row->buffer, 8 * words * first, 8 * words * count, halves,
                        error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *entry = halves + 2 * words * i;
        bits[i] = 0;
        for (size_t word = 0; word < words; word++)
            bits[i] |= (uint64_t)((entry[word] & 0xffff) | entry[words + word] << 16) << 32 * word;
    }
    return true;
}

static void explain(const ws_job *job, size_t index, ws_step *step) {
    static const char *const texts[][2] = {
        [WS_SCAN_COPY] = {"Copy the input",
                          "The tree is built in place, so it starts from a copy."},
        [WS_SCAN_UP] = {"Up", "The last place of each block adds the sum of the block's left half, "
                              "and so holds the whole block's."},
        [WS_SCAN_DOWN] = {"Down",
                          "Each block has the sum of all before it. Its left half gets that too, "
                          "and its right half gets that plus the left half's own."},
        [WS_SCAN_INCLUDE] = {"Add the input", "The sweeps give the sum before each element. Adding "
                                              "the element makes the scan inclusive."},
        [WS_SCAN_DOUBLING] = {"Add", "Every element adds the one this far before it, and so has "
                                     "summed twice as many as it had."},
        [WS_SCAN_CLEAR] = {"Clear the entries", "No tile has published a total yet."},
        [WS_SCAN_TOTALS] = {"Sum the stretches", "Each stretch of the array is summed by itself."},
        [WS_SCAN_RUNNING_TOTALS] = {"Scan the totals",
                                    "The totals are few, so scanning them is quick. Each then "
                                    "covers all that comes before."},
        [WS_SCAN_FINISH] = {"Scan and add", "Each stretch is scanned by itself, and adds the "
                                            "running total of the stretch before it."},
    };
    const ws_scan_row row = ws_scan_row_after(job, index + 1);
    step->label = ws_format("%s", texts[row.kind][0]);
    step->sentence = ws_format("%s", texts[row.kind][1]);
    if (row.stride > 0)
        ws_label_append(&step->label, ", stride %s", ws_format_count(row.stride).text);
    if (looks_back(job) && row.kind == WS_SCAN_RUNNING_TOTALS) {
        step->label = ws_format("Look back");
        step->sentence = ws_format("In the same dispatch, each tile adds up what the tiles before "
                                   "it have published, and publishes its own running total.");
    }
}

static void add_steps(ws_job *job) {
    ws_plan *plan = &job->plan;
    for (size_t i = 0; i < plan->run_length; i++) {
        const size_t parts = looks_back(job) && i > 0 ? LOOK_BACK_STEPS : 1;
        for (size_t part = 0; part < parts; part++)
            ws_plan_add_step(plan, &(ws_step){{i, part == 0}, i, .share = 1.0 / (double)parts});
    }
    for (size_t i = 0; i < plan->step_count; i++)
        explain(job, i, &plan->steps[i]);
}

bool ws_scan_plan(ws_job *job, ws_error *error) {
    (void)error;
    ws_numbers_add_buffers(job);
    job->plan.has_sparse_arrays = ws_task_value(&job->problem->task, WS_SCAN_SPARSE);
    switch (job->method->variant) {
    case WS_SCAN_HILLIS_STEELE: plan_hillis_steele(job); break;
    case WS_SCAN_BLELLOCH: plan_blelloch(job); break;
    case WS_SCAN_THREE_PASS: plan_three_passes(job); break;
    default: plan_tuned(job);
    }
    ws_plan_end_run(&job->plan);
    if (job->wants_steps)
        add_steps(job);
    return true;
}
