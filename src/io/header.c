// Finds where the data of a text table starts: below which titles, header and units.
//
// The sample's typical rows show which columns hold numbers. Each row at the top is then judged by
// what it has in those columns: names make it a header, and values make it data. A row that may be
// data is never skipped unless a header follows it, so the worst that it can cause is a refusal.
#include "io/header.h"

#include <ctype.h>
#include <math.h>

void ws_count_columns(ws_table_top *self) {
    const ws_sample *sample = self->sample;
    for (size_t row = 0; row < sample->count; row++) {
        ws_cursor cells = sample->rows[row].row.cells;
        ws_span cell;
        for (size_t i = 0;
             ws_sample_is_typical(sample, row) && i < sample->filled && ws_next_cell(&cells, &cell);
             i++) {
            const ws_cell_kind kind = ws_cell_classify(cell);
            self->columns[i].numbers += kind == WS_CELL_NUMBER;
            self->columns[i].missing += kind == WS_CELL_MISSING;
            self->columns[i].texts += kind > WS_CELL_MISSING;
        }
    }
    for (size_t i = 0; i < sample->filled; i++)
        self->numeric_count += ws_column_is_numeric(self, i);
}

// What one row has in the numeric columns.
typedef struct row_counts {
    size_t of[WS_CELL_OTHER + 1]; // a word that may be a value counts as WS_CELL_OTHER
    size_t years, amounts; // the amounts, such as "3 days" and "5/month", are in wanted columns
    bool counts_up;        // its numbers are 0, 1, 2 or 1, 2, 3 and so on
    size_t units;          // well-known ones, and bare signs such as %
    ws_cell_kind first;    // the kind of the row's first cell, even if its column is not numeric
} row_counts;

static row_counts count_row(const ws_table_top *self, const ws_text_row *row) {
    row_counts counts = {.counts_up = true, .first = ws_cell_classify(ws_cell_at(row, 0))};
    ws_cursor cells = row->cells;
    ws_span cell;
    uint64_t previous = 0;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++) {
        if (!ws_column_is_numeric(self, i))
            continue;
        const ws_cell_kind kind = ws_cell_classify(cell);
        uint64_t value = 0;
        const bool is_count = ws_parse_count(cell.chars, cell.length, &value);
        if (kind == WS_CELL_NUMBER)
            counts.counts_up &= is_count && (counts.of[kind] ? value == previous + 1 : value <= 1);
        previous = value;
        counts.units += ws_cell_is_unit(cell) || (kind == WS_CELL_OTHER && !ws_has_digit(cell));
        const size_t end = kind > WS_CELL_MISSING ? strspn(cell.chars, "$€£+-0123456789.,'") : 0;
        counts.amounts += (!self->asked || self->asked == i + 1) && end < cell.length &&
                          ws_has_digit((ws_span){cell.chars, end}) &&
                          strchr(" \t/\xa0", cell.chars[end]) && !ws_cell_is_unit(cell);
        counts.years += ws_cell_is_year(cell);
        counts.of[kind == WS_CELL_WORD && ws_word_may_be_value(cell) ? WS_CELL_OTHER : kind]++;
    }
    return counts;
}

// Whether the first column names the rows below this one, or numbers them from 0 or 1.
static bool has_row_names(const ws_table_top *self, const ws_text_row *row) {
    const ws_sample *sample = self->sample;
    if (!ws_column_is_numeric(self, 0))
        return self->columns[0].texts > 0;
    size_t seen = 0, first = 0;
    for (size_t i = 0; i < sample->count && seen < 3; i++) {
        if (!ws_sample_is_typical(sample, i) || sample->rows[i].row.cells.at <= row->cells.at)
            continue;
        const ws_span cell = ws_cell_at(&sample->rows[i].row, 0);
        first = seen == 0 ? ws_span_is(cell, "1") : first;
        if (!ws_span_is(cell, ws_format("%zu", first + seen++).text))
            return false;
    }
    return seen > 0;
}

