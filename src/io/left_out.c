// Unless the user chose the column, text beside the numbers is left out only if it reads as labels
// and cannot qualify the numbers. No list has every unit, so next to a number, where units stand, a
// column must show that it holds something else.
#include "io/left_out.h"

#include <ctype.h>

static const char digits[] = "0123456789";

typedef bool cell_test(ws_span cell);

// Counts the sampled rows of data whose cell in this column passes the test.
static size_t count_cells(const ws_table_top *self, size_t column, cell_test *test) {
    size_t count = 0;
    for (size_t i = self->first_row; i < self->sample->count; i++)
        count += ws_sample_is_typical(self->sample, i) &&
                 test(ws_cell_at(&self->sample->rows[i].row, column));
    return count;
}

static bool is_text(ws_span cell) {
    return ws_cell_classify(cell) > WS_CELL_MISSING;
}

static bool is_negative(ws_span cell) {
    return cell.length > 1 && (*cell.chars == '-' || ws_starts_with(cell.chars, "\u2212"));
}

static bool is_sign_word(ws_span cell) {
    return ws_span_is_one_of(cell, "(+), (-), [+], [-], cr, dr, db, cr., dr., debit, credit, soll, "
                                   "haben, af, bij, deposit, withdrawal, income, expense, minus, "
                                   "plus, crdt, dbit, crédit, débit, profit, gain, loss, up, down, "
                                   "increase, decrease, in, out");
}

static bool is_sign(ws_span cell) {
    return is_sign_word(cell) || ws_cell_is_sign(cell) || ws_span_is(cell, "+");
}

// Banks mark the side of an account with D and C, or S and H.
static bool is_sign_or_letter(ws_span cell) {
    return is_sign(cell) || (cell.length == 1 && strchr("DCSH", *cell.chars));
}

static bool is_scale(ws_span cell) {
    return ws_span_is_one_of(
        cell, "thousand, million, billion, trillion, mn, bn, tsd, mio, mrd, tsd., mio., mrd., "
              "lakh, crore, hundred, dozen, mil, millones, тыс., млн, 万, 亿");
}

// A single letter is as often a grade or a size.
static bool is_known_unit(ws_span cell) {
    return (cell.length > 1 || !isalpha((unsigned char)*cell.chars)) &&
           (ws_cell_is_unit(cell) || is_scale(cell) || ws_cell_is_known_currency(cell) ||
            ws_span_is_one_of(cell, "bytes, secs, mins, minutes, hour, hours, day, days, weeks, "
                                    "months, years, dollar, dollars, euro, euros, cents, grams, "
                                    "pounds, litres, liters, gallons, miles, metres, meters"));
}

// A unit is one word that is not written as a name is, with a capital and then a small letter.
static bool has_shape_of_unit(ws_span cell) {
    const unsigned char *at = (const unsigned char *)cell.chars;
    const bool has_capital = isupper(at[0]) || (at[0] == 0xc3 && at[1] < 0x9f) ||
                             (at[0] == 0xd0 && at[1] < 0xb0); // Latin or Cyrillic
    if (cell.length == 0 || is_known_unit(cell) || is_sign(cell))
        return cell.length > 0;
    return strcspn(cell.chars, " .@_:") + 1 >= cell.length && !isdigit(at[0]) && at[0] != '#' &&
           !(has_capital && ws_count_characters(cell) > 2 && !isupper(at[1]) &&
             !memchr(at, '/', cell.length)) &&
           !ws_cell_is_boolean(cell) && ws_cell_classify(cell) != WS_CELL_MISSING;
}

static bool is_longer_than_symbol(ws_span cell) {
    return ws_count_characters(cell) > 2;
}

static bool has_fraction(ws_span cell) {
    return strspn(cell.chars, digits) < cell.length;
}

// How many different texts the column has, up to one more than a set of units is likely to.
enum { MOST_UNITS = 12 };

