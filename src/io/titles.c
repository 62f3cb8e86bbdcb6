// Decides whether the lines above a text table may be left out as its titles.
//
// A title must be neither a row of data, of this table or of an earlier one, nor a header with too
// few names, which would show that the rows were cut into too many cells.
#include "io/header.h"

#include <ctype.h>

// Returns the character before an amount or a missing value that ends the text, or else 0. A year
// after a space is no value, and a text that is only a value counts as having a comma before it.
static char mark_before_value(ws_span text) {
    const ws_span last = ws_last_word(text, " =:,;|\t\xa0"); // A0 ends a no-break space
    const bool is_alone = last.length == text.length;
    if ((!ws_cell_is_amount(last) && ws_cell_classify(last) != WS_CELL_MISSING) ||
        (ws_cell_is_year(last) && (is_alone || last.chars[-1] == ' ')))
        return '\0';
    return (char)(is_alone ? ',' : last.chars[-1]);
}

// Records start with a number or a date, while titles and settings start with a word.
static bool is_record(ws_span text) {
    const ws_span start = {text.chars, strcspn(text.chars, ",;|\t\r\n")};
    return (ws_cell_is_amount(start) && !ws_cell_is_year(start)) ||
           (isdigit((unsigned char)*text.chars) && mark_before_value(text));
}

// A line with a figure is a title only if a header or an empty line parts it from the data. A line
// with a cell that is a number is a setting. It needs a header that the user has named, unless it
// is the file's first line, and has both an empty line and a header below it.
static bool is_title(const ws_table_top *self, size_t index, bool is_named) {
    const ws_sample *sample = self->sample;
    const ws_text_row *row = &sample->rows[index].row;
    const ws_span text = ws_row_text(row);
    const size_t numbers = sample->rows[index].numbers;
    const char mark = mark_before_value(text);
    const bool has_figure = ws_has_figure(text), has_labels = !ws_column_is_numeric(self, 0);
    if (is_record(text) || (!self->header && numbers > 1))
        return false;
    if (is_named)
        return numbers > 0 || !mark || mark == ' ';
    if (has_figure && ws_cell_classify(ws_cell_at(row, 0)) == WS_CELL_NUMBER)
        return false;
    if ((mark && strchr(",;|\t", mark)) || (numbers > 0 && has_figure && sample->separator != ' '))
        return index == 0 && self->header && ws_follows_gap(sample, 1) &&
               !ws_sample_fits(sample, row);
    if (self->header)
        return true;
    const bool is_apart =
        ws_follows_gap(sample, self->first_row) || ws_follows_gap(sample, index + 1);
    if (mark || (numbers > 0 && has_labels))
        return is_apart && !(has_labels && has_figure) && !memchr(text.chars, '[', text.length);
    // Among labelled rows, "Ann," and "Ann,[x]" lack only their values.
    // Between tabs, "Rent 2000" may be a row that was typed with a space.
    const bool ends_in_year =
        sample->separator == '\t' && ws_cell_is_year(ws_last_word(text, " \t"));
    return is_apart ||
           !(has_figure || (has_labels && (ends_in_year || ws_sample_fits(sample, row))));
}

