#include "io/split_doubts.h"

#include <ctype.h>

const ws_text_row *ws_sample_heading(const ws_sample *sample) {
    for (size_t i = sample->first_typical; i-- > 0;)
        if (!sample->rows[i].row.cells.in_comment && sample->rows[i].numbers == 0)
            return &sample->rows[i].row;
    return NULL;
}

bool ws_heading_fits(const ws_sample *sample) {
    const ws_text_row *heading = ws_sample_heading(sample);
    return heading && sample->width > 1 && heading->filled >= sample->filled;
}

bool ws_is_unlike_list(ws_span number) {
    for (const char *at = number.chars; at < number.chars + number.length; at++)
        if (*at == '.' || (ws_starts_with(at, ",0") && isdigit((unsigned char)at[2])))
            return true;
    return false;
}

bool ws_is_within_number(ws_span line, const char *comma, ws_mark mark) {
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

bool ws_has_inner_space(ws_span cell) {
    return memchr(cell.chars, ' ', cell.length) && cell.chars[cell.length] != '"';
}

bool ws_check_spaces_between_tabs(const ws_sample *by_tabs, ws_error *error) {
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

// How many tabs the row has before its first cell, and how many more than one after its numbers.
static size_t count_spare_tabs(const ws_text_row *row, const char *text) {
    size_t count = 0;
    for (const char *at = row->cells.at; at > text && (at[-1] == '\t' || at[-1] == ' '); at--)
        count += at[-1] == '\t';
    ws_cursor cells = row->cells;
    for (ws_span cell; ws_next_cell(&cells, &cell) && !cells.row_ended;)
        if (ws_cell_classify(cell) == WS_CELL_NUMBER && cell.chars[cell.length] == '\t')
            count += (strspn(cell.chars + cell.length, "\t") - 1) << 16;
    return count;
}

// A split at blanks takes a run of tabs for one. That would close up the empty cells of a table
// with tabs, unless all rows have the same runs.
static bool check_tabs_are_padding(const ws_sample *sample, const char *text, ws_error *error) {
    const ws_text_row *typical = ws_sample_typical_row(sample);
    for (size_t i = 0; sample->separator == ' ' && i < sample->count; i++)
        if (ws_sample_is_typical(sample, i) &&
            !ws_has_inner_space(ws_row_text(&sample->rows[i].row)) &&
            count_spare_tabs(&sample->rows[i].row, text) != count_spare_tabs(typical, text))
            return WS_REFUSE(error,
                             "lines %zu and %zu have their tabs in different places; write nan in "
                             "empty cells, or say --separator space if none is empty",
                             typical->cells.line, sample->rows[i].row.cells.line);
    return true;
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
    if (best->separator != ' ' && ws_heading_fits(best))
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
                 ws_is_within_number(line, at, WS_MARK_UNKNOWN) == in_numbers;
    return count;
}

// Under "label,pixels", the comma of "0,70 80 82" or of a quoted "1,50" is no decimal mark. Only a
// header that another separator splits, such as "Name;Mass,kg", shows its commas to be in names.
static bool check_commas_under_names(const ws_sample *sample, ws_error *error) {
    const ws_text_row *names = ws_sample_heading(sample), *typical = ws_sample_typical_row(sample);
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
    if (sample->separator != ',' || sample->width == 1 || ws_heading_fits(sample))
        return true;
    bool is_doubtful = ws_reading_column_number(reading) == 1;
    for (size_t i = 0; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        const ws_span line = ws_row_text(&sample->rows[i].row);
        ws_numeral numeral;
        if (!ws_numeral_scan(line, WS_MARK_POINT, &numeral))
            return true;
        is_doubtful |= ws_is_unlike_list(line);
    }
    return !is_doubtful ||
           WS_REFUSE(error,
                     "%s, could be several cells or have thousands; say --separator comma, or "
                     "--separator tab if each row is one number",
                     ws_row_describe(ws_sample_typical_row(sample)).text);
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

bool ws_check_split(const ws_sample *sample, const char *text, bool given,
                    const ws_reading *reading, ws_error *error) {
    for (size_t i = 0; sample->typical_count > 0 && i < sample->count; i++)
        if (!ws_row_check_quotes(&sample->rows[i].row, error))
            return false;
    return check_for_numbers(sample, error) &&
           (given || (check_no_other_separator(sample, error) &&
                      check_tabs_are_padding(sample, text, error) &&
                      check_not_grouped(sample, reading, error))) &&
           (reading->mark != WS_MARK_UNKNOWN || check_commas_under_names(sample, error));
}