static size_t end_of(const ws_text_row *row) {
    const ws_span text = ws_row_text(row);
    size_t end = row->indent;
    for (size_t i = 0; i < text.length; i++)
        end += (text.chars[i] & 0xc0) != 0x80; // a UTF-8 character counts by its first byte
    return end;
}

// Whether the row is a header with no cell above the rows' names. R's write.table quotes such a
// header and those names. pandas' printout indents it and ends it flush with the rows, which tells
// it from a title.
static bool lacks_corner(const ws_table_top *self, const ws_text_row *row) {
    const ws_text_row *typical = ws_sample_typical_row(self->sample);
    const bool are_quoted = *row->cells.at == '"' && *typical->cells.at == '"';
    if (row->cells.in_comment || row->width + 1 != self->sample->filled)
        return false;
    return row->cells.separator == ' '
               ? are_quoted || (row->indent > typical->indent && end_of(row) == end_of(typical) &&
                                !typical->empty_rows && has_row_names(self, row))
               : are_quoted && has_row_names(self, row);
}

bool ws_names_are_guessed(const ws_table_top *self) {
    return self->header && *self->header->cells.at == '"' && lacks_corner(self, self->header) &&
           !(ws_column_is_numeric(self, 0) && has_row_names(self, self->header));
}

// Whether more empty rows lie above this row than between later ones, so that double-spaced text
// has no gaps.
static bool follows_gap(const ws_sample *sample, size_t index) {
    const ws_sampled_row *rows = sample->rows;
    return index < sample->count &&
           rows[index].row.empty_rows >
               (index + 2 < sample->count ? rows[index + 2].row.empty_rows : 0);
}

bool ws_has_spaced_commas(const ws_text_row *row) {
    const ws_span second = ws_cell_at(row, 1);
    return row->cells.separator == ',' && second.length > 0 && second.chars[-1] == ' ';
}

// In a single column, "5 apples", "about 5.5" and "x = 5" are more like values than names. "Run 3"
// is not.
static bool is_number_with_words(const ws_table_top *self, const ws_text_row *row) {
    const ws_span cell = ws_cell_at(row, 0), last = ws_last_word(cell, " =:");
    return self->sample->filled == 1 &&
           (isdigit((unsigned char)*cell.chars) ||
            (ws_cell_is_amount(last) && (strspn(last.chars, "0123456789") < last.length ||
                                         strcspn(cell.chars, ":=") < cell.length)));
}

// Counts the numbers in quotes, or with `needlessly` only those that have no comma or space.
static size_t count_quoted_numbers(const ws_text_row *row, bool needlessly) {
    size_t count = 0;
    ws_cursor cells = row->cells;
    for (ws_span cell; ws_next_cell(&cells, &cell);)
        count += cells.quote && ws_cell_classify(cell) == WS_CELL_NUMBER &&
                 (!needlessly || strcspn(cell.chars, ", ") >= cell.length);
    return count;
}

// Whether this row quotes all its numbers and the rows below quote none, as R marks names.
static bool stands_out_by_quotes(const ws_sample *sample, size_t index) {
    if (count_quoted_numbers(&sample->rows[index].row, true) != sample->rows[index].numbers)
        return false;
    for (size_t i = index + 1; i < sample->count; i++)
        if (sample->rows[i].numbers > 0 && count_quoted_numbers(&sample->rows[i].row, false) > 0)
            return false;
    return index == sample->first_typical && sample->typical_count > 1;
}

