// Chooses the columns of a text table that hold the wanted numbers, and refuses to leave out one
// that may hold values.
#include "io/left_out.h"

#include "base/checked.h"

static ws_label column_label(const ws_table_top *self, size_t column) {
    const ws_label text = ws_column_name(self, column);
    const ws_span name = {text.text, strlen(text.text)};
    return name.length && ws_name_is_certain(self, column)
               ? ws_format("%zu (%s)", column + 1, ws_cell_quote(name).text)
               : ws_format("%zu", column + 1);
}

static ws_label list_numeric_columns(const ws_table_top *self) {
    ws_label list = {""};
    for (size_t i = 0; i < self->sample->filled && !ws_ends_with(list.text, "..."); i++)
        if (ws_column_is_numeric(self, i))
            ws_label_add_item(&list, ", ", "%s", column_label(self, i).text);
    return list;
}

static bool take_asked_column(ws_table_top *self, const ws_reading *reading,
                              ws_table_layout *layout, ws_error *error) {
    const uint64_t number = ws_reading_column_number(reading);
    const bool is_position = number >= 1 && number <= self->sample->filled;
    const ws_text_row *rival = NULL;
    layout->first_column = number - 1;
    layout->columns = 1;
    layout->first_checked = SIZE_MAX;
    const size_t found =
        is_position ? 1
                    : ws_find_header_by_name(self, reading->column, &layout->first_column, &rival);
    const bool has_data = ws_find_first_row(self, error) && ws_check_titles(self, error);
    for (size_t i = 0, unused = 0; found == 0 && i < self->sample->first_typical; i++) {
        const ws_text_row *row = &self->sample->rows[i].row;
        if (row->filled > 1 && row->filled != self->sample->filled && !row->cells.in_comment &&
            ws_count_name(row, reading->column, &unused))
            return WS_REFUSE(error,
                             "line %zu has %zu names, but the rows have %zu cells; name every "
                             "column, put quotes around "
                             "names and numbers with commas or spaces, or give --column a number",
                             row->cells.line, row->filled, self->sample->filled);
    }
    if (found != 1)
        return WS_REFUSE(error, "%s '%s'; give --column one of %s",
                         found ? "several columns are called"
                               : "it has no column of numbers called",
                         reading->column, list_numeric_columns(self).text);
    if (rival)
        return WS_REFUSE(error,
                         "lines %zu and %zu could each be the header; give --column a number, or "
                         "delete the other line",
                         WS_MIN(self->header->cells.line, rival->cells.line),
                         WS_MAX(self->header->cells.line, rival->cells.line));
    if (!is_position && !ws_name_is_certain(self, layout->first_column))
        return WS_REFUSE(
            error,
            "line %zu may have a name too few, or a space in a name or cell shifts the "
            "others; name every column in a CSV file, or give --column one of %s",
            self->header->cells.line, list_numeric_columns(self).text);
    size_t named = 0;
    if (is_position && self->header && ws_count_name(self->header, reading->column, &named) &&
        named + ws_lacks_corner(self, self->header) != layout->first_column)
        return WS_REFUSE(error,
                         "--column %s could be a position or a name in line %zu; start that line "
                         "with ## and a space, and count the columns from 1",
                         reading->column, self->header->cells.line);
    layout->remark = ws_format("column %s", column_label(self, layout->first_column).text);
    return has_data;
}

// A title in the second cell looks like the header of an index and one column. So under a lone name
// the first column must count the rows, or be needless since one column is wanted. After a tab,
// which also indents titles, it must be whole, and under a lone word count from 0, as in pandas.
static bool is_surely_index(const ws_table_top *self, bool wants_keys) {
    const ws_text_row *header = self->header;
    const ws_span name = ws_cell_at(header, 1);
    const int64_t start = ws_column_counts_from(self, 0, header);
    const ws_span first = ws_cell_at(ws_first_typical_row(self), 0);
    if (ws_column_is_numeric(self, 0) && ws_sample_has_comment_of_names(self->sample))
        return false; // the row may have units, and none for the first column
    if (!ws_column_is_numeric(self, 0) || ws_lacks_corner(self, header) ||
        name.chars[name.length] == '"')
        return true;
    if (self->sample->filled > 2)
        return header->cells.separator != '\t' || strspn(first.chars, "0123456789") == first.length;
    if (header->cells.separator == '\t')
        return start == 0 && !memchr(name.chars, ' ', name.length);
    return wants_keys || start == 0 || start == 1;
}

