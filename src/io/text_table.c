// Tables of numbers as text: CSV and its relatives, as people and their programs save them.
//
// The rows are read twice. The first pass checks them, and gathers what decides the decimal mark
// and the element type. The second converts them straight into an array of the right size.
//
// A table goes through this folder in this order: encoding.c makes it UTF-8, separator.c tries each
// separator on a sample of rows, header.c finds the header, titles.c judges the lines above it,
// layout.c chooses the columns, left_out.c judges the others, row_tally.c each row, decimal_mark.c
// the mark and the type, and totals.c and row_sums.c the rows that sum up others.
//
// Each step drops text only under a condition that it states, and refuses the file otherwise.
#include "io/decimal_mark.h"
#include "io/left_out.h"
#include "os/interrupt.h"

#include <inttypes.h>

typedef struct table_reader {
    const ws_reading *reading;
    ws_sample sample;
    ws_table_layout layout;
    ws_mark_evidence marks;
    ws_array *array;        // it has data only in the second pass
    ws_cell_place rejected; // the current row's first bad cell, which is reported after a bad width
    ws_span previous;       // the cell before the current one
    size_t converted;       // values so far
    ws_row_tally tally;
} table_reader;

static bool is_wanted(const table_reader *self, ws_cell_place at) {
    const size_t first = self->layout.first_column;
    return at.column > first && at.column <= first + self->layout.columns;
}

// Finds the marks of direction and the joiners that come with numbers copied from a web page.
static bool has_invisible_mark(ws_span cell) {
    for (size_t i = 0; i + 2 < cell.length; i++) {
        const char *at = cell.chars + i;
        const unsigned char last = (unsigned char)at[2];
        if ((ws_starts_with(at, "\xe2\x80") &&
             ((last >= 0x8b && last <= 0x8f) || (last >= 0xaa && last <= 0xae))) ||
            (ws_starts_with(at, "\xe2\x81") && last >= 0xa0 && last <= 0xa9))
            return true;
    }
    return false;
}

static bool refuse_cell(const table_reader *self, ws_cell_place at, ws_error *error) {
    const ws_cell_kind kind = ws_cell_classify(at.cell);
    if (!is_wanted(self, at) && !ws_has_digit(at.cell) && kind != WS_CELL_NUMBER)
        return WS_REFUSE(
            error,
            "%s would be left out, but may be a sign or a unit; write plain numbers such as "
            "-1.5, or if it is a label, choose with --column",
            ws_place_describe(at).text);
    if (!is_wanted(self, at))
        return WS_REFUSE(error, "%s is a number in a column that would be left out; %s",
                         ws_place_describe(at).text,
                         self->reading->wants_keys
                             ? "choose a column with --column"
                             : "write plain numbers throughout that column, or delete it");
    if (kind == WS_CELL_NUMBER && memchr(at.cell.chars, ' ', at.cell.length))
        return WS_REFUSE(
            error,
            "%s could be one number or several; remove its spaces, or put quotes around it%s",
            ws_place_describe(at).text,
            self->sample.separator == ' ' ? ", or say --separator space for cells" : "");
    if (kind == WS_CELL_NUMBER)
        return WS_REFUSE(error, "%s is no number with a decimal %s; check --decimal",
                         ws_place_describe(at).text, ws_mark_names[self->reading->mark]);
    if (kind == WS_CELL_EMPTY || kind == WS_CELL_MISSING)
        return WS_REFUSE(error, "%s is a missing value; write a number or nan there, or %s",
                         ws_place_describe(at).text,
                         self->reading->wants_keys && self->layout.columns > 1
                             ? "choose a column with --column"
                             : "delete the row");
    const char *advice = "correct it, or start the line with ## and a space if it is no data";
    if (has_invisible_mark(at.cell))
        advice = "it holds an invisible character, so type it again";
    else if (strchr("[{", *at.cell.chars) || strchr("]}", at.cell.chars[at.cell.length - 1]))
        advice = ws_has_digit(at.cell) ? "remove the brackets" : "write nan, or delete the row";
    else if (kind == WS_CELL_WORD && self->array->rows == 0 && self->sample.filled == 1 &&
             self->layout.has_header)
        advice = "write a number or nan, or if it is the header, give it to --column";
    return WS_REFUSE(error, "%s is not a number; %s", ws_place_describe(at).text, advice);
}

