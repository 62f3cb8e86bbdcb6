// Finds the rows of a text table whose values are the sum of other rows.
#include "io/table.h"

#include <ctype.h>
#include <math.h>

// Whether the row has a word or a symbol unlike the other row's, as "Item 4" is not unlike "Item
// 1".
static bool has_own_label(const ws_text_row *row, const ws_text_row *other) {
    ws_cursor cells = row->cells, others = other->cells;
    for (ws_span cell, above; ws_next_cell(&cells, &cell) && ws_next_cell(&others, &above);) {
        const size_t longer = WS_MAX(cell.length, above.length);
        if ((ws_cell_classify(cell) == WS_CELL_WORD ? cell.length > 1
                                                    : cell.length > 0 && !ws_has_digit(cell)) &&
            strncmp(cell.chars, above.chars, WS_MIN(longer, 3)) != 0)
            return true;
    }
    return false;
}

// Whether the value is the sum of those above it, but for rounding. Two terms are too few if they
// are small or in step, as in 1, 2, 3. Max and Min are also names, so their values must suit them.
static bool sums_up(const ws_array *array, size_t index, bool may_be_extreme) {
    double sum = 0, least = INFINITY, most = -INFINITY;
    size_t terms = 0;
    for (size_t i = index % array->columns; i < index; i += array->columns) {
        const double term = ws_array_get(array, i).nearest;
        sum += term;
        least = fmin(least, term);
        most = fmax(most, term);
        terms += term != 0;
    }
    const double value = ws_array_get(array, index).nearest;
    const bool is_last = index / array->columns + 1 == array->rows;
    const bool is_telling = terms > 2 || (terms == 2 && is_last && fabs(sum) >= 10 &&
                                          most != least && most != 2 * least);
    return (is_telling && fabs(value - sum) < 2e-3 * fabs(sum)) ||
           (may_be_extreme && (value == least || value == most));
}

// Whether this row has the total of the others. They hold that once for each level of subtotals, of
// which n columns of labels can make 2^n - 1.
static bool sums_others(const ws_array *array, const ws_text_row *row, size_t index,
                        size_t labels) {
    const double value = ws_array_get(array, index * array->columns).nearest;
    double others = -value;
    for (size_t i = 0; i < array->rows; i++)
        others += ws_array_get(array, i * array->columns).nearest;
    const double levels = round(others / value);
    return levels >= 1 && levels < exp2((double)labels) &&
           fabs(others - levels * value) < 2e-3 * fabs(others) &&
           !strstr(row->cells.at, "# no total");
}

static bool refuse_sum(const ws_text_row *row, ws_error *error) {
    return WS_REFUSE(error,
                     "%s, looks like a total of other rows; start it with ## and a space to leave "
                     "it out, or add the line '# no total' below it",
                     ws_row_describe(row).text);
}

// Finds a row such as "Total (USD)" or "Total income" that has the sum of some rows right above it.
// Its label alone could be the name of an item.
static const ws_text_row *find_subtotal(const ws_row_tally *self, const ws_array *array) {
    for (size_t i = 0, index = 0; i < self->sample->count && index < array->rows; i++) {
        const ws_text_row *row = &self->sample->rows[i].row;
        if (row->cells.in_comment || row->cells.line < self->first_line)
            continue;
        const double value = ws_array_get(array, index * array->columns).nearest;
        const bool is_named = self->sample->rows[i].texts > 0 && ws_row_names_summary(row, false);
        double sum = 0;
        for (size_t terms = 1; is_named && terms <= index; terms++) {
            sum += ws_array_get(array, (index - terms) * array->columns).nearest;
            if (terms > 1 && fabs(value - sum) < 2e-3 * fabs(sum))
                return strstr(row->cells.at, "# no total") ? NULL : row;
        }
        index++;
    }
    return NULL;
}

// SQL gives a subtotal no last label, and sorts it below or above its group. So the rows between
// two such rows are a group, and either of the two may have its sum. In a long table some
// have it by chance, so at least half of the groups must.
static bool check_groups(const ws_row_tally *self, const ws_array *array, ws_error *error) {
    ws_cursor text = self->layout->data;
    ws_text_row row = {0}, opening = {0}, total = {0};
    size_t groups = 0, matches = 0;
    double sum = 0, opening_value = NAN;
    for (size_t index = 0, terms = 0; index <= array->rows; index++) {
        const bool is_end = index == array->rows;
        while (!is_end && ws_next_row(&text, &row, NULL, NULL) && row.cells.in_comment)
            continue;
        const double value = is_end ? NAN : ws_array_get(array, index * array->columns).nearest;
        if (!is_end && !ws_row_lacks_last_label(self, &row)) {
            sum += value;
            terms++;
            continue;
        }
        const bool closes = fabs(value - sum) < 2e-3 * fabs(sum);
        groups += terms > 1;
        if (terms > 1 && (closes || fabs(opening_value - sum) < 2e-3 * fabs(sum)) && matches++ == 0)
            total = closes ? row : opening;
        opening = row;
        opening_value = value;
        sum = 0;
        terms = 0;
    }
    return matches == 0 || 2 * matches < groups || strstr(total.cells.at, "# no total") ||
           refuse_sum(&total, error);
}

