// What a kernel file's run has left: comparing it with its task's or another file's, and giving it
// to the user.
#include "workloads/file/file.h"

#include "kernel_file/task.h"

#include <math.h>

static const double noise_share = 4e-6; // of the largest input

static const ws_buffer *buffer_of(const ws_job *job, const ws_file_array *array) {
    const ws_buffer *after = ws_buffer_after(ws_job_dispatch(job), array, job->plan.run_length);
    return &job->plan.buffers[ws_plan_find(&job->plan, after->name)];
}

// The host's copy of the array's buffer, as the last dispatch left it.
static const uint8_t *memory_of(const ws_job *job, const ws_file_array *array) {
    const ws_buffer *buffer = buffer_of(job, array);
    return buffer->output ? buffer->output : buffer->input;
}

static bool is_array(const ws_dispatch *dispatch, const ws_file_array *array) {
    return array->line->type && ws_is_in_buffer(dispatch, array);
}

// The array at this place, counting those that are `out` first and then the others; or NULL. Files
// share a workload if their arrays agree in this order.
static const ws_file_array *array_at(const ws_dispatch *dispatch, size_t place) {
    for (int round = 0; round < 2; round++)
        for (const ws_file_array *array = dispatch->arrays;
             array < dispatch->arrays + dispatch->array_count; array++)
            if (is_array(dispatch, array) && (array->line->fill == WS_FILL_OUT) == (round == 0) &&
                place-- == 0)
                return array;
    return NULL;
}

// Says which number of a struct or a vector is poison, from 1; or gives 0.
static size_t unwritten_part(const ws_file_array *array, const uint8_t *memory, size_t item) {
    for (size_t i = 0; i < array->number_count; i++) {
        ws_file_array part = *array;
        part.numbers += i;
        if (ws_is_poisoned(&part, memory, item) && (i == 0 || part.numbers->element.size >= 4))
            return i + 1;
    }
    return 0;
}

static void note_unwritten(ws_job *job) {
    const ws_file_array *array = NULL;
    for (size_t i = 0;
         (array = array_at(ws_job_dispatch(job), i)) && array->line->fill == WS_FILL_OUT; i++) {
        const uint8_t *memory = memory_of(job, array);
        size_t count = 0, first = 0;
        for (size_t item = 0; item < array->count; item++)
            if (unwritten_part(array, memory, item) && count++ == 0)
                first = item;
        if (count == 0)
            continue;
        const size_t part = unwritten_part(array, memory, first);
        const ws_label item = ws_item_text(array, memory, first);
        ws_label_add_item(
            &job->note, "; ", "%s%s",
            part == 1 ? item.text
                      : ws_format("number %zu of %.*s is not written", part,
                                  (int)strcspn(item.text, " "), item.text)
                            .text,
            count > 1 ? ws_format(", nor are %s more", ws_format_count(count - 1).text).text : "");
    }
}

static double largest_float(const ws_file_array *array, const uint8_t *memory) {
    double largest = 0;
    for (size_t i = 0; memory && i < array->count * array->number_count; i++) {
        const size_t item = i / array->number_count, part = i % array->number_count;
        const double value = fabs(ws_item_number(array, memory, item, part));
        if (array->numbers[part].element.kind == WS_FLOAT && isfinite(value))
            largest = fmax(largest, value);
    }
    return largest;
}

static double largest_input(const ws_dispatch *dispatch) {
    double largest = 0;
    for (const ws_file_array *array = dispatch->arrays;
         array < dispatch->arrays + dispatch->array_count; array++)
        if (is_array(dispatch, array))
            largest = fmax(
                largest,
                largest_float(array,
                              dispatch->bindings[dispatch->bindings[array->binding].owner].bytes));
    return largest;
}

// A tiny input beside a usual one would lose its results in the usual one's noise. So the solution
// runs again with that input scaled up by a power of two. If its results scale exactly, so do their
// rounding errors. If not, as for exp(x) - 1, the noise stays as it is.
static bool scale_noise(const ws_job *job, const ws_file_array *array, double *noise,
                        ws_error *error) {
    const ws_dispatch *dispatch = ws_job_dispatch(job);
    ws_choices choices = ws_choices_of(&job->problem->task, job->method);
    int exponent = 0;
    choices.planted.value = frexp(choices.planted.value, &exponent) / 2;
    if (!choices.planted.array || exponent >= -1)
        return true;
    ws_dispatch *larger = ws_allocate(1, sizeof *larger, error);
    if (!larger)
        return false;
    const bool ok = ws_task_solve(larger, job, &choices, error);
    const ws_file_array *same = ok ? &larger->arrays[array - dispatch->arrays] : NULL;
    const double result = same ? largest_float(same, ws_expected_of(larger, same)) : 0,
                 ratio = result > 0 ? largest_float(array, ws_expected_of(dispatch, array)) / result
                                    : 0;
    if (ratio < 1 && frexp(ratio, &exponent) == 0.5)
        *noise = fmin(*noise, ratio * noise_share * largest_input(larger));
    ws_dispatch_free(larger);
    free(larger);
    return ok;
}

