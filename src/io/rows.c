// Splits text into rows and cells, without copying it.
//
// This is not libcsv, which knows no comments, runs of spaces or line numbers, and lets one stray
// quote swallow the rows after it.
#include "io/table.h"

#include <ctype.h>

static bool ends_line(char character) {
    return character == '\n' || character == '\r' || character == '\0';
}

static const char *end_of_line(const char *at) {
    return at + strcspn(at, "\r\n");
}

// The bytes of the blank character at `at`, or 0 if there is none. Ctrl-Z counts because it ends
// DOS files, and a byte-order mark because joined files have those in the middle.
static size_t blank_length(const char *at, char separator) {
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || *at == '\f' || *at == '\x1a' || (*at == '\t' && separator != '\t');
    if (ws_starts_with(at, "\ufeff") || ws_starts_with(at, "\u200b"))
        return 3;
    if (ws_starts_with(at, "ï»¿")) // a byte-order mark that was converted to UTF-8 a second time
        return 6;
    return ws_starts_with(at, "\u00a0") ? 2 : 0;
}

static const char *skip_blanks(const char *at, char separator) {
    while (blank_length(at, separator))
        at += blank_length(at, separator);
    return at;
}

static ws_span without_blanks(const char *from, const char *to, char separator) {
    ws_span cell = {skip_blanks(from, separator), 0};
    if (cell.chars < to && isgraph((unsigned char)to[-1])) // the usual case, which needs no search
        return (ws_span){cell.chars, (size_t)(to - cell.chars)};
    for (const char *at = cell.chars; at < to; at = skip_blanks(at + 1, separator))
        cell.length = (size_t)(at + 1 - cell.chars);
    return cell;
}

static bool ends_cell(char character, char separator) {
    return ends_line(character) || character == separator ||
           (separator == ' ' && character == '\t');
}

// Returns NULL unless quotes enclose the whole cell. Only double quotes can hold a line end, and
// not those that may be a word's own, or a ditto mark: the rows up to the next would be lost.
static const char *closing_quote(const char *at, char separator, bool in_comment) {
    const char quote = *at;
    if (quote != '"' && quote != '\'')
        return NULL;
    const bool spans_lines = quote == '"' && !in_comment && at[1] != separator &&
                             separator != ' ' &&
                             !(separator == '\t' && memchr(at + 1, '\t', strcspn(at + 1, "\"")));
    const bool is_alone = ends_line(at[1]);
    for (at++; *at && (spans_lines || !ends_line(*at)); at++) {
        if (*at == quote && at[1] != quote) {
            const bool is_last = ends_cell(at[1], separator) ||
                                 ends_cell(*skip_blanks(at + 1, separator), separator);
            return is_last && !(is_alone && at[-1] == separator) ? at : NULL;
        }
        at += *at == quote;
    }
    return NULL;
}

// Whether a # after this cell starts a comment, which it does only after a number. It does not in
// Windows' "1.#INF", or where it starts a cell: in "#1001", in "#N/A", or right after a tab.
static bool comment_follows(ws_span cell, const char *after) {
    const char *mark = cell.length ? skip_blanks(after, ' ') : "";
    if (*mark != '#' || mark[-1] == '.' || isdigit((unsigned char)mark[1]) ||
        (mark[-1] == '\t' && mark[1] != ' '))
        return false;
    return ws_cell_classify(cell) == WS_CELL_NUMBER &&
           ws_cell_classify((ws_span){mark, strcspn(mark, " \t\r\n")}) != WS_CELL_MISSING;
}

// Digits in the first word, as in "#A101", belong to a name. ### may be a cell that was too narrow
// for its number.
static ws_row_ending ending_of(const char *comment) {
    const char *rest = comment + strcspn(comment, " \t,;|:=\r\n");
    const bool has_digits = !ends_line(rest[strcspn(rest, "0123456789\r\n")]);
    return ws_starts_with(comment, "###") || (has_digits && !ws_starts_with(comment, "## "))
               ? WS_ENDS_IN_DIGITS
               : WS_ENDS_IN_WORDS;
}

static const char *take_bare_cell(const char *start, char separator, ws_span *cell) {
    const char stops[] = {'#', '\r', '\n', separator, separator == ' ' ? '\t' : '\0', '\0'};
    const char *end = start + strcspn(start, stops);
    *cell = without_blanks(start, end, separator);
    if (*end != '#' || comment_follows(*cell, end))
        return end;
    end += strcspn(end, stops + 1);
    *cell = without_blanks(start, end, separator);
    return end;
}

static size_t count_line_ends(const char *from, const char *to) {
    size_t count = 0;
    for (; from < to; from++)
        count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}

