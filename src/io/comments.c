// Decides whether a line among the data that starts with #, % or // is surely a comment.
//
// It is if it starts with "## ". Otherwise it must not read as a row with the mark in its label, as
// "# Orders,7" and "#1001,10" do, or in its value, as "%5" and "#####" do.
#include "io/table.h"

#include <ctype.h>

// A spreadsheet shows ##### for a cell that is too narrow, and its errors, such as #YOK, have other
// names in each language. The cell may have lost its first # as a comment's mark.
static bool may_be_spreadsheet_error(ws_span cell) {
    const unsigned char first =
        cell.length > 1 && cell.chars[-1] != ' ' ? (unsigned char)*cell.chars : 0;
    return (first == '#' || isupper(first) || first >= 0x80) &&
           strcspn(cell.chars, "abcdefghijklmnopqrstuvwxyz0123456789 ") >= cell.length;
}

// Among labelled rows, a comment has words where the values stand. A label may hold the separator,
// as in "# of cats 7", so it must not end in an amount either, unless it is a title with a year.
static bool may_be_labelled_row(const ws_row_tally *self, const ws_text_row *row) {
    const ws_table_layout *layout = self->layout;
    const ws_span cell = ws_cell_at(row, layout->first_column),
                  last = ws_cell_at(row, row->filled - 1);
    const bool is_title =
        self->rows == 0 && !layout->has_header && !ws_starts_with(row->cells.at, " of ");
    const bool is_prose = ws_has_digit(cell) && cell.chars[-1] == ' '; // as in "# made 2024-01-31"
    if (ws_cell_is_amount(cell) && layout->first_column > 0)
        return !(is_title && ws_cell_is_year(cell) && is_prose);
    if (layout->first_column > 0 && row->width > layout->first_column && !is_prose &&
        ((isdigit((unsigned char)*cell.chars) && !is_title) ||
         (ws_cell_classify(cell) != WS_CELL_WORD && row->filled <= layout->most_width)))
        return true;
    return (row->width > 1 || row->cells.separator == ' ') && ws_cell_is_amount(last) &&
           row->filled >= layout->columns &&
           ws_cell_is_amount(ws_cell_at(row, row->filled - layout->columns)) &&
           !(is_title && ws_cell_is_year(last));
}

// Among rows of only numbers, a space after the mark makes a comment. So does a # before the wanted
// number itself, as in NumPy.
static bool may_be_bare_row(const ws_row_tally *self, const ws_text_row *row, bool has_values) {
    const ws_table_layout *layout = self->layout;
    const bool is_hash = row->cells.at[-1] == '#';
    if (*row->cells.at == ' ')
        return false;
    if (is_hash && ws_sample_fits(self->sample, row) && (self->rows > 0 || layout->has_header) &&
        may_be_spreadsheet_error(ws_cell_at(row, layout->first_column)))
        return true;
    return layout->first_column > 0 ? has_values || may_be_labelled_row(self, row)
                                    : has_values && !is_hash;
}

// Whether the comment has one of the header's names, but another name above the wanted column.
static bool renames_column(const ws_table_layout *layout, const ws_text_row *row) {
    const ws_text_row *header = layout->comment_header;
    if (!header || row->mark == 2 || row->width != header->width ||
        ws_is_same_text(ws_cell_at(row, layout->first_column),
                        ws_cell_at(header, layout->first_column)))
        return false;
    for (size_t i = 0; i < row->width; i++)
        if (ws_is_same_text(ws_cell_at(row, i), ws_cell_at(header, i)) ||
            ws_is_same_text(ws_cell_at(row, i), ws_cell_at(header, layout->first_column)))
            return true;
    return false;
}

bool ws_tally_comment(ws_row_tally *self, const ws_text_row *row, ws_error *error) {
    const ws_table_layout *layout = self->layout;
    if (self->rows > 0 && renames_column(layout, row))
        return WS_REFUSE(error,
                         "line %zu could be a header with other columns; split the file there, or "
                         "start the line with ## and a space",
                         row->cells.line);
    const ws_cell_kind wanted = ws_cell_classify(ws_cell_at(row, layout->first_column));
    const bool has_values =
        ws_sample_fits(self->sample, row) &&
        (wanted == WS_CELL_MISSING || (wanted != WS_CELL_WORD && ws_row_has_number(row, 0)));
    // Below the top of a labelled table, any comment may be a row whose value is mistyped.
    const bool may_be_row =
        self->rows > 0 || layout->has_header || ws_row_has_number(row, row->filled - 1);
    // A second # ends the line's cells early, as in "#12 #rush,5".
    const bool hides_cells = layout->has_labels && row->ending == WS_ENDS_IN_DIGITS &&
                             row->filled <= layout->first_column;
    self->rows_left_out += has_values || (layout->has_labels && may_be_row);
    return (row->cells.at[-1] == '#' && row->mark == 2) ||
           !((layout->has_labels && may_be_labelled_row(self, row)) ||
             may_be_bare_row(self, row, has_values) || hides_cells) ||
           WS_REFUSE(
               error,
               "line %zu could be a comment or data; to keep it, put quotes around its first cell "
               "or drop the mark before a label; to leave it out, start it with ## and a space",
               row->cells.line);
}
