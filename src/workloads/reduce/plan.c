// The passes of a reduction, and their rounds as steps.
#include "workloads/reduce/workload.h"

#include "kernel_file/task.h"

enum { USUAL_GROUP_SIZE = 128 };

static const char *const files[] = {"shaders/reduce/interleaved.comp",
                                    "shaders/reduce/sequential.comp", "shaders/reduce/atomic.comp"};
// Each pass reads one of these two buffers, and writes the other.
static const char *const partial_results[] = {"the groups' results", "the results of those"};
static const char watched_results[] = "the watched results";

static const char *target_of(size_t groups, uint32_t level) {
    return groups == 1  ? WS_NUMBERS_RESULT
           : level == 0 ? WS_REDUCE_GROUP_SUMS
                        : partial_results[level % 2];
}

// A submission with a grid of its own gives each lane several values. Its first pass has a buffer
// to itself, so that each group's sum can be checked.
static bool plan_submission(ws_job *job, ws_error *error) {
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    if (params->type > WS_KEY_U32 || params->operation != WS_OP_SUM)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "%s sums 32-bit integers, so it takes no other --op, no floats and no sum "
                       "that needs 64 bits",
                       job->method->file);
    const char *from = WS_NUMBERS_INPUT, *to = NULL;
    for (uint32_t count = params->count, level = 0;; level++, from = to) {
        ws_pass model = {.group_size = {USUAL_GROUP_SIZE, 1}};
        if (!ws_submission_launch(job, NULL, (ws_size){.count = count}, &model, error))
            return false;
        const size_t lanes = model.group_size[0],
                     groups = model.groups[0] ? model.groups[0] : ws_divide_up(count, lanes);
        if (groups > WS_MAX(count / 2 + 1 - (count == 2), 1))
            return WS_FAIL(
                error, WS_ERROR_DEVICE, "%s has %s, which combine nothing", job->method->file,
                lanes < 2 ? "work groups of one lane" : "nearly as many work groups as values");
        to = target_of(groups, level);
        const bool is_checked = groups > 1 && level == 0;
        void *sums = is_checked ? ws_job_memory(job, groups, sizeof(uint32_t), error) : NULL;
        if (is_checked && !sums)
            return false;
        if (groups > 1 && level < 3)
            ws_plan_add_buffer(&job->plan,
                               (ws_buffer){to, sizeof(uint32_t) * groups, WS_START_POISONED,
                                           .output = sums, .is_evidence = true});
        ws_pass *pass = ws_numbers_add_pass(&job->plan, job->plan.kernels[model.kernel], groups,
                                            lanes, count, (const char *[]){from, to, NULL});
        WS_ASSERT(lanes * groups > 0);
        pass->items = (uint32_t)ws_divide_up(count, lanes * groups);
        if (groups == 1)
            return true;
        count = (uint32_t)groups;
    }
}

static bool plan_plain(ws_job *job, ws_error *error) {
    const ws_numbers_params *params = &ws_numbers_of(job)->params;
    const bool is_atomic = job->method->variant == WS_REDUCE_ATOMIC;
    ws_plan *plan = &job->plan;
    ws_pass model = {.group_size = {USUAL_GROUP_SIZE, 1}};
    const ws_kernel kernel = {files[job->method->variant], .defines = ws_numbers_defines(params)};
    ws_job_group_size(job, kernel.file, model.group_size);
    const size_t *size = model.group_size;
    if (is_atomic && ws_numbers_size(job) == 8)
        return WS_FAIL(error, WS_ERROR_UNSUPPORTED,
                       "atomic cannot work in %s, because OpenGL's atomics have 32 bits",
                       ws_number_types[params->type]);
    if (size[0] < 2 && !is_atomic)
        return WS_FAIL(error, WS_ERROR_DEVICE,
                       "%s has work groups of one lane, which combine nothing", kernel.file);
    if (is_atomic)
        ws_numbers_add_pass(plan,
                            (ws_kernel){"shaders/reduce/reset.comp", .defines = kernel.defines}, 1,
                            1, 0, (const char *[]){WS_NUMBERS_RESULT, NULL});
    const char *from = WS_NUMBERS_INPUT, *to = NULL;
    uint32_t depth = 0;
    for (uint32_t count = params->count, level = 0;; level++, from = to) {
        const uint32_t groups = (uint32_t)ws_divide_up(count, size[0]);
        const bool is_last = groups == 1 || is_atomic;
        to = is_last ? WS_NUMBERS_RESULT : partial_results[level % 2];
        if (!is_last && level < 2)
            ws_plan_add_buffer(
                plan, (ws_buffer){to, ws_numbers_size(job) * groups, .start = WS_START_POISONED});
        ws_pass *pass = ws_numbers_add_pass(plan, kernel, groups, size[0], count,
                                            (const char *[]){from, to, NULL});
        if (is_atomic && params->type == WS_KEY_F32) // groups take turns to swap the total
            pass->group_cost = 1000;
        depth += ws_log2_up(size[0]) + (is_atomic ? groups : 0);
        if (is_last)
            break;
        count = groups;
    }
    ws_numbers_job_of(job)->split.depth = depth;
    ws_numbers_job_of(job)->adds_in_any_order = is_atomic;
    return true;
}

