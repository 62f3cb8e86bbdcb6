// Finds what separates the cells of a text table.
#include "io/split_doubts.h"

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
    return WS_MAX(4 * pure, WS_MAX(3 * spanned, 2 * sample->typical_count)) +
           ws_heading_fits(sample);
}

// Whether spaces win only by cutting labels such as "iPhone 15" in rows that lack a cell. Spaces
// separate too only if one stands between two numbers.
static bool cuts_labels(const ws_sample *by_spaces, const ws_sample *by_tabs) {
    if (ws_heading_fits(by_tabs) &&
        by_tabs->filled < by_spaces->filled) // as above "114 55", a postal code
        return true;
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
               is_named = ws_sample_heading(lines) && !ws_sample_typical_row(lines)->empty_rows;
    const bool all_split = cells->width > 1 && cells->typical_count == lines->typical_count;
    if (reading->mark == WS_MARK_COMMA)
        return lines;
    if (ws_heading_fits(cells) || column > 1) // as with a,b above 1,5
        return cells;
    if (reading->mark == WS_MARK_POINT) // 1,000 may have thousands
        return wants_lines || !all_split ? lines : cells;
    if (lines->typical_count == 1 && !(is_named && cells->width == 2)) // a list such as 3,1
        return ws_is_unlike_list(ws_cell_at(ws_sample_typical_row(lines), 0)) ? NULL : cells;
    if (all_split && has_pair_of_numbers(cells) && (!is_named || cells->width > 2)) // plain CSV
        return cells;
    const ws_span second = ws_cell_at(ws_sample_typical_row(cells), 1);
    if (all_split &&
        memchr(second.chars, '.', second.length)) // 1,100.5 may be an index and a value
        return NULL;
    if (!is_named || !wants_lines ||
        (all_split && (starts_with_count(cells) || ws_sample_has_comment_of_names(cells))))
        return NULL;
    const ws_span name =
        ws_row_text(ws_sample_heading(lines)); // a single one stands above a single cell
    return strcspn(name.chars, "\t;|") >= name.length ? lines : NULL;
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
            if (!ws_is_within_number(line, at, mark))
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
    return mark != WS_MARK_UNKNOWN || ws_heading_fits(sample) ? sample : NULL;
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
        return *row && !ws_sample_heading(best) && reading->mark == WS_MARK_UNKNOWN ? NULL : best;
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
    if (ws_heading_fits(best)) { // "Name Weight,kg" above "Al 70,5" may be split at its space too
        if (!ws_has_inner_space(ws_cell_at(ws_sample_heading(best), 0)) ||
            !ws_has_inner_space(ws_cell_at(*row, 0)))
            return best;
        if (reading->mark == WS_MARK_UNKNOWN)
            return NULL;
    }
    return split_without_commas(self, *row, reading->mark);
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

// Tabs that part every row in the same way may be the only separators, with spaces inside cells.
static bool check_no_even_tabs(const ws_sample *by_spaces, const ws_sample *by_tabs,
                               ws_error *error) {
    return by_tabs->filled < 2 || by_tabs->filled >= by_spaces->filled ||
           by_tabs->typical_count < 2 || by_tabs->typical_count < by_spaces->typical_count ||
           WS_REFUSE(error,
                     "%s: its spaces could separate cells as its tabs do; say --separator space or "
                     "--separator tab",
                     ws_row_describe(ws_sample_typical_row(by_tabs)).text);
}

bool ws_sample_best(const char *text, const ws_reading *reading, ws_sample *sample,
                    ws_error *error) {
    sample_cache cache = {.text = {.at = text, .line = 1}};
    const char declared = take_declared_separator(&cache.text);
    const char given = (char)(reading->separator ? reading->separator : declared);
    cache.text.is_separator_given = given != '\0';
    ws_sample *best = given ? split_by(&cache, given) : best_split(&cache, ";|, ");
    if (!given && strchr(" \t", best->separator) &&
        !ws_check_spaces_between_tabs(split_by(&cache, '\t'), error))
        return false;
    if (!given && best->separator == ' ' &&
        !check_no_even_tabs(best, split_by(&cache, '\t'), error))
        return false;
    const ws_text_row *row = NULL;
    if (!given && best->typical_count > 0 && strchr(text, ','))
        best = settle_commas(&cache, best, reading, &row);
    if (!best)
        return ws_refuse_commas(row, "--separator comma", error);
    *sample = *best;
    return ws_check_split(sample, text, given != '\0', reading, error);
}
