#include "io/sample.h"

#include "base/number.h"

#include <string.h>

// Between two that suit equally well, the earlier wins: it is the less likely to be part of a cell.
static const char separators[] = "\t;|, ";

enum { ENOUGH_BYTES = 1 << 20, ENOUGH_LONG_ROWS = 3 };

static void count_cells(ws_sampled_row *sampled) {
    ws_cursor cells = sampled->row.cells;
    for (ws_span cell; !sampled->row.cells.in_comment && ws_next_cell(&cells, &cell);) {
        const ws_cell_kind kind = ws_cell_classify(cell);
        sampled->numbers += kind == WS_CELL_NUMBER;
        sampled->texts += kind > WS_CELL_NUMBER;
    }
}

static void find_typical_rows(ws_sample *sample) {
    // Titles come first, so in a tie the later width wins.
    for (size_t i = 0; i < sample->count; i++) {
        size_t alike = 0;
        for (size_t j = 0; sample->rows[i].numbers && j <= i; j++)
            alike +=
                sample->rows[j].numbers && sample->rows[j].row.width == sample->rows[i].row.width;
        if (alike > 0 && alike >= sample->typical_count) {
            sample->typical_count = alike;
            sample->width = sample->rows[i].row.width;
        }
    }
    for (size_t i = sample->count; i-- > 0;) {
        if (ws_sample_is_typical(sample, i)) {
            sample->first_typical = i;
            sample->filled = WS_MAX(sample->filled, sample->rows[i].row.filled);
        }
    }
}

static void split(ws_cursor text, char separator, ws_sample *sample) {
    const char *start = text.at;
    size_t with_numbers = 0;
    *sample = (ws_sample){.separator = separator};
    text.separator = separator;
    while (sample->count < WS_SAMPLE_ROWS &&
           (text.at - start < ENOUGH_BYTES || with_numbers < ENOUGH_LONG_ROWS)) {
        ws_sampled_row next = {.before = text};
        if (!ws_next_row(&text, &next.row))
            break;
        count_cells(&next);
        with_numbers += next.numbers > 0;
        // A long preamble must leave room for the data.
        if (!next.row.cells.in_comment || sample->count < WS_SAMPLE_ROWS / 2)
            sample->rows[sample->count++] = next;
    }
    find_typical_rows(sample);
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

// The rows of one width, or twice those that hold only numbers. A header that fits breaks a tie.
static size_t merit(const ws_sample *sample) {
    size_t pure = 0;
    for (size_t i = 0; i < sample->count; i++)
        pure += ws_sample_is_typical(sample, i) && sample->rows[i].texts == 0;
    return 2 * WS_MAX(sample->typical_count, 2 * pure) + heading_fits(sample);
}

static char best_separator(ws_cursor text, ws_sample *scratch) {
    char best = separators[0];
    size_t best_merit = 0;
    for (const char *separator = separators; *separator; separator++) {
        if (separator > separators && !strchr(text.at, *separator) &&
            !(*separator == ' ' && strchr(text.at, '\t')))
            continue;
        split(text, *separator, scratch);
        if (merit(scratch) > best_merit) {
            best_merit = merit(scratch);
            best = *separator;
        }
    }
    return best;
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
    const bool is_told = reading->mark != WS_MARK_UNKNOWN;
    const bool all_split = cells->width > 1 && cells->typical_count == lines->typical_count;
    if (reading->mark == WS_MARK_COMMA)
        return IN_NUMBER;
    if (heading_fits(cells) || column > 1 || lines->typical_count == 1)
        return SEPARATES;
    const bool is_plain_table = all_split && (!heading_of(cells) || cells->width > 2);
    if (reading->wants_keys && (!all_split || (!column && (is_told || !is_plain_table))))
        return IN_NUMBER;
    return is_told || is_plain_table ? SEPARATES : UNCLEAR;
}

// "1,5" is two cells or one number.
static bool settle_commas(ws_cursor text, const ws_reading *reading, ws_sample *sample,
                          ws_error *error) {
    ws_sample lines;
    split(text, '\t', &lines);
    const ws_text_row *row = first_with_comma(&lines);
    if (!row)
        return true;
    split(text, ',', sample);
    if (sample->typical_count > lines.typical_count)
        return true;
    const comma_role role = role_of_commas(&lines, sample, reading);
    if (role == IN_NUMBER)
        *sample = lines;
    else if (reading->mark == WS_MARK_UNKNOWN && sample->width == 2)
        sample->doubtful = ws_cell_at(row, 0);
    return role != UNCLEAR ||
           WS_FAIL(error, WS_ERROR_FILE,
                   "line %zu: %s could be two cells or one number; say --decimal point for "
                   "cells, or --decimal comma for a number",
                   row->cells.line, ws_cell_quote(ws_cell_at(row, 0)).text);
}

// Excel's way of naming the separator: a first line of "sep=;". Returns 0 without one.
static char take_declared_separator(ws_cursor *text) {
    ws_cursor rest = *text;
    ws_text_row first;
    rest.separator = '\t';
    if (!ws_next_row(&rest, &first))
        return '\0';
    const char *at = ws_cell_at(&first, 0).chars;
    if (strncmp(at, "sep=", 4) != 0 || !at[4] || !strchr(separators, at[4]))
        return '\0';
    *text = rest;
    return at[4];
}

bool ws_sample_take(const char *text, const ws_reading *reading, ws_sample *sample,
                    ws_error *error) {
    ws_cursor start = {.at = text, .line = 1};
    const char declared = take_declared_separator(&start);
    split(start, (char)(declared ? declared : best_separator(start, sample)), sample);
    if (!declared && (sample->width == 1 || sample->separator == ',') && strchr(start.at, ',') &&
        !settle_commas(start, reading, sample, error))
        return false;
    if (sample->typical_count > 0)
        return true;
    for (size_t i = sample->count; i-- > 0;)
        if (!sample->rows[i].row.cells.in_comment)
            return WS_FAIL(error, WS_ERROR_FILE,
                           "line %zu, %s, has no number, and nor has any above it; write plain "
                           "numbers such as -1.5, without units",
                           sample->rows[i].row.cells.line,
                           ws_cell_quote(ws_row_text(&sample->rows[i].row)).text);
    return WS_FAIL(error, WS_ERROR_FILE, "it is empty%s",
                   sample->count ? ", but for lines that start with # or %, which are comments"
                                 : "");
}