static bool is_header(const ws_table_top *self, size_t index, const row_counts *counts) {
    const ws_text_row *row = &self->sample->rows[index].row;
    const bool has_empty_corner = counts->first == WS_CELL_EMPTY;
    const size_t names = self->numeric_count - (has_empty_corner && ws_column_is_numeric(self, 0));
    const bool starts_with_date = counts->first == WS_CELL_OTHER &&
                                  ws_has_digit(ws_cell_at(row, 0)) &&
                                  !ws_column_is_numeric(self, 0);
    // A number beyond the last column is data whose label holds the separator, as in "Lee,Ann,5".
    if (starts_with_date || is_number_with_words(self, row) ||
        ws_row_has_number(row, self->sample->width))
        return false;
    if (self->sample->rows[index].numbers == 0 && lacks_corner(self, row))
        return true;
    if (!self->header && (counts->first != WS_CELL_NUMBER || row->width > 1) &&
        counts->of[WS_CELL_NUMBER] == names && stands_out_by_quotes(self->sample, index))
        return true;
    if (has_empty_corner && names > 0 && counts->of[WS_CELL_NUMBER] == names) // ,0,1 or ,2020,2021
        return (counts->counts_up || counts->years == names) && has_row_names(self, row);
    return counts->of[WS_CELL_WORD] > 0 &&
           counts->of[WS_CELL_WORD] + counts->of[WS_CELL_OTHER] == names &&
           (self->sample->separator != ' ' || ws_sample_fits(self->sample, row));
}

// Whether the header so far turns out to be a title, given this later row of names.
static bool follows_title(const ws_table_top *self, size_t index) {
    const ws_sample *sample = self->sample;
    return follows_gap(sample, index) || self->header->filled < sample->filled ||
           (ws_has_spaced_commas(self->header) && !ws_has_spaced_commas(&sample->rows[index].row));
}

// Whether the row has a name for each of several columns, and so may be the header, not a title.
static bool is_full_header(const ws_sample *sample, const ws_text_row *row) {
    return sample->filled > 1 && row->filled >= sample->filled && !row->cells.in_comment &&
           (ws_sample_fits(sample, row) || !ws_has_spaced_commas(row));
}

// A second row of words is the real header if the first was a title. Otherwise it must be all
// units, since "ill,F" and "[x]" are data.
static bool may_follow_header(const ws_table_top *self, size_t index, const row_counts *counts) {
    const ws_sample *sample = self->sample;
    const ws_span first = ws_cell_at(&sample->rows[index].row, 0);
    if (follows_title(self, index) && !is_full_header(sample, self->header))
        return true;
    if (sample->filled == 1 && !strchr("([", *first.chars))
        return index + 1 < sample->first_typical && !sample->rows[index + 1].row.cells.in_comment;
    return counts->of[WS_CELL_NUMBER] == 0 && counts->units > 0 &&
           counts->units == counts->of[WS_CELL_WORD] + counts->of[WS_CELL_OTHER] &&
           (ws_column_is_numeric(self, 0) || first.length == 0 || strchr("([", *first.chars));
}

// A row that lacks some of its values is data too, unless a gap shows it to be part of a preamble.
static bool is_data(const ws_table_top *self, size_t index, const row_counts *counts) {
    const ws_sample *sample = self->sample;
    const bool has_only_values =
        counts->of[WS_CELL_WORD] == 0 &&
        (counts->of[WS_CELL_NUMBER] + counts->of[WS_CELL_MISSING] > 0 || sample->filled == 1);
    return ws_sample_fits(sample, &sample->rows[index].row) &&
           (counts->of[WS_CELL_NUMBER] == self->numeric_count || counts->first == WS_CELL_NUMBER ||
            (has_only_values && !follows_gap(sample, index + 1)));
}

// Whether the row ends in a value, if only one such as NA or 5k that the reader will refuse.
static bool ends_like_data(const ws_text_row *row) {
    const ws_span last = ws_cell_at(row, row->filled - 1);
    const ws_cell_kind kind = ws_cell_classify(last);
    const bool has_suffix = last.length > 1 && strspn(last.chars, "0123456789.") + 1 == last.length;
    return kind == WS_CELL_NUMBER || kind == WS_CELL_MISSING || has_suffix;
}