// Returns false if the element type would change the value.
static bool convert_cell(table_reader *self, ws_cell_place at) {
    const size_t index = self->converted++;
    ws_numeral numeral;
    ws_numeral_scan(at.cell, self->marks.mark, &numeral);
    if (self->array->element.kind == WS_FLOAT)
        return ws_numeral_to_double(&numeral, (double *)self->array->data + index);
    ws_exact_value value = {0};
    ws_numeral_to_integer(&numeral, &value);
    return ws_array_set(self->array, index, value);
}

static bool refuse_change(const table_reader *self, ws_cell_place at, ws_error *error) {
    ws_numeral numeral;
    ws_numeral_scan(at.cell, self->marks.mark, &numeral);
    if (!numeral.is_whole)
        return WS_REFUSE(error,
                         "%s is beyond the range of f64; scale the column, or write inf or 0",
                         ws_place_describe(at).text);
    return WS_REFUSE(
        error,
        "%s would be rounded, as only f64 holds the whole column; end it with .0 to allow that",
        ws_place_describe(at).text);
}

// Returns the cell together with the one before it, if they read as one number with a padded group
// or a decimal comma, as "7 050" and "1 234,5" do. Otherwise the result is empty.
static ws_span grouped_number(const table_reader *self, const ws_text_row *row, ws_cell_place at) {
    if (row->cells.separator != ' ' || row->cells.is_separator_given || at.column == 1 ||
        strspn(at.cell.chars, "0123456789") != 3 ||
        (*at.cell.chars != '0' && at.cell.chars[3] != ',') ||
        !(is_wanted(self, at) || is_wanted(self, (ws_cell_place){.column = at.column - 1})))
        return (ws_span){"", 0};
    const ws_span both = {self->previous.chars,
                          (size_t)(at.cell.chars - self->previous.chars) + at.cell.length};
    return ws_cell_classify(both) == WS_CELL_NUMBER ? both : (ws_span){"", 0};
}

static void take_cell(void *context, const ws_text_row *row, ws_span cell) {
    table_reader *self = context;
    const ws_cell_place at = {cell, row->cells.line, row->width};
    if (at.column == 1)
        self->rejected.line = 0;
    if (row->cells.in_comment || self->rejected.line)
        return;
    const ws_span grouped = grouped_number(self, row, at);
    self->previous = cell;
    bool is_good = true;
    if (grouped.length)
        self->rejected =
            (ws_cell_place){grouped, at.line,
                            self->layout.first_column + 1 < at.column ? at.column - 1 : at.column};
    else if (self->array->data)
        is_good = !is_wanted(self, at) || cell.length == 0 || convert_cell(self, at);
    else if (is_wanted(self, at)) // an empty row's cells come here too, and must leave no trace
        is_good =
            cell.length > 0 && !ws_spaces_may_separate(row, cell) && ws_mark_note(&self->marks, at);
    else
        is_good = ws_may_leave_out_cell(&self->layout, row, cell);
    if (!is_good)
        self->rejected = at;
}

static bool check_rows(table_reader *self, ws_error *error) {
    ws_cursor text = self->layout.data;
    self->tally = (ws_row_tally){&self->sample, .layout = &self->layout};
    ws_text_row row;
    while (ws_next_row(&text, &row, take_cell, self)) {
        if (!ws_tally_row(&self->tally, &row, error))
            return false;
        if (self->rejected.line)
            return refuse_cell(self, self->rejected, error);
        self->array->rows = self->tally.rows;
    }
    return ws_tally_end(&self->tally, &row, error);
}

static bool convert_rows(table_reader *self, ws_error *error) {
    ws_cursor text = self->layout.data;
    ws_text_row row;
    while (ws_next_row(&text, &row, take_cell, self))
        if (self->rejected.line)
            return refuse_change(self, self->rejected, error);
    return ws_tally_check_sums(&self->tally, self->array, error);
}

