// Finds what separates the cells of a text table.
#include "io/table.h"

#include <ctype.h>

// The text's first rows as each separator splits them. Taking a sample can mean reading the whole
// file, so each is taken only when it is first needed, and then kept.
typedef struct sample_cache {
    ws_cursor text;
    ws_sample samples[WS_SEPARATOR_COUNT]; // in the order of ws_separators
} sample_cache;

static ws_sample *split_by(sample_cache *self, char separator) {
    ws_sample *sample = &self->samples[strchr(ws_separators, separator) - ws_separators];
    if (sample->separator != separator)
        ws_sample_take(self->text, separator, sample);
    return sample;
}

// The title or header just above the typical rows, or NULL.
static const ws_text_row *heading_of(const ws_sample *sample) {
    for (size_t i = sample->first_typical; i-- > 0;)
        if (!sample->rows[i].row.cells.in_comment && sample->rows[i].numbers == 0)
            return &sample->rows[i].row;
    return NULL;
}

static bool heading_fits(const ws_sample *sample) {
    const ws_text_row *heading = heading_of(sample);
    return heading && sample->width > 1 && heading->filled >= sample->filled;
}

// Counts the rows at the sample's end that are as wide as a header above them, even if they have no
// numbers. So "5 Jan,$5.50" under "date,price" is split at its comma, and not at its space.
static size_t rows_under_header(const ws_sample *sample) {
    const ws_sampled_row *top = NULL;
    size_t count = 0;
    for (size_t i = sample->count; i-- > 0;) {
        const ws_sampled_row *above = &sample->rows[i];
        if (above->row.cells.in_comment)
            continue;
        if (top && above->row.width != top->row.width)
            break;
        count += top != NULL;
        top = above;
    }
    return top && top->numbers == 0 && top->row.width > 1 && sample->separator != ' ' ? count : 0;
}

// A separator scores by how many rows it gives one width. They count most if they hold only
// numbers, and next most if a header spans them.
static size_t score(const ws_sample *sample) {
    size_t pure = 0;
    for (size_t i = 0; i < sample->count; i++)
        pure += ws_sample_is_typical(sample, i) && sample->rows[i].texts == 0;
    const size_t spanned = rows_under_header(sample);
    return WS_MAX(4 * pure, WS_MAX(3 * spanned, 2 * sample->typical_count)) + heading_fits(sample);
}

// Whether spaces win only by cutting labels such as "iPhone 15" in rows that lack a cell. Spaces
// separate too only if one stands between two numbers.
static bool cuts_labels(const ws_sample *by_spaces, const ws_sample *by_tabs) {
    for (const ws_sampled_row *at = by_tabs->rows; at < by_tabs->rows + by_tabs->count; at++) {
        ws_cursor cells = at->row.cells;
        for (ws_span cell; !cells.in_comment && ws_next_cell(&cells, &cell);)
            if (ws_spaces_may_separate(&at->row, cell) &&
                ws_cell_classify((ws_span){cell.chars, strcspn(cell.chars, " ")}) == WS_CELL_NUMBER)
                return false;
        if (at->row.filled > by_spaces->filled) // the tabs only line the cells up
            return false;
    }
    for (const ws_sampled_row *at = by_tabs->rows; at < by_tabs->rows + by_tabs->count; at++)
        if (at->row.filled > 1 && at->numbers > 0)
            return true;
    return false;
}

// Tries tabs and then the other separators. In a tie the earlier separator wins, because the later
// ones are more likely to be part of a cell.
static ws_sample *best_split(sample_cache *self, const char *others) {
    ws_sample *best = split_by(self, '\t');
    for (const char *other = others; *other; other++) {
        const char *text = self->text.at;
        const bool occurs = strchr(text, *other) || (*other == ' ' && strchr(text, '\t'));
        if (!occurs)
            continue;
        ws_sample *sample = split_by(self, *other);
        if (score(sample) > score(best) &&
            !(*other == ' ' && cuts_labels(sample, split_by(self, '\t'))))
            best = sample;
    }
    return best;
}

bool ws_refuse_commas(const ws_text_row *row, const char *for_cells, ws_error *error) {
    return WS_REFUSE(error,
                     "%s: a comma could separate cells or be part of a number; say %s for cells, "
                     "--decimal comma for decimals, or --decimal point for thousands",
                     ws_row_describe(row).text, for_cells);
}

