// Finds the rows of a text table whose labels say that they sum up others.
#include "io/table.h"

#include <ctype.h>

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

bool ws_row_lacks_last_label(const ws_row_tally *self, const ws_text_row *row) {
    if (self->layout->first_column == 0)
        return false;
    const ws_span label = ws_cell_at(row, self->layout->first_column - 1);
    return is_null(label) || ws_span_is_one_of(label, "NA, <NA>, nan, None");
}

// A total may also open a table, and subtotals stand within it. A mean may head a long list of
// statistics.
void ws_tally_labels(ws_row_tally *self, const ws_text_row *row) {
    self->may_have_subtotals = self->may_have_subtotals || ws_row_lacks_last_label(self, row);
    if (row->filled <= self->layout->columns)
        return;
    if (ws_row_names_summary(row, true) && self->totals++ == 0)
        self->total = *row;
    if (ws_span_is_one_of(ws_cell_at(row, 0), "sum, mean, average, avg, median") &&
        self->statistics++ == 0)
        self->statistic = *row;
}

bool ws_tally_check_labels(const ws_row_tally *self, ws_error *error) {
    const size_t count = WS_COUNT(self->last);
    for (size_t i = 0; i < count; i++)
        if (!check_not_summary(self, &self->last[(self->rows + i) % count], i + 1 == count, error))
            return false;
    // If every row says "Total", none is one. An "Average" that recurs is a category.
    if (self->statistics && self->statistics <= 3 && self->statistic.cells.line > self->first_line)
        return refuse_summary(&self->statistic, error);
    return self->totals == 0 || self->totals == self->rows || refuse_summary(&self->total, error);
}