// Whether the rows, read down or up, fall into several groups that each end in their own sum, as
// months do with their quarters.
static bool is_all_groups(const ws_array *array, bool upwards) {
    double sum = 0;
    size_t groups = 0, terms = 0;
    for (size_t i = 0; i < array->rows; i++) {
        const size_t row = upwards ? array->rows - 1 - i : i;
        const double value = ws_array_get(array, row * array->columns).nearest;
        const bool closes = terms > 1 && fabs(value - sum) < 2e-3 * fabs(sum);
        groups += closes;
        terms = closes ? 0 : terms + 1;
        sum = closes ? 0 : sum + value;
    }
    return groups > 1 && terms == 0;
}

static bool check_not_all_groups(const ws_row_tally *self, const ws_array *array, ws_error *error) {
    const ws_text_row *first = ws_sample_typical_row(self->sample),
                      *last = &self->last[(self->rows - 1) % WS_COUNT(self->last)];
    if (self->sample->rows[self->sample->first_typical].texts == 0 ||
        strstr(first->cells.at, "# no total"))
        return true;
    if (is_all_groups(array, false))
        return refuse_sum(last, error);
    return !is_all_groups(array, true) || refuse_sum(first, error);
}

// A date has two dashes.
static bool is_range(ws_span label) {
    size_t dashes = 0;
    for (size_t i = 1; i < label.length; i++)
        dashes += label.chars[i] == '-' || ws_starts_with(label.chars + i, "–") ||
                  ws_starts_with(label.chars + i, " to ");
    return dashes == 1 && ws_cell_classify(label) != WS_CELL_NUMBER;
}

static bool has_any_word(const ws_text_row *row, const char *words) {
    for (ws_span rest = ws_cell_at(row, 0); rest.length > 0;) {
        const ws_span word = {rest.chars, WS_MIN(strcspn(rest.chars, " .:"), rest.length)};
        if (ws_span_is_one_of(word, words))
            return true;
        const size_t passed = WS_MIN(word.length + 1, rest.length);
        rest = (ws_span){rest.chars + passed, rest.length - passed};
    }
    return false;
}

// A single row of keys under names may end in its own total, as under "Jan,Feb,Mar,YTD".
static bool check_last_column(const ws_row_tally *self, const ws_array *array, ws_error *error) {
    const ws_array column = {array->element, .rows = array->columns, .columns = 1,
                             .data = array->data};
    return !self->layout->has_header || array->rows != 1 || array->columns < 4 ||
           !sums_up(&column, array->columns - 1, false) ||
           strstr(self->last->cells.at, "# no total") ||
           WS_REFUSE(error,
                     "%s, ends in the sum of its other values; delete that column, or add the line "
                     "'# no total' below the row",
                     ws_row_describe(self->last).text);
}

bool ws_tally_check_sums(const ws_row_tally *self, const ws_array *array, ws_error *error) {
    if (self->missing_labels && self->rows > 2 &&
        sums_others(array, &self->unlabelled, self->unlabelled_index, self->missing_labels))
        return refuse_sum(&self->unlabelled, error);
    const ws_text_row *first = ws_sample_typical_row(self->sample);
    if (self->rows > 3 && first->cells.line == self->first_line &&
        has_own_label(first, &self->last[(self->rows - 1) % WS_COUNT(self->last)]) &&
        sums_others(array, first, 0, 1))
        return refuse_sum(first, error);
    const size_t count = WS_COUNT(self->last);
    for (size_t i = WS_MAX(self->rows, count + 2) - count; i < self->rows; i++) {
        const ws_text_row *row = &self->last[i % count];
        const bool counts_rows =
            has_any_word(row, "n, count, number, rows, records, entries, items") &&
            ws_array_get(array, i * array->columns).nearest == (double)i;
        // The last row's label may be a range of the others', as FY21-23 is.
        const bool may_be_range = i + 1 == self->rows && i > 2 && is_range(ws_cell_at(row, 0));
        if (!(counts_rows || may_be_range ||
              has_own_label(row, ws_sample_typical_row(self->sample))) ||
            strstr(row->cells.at, "# no total"))
            continue;
        const bool may_be_extreme =
            has_any_word(row, "max, min, highest, lowest, largest, smallest, best, worst, peak");
        size_t sums = 0;
        for (size_t column = 0; column < array->columns; column++)
            sums += sums_up(array, i * array->columns + column, may_be_extreme);
        if (counts_rows || 2 * sums >= array->columns)
            return refuse_sum(row, error);
    }
    const ws_text_row *subtotal = find_subtotal(self, array);
    if (subtotal)
        return refuse_sum(subtotal, error);
    return (!self->may_have_subtotals || check_groups(self, array, error)) &&
           check_not_all_groups(self, array, error) && check_last_column(self, array, error);
}
