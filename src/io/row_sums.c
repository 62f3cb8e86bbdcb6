// Finds the rows of a text table whose values sum up those of other rows, whatever their labels
// say.
#include "io/table.h"

#include <math.h>

static size_t count_dashes(ws_span label) {
    size_t dashes = 0;
    for (size_t i = 1; i < label.length; i++)
        dashes += label.chars[i] == '-' || ws_starts_with(label.chars + i, "–") ||
                  ws_starts_with(label.chars + i, " to ");
    return dashes;
}

// Whether the row has a label that does not continue the other row's, as "Item 4" does "Item 1",
// and one date another. Among numbers or dates, any word or range stands out.
static bool has_own_label(const ws_text_row *row, const ws_text_row *other) {
    ws_cursor cells = row->cells, others = other->cells;
    for (ws_span cell, above; ws_next_cell(&cells, &cell) && ws_next_cell(&others, &above);) {
        const size_t stem = WS_MIN(strcspn(cell.chars, "0123456789"), cell.length);
        if (ws_cell_is_amount(cell) && ws_cell_is_amount(above))
            continue;
        const bool has_same_stem =
            stem == WS_MIN(strcspn(above.chars, "0123456789"), above.length) &&
            memcmp(cell.chars, above.chars, stem) == 0;
        if (!has_same_stem || count_dashes(cell) > count_dashes(above))
            return true;
    }
    return false;
}

// The values of one column in some of its rows.
typedef struct terms {
    double sum, least, most;
    size_t count, nonzero;
    double unit; // the last decimal place that the first of them need, down to a millionth
} terms;

static const terms no_terms = {.least = INFINITY, .most = -INFINITY, .unit = 1};

static double unit_of(double value, double unit) {
    while (unit > 2e-6 && fabs(value / unit - round(value / unit)) > 1e-6)
        unit /= 10;
    return unit;
}

static void add_term(terms *self, double term) {
    self->sum += term;
    self->least = fmin(self->least, term);
    self->most = fmax(self->most, term);
    self->count++;
    self->nonzero += term != 0;
    if (self->count <= WS_SAMPLE_ROWS)
        self->unit = unit_of(term, self->unit);
}

static terms terms_of(const ws_array *array, size_t column, size_t from, size_t to) {
    terms found = no_terms;
    for (size_t row = from; row < to; row++)
        add_term(&found, ws_array_get(array, row * array->columns + column).nearest);
    return found;
}

// Rounded terms may miss their total by a little. Two terms are too few if they are small or in
// step, as in 1, 2, 3.
static bool is_sum(const terms *of, double value, bool is_at_end) {
    const bool is_telling = of->nonzero > 2 || (of->nonzero == 2 && is_at_end &&
                                                fabs(of->sum) >= 10 && of->most != 2 * of->least);
    const bool may_have_subtotals = is_at_end && of->nonzero > 5; // which hold each value again
    return is_telling && (fabs(value - of->sum) < 2e-3 * fabs(of->sum) ||
                          (may_have_subtotals && fabs(2 * value - of->sum) < 1e-9 * fabs(of->sum)));
}

// Ordinary values lie near their mean, so a rounded mean counts only if it has more decimals than
// its terms, or if they spread so widely that a match is rarely chance. An exact one needs less.
static bool is_mean(const terms *of, double value, bool is_at_end) {
    const double unit = unit_of(value, 1), miss = fabs(value - of->sum / (double)of->count);
    const double spread = (of->most - of->least) / of->unit;
    if (unit < of->unit || (is_at_end && spread >= 100))
        return spread > 0 && miss <= 0.501 * fmin(unit, of->unit);
    return spread >= (is_at_end ? 5 : 200) && miss <= 1e-9 * fabs(value);
}

static bool refuse_sum(const ws_text_row *row, ws_error *error) {
    return WS_REFUSE(
        error,
        "%s, looks like a total or a mean of other rows; start it with ## and a space to leave "
        "it out, or add the line '# no total' below it",
        ws_row_describe(row).text);
}

// SQL gives a subtotal no last label, and sorts it below or above its group. So the rows between
// two such rows are a group, and either of the two may have its sum. In a long table some
// have it by chance, so at least half of the groups must. The grand total may stand anywhere.
static bool check_groups(const ws_row_tally *self, const ws_array *array, ws_error *error) {
    ws_cursor text = self->layout->data;
    ws_text_row row = {0}, opening = {0}, total = {0};
    size_t groups = 0, matches = 0;
    const double whole = terms_of(array, 0, 0, array->rows).sum;
    double sum = 0, opening_value = NAN;
    for (size_t index = 0, count = 0; index <= array->rows; index++) {
        const bool is_end = index == array->rows;
        while (!is_end && ws_next_row(&text, &row, NULL, NULL) && row.cells.in_comment)
            continue;
        const double value = is_end ? NAN : ws_array_get(array, index * array->columns).nearest;
        if (!is_end && !ws_row_lacks_last_label(self, &row)) {
            sum += value;
            count++;
            continue;
        }
        if (array->rows > 2 && fabs(whole - 2 * value) < 2e-3 * fabs(value))
            return strstr(row.cells.at, "# no total") || refuse_sum(&row, error);
        const bool closes = fabs(value - sum) < 2e-3 * fabs(sum);
        groups += count > 1;
        if (count > 1 && (closes || fabs(opening_value - sum) < 2e-3 * fabs(sum)) && matches++ == 0)
            total = closes ? row : opening;
        opening = row;
        opening_value = value;
        sum = 0;
        count = 0;
    }
    return matches == 0 || 2 * matches < groups || strstr(total.cells.at, "# no total") ||
           refuse_sum(&total, error);
}

