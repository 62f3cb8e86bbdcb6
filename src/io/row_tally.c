// Judges each row of a text table as a whole: whether it has the shape and the place of data.
#include "io/table.h"

static bool check_width(const ws_row_tally *self, const ws_text_row *row, ws_error *error) {
    const ws_table_layout *layout = self->layout;
    const ws_text_row *typical = ws_sample_typical_row(self->sample);
    const size_t last = layout->first_column + layout->columns;
    if (row->width >= layout->least_width && row->width < last)
        return WS_REFUSE(error,
                         "%s, ends before column %zu; write a number or nan there, or start any "
                         "title with ## and a space",
                         ws_row_describe(row).text, last);
    return (row->width >= layout->least_width && row->filled <= layout->most_width) ||
           WS_REFUSE(error,
                     "%s, has %zu cell%s, but line %zu has %zu; make the rows alike, or "
                     "start the line with ## and a space if it is no data",
                     ws_row_describe(row).text, row->filled, row->filled == 1 ? "" : "s",
                     typical->cells.line, typical->filled);
}

// A blank cell in a table that is aligned with spaces moves the later cells into other columns.
static bool check_alignment(const ws_sample *sample, const ws_text_row *above,
                            const ws_text_row *row, ws_error *error) {
    const ws_text_row *names =
        sample->first_typical ? &sample->rows[sample->first_typical - 1].row : NULL;
    const ws_span name = names && sample->width == 1 ? ws_row_text(names) : (ws_span){"", 0};
    const bool has_spare_names =
        (names && names->width > sample->width) || memchr(name.chars, ' ', name.length);
    return row->cells.is_separator_given ||
           !(sample->separator == ' ' || (sample->width == 1 && has_spare_names)) ||
           !ws_has_blank_cell(above, row, has_spare_names) ||
           WS_REFUSE(error,
                     "the cells of lines %zu and %zu do not lie under one another; write 0 "
                     "or nan in blank cells, or say --separator space if none is blank",
                     above->cells.line, row->cells.line);
}

// Whether a line of bare separators above the first row of data may be a row without values, as
// pandas writes one. Under a title it is a gap, and in Markdown it stands for a lacking header.
static bool may_start_with_hole(const ws_row_tally *self, const ws_text_row *row) {
    const bool has_title = self->layout->data.at != self->sample->rows[0].before.at;
    return self->layout->has_header || !(has_title || row->cells.at[-1] == '|');
}

static bool has_word_for_label(const ws_text_row *row) {
    return ws_cell_classify(ws_cell_at(row, 0)) == WS_CELL_WORD ||
           (row->filled == 2 && ws_cell_classify(ws_cell_at(row, 1)) == WS_CELL_WORD);
}

// "Page 1" and "Gain,2" have the shape of labelled rows, and only an empty line sets them apart.
// Text that is double-spaced throughout has no such gap.
static bool check_not_apart(const ws_row_tally *self, ws_error *error) {
    const size_t count = WS_COUNT(self->last);
    const ws_text_row *above = &self->last[(self->rows - 2) % count],
                      *below = &self->last[(self->rows - 1) % count];
    if (self->rows < 3 || below->empty_rows == above->empty_rows)
        return true;
    if (below->empty_rows < above->empty_rows) {
        below = above;
        above = &self->last[(self->rows - 3) % count];
    }
    return !(has_word_for_label(above) || has_word_for_label(below)) ||
           WS_REFUSE(
               error,
               "an empty line sets lines %zu and %zu apart, so one may be a title, a setting or a "
               "footer; start such rows with ## and a space, or delete the empty line if all are "
               "data",
               above->cells.line, below->cells.line);
}

// Among dates or times, a row such as "Gain,2" or "Closing balance,900" is none of the series.
static bool check_same_series(const ws_row_tally *self, const ws_text_row *above,
                              const ws_text_row *row, ws_error *error) {
    if (self->layout->first_column == 0 || self->layout->first_checked == SIZE_MAX)
        return true;
    const ws_span upper = ws_cell_at(above, 0), lower = ws_cell_at(row, 0);
    const bool starts_series = ws_has_digit(lower);
    const ws_span word = starts_series ? upper : lower;
    return ws_has_digit(word) || !ws_cell_is_date_or_time(starts_series ? lower : upper) ||
           ws_cell_classify(word) != WS_CELL_WORD ||
           WS_REFUSE(error,
                     "%s, has no date or time, and could be a setting or a total; start it with ## "
                     "and a space, or choose with --column if it is data",
                     ws_row_describe(starts_series ? above : row).text);
}