bool ws_next_cell(ws_cursor *cells, ws_span *cell) {
    if (cells->row_ended)
        return false;
    const char separator = cells->separator;
    const char *start = skip_blanks(cells->at, separator),
               *end = closing_quote(start, separator, cells->in_comment);
    cells->quote = '\0';
    if (end) {
        cells->quote = *start;
        *cell = without_blanks(start + 1, end, separator);
        cells->line += count_line_ends(start, end++);
    } else {
        end = take_bare_cell(start, separator, cell);
    }
    cells->ending =
        comment_follows(*cell, end) ? (uint8_t)ending_of(skip_blanks(end, ' ')) : WS_ENDS_BARE;
    end = cells->ending ? end_of_line(end) : skip_blanks(end, separator);
    cells->row_ended = ends_line(*end);
    cells->at = end + (!cells->row_ended && separator != ' ');
    return true;
}

// Whether the partner of this quote, the next that is not escaped, is in a later line. A single
// quote is often an apostrophe, so its partner must end a word.
static bool closes_in_later_line(const char *opening) {
    const char quote = *opening, *at = strchr(opening + 1, quote);
    while (at && (at[1] == quote || at[-1] == '\\'))
        at = strchr(at + 1 + (at[-1] != '\\'), quote);
    return at && count_line_ends(opening, at) > 0 &&
           (quote == '"' || !isalnum((unsigned char)at[1]));
}

// Whether a cell that was taken as bare may start a quoted one that spans lines. That cell's lines
// can outvote the true rows, so an inferred separator may be wrong, and the others count too.
static bool opens_quote(const ws_cursor *cells, ws_span cell) {
    for (size_t i = 0; !cells->quote && !cells->in_comment && i < cell.length; i++) {
        const char *at = cell.chars + i;
        if (*at != '"' && *at != '\'')
            continue;
        // In prose, a quote between a comma and a blank is a closing one.
        const bool starts_cell = i == 0 || (!cells->is_separator_given && strchr(",;|\t", at[-1]) &&
                                            !strchr(" \t\r\n", at[1]));
        if (starts_cell && closes_in_later_line(at))
            return true;
    }
    return false;
}

// Whether the quotes around the cell may be the apostrophes of several, as in '91,11,7'.
static bool joins_figures(const ws_cursor *cells, ws_span cell) {
    return cells->quote == '\'' && !cells->in_comment && cells->separator != ' ' &&
           memchr(cell.chars, cells->separator, cell.length) &&
           isdigit((unsigned char)cell.chars[0]) &&
           isdigit((unsigned char)cell.chars[cell.length - 1]) &&
           ws_cell_classify(cell) != WS_CELL_NUMBER;
}

// Whether a quoted cell spans lines of which one has a number as a cell, as rows between two stray
// quotes would.
static bool joins_rows(const ws_cursor *cells, ws_span cell) {
    const char *end = cell.chars + cell.length, stops[] = {cells->separator, '\r', '\n', '\0'};
    if (!cells->quote || strcspn(cell.chars, "\r\n") >= cell.length)
        return false;
    for (const char *at = cell.chars; (at += strcspn(at, stops) + 1) < end;)
        if (at[-1] == cells->separator && *at != ' ' && at + strcspn(at, stops) < end &&
            ws_cell_classify((ws_span){at, strcspn(at, stops)}) == WS_CELL_NUMBER)
            return true;
    return false;
}

bool ws_row_check_quotes(const ws_text_row *row, ws_error *error) {
    return !row->has_open_quote ||
           WS_REFUSE(error,
                     "%s, has a quote that may join it to the next lines, or join its cells; put a "
                     "cell in double quotes on one line, or remove the quote",
                     ws_row_describe(row).text);
}

// Returns 0 if the line is not a comment. A spreadsheet's #N/A is a cell, and starts no comment.
// Between spaces, ### may be a cell that was too narrow for its number.
static size_t comment_mark_length(ws_cursor line) {
    ws_span first;
    if (ws_starts_with(line.at, "## ") ||
        (ws_starts_with(line.at, "### ") && line.separator != ' '))
        return strspn(line.at, "#");
    if (*line.at == '#' && line.has_hash_labels)
        return line.at[1] == ' ';
    if (*line.at == '#')
        return ws_next_cell(&line, &first) && ws_cell_classify(first) != WS_CELL_MISSING;
    return *line.at == '/' && line.at[1] == '/' ? 2 : *line.at == '%';
}

// Whether the line is only drawn, like the dashes under a header or the fence around Markdown code.
static bool is_ruled(const char *line) {
    const char *rule = line + strspn(line, "+|: \t");
    const size_t dashes = strspn(rule, "-=");
    // In Markdown, a colon that aligns the column may leave room for fewer dashes.
    const bool is_aligned = *line == '|' && dashes > 0 && (rule[-1] == ':' || rule[dashes] == ':');
    return ws_starts_with(line, "```") ||
           (ends_line(rule[strspn(rule, "-=+|: \t")]) && (dashes >= 3 || is_aligned));
}

// Whether a ruled line could also be a row with dashes for its missing values.
static bool may_be_cells(const char *rule) {
    return *rule == '|' ? ws_starts_with(rule, "| -") : ends_line(rule[strspn(rule, "-=| \t")]);
}