// Whether the row can be skipped even though no header follows it.
static bool is_title(const ws_table_top *self, size_t index, const row_counts *counts) {
    const ws_sample *sample = self->sample;
    const ws_text_row *row = &sample->rows[index].row;
    const bool has_labels = self->columns[0].texts > 0 && !ws_column_is_numeric(self, 0);
    const size_t values =
        counts->of[WS_CELL_NUMBER] + counts->of[WS_CELL_MISSING] + counts->of[WS_CELL_OTHER];
    if (counts->first == WS_CELL_NUMBER || is_number_with_words(self, row) ||
        (row->filled == 1 && counts->first == WS_CELL_EMPTY))
        return false;
    if (values > 0 && (counts->of[WS_CELL_WORD] == 0 || row->filled == sample->filled))
        return false;
    // Among labels, "Ann," lacks its value, and "New York 8" has the separator in its label.
    const bool could_be_data = has_labels && (ws_sample_fits(sample, row) || ends_like_data(row));
    return !could_be_data || follows_gap(sample, index + 1);
}

// Whether a word of the name starts with a number other than a year.
static bool has_inner_number(const char *name) {
    for (const char *at = name; (at = strchr(at, ' ')); at++) {
        const ws_span figure = {at + 1, strspn(at + 1, "0123456789")};
        if (figure.length > 0 && !ws_cell_is_year(figure))
            return true;
    }
    return false;
}

// Whether the name above the only column of numbers may be a value with words around it, as
// "Ft500", "Scores,85" and "about 900 USD" may. One digit after a letter, as in x1, makes a name,
// and so does a year.
static bool may_hide_value(const ws_table_top *self) {
    size_t column = 0;
    if (self->numeric_count != 1 || self->asked)
        return false;
    while (!ws_column_is_numeric(self, column))
        column++;
    const ws_label name = ws_column_name(self, column);
    if (!ws_column_is_numeric(self, 0) && has_inner_number(name.text))
        return true;
    size_t end = strlen(name.text), start;
    while (end > 0 && strchr(".,;)]", name.text[end - 1]))
        end--;
    for (start = end; start > 0 && isdigit((unsigned char)name.text[start - 1]);)
        start--;
    const unsigned char before = start > 0 ? (unsigned char)name.text[start - 1] : 0;
    return start < end &&
           !(start + 1 == end && (isalpha(before) || before == '_' || before == '^')) &&
           !(ws_cell_is_year((ws_span){name.text + start, end - start}) && strchr(" _(", before));
}

// Quotes alone make numbers names only if those count up or are years.
static bool may_be_data(const ws_table_top *self) {
    const row_counts counts = count_row(self, self->header);
    const size_t numbers = counts.of[WS_CELL_NUMBER];
    return counts.amounts || may_hide_value(self) ||
           (numbers > 0 && !(counts.counts_up && numbers > 1) && counts.years < numbers &&
            counts.first != WS_CELL_EMPTY);
}

// Returns any row that could be the header or data. A header found by its name stays the header.
static const ws_text_row *skip_titles_and_headers(ws_table_top *self) {
    const ws_sample *sample = self->sample;
    const bool is_named = self->header != NULL;
    bool only_titles = !is_named;
    for (size_t i = self->first_row; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (row->cells.in_comment)
            continue;
        const row_counts counts = count_row(self, row);
        const bool has_names = is_header(self, i, &counts);
        if (has_names && self->header && !may_follow_header(self, i, &counts))
            return follows_title(self, i) ? row : NULL;
        if (!has_names && is_data(self, i, &counts))
            break;
        only_titles = only_titles && !has_names && is_title(self, i, &counts);
        self->header = has_names && !is_named ? row : self->header;
        self->first_row = has_names || only_titles ? i + 1 : self->first_row;
    }
    return !is_named && self->header && may_be_data(self) ? self->header : NULL;
}

