// Decides which name of a text table's header belongs to which column.
#include "io/header.h"

#include <ctype.h>

ws_label ws_column_name(const ws_table_top *self, size_t column) {
    if (!self->header)
        return (ws_label){""};
    ws_cursor cells = self->header->cells;
    ws_span cell = {"", 0};
    for (size_t i = ws_lacks_corner(self, self->header); i <= column; i++)
        if (!ws_next_cell(&cells, &cell))
            return (ws_label){""};
    return ws_cell_unescape(cell, cells.quote);
}

size_t ws_count_name(const ws_text_row *row, const char *name, size_t *column) {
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

// Such as "# energy in eV" and "# voltage vs time".
static bool is_prose(const ws_text_row *row) {
    for (size_t i = 1; row->cells.separator == ' ' && i + 1 < row->width; i++)
        if (ws_span_is_one_of(ws_cell_at(row, i),
                              "in, vs, vs., versus, of, by, is, per, for, =, -, :"))
            return true;
    return false;
}

// Like ws_count_name, but 0 unless the row could be the header.
static size_t count_as_header(const ws_table_top *self, size_t index, const char *name,
                              size_t *column) {
    const ws_sample *sample = self->sample;
    const ws_text_row *row = &sample->rows[index].row;
    const bool is_comment = row->cells.in_comment, is_short = ws_lacks_corner(self, row);
    const bool is_long = row->width > sample->width && !is_comment && sample->separator != ' ';
    const bool is_lone_word = row->filled == 1 && self->numeric_count > 1; // as in "Sales,,"
    const bool fits =
        ws_sample_fits(sample, row) && !is_lone_word && !(is_comment && is_prose(row));
    // A small number is rather a miscounted position than the name in a row of data.
    if (self->asked && self->asked <= 2 * sample->filled && !is_comment &&
        ws_row_is_data(self, index))
        return 0;
    const size_t found = fits || is_short || is_long ? ws_count_name(row, name, column) : 0;
    *column += found && is_short;
    // A plain header counts even above text, so that the message can point at a cell.
    const bool is_plain = fits && !is_comment && sample->rows[index].numbers == 0;
    return is_plain || ws_column_is_numeric(self, *column) ? found : 0;
}

// Whether a row below the one that has the name may be the header instead: it has the name in
// another column, or it has other names, and the name was only in a comment.
static bool is_rival(const ws_table_top *self, size_t index, const char *name, size_t column) {
    const ws_text_row *row = &self->sample->rows[index].row;
    size_t own = 0;
    if (ws_count_name(row, name, &own))
        return own + ws_lacks_corner(self, row) != column;
    return self->header->cells.in_comment && ws_sample_fits(self->sample, row) &&
           self->sample->filled > 1 && ws_row_has_names(self, index);
}

// Whether the name is in the row's text, and not just as part of a longer word.
static bool mentions(const ws_text_row *row, const char *name) {
    const ws_span text = ws_row_text(row);
    const size_t length = strlen(name);
    for (size_t i = 0; i + length <= text.length; i++)
        if (memcmp(text.chars + i, name, length) == 0 &&
            (i == 0 || !isalnum((unsigned char)text.chars[i - 1])) &&
            !isalnum((unsigned char)text.chars[i + length]))
            return true;
    return false;
}

// A comment may have as many words as there are columns by chance. So it is not surely the header
// if an earlier comment mentions the name too, or if the comments could have a line for each
// column, as in "# x position" and "# y height". Gives such another comment, or NULL.
static const ws_text_row *rival_comment(const ws_table_top *self, const char *name, size_t column) {
    const ws_sample *sample = self->sample;
    const ws_text_row *header = self->header, *alike = NULL;
    size_t alike_count = 1, unused = 0;
    for (size_t i = 0; i < sample->first_typical; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (row == header || !row->cells.in_comment)
            continue;
        if (row < header && mentions(row, name))
            return row;
        if (row->width == header->width && !ws_count_name(row, name, &unused) &&
            !ws_cell_is_unit(ws_cell_at(row, 0))) {
            alike = row;
            alike_count++;
        }
    }
    const bool is_numbered = ws_cell_classify(ws_cell_at(header, 0)) == WS_CELL_NUMBER;
    return alike_count >= sample->filled && (column == 0 || is_numbered) ? alike : NULL;
}

size_t ws_find_header_by_name(ws_table_top *self, const char *name, size_t *column,
                              const ws_text_row **rival) {
    const ws_sample *sample = self->sample;
    size_t matches = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        const bool is_comment = row->cells.in_comment;
        if (ws_sample_is_typical(sample, i) && ws_row_is_data(self, i) &&
            (matches ||
             (i > sample->first_typical && ws_cell_classify(ws_cell_at(row, 0)) == WS_CELL_NUMBER)))
            break;
        if (matches && !is_comment && sample->filled > 1 && ws_row_has_names(self, i) &&
            (ws_header_is_title(self, i) ||
             (ws_follows_gap(sample, i) && ws_count_name(row, name, &(size_t){0})))) {
            self->header = *rival = NULL;
            self->first_row = matches = 0;
        }
        if (matches) {
            *rival = is_rival(self, i, name, *column) ? row : *rival;
        } else if ((matches = count_as_header(self, i, name, column))) {
            self->header = row;
            self->first_row = i + 1;
        }
    }
    if (matches && !*rival && self->header->cells.in_comment && sample->filled > 1)
        *rival = rival_comment(self, name, *column);
    self->name = matches ? name : NULL;
    return matches;
}