bool ws_tally_row(ws_row_tally *self, const ws_text_row *row, ws_error *error) {
    if (!ws_row_check_quotes(row, error))
        return false;
    // A line of dashes or of empty cells may stand for missing values, or lie above a total.
    // Markdown needs dashes under its first row, even if that is data.
    if (row->rule_line &&
        self->rows > (self->sample->separator == '|' && !self->layout->has_header))
        self->hole_line = self->rule_line = row->rule_line;
    if (row->void_line && self->sample->width > 1 &&
        (self->rows > 0 || may_start_with_hole(self, row)))
        self->hole_line = row->void_line;
    if (self->hole_line && !row->cells.in_comment)
        return WS_REFUSE(error,
                         "line %zu has only separators or dashes above a row of data; write nan "
                         "for each missing value, or else delete it, and any total below it",
                         self->hole_line);
    self->empty_rows += self->rows > 0 ? row->empty_rows : row->void_rows;
    self->gap = WS_MAX(self->gap, row->empty_rows);
    if (row->cells.in_comment)
        return ws_tally_comment(self, row, error);
    if (self->rows == 0)
        self->first_line = row->cells.line;
    if (self->rows == 1 && self->layout->first_checked == 1 && !ws_cell_at(self->last, 0).length &&
        ws_cell_at(row, 0).length)
        return WS_REFUSE(error,
                         "line %zu has no label, and could be a second header; start it with ## "
                         "and a space, or give it a label",
                         self->first_line);
    ws_tally_labels(self, row);
    self->commented_rows += row->ending != WS_ENDS_BARE;
    if (row->ending == WS_ENDS_IN_DIGITS && !self->hiding.width)
        self->hiding = *row;
    const ws_text_row *above =
        &self->last[(self->rows + WS_COUNT(self->last) - 1) % WS_COUNT(self->last)];
    ws_text_row *latest = &self->last[self->rows++ % WS_COUNT(self->last)];
    *latest = *row;
    latest->empty_rows = self->gap; // a comment between two rows does not close their gap
    self->gap = 0;
    return check_width(self, row, error) && check_not_apart(self, error) &&
           (self->rows == 1 || (check_alignment(self->sample, above, row, error) &&
                                check_same_series(self, above, row, error)));
}

// Dashes below the data only close the table if its rows have labels, or if dashes open it too.
static bool may_end_in_rule(const ws_row_tally *self) {
    return self->layout->has_labels || self->sample->rows[0].row.rule_line ||
           ws_sample_typical_row(self->sample)->rule_line;
}

bool ws_tally_end(ws_row_tally *self, const ws_text_row *end, ws_error *error) {
    const size_t rule_line = end->rule_line ? end->rule_line : self->rule_line;
    if (rule_line && !may_end_in_rule(self))
        return WS_REFUSE(error,
                         "line %zu has only dashes, which could be a missing value; write nan "
                         "there, or delete it",
                         rule_line);
    // Only rows without a comment show how wide the table is.
    if (self->hiding.width && 2 * self->commented_rows > self->rows &&
        self->layout->first_checked != SIZE_MAX)
        return WS_REFUSE(error,
                         "%s, has a # that could start a comment or a cell; put quotes around "
                         "such cells, or start such comments with ## and a space",
                         ws_row_describe(&self->hiding).text);
    const char *footer = end->cells.at;
    if (*footer && strtoull(footer + (*footer == '('), NULL, 10) != self->rows)
        return WS_REFUSE(
            error,
            "%s, differs from the %zu read; write nan for each missing value, or delete that line",
            ws_row_describe(end).text, self->rows);
    self->empty_rows += end->void_rows + (rule_line > 0);
    return ws_tally_check_labels(self, error);
}