// Whether this row has years for all its numbers and some other row has not, like the header
// "Country,2022,2023". Amounts below it may look like years by chance.
static bool stands_out_by_years(const ws_table_top *self, size_t first) {
    size_t rows = 0;
    for (size_t i = first; i < self->sample->count; i++) {
        const bool all_years =
            ws_sample_is_typical(self->sample, i) &&
            count_row(self, &self->sample->rows[i].row).years == self->numeric_count;
        if (i == first && !all_years)
            return false;
        rows += all_years;
    }
    return rows > 0 && rows < self->sample->typical_count;
}

// Whether the row is like "city,0", which pandas writes above a Series with no name. A comment with
// two cells above it is the header instead.
static bool may_head_series(const ws_sample *sample, size_t first) {
    const ws_text_row *row = &sample->rows[first].row,
                      *above = first > 0 ? &sample->rows[first - 1].row : NULL;
    return row->width == 2 && sample->typical_count > 1 && ws_span_is(ws_cell_at(row, 1), "0") &&
           !(above && above->cells.in_comment && above->width == 2);
}

// Whether the row's numbers rise, while some other row's do not, or have fractions where it has
// none, as in the header "Dose,0.1,1,10".
static bool stands_out_by_rising(const ws_table_top *self, size_t first) {
    const ws_sample *sample = self->sample;
    size_t rising = 0;
    bool is_whole = true;
    for (size_t i = first; i < sample->count; i++) {
        ws_cursor cells = sample->rows[i].row.cells;
        bool rises = ws_sample_is_typical(sample, i);
        double previous = -INFINITY;
        for (ws_span cell; rises && ws_next_cell(&cells, &cell);) {
            ws_numeral numeral;
            double value = 0;
            if (!(ws_numeral_scan(cell, WS_MARK_POINT, &numeral) ||
                  ws_numeral_scan(cell, WS_MARK_COMMA, &numeral)) ||
                !ws_numeral_to_double(&numeral, &value))
                continue;
            is_whole &= i > first || numeral.is_whole;
            rises = value > previous && (numeral.is_whole || !is_whole);
            previous = value;
        }
        if (i == first && !rises)
            return false;
        rising += rises;
    }
    return rising < sample->typical_count;
}

// Whether only this row has an empty first cell, as a header above an index does.
static bool has_only_corner(const ws_table_top *self) {
    const ws_column_counts *first = self->columns;
    return first->numbers + first->texts + first->missing + 1 == self->sample->typical_count &&
           self->sample->typical_count > 1;
}

static bool refuse_header_or_data(const ws_text_row *row, ws_error *error) {
    return WS_REFUSE(error,
                     "%s, could be a header or data; start a header and any title with ## and a "
                     "space, or name the column; write data as plain numbers under a header",
                     ws_row_describe(row).text);
}

// Whether the last uncommented line above the data may be a header and no title. Rows have more
// cells than names if R wrote their own names first, or if commas or spaces have cut up their
// numbers.
static bool may_name_columns(const ws_table_top *self, size_t index, const ws_text_row *row) {
    const ws_sample *sample = self->sample;
    const ws_text_row *names = &sample->rows[index].row;
    const bool by_spaces = sample->separator == ' ', is_close = !follows_gap(sample, index + 1);
    const bool is_given = row->cells.is_separator_given;
    if (by_spaces && !is_given && sample->filled > 1 &&
        ws_cell_classify(ws_row_text(row)) == WS_CELL_NUMBER)
        return true;
    if (names->width >= sample->filled || (names->filled == 1 && (is_given || self->asked > 1)))
        return false;
    if (is_close && self->numeric_count >= (by_spaces ? 2 : sample->filled))
        return true;
    return sample->rows[index].numbers == 0 && names->filled > 1 && !ws_has_spaced_commas(names) &&
           (!by_spaces || (is_close && names->width + 1 == sample->filled));
}

