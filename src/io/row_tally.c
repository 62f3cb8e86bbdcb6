// Judges each row of a text table as a whole: whether it is data, a comment or a total.
#include "io/table.h"

#include <ctype.h>

// A spreadsheet shows ##### for a cell that is too narrow, and its errors, such as #YOK, have other
// names in each language. The cell may have lost its first # as a comment's mark.
static bool may_be_spreadsheet_error(ws_span cell) {
    const unsigned char first =
        cell.length > 1 && cell.chars[-1] != ' ' ? (unsigned char)*cell.chars : 0;
    return (first == '#' || isupper(first) || first >= 0x80) &&
           strcspn(cell.chars, "abcdefghijklmnopqrstuvwxyz0123456789 ") >= cell.length;
}

// "# of cats" and "% of sales" are labels, since no remark starts that way.
static bool starts_with_of(const ws_text_row *comment) {
    return ws_starts_with(comment->cells.at, " of ");
}

// Whether the cell could stand in a column of values, if only for a missing one. After a space, a
// date or a version is more likely the end of a sentence.
static bool may_fill_column(ws_span cell) {
    return ws_cell_classify(cell) != WS_CELL_WORD && !(ws_has_digit(cell) && cell.chars[-1] == ' ');
}

// Whether a comment among labelled rows has no text in the wanted columns, as "# Orders,7" and
// "# Orders," do. Its label may hold the separator, as in "# of cats 7", and between spaces its
// mark may be the whole label. The cells are then counted from the end, and must be amounts.
static bool has_shape_of_data(const ws_row_tally *self, const ws_text_row *row) {
    const ws_table_layout *layout = self->layout;
    const size_t lead = row->cells.separator == ' ' && row->width < layout->least_width;
    const size_t spare = row->filled > layout->most_width ? row->filled - self->sample->filled : 0;
    if (!layout->has_labels || lead + row->width < layout->least_width)
        return false;
    const bool may_be_title = spare && self->rows == 0 && !starts_with_of(row);
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = lead; ws_next_cell(&cells, &cell); i++) {
        if (i - spare - layout->first_column >= layout->columns)
            continue;
        const bool is_value = ws_cell_is_amount(cell) || (!lead && !spare && may_fill_column(cell));
        if (!is_value || (may_be_title && ws_cell_is_year(cell)))
            return false;
    }
    return true;
}

// Fails if a comment could be a row of data. Where the first cell is not wanted, "#1001,10" is as
// good a row as any. Among labels, so is "% change,5". And "%5" is how Turkish writes a percentage.
static bool check_comment(ws_row_tally *self, const ws_text_row *row, ws_error *error) {
    const ws_table_layout *layout = self->layout;
    const ws_span cell = ws_cell_at(row, layout->first_column);
    const ws_cell_kind wanted = ws_cell_classify(cell);
    const bool fits = ws_sample_fits(self->sample, row), is_hash = row->cells.at[-1] == '#';
    const bool is_plain =
        *row->cells.at == ' ' && (is_hash || !layout->has_labels) && !starts_with_of(row);
    const bool is_numbered = isdigit((unsigned char)*row->cells.at);
    const bool has_irregular_value =
        layout->first_column > 0 &&
        (wanted == WS_CELL_EMPTY ? is_numbered : ws_cell_is_amount(cell));
    const bool has_values = fits && (wanted == WS_CELL_MISSING || has_irregular_value ||
                                     (wanted != WS_CELL_WORD && ws_row_has_number(row, 0)));
    const bool has_label = layout->first_column > 0 && (has_values || wanted == WS_CELL_NUMBER ||
                                                        (is_numbered && ws_row_has_number(row, 1)));
    const bool has_error =
        fits && is_hash && (self->rows > 0 || layout->has_header) && may_be_spreadsheet_error(cell);
    // Below the top of a labelled table, any comment may be a row whose value is mistyped.
    const bool may_be_row =
        self->rows > 0 || layout->has_header || ws_row_has_number(row, row->filled - 1);
    self->rows_left_out += has_values || (layout->has_labels && may_be_row);
    if (is_hash && row->mark == 2)
        return true;
    // Whatever follows, "# sold,7 units" has a label, a separator and a value, as no sentence does.
    const bool starts_like_row = layout->has_labels && self->rows > 0 && layout->first_column > 0 &&
                                 cell.length > 0 && isdigit((unsigned char)*cell.chars) &&
                                 cell.chars[-1] != ' ';
    if (is_hash && row->mark > 2 && !starts_like_row)
        return true;
    const bool may_be_data = has_label || has_error || (has_values && !is_hash);
    return !(starts_like_row || has_shape_of_data(self, row) || (may_be_data && !is_plain)) ||
           WS_REFUSE(
               error,
               "line %zu could be a comment or data; to keep it, put quotes around its first cell "
               "or drop the # before a label; to leave it out, start it with ## and a space",
               row->cells.line);
}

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