// Whether the column only numbers the rows, while the values stand in a later one and are no plain
// numbers. Two rows in step are chance, unless they start at 0 or 1.
static bool numbers_rows(const ws_table_top *self, size_t column) {
    const ws_sample *sample = self->sample;
    const ws_span next = ws_cell_at(ws_first_typical_row(self), column + 1);
    if (column + 1 >= WS_MAX(sample->filled, self->header ? self->header->filled : 0) ||
        ws_cell_is_amount(next)) // it is refused later, with its line
        return false;
    const ws_label name = ws_column_name(self, column);
    const int64_t start = ws_column_counts_from(self, column, self->header);
    return ws_span_is(ws_last_word((ws_span){name.text, strlen(name.text)}, " _"), "id") ||
           (!self->header && column > 0 && memchr(next.chars, ':', next.length)) || // Day 3 12:30
           (start >= 0 && sample->typical_count > (start <= 1 ? 1u : 2u));
}

static bool check_left_out_columns(const ws_table_top *self, const ws_table_layout *layout,
                                   ws_error *error) {
    const ws_text_row *row = ws_first_typical_row(self);
    for (size_t i = 0; i < self->sample->filled; i++)
        if (i - layout->first_column >= layout->columns &&
            !ws_may_leave_out_column(self, layout, i))
            return WS_REFUSE(
                error,
                "%s: column %zu would be left out, but may hold values, signs or units; "
                "write plain numbers, and choose with --column or delete that column",
                ws_row_describe(row).text, i + 1);
    if (ws_starts_with(ws_column_name(self, layout->first_column).text, "Unnamed: 0"))
        return WS_REFUSE(error,
                         "column %s could be an index that pandas read and saved again; delete it, "
                         "or give it another name to keep it",
                         column_label(self, layout->first_column).text);
    return layout->columns > 1 || !numbers_rows(self, layout->first_column) ||
           WS_REFUSE(error,
                     "column %s seems to number the rows, and no other has numbers; write the "
                     "values as plain numbers, and booleans as 0 and 1, or choose it with --column",
                     column_label(self, layout->first_column).text);
}

static bool take_only_numeric_column(const ws_table_top *self, size_t first,
                                     ws_table_layout *layout, ws_error *error) {
    const ws_sample *sample = self->sample;
    for (size_t i = first; i < sample->filled; i++) {
        layout->first_column = ws_column_is_numeric(self, i) ? i : layout->first_column;
        layout->columns += ws_column_is_numeric(self, i);
    }
    if (sample->filled > 1 || self->header)
        layout->remark = ws_format("column %s", column_label(self, layout->first_column).text);
    const ws_text_row *names = self->first_row ? &sample->rows[self->first_row - 1].row : NULL;
    const bool is_index =
        names && names->filled > 1 && layout->first_column == 0 && !ws_cell_at(names, 0).length;
    if (layout->columns == 0 || (layout->columns == 1 && is_index))
        return WS_REFUSE(error,
                         "%s, has no number but its index; write plain numbers such as -1.5, and "
                         "booleans as 0 and 1",
                         ws_row_describe(ws_first_typical_row(self)).text);
    if (layout->columns == 1)
        return true;
    if (sample->ambiguous.width && !self->header)
        return ws_refuse_commas(&sample->ambiguous, "--column N", error);
    return WS_REFUSE(error,
                     "line %zu has %zu columns of numbers, and this workload takes one row or one "
                     "column; give --column one of %s",
                     ws_first_typical_row(self)->cells.line, layout->columns,
                     list_numeric_columns(self).text);
}

// Whether the first row of data lacks a value under a name, from this column on.
static bool lacks_named_value(const ws_table_top *self, size_t first) {
    ws_cursor cells = ws_first_typical_row(self)->cells;
    ws_span cell;
    for (size_t i = 0; i < self->header->filled; i++) {
        const ws_cell_kind kind =
            ws_next_cell(&cells, &cell) ? ws_cell_classify(cell) : WS_CELL_EMPTY;
        if (i >= first && (kind == WS_CELL_EMPTY || kind == WS_CELL_MISSING))
            return true;
    }
    return false;
}

// A single row under names is a list of keys only if no name says that its cell is a total, or no
// amount at all. If every name says "Total", none is one.
static bool check_single_row(const ws_table_top *self, const ws_table_layout *layout,
                             ws_error *error) {
    static const char keys[] = "id, index, no, no., nr, #, number, code, zip, year, month, week, "
                               "day, date, time, timestamp";
    size_t totals = 0, total = 0;
    ws_cursor names = self->header->cells;
    ws_span name;
    for (size_t i = self->header->width < self->sample->filled; ws_next_cell(&names, &name); i++) {
        if (i < layout->first_column)
            continue;
        if (layout->columns > 1 && ws_span_is_one_of(ws_last_word(name, " _"), keys))
            return WS_REFUSE(
                error,
                "column %s looks like a label of the only row; delete it, or choose with --column",
                column_label(self, i).text);
        if (ws_cell_names_summary(name, false)) {
            totals++;
            total = i;
        }
    }
    return totals == 0 || totals >= layout->columns ||
           WS_REFUSE(error,
                     "column %s looks like a total; delete it, or give it another name to keep it",
                     column_label(self, total).text);
}