// Where no header was recognised, the first row of data or the title above it may still be one.
static bool check_no_header(const ws_table_top *self, size_t first, ws_error *error) {
    const ws_sample *sample = self->sample;
    const ws_text_row *row = &sample->rows[first].row;
    const row_counts counts = count_row(self, row);
    if (counts.first != WS_CELL_NUMBER &&
        (counts.of[WS_CELL_WORD] > 0 || stands_out_by_years(self, first) ||
         (counts.first == WS_CELL_WORD && may_head_series(sample, first)) ||
         (counts.first == WS_CELL_WORD && self->numeric_count > 1 &&
          (stands_out_by_rising(self, first) ||
           (counts.counts_up && self->numeric_count > 2 && sample->typical_count > 1))) ||
         (counts.first == WS_CELL_EMPTY && (has_row_names(self, row) || has_only_corner(self)))))
        return refuse_header_or_data(row, error);
    if (self->first_row == 0)
        return true;
    const ws_text_row *names = &sample->rows[self->first_row - 1].row,
                      *above = &sample->rows[first - 1].row;
    // pandas leaves a cell empty above each level of an unnamed index, so its header would pass for
    // a title.
    if (!self->asked && counts.first != WS_CELL_EMPTY && names->filled == sample->filled &&
        !ws_cell_at(names, 0).length && !ws_cell_at(names, 1).length)
        return WS_REFUSE(error,
                         "%s, could be a header above an index of several levels; save the table "
                         "without its index, give --column, or start a title with #",
                         ws_row_describe(names).text);
    return (above->cells.in_comment && ws_sample_fits(sample, above)) ||
           !may_name_columns(self, self->first_row - 1, row) ||
           WS_REFUSE(error,
                     "line %zu has %zu name%s, but line %zu has %zu cells; name every column, put "
                     "quotes around numbers with commas or spaces, or start a title with #",
                     names->cells.line, names->filled, names->filled == 1 ? "" : "s",
                     row->cells.line, row->filled);
}

// A header of two levels may have years in its second row.
static bool check_no_second_header(const ws_table_top *self, size_t first, ws_error *error) {
    const ws_text_row *row = &self->sample->rows[first].row;
    const ws_span label = ws_cell_at(row, 0);
    const size_t years = count_row(self, row).years;
    const bool may_name_years =
        years > 1 || label.length == 0 ||
        ws_span_is_one_of(label, "year, years, fy, period, jahr, année, año");
    const bool is_above_index =
        label.length == 0 && years > 0 && years + 1 == self->numeric_count && has_only_corner(self);
    return !(is_above_index || (may_name_years && stands_out_by_years(self, first))) ||
           refuse_header_or_data(row, error);
}

// Counts the cells that hold the name, and gives the column of the last. Other capitals, or quotes
// that are doubled as in the file, count only if no cell matches exactly.
static size_t count_name(const ws_text_row *row, const char *name, size_t *column) {
    size_t exact = 0, loose = 0;
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++) {
        const ws_label text = ws_cell_unescape(cell, cells.quote);
        const bool is_exact = strcmp(text.text, name) == 0;
        const bool is_loose =
            ws_span_is(cell, name) || ws_span_is((ws_span){text.text, strlen(text.text)}, name);
        *column = is_exact || (is_loose && exact == 0) ? i : *column;
        exact += is_exact;
        loose += is_loose;
    }
    return exact > 0 ? exact : loose;
}

// Whether the text has digits other than a year that stands by itself, as in "Sales 2024".
static bool has_figure(ws_span text) {
    const char *end = text.chars + text.length;
    for (const char *at = text.chars; (at += strcspn(at, "0123456789")) < end;) {
        const ws_span figure = {at, strspn(at, "0123456789")};
        if (!ws_cell_is_year(figure) || (at > text.chars && !strchr(" (", at[-1])))
            return true;
        at += figure.length;
    }
    return false;
}

// Whether the row starts with a number or a date and ends in an amount, whatever separates them.
// Settings and titles start with a word, so even a named header does not make this one of those.
static bool looks_like_record(const ws_text_row *row) {
    const ws_span last = ws_last_word(ws_row_text(row), " ,;|\t");
    return !row->cells.in_comment && isdigit((unsigned char)*row->cells.at) &&
           last.chars > row->cells.at && ws_cell_is_amount(last) &&
           (!ws_cell_is_year(last) || last.chars[-1] != ' ');
}

