// Finds a text table's header, its row of units, and its first row of data.
//
// The sample's typical rows show which columns hold numbers, and a row is judged by what it has in
// those. It is a header only if none of them could be a value.
#include "io/header.h"

#include <ctype.h>
#include <math.h>

// Whether the first column names the rows below this one, or numbers them from 0 or 1.
static bool has_row_names(const ws_table_top *self, const ws_text_row *row) {
    const int64_t start = ws_column_counts_from(self, 0, row);
    return ws_column_is_numeric(self, 0) ? start == 0 || start == 1 : self->columns[0].texts > 0;
}

static size_t end_of(const ws_text_row *row) {
    return row->indent + ws_count_characters(ws_row_text(row));
}

// R's write.table quotes such a header and the rows' names. pandas' printout indents it and ends it
// flush with the rows, which tells it from a title.
bool ws_lacks_corner(const ws_table_top *self, const ws_text_row *row) {
    const ws_text_row *typical = ws_sample_typical_row(self->sample);
    const bool are_quoted = *row->cells.at == '"' && *typical->cells.at == '"';
    if (row->cells.in_comment || row->width + 1 != self->sample->filled)
        return false;
    return row->cells.separator == ' '
               ? are_quoted || (row->indent > typical->indent && end_of(row) == end_of(typical) &&
                                !typical->empty_rows && has_row_names(self, row))
               : are_quoted && has_row_names(self, row);
}

bool ws_follows_gap(const ws_sample *sample, size_t index) {
    const ws_sampled_row *rows = sample->rows;
    return index < sample->count &&
           rows[index].row.empty_rows >
               (index + 2 < sample->count ? rows[index + 2].row.empty_rows : 0);
}

bool ws_has_spaced_commas(const ws_text_row *row) {
    const ws_span second = ws_cell_at(row, 1);
    return row->cells.separator == ',' && second.length > 0 && second.chars[-1] == ' ';
}

// The patterns that numbers have when they name columns.
enum { YEARS = 1, COUNTING = 2, RISING = 4, RISING_WHOLE = 8, QUOTED = 16 };

// What one row has in the numeric columns.
typedef struct row_counts {
    size_t of[WS_CELL_OTHER + 1];
    size_t plain;          // words with no figure and no brackets around them
    size_t amounts;        // such as "$5", "3 days" and "5/month", in wanted columns
    size_t units, symbols; // well-known units, and cells that may be others
    size_t codes;          // words with no space, such as PM10
    size_t in_step;        // cells that end in a count one higher than the last, as "Run 2" may
    unsigned patterns;     // that all its numbers keep to
    ws_cell_kind first;    // the kind of the row's first cell, even if its column is not numeric
} row_counts;

// A formula and a bound such as "<LOD" stand for amounts too.
static bool starts_with_amount(ws_span cell) {
    const size_t end = strspn(cell.chars, "$€£+-0123456789.,'");
    const ws_span stem = {cell.chars, WS_MIN(strcspn(cell.chars, " 0123456789"), cell.length)};
    return (strchr("<=", *cell.chars) && cell.chars[cell.length - 1] != '>') ||
           ws_cell_is_amount(cell) || (ws_has_figure(cell) && ws_cell_is_known_currency(stem)) ||
           (end < cell.length && ws_has_digit((ws_span){cell.chars, end}) &&
            strchr(" \t/\xa0", cell.chars[end]) && !ws_cell_is_unit(cell));
}

// Such as "A", "-" and "(N m)", but not "[x]", with which statistics mark a missing value.
static bool may_be_symbol(ws_span cell) {
    const bool is_footnote =
        cell.length == 3 && *cell.chars == '[' && islower((unsigned char)cell.chars[1]);
    return (strchr("([", *cell.chars) || ws_count_characters(cell) <= 2) && !ws_has_figure(cell) &&
           !is_footnote;
}

// `previous` is the row's latest number so far, or NaN.
static unsigned patterns_of(ws_span cell, bool is_quoted, double *previous) {
    ws_numeral numeral;
    double value = NAN;
    if (ws_numeral_scan(cell, WS_MARK_POINT, &numeral) ||
        ws_numeral_scan(cell, WS_MARK_COMMA, &numeral))
        ws_numeral_to_double(&numeral, &value);
    const bool is_first = isnan(*previous), rises = is_first || value > *previous;
    const bool counts = is_first ? value == 0 || value == 1 : value == *previous + 1;
    *previous = value;
    return (ws_cell_is_year(cell) ? YEARS : 0u) | (counts && numeral.is_whole ? COUNTING : 0u) |
           (rises ? RISING : 0u) | (rises && numeral.is_whole ? RISING_WHOLE : 0u) |
           (is_quoted && strcspn(cell.chars, ", ") >= cell.length ? QUOTED : 0u);
}

