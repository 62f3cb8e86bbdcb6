#include "io/left_out.h"

#include "base/checked.h"

#include <ctype.h>

static const char digits[] = "0123456789";

// Whether the text stands for one number, as "5k" and "np.float64(0.5)" do, and no date or time.
static bool has_one_number(ws_span text) {
    if (ws_starts_with(text.chars, "np.") || ws_starts_with(text.chars, "0x") ||
        ws_starts_with(text.chars, "x10^"))
        return true;
    const size_t start = strcspn(text.chars, "0123456789");
    const size_t end = start + strspn(text.chars + start, "0123456789.,");
    return start < text.length &&
           (end >= text.length || !ws_has_digit((ws_span){text.chars + end, text.length - end}));
}

typedef bool cell_test(ws_span cell);

// Counts the sampled rows of data whose cell in this column passes the test.
static size_t count_cells(const ws_table_top *self, size_t column, cell_test *test) {
    size_t count = 0;
    for (size_t i = self->first_row; i < self->sample->count; i++)
        count += ws_sample_is_typical(self->sample, i) &&
                 test(ws_cell_at(&self->sample->rows[i].row, column));
    return count;
}

static bool is_same_text(ws_span a, ws_span b) {
    return a.length == b.length && memcmp(a.chars, b.chars, a.length) == 0;
}

static bool cells_differ(const ws_table_top *self, size_t column) {
    ws_span first = {0};
    for (size_t i = self->first_row; i < self->sample->count; i++) {
        if (!ws_sample_is_typical(self->sample, i))
            continue;
        const ws_span cell = ws_cell_at(&self->sample->rows[i].row, column);
        first = first.chars ? first : cell;
        if (!is_same_text(cell, first))
            return true;
    }
    return false;
}

static bool is_filled(ws_span cell) {
    return cell.length > 0;
}

static bool is_one_character(ws_span cell) {
    size_t characters = 0;
    for (size_t i = 0; i < cell.length; i++)
        characters += (cell.chars[i] & 0xc0) != 0x80;
    return characters == 1;
}

static bool is_negative(ws_span cell) {
    return cell.length > 1 && (*cell.chars == '-' || ws_starts_with(cell.chars, "\u2212"));
}

// Banks mark the side of an account with a word, or with D and C or S and H.
static bool names_sign(ws_span cell) {
    return ws_cell_is_sign(cell) || ws_cell_is_currency(cell) ||
           ws_span_is_one_of(cell, "(+), (-), [+], [-]") ||
           (cell.length == 1 && strchr("+DCSH", *cell.chars)) ||
           ws_span_is_one_of(
               cell, "cr, dr, db, cr., dr., debit, credit, soll, haben, af, bij, "
                     "deposit, withdrawal, income, expense, minus, plus, "
                     "crdt, dbit, crédit, débit, profit, gain, loss, up, down, increase, decrease");
}

static bool is_spelled_sign(ws_span cell) {
    return names_sign(cell) && !is_one_character(cell) && !ws_cell_is_currency(cell);
}

static bool is_scale(ws_span cell) {
    return (cell.length == 1 && strchr("kKMB", *cell.chars)) ||
           ws_span_is_one_of(
               cell,
               "thousand, million, billion, trillion, mn, bn, tsd, mio, mrd, "
               "tsd., mio., mrd., lakh, crore, hundred, dozen, mil, millones, тыс., млн, 万, 亿");
}

// A single letter is as often a grade or a size. A prefix marks a unit such as mA or kΩ.
static bool is_long_unit(ws_span cell) {
    return cell.length > 1 &&
           (ws_cell_is_unit(cell) || is_scale(cell) ||
            ws_span_is_one_of(cell, "bytes, secs, mins, minutes, hour, hours, day, days, weeks, "
                                    "months, years, ppm, ppb, dollars, cents") ||
            (cell.length <= 3 && strchr("pnumk", *cell.chars) &&
             !islower((unsigned char)cell.chars[1]) && !ws_has_digit(cell)));
}