// Rows above the data may be another table, as in a log that gained a column. They count as one if
// two have numbers, or one has them under names of its own. Above labelled rows with no header,
// "Rent 500" may just have the wrong separator. A header that the user named settles it, unless an
// earlier row has that name too.
static bool check_skipped_rows(const ws_table_top *self, const char *name, ws_error *error) {
    const ws_sampled_row *rows = self->sample->rows;
    size_t with_numbers = 0, column = 0;
    bool is_named = name != NULL;
    for (size_t i = 0; i < self->first_row && &rows[i].row != self->header; i++) {
        const ws_text_row *row = &rows[i].row;
        const ws_span last =
            ws_last_word(ws_row_text(row), " =:,;|\t\xa0"); // A0 ends a no-break space
        const bool is_value =
            !row->cells.in_comment && ws_cell_is_amount(last) && !ws_cell_is_year(last);
        const bool has_numbers = rows[i].numbers > 0 || (is_value && last.chars > row->cells.at &&
                                                         strchr(",;|\t", last.chars[-1]));
        is_named =
            is_named && !count_name(row, name, &column) && (rows[i].numbers > 0 || !has_numbers);
        with_numbers += has_numbers;
        const bool has_names =
            i > 0 && rows[i - 1].row.width == row->width && !rows[i - 1].row.cells.in_comment;
        const bool hides_value = !row->cells.in_comment && has_figure(ws_row_text(row)) &&
                                 !follows_gap(self->sample, self->first_row); // as in "Rent-900"
        const bool opens_matrix = memchr(row->cells.at, '[', ws_row_text(row).length) && is_value;
        const bool ends_in_value = (is_value || hides_value) && !self->header &&
                                   (opens_matrix || !ws_column_is_numeric(self, 0));
        const bool is_first_row =
            !self->header &&
            rows[i].numbers > (row->cells.separator == ' ' || self->sample->filled > 1) &&
            !follows_gap(self->sample, i + 1); // as in "A = 1 2"
        const bool is_table = has_numbers && (with_numbers > 1 || has_names);
        if (looks_like_record(row) || (!is_named && (ends_in_value || is_first_row || is_table)))
            return WS_REFUSE(
                error,
                "%s, could be data, but stands above the table; start it with ## and a "
                "space, or if it is a setting, name a column that only the table has",
                ws_row_describe(row).text);
    }
    return true;
}

// pandas prints the name of an index in a line of its own, below the columns' names and to their
// left. The two lines would pass for titles, and the index for data.
static bool check_no_index_name(const ws_table_top *self, size_t first, ws_error *error) {
    if (self->sample->separator != ' ' || self->asked || first < 2)
        return true;
    const ws_sampled_row *rows = self->sample->rows;
    const ws_text_row *names = &rows[first - 2].row, *index = &rows[first - 1].row;
    return names->cells.in_comment || index->cells.in_comment || index->empty_rows ||
           !ws_column_is_numeric(self, 0) || names->indent <= end_of(index) ||
           names->indent >= ws_row_text(&rows[first].row).length ||
           WS_REFUSE(error,
                     "%s, could name an index, as pandas prints it; save the table as CSV without "
                     "its index, give --column a number, or start a title with #",
                     ws_row_describe(index).text);
}

