// The steps by which text_table.c finds the numbers in a text: rows, a sample of them, their
// separator, and the layout.
#ifndef WS_IO_TABLE_H
#define WS_IO_TABLE_H

#include "io/cell_kind.h"

// What follows a row's last cell. A comment with digits may be a label and the cells after it.
typedef enum ws_row_ending { WS_ENDS_BARE, WS_ENDS_IN_WORDS, WS_ENDS_IN_DIGITS } ws_row_ending;

// A position in a text that has no zero byte but the one at its end.
typedef struct ws_cursor {
    const char *at;
    char separator;          // a space stands for any run of spaces and tabs
    size_t line;             // counted from 1
    bool is_separator_given; // the user or the file named the separator, so it is no inference
    bool in_comment, row_ended;
    bool has_hash_labels; // a # starts a comment only with a space after it
    char quote;           // the quote around the cell that was taken last, or 0
    uint8_t ending;       // a ws_row_ending, once the row has ended
} ws_cursor;

typedef struct ws_text_row {
    ws_cursor cells;     // at the first cell, which in a comment comes after the comment's mark
    size_t width;        // in cells
    size_t filled;       // the width without the empty cells at the row's end
    size_t indent;       // in spaces
    size_t mark;         // the length of a comment's mark
    size_t empty_rows;   // how many lie just above this row
    size_t void_rows;    // how many of those have separators
    size_t rule_line;    // the number of a line with dashes for cells just above this row, or 0
    size_t void_line;    // likewise, of a line of bare separators
    bool has_open_quote; // the next lines may be the rest of a quoted cell, and not rows
    ws_row_ending ending;
} ws_text_row;

typedef struct ws_cell_place {
    ws_span cell;
    size_t line, column; // from 1; the line is 0 if no cell is meant
} ws_cell_place;

// `row->width` counts the cells so far, including `cell`.
typedef void ws_cell_visitor(void *context, const ws_text_row *row, ws_span cell);

// Takes and measures the next row that is neither empty nor a ruled line, or returns false at the
// end of the text, where it sets only `void_rows`, `rule_line`, and `cells` to any footer such as
// "(3 rows)". `visit`, unless it is NULL, sees each cell as it is split off, which spares the
// caller from splitting the row again. It also sees the cells of the empty rows that are skipped.
bool ws_next_row(ws_cursor *text, ws_text_row *row, ws_cell_visitor *visit, void *context);

// Fails if the row has an open quote.
bool ws_row_check_quotes(const ws_text_row *row, ws_error *error);

// Takes a cell without its quotes and the blanks around it. Returns false after the row's last.
bool ws_next_cell(ws_cursor *cells, ws_span *cell);

// Whether a cell such as "1 234" could be two cells as well as one number.
bool ws_spaces_may_separate(const ws_text_row *row, ws_span cell);

// Inside quotes, a quote is written twice. Returns the cell with each such pair as one quote.
ws_label ws_cell_unescape(ws_span cell, char quote);

// Splits the row again from its start. A column beyond the row's end gives an empty cell.
ws_span ws_cell_at(const ws_text_row *row, size_t column);

// Whether any cell from this column on is a number.
bool ws_row_has_number(const ws_text_row *row, size_t column);

// The text of the row's first line.
ws_span ws_row_text(const ws_text_row *row);

// Such as "line 3, 'Ann,5'", for a message.
ws_label ws_row_describe(const ws_text_row *row);

// Such as "line 3, column 2: 'x'", for a message.
ws_label ws_place_describe(ws_cell_place at);

// Whether both rows are aligned with spaces, and this column's cell is not under its name.
bool ws_name_is_shifted(const ws_text_row *names, const ws_text_row *row, size_t column);

// Whether some words are one space apart, as those of one name are, and others further.
bool ws_has_uneven_gaps(const ws_text_row *row);

// Whether padding makes this column's cell start or end just where its name does. Under names with
// uneven gaps, so must the next cell and the earlier ones, if a wide gap comes before their names.
bool ws_name_is_lined_up(const ws_text_row *names, const ws_text_row *row, size_t column);

// Whether the row is padded, and yet one space joins this cell and a neighbour as in "1 300".
bool ws_may_be_digit_group(const ws_text_row *row, size_t column);

// Whether both rows are aligned with spaces, and one has only spaces where the other has a cell.
// Ragged rows may too, so unless there are `spare_names`, the cells before must line up.
bool ws_has_blank_cell(const ws_text_row *above, const ws_text_row *row, bool spare_names);

enum { WS_SAMPLE_ROWS = 512 };

typedef struct ws_sampled_row {
    ws_cursor before; // from which ws_next_row takes this row again
    ws_text_row row;
    size_t numbers, texts; // how many of its cells are each; both are 0 in a comment
} ws_sampled_row;

// A typical row has a number, and the width that is commonest among the rows that have one.
typedef struct ws_sample {
    ws_sampled_row rows[WS_SAMPLE_ROWS];
    size_t count;
    char separator;
    size_t typical_count, first_typical;
    size_t width, filled;  // of the typical rows; `filled` is the most that any of them fills
    ws_text_row ambiguous; // a row such as 1,5, taken as two cells but perhaps one; or zeroed
} ws_sample;