// Whether the column gives signs to numbers that have none. Dashes alone are empty remarks, and in
// the first column letters are labels.
static bool holds_signs(const ws_table_top *self, const ws_table_layout *layout, size_t column) {
    const size_t filled = count_cells(self, column, is_filled);
    const size_t spelled = count_cells(self, column, is_spelled_sign);
    if (count_cells(self, layout->first_column, is_negative) > 0)
        return false;
    if (count_cells(self, column, names_sign) < filled) // a few may be of other kinds, such as Fee
        return 2 * spelled > filled;
    return spelled > 0 ||
           (cells_differ(self, column) && !count_cells(self, column, ws_cell_is_currency) &&
            (column > 0 || count_cells(self, column, ws_cell_is_sign) > 0));
}

static ws_span without_prefix(ws_span unit) {
    static const char *const prefixes[] = {"k", "K", "M", "G", "T", "m",
                                           "u", "n", "µ", "μ", "к", "м"};
    for (size_t i = 0; i < WS_COUNT(prefixes); i++) {
        const size_t length = strlen(prefixes[i]);
        if (unit.length > length && ws_starts_with(unit.chars, prefixes[i]))
            return (ws_span){unit.chars + length, unit.length - length};
    }
    return unit;
}

// Whether the cells are one unit, such as bit/s or Ohm, with or without a metric prefix.
static bool has_one_unit(const ws_table_top *self, size_t column) {
    const ws_span first = ws_cell_at(ws_sample_typical_row(self->sample), column),
                  unit = without_prefix(first);
    for (size_t i = self->first_row; i < self->sample->count; i++) {
        const ws_span cell = ws_cell_at(&self->sample->rows[i].row, column);
        if (ws_sample_is_typical(self->sample, i) && !is_same_text(cell, unit) &&
            !is_same_text(without_prefix(cell), unit) && !is_same_text(without_prefix(cell), first))
            return false;
    }
    return !ws_has_digit(unit);
}

// Whether the column, which follows the numbers, scales them or gives them units that differ.
static bool holds_scales(const ws_table_top *self, size_t column) {
    const size_t filled = count_cells(self, column, is_filled),
                 units = count_cells(self, column, is_long_unit);
    const bool is_cut_off = self->sample->separator == ' ' && !self->header,
               differ = cells_differ(self, column);
    if (filled > 0 && count_cells(self, column, is_scale) == filled && (differ || is_cut_off))
        return true;
    return differ &&
           (has_one_unit(self, column) ||
            (is_cut_off && count_cells(self, column, ws_cell_is_unit) == filled) ||
            (units > 0 && 2 * (units + count_cells(self, column, is_one_character)) >= filled));
}

static bool is_time(ws_span cell) {
    return cell.length > 0 && isdigit((unsigned char)*cell.chars) &&
           memchr(cell.chars, ':', cell.length);
}

// A date has a year, or three parts as an address and a version also do. A time with two digits for
// its hour may follow it.
static bool is_date(ws_span cell) {
    size_t marks = 0;
    for (size_t i = 0; i < cell.length; i++)
        marks += strchr("-/.", cell.chars[i]) != NULL;
    const ws_span last = ws_last_word(cell, " ");
    return isdigit((unsigned char)*cell.chars) &&
           strspn(last.chars, digits) >= (is_time(last) ? 2u : 1u) &&
           (marks > 1 || ws_cell_is_year((ws_span){cell.chars, strspn(cell.chars, digits)}) ||
            ws_cell_is_year(ws_last_word(cell, "-/ ")));
}

// Whether the text that follows a whole number makes a date, a time, a range or a name of it, as a
// mark that joins does, or letters that are no unit.
static bool continues_as_label(ws_span rest) {
    if (strchr(".,", *rest.chars) && isdigit((unsigned char)rest.chars[1]))
        return rest.chars[1 + strspn(rest.chars + 1, digits)] == '.'; // as in 31.01.2024
    const size_t space = *rest.chars == ' ';
    ws_span word = {rest.chars + space, 0};
    while (space + word.length < rest.length && isalpha((unsigned char)word.chars[word.length]))
        word.length++;
    if (word.length > 0)
        return !is_long_unit(word) && !ws_cell_is_unit(word) && !ws_starts_with(word.chars, "x10");
    const unsigned char mark = (unsigned char)*word.chars;
    const bool is_letter = mark > 0xc2 && mark != 0xe2 && !ws_starts_with(word.chars, "×");
    return is_letter || strchr("-/:._,)]", mark) || ws_span_is(rest, "+") ||
           ws_starts_with(word.chars, "\u2013");
}