static size_t count_kinds(const ws_table_top *self, size_t column) {
    ws_span kinds[MOST_UNITS + 1];
    size_t count = 0;
    for (size_t i = self->first_row; i < self->sample->count && count <= MOST_UNITS; i++) {
        const ws_span cell = ws_cell_at(&self->sample->rows[i].row, column);
        bool is_new = ws_sample_is_typical(self->sample, i) && is_text(cell);
        for (size_t j = 0; is_new && j < count; j++)
            is_new = !ws_is_same_text(cell, kinds[j]);
        if (is_new)
            kinds[count++] = cell;
    }
    return count;
}

static bool may_be_category(ws_span cell) {
    return is_text(cell) && !ws_has_figure(cell) && !ws_cell_is_boolean(cell);
}

static bool is_code(ws_span cell) {
    return ws_cell_is_currency(cell) ||
           (!ws_has_digit(cell) && memchr(cell.chars, '/', cell.length));
}

// A column whose cells differ must not be one of known signs or units. Next to the numbers, it must
// also have a name that labels have, or else tell the rows apart, which units do not.
static bool varies_harmlessly(const ws_table_top *self, const ws_table_layout *layout,
                              size_t column) {
    const size_t filled = count_cells(self, column, is_text);
    const ws_label text = ws_column_name(self, column);
    const ws_span name = ws_last_word((ws_span){text.text, strlen(text.text)}, " _");
    const bool has_label_name = ws_is_name_of_labels(name);
    if (2 * count_cells(self, column, is_sign) > filled ||
        (column > 0 && filled > 0 && count_cells(self, column, is_sign_or_letter) == filled))
        return count_cells(self, layout->first_column, is_negative) > 0;
    if (ws_span_is_one_of(name, "unit, units, uom, measure, scale, currency, ccy, curr, cur, "
                                "einheit, währung, unité, devise, unidad, moneda, valuta"))
        return false;
    if (column == 0 ? !has_label_name && 2 * count_cells(self, column, is_known_unit) > filled
                    : 2 * count_cells(self, column, is_known_unit) >= WS_MAX(filled, 1))
        return false;
    // With no header, spaces may have cut up a unit such as "per day".
    const bool is_after =
        column == layout->first_column + layout->columns ||
        (column > layout->first_column && self->sample->separator == ' ' && !self->header);
    if (has_label_name || !(is_after || column + 1 == layout->first_column))
        return true;
    const size_t kinds = count_kinds(self, column);
    const bool repeats = kinds < filled && kinds <= MOST_UNITS &&
                         count_cells(self, column, may_be_category) == filled;
    if (column == 0) // the usual place of a group's name
        return self->header || !repeats || count_cells(self, column, is_code) < filled;
    if (repeats || !is_after)
        return !repeats && count_cells(self, column, is_code) < WS_MAX(filled, 1);
    // uniq -c, wc and du write whole numbers, and then each row's only label.
    return !count_cells(self, column, has_shape_of_unit) ||
           (column == 1 && !self->header && !count_cells(self, 0, has_fraction) &&
            count_cells(self, column, is_longer_than_symbol) > 0);
}

// The same text in every row changes no value, unless it is a sign, or a scale that a space has cut
// off its number.
static bool is_harmless(const ws_table_top *self, const ws_table_layout *layout, size_t column,
                        ws_span steady) {
    const bool is_cut_off =
        column > layout->first_column && self->sample->separator == ' ' && !self->header;
    if (is_sign(steady) && steady.length > 1)
        return count_cells(self, layout->first_column, is_negative) > 0;
    return !is_cut_off || !(is_scale(steady) ||
                            (ws_cell_classify(steady) == WS_CELL_OTHER && !ws_has_digit(steady)));
}