// The first typical row that has just one value, with a comma outside quotes: "1,5", or "1,5;" with
// an empty cell beside it. NULL if there is none.
static const ws_text_row *lone_value_with_comma(const ws_sample *sample) {
    for (size_t i = 0; sample->filled <= 2 && i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        const ws_span cell = ws_cell_at(row, sample->filled - 1);
        const bool is_quoted = cell.chars[cell.length] == '"' || cell.chars[cell.length] == '\'';
        if (ws_sample_is_typical(sample, i) &&
            (sample->filled == 1 || !ws_cell_at(row, 0).length) &&
            memchr(cell.chars, ',', cell.length) && !is_quoted)
            return row;
    }
    return NULL;
}

// Of the lines that read as one number, 1,000 and 1,234.5 are less like lists than 100,200 is.
static bool is_unlike_list(ws_span number) {
    for (const char *at = number.chars; at < number.chars + number.length; at++)
        if (*at == '.' || (ws_starts_with(at, ",0") && isdigit((unsigned char)at[2])))
            return true;
    return false;
}

// Whether any row has numbers on both sides of a comma, as "1,5" does and ",5" does not.
static bool has_pair_of_numbers(const ws_sample *cells) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->rows[i].numbers > 1)
            return true;
    return false;
}

// Whether the first cells of three or more rows count up, as an index or years do.
static bool starts_with_count(const ws_sample *cells) {
    uint64_t next = 0;
    for (size_t i = cells->first_typical; i < cells->count; i++) {
        if (!ws_sample_is_typical(cells, i))
            continue;
        const uint64_t number = strtoull(ws_cell_at(&cells->rows[i].row, 0).chars, NULL, 10);
        if (i > cells->first_typical && number != next)
            return false;
        next = number + 1;
    }
    return cells->typical_count > 2;
}

// Each line of the file reads as one number, and some have a comma. Returns `lines` if the commas
// are part of the numbers, `cells` if they separate, or NULL if only the user can tell.
static ws_sample *choose_lines_or_cells(ws_sample *lines, ws_sample *cells,
                                        const ws_reading *reading) {
    const uint64_t column = ws_reading_column_number(reading);
    const bool wants_lines = reading->wants_keys && !column,
               is_named = heading_of(lines) && !ws_sample_typical_row(lines)->empty_rows;
    const bool all_split = cells->width > 1 && cells->typical_count == lines->typical_count;
    if (reading->mark == WS_MARK_COMMA)
        return lines;
    if (heading_fits(cells) || column > 1) // as with a,b above 1,5
        return cells;
    if (reading->mark == WS_MARK_POINT) // 1,000 may have thousands
        return wants_lines || !all_split ? lines : cells;
    if (lines->typical_count == 1 && !(is_named && cells->width == 2)) // a list such as 3,1
        return is_unlike_list(ws_cell_at(ws_sample_typical_row(lines), 0)) ? NULL : cells;
    if (all_split && has_pair_of_numbers(cells) && (!is_named || cells->width > 2)) // plain CSV
        return cells;
    const ws_span second = ws_cell_at(ws_sample_typical_row(cells), 1);
    if (all_split &&
        memchr(second.chars, '.', second.length)) // 1,100.5 may be an index and a value
        return NULL;
    if (!is_named || !wants_lines || (all_split && starts_with_count(cells)))
        return NULL;
    const ws_span name = ws_row_text(heading_of(lines)); // a single one stands above a single cell
    return strcspn(name.chars, "\t;|") >= name.length ? lines : NULL;
}

// Whether the digits around this comma make a number, as in "-1,5 €" but not in "10:30,5".
static bool is_within_number(ws_span line, const char *comma, ws_mark mark) {
    static const char inner[] = "0123456789.,";
    const char *from = comma, *to = comma + strspn(comma, inner);
    while (from > line.chars && strchr(inner, from[-1]))
        from--;
    const char *before = from - (from > line.chars && strchr("+-", from[-1]));
    if (before > line.chars && (isalnum((unsigned char)before[-1]) || strchr(":/", before[-1])))
        return false;
    // With no digit before it, a comma starts a number only where a cell may start. In "(a),5" it
    // ends a label.
    if (from == comma && before > line.chars && !strchr(" \t;|", before[-1]))
        return false;
    if (!isdigit((unsigned char)comma[1]))
        return false;
    const ws_span number = {from, (size_t)(to - from) - (to[-1] == ',')};
    ws_numeral numeral;
    return (mark != WS_MARK_COMMA && ws_numeral_scan(number, WS_MARK_POINT, &numeral)) ||
           (mark != WS_MARK_POINT && ws_numeral_scan(number, WS_MARK_COMMA, &numeral));
}