// Where terms cancel, as in an edge filter on a flat picture, the result is nothing but their
// rounding errors. This gives how large those can be. It gives 0 for an array that is tiny beside
// the input in the task's usual case too, since that one is meant to be; and for faint input, whose
// results are all tiny.
static bool find_noise(const ws_job *job, const ws_file_array *array, double *noise,
                       ws_error *error) {
    const ws_dispatch *dispatch = ws_job_dispatch(job);
    ws_dispatch *usual = ws_allocate(1, sizeof *usual, error);
    if (!usual)
        return false;
    const bool ok = ws_task_solve(usual, job, &(ws_choices){0}, error);
    const ws_file_array *same = ok ? &usual->arrays[array - dispatch->arrays] : NULL;
    const bool is_tiny =
        !same || largest_float(same, ws_expected_of(usual, same)) < 1e-3 * largest_input(usual);
    const bool is_faint = ws_task_value(&job->problem->task, 0) == WS_RANDOM_AS_FAINT;
    *noise = is_tiny || is_faint ? 0 : noise_share * largest_input(dispatch);
    ws_dispatch_free(usual);
    free(usual);
    return ok && scale_noise(job, array, noise, error);
}

// Sums in another order round differently, and by an amount that follows the largest value.
static double allowed_difference(const ws_lines *lines, const ws_file_array *array,
                                 const ws_array *values) {
    const double usual = values->element.kind != WS_FLOAT ? 0
                         : values->element.size == 2      ? 2e-3
                                                          : 1e-4;
    const bool is_rounded = array->line->format && array->line->format->is_normalised;
    double largest = 0;
    for (size_t i = 0; i < ws_array_count(values); i++) {
        const double value = fabs(ws_array_get(values, i).nearest);
        largest = isfinite(value) ? fmax(largest, value) : largest;
    }
    return fmax(largest * (lines->has_tolerance ? lines->tolerance : usual), is_rounded);
}

// Counts the numbers that differ, and gives the first. What `promised` has as poison is passed
// over; it may be NULL.
static size_t count_differences(const ws_job *job, const ws_file_array *array, const ws_array *own,
                                const ws_array *other, const uint8_t *promised, double noise,
                                size_t *first) {
    const double allowed =
        fmax(allowed_difference(&ws_job_dispatch(job)->lines, array, other), noise);
    size_t count = 0;
    for (size_t i = 0; i < ws_array_count(own); i++) {
        const ws_exact_value a = ws_array_get(own, i), b = ws_array_get(other, i);
        // In a struct of mixed types, whole numbers have become doubles.
        const bool may_round = array->numbers[i % array->number_count].element.kind == WS_FLOAT ||
                               own->element.kind != WS_FLOAT;
        const bool is_close = may_round && (allowed > 0 || own->element.kind == WS_FLOAT) &&
                              fabs(a.nearest - b.nearest) <= allowed;
        if (!is_close && !ws_exact_value_is_same(a, b) &&
            !(promised && ws_is_poisoned(array, promised, i / array->number_count)) && count++ == 0)
            *first = i;
    }
    return count;
}

static void describe_wrong(const ws_job *job, const ws_file_array *array, size_t number,
                           size_t count, ws_verdict *verdict) {
    const size_t item = number / array->number_count;
    const ws_label expected =
        ws_item_text(array, ws_expected_of(ws_job_dispatch(job), array), item);
    *verdict =
        (ws_verdict){.message = ws_format("%s, expected %s",
                                          ws_item_text(array, memory_of(job, array), item).text,
                                          strstr(expected.text, " = ") + strlen(" = ")),
                     .wrong_buffer = buffer_of(job, array)->name,
                     .wrong_offset = array->offset + item * array->stride +
                                     array->numbers[number % array->number_count].offset};
    if (array->count * array->number_count > 1)
        ws_label_append(&verdict->message, " (%s of %s numbers wrong)", ws_format_count(count).text,
                        ws_format_count(array->count * array->number_count).text);
}