static row_counts count_row(const ws_table_top *self, const ws_text_row *row) {
    row_counts counts = {.patterns = ~0u, .first = ws_cell_classify(ws_cell_at(row, 0))};
    ws_cursor cells = row->cells;
    double previous = NAN;
    uint64_t next = 0;
    ws_span cell;
    for (size_t i = ws_lacks_corner(self, row); ws_next_cell(&cells, &cell); i++) {
        if (!ws_column_is_numeric(self, i))
            continue;
        const ws_cell_kind kind = ws_cell_classify(cell);
        counts.of[kind]++;
        if (kind == WS_CELL_NUMBER)
            counts.patterns &= patterns_of(cell, cells.quote, &previous);
        if (kind <= WS_CELL_MISSING)
            continue;
        // A first column that is headed "t" has times, and not tonnes.
        const bool is_time = i == 0 && ws_span_is(cell, "t");
        const bool is_unit = !is_time && (ws_cell_is_unit(cell) || ws_cell_is_known_currency(cell)),
                   is_truth = ws_span_is_one_of(cell, "true, false");
        counts.units += is_unit;
        counts.symbols += !is_unit && !is_time && may_be_symbol(cell);
        counts.codes += !is_truth && isalpha((unsigned char)*cell.chars) &&
                        strcspn(cell.chars, " :(") >= cell.length;
        counts.plain += kind == WS_CELL_WORD && !is_truth && !ws_has_figure(cell) &&
                        (is_unit || !strchr("([", *cell.chars));
        counts.amounts += (!self->asked || self->asked == i + 1) && starts_with_amount(cell);
        const size_t stem = strcspn(cell.chars, "0123456789");
        const uint64_t count = stem < cell.length ? strtoull(cell.chars + stem, NULL, 10) : 0;
        counts.in_step += kind == WS_CELL_WORD && next > 0 && count == next;
        next = stem < cell.length ? count + 1 : 0;
    }
    counts.patterns = counts.of[WS_CELL_NUMBER] ? counts.patterns : 0;
    return counts;
}

// The patterns that this row's numbers have, and those of some row below it lack. Quotes count only
// if every row lacks them.
static unsigned own_patterns(const ws_table_top *self, size_t index, const row_counts *counts) {
    unsigned everywhere = ~0u, anywhere = 0;
    for (size_t i = index + 1; counts->patterns && i < self->sample->count; i++) {
        if (!ws_sample_is_typical(self->sample, i))
            continue;
        const ws_text_row *row = &self->sample->rows[i].row;
        everywhere &= count_row(self, row).patterns;
        ws_cursor cells = row->cells;
        for (ws_span cell; counts->patterns & QUOTED && ws_next_cell(&cells, &cell);)
            anywhere |= cells.quote && ws_cell_classify(cell) == WS_CELL_NUMBER ? QUOTED : 0u;
    }
    return counts->patterns & ~everywhere & ~anywhere;
}

// How many numeric columns the row must name: all, unless it leaves the corner above an index.
static size_t names_needed(const ws_table_top *self, const ws_text_row *row) {
    const bool has_corner = !ws_cell_at(row, 0).length || ws_lacks_corner(self, row);
    return self->numeric_count - (has_corner && ws_column_is_numeric(self, 0));
}

// Whether the row's label is numbered as the next row's is, like "host1" above "host2".
static bool has_label_of_data(const ws_table_top *self, size_t index) {
    const ws_sample *sample = self->sample;
    if (index + 1 == sample->count || !ws_sample_is_typical(sample, index + 1) ||
        ws_column_is_numeric(self, 0))
        return false;
    const ws_span own = ws_cell_at(&sample->rows[index].row, 0),
                  next = ws_cell_at(&sample->rows[index + 1].row, 0);
    const size_t stem = strcspn(own.chars, "0123456789");
    return stem < own.length && stem < next.length && memcmp(own.chars, next.chars, stem) == 0 &&
           isdigit((unsigned char)next.chars[stem]);
}