// Whether, in every typical row, each bare comma with no space after it could be in a number.
static bool commas_may_cut_numbers(const ws_sample *cells, ws_mark mark) {
    for (size_t i = 0; i < cells->count; i++) {
        if (!ws_sample_is_typical(cells, i))
            continue;
        const ws_span line = ws_row_text(&cells->rows[i].row);
        size_t within = 0;
        bool in_quotes = false;
        for (const char *at = line.chars; at < line.chars + line.length; at++) {
            in_quotes ^= *at == '"';
            if (*at != ',' || at[1] == ' ' || in_quotes)
                continue;
            if (!is_within_number(line, at, mark))
                return false;
            within++;
        }
        if (within == 0)
            return false;
    }
    return cells->typical_count > 0;
}

// Commas split rows such as "Ann 1,5" and "a;$1,200" evenly, but may belong to the numbers. Returns
// the sample with the row's other separator, or NULL if only the user can tell.
static ws_sample *split_without_commas(sample_cache *self, const ws_text_row *row, ws_mark mark) {
    const char other = row->cells.at[strcspn(row->cells.at, "\t;|\r\n")];
    if (other && other != '\r' && other != '\n')
        return split_by(self, other);
    ws_sample *sample = best_split(self, " ");
    return mark != WS_MARK_UNKNOWN || heading_fits(sample) ? sample : NULL;
}

static bool has_inner_space(ws_span cell) {
    return memchr(cell.chars, ' ', cell.length) && cell.chars[cell.length] != '"';
}

// Decides what the commas are, where the best split leaves that open. Returns NULL if only the user
// can tell, and then `row` is one to show.
static ws_sample *settle_commas(sample_cache *self, ws_sample *best, const ws_reading *reading,
                                const ws_text_row **row) {
    if (best->separator != ',' && best->width > 1) {
        // A bar is rare as a separator, and so may be part of a label, as in "gi|121,11".
        const ws_sample *by_commas = split_by(self, ',');
        *row = best->separator == '|' && by_commas->width == 2 &&
                       by_commas->typical_count == best->typical_count
                   ? ws_sample_typical_row(best)
                   : lone_value_with_comma(best);
        return *row && !heading_of(best) && reading->mark == WS_MARK_UNKNOWN ? NULL : best;
    }
    ws_sample *lines = split_by(self, '\t'); // a line without tabs is one cell
    *row = lines->width == 1 ? lone_value_with_comma(lines) : NULL;
    best = *row ? split_by(self, ',') : best;
    if (*row && best->typical_count <= lines->typical_count) {
        if (reading->mark == WS_MARK_UNKNOWN && best->width == 2)
            best->ambiguous = **row;
        return choose_lines_or_cells(lines, best, reading);
    }
    if (best->separator != ',' || !commas_may_cut_numbers(best, reading->mark))
        return best;
    *row = ws_sample_typical_row(best);
    if (heading_fits(best)) { // "Name Weight,kg" above "Al 70,5" may be split at its space too
        if (!has_inner_space(ws_cell_at(heading_of(best), 0)) ||
            !has_inner_space(ws_cell_at(*row, 0)))
            return best;
        if (reading->mark == WS_MARK_UNKNOWN)
            return NULL;
    }
    return split_without_commas(self, *row, reading->mark);
}

// Between tabs, the space in "1 200" may group thousands or separate cells. Only a cell such as
// "1 20" shows that spaces separate.
static bool check_spaces_between_tabs(const ws_sample *by_tabs, ws_error *error) {
    const ws_text_row *ambiguous = NULL;
    for (const ws_sampled_row *at = by_tabs->rows; at < by_tabs->rows + by_tabs->count; at++) {
        ws_cursor cells = at->row.cells;
        for (ws_span cell;
             at->row.filled > 1 && !cells.in_comment && ws_next_cell(&cells, &cell);) {
            if (!ws_spaces_may_separate(&at->row, cell) || !isdigit((unsigned char)*cell.chars))
                continue;
            if (ws_cell_classify(cell) != WS_CELL_NUMBER)
                return true;
            ambiguous = ambiguous ? ambiguous : &at->row;
        }
    }
    return !ambiguous || WS_REFUSE(error,
                                   "%s: a space could separate cells or group thousands; say "
                                   "--separator space for cells, or --separator tab for thousands",
                                   ws_row_describe(ambiguous).text);
}