// Text that starts with a word is a label, unless that is a currency, or the name of a number as in
// "loss=0.5" and "tensor(0.5)".
static bool starts_with_name(ws_span cell) {
    const size_t stem = WS_MIN(strcspn(cell.chars, digits), cell.length);
    if (stem == cell.length || strchr("#./", *cell.chars) || ws_starts_with(cell.chars, "http"))
        return stem > 0 && !isdigit((unsigned char)cell.chars[*cell.chars == '.']);
    const size_t sign = strspn(cell.chars, "+-(");
    const ws_span prefix = {cell.chars + sign,
                            WS_MIN(strcspn(cell.chars + sign, " -"), stem - sign)};
    if (ws_cell_classify((ws_span){cell.chars, stem}) != WS_CELL_WORD ||
        (prefix.length > 1 && ws_cell_is_known_currency(prefix))) // R1 is more often a label
        return false;
    const ws_span last = ws_last_word(cell, "=:(");
    if (last.length + 2 > cell.length)
        return true;
    // A bracket after a space holds a remark, and a colon after a digit is part of a time.
    const char mark = last.chars[-1], before = last.chars[-2];
    return (mark == '(' && before == ' ') || (mark == ':' && isdigit((unsigned char)before)) ||
           !ws_cell_is_amount(last);
}

// Before the numbers, digits may also start a range, an address, an ordinal or a title: a whole
// number goes on with a mark that joins, or with a word that is no unit.
static bool is_leading_label(ws_span cell) {
    if (starts_with_name(cell) || ws_cell_is_date_or_time(cell) || ws_cell_is_amount(cell))
        return true; // an amount is refused later, with its line
    const size_t start = strspn(cell.chars, "(["), whole = strspn(cell.chars + start, digits);
    const char *rest = cell.chars + start + whole, *word = rest + (*rest == ' ');
    if (whole == 0 || start + whole >= cell.length || memchr(cell.chars, '\xb1', cell.length)) // ±
        return false;
    if (strchr(".,", *rest) && isdigit((unsigned char)rest[1]))
        return rest[1 + strspn(rest + 1, digits)] == '.';
    ws_span letters = {word, 0};
    while (isalpha((unsigned char)word[letters.length]))
        letters.length++;
    if (letters.length > 0)
        return ws_cell_is_year((ws_span){cell.chars, whole}) ||
               !(ws_cell_is_unit(letters) || is_known_unit(letters) || *word == 'x');
    return strchr("-/:._,)]+", *word) || ws_starts_with(word, "\u2013") ||
           ((unsigned char)*word > 0xc3 && (unsigned char)*word != 0xe2);
}

// After the numbers, a code such as x5 or a range is more likely the value that the user means.
static bool is_trailing_label(ws_span cell) {
    const ws_span last = ws_last_word(cell, " ");
    return (ws_cell_is_date_or_time(cell) && strcspn(cell.chars, ";|\t") >= cell.length) ||
           ws_cell_is_amount(cell) ||
           (starts_with_name(cell) && (!ws_has_digit(last) || ws_cell_is_year(last) ||
                                       strcspn(cell.chars, "./@_") < cell.length));
}

static bool is_text_but_no_leading_label(ws_span cell) {
    return is_text(cell) && !is_leading_label(cell);
}

static bool is_text_but_no_trailing_label(ws_span cell) {
    return is_text(cell) && !is_trailing_label(cell);
}

// The line just above the data if it has too few cells to name every column, or else NULL.
static const ws_text_row *short_heading(const ws_table_top *self) {
    const size_t first = WS_MAX(self->first_row, self->sample->first_typical);
    const ws_text_row *names = first > 0 ? &self->sample->rows[first - 1].row : NULL;
    names = self->header ? self->header : names;
    return names && !names->cells.in_comment && names->width < self->sample->filled ? names : NULL;
}

// Between spaces, the first of several numbers may belong to the label, as in "Run 1" and "Q1
// 2024".
static bool may_own_number(const ws_table_top *self, const ws_table_layout *layout, size_t column) {
    const ws_text_row *row = ws_first_typical_row(self);
    const ws_span label = ws_cell_at(row, column), next = ws_cell_at(row, column + 1);
    if (layout->columns == 1 || self->sample->separator != ' ' || row->cells.is_separator_given ||
        self->sample->typical_count == 1)
        return false;
    if (ws_cells_make_date(label, next))
        return !self->header || ws_cell_is_year(next);
    return ws_steady_cell(self, column).chars &&
           !(self->header && ws_name_is_certain(self, column + 1));
}