bool ws_find_first_row(ws_table_top *self, const char *name, ws_error *error) {
    const ws_text_row *doubtful = skip_titles_and_headers(self);
    if (doubtful)
        return refuse_header_or_data(doubtful, error);
    // pandas prints no name above its index, so a name with a space in it fills that place.
    if (self->header && self->header->indent && self->sample->separator == ' ' &&
        ws_column_is_numeric(self, 0) && !ws_sample_typical_row(self->sample)->indent &&
        has_row_names(self, self->header) && !lacks_corner(self, self->header))
        return WS_REFUSE(error,
                         "line %zu may have a name with a space in it, which shifts the others; "
                         "write it as one word",
                         self->header->cells.line);
    for (size_t i = self->first_row; i < self->sample->count; i++)
        if (!self->sample->rows[i].row.cells.in_comment)
            return check_no_index_name(self, i, error) &&
                   (self->header ? check_no_second_header : check_no_header)(self, i, error) &&
                   check_skipped_rows(self, name, error);
    return WS_REFUSE(error, "it has no numbers below its header");
}

// Whether the row has names for several columns, which are not all units.
static bool names_columns(const ws_table_top *self, size_t index, const row_counts *counts) {
    return self->sample->filled > 1 && is_header(self, index, counts) &&
           counts->units < self->numeric_count;
}

// Whether a row below the one that has the name may be the header instead: it has the name in
// another column, or it has other names, and the name was only in a comment.
static bool is_rival(const ws_table_top *self, size_t index, const row_counts *counts,
                     const char *name, size_t column) {
    const ws_text_row *row = &self->sample->rows[index].row;
    size_t own = 0;
    if (count_name(row, name, &own))
        return own + lacks_corner(self, row) != column;
    return self->header->cells.in_comment && ws_sample_fits(self->sample, row) &&
           names_columns(self, index, counts);
}

// Like count_name, but 0 unless the row could be the header.
static size_t count_as_header(const ws_table_top *self, size_t index, const char *name,
                              size_t *column) {
    const ws_sample *sample = self->sample;
    const ws_text_row *row = &sample->rows[index].row;
    const bool is_comment = row->cells.in_comment, is_short = lacks_corner(self, row);
    const bool is_long = row->width > sample->width && !is_comment && sample->separator != ' ';
    const bool is_lone_word = row->filled == 1 && self->numeric_count > 1; // as in "Sales,,"
    const bool fits = ws_sample_fits(sample, row) && !is_lone_word;
    const size_t found = fits || is_short || is_long ? count_name(row, name, column) : 0;
    *column += found && is_short;
    // A plain header counts even above text, so that the message can point at a cell.
    const bool is_plain = fits && !is_comment && sample->rows[index].numbers == 0;
    return is_plain || ws_column_is_numeric(self, *column) ? found : 0;
}

size_t ws_find_header_by_name(ws_table_top *self, const char *name, size_t *column) {
    const ws_sample *sample = self->sample;
    size_t matches = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        const row_counts counts = count_row(self, row);
        const bool is_comment = row->cells.in_comment, fits = ws_sample_fits(sample, row);
        const bool has_data = ws_sample_is_typical(sample, i) && is_data(self, i, &counts);
        if ((fits && !is_comment && counts.first == WS_CELL_NUMBER) || (matches && has_data))
            break;
        if (matches && !is_comment && names_columns(self, i, &counts) && follows_title(self, i) &&
            (!is_full_header(sample, self->header) || count_name(row, name, &(size_t){0}))) {
            self->header = self->rival = NULL;
            self->first_row = matches = 0;
        }
        if (matches) {
            self->rival = is_rival(self, i, &counts, name, *column) ? row : self->rival;
            continue;
        }
        self->data_above = follows_gap(sample, i) ? NULL : self->data_above;
        matches = count_as_header(self, i, name, column);
        if (matches) {
            self->header = row;
            self->first_row = i + 1;
        } else if (has_data) {
            self->data_above = row;
        }
    }
    return matches;
}

ws_label ws_column_name(const ws_table_top *self, size_t column) {
    if (!self->header)
        return (ws_label){""};
    ws_cursor cells = self->header->cells;
    ws_span cell = {"", 0};
    for (size_t i = lacks_corner(self, self->header); i <= column; i++)
        if (!ws_next_cell(&cells, &cell))
            return (ws_label){""};
    return ws_cell_unescape(cell, cells.quote);
}