// A word's place in its line, in characters: where the spaces before it start, and where it does.
typedef struct word_place {
    const char *rest;
    size_t gap, start, end;
} word_place;

// Stops at a tab, a quote or a comment, after which places say nothing about cells.
static bool next_word(word_place *word) {
    const size_t spaces = strspn(word->rest, " "),
                 bytes = strcspn(word->rest + spaces, " \t\"#\r\n");
    *word = (word_place){word->rest + spaces, word->end, word->end + spaces, word->end + spaces};
    for (size_t i = 0; i < bytes; i++)
        word->end += (*word->rest++ & 0xc0) != 0x80;
    return bytes > 0;
}

// The "Lee" of "Ann Lee", or an unnamed index, is not padded and lies before a partner that is.
bool ws_name_is_shifted(const ws_text_row *names, const ws_text_row *row, size_t column) {
    word_place name = {names->cells.at - (names->mark ? 0 : names->indent), .end = names->mark},
               cell = {.rest = row->cells.at - row->indent};
    bool pads_names = false, pads_cells = false, is_split = false, is_apart = false;
    const size_t unnamed = names->width < row->width && next_word(&cell);
    for (size_t i = unnamed; next_word(&name) && next_word(&cell); i++) {
        const bool above = name.start > name.gap + 1, below = i > 0 && cell.start > cell.gap + 1;
        pads_names |= above;
        pads_cells |= below;
        if (i <= column && above != below)
            is_split |= above ? cell.end < name.start : name.end < cell.start;
        is_apart |= i == column && (cell.end <= name.start || name.end <= cell.start);
    }
    return pads_names && pads_cells && is_split && is_apart;
}

// A blank cell in a table that is aligned with spaces moves the later cells into other columns. It
// shows where one row has only spaces at the place of the other's cell. Ragged rows may too, so
// there must also be names to spare, or wide gaps after cells that do line up.
static bool check_alignment(const ws_sample *sample, const ws_text_row *above,
                            const ws_text_row *row, ws_error *error) {
    const ws_text_row *names =
        sample->first_typical ? &sample->rows[sample->first_typical - 1].row : NULL;
    const ws_span name = names && sample->width == 1 ? ws_row_text(names) : (ws_span){"", 0};
    const bool has_spare_names =
        (names && names->width > sample->width) || memchr(name.chars, ' ', name.length);
    if (row->cells.is_separator_given ||
        !(sample->separator == ' ' || (sample->width == 1 && has_spare_names)))
        return true;
    word_place upper = {.rest = above->cells.at - above->indent},
               lower = {.rest = row->cells.at - row->indent};
    while (next_word(&upper) && next_word(&lower)) {
        const word_place left = upper.start < lower.start ? upper : lower,
                         right = upper.start < lower.start ? lower : upper;
        const bool is_in_gap = left.start >= right.gap && left.end < right.start &&
                               left.start - left.gap != right.start - right.gap;
        if (is_in_gap && (has_spare_names ||
                          (left.gap == right.gap && left.gap > 0 && left.start > left.gap + 1)))
            return WS_REFUSE(error,
                             "the cells of lines %zu and %zu do not lie under one another; write 0 "
                             "or nan in blank cells, or say --separator space if none is blank",
                             above->cells.line, row->cells.line);
    }
    return true;
}

