// The result of a sort in host memory, whoever made it, and judging it.
#include "workloads/sort/workload.h"

bool ws_sort_create_job(ws_job *job, ws_error *error) {
    const ws_array *input = ws_job_input(job);
    job->result = (ws_array){input->element, .rows = input->rows, .columns = 1};
    return !input->positions || ws_array_add_positions(&job->result, error);
}

// An argsort's result is only the positions. Its scratch keys need not end up in order.
static void follow_positions(ws_job *job) {
    const ws_array *input = ws_job_input(job), *result = &job->result;
    const ws_key_type type = ws_sort_problem_of(job)->order.type;
    for (size_t i = 0; i < result->rows; i++)
        if (result->positions[i] < input->rows)
            ws_number_put(type, result->data, i,
                          ws_number_at(type, input->data, result->positions[i]));
}

// A result that has been seen to be right costs only a memcmp.
bool ws_sort_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    ws_sort_problem *problem = ws_sort_problem_of(job);
    const ws_array *result = &job->result;
    const bool stable = !job->method->is_unstable;
    const ws_sort_order *order = &problem->order;
    if (job->method->plan == ws_sort_plan_argsort)
        follow_positions(job);
    if (!problem->expected.data &&
        (!ws_array_convert(ws_job_input(job), result->element, &problem->expected, NULL, error) ||
         !ws_reference_sort(order, &problem->expected, error))) {
        ws_array_free(&problem->expected);
        return false;
    }
    // Comparing shuffled equal keys is slow, and an unstable sort shuffles them alike every time.
    const ws_array *accepted = &problem->accepted;
    const bool seen = !stable && accepted->data && ws_host_keys_equal(accepted, result);
    const ws_array *right = seen ? accepted : &problem->expected;
    if (!ws_reference_compare(order, right, result, stable, verdict, error))
        return false;
    if (stable || seen || !verdict->correct || ws_host_keys_equal(right, result))
        return true;
    ws_array_free(&problem->accepted);
    return ws_array_convert(result, result->element, &problem->accepted, NULL, error);
}
