// A row with numbers is never passed over on a guess: where it could be data or a header, the user
// is asked.
#include "io/layout.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

#define REFUSE(...) WS_FAIL(error, WS_ERROR_FILE, __VA_ARGS__)

typedef struct column {
    uint32_t numbers, missing, texts; // among the typical rows
} column;

typedef struct table {
    const ws_sample *sample;
    column *columns; // sample->filled of them
    size_t numeric_count;
    const ws_text_row *header; // or NULL
    size_t first_row;          // of the data
} table;

static bool is_numeric(const table *self, size_t index) {
    return index < self->sample->filled && self->columns[index].numbers > 0 &&
           self->columns[index].numbers >= self->columns[index].texts;
}

static void count_columns(table *self) {
    const ws_sample *sample = self->sample;
    for (size_t i = 0; i < sample->count; i++) {
        ws_cursor cells = sample->rows[i].row.cells;
        ws_span cell;
        for (column *at = self->columns;
             ws_sample_is_typical(sample, i) && at < self->columns + sample->filled &&
             ws_next_cell(&cells, &cell);
             at++) {
            const ws_cell_kind kind = ws_cell_classify(cell);
            at->numbers += kind == WS_CELL_NUMBER;
            at->missing += kind == WS_CELL_MISSING;
            at->texts += kind > WS_CELL_MISSING;
        }
    }
    for (size_t i = 0; i < sample->filled; i++)
        self->numeric_count += is_numeric(self, i);
}

// What a row has in the numeric columns.
typedef struct tally {
    size_t of[WS_CELL_OTHER + 1];
    ws_cell_kind first; // of the row's first cell, in whichever kind of column
} tally;

static tally tally_of(const table *self, const ws_text_row *row) {
    tally counts = {0};
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++) {
        const ws_cell_kind kind = ws_cell_classify(cell);
        counts.of[kind] += is_numeric(self, i);
        counts.first = i == 0 ? kind : counts.first;
    }
    return counts;
}

// ",0,1,2" is what pandas writes above a table without names.
static bool counts_from_zero(const ws_text_row *row) {
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++)
        if (!ws_span_is(cell, i ? ws_format("%zu", i - 1).text : ""))
            return false;
    return true;
}

static bool is_header(const table *self, const ws_text_row *row, const tally *counts) {
    const bool has_index = counts->first == WS_CELL_EMPTY && is_numeric(self, 0);
    if (has_index && counts_from_zero(row))
        return true;
    return counts->of[WS_CELL_WORD] > 0 &&
           counts->of[WS_CELL_WORD] + counts->of[WS_CELL_OTHER] + has_index ==
               self->numeric_count &&
           (self->sample->separator != ' ' || ws_sample_fits(self->sample, row));
}

static bool is_title(const table *self, const ws_text_row *row, const tally *counts) {
    const size_t values =
        counts->of[WS_CELL_NUMBER] + counts->of[WS_CELL_MISSING] + counts->of[WS_CELL_OTHER];
    return counts->first != WS_CELL_NUMBER &&
           (values == 0 || (counts->of[WS_CELL_WORD] > 0 && row->filled != self->sample->filled));
}

static bool is_surely_data(const table *self, const ws_text_row *row, const tally *counts) {
    return ws_sample_fits(self->sample, row) &&
           (counts->of[WS_CELL_NUMBER] == self->numeric_count || counts->first == WS_CELL_NUMBER);
}

// Goes on from `first_row`, over titles, the header and a row of units.
static void find_first_row(table *self) {
    const ws_sample *sample = self->sample;
    bool only_titles = !self->header;
    for (size_t i = self->first_row; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (row->cells.in_comment)
            continue;
        const tally counts = tally_of(self, row);
        if (is_header(self, row, &counts)) {
            self->header = row;
            self->first_row = i + 1;
            only_titles = sample->filled == 1;
        } else if (is_surely_data(self, row, &counts)) {
            return;
        } else {
            only_titles = only_titles && is_title(self, row, &counts);
            self->first_row = only_titles ? i + 1 : self->first_row;
        }
    }
}