bool ws_may_leave_out_column(const ws_table_top *self, const ws_table_layout *layout,
                             size_t column) {
    const bool is_before = column < layout->first_column;
    const size_t filled = count_cells(self, column, is_text);
    const ws_text_row *heading = short_heading(self);
    if (heading && heading->width == 1 && !self->header && !is_before &&
        self->sample->separator == ' ') // as with "time" above "900 ms"
        return false;
    // A matrix's labels tell its rows apart, while booleans in any language have just two values.
    if (layout->is_matrix && filled > 0 &&
        (count_cells(self, column, ws_cell_is_boolean) == filled ||
         (filled > 2 && count_kinds(self, column) <= 2)))
        return false;
    if (is_before && may_own_number(self, layout, column))
        return false;
    // The label of a single row may end in its first value, as in "x = 3, 1, 2".
    const ws_span first = ws_cell_at(ws_first_typical_row(self), column);
    if (self->sample->typical_count == 1 && !self->header && is_text(first) &&
        ws_cell_classify(ws_last_word(first, " ")) == WS_CELL_NUMBER)
        return false;
    if (2 * count_cells(self, column,
                        is_before ? is_text_but_no_leading_label : is_text_but_no_trailing_label) >
        filled)
        return false;
    const ws_span steady = ws_steady_cell(self, column);
    return steady.chars ? is_harmless(self, layout, column, steady)
                        : varies_harmlessly(self, layout, column);
}

// Between spaces, a number's sign may stand in the cell beside it, or beyond a currency, as in
// "- $ 5". Under names, "A-" before the number is a label, and "-" after it is an empty remark.
static bool is_loose_sign(const ws_table_layout *layout, const ws_text_row *row, ws_span cell) {
    const size_t first = layout->first_column, end = first + layout->columns, column = row->width;
    const bool is_mark = ws_cell_is_sign(ws_last_word(cell, ",;|:="));
    if (column == first)
        return is_mark || (!layout->has_header && cell.chars[cell.length - 1] == '-');
    if (column == end + 1)
        return is_mark && !(layout->has_header && ws_span_is(cell, "-"));
    return is_mark && (column + 1 == first || column == end + 2) &&
           ws_cell_is_currency(ws_cell_at(row, column < first ? first - 1 : end));
}

void ws_note_steady_cells(const ws_table_top *self, ws_table_layout *layout) {
    const size_t after = layout->first_column + layout->columns;
    const ws_label name = ws_column_name(self, after);
    layout->steady[0] = ws_steady_cell(self, layout->first_column - 1);
    layout->steady[1] = ws_steady_cell(self, after);
    layout->has_remarks = ws_is_name_of_labels((ws_span){name.text, strlen(name.text)});
    layout->has_steady_unit = layout->steady[1].chars && has_shape_of_unit(layout->steady[1]);
}

bool ws_may_leave_out_cell(const ws_table_layout *layout, const ws_text_row *row, ws_span cell) {
    const size_t column = row->width; // from 1
    if (layout->first_checked == SIZE_MAX)
        return true;
    if ((column > layout->first_checked && ws_cell_is_amount(cell)) ||
        (row->cells.separator == ' ' && cell.length > 0 && is_loose_sign(layout, row, cell)))
        return false;
    const bool is_after = column == layout->first_column + layout->columns + 1;
    if (!is_after && column != layout->first_column)
        return true;
    // Among rows with commas, "2024-01-03;3,25" would give its decimals for its value.
    const char *mark = is_after ? NULL : memchr(cell.chars, ';', cell.length);
    if (mark && mark[1 + strspn(mark + 1, "-0123456789")] == ',')
        return false;
    // A sign or a unit that is the same throughout the sample may change below it.
    const ws_span steady = layout->steady[is_after];
    if (!steady.chars || ws_is_same_text(steady, cell))
        return true;
    return is_after && !layout->has_remarks ? !layout->has_steady_unit && !has_shape_of_unit(cell)
                                            : !is_sign(cell) && !is_known_unit(cell);
}