// Whether the cell starts as a number does, if only after a sign or a currency, and is no label.
static bool starts_like_value(ws_span cell) {
    const char *end = cell.chars + cell.length, *first = cell.chars + strspn(cell.chars, "([");
    const char *number = first + strcspn(first, digits);
    if (number >= end || *first == '#')
        return false;
    const char *name = first + (*first == '-' || *first == '+');
    const ws_span prefix = {name, WS_MIN(strcspn(name, " -"), (size_t)(number - name))},
                  whole = {number, strspn(number, digits)};
    if (ws_cell_classify((ws_span){first, (size_t)(number - first)}) == WS_CELL_WORD)
        return prefix.length > 1 && ws_cell_is_known_currency(prefix); // R1 is more often a label
    const ws_span rest = {number + whole.length, (size_t)(end - number) - whole.length};
    const char *plus_minus = memchr(cell.chars, '\xb1', cell.length); // the second byte of ±
    return number > first || rest.length == 0 || (plus_minus && plus_minus[-1] == '\xc2') ||
           !(continues_as_label(rest) || (ws_cell_is_year(whole) && ws_span_is(rest, "s")));
}

// Whether the text holds a value: anywhere as "1.5±0.1" does, before the wanted columns as
// "Scores: 10" does, or after them as "x5", "15-25" and "a=1,b=2" do.
static bool is_value_in_text(const ws_table_top *self, ws_span cell, bool is_before) {
    const ws_span last = ws_last_word(cell, " =:");
    const bool is_named = !self->header && ws_cell_classify(last) == WS_CELL_NUMBER;
    if (ws_cell_is_amount(cell)) // it is refused later, with its line
        return false;
    if (starts_like_value(cell))
        return true;
    if (is_before)
        return is_named && !isdigit((unsigned char)*cell.chars) &&
               (self->sample->typical_count == 1 || strcspn(cell.chars, ":=") < cell.length);
    const bool has_only_numbers =
        ws_has_digit(cell) && strspn(cell.chars, "0123456789.,;-[]() ") >= cell.length;
    return has_one_number(cell) || (has_only_numbers && !is_date(cell)) ||
           (is_named && last.chars[-1] == '=');
}

// The line just above the data, which is a header, a title or a comment; or NULL.
static const ws_text_row *line_above(const ws_table_top *self) {
    const size_t first = WS_MAX(self->first_row, self->sample->first_typical);
    return first > 0 ? &self->sample->rows[first - 1].row : NULL;
}

// Whether a line that was taken for a title may be a header with too few names, which would show
// that the rows were cut into too many cells.
static bool may_lack_names(const ws_table_top *self) {
    const ws_text_row *names = self->header ? self->header : line_above(self);
    return names && !names->cells.in_comment && names->width < self->sample->filled;
}

// Whether a column that is left out may hold the wanted value, or a part of it: most of its cells
// are values within text, or a space has cut it off a number.
static bool may_hold_value(const ws_table_top *self, const ws_table_layout *layout, size_t column) {
    const ws_sample *sample = self->sample;
    const bool is_before = column < layout->first_column;
    const bool is_cut_off = sample->separator == ' ' && !self->header &&
                            column == layout->first_column + layout->columns;
    if (is_cut_off && may_lack_names(self) && line_above(self)->width == 1)
        return true;
    size_t filled = 0, values = 0;
    for (size_t i = self->first_row; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        const ws_span cell = ws_cell_at(&sample->rows[i].row, column);
        const ws_cell_kind kind = ws_cell_classify(cell);
        if (is_cut_off && kind == WS_CELL_OTHER && !ws_has_digit(cell))
            return true;
        if (kind <= WS_CELL_MISSING)
            continue;
        filled++;
        values += is_value_in_text(self, cell, is_before) ||
                  (is_before && layout->columns > 1 &&
                   (ws_span_is_one_of(cell, "true, false") || ws_starts_with(cell.chars, "0x")));
    }
    return 2 * values > filled;
}