// Decimal commas without quotes make more cells than names. A title's commas have spaces.
static bool check_names_above(const ws_sample *sample, const ws_sampled_row *above,
                              const ws_text_row *row, ws_error *error) {
    const ws_text_row *names = &above->row;
    const ws_span second = ws_cell_at(names, 1);
    return sample->separator == ' ' || names->cells.in_comment || above->numbers > 0 ||
           names->width >= sample->filled || second.length == 0 || second.chars[-1] == ' ' ||
           REFUSE("line %zu has %zu names, but line %zu has %zu cells; name every column and put "
                  "decimal commas in quotes, or start a title with #",
                  names->cells.line, names->filled, row->cells.line, row->filled);
}

static bool check_first_row(const table *self, ws_error *error) {
    const ws_sample *sample = self->sample;
    size_t first = self->first_row;
    while (first < sample->count && sample->rows[first].row.cells.in_comment)
        first++;
    if (first == sample->count)
        return REFUSE("it has no numbers below its header");
    if (self->header)
        return true;
    const ws_text_row *row = &sample->rows[first].row;
    const tally counts = tally_of(self, row);
    if (counts.of[WS_CELL_WORD] > 0 && counts.first != WS_CELL_NUMBER)
        return REFUSE("line %zu, %s, could be a header or data; start a header with #, or put "
                      "one above the data",
                      row->cells.line, ws_cell_quote(ws_row_text(row)).text);
    return first == 0 || check_names_above(sample, &sample->rows[first - 1], row, error);
}

// Counts the cells that hold the name. One with the same capitals hides those without.
static size_t find_name(const ws_text_row *row, const char *name, size_t *index) {
    size_t found[2] = {0}, at[2] = {0};
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++) {
        if (!ws_span_is(cell, name))
            continue;
        const bool exact = strncmp(cell.chars, name, cell.length) == 0;
        found[exact]++;
        at[exact] = i;
    }
    *index = at[found[1] > 0];
    return found[found[1] > 0];
}

// The header is then the row with that name, even one that is a comment or has numbers as names.
static size_t find_named_header(table *self, const char *name, size_t *index) {
    const ws_sample *sample = self->sample;
    for (size_t i = 0; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        const bool fits = ws_sample_fits(sample, row);
        if (fits && !row->cells.in_comment && tally_of(self, row).first == WS_CELL_NUMBER)
            break;
        const bool could_head = fits || (row->width > sample->width && !row->cells.in_comment &&
                                         sample->separator != ' ');
        const size_t found = could_head ? find_name(row, name, index) : 0;
        if (found > 0 && (is_numeric(self, *index) ||
                          (fits && !row->cells.in_comment && sample->rows[i].numbers == 0))) {
            self->header = row;
            self->first_row = i + 1;
            return found;
        }
    }
    return 0;
}

static ws_label column_label(const ws_text_row *header, size_t index) {
    const ws_span name = header ? ws_cell_at(header, index) : (ws_span){"", 0};
    return name.length ? ws_format("%zu (%s)", index + 1, ws_cell_quote(name).text)
                       : ws_format("%zu", index + 1);
}

static ws_label numeric_columns(const table *self) {
    ws_label list = {""};
    for (size_t i = 0; i < self->sample->filled; i++) {
        if (is_numeric(self, i) && strlen(list.text) > sizeof list.text - 96) {
            ws_label_append(&list, ", …");
            break;
        }
        if (is_numeric(self, i))
            ws_label_append(&list, "%s%s", *list.text ? ", " : "",
                            column_label(self->header, i).text);
    }
    return list;
}

static bool take_asked_column(table *self, const ws_reading *reading, ws_table_layout *layout,
                              ws_error *error) {
    const uint64_t number = ws_reading_column_number(reading);
    const bool by_number = number >= 1 && number <= self->sample->filled;
    layout->first_column = number - 1;
    layout->columns = 1;
    const size_t found =
        by_number ? 1 : find_named_header(self, reading->column, &layout->first_column);
    const ws_text_row *named_by = self->header;
    find_first_row(self);
    layout->remark = ws_format(
        "column %s", column_label(named_by ? named_by : self->header, layout->first_column).text);
    if (found == 1)
        return check_first_row(self, error);
    return REFUSE("%s '%s'; give --column one of %s",
                  found ? "several columns are called" : "it has no column of numbers called",
                  reading->column, numeric_columns(self).text);
}