static const char *name_of(char separator) {
    return ws_separator_names[strchr(ws_separators, separator) - ws_separators];
}

// Finds another separator within the row's bare text. It is harmless only as punctuation before a
// space, as a comma within a time, or between words in a row that ends in its number.
static const char *separator_within_text(const ws_text_row *row) {
    const bool ends_in_number = ws_cell_is_amount(ws_cell_at(row, row->filled - 1));
    ws_cursor cells = row->cells;
    for (ws_span cell; ws_next_cell(&cells, &cell);) {
        const char *end = cell.chars + (cells.quote || ws_cell_is_amount(cell) ? 0 : cell.length);
        for (const char *at = cell.chars; (at += strcspn(at, ",;|\r\n")) + 1 < end; at++) {
            const bool in_time = *at == ',' && memchr(cell.chars, ':', (size_t)(at - cell.chars)) &&
                                 strspn(at + 1, "0123456789") == 3;
            const ws_span rest = {at + 1, WS_MIN(strcspn(at + 1, ",;|"), (size_t)(end - at - 1))};
            if (at[1] != ' ' && !in_time &&
                !(ends_in_number && ws_cell_classify(rest) == WS_CELL_WORD))
                return at;
        }
    }
    return NULL;
}

// A split that cuts up a cell, as spaces do "Ann,1 200", finds more numbers than the right one, and
// so may score best. A header vouches for any separator but the space, which titles have too.
static bool check_no_other_separator(const ws_sample *best, ws_error *error) {
    if (best->separator != ' ' && heading_fits(best))
        return true;
    for (size_t i = 0, count = 0; i < best->count; i++) {
        const ws_text_row *row = &best->rows[i].row;
        const char *other = ws_sample_is_typical(best, i) ? separator_within_text(row) : NULL;
        if (other && 2 * ++count > best->typical_count)
            return WS_REFUSE(error,
                             "%s: a %s or a %s could separate cells; say --separator %s or "
                             "--separator %s",
                             ws_row_describe(row).text, name_of(*other), name_of(best->separator),
                             name_of(*other), name_of(best->separator));
    }
    return true;
}

// Counts the row's commas that could be part of a number, or else those that could not. A comma
// with a space after it is punctuation, and counts only `with_spaced`.
static size_t count_commas(const ws_text_row *row, bool in_numbers, bool with_spaced) {
    const ws_span line = ws_row_text(row);
    size_t count = 0;
    for (const char *at = line.chars; at < line.chars + line.length; at++)
        count += *at == ',' && (with_spaced || at[1] != ' ') &&
                 is_within_number(line, at, WS_MARK_UNKNOWN) == in_numbers;
    return count;
}

// Under "label,pixels", the comma of "0,70 80 82" or of a quoted "1,50" is no decimal mark. Only a
// header that another separator splits, such as "Name;Mass,kg", shows its commas to be in names.
static bool check_commas_under_names(const ws_sample *sample, ws_error *error) {
    const ws_text_row *names = heading_of(sample), *typical = ws_sample_typical_row(sample);
    if (!names && sample->first_typical > 0)
        names = &sample->rows[sample->first_typical - 1].row;
    const bool is_settled =
        sample->separator == ',' ? sample->width > 1 : typical->cells.is_separator_given;
    if (!names || is_settled || (names->filled > 1 && !strchr(", ", sample->separator)))
        return true;
    // A program that quotes the comma in a number would quote the one in "Mass, kg" too.
    const bool is_quoted = sample->filled == 1 && strchr("\"'", *typical->cells.at);
    const bool lacks_quotes = is_quoted && *names->cells.at != *typical->cells.at &&
                              !names->cells.in_comment && !typical->empty_rows;
    const size_t commas = count_commas(names, false, lacks_quotes);
    size_t alike = 0;
    for (size_t i = 0; commas > 0 && i < sample->count; i++)
        alike += ws_sample_is_typical(sample, i) &&
                 count_commas(&sample->rows[i].row, true, false) == commas;
    return 2 * alike <= sample->typical_count ||
           WS_REFUSE(error,
                     "%s, has commas between names, but line %zu would have them within numbers; "
                     "%s for cells, or say --decimal comma for decimals",
                     ws_row_describe(names).text, typical->cells.line,
                     is_quoted ? "remove the quotes around each row" : "say --separator comma");
}

