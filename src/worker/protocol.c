#include "worker/protocol.h"

#include <ctype.h>
#include <math.h>

#define END_TEXT(chars) ((chars)[sizeof(chars) - 1] = '\0')

// Reading a bool that holds neither 0 nor 1 is undefined, so its byte is read instead.
static void mend_flag(bool *flag) {
    *flag = *(const unsigned char *)flag != 0;
}

static bool accept_fields(ws_fields *fields) {
    if (fields->count > WS_COUNT(fields->items))
        return false;
    for (ws_field *field = fields->items; field < fields->items + fields->count; field++) {
        END_TEXT(field->name);
        END_TEXT(field->text);
        if ((unsigned)field->kind > WS_FIELD_TEXT)
            return false;
        for (const char *letter = field->name; *letter; letter++) // it heads a column, unquoted
            if (!isalnum((unsigned char)*letter) && *letter != '_')
                return false;
    }
    return true;
}

static bool has_sound_numbers(const ws_reply *reply) {
    const ws_measurement *measured = &reply->result.measurement;
    const double numbers[] = {reply->share,
                              reply->result.compile_seconds,
                              measured->seconds,
                              measured->wall_seconds,
                              measured->spread,
                              measured->copy_seconds,
                              measured->items,
                              measured->yardstick_seconds,
                              measured->cost.bytes,
                              measured->cost.operations,
                              measured->cost.transferred,
                              measured->cost.dispatches};
    for (size_t i = 0; i < WS_COUNT(numbers); i++)
        if (!isfinite(numbers[i]))
            return false;
    for (size_t i = 0; i < WS_PEAK_COUNT; i++)
        if (!isfinite(reply->peaks.rates[i]))
            return false;
    return (unsigned)measured->cost.arithmetic < WS_PEAK_COUNT;
}

bool ws_reply_accept(ws_reply *reply) {
    ws_device_names *devices = &reply->devices;
    ws_case_result *result = &reply->result;
    ws_verdict *verdict = &result->measurement.verdict;
    ws_label *const labels[] = {&devices->gl_device,
                                &devices->gl_driver,
                                &devices->gl_context,
                                &devices->cl_device,
                                &devices->cl_driver,
                                &devices->interop,
                                &reply->input_note,
                                &reply->file.name,
                                &result->totals,
                                &result->finding,
                                &result->note,
                                &verdict->message,
                                &verdict->figures,
                                &reply->examination.message,
                                &reply->examination.coverage,
                                &reply->examination.mistake.result,
                                &reply->examination.mistake.input};
    for (size_t i = 0; i < WS_COUNT(labels); i++)
        END_TEXT(labels[i]->text);
    END_TEXT(reply->error.message);
    bool *const flags[] = {&reply->is_gpu,
                           &reply->examination.is_edited,
                           &reply->examination.must_not_run,
                           &reply->examination.prints,
                           &reply->examination.is_over_budget,
                           &reply->examination.outranks_driver,
                           &reply->examination.driver_failed,
                           &reply->file.is_edited,
                           &reply->file.was_wanted,
                           &result->measurement.by_host_clock,
                           &result->measurement.is_estimate,
                           &verdict->was_seen,
                           &verdict->overran};
    for (size_t i = 0; i < WS_COUNT(flags); i++)
        mend_flag(flags[i]);
    verdict->wrong_buffer = NULL;
    // Damage must not be mended into a right result.
    if (*(const unsigned char *)&verdict->correct > 1)
        return false;
    if (reply->mark != WS_REPLY_MARK || (unsigned)reply->kind > WS_REPLY_FILE_BUILT ||
        (unsigned)reply->error.status > WS_ERROR_FILE ||
        (unsigned)reply->examination.outcome > WS_OUTCOME_MISSING ||
        (unsigned)verdict->assurance > WS_DIFFERENT ||
        reply->edges.count > WS_COUNT(reply->edges.lasts) || !has_sound_numbers(reply))
        return false;
    reply->share = fmin(fmax(reply->share, -1), 1);
    return accept_fields(&result->fields);
}

ws_array_header ws_array_header_of(const ws_array *array) {
    ws_array_header header = {array->rows,
                              array->columns,
                              array->rank,
                              {0},
                              array->element.kind,
                              array->element.size,
                              array->is_matrix,
                              array->positions != NULL,
                              .is_boolean = array->is_boolean};
    for (size_t axis = 0; axis < array->rank; axis++)
        header.shape[axis] = array->shape[axis];
    return header;
}

bool ws_array_header_is_sound(const ws_array_header *header) {
    const uint32_t kind = header->kind, size = header->size;
    const bool is_whole = kind == WS_SIGNED || kind == WS_UNSIGNED;
    const bool has_size = size == 2 || size == 4 || size == 8 || (size == 1 && is_whole);
    double count = header->rank ? 1 : (double)header->rows * (double)header->columns;
    for (size_t axis = 0; axis < WS_MIN(header->rank, WS_MOST_AXES); axis++)
        count *= (double)header->shape[axis];
    return (is_whole || kind == WS_FLOAT) && has_size && header->rank <= WS_MOST_AXES &&
           count == (double)header->rows * (double)header->columns &&
           (header->columns == 0 || header->rows <= SIZE_MAX / 8 / header->columns);
}

bool ws_array_from_header(const ws_array_header *header, ws_array *array, ws_error *error) {
    *array = (ws_array){.element = {(ws_element_kind)header->kind, header->size},
                        .is_matrix = header->is_matrix != 0,
                        .rows = header->rows,
                        .columns = header->columns,
                        .rank = header->rank,
                        .is_boolean = header->is_boolean != 0};
    for (size_t axis = 0; axis < array->rank; axis++)
        array->shape[axis] = header->shape[axis];
    if (!ws_array_allocate(array, error))
        return false;
    if (!header->has_positions)
        return true;
    array->positions = ws_allocate(ws_array_count(array), sizeof *array->positions, error);
    return array->positions != NULL;
}

size_t ws_array_positions_size(const ws_array *array) {
    return array->positions ? ws_array_count(array) * sizeof *array->positions : 0;
}