static ws_label remark_on(const table_reader *self) {
    ws_label remark = self->layout.remark;
    if (self->tally.first_line > 1)
        ws_label_add_item(&remark, ", ", "from line %zu", self->tally.first_line);
    else if (self->layout.has_labels)
        ws_label_add_item(&remark, ", ", "line 1 read as data");
    if (self->marks.mark == WS_MARK_COMMA && self->marks.under[self->marks.mark].has_fractions)
        ws_label_add_item(&remark, ", ", "with decimal commas");
    if (self->marks.under[self->marks.mark].has_thousands)
        ws_label_add_item(&remark, ", ", "with thousands grouped");
    if (self->sample.ambiguous.width)
        ws_label_add_item(&remark, ", ", "%s as two cells",
                          ws_cell_quote(ws_row_text(&self->sample.ambiguous)).text);
    if (self->tally.rows_left_out)
        ws_label_add_item(&remark, ", ", "rows left out as comments: %zu",
                          self->tally.rows_left_out);
    if (self->tally.empty_rows)
        ws_label_add_item(&remark, ", ", "empty rows left out: %zu", self->tally.empty_rows);
    if (self->layout.data.has_hash_labels)
        ws_label_add_item(&remark, ", ", "with # as part of labels");
    return remark;
}

// The banners of Matrix Market and of Octave look like comments, and what follows like a matrix.
static bool check_is_dense(const char *text, ws_error *error) {
    static const char banners[] = "MatrixMarket, type: sparse, type: diagonal, type: permutation, "
                                  "type: range, type: double_range";
    const char *variable = strstr(text, "# name: ");
    if (variable && strstr(variable, "\n# name: "))
        return WS_REFUSE(error, "it holds several of Octave's variables; save one to each file");
    ws_cursor rest = {.at = text, .separator = ' ', .line = 1};
    for (ws_text_row row; ws_next_row(&rest, &row, NULL, NULL) && row.cells.in_comment;) {
        const ws_span line = ws_row_text(&row);
        if (ws_contains_any(ws_format("%.*s", (int)WS_MIN(line.length, 24), line.chars).text,
                            banners))
            return WS_REFUSE(error,
                             "line %zu shows Matrix Market's format or one of Octave's short "
                             "ones; save the dense matrix as CSV or .npy",
                             row.cells.line);
    }
    return true;
}

bool ws_text_table_parse(const char *text, const ws_reading *reading, ws_array *array,
                         ws_label *remark, ws_error *error) {
    table_reader self = {.reading = reading, .array = array};
    self.marks = (ws_mark_evidence){&self.sample, &self.layout, .asked = reading->mark};
    *array = (ws_array){0};
    if (!check_is_dense(text, error) || !ws_sample_best(text, reading, &self.sample, error) ||
        !ws_table_layout_find(&self.sample, reading, &self.layout, error) ||
        !check_rows(&self, error) || !ws_mark_settle(&self.marks, error))
        return false;
    array->element = ws_mark_narrowest_element(&self.marks);
    array->columns = self.layout.columns;
    array->is_matrix = !reading->wants_keys || array->columns > 1;
    *remark = remark_on(&self);
    if (!ws_reading_check_count(reading, (double)ws_array_count(array), error) ||
        !ws_array_allocate(array, error))
        return false;
    if (convert_rows(&self, error))
        return true;
    ws_array_free(array);
    return false;
}

void ws_text_table_write(const ws_array *array, char separator, FILE *stream) {
    if (array->positions)
        fprintf(stream, "key%cposition\n", separator);
    for (size_t i = 0; i < ws_array_count(array) && !ferror(stream) && !ws_interrupted(); i++) {
        fputs(ws_array_format(array, i).text, stream);
        if (array->positions)
            fprintf(stream, "%c%" PRIu32, separator, array->positions[i]);
        fputc((i + 1) % array->columns ? separator : '\n', stream);
    }
}