// Where every line also reads as one number with thousands, as 1,234,567 does, something must show
// that the commas separate: a header, or the need for several columns if the lines are like lists.
static bool check_not_grouped(const ws_sample *sample, const ws_reading *reading, ws_error *error) {
    if (sample->separator != ',' || sample->width == 1 || heading_fits(sample))
        return true;
    bool is_doubtful = ws_reading_column_number(reading) == 1;
    for (size_t i = 0; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        const ws_span line = ws_row_text(&sample->rows[i].row);
        ws_numeral numeral;
        if (!ws_numeral_scan(line, WS_MARK_POINT, &numeral))
            return true;
        is_doubtful |= is_unlike_list(line);
    }
    return !is_doubtful ||
           WS_REFUSE(error,
                     "%s, could be several cells or have thousands; say --separator comma, or "
                     "--separator tab if each row is one number",
                     ws_row_describe(ws_sample_typical_row(sample)).text);
}

// Takes a first line such as "sep=;", which is how Excel is told the separator. Returns 0 if the
// text has no such line.
static char take_declared_separator(ws_cursor *text) {
    ws_cursor rest = *text;
    ws_text_row first;
    rest.separator = '\t';
    if (!ws_next_row(&rest, &first, NULL, NULL))
        return '\0';
    const char *at = ws_cell_at(&first, 0).chars;
    if (!ws_starts_with(at, "sep=") || !at[4] || !strchr(ws_separators, at[4]))
        return '\0';
    *text = rest;
    return at[4];
}

static bool check_for_numbers(const ws_sample *sample, ws_error *error) {
    if (sample->typical_count > 0)
        return true;
    for (size_t i = sample->count; i-- > 0;) {
        const ws_text_row *row = &sample->rows[i].row;
        if (row->cells.in_comment)
            continue;
        if (row->width > 1 &&
            ws_row_has_number(row, 0)) // the sample counts none that spaces may cut up
            return WS_REFUSE(error,
                             "%s: a space could separate cells or group thousands; remove it from "
                             "the numbers, or say --separator %s for thousands",
                             ws_row_describe(row).text, name_of(sample->separator));
        return WS_REFUSE(error,
                         "%s, has no number, and nor has any above it; write plain numbers such "
                         "as -1.5, without units or brackets",
                         ws_row_describe(row).text);
    }
    return WS_REFUSE(error, "it is empty%s",
                     sample->count ? ", but for lines that start with # or %, which are comments"
                                   : "");
}

bool ws_sample_best(const char *text, const ws_reading *reading, ws_sample *sample,
                    ws_error *error) {
    sample_cache cache = {.text = {.at = text, .line = 1}};
    const char declared = take_declared_separator(&cache.text);
    const char given = (char)(reading->separator ? reading->separator : declared);
    cache.text.is_separator_given = given != '\0';
    ws_sample *best = given ? split_by(&cache, given) : best_split(&cache, ";|, ");
    if (!given && strchr(" \t", best->separator) &&
        !check_spaces_between_tabs(split_by(&cache, '\t'), error))
        return false;
    const ws_text_row *row = NULL;
    if (!given && best->typical_count > 0 && strchr(text, ','))
        best = settle_commas(&cache, best, reading, &row);
    if (!best)
        return ws_refuse_commas(row, "--separator comma", error);
    *sample = *best;
    for (size_t i = 0; sample->typical_count > 0 && i < sample->count; i++)
        if (!ws_row_check_quotes(&sample->rows[i].row, error))
            return false;
    return check_for_numbers(sample, error) &&
           (given || (check_no_other_separator(sample, error) &&
                      check_not_grouped(sample, reading, error))) &&
           (reading->mark != WS_MARK_UNKNOWN || check_commas_under_names(sample, error));
}