bool ws_cell_names_summary(ws_span cell, bool strictly) {
    static const char totals[] =
        "total, subtotal, sub-total, grand total, gesamt, gesamtergebnis, standard deviation";
    static const char starts[] =
        "totals, sum, mean, average, all, overall, summe, somme, totale, "
        "totaal, suma, Итого, 合计, 合計, avg, median, maximum, minimum, "
        "std, std., stdev, stddev, variance, mittelwert, durchschnitt, moyenne, promedio";
    while (cell.length > 0 && strchr(".:*_", cell.chars[cell.length - 1])) // ** is Markdown's bold
        cell.length--;
    const size_t marks = WS_MIN(strspn(cell.chars, "*_"), cell.length);
    cell = (ws_span){cell.chars + marks, cell.length - marks};
    const ws_span last = ws_last_word(cell, " "); // Excel labels a subtotal "East Total".
    bool found =
        ws_span_is_one_of(cell, totals) || (ws_span_is(last, "total") && *last.chars == 'T');
    for (size_t start = 0, end = 0; !strictly && start < cell.length; start = ++end) {
        while (end < cell.length && cell.chars[end] != ' ')
            end++;
        const ws_span word = {cell.chars + start, end - start};
        found |= ws_span_is_one_of(word, totals) ||
                 (start == 0 && ws_span_is_one_of(word, starts)) ||
                 ws_span_is_one_of(word, "sum, mean, average, avg, median");
    }
    return found;
}

// Every row of a long table is asked, and this spares most cells the search of the lists.
static bool may_be_total(ws_span cell) {
    return cell.length >= strlen("total") && !isdigit((unsigned char)cell.chars[cell.length - 1]);
}

bool ws_row_names_summary(const ws_text_row *row, bool strictly) {
    ws_cursor cells = row->cells;
    for (ws_span cell; ws_next_cell(&cells, &cell);)
        if ((!strictly || may_be_total(cell)) && ws_cell_names_summary(cell, strictly))
            return true;
    return false;
}

static bool refuse_summary(const ws_text_row *row, ws_error *error) {
    return WS_REFUSE(
        error,
        "line %zu looks like a total; start it with ## and a space to leave it out, or "
        "give it another label to keep it",
        row->cells.line);
}

// A total may also open a table, and subtotals stand within it. A mean may head a long list of
// statistics.
static void note_total(ws_row_tally *self, const ws_text_row *row) {
    if (row->filled <= self->layout->columns)
        return;
    if (ws_row_names_summary(row, true) && self->totals++ == 0)
        self->total = *row;
    if (ws_span_is_one_of(ws_cell_at(row, 0), "sum, mean, average, avg, median") &&
        self->statistics++ == 0)
        self->statistic = *row;
}

// NA is not among these, because R puts it last as a group like any other.
static bool is_null(ws_span label) {
    return label.length == 0 || ws_span_is_one_of(label, "null, (null), [null], <null>, \\N");
}

// A spreadsheet's sums and means stand in its last few rows, under a label or none.
static bool check_not_summary(const ws_row_tally *self, const ws_text_row *row, bool is_last,
                              ws_error *error) {
    const ws_text_row *typical = ws_sample_typical_row(self->sample);
    if (row->cells.line <= self->first_line)
        return true;
    const bool lacks_label = is_last && self->layout->first_column > 0 &&
                             is_null(ws_cell_at(row, 0)) && !is_null(ws_cell_at(typical, 0));
    // As the name of a column, Count is no summary, so it is not in the list of those.
    const bool is_count =
        ws_span_is_one_of(ws_cell_at(row, 0), "count, count:, anzahl, sd, s.d., sem, n=, n =");
    return !(lacks_label || is_count ||
             (ws_row_names_summary(row, false) && !ws_row_names_summary(typical, false))) ||
           refuse_summary(row, error);
}