ws_span ws_steady_cell(const ws_table_top *self, size_t column) {
    return column >= self->sample->width || cells_differ(self, column)
               ? (ws_span){0}
               : ws_cell_at(ws_sample_typical_row(self->sample), column);
}

static bool may_qualify_value(ws_span cell) {
    return cell.length == 0 || (names_sign(cell) && !ws_cell_is_currency(cell)) ||
           is_spelled_sign(cell) || is_scale(cell) || ws_cell_is_unit(cell) || is_long_unit(cell);
}

bool ws_changes_sign_or_unit(ws_span steady, ws_span cell) {
    return steady.chars && !is_same_text(steady, cell) &&
           ((may_qualify_value(steady) && may_qualify_value(cell)) ||
            (!ws_has_digit(cell) && is_same_text(without_prefix(steady), without_prefix(cell))));
}

bool ws_column_may_matter(const ws_table_top *self, const ws_table_layout *layout, size_t column) {
    const ws_label name = ws_column_name(self, column);
    const bool names_units = ws_span_is_one_of((ws_span){name.text, strlen(name.text)},
                                               "unit, units, uom, einheit, unité, unidad");
    return (names_units && count_cells(self, column, is_long_unit) > 0 &&
            cells_differ(self, column)) ||
           may_hold_value(self, layout, column) || holds_signs(self, layout, column) ||
           (column == layout->first_column + layout->columns && holds_scales(self, column));
}

// What the rows have where a label ends in a digit, and a lone separator joins it to more digits.
typedef struct seams {
    size_t rows, count;   // of all the rows, and of those with such a seam
    size_t dates, names;  // among their labels
    size_t times, stamps; // dates with a time, and those of them whose digits may be milliseconds
    size_t prices;        // names that read as a price with those digits, as R12,50 does
    size_t words;         // names too long for a plate's wells, as in Rent-1
    size_t in_step, same_prefix; // names that follow the one before, as A2 follows A1
    bool has_currency, has_padding, has_hyphen;
    ws_span prefix; // of the latest name
    uint64_t number;
} seams;

static void note_seam(seams *found, ws_span label, ws_span tail) {
    const size_t places = strspn(tail.chars, digits);
    found->count++;
    if (is_date(label)) {
        found->dates++;
        found->times += is_time(label);
        found->stamps += is_time(label) && tail.length == 3;
        return;
    }
    const ws_span word = ws_last_word(label, " ");
    const size_t sign = strspn(word.chars, "+-(");
    ws_span prefix = {word.chars + sign, word.length - sign};
    while (prefix.length > 0 && isdigit((unsigned char)prefix.chars[prefix.length - 1]))
        prefix.length--;
    if (prefix.length == 0 || strchr(".,:;=/'$+", prefix.chars[prefix.length - 1]) ||
        (*prefix.chars != '#' && ws_cell_classify(prefix) != WS_CELL_WORD))
        return;
    const uint64_t number = strtoull(prefix.chars + prefix.length, NULL, 10);
    // No list has every currency, but their signs are short, and few start with a small letter.
    const bool is_short = prefix.length <= 3 && !islower((unsigned char)*prefix.chars);
    found->prices += (is_short || ws_cell_is_currency(prefix)) && (places == 2 || places == 3);
    found->words += !is_short;
    found->has_hyphen |= prefix.chars[prefix.length - 1] == '-';
    found->has_currency |= ws_cell_is_known_currency(prefix) && tail.chars[-1] == ',';
    found->has_padding |= *tail.chars == '0' && places > 1;
    found->in_step += found->names > 0 && number == found->number + 1;
    found->same_prefix += prefix.length == found->prefix.length &&
                          memcmp(prefix.chars, found->prefix.chars, prefix.length) == 0;
    found->names++;
    found->prefix = prefix;
    found->number = number;
}

// After a comma, a number may go on with any digits. After a space, or if a point follows, they
// must be a group of three.
static bool may_be_one_number(ws_span label, ws_span tail) {
    const char *end = label.chars + label.length;
    const size_t places = strspn(tail.chars, digits);
    if (label.length == 0 || !isdigit((unsigned char)end[-1]) || tail.chars != end + 1)
        return false;
    if (*end == ' ')
        return places == 3 && !memchr(label.chars, ':', label.length);
    return *end == ',' && (places == 3 || (places > 0 && places == tail.length));
}