// Whether the last title, with no header below it, has too few cells to be one. Rows have more
// cells than names if R wrote their own names first, or if commas or spaces have cut up numbers.
static bool may_lack_names(const ws_table_top *self, size_t index, const ws_text_row *row) {
    const ws_sample *sample = self->sample;
    const ws_text_row *names = &sample->rows[index].row;
    const bool by_spaces = sample->separator == ' ', is_close = !ws_follows_gap(sample, index + 1);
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

// A line that fills the table's width is a header or data, whatever lies between them. That goes
// for the header of pandas' index with several levels too, which has an empty cell above each.
static bool check_last_title(const ws_table_top *self, size_t first, ws_error *error) {
    const ws_sample *sample = self->sample;
    const ws_text_row *names = &sample->rows[self->first_row - 1].row,
                      *above = &sample->rows[first - 1].row, *row = &sample->rows[first].row;
    const bool is_indented = !ws_cell_at(names, 0).length;
    if (names->filled == sample->filled && is_indented && !ws_cell_at(names, 1).length)
        return self->asked || !ws_cell_at(row, 0).length ||
               WS_REFUSE(error,
                         "%s, could be a header above an index of several levels; save the table "
                         "without its index, give --column, or start a title with #",
                         ws_row_describe(names).text);
    if (names->filled == sample->filled && ws_column_is_numeric(self, sample->filled - 1) &&
        !(sample->filled == 1 && ws_follows_gap(sample, self->first_row) &&
          ws_cell_classify(ws_last_word(ws_row_text(names), " ")) == WS_CELL_WORD))
        return ws_refuse_header_or_data(names, error);
    return (above->cells.in_comment && ws_sample_fits(sample, above)) ||
           !may_lack_names(self, self->first_row - 1, row) ||
           WS_REFUSE(error,
                     "line %zu has %zu name%s, but line %zu has %zu cells; name every column, put "
                     "quotes around numbers with commas or spaces, or start a title with #",
                     names->cells.line, names->filled, names->filled == 1 ? "" : "s",
                     row->cells.line, row->filled);
}

// pandas prints the name of an index in a line of its own, below the columns' names and to their
// left. The two lines would pass for titles, and the index for data.
static bool check_no_index_name(const ws_table_top *self, size_t first, ws_error *error) {
    if (self->sample->separator != ' ' || self->asked || first < 2)
        return true;
    const ws_sampled_row *rows = self->sample->rows;
    const ws_text_row *names = &rows[first - 2].row, *index = &rows[first - 1].row;
    return names->cells.in_comment || index->cells.in_comment || index->empty_rows ||
           !ws_column_is_numeric(self, 0) ||
           names->indent <= index->indent + ws_count_characters(ws_row_text(index)) ||
           names->indent >= ws_row_text(&rows[first].row).length ||
           WS_REFUSE(error,
                     "%s, could name an index, as pandas prints it; save the table as CSV without "
                     "its index, give --column a number, or start a title with #",
                     ws_row_describe(index).text);
}

// Whether the line is words and then an amount, with as many parts between spaces as the table has
// columns. One such line may be a title, but two may be rows with another separator.
static bool may_be_spaced_row(const ws_table_top *self, const ws_text_row *row) {
    ws_cursor words = {ws_row_text(row).chars, ' ', .line = 1};
    ws_text_row split;
    return self->sample->separator != ' ' &&
           ws_cell_is_amount(ws_last_word(ws_row_text(row), " ")) &&
           !memchr(words.at, ':', ws_row_text(row).length) &&
           !memchr(words.at, '=', ws_row_text(row).length) &&
           ws_next_row(&words, &split, NULL, NULL) && split.filled == self->sample->filled;
}

bool ws_check_titles(const ws_table_top *self, ws_error *error) {
    const ws_sampled_row *rows = self->sample->rows;
    size_t first = self->first_row, column = 0;
    while (rows[first].row.cells.in_comment)
        first++;
    if (!check_no_index_name(self, first, error) ||
        (!self->header && self->first_row > 0 && !check_last_title(self, first, error)))
        return false;
    // A name settles nothing below an earlier row that has it too, as where files were joined.
    bool is_named = self->name != NULL;
    const ws_text_row *data = NULL;
    for (size_t i = 0, spaced_rows = 0;
         i < self->first_row && &rows[i].row != self->header && !data; i++) {
        const ws_text_row *row = &rows[i].row;
        if (row->cells.in_comment)
            continue;
        is_named = is_named && !ws_count_name(row, self->name, &column);
        const bool is_data = ws_sample_is_typical(self->sample, i) && ws_row_is_data(self, i);
        spaced_rows += may_be_spaced_row(self, row);
        data = is_data || spaced_rows > 1 || !is_title(self, i, is_named) ? row : NULL;
    }
    return !data ||
           WS_REFUSE(error,
                     "%s, could be data, but stands above the table; start it with ## and a "
                     "space, or if it is a setting, name a column that only the table has",
                     ws_row_describe(data).text);
}