void ws_sample_take(ws_cursor text, char separator, ws_sample *sample);

static inline const ws_text_row *ws_sample_typical_row(const ws_sample *sample) {
    return &sample->rows[sample->first_typical].row;
}

static inline bool ws_sample_is_typical(const ws_sample *sample, size_t index) {
    return sample->rows[index].numbers > 0 && sample->rows[index].row.width == sample->width;
}

// Whether the row is as wide as the typical ones, empty cells at the end aside.
static inline bool ws_sample_fits(const ws_sample *sample, const ws_text_row *row) {
    return row->filled <= sample->width && row->width >= sample->filled;
}

// Whether a comment above the data has a word for each column, with no space after a comma, and so
// may be the header.
bool ws_sample_has_comment_of_names(const ws_sample *sample);

// Takes a sample with the separator that suits the text best. Fails if the text has no numbers, or
// if only the user can say what its commas, spaces or quotes are.
bool ws_sample_best(const char *text, const ws_reading *reading, ws_sample *sample,
                    ws_error *error);

// Fails with a message that asks whether this row's commas separate cells. `for_cells` is the
// option with which the user says that they do.
bool ws_refuse_commas(const ws_text_row *row, const char *for_cells, ws_error *error);

// Where in a table the wanted numbers are. Columns count from 0.
typedef struct ws_table_layout {
    ws_cursor data;                 // at the first row below the titles and the header
    size_t first_column, columns;   // the cells to take from each row
    size_t least_width, most_width; // that a row may have
    bool has_header;
    const ws_text_row *comment_header; // the header, if it is a comment; otherwise NULL
    bool is_matrix;                    // the workload takes one, and not keys
    bool has_labels;                   // the first column is text
    // A number in a column that is left out is an error, from this column on. It is SIZE_MAX if the
    // user chose the column.
    size_t first_checked;
    // The cells before and after the numbers, if the sample has the same in every row and the user
    // chose no column.
    ws_span steady[2];
    bool has_remarks;     // the column after the numbers has a name such as "note"
    bool has_steady_unit; // or else its steady cell may be a unit
    ws_label remark;      // tells the user which columns were taken; empty if all were
} ws_table_layout;

// Fails if a row could be data or a header, or if it is unclear which column is meant.
bool ws_table_layout_find(const ws_sample *sample, const ws_reading *reading,
                          ws_table_layout *layout, ws_error *error);

// What the rows so far have been. Set the first two fields, and leave the others zeroed.
typedef struct ws_row_tally {
    const ws_sample *sample;
    const ws_table_layout *layout;
    size_t rows, first_line;      // of the data
    size_t rows_left_out;         // comments that could have been rows
    size_t empty_rows;            // between rows of data, and around them those with separators
    size_t gap;                   // the longest run of empty rows since the latest row of data
    size_t hole_line;             // a line that may be a row without values, if data follows it
    size_t rule_line;             // the latest line of dashes below a row of data
    size_t commented_rows;        // rows of data that end in a comment
    ws_text_row hiding;           // the first of them whose comment has digits, or zeroed
    size_t totals, statistics;    // rows with labels such as Total, and such as Mean
    ws_text_row total, statistic; // the first of each
    bool may_have_subtotals;      // some row lacks the label before its value
    ws_text_row last[3];          // the latest rows of data, which may be totals
} ws_row_tally;

// Counts the next row. Fails if it has the wrong width, a blank cell or an open quote, or is a
// comment that could be data.
bool ws_tally_row(ws_row_tally *self, const ws_text_row *row, ws_error *error);

// Counts what lies below the last row, which `end` tells. Fails if that may be a missing value or
// states another count of rows, or if a row looks like the sum or the mean of the others.
bool ws_tally_end(ws_row_tally *self, const ws_text_row *end, ws_error *error);

// Fails if the comment could be a row of data.
bool ws_tally_comment(ws_row_tally *self, const ws_text_row *row, ws_error *error);

// Notes whether the next row of data has a label such as "Total", or lacks its labels.
void ws_tally_labels(ws_row_tally *self, const ws_text_row *row);

// After the last row: fails if the label of one says that it sums up others.
bool ws_tally_check_labels(const ws_row_tally *self, ws_error *error);

// Whether the cell is a label such as "Total". Unless `strictly`, it may also be "Sum of Amount" or
// "Total sales", which in the middle of a table could as well be the name of an item.
bool ws_cell_names_summary(ws_span cell, bool strictly);

// Whether the row has a label for which ws_cell_names_summary holds.
bool ws_row_names_summary(const ws_text_row *row, bool strictly);

// Whether the label before the row's value is missing, as in an SQL subtotal.
bool ws_row_lacks_last_label(const ws_row_tally *self, const ws_text_row *row);

// Once the rows are converted: fails if the values of a labelled row sum up those of other rows.
bool ws_tally_check_sums(const ws_row_tally *self, const ws_array *array, ws_error *error);

#endif