// Whether a name stands above each cell. That proves nothing between spaces, which "Unit price" has
// too, or if only the names have spaces after their commas, as "Time, min" does.
static bool names_every_cell(const ws_table_top *self) {
    const ws_text_row *names = self->header ? self->header : line_above(self);
    return names && self->sample->separator != ' ' && ws_sample_fits(self->sample, names) &&
           !ws_has_spaced_commas(names) && (self->header || names->cells.in_comment);
}

// Whether the last label and the first value may be one cell, as "1:23,45" and "Milk R12,50" may.
// Without a name for each cell, only dates and names such as run3 are surely whole labels.
static bool may_cut_value(const ws_table_top *self, size_t column) {
    const ws_sample *sample = self->sample;
    const bool lacks_names = may_lack_names(self);
    seams found = {0};
    for (size_t i = self->first_row; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        const ws_span label = ws_cell_at(&sample->rows[i].row, column - 1),
                      tail = ws_cell_at(&sample->rows[i].row, column);
        found.rows++;
        if (ws_cell_is_amount(label)) // it is refused later, with its line
            return false;
        const bool has_day = memchr(label.chars, ' ', label.length) && ws_has_digit(label);
        if (sample->separator == ',' && ws_cell_is_year(tail) && (has_day || lacks_names)) {
            found.count++; // as in "May 5, 2024"
        } else if (may_be_one_number(label, tail)) {
            note_seam(&found, label, tail);
        }
    }
    if (2 * found.count <= found.rows)
        return false;
    if (found.dates + found.names < found.count || found.stamps == found.rows)
        return true;
    // Only an empty line, or plain dates, show that a line with too few names is a title.
    const bool has_gap = ws_sample_typical_row(sample)->empty_rows > 0;
    if (lacks_names && found.times + (has_gap ? found.prices : found.names) > 0)
        return true;
    // "Rent-1,200" and "Car2,300" are prices after their labels, unless one word numbers the rows.
    const bool is_numbered = found.names > 1 && found.same_prefix + 1 == found.names &&
                             (!found.has_hyphen || found.in_step + 1 == found.names);
    if (2 * found.words > found.count && (!is_numbered || found.has_padding))
        return true;
    const bool is_series = 2 * found.in_step >= found.names || found.same_prefix + 1 < found.names;
    return 2 * found.prices > found.count &&
           (found.has_currency || found.has_padding || !is_series);
}

bool ws_check_no_cut_value(const ws_table_top *self, const ws_table_layout *layout,
                           ws_error *error) {
    const ws_text_row *row = ws_sample_typical_row(self->sample);
    const char *separator = self->sample->separator == ' ' ? "space" : "comma";
    return layout->first_column == 0 || row->cells.is_separator_given || names_every_cell(self) ||
           !may_cut_value(self, layout->first_column) ||
           WS_REFUSE(error,
                     "%s: the %s before column %zu could be part of a value; write plain numbers, "
                     "or say --separator %s if it ends a label",
                     ws_row_describe(row).text, separator, layout->first_column + 1, separator);
}

// Two rows in step are chance, unless they start at 0 or 1.
bool ws_column_numbers_rows(const ws_table_top *self, size_t column) {
    const ws_sample *sample = self->sample;
    if (column + 1 >= WS_MAX(sample->filled, self->header ? self->header->filled : 0) ||
        count_cells(self, column + 1, ws_cell_is_amount) >
            0) // these are refused later, with their line
        return false;
    const ws_label name = ws_column_name(self, column);
    if (ws_span_is(ws_last_word((ws_span){name.text, strlen(name.text)}, " _"), "id"))
        return true;
    if (!self->header && column > 0 &&
        count_cells(self, column + 1, is_time) > 0) // as in "Day 3 12:30"
        return true;
    uint64_t start = 0, rows = 0;
    for (size_t i = self->first_row; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        const ws_span cell = ws_cell_at(&sample->rows[i].row, column);
        uint64_t value = 0;
        if (!ws_parse_count(cell.chars, cell.length, &value) || (rows > 0 && value != start + rows))
            return false;
        start = rows++ ? start : value;
    }
    return rows > 2 || (rows == 2 && start <= 1);
}