// Between spaces, "Wind speed" and "Time (s)" are two names each. Words are taken for whole names
// only if each starts with a letter, is no unit, and has a capital if the one before it does
// and is not as complete as "Name".
static bool has_whole_names(const ws_table_top *self) {
    ws_cursor names = self->header->cells;
    bool had_capital = false;
    for (ws_span name; ws_next_cell(&names, &name);) {
        const unsigned char first = (unsigned char)*name.chars;
        if (!names.quote &&
            (ws_cell_classify(name) != WS_CELL_WORD || ispunct(first) ||
             (had_capital && islower(first)) || (name.length > 1 && ws_cell_is_unit(name))))
            return false;
        had_capital = isupper(first) && !ws_is_name_of_labels(name);
    }
    return true;
}

// Likewise "Ann Lee", "Run 1" and "3 kg" are two cells each. Text is taken for a whole cell only if
// it differs from row to row, is no unit and starts no date, and follows no other text, except as a
// time with a name.
static bool has_whole_cells(const ws_table_top *self) {
    const ws_text_row *row = ws_first_typical_row(self);
    for (size_t i = 0; i < self->sample->filled; i++) {
        const ws_span cell = ws_cell_at(row, i);
        if (ws_column_is_numeric(self, i) || cell.chars[cell.length] == '"')
            continue;
        const bool follows_text = i > 0 && !ws_column_is_numeric(self, i - 1);
        if (ws_cell_is_date_or_time(cell)
                ? follows_text && !ws_contains_any(ws_column_name(self, i).text,
                                                   "time, hour, hh, utc, clock, zeit, heure, hora")
                : follows_text || (i > 0 && ws_cell_is_unit(cell)) ||
                      ws_cells_make_date(cell, ws_cell_at(row, i + 1)) ||
                      ws_steady_cell(self, i).chars)
            return false;
    }
    return true;
}

// Whether a word of the header is only part of a name, by its gaps or as "(m)" and "Columns:" are.
static bool has_uneven_names(const ws_table_top *self) {
    ws_cursor names = self->header->cells;
    for (ws_span name; ws_next_cell(&names, &name);)
        if (!names.quote && (strchr("([", *name.chars) || name.chars[name.length - 1] == ':'))
            return true;
    return ws_has_uneven_gaps(self->header);
}

// A name with a space in it and a cell with one, or an index with no name, make up for each other's
// count, so that a header seems to fit while its names stand above the wrong columns.
static bool spaces_leave_name(const ws_table_top *self, size_t column) {
    const ws_sample *sample = self->sample;
    const ws_text_row *header = self->header, *typical = ws_first_typical_row(self);
    bool is_lined_up = true, is_digit_group = true;
    for (size_t i = self->first_row; i < sample->count; i++) {
        if (!ws_sample_is_typical(sample, i))
            continue;
        if (ws_name_is_shifted(header, &sample->rows[i].row, column))
            return false;
        is_lined_up &= ws_name_is_lined_up(header, &sample->rows[i].row, column);
        is_digit_group &= ws_may_be_digit_group(&sample->rows[i].row, column);
    }
    if (is_digit_group)
        return false;
    if (is_lined_up || self->numeric_count == 1)
        return true;
    if (has_uneven_names(self))
        return false;
    if (self->numeric_count == sample->filled)
        return ws_lacks_corner(self, header) || !header->indent || typical->indent;
    return column + 1 == sample->filled || (has_whole_names(self) && has_whole_cells(self));
}

bool ws_name_is_certain(const ws_table_top *self, size_t column) {
    const ws_sample *sample = self->sample;
    const ws_text_row *header = self->header;
    // A decimal comma or an unnamed last column also leaves a header one name short.
    if (*header->cells.at == '"' && ws_lacks_corner(self, header))
        return ws_column_counts_from(self, 0, header) == 1;
    // A header that is lined up with extra tabs has empty cells, and so more cells than its rows.
    for (size_t i = 0; sample->separator == '\t' && header->filled > sample->width && i < column;
         i++)
        if (ws_cell_at(header, i).length == 0)
            return false;
    return sample->separator != ' ' || spaces_leave_name(self, column);
}