// A planted number can be too large for a task, and then the order of the operations decides which
// results overflow.
static bool is_past_its_type(const ws_job *job, const ws_file_array *array,
                             const uint8_t *expected) {
    for (size_t item = 0; job->problem->task.planted.array && item < array->count; item++)
        for (size_t part = 0; part < array->number_count; part++)
            if (!isfinite(ws_item_number(array, expected, item, part)) &&
                !ws_is_poisoned(array, expected, item))
                return true;
    return false;
}

// Every array that the solution can write is compared, but not the elements that it leaves
// unwritten.
static bool judge_submission(const ws_job *job, ws_verdict *verdict, ws_error *error) {
    const ws_dispatch *dispatch = ws_job_dispatch(job);
    verdict->assurance = dispatch->expects_no_change ? WS_CLEAN : WS_VERIFIED;
    verdict->message =
        ws_format("%s", dispatch->expects_no_change
                            ? "on this input the task's solution changes nothing either"
                            : "its result is that of the task's solution");
    bool ok = true;
    for (const ws_file_array *array = dispatch->arrays;
         ok && verdict->correct && array < dispatch->arrays + dispatch->array_count; array++) {
        const uint8_t *expected =
            ws_is_in_buffer(dispatch, array) ? ws_expected_of(ws_job_dispatch(job), array) : NULL;
        if (!expected ||
            memcmp(expected, memory_of(job, array), buffer_of(job, array)->size) == 0 ||
            is_past_its_type(job, array, expected))
            continue;
        ws_array own = {0}, right = {0};
        size_t first = 0;
        ok = ws_file_array_export(array, memory_of(job, array), &own, error) &&
             ws_file_array_export(array, expected, &right, error);
        size_t count = ok ? count_differences(job, array, &own, &right, expected, 0, &first) : 0;
        double noise = 0;
        if (count > 0 && own.element.kind == WS_FLOAT &&
            !(dispatch->lines.has_tolerance && dispatch->lines.tolerance == 0)) {
            ok = find_noise(job, array, &noise, error);
            count = count_differences(job, array, &own, &right, expected, noise, &first);
        }
        if (count > 0)
            describe_wrong(job, array, first, count, verdict);
        ws_array_free(&own);
        ws_array_free(&right);
    }
    return ok;
}

// Arrays come as they started, from the same share of their length as the wrong element.
ws_label ws_file_show_input(const ws_job *job, const ws_verdict *verdict) {
    const ws_dispatch *dispatch = ws_job_dispatch(job);
    const size_t wrong = ws_plan_find(&job->plan, verdict->wrong_buffer);
    const double share = (double)verdict->wrong_offset / (double)job->plan.buffers[wrong].size;
    ws_label text = {""};
    for (const ws_file_array *array = dispatch->arrays;
         array < dispatch->arrays + dispatch->array_count; array++) {
        const uint8_t *start = dispatch->bindings[dispatch->bindings[array->binding].owner].bytes;
        const bool is_varied =
            array->line->fill != WS_FILL_OUT && array->line->fill != WS_FILL_ZEROS;
        ws_array values = {0};
        if (start && is_varied && !(dispatch->lines.repeat > 1 && array->line->values) &&
            ws_file_array_export(array, start, &values, NULL))
            ws_label_add_item(
                &text, ", ", "%s",
                (array->line->values && ws_array_count(&values) == 1
                     ? ws_format("%s = %.10g", array->line->name, ws_array_get(&values, 0).nearest)
                     : ws_array_excerpt(array->line->name, &values,
                                        (size_t)(share * (double)ws_array_count(&values))))
                    .text);
        ws_array_free(&values);
    }
    return text;
}

