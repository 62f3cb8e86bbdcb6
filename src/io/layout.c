#include "io/layout.h"

#include "base/number.h"
#include "io/heading.h"
#include "io/separator.h"

#include <string.h>

static ws_label column_label(const ws_heading *heading, size_t column) {
    const ws_label text = ws_heading_name(heading, column);
    const ws_span name = {text.text, strlen(text.text)};
    return name.length ? ws_format("%zu (%s)", column + 1, ws_cell_quote(name).text)
                       : ws_format("%zu", column + 1);
}

static ws_label numeric_columns(const ws_heading *heading) {
    ws_label list = {""};
    for (size_t i = 0; i < heading->sample->filled; i++) {
        if (!ws_heading_is_numeric(heading, i))
            continue;
        const bool is_full = strlen(list.text) > sizeof list.text - 96;
        ws_label_append(&list, "%s%s", *list.text ? ", " : "",
                        is_full ? "…" : column_label(heading, i).text);
        if (is_full)
            break;
    }
    return list;
}

static bool take_asked_column(ws_heading *heading, const ws_reading *reading,
                              ws_table_layout *layout, ws_error *error) {
    const uint64_t number = ws_reading_column_number(reading);
    const bool by_number = number >= 1 && number <= heading->sample->filled;
    layout->first_column = number - 1;
    layout->columns = 1;
    layout->first_checked = SIZE_MAX;
    const size_t found =
        by_number ? 1 : ws_heading_find_name(heading, reading->column, &layout->first_column);
    const bool is_settled = ws_heading_settle(heading, error);
    if (found != 1)
        return WS_REFUSE(error, "%s '%s'; give --column one of %s",
                         found ? "several columns are called"
                               : "it has no column of numbers called",
                         reading->column, numeric_columns(heading).text);
    layout->remark = ws_format("column %s", column_label(heading, layout->first_column).text);
    return is_settled;
}

static bool take_only_column(const ws_heading *heading, size_t first, ws_table_layout *layout,
                             ws_error *error) {
    const ws_sample *sample = heading->sample;
    for (size_t i = first; i < sample->filled; i++) {
        layout->first_column = ws_heading_is_numeric(heading, i) ? i : layout->first_column;
        layout->columns += ws_heading_is_numeric(heading, i);
    }
    if (sample->filled > 1 || heading->header)
        layout->remark = ws_format("column %s", column_label(heading, layout->first_column).text);
    if (layout->columns == 1)
        return true;
    if (sample->doubtful.width)
        return ws_refuse_commas(&sample->doubtful, "--column N", error);
    return WS_REFUSE(
        error,
        "line %zu has %zu columns of numbers, and this workload takes one row or one column; give "
        "--column one of %s",
        layout->typical_line, layout->columns, numeric_columns(heading).text);
}

// Labels that start with a name may have numbers among them, as the titles of films do.
static bool holds_names(const ws_heading *heading, size_t column) {
    const ws_sample *sample = heading->sample;
    const bool is_index = heading->header && ws_heading_name(heading, column).text[0] == '\0';
    const ws_span first = ws_cell_at(&sample->rows[sample->first_typical].row, column);
    return is_index || ws_cell_classify(first) == WS_CELL_WORD;
}

static bool holds_labels(const ws_heading *heading, size_t column) {
    if (heading->header && ws_heading_name(heading, column).text[0] == '\0') // an index
        return true;
    if (heading->sample->typical_count == 1) // it must not be a mistyped number
        return holds_names(heading, column);
    return heading->columns[column].numbers == 0 && heading->columns[column].texts > 0;
}

static bool is_empty(ws_column_census column) {
    return column.numbers + column.missing + column.texts == 0;
}

// Empty columns on the left and one of labels are left out.
static bool take_plain_columns(ws_heading *heading, const ws_reading *reading,
                               ws_table_layout *layout, ws_error *error) {
    const ws_sample *sample = heading->sample;
    if (!ws_heading_settle(heading, error))
        return false;
    size_t first = 0;
    // In a file of one line, an empty first cell may as well be a missing value.
    while (sample->count > 1 && is_empty(heading->columns[first]) &&
           (reading->wants_keys || !ws_heading_name(heading, first).text[0]))
        first++;
    layout->first_checked = holds_names(heading, first) ? first + 1 : 0;
    if (first + 1 < sample->filled && holds_labels(heading, first))
        layout->remark = ws_format("column %zu taken as labels", ++first);
    const bool is_one_row =
        sample->typical_count == 1 && !(heading->header && heading->numeric_count == 1);
    if (reading->wants_keys && !is_one_row && heading->numeric_count > 0)
        return take_only_column(heading, first, layout, error);
    layout->first_column = first;
    // A matrix has every column that its header names, even one that lacks all its values.
    const bool is_named = heading->header && !reading->wants_keys;
    layout->columns = WS_MAX(sample->filled, is_named ? heading->header->filled : 0) - first;
    return true;
}

static void find_widths(const ws_heading *heading, ws_table_layout *layout) {
    const ws_sample *sample = heading->sample;
    const size_t last = layout->first_column + layout->columns;
    layout->least_width = sample->filled;
    layout->most_width = layout->columns > 1 ? last : sample->width;
    if (!heading->header || sample->separator == ' ' || layout->columns > 1)
        return;
    // Under a header, rows may leave out the remarks at their end.
    layout->most_width = WS_MAX(sample->width, heading->header->filled);
    while (layout->least_width > last && !ws_heading_is_numeric(heading, layout->least_width - 1))
        layout->least_width--;
}

bool ws_table_layout_find(const ws_sample *sample, const ws_reading *reading,
                          ws_table_layout *layout, ws_error *error) {
    ws_heading heading;
    if (!ws_heading_create(&heading, sample, error))
        return false;
    *layout =
        (ws_table_layout){.typical_line = sample->rows[sample->first_typical].row.cells.line,
                          .has_labels = heading.columns[0].texts > heading.columns[0].numbers};
    const bool ok = reading->column ? take_asked_column(&heading, reading, layout, error)
                                    : take_plain_columns(&heading, reading, layout, error);
    if (ok) {
        layout->data = sample->rows[heading.first_row].before;
        layout->has_header = heading.header != NULL;
        find_widths(&heading, layout);
    }
    ws_heading_destroy(&heading);
    return ok;
}