size_t ws_reduce_live_lanes(const ws_pass *pass) {
    const uint64_t count = ws_pass_arg(pass, "count").value,
                   stretch = ws_pass_arg(pass, "stretch").value;
    if (stretch == 0)
        return count;
    const uint64_t before_last = pass->groups[0] - 1;
    return before_last * pass->group_size[0] +
           WS_MIN(ws_divide_up(count, 4) - before_last * stretch, pass->group_size[0]);
}

static size_t stride_in(const ws_job *job, const ws_pass *pass, size_t round) {
    if (round == 0)
        return 0;
    return job->method->variant == WS_REDUCE_INTERLEAVED ? (size_t)1 << (round - 1)
                                                         : pass->group_size[0] >> round;
}

// Lists the rounds of a pass that get a step. A round is left out if every lane's partner lies past
// the end of the input.
static size_t list_rounds(const ws_job *job, const ws_pass *pass,
                          size_t rounds[WS_WATCHED_ROUNDS]) {
    const size_t live = ws_reduce_live_lanes(pass);
    size_t count = 0;
    if (job->method->variant == WS_NUMBERS_TUNED || live < 2 || pass->group_size[0] < 2)
        rounds[count++] = 0;
    for (size_t round = 1; round < WS_WATCHED_ROUNDS; round++) {
        const size_t stride = stride_in(job, pass, round);
        if (stride > 0 && stride < WS_MIN(live, pass->group_size[0]))
            rounds[count++] = round;
    }
    return count;
}

ws_reduce_round ws_reduce_round_of(const ws_job *job, size_t step) {
    const size_t level = job->plan.steps[step].part_of;
    size_t first = step, rounds[WS_WATCHED_ROUNDS] = {0};
    while (first > 0 && job->plan.steps[first - 1].part_of == level)
        first--;
    list_rounds(job, &job->plan.passes[level], rounds);
    const size_t round = rounds[step - first];
    return (ws_reduce_round){level, round, stride_in(job, &job->plan.passes[level], round)};
}

static void explain(const ws_job *job, const ws_pass *pass, size_t stride, ws_step *step) {
    const uint64_t count = ws_pass_arg(pass, "count").value;
    const size_t lanes = pass->group_size[0];
    if (count == 0) {
        step->label = ws_format("Reset the total");
        step->sentence = ws_format("The total starts as the number that changes nothing.");
    } else if (stride == 0) {
        step->label = ws_format("Combine in registers");
        step->sentence = ws_format(
            "Each lane combines up to %s by itself, with no barrier and no idle lane.",
            ws_counted(WS_MIN(count, WS_MAX(4 * ws_pass_arg(pass, "stretch").value / lanes, 1)),
                       "value", "values")
                .text);
    } else if (job->method->variant == WS_REDUCE_INTERLEAVED) {
        step->label = ws_format("Neighbours %zu apart", stride);
        step->sentence = ws_format("One lane in %zu takes in its neighbour's value. The idle lanes "
                                   "between them share their warps, and must wait.",
                                   2 * stride);
    } else if (stride == 1) {
        step->label = ws_format("The last two");
        step->sentence =
            ws_format("A group's first lane takes in the second, and has the group's result.");
    } else {
        step->label = ws_format("Halves %zu apart", stride);
        step->sentence = ws_format("The first %zu of a group's %zu lanes take in the next %zu, so "
                                   "the busy lanes stay together.",
                                   stride, lanes, stride);
    }
    if (stride == 1 && job->method->variant == WS_REDUCE_ATOMIC)
        ws_label_append(&step->sentence, " Then one atomic takes the result to the total.");
}