// Returns whether they are the same to the bit.
static bool compare(const ws_job *job, const ws_file_array *array, const ws_array *own,
                    const ws_array *first, ws_verdict *verdict) {
    const char *other = WS_STATE(ws_file_problem, job->problem->state)->first->name;
    const size_t count = ws_array_count(own);
    if (count == ws_array_count(first) && ws_array_bytes(own) == ws_array_bytes(first) &&
        memcmp(own->data, first->data, ws_array_bytes(own)) == 0)
        return true;
    if (count != ws_array_count(first)) {
        *verdict =
            (ws_verdict){.assurance = WS_DIFFERENT,
                         .message = ws_format("%s has %s numbers, and in %s it has %s",
                                              array->line->name, ws_format_count(count).text, other,
                                              ws_format_count(ws_array_count(first)).text)};
        return false;
    }
    size_t at = 0;
    const size_t different = count_differences(job, array, own, first, NULL, 0, &at);
    if (different > 0)
        *verdict = (ws_verdict){
            .assurance = WS_DIFFERENT,
            .message =
                ws_format("%s, where %s has %s; %s of %s numbers differ",
                          ws_item_text(array, memory_of(job, array), at / array->number_count).text,
                          other, ws_array_format(first, at).text, ws_format_count(different).text,
                          ws_format_count(count).text)};
    return false;
}

static bool keep_results(ws_job *job, ws_file_problem *own, ws_error *error) {
    const ws_dispatch *dispatch = ws_job_dispatch(job);
    own->first = job->method;
    own->results = ws_allocate(dispatch->array_count, sizeof *own->results, error);
    for (const ws_file_array *array = NULL;
         own->results && (array = array_at(dispatch, own->result_count)); own->result_count++)
        if (!ws_file_array_export(array, memory_of(job, array), &own->results[own->result_count],
                                  error))
            return false;
    return own->results != NULL;
}

bool ws_file_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    ws_file_problem *own = WS_STATE(ws_file_problem, job->problem->state);
    bool *was_checked = &WS_STATE(ws_file_job, job->state)->was_checked;
    *verdict = (ws_verdict){true, WS_CLEAN, *was_checked,
                            .message = {"there is nothing to compare its result with"}};
    if (job->runner.must_not_run)
        return true;
    if (!*was_checked && !ws_is_submission(job->method))
        note_unwritten(job);
    *was_checked = true;
    verdict->note = job->note;
    if (ws_is_submission(job->method))
        return judge_submission(job, verdict, error);
    if (job->problem->task.workload->method_count == 1 || own->first == job->method)
        return true;
    if (!own->first)
        return keep_results(job, own, error);
    bool is_exact = true;
    const ws_file_array *array = NULL;
    for (size_t i = 0;
         verdict->correct && i < own->result_count && (array = array_at(ws_job_dispatch(job), i));
         i++) {
        ws_array result;
        if (!ws_file_array_export(array, memory_of(job, array), &result, error))
            return false;
        is_exact &= compare(job, array, &result, &own->results[i], verdict);
        ws_array_free(&result);
    }
    if (verdict->correct)
        verdict->message = ws_format("its result is that of %s%s", own->first->name,
                                     is_exact ? "" : ", within the tolerance");
    return true;
}

// With no name, it is the first that is `out`, or else the first that the kernel can write.
const ws_file_array *ws_file_output_array(const ws_dispatch *dispatch, const char *name,
                                          ws_error *error) {
    ws_label names = {""};
    const ws_file_array *array = NULL;
    for (size_t i = 0; (array = array_at(dispatch, i)); i++) {
        if (*name ? strcmp(array->line->name, name) == 0
                  : !ws_buffer_after(dispatch, array, 0)->is_constant)
            return array;
        ws_label_add_item(&names, ", ", "%s", array->line->name);
    }
    array = *name ? ws_find_array(dispatch, name) : NULL;
    if (array && ws_is_in_buffer(dispatch, array))
        return array;
    ws_error_set(error, WS_ERROR_ARGUMENT, "%s %s%s; --array takes one of %s", dispatch->lines.path,
                 *name ? "has no array called " : "writes no array", name, names.text);
    return NULL;
}

static bool was_changed(const ws_job *job, const ws_file_array *array) {
    const ws_buffer *buffer = buffer_of(job, array);
    return buffer->output && (array->line->fill == WS_FILL_OUT || !buffer->input ||
                              memcmp(buffer->input, buffer->output, buffer->size) != 0);
}

bool ws_file_output(ws_job *job, ws_array *result, ws_error *error) {
    const ws_file_array *array =
        ws_file_output_array(ws_job_dispatch(job), job->problem->task.array, error);
    // A kernel that works in place need not say `const` of the arrays that it only reads.
    const ws_file_array *next = array;
    for (size_t i = 0; next && !job->problem->task.array[0] && !was_changed(job, array) &&
                       (next = array_at(ws_job_dispatch(job), i));
         i++)
        array = was_changed(job, next) ? next : array;
    return array && ws_file_array_export(array, memory_of(job, array), result, error);
}