// Whether a line of bare separators above the first row of data may be a row without values, as
// pandas writes one. Under a title it is a gap, and in Markdown it stands for a lacking header.
static bool may_start_with_hole(const ws_row_tally *self, const ws_text_row *row) {
    const bool has_title = self->layout->data.at != self->sample->rows[0].before.at;
    return self->layout->has_header || !(has_title || row->cells.at[-1] == '|');
}

static bool is_missing_label(ws_span label) {
    return is_null(label) || ws_span_is_one_of(label, "NA, <NA>, nan, None");
}

bool ws_row_lacks_last_label(const ws_row_tally *self, const ws_text_row *row) {
    const size_t labels = self->layout->first_column;
    return labels > 0 && is_missing_label(ws_cell_at(row, labels - 1));
}

// SQL's ROLLUP and CUBE give their total no label in any column, and may put it anywhere.
static void note_missing_labels(ws_row_tally *self, const ws_text_row *row) {
    ws_cursor cells = row->cells;
    size_t count = 0;
    for (ws_span cell; count < self->layout->first_column && ws_next_cell(&cells, &cell); count++)
        if (cell.length ? !is_missing_label(cell) : !self->layout->has_labels)
            break;
    self->may_have_subtotals = self->may_have_subtotals || ws_row_lacks_last_label(self, row);
    if (count > self->missing_labels) {
        self->unlabelled = *row;
        self->unlabelled_index = self->rows;
        self->missing_labels = count;
    }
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

static bool is_date_or_time(ws_span cell) {
    const size_t digits = strspn(cell.chars, "0123456789");
    return digits > 0 && digits < cell.length && ws_cell_classify(cell) == WS_CELL_OTHER &&
           (cell.chars[digits] == ':' || ws_cell_is_year((ws_span){cell.chars, digits}) ||
            ws_cell_is_year(ws_last_word(cell, "-/. ")));
}

// Among dates or times, a row such as "Gain,2" or "Closing balance,900" is none of the series.
static bool check_same_series(const ws_row_tally *self, const ws_text_row *above,
                              const ws_text_row *row, ws_error *error) {
    if (self->layout->first_column == 0 || self->layout->first_checked == SIZE_MAX)
        return true;
    const ws_span upper = ws_cell_at(above, 0), lower = ws_cell_at(row, 0);
    const bool starts_series = ws_has_digit(lower);
    const ws_span word = starts_series ? upper : lower;
    return ws_has_digit(word) || !is_date_or_time(starts_series ? lower : upper) ||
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
        return check_comment(self, row, error);
    if (self->rows == 0)
        self->first_line = row->cells.line;
    if (self->rows == 1 && self->layout->first_checked == 1 && !ws_cell_at(self->last, 0).length &&
        ws_cell_at(row, 0).length)
        return WS_REFUSE(error,
                         "line %zu has no label, and could be a second header; start it with ## "
                         "and a space, or give it a label",
                         self->first_line);
    note_total(self, row);
    note_missing_labels(self, row);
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
    const size_t count = WS_COUNT(self->last);
    for (size_t i = 0; i < count; i++)
        if (!check_not_summary(self, &self->last[(self->rows + i) % count], i + 1 == count, error))
            return false;
    // If every row says "Total", none is one. An "Average" that recurs is a category.
    if (self->statistics && self->statistics <= 3 && self->statistic.cells.line > self->first_line)
        return refuse_summary(&self->statistic, error);
    return self->totals == 0 || self->totals == self->rows || refuse_summary(&self->total, error);
}