// Whether the line starts and ends with a bar, as in Markdown. Its first bar then ends no cell.
static bool has_borders(ws_cursor line) {
    if (line.separator != '|' || *line.at != '|')
        return false;
    const ws_span text = without_blanks(line.at, end_of_line(line.at), ' ');
    return text.chars[text.length - 1] == '|';
}

// Whether the rest of the text is empty, or a line in which an SQL client counts its rows.
static bool is_past_rows(const char *line) {
    const char *number = line + (*line == '('), *rest = number + strspn(number, "0123456789");
    if (rest == number || !ws_starts_with(rest, " row"))
        return !*line;
    rest += strlen(" row") + (rest[strlen(" row")] == 's');
    const char *end = end_of_line(rest);
    const ws_span words = without_blanks(rest, end, ' ');
    return !end[strspn(end, " \t\r\n")] &&
           (number > line ? ws_span_is_one_of(words, "), affected)")
                          : ws_span_is(words, "selected.") || ws_starts_with(rest, " in set ("));
}

bool ws_next_row(ws_cursor *text, ws_text_row *row, ws_cell_visitor *visit, void *context) {
    size_t empty_rows = 0, void_rows = 0, rule_line = 0, void_line = 0;
    while (!is_past_rows(text->at)) {
        const size_t indent = strspn(text->at, " ");
        text->at = skip_blanks(text->at, text->separator);
        const char *start = text->at;
        const bool is_rule = is_ruled(start);
        const size_t mark = comment_mark_length(*text);
        *row = (ws_text_row){{start + mark + has_borders(*text), text->separator, text->line,
                              text->is_separator_given, .in_comment = mark > 0},
                             .indent = indent,
                             .mark = mark,
                             .empty_rows = empty_rows,
                             .void_rows = void_rows,
                             .rule_line = rule_line,
                             .void_line = void_line};
        ws_cursor cells = row->cells;
        for (ws_span cell; ws_next_cell(&cells, &cell);) {
            row->width++;
            row->filled = cell.length ? row->width : row->filled;
            row->has_open_quote |= opens_quote(&cells, cell) || joins_figures(&cells, cell) ||
                                   joins_rows(&cells, cell);
            if (visit && !is_rule)
                visit(context, row, cell);
        }
        row->ending = cells.ending;
        const char *end = cells.at;
        text->line = cells.line + 1;
        text->at = end + (*end == '\r' && end[1] == '\n') + (*end != '\0');
        // In a single column, "" is how a missing value is kept from looking like an empty row.
        if (row->width == 1 && *start == '"')
            row->filled = 1;
        if (row->filled > 0 && !is_rule)
            return true;
        empty_rows += !is_rule && !mark;
        if (!is_rule && !mark && row->width > 1) {
            void_rows++;
            void_line = row->cells.line;
        }
        if (is_rule && may_be_cells(start))
            rule_line = row->cells.line;
    }
    *row = (ws_text_row){*text, .void_rows = void_rows, .rule_line = rule_line};
    return false;
}

// Spaces are themselves a separator, so they group thousands only in quotes, or in a row that
// clearly has another. Tabs often stand among separating spaces, and MATLAB ends a row with a
// semicolon, so in such rows only a cell with a decimal comma is surely one number.
bool ws_spaces_may_separate(const ws_text_row *row, ws_span cell) {
    const char separator = row->cells.separator, after = cell.chars[cell.length];
    if (!memchr(cell.chars, ' ', cell.length) || after == '"' ||
        (row->cells.is_separator_given && row->width + (after == separator) > 1))
        return false;
    if (separator == ',' || (row->width == 1 && after != separator))
        return true;
    return (separator == '\t' || row->width == 1) && !memchr(cell.chars, ',', cell.length);
}

ws_label ws_cell_unescape(ws_span cell, char quote) {
    ws_label text = {""};
    for (size_t i = 0, length = 0; i < cell.length && length + 1 < sizeof text.text;
         i += cell.chars[i] == quote ? 2 : 1)
        text.text[length++] = cell.chars[i];
    return text;
}

ws_span ws_cell_at(const ws_text_row *row, size_t column) {
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++)
        if (i == column)
            return cell;
    return (ws_span){"", 0};
}

bool ws_row_has_number(const ws_text_row *row, size_t column) {
    ws_cursor cells = row->cells;
    ws_span cell;
    for (size_t i = 0; ws_next_cell(&cells, &cell); i++)
        if (i >= column && ws_cell_classify(cell) == WS_CELL_NUMBER)
            return true;
    return false;
}

ws_span ws_row_text(const ws_text_row *row) {
    return without_blanks(row->cells.at, end_of_line(row->cells.at), ' ');
}

ws_label ws_row_describe(const ws_text_row *row) {
    return ws_format("line %zu, %s", row->cells.line, ws_cell_quote(ws_row_text(row)).text);
}

ws_label ws_place_describe(ws_cell_place at) {
    return ws_format("line %zu, column %zu: %s", at.line, at.column, ws_cell_quote(at.cell).text);
}
