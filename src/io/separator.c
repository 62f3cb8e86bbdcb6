#include "io/separator.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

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

// If the sample ends in a header and rows of its width, how many those are, numbers or not.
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

// Rows of one width count: most if they hold only numbers, and next if a header spans them.
static size_t merit(const ws_sample *sample) {
    size_t pure = 0;
    for (size_t i = 0; i < sample->count; i++)
        pure += ws_sample_is_typical(sample, i) && sample->rows[i].texts == 0;
    const size_t spanned = rows_under_header(sample);
    return WS_MAX(4 * pure, WS_MAX(3 * spanned, 2 * sample->typical_count)) + heading_fits(sample);
}

// Of two that suit equally well the earlier wins, as the less likely to be part of a cell.
static void take_best(ws_cursor text, const char *candidates, ws_sample *sample) {
    char best = candidates[0];
    size_t best_merit = 0;
    for (const char *separator = candidates; *separator; separator++) {
        const bool occurs =
            strchr(text.at, *separator) || (*separator == ' ' && strchr(text.at, '\t'));
        if (separator > candidates && !occurs)
            continue;
        ws_sample_take(text, *separator, sample);
        if (merit(sample) > best_merit) {
            best_merit = merit(sample);
            best = *separator;
        }
    }
    if (sample->separator != best)
        ws_sample_take(text, best, sample);
}

bool ws_refuse_commas(const ws_text_row *row, const char *for_cells, ws_error *error) {
    return WS_REFUSE(
        error,
        "line %zu, %s: a comma could separate cells or be part of a number; say %s for "
        "cells, --decimal comma for decimals, or --decimal point for thousands",
        row->cells.line, ws_cell_quote(ws_row_text(row)).text, for_cells);
}

// Of lines that each hold one number, the first with a comma outside quotes; or NULL.
static const ws_text_row *first_with_comma(const ws_sample *lines) {
    for (size_t i = 0; lines->width == 1 && i < lines->count; i++) {
        const ws_text_row *row = &lines->rows[i].row;
        const ws_span cell = ws_cell_at(row, 0);
        if (ws_sample_is_typical(lines, i) && cell.chars == row->cells.at &&
            memchr(cell.chars, ',', cell.length))
            return row;
    }
    return NULL;
}

typedef enum comma_role { SEPARATES, IN_NUMBER, UNCLEAR } comma_role;

// For a file in which every line reads as one number, and some have a comma.
static comma_role role_of_commas(const ws_sample *lines, const ws_sample *cells,
                                 const ws_reading *reading) {
    const uint64_t column = ws_reading_column_number(reading);
    const bool wants_lines = reading->wants_keys && !column;
    const bool all_split = cells->width > 1 && cells->typical_count == lines->typical_count;
    if (reading->mark == WS_MARK_COMMA)
        return IN_NUMBER;
    if (heading_fits(cells) || column > 1) // a,b above 1,5
        return SEPARATES;
    if (reading->mark == WS_MARK_POINT) // 1,000
        return wants_lines || !all_split ? IN_NUMBER : SEPARATES;
    if (lines->typical_count == 1) // nobody sorts one key
        return SEPARATES;
    if (!all_split) // 1,5 above 2
        return reading->wants_keys ? IN_NUMBER : UNCLEAR;
    if (!heading_of(cells) || cells->width > 2) // plain CSV
        return SEPARATES;
    return wants_lines ? IN_NUMBER : UNCLEAR; // a name, or a title, above 1,5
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

// For rows such as "Ann 1,5" and "a;$1,200", which commas split well, but perhaps wrongly.
static bool take_rival_of_commas(ws_cursor text, const ws_reading *reading, ws_sample *sample,
                                 ws_error *error) {
    const ws_text_row row = sample->rows[sample->first_typical].row;
    const char other = row.cells.at[strcspn(row.cells.at, "\t;|\r\n")];
    if (other && other != '\r' && other != '\n') {
        ws_sample_take(text, other, sample);
        return true;
    }
    take_best(text, "\t ", sample);
    return reading->mark != WS_MARK_UNKNOWN || heading_fits(sample) ||
           ws_refuse_commas(&row, "--separator comma", error);
}

// `sample` is split by commas, or has one cell in a row.
static bool settle_commas(ws_cursor text, const ws_reading *reading, ws_sample *sample,
                          ws_error *error) {
    ws_sample lines;
    ws_sample_take(text, '\t', &lines);
    const ws_text_row *row = first_with_comma(&lines);
    if (row)
        ws_sample_take(text, ',', sample);
    if (!row || sample->typical_count > lines.typical_count)
        return sample->separator != ',' || heading_fits(sample) ||
               !commas_may_cut_numbers(sample, reading->mark) ||
               take_rival_of_commas(text, reading, sample, error);
    const comma_role role = role_of_commas(&lines, sample, reading);
    if (role == IN_NUMBER)
        *sample = lines;
    else if (reading->mark == WS_MARK_UNKNOWN && sample->width == 2)
        sample->doubtful = *row;
    return role != UNCLEAR || ws_refuse_commas(row, "--separator comma", error);
}

// Excel's way of naming the separator: a first line of "sep=;". Returns 0 without one.
static char take_declared_separator(ws_cursor *text) {
    ws_cursor rest = *text;
    ws_text_row first;
    rest.separator = '\t';
    if (!ws_next_row(&rest, &first))
        return '\0';
    const char *at = ws_cell_at(&first, 0).chars;
    if (strncmp(at, "sep=", 4) != 0 || !at[4] || !strchr(ws_separators, at[4]))
        return '\0';
    *text = rest;
    return at[4];
}

static bool check_for_numbers(const ws_sample *sample, ws_error *error) {
    if (sample->typical_count > 0)
        return true;
    for (size_t i = sample->count; i-- > 0;) {
        const ws_text_row *row = &sample->rows[i].row;
        if (!row->cells.in_comment)
            return WS_REFUSE(error,
                             "line %zu, %s, has no number, and nor has any above it; write plain "
                             "numbers such as -1.5, without units or brackets",
                             row->cells.line, ws_cell_quote(ws_row_text(row)).text);
    }
    return WS_REFUSE(error, "it is empty%s",
                     sample->count ? ", but for lines that start with # or %, which are comments"
                                   : "");
}

bool ws_sample_best(const char *text, const ws_reading *reading, ws_sample *sample,
                    ws_error *error) {
    ws_cursor start = {.at = text, .line = 1};
    const char declared = take_declared_separator(&start);
    if (reading->separator || declared) {
        ws_sample_take(start, (char)(reading->separator ? reading->separator : declared), sample);
        return check_for_numbers(sample, error);
    }
    take_best(start, ws_separators, sample);
    const bool commas_matter =
        (sample->width == 1 || sample->separator == ',') && strchr(start.at, ',');
    return (!commas_matter || settle_commas(start, reading, sample, error)) &&
           check_for_numbers(sample, error);
}
