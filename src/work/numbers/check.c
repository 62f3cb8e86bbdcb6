// A job's result in host memory, whoever made it, and judging it.
#include "work/numbers/numbers.h"

#include "base/number.h"
#include "work/numbers/reference.h"

bool ws_numbers_create_job(ws_job *job, ws_error *error) {
    const ws_numbers *numbers = ws_numbers_of(job);
    ws_combined *own = ws_combined_of(job);
    own->result = (ws_array){numbers->input.element,
                             .rows = numbers->is_running ? numbers->input.rows : 1, .columns = 1};
    own->split.depth = numbers->params.count; // which holds for any order
    return ws_array_allocate(&own->result, error);
}

void ws_numbers_destroy_job(ws_job *job) {
    ws_array_free(&ws_combined_of(job)->result);
}

bool ws_numbers_poison_result(ws_job *job, ws_error *error) {
    (void)error;
    const ws_array *result = &ws_combined_of(job)->result;
    ws_fill_words(result->data, 4 * result->rows, WS_POISON);
    return true;
}

void ws_numbers_add_buffers(ws_job *job) {
    const ws_array *input = &ws_numbers_of(job)->input, *result = &ws_combined_of(job)->result;
    ws_plan_add_buffer(&job->plan, (ws_buffer){WS_NUMBERS_RESULT, 4 * result->rows,
                                               WS_START_POISONED, .output = result->data});
    // Restoring the input leaves the cache full of lines that the timed run must write back. So it
    // is skipped, as the peers skip it, except for a shader that is likely to be edited.
    ws_plan_add_buffer(&job->plan,
                       (ws_buffer){WS_NUMBERS_INPUT, 4 * input->rows, .input = input->data,
                                   .is_constant = job->method->variant == WS_NUMBERS_TUNED});
}

void ws_numbers_report_path(ws_job *job) {
    ws_fields_set_text(&job->fields, "path", ws_number_paths[ws_numbers_of(job)->device.path]);
}

static uint64_t hash_of(const ws_array *result) {
    const uint32_t *bits = result->data;
    uint64_t hash = 0;
    for (size_t i = 0; i < result->rows; i++)
        hash += bits[i] * (2 * (uint64_t)i + 1);
    return hash;
}

// An edited shader may add in any order, and is held to account by the trials.
static uint32_t depth_of(const ws_job *job) {
    const ws_numbers *numbers = ws_numbers_of(job);
    if (numbers->is_exact)
        return 0;
    return job->is_edited ? numbers->params.count : WS_MAX(ws_combined_of(job)->split.depth, 1);
}

bool ws_numbers_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    (void)error;
    const ws_numbers *numbers = ws_numbers_of(job);
    ws_combined *own = ws_combined_of(job);
    double largest_error = 0;
    *verdict = ws_numbers_judge(&numbers->params, numbers->is_running, numbers->input.data,
                                own->result.data, depth_of(job), &largest_error);
    if (job->method->plan)
        ws_fields_set_count(&job->fields, "passes", job->plan.run_length);
    if (numbers->params.type == WS_KEY_F32)
        ws_fields_set_real(&job->fields, "max_error", largest_error);
    if (!numbers->is_running)
        ws_fields_set_real(
            &job->fields, "result",
            ws_number_value(numbers->params.type, *(const uint32_t *)own->result.data));
    if (!verdict->correct)
        return true;
    const uint64_t hash = numbers->is_exact ? 0 : hash_of(&own->result);
    if (own->right_runs++ == 0)
        own->first_hash = hash;
    verdict->was_seen = own->right_runs > 1 && hash == own->first_hash;
    if (hash != own->first_hash && !own->adds_in_any_order)
        job->finding = ws_format("runs gave different bits, within rounding; unless it adds with "
                                 "atomics, suspect a race");
    return true;
}

bool ws_numbers_output(const ws_job *job, ws_array *output, ws_error *error) {
    const ws_array *result = &ws_combined_of(job)->result;
    size_t inexact = 0;
    return ws_array_convert(result, result->element, output, &inexact, error);
}