// Words are names if one has no figure, or if several are all codes or numbered in step. Numbers
// are names only with two of three signs: an empty corner, quotes that the data lacks, and being
// years or a count.
static bool is_header(const ws_table_top *self, size_t index, const row_counts *counts) {
    const ws_text_row *row = &self->sample->rows[index].row;
    const size_t names = names_needed(self, row), numbers = counts->of[WS_CELL_NUMBER];
    // A number beyond the last column is data whose label holds the separator, as in "Lee,Ann,5".
    if (names == 0 || has_label_of_data(self, index) ||
        ws_row_has_number(row, self->sample->width) ||
        (!ws_column_is_numeric(self, 0) && counts->first == WS_CELL_OTHER &&
         ws_has_digit(ws_cell_at(row, 0))))
        return false;
    if (numbers == names) {
        const bool is_quoted =
            counts->patterns & QUOTED && own_patterns(self, index, counts) & QUOTED;
        if (counts->first == WS_CELL_EMPTY)
            return is_quoted || (counts->patterns & (YEARS | COUNTING) && has_row_names(self, row));
        return is_quoted && row->width > 1 &&
               counts->patterns & (YEARS | (numbers > 1 ? COUNTING : 0u));
    }
    return counts->of[WS_CELL_WORD] + counts->of[WS_CELL_OTHER] == names && !counts->amounts &&
           (counts->plain > 0 ||
            (names > 1 && (counts->codes == names || counts->in_step + 1 == names))) &&
           (self->sample->separator != ' ' || ws_sample_fits(self->sample, row) ||
            ws_lacks_corner(self, row));
}

bool ws_row_has_names(const ws_table_top *self, size_t index) {
    const row_counts counts = count_row(self, &self->sample->rows[index].row);
    return is_header(self, index, &counts) && counts.units < self->numeric_count;
}

// A row that lacks some of its values is data too, unless a gap shows it to be part of a preamble.
bool ws_row_is_data(const ws_table_top *self, size_t index) {
    const ws_sample *sample = self->sample;
    const row_counts counts = count_row(self, &sample->rows[index].row);
    const bool has_only_values =
        counts.of[WS_CELL_WORD] == 0 &&
        (counts.of[WS_CELL_NUMBER] + counts.of[WS_CELL_MISSING] > 0 || sample->filled == 1);
    return ws_sample_fits(sample, &sample->rows[index].row) &&
           (counts.of[WS_CELL_NUMBER] == self->numeric_count || counts.first == WS_CELL_NUMBER ||
            (has_only_values && !ws_follows_gap(sample, index + 1)));
}

// A row with a name for each of several columns stays the header, since what follows it may be data
// such as "Ann,sick". In a single column, only an empty line tells a title from the header.
bool ws_header_is_title(const ws_table_top *self, size_t index) {
    const ws_sample *sample = self->sample;
    const ws_text_row *header = self->header;
    if (sample->filled == 1 || header->cells.in_comment)
        return ws_follows_gap(sample, index);
    return header->filled + ws_lacks_corner(self, header) < sample->filled ||
           (!ws_sample_fits(sample, header) && ws_has_spaced_commas(header));
}

// A row under the header is one of units only if it has no label, one well-known unit, and
// otherwise symbols. In a single column it needs brackets too.
static bool is_units(const ws_table_top *self, const ws_text_row *row) {
    const row_counts counts = count_row(self, row);
    const ws_span first = ws_cell_at(row, 0);
    const bool is_bracketed = first.length > 0 && strchr("([", *first.chars);
    if (first.length > 0 && self->header &&
        (!ws_cell_at(self->header, 0).length || ws_lacks_corner(self, self->header)) &&
        !ws_lacks_corner(self, row))
        return false; // the cell names a column that would otherwise be left out as an index
    return counts.units > 0 && counts.of[WS_CELL_NUMBER] + counts.of[WS_CELL_MISSING] == 0 &&
           counts.units + counts.symbols == counts.of[WS_CELL_WORD] + counts.of[WS_CELL_OTHER] &&
           (is_bracketed || first.length == 0 ||
            (self->sample->filled > 1 && ws_column_is_numeric(self, 0)));
}

// Looks no further than the first row with the shape of data. Without a header, the data starts at
// the first row that is as wide as the others and has anything in a column of numbers.
static void find_header(ws_table_top *self) {
    const ws_sample *sample = self->sample;
    size_t first = sample->count;
    for (size_t i = 0; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (row->cells.in_comment)
            continue;
        const row_counts counts = count_row(self, row);
        const bool has_names = is_header(self, i, &counts);
        if (has_names && (!self->header || (ws_header_is_title(self, i) && !is_units(self, row)))) {
            self->header = row;
            self->first_row = i + 1;
        } else if (!has_names && ws_row_is_data(self, i)) {
            first = i;
            break;
        }
    }
    while (!self->header && first > 0 && sample->rows[first - 1].row.cells.in_comment)
        first--;
    self->first_row = self->header ? self->first_row : first;
}