static bool take_only_column(const table *self, size_t first, ws_table_layout *layout,
                             ws_error *error) {
    const ws_sample *sample = self->sample;
    for (size_t i = first; i < sample->filled; i++) {
        layout->first_column = is_numeric(self, i) ? i : layout->first_column;
        layout->columns += is_numeric(self, i);
    }
    if (sample->filled > 1 || self->header)
        layout->remark =
            ws_format("column %s", column_label(self->header, layout->first_column).text);
    if (layout->columns == 1)
        return true;
    ws_numeral numeral;
    if (sample->doubtful.length)
        return REFUSE("line %zu: %s could be two columns or one number; choose with --column, or "
                      "say --decimal %s",
                      layout->typical_line, ws_cell_quote(sample->doubtful).text,
                      ws_mark_names[ws_numeral_scan(sample->doubtful, WS_MARK_COMMA, &numeral)]);
    return REFUSE("line %zu has %zu columns of numbers, and sort takes one row or one column; give "
                  "--column one of %s",
                  layout->typical_line, layout->columns, numeric_columns(self).text);
}

// Empty columns on the left and one of labels are left out.
static bool take_plain_columns(table *self, const ws_reading *reading, ws_table_layout *layout,
                               ws_error *error) {
    const ws_sample *sample = self->sample;
    find_first_row(self);
    if (!check_first_row(self, error))
        return false;
    size_t first = 0;
    while (self->columns[first].numbers + self->columns[first].missing +
               self->columns[first].texts ==
           0)
        first++;
    const ws_text_row *typical = &sample->rows[sample->first_typical].row;
    const bool is_index = self->header && ws_cell_at(self->header, first).length == 0;
    const bool is_label =
        self->columns[first].numbers == 0 && self->columns[first].texts > 0 &&
        (sample->typical_count > 1 || ws_cell_classify(ws_cell_at(typical, first)) == WS_CELL_WORD);
    if ((is_index || is_label) && first + 1 < sample->filled)
        layout->remark = ws_format("column %zu was taken as labels", ++first);
    if (reading->wants_keys && self->numeric_count > 0 &&
        (sample->typical_count > 1 || (self->header && self->numeric_count == 1)))
        return take_only_column(self, first, layout, error);
    layout->first_column = first;
    layout->columns = sample->filled - first;
    return true;
}

static void find_widths(const table *self, ws_table_layout *layout) {
    const ws_sample *sample = self->sample;
    const size_t last = layout->first_column + layout->columns;
    layout->least_width = sample->filled;
    layout->most_width = layout->columns > 1 ? last : sample->width;
    if (!self->header || sample->separator == ' ' || layout->columns > 1)
        return;
    // Under a header, rows may leave out the remarks at their end.
    layout->most_width = WS_MAX(sample->width, self->header->filled);
    while (layout->least_width > last && !is_numeric(self, layout->least_width - 1))
        layout->least_width--;
}

bool ws_table_layout_find(const ws_sample *sample, const ws_reading *reading,
                          ws_table_layout *layout, ws_error *error) {
    table self = {sample, .columns = ws_allocate(sample->filled, sizeof(column), error)};
    if (!self.columns)
        return false;
    count_columns(&self);
    *layout = (ws_table_layout){.typical_line = sample->rows[sample->first_typical].row.cells.line,
                                .has_labels = self.columns[0].texts > self.columns[0].numbers};
    const bool ok = reading->column ? take_asked_column(&self, reading, layout, error)
                                    : take_plain_columns(&self, reading, layout, error);
    if (ok) {
        layout->data = sample->rows[self.first_row].before;
        find_widths(&self, layout);
    }
    free(self.columns);
    return ok;
}