// Whether the rows, read down or up, fall into several groups that each end in their own sum, as
// months do with their quarters.
static bool is_all_groups(const ws_array *array, bool upwards) {
    double sum = 0;
    size_t groups = 0, count = 0;
    for (size_t i = 0; i < array->rows; i++) {
        const size_t row = upwards ? array->rows - 1 - i : i;
        const double value = ws_array_get(array, row * array->columns).nearest;
        const bool closes = count > 1 && fabs(value - sum) < 2e-3 * fabs(sum);
        groups += closes;
        count = closes ? 0 : count + 1;
        sum = closes ? 0 : sum + value;
    }
    return groups > 1 && count == 0;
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
    if (!self->layout->has_header || array->rows != 1 || array->columns < 4)
        return true;
    const terms others = terms_of(&column, 0, 0, array->columns - 1);
    return !is_sum(&others, ws_array_get(array, array->columns - 1).nearest, true) ||
           strstr(self->last->cells.at, "# no total") ||
           WS_REFUSE(error,
                     "%s, ends in the sum of its other values; delete that column, or add the line "
                     "'# no total' below the row",
                     ws_row_describe(self->last).text);
}

// Whether most of this row's values sum up those from one row up to another. Max, Min and
// N are also names, so they count only with the values that suit them.
static bool sums_up(const ws_array *array, const ws_text_row *row, size_t index, size_t from,
                    size_t to) {
    const bool is_at_end = index == 0 || index + 1 == array->rows;
    const bool may_be_extreme =
        has_any_word(row, "max, min, highest, lowest, largest, smallest, best, worst, peak");
    const bool may_count = has_any_word(row, "n, count, number, rows, records, entries, items");
    size_t sums = 0, matches = 0;
    for (size_t column = 0; column < array->columns && 2 * (column - matches) <= array->columns;
         column++) {
        const terms others = terms_of(array, column, from, to);
        const double value = ws_array_get(array, index * array->columns + column).nearest;
        const bool is_total = is_sum(&others, value, is_at_end);
        sums += is_total;
        matches +=
            is_total || is_mean(&others, value, is_at_end) ||
            (index > 0 && may_be_extreme && (value == others.least || value == others.most)) ||
            (index > 0 && may_count && value == (double)index);
    }
    return (2 * sums >= array->columns || 2 * matches > array->columns) &&
           !strstr(row->cells.at, "# no total");
}

// A summary stands first, or in the last few rows.
static const ws_text_row *find_summary(const ws_row_tally *self, const ws_array *array) {
    const size_t count = WS_COUNT(self->last);
    const ws_text_row *first = ws_sample_typical_row(self->sample);
    if (self->rows > 3 && first->cells.line == self->first_line &&
        has_own_label(first, &self->last[(self->rows - 1) % count]) &&
        sums_up(array, first, 0, 1, self->rows))
        return first;
    for (size_t i = WS_MAX(self->rows, count + 2) - count; i < self->rows; i++) {
        const ws_text_row *row = &self->last[i % count];
        const ws_span label = ws_cell_at(row, 0);
        // The last row's label may be a range of the others', as 0-99 is of 0-17 and 18-99.
        const bool may_be_range = i + 1 == self->rows && i > 2 && count_dashes(label) == 1 &&
                                  ws_cell_classify(label) != WS_CELL_NUMBER;
        if ((may_be_range || has_own_label(row, first)) && sums_up(array, row, i, 0, i))
            return row;
    }
    return NULL;
}

// Further up, a row counts as a total if it has the sum of all above it. Small values and those of
// both signs often do by chance, so such rows count only with a label such as "Total income", which
// alone could be the name of an item.
static const ws_text_row *find_subtotal(const ws_row_tally *self, const ws_array *array) {
    terms above = no_terms;
    for (size_t i = 0; i < self->sample->count && above.count < array->rows; i++) {
        const ws_text_row *row = &self->sample->rows[i].row;
        if (row->cells.in_comment || row->cells.line < self->first_line)
            continue;
        const size_t index = above.count;
        const double value = ws_array_get(array, index * array->columns).nearest;
        const bool is_named = self->sample->rows[i].texts > 0 && ws_row_names_summary(row, false);
        bool is_total = above.least >= 0 && value >= 30 && array->columns == 1 &&
                        is_sum(&above, value, false) &&
                        has_own_label(row, ws_sample_typical_row(self->sample));
        double sum = 0;
        for (size_t count = 1; is_named && count <= index; count++) {
            sum += ws_array_get(array, (index - count) * array->columns).nearest;
            is_total |= count > 1 && fabs(value - sum) < 2e-3 * fabs(sum);
        }
        if (is_total)
            return strstr(row->cells.at, "# no total") ? NULL : row;
        add_term(&above, value);
    }
    return NULL;
}

bool ws_tally_check_sums(const ws_row_tally *self, const ws_array *array, ws_error *error) {
    const ws_text_row *total = find_summary(self, array);
    total = total ? total : find_subtotal(self, array);
    if (total)
        return refuse_sum(total, error);
    return (!self->may_have_subtotals || check_groups(self, array, error)) &&
           check_not_all_groups(self, array, error) && check_last_column(self, array, error);
}