static void add_watching_pass(ws_plan *plan, ws_pass pass, size_t level) {
    ws_kernel kernel = plan->kernels[pass.kernel];
    ws_define_more(&kernel.defines,
                   " WATCHED_LANES=%du WATCHED_ROUNDS=%du shaders/reduce/watch.glsl",
                   WS_WATCHED_LANES, WS_WATCHED_ROUNDS);
    const size_t groups =
        WS_MIN(pass.groups[0], ws_divide_up(WS_WATCHED_LANES, pass.group_size[0]));
    ws_pass *watching = ws_numbers_add_pass(
        plan, kernel, groups, pass.group_size[0], (uint32_t)ws_pass_arg(&pass, "count").value,
        (const char *[]){pass.args[0].buffer, watched_results, WS_REDUCE_NOTES, NULL});
    ws_pass_set(watching, "stretch", ws_pass_arg(&pass, "stretch").value);
    ws_pass_set(watching, "first_note", ws_reduce_notes_at(level, 0));
    watching->is_for_picture = plan->has_optional_picture = true;
}

// A dispatch cannot stop at a barrier. So a pass's first step runs all of it, and its later steps
// run nothing and only show further rounds.
static void add_steps(ws_job *job) {
    ws_plan *plan = &job->plan;
    ws_plan_add_buffer(plan,
                       (ws_buffer){WS_REDUCE_NOTES,
                                   ws_numbers_size(job) * ws_reduce_notes_at(plan->run_length, 0),
                                   .start = WS_START_POISONED});
    ws_plan_add_buffer(
        plan, (ws_buffer){watched_results, .size = ws_numbers_size(job) * WS_WATCHED_LANES});
    for (size_t level = 0; !plan->failed && level < plan->run_length; level++) {
        const ws_pass pass = plan->passes[level];
        const size_t first = plan->pass_count;
        if (!job->lacks_picture && ws_pass_arg(&pass, "count").value > 0)
            add_watching_pass(plan, pass, level);
        ws_plan_add_pass(plan, pass);
        size_t rounds[WS_WATCHED_ROUNDS];
        const size_t count = list_rounds(job, &pass, rounds);
        for (size_t i = 0; i < count; i++) {
            ws_step step = {{first, plan->pass_count - first}, level, .share = 1.0 / (double)count};
            if (i > 0)
                step.passes = (ws_pass_range){plan->pass_count - 1, 0};
            explain(job, &pass, stride_in(job, &pass, rounds[i]), &step);
            ws_plan_add_step(plan, &step);
        }
    }
}

bool ws_reduce_plan(ws_job *job, ws_error *error) {
    const ws_numbers *numbers = ws_numbers_of(job);
    ws_plan *plan = &job->plan;
    ws_numbers_add_buffers(job);
    if (job->method->variant == WS_NUMBERS_TUNED) {
        ws_sort_device device = numbers->device;
        if (job->wants_steps) // the tree is drawn with a pass for each level
            device.one_pass_max_count = 0;
        ws_numbers_job_of(job)->split = ws_plan_reduce(plan, &device, &numbers->params);
        ws_skip_clearing(plan, 1); // as in all of a sorter's calls but the first
        ws_numbers_report_path(job);
    } else if (!(job->method->file ? plan_submission : plan_plain)(job, error)) {
        return false;
    }
    ws_plan_end_run(plan);
    job->cost.bytes = 0;
    for (const ws_pass *pass = plan->passes; pass < plan->passes + plan->run_length; pass++)
        job->cost.bytes +=
            (double)(ws_numbers_size(job) * (ws_pass_arg(pass, "count").value + pass->groups[0]));
    for (size_t level = 0; job->wants_steps && job->method->file && level < plan->run_length;
         level++)
        ws_plan_show_pass(
            plan, level, level ? "Sum the sums" : "Sum each group's values",
            "Every work group writes one sum, and the host runs the shader again on those.");
    if (job->wants_steps && !job->method->file)
        add_steps(job);
    return true;
}