// Whether only this row has an empty first cell, as a header above an index does.
static bool has_only_corner(const ws_table_top *self) {
    const ws_column_counts *first = self->columns;
    return first->numbers + first->texts + first->missing + 1 == self->sample->typical_count &&
           self->sample->typical_count > 1;
}

// Whether the row has a word where the others have a number or a time. Beside such words, a number
// may be a unit, as the 1 in "s,1,N" is.
static bool has_stray_word(const ws_table_top *self, size_t index) {
    const ws_sampled_row *rows = self->sample->rows;
    ws_cursor cells = rows[index].row.cells;
    ws_span cell;
    for (size_t i = 0; i < self->sample->filled && ws_next_cell(&cells, &cell); i++) {
        if (ws_cell_classify(cell) < WS_CELL_WORD || ws_has_figure(cell))
            continue;
        if ((self->columns[i].texts <= 1 && self->columns[i].numbers > 1) ||
            (i == 0 && index + 1 < self->sample->count &&
             ws_cell_is_date_or_time(ws_cell_at(&rows[index + 1].row, 0))))
            return true;
    }
    return false;
}

// The first row below any header is data only if its numbers have no pattern of names that other
// rows lack, as those of "Country,2022,2023" and "Dose,0.1,1,10" have. Bare numbers are always
// data.
static bool is_surely_data(const ws_table_top *self, size_t index) {
    const ws_text_row *row = &self->sample->rows[index].row;
    const row_counts counts = count_row(self, row);
    const size_t numbers = counts.of[WS_CELL_NUMBER];
    const unsigned own =
        numbers >= names_needed(self, row) ? own_patterns(self, index, &counts) : 0;
    if (self->header && numbers > 0 && has_stray_word(self, index))
        return false;
    if (counts.first == WS_CELL_NUMBER)
        return self->header || !(own & QUOTED);
    if (self->header) // a header of two levels may have years in its second row
        return !(own & YEARS) || !(numbers > 1 || counts.first == WS_CELL_EMPTY ||
                                   ws_span_is_one_of(ws_cell_at(row, 0),
                                                     "year, years, fy, period, jahr, année, año"));
    if (counts.of[WS_CELL_WORD] > 0 || own & (YEARS | QUOTED))
        return false;
    if (counts.first == WS_CELL_EMPTY)
        return !has_row_names(self, row) && !has_only_corner(self);
    if (counts.first != WS_CELL_WORD)
        return true;
    if ((counts.patterns & YEARS || (numbers > 1 && counts.patterns & RISING)) &&
        ws_is_name_of_labels(ws_cell_at(row, 0)) && !ws_steady_cell(self, 0).chars)
        return false;
    // pandas writes "city,0" above a Series that has no name. A comment above may be the header.
    const ws_text_row *above = &self->sample->rows[index - (index > 0)].row;
    if (numbers == 1)
        return row->width != 2 || self->sample->typical_count == 1 ||
               !ws_span_is(ws_cell_at(row, 1), "0") ||
               (above->cells.in_comment && above->width == 2);
    return !(own & (RISING | RISING_WHOLE | (numbers > 2 ? COUNTING : 0u)));
}

bool ws_refuse_header_or_data(const ws_text_row *row, ws_error *error) {
    return WS_REFUSE(error,
                     "%s, could be a header or data; start a header and any title with ## and a "
                     "space, or name the column; write data as plain numbers under a header",
                     ws_row_describe(row).text);
}

bool ws_find_first_row(ws_table_top *self, ws_error *error) {
    const ws_sample *sample = self->sample;
    if (!self->header)
        find_header(self);
    for (size_t i = self->first_row; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (row->cells.in_comment)
            continue;
        if (self->header && is_units(self, row)) {
            self->first_row = i + 1;
            continue;
        }
        const bool is_second_header = self->header && sample->filled > 1 &&
                                      ws_follows_gap(sample, i) && ws_row_has_names(self, i);
        return (!is_second_header && is_surely_data(self, i)) ||
               ws_refuse_header_or_data(row, error);
    }
    return WS_REFUSE(error, "it has no numbers below its header");
}