// Leaves out any empty columns on the left, and then one column of labels.
static bool take_plain_columns(ws_table_top *self, const ws_reading *reading,
                               ws_table_layout *layout, ws_error *error) {
    const ws_sample *sample = self->sample;
    if (!ws_find_first_row(self, error) || !ws_check_titles(self, error))
        return false;
    const ws_column_counts *columns = self->columns;
    // Keys in several rows are one column, so the others may be empty. A matrix or a single row has
    // every column that its header names, even one that lacks all its values.
    const bool has_rows = sample->typical_count > 1, is_column = reading->wants_keys && has_rows;
    size_t first = 0;
    // In a single row with no header, an empty first cell may as well be a missing value.
    while ((has_rows || self->header) &&
           columns[first].numbers + columns[first].missing + columns[first].texts == 0 &&
           (is_column || !ws_column_name(self, first).text[0]))
        first++;
    // An unnamed index may hold numbers, and so may labels that start with a word, as films do.
    const bool is_index = self->header && !ws_column_name(self, first).text[0];
    if (is_index && first == 0 && !is_surely_index(self, reading->wants_keys))
        return WS_REFUSE(error,
                         "%s, could be a title, or a header above an index; start a title with ## "
                         "and a space, or name or delete the index",
                         ws_row_describe(self->header).text);
    const bool starts_with_word =
        ws_cell_classify(ws_cell_at(ws_first_typical_row(self), first)) == WS_CELL_WORD;
    layout->first_checked = is_index || starts_with_word ? first + 1 : 0;
    // In a single row, only a word is a label, since anything else may be a mistyped number.
    const bool is_text = sample->typical_count == 1
                             ? starts_with_word
                             : columns[first].numbers == 0 && columns[first].texts > 0;
    if (first + 1 < sample->filled && (is_index || is_text))
        layout->remark = ws_format("column %zu taken as labels", ++first);
    const bool is_one_value =
        self->header && self->numeric_count == 1 && !lacks_named_value(self, first);
    if (reading->wants_keys && (has_rows || is_one_value) && self->numeric_count > 0)
        return take_only_numeric_column(self, first, layout, error);
    layout->first_column = first;
    const bool is_named = self->header && !is_column;
    layout->columns = WS_MAX(sample->filled, is_named ? self->header->filled : 0) - first;
    return !(is_named && reading->wants_keys) || check_single_row(self, layout, error);
}

static void find_widths(const ws_table_top *self, ws_table_layout *layout) {
    const ws_sample *sample = self->sample;
    const size_t last = layout->first_column + layout->columns;
    layout->least_width = sample->filled;
    layout->most_width = layout->columns > 1 ? last : sample->width;
    if (!self->header || sample->separator == ' ' || layout->columns > 1)
        return;
    // Under a header, rows may leave out the remarks at their end.
    layout->most_width = WS_MAX(sample->width, self->header->filled);
    while (layout->least_width > last && !ws_column_is_numeric(self, layout->least_width - 1))
        layout->least_width--;
}

// Above rows like 72,5 the header "Weight, kg" is more likely one name than two.
static bool check_header_is_cut_rightly(const ws_table_top *self, ws_error *error) {
    return !(self->header && self->sample->ambiguous.width && ws_has_spaced_commas(self->header)) ||
           WS_REFUSE(error,
                     "%s, could be two cells, or one number under one name; say --separator comma "
                     "for cells, or --separator tab and --decimal for a number",
                     ws_row_describe(&self->sample->ambiguous).text);
}

bool ws_table_layout_find(const ws_sample *sample, const ws_reading *reading,
                          ws_table_layout *layout, ws_error *error) {
    WS_ASSERT(sample->typical_count > 0);
    ws_table_top self = {sample, .asked = ws_reading_column_number(reading),
                         .columns = ws_allocate(sample->filled, sizeof(ws_column_counts), error)};
    if (!self.columns)
        return false;
    ws_count_columns(&self);
    *layout = (ws_table_layout){.is_matrix = !reading->wants_keys,
                                .has_labels = self.columns[0].texts > self.columns[0].numbers};
    bool ok = reading->column ? take_asked_column(&self, reading, layout, error)
                              : take_plain_columns(&self, reading, layout, error) &&
                                    check_left_out_columns(&self, layout, error) &&
                                    ws_check_no_cut_value(&self, layout, error);
    ok = check_header_is_cut_rightly(&self, error) && ok; // its message is the better one
    if (ok) {
        layout->data = sample->rows[self.first_row].before;
        layout->has_header = self.header != NULL;
        layout->comment_header = self.header && self.header->cells.in_comment ? self.header : NULL;
        find_widths(&self, layout);
    }
    if (ok && !reading->column)
        ws_note_steady_cells(&self, layout);
    free(self.columns);
    return ok;
}