// Whether a lone separator joins a label that ends in a digit to digits that could continue it.
static bool may_be_one_number(ws_span label, ws_span tail) {
    const char *end = label.chars + label.length;
    const size_t places = strspn(tail.chars, digits);
    if (label.length == 0 || tail.chars > end + 2)
        return false;
    if (*end == ',' && ws_cell_is_year(tail) && tail.chars == end + 2) // as in "May 5, 2024"
        return ws_has_digit(label) || label.length <= strlen("September");
    if (!isdigit((unsigned char)end[-1]) || tail.chars != end + 1 || ws_cell_is_amount(label))
        return false;
    if (*end == ' ')
        return places == 3 && !memchr(label.chars, ':', label.length);
    return *end == ',' && (places == 3 || (places > 0 && places == tail.length));
}

// Whether one label follows the other in a series, as run4 does run3, and B1 does A1 or A12.
static bool follows_in_series(ws_span above, ws_span label) {
    const size_t stem = strcspn(label.chars, digits);
    if (stem == 0 || stem >= label.length || stem != strcspn(above.chars, digits))
        return false;
    if (stem == 1 && *label.chars == *above.chars + 1)
        return true;
    return memcmp(label.chars, above.chars, stem) == 0 &&
           strtoull(label.chars + stem, NULL, 10) == strtoull(above.chars + stem, NULL, 10) + 1;
}

// "1:23,45" and "Milk R12,50" may each be one value. Unless the separator was given, or a header
// names every cell, a label may run into its number only as a date or as one of a series.
bool ws_check_no_cut_value(const ws_table_top *self, const ws_table_layout *layout,
                           ws_error *error) {
    const ws_sample *sample = self->sample;
    const ws_text_row *typical = ws_first_typical_row(self), *names = self->header;
    if (!names && sample->first_typical > 0 && sample->rows[sample->first_typical - 1].row.mark)
        names = &sample->rows[sample->first_typical - 1].row;
    // Spaces stand within "Unit price" too, and a comma with a space within "Time, min".
    if (layout->first_column == 0 || typical->cells.is_separator_given ||
        (names && sample->separator != ' ' && ws_sample_fits(sample, names) &&
         !ws_has_spaced_commas(names)))
        return true;
    size_t rows = 0, seams = 0, dates = 0, stamps = 0, in_series = 0, padded = 0;
    ws_span above = {"", 0};
    for (size_t i = self->first_row; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        const ws_span label = ws_cell_at(&sample->rows[i].row, layout->first_column - 1),
                      tail = ws_cell_at(&sample->rows[i].row, layout->first_column);
        const ws_span time = ws_last_word(label, " T");
        const bool has_time = memchr(time.chars, ':', time.length);
        rows++;
        seams += may_be_one_number(label, tail);
        dates += ws_cell_is_date_or_time(label) && isdigit((unsigned char)*time.chars) &&
                 (!has_time || (time.length < label.length && !short_heading(self)));
        stamps += has_time && tail.length == 3; // the digits may be milliseconds
        in_series += follows_in_series(above, label);
        padded += *tail.chars == '0' && isdigit((unsigned char)tail.chars[1]);
        above = label;
    }
    const bool is_series = rows > 1 && 4 * in_series >= 3 * (rows - 1) && !padded &&
                           (!short_heading(self) || (typical->empty_rows && rows > 2));
    const char *separator = sample->separator == ' ' ? "space" : "comma";
    return 2 * seams <= rows || (dates == rows && stamps < rows) || is_series ||
           WS_REFUSE(error,
                     "%s: the %s before column %zu could be part of a value; write plain numbers, "
                     "or say --separator %s if it ends a label",
                     ws_row_describe(typical).text, separator, layout->first_column + 1, separator);
}
