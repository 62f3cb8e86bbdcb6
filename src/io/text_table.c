// Tables of numbers as text: CSV and its relatives, as people and their programs save them.
//
// The rows are read twice. The first pass checks them, and gathers what decides the decimal mark
// and the element type. The second converts them straight into an array of the right size.
//
// A table goes through this folder in this order: encoding.c makes it UTF-8, separator.c tries each
// separator on a sample of rows, header.c finds the header, layout.c the columns, left_out.c
// whether the others are safe to drop, row_tally.c comments and totals, this file the decimal mark
// and the type, and row_sums.c the rows that add up others.
#include "io/left_out.h"
#include "os/interrupt.h"

#include <inttypes.h>

static const char mark_characters[WS_MARK_COUNT] = {'.', ','};

typedef struct place {
    ws_span cell;
    size_t line, column; // from 1; the line is 0 if no cell is meant
} place;

// What the wanted cells would be with one decimal mark.
typedef struct mark_summary {
    place invalid;   // the first cell that is no number with this mark
    place ambiguous; // the first cell, such as 1.234, in which this mark might group thousands
    bool has_fractions, has_integers;
    bool has_padding;                      // an ambiguous cell ends in a zero, as 1.200 does
    bool needs_floats;                     // for a fraction, or for a whole number beyond 64 bits
    uint64_t most_negative, most_positive; // the largest magnitudes among the integers
} mark_summary;

typedef struct table_reader {
    const ws_reading *reading;
    ws_sample sample;
    ws_table_layout layout;
    mark_summary under[WS_MARK_COUNT];
    ws_mark mark;
    ws_array *array;  // it has data only in the second pass
    place rejected;   // the current row's first bad cell, which is reported after a bad width
    ws_span previous; // the cell before the current one
    size_t converted; // values so far
    ws_row_tally tally;
} table_reader;

static ws_label describe(place at) {
    return ws_format("line %zu, column %zu: %s", at.line, at.column, ws_cell_quote(at.cell).text);
}

static bool has_mark(ws_span cell, ws_mark mark) {
    return memchr(cell.chars, mark_characters[mark], cell.length) != NULL;
}

static bool is_wanted(const table_reader *self, place at) {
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

static bool refuse_cell(const table_reader *self, place at, ws_error *error) {
    const ws_cell_kind kind = ws_cell_classify(at.cell);
    if (!is_wanted(self, at) && !ws_has_digit(at.cell) && kind != WS_CELL_NUMBER)
        return WS_REFUSE(
            error,
            "%s would be left out, but may be a sign or a unit; write plain numbers such as "
            "-1.5, or if it is a label, choose with --column",
            describe(at).text);
    if (!is_wanted(self, at))
        return WS_REFUSE(
            error, "%s is a number in a column that would be left out; %s", describe(at).text,
            self->reading->wants_keys ? "choose a column with --column"
                                      : "write plain numbers throughout that column, or delete it");
    if (kind == WS_CELL_NUMBER && memchr(at.cell.chars, ' ', at.cell.length))
        return WS_REFUSE(
            error,
            "%s could be one number or several; remove its spaces, or put quotes around it%s",
            describe(at).text,
            self->sample.separator == ' ' ? ", or say --separator space for cells" : "");
    if (kind == WS_CELL_NUMBER)
        return WS_REFUSE(error, "%s is no number with a decimal %s; check --decimal",
                         describe(at).text, ws_mark_names[self->reading->mark]);
    if (kind == WS_CELL_EMPTY || kind == WS_CELL_MISSING)
        return WS_REFUSE(
            error, "%s is a missing value; write a number or nan there, or %s", describe(at).text,
            self->reading->wants_keys && self->layout.columns > 1 ? "choose a column with --column"
                                                                  : "delete the row");
    const char *advice = "correct it, or start the line with ## and a space if it is no data";
    if (has_invisible_mark(at.cell))
        advice = "it holds an invisible character, so type it again";
    else if (strchr("[{", *at.cell.chars) || strchr("]}", at.cell.chars[at.cell.length - 1]))
        advice = ws_has_digit(at.cell) ? "remove the brackets" : "write nan, or delete the row";
    else if (kind == WS_CELL_WORD && self->array->rows == 0 && self->sample.filled == 1 &&
             self->layout.has_header)
        advice = "write a number or nan, or if it is the header, give it to --column";
    return WS_REFUSE(error, "%s is not a number; %s", describe(at).text, advice);
}

static void note_number(mark_summary *found, const ws_numeral *numeral) {
    ws_exact_value value;
    found->has_fractions |= !numeral->is_whole;
    found->has_integers |= numeral->is_whole;
    if (!ws_numeral_to_integer(numeral, &value))
        found->needs_floats = true;
    else if (value.nearest < 0)
        found->most_negative = WS_MAX(found->most_negative, value.magnitude);
    else
        found->most_positive = WS_MAX(found->most_positive, value.magnitude);
}

// Returns false if the cell is no number with any decimal mark that the user allows.
static bool check_cell(table_reader *self, place at) {
    const bool is_marked = has_mark(at.cell, WS_MARK_POINT) || has_mark(at.cell, WS_MARK_COMMA);
    ws_numeral numeral;
    bool fits[WS_MARK_COUNT] = {false};
    for (ws_mark mark = 0; mark < WS_MARK_COUNT; mark++) {
        // A cell without a point or a comma reads the same with both marks, so one scan will do.
        fits[mark] = mark == WS_MARK_POINT || is_marked ? ws_numeral_scan(at.cell, mark, &numeral)
                                                        : fits[WS_MARK_POINT];
        if (fits[mark])
            note_number(&self->under[mark], &numeral);
        else if (!self->under[mark].invalid.line)
            self->under[mark].invalid = at;
    }
    if (is_marked && fits[WS_MARK_POINT] && fits[WS_MARK_COMMA]) {
        mark_summary *found = &self->under[has_mark(at.cell, WS_MARK_COMMA)];
        found->ambiguous = found->ambiguous.line ? found->ambiguous : at;
        found->has_padding |= at.cell.chars[at.cell.length - 1] == '0';
    }
    const ws_mark asked = self->reading->mark;
    return asked == WS_MARK_UNKNOWN ? fits[WS_MARK_POINT] || fits[WS_MARK_COMMA] : fits[asked];
}

// Returns false if the element type would change the value.
static bool convert_cell(table_reader *self, place at) {
    const size_t index = self->converted++;
    ws_numeral numeral;
    ws_numeral_scan(at.cell, self->mark, &numeral);
    if (self->array->element.kind == WS_FLOAT)
        return ws_numeral_to_double(&numeral, (double *)self->array->data + index);
    ws_exact_value value = {0};
    ws_numeral_to_integer(&numeral, &value);
    return ws_array_set(self->array, index, value);
}

static bool refuse_change(const table_reader *self, place at, ws_error *error) {
    ws_numeral numeral;
    ws_numeral_scan(at.cell, self->mark, &numeral);
    if (!numeral.is_whole)
        return WS_REFUSE(error,
                         "%s is beyond the range of f64; scale the column, or write inf or 0",
                         describe(at).text);
    return WS_REFUSE(
        error,
        "%s would be rounded, as only f64 holds the whole column; end it with .0 to allow that",
        describe(at).text);
}

// A column that is left out as text or as empty may be the one that the user means, if it has a
// number.
static bool would_lose_number(const table_reader *self, place at) {
    return at.column > self->layout.first_checked && ws_cell_is_amount(at.cell);
}

// Between spaces, a number's sign may stand in the cell beside it, or beyond a currency, as in
// "- $ 5". Under names, "A-" before the number is a label, and "-" after it is an empty remark.
static bool would_lose_sign(const table_reader *self, const ws_text_row *row, place at) {
    const ws_table_layout *layout = &self->layout;
    if (self->sample.separator != ' ' || self->reading->column || at.cell.length == 0)
        return false;
    const size_t first = layout->first_column, end = first + layout->columns;
    const bool is_sign = ws_cell_is_sign(ws_last_word(at.cell, ",;|:="));
    if (at.column == first)
        return is_sign || (!layout->has_header && at.cell.chars[at.cell.length - 1] == '-');
    if (at.column == end + 1)
        return is_sign && !(layout->has_header && ws_span_is(at.cell, "-"));
    return is_sign && (at.column + 1 == first || at.column == end + 2) &&
           ws_cell_is_currency(ws_cell_at(row, at.column < first ? first - 1 : end));
}

// The layout was judged on a sample, in which a column of signs or units may not yet have changed.
static bool would_lose_change(const table_reader *self, place at) {
    const ws_table_layout *layout = &self->layout;
    const bool is_after = at.column == layout->first_column + layout->columns + 1;
    return (is_after || at.column == layout->first_column) &&
           ws_changes_sign_or_unit(layout->steady[is_after], at.cell);
}

// Among rows with commas, "2024-01-03;3,25" would give its decimals for its value.
static bool ends_in_whole_part(const table_reader *self, place at) {
    const char *mark = memchr(at.cell.chars, ';', at.cell.length);
    return mark && at.column == self->layout.first_column && !self->reading->column &&
           mark[1 + strspn(mark + 1, "-0123456789")] == ',';
}

// Returns the cell together with the one before it, if they read as one number with a padded group
// or a decimal comma, as "7 050" and "1 234,5" do. Otherwise the result is empty.
static ws_span grouped_number(const table_reader *self, const ws_text_row *row, place at) {
    if (row->cells.separator != ' ' || row->cells.is_separator_given || at.column == 1 ||
        strspn(at.cell.chars, "0123456789") != 3 ||
        (*at.cell.chars != '0' && at.cell.chars[3] != ',') ||
        !(is_wanted(self, at) || is_wanted(self, (place){.column = at.column - 1})))
        return (ws_span){"", 0};
    const ws_span both = {self->previous.chars,
                          (size_t)(at.cell.chars - self->previous.chars) + at.cell.length};
    return ws_cell_classify(both) == WS_CELL_NUMBER ? both : (ws_span){"", 0};
}

static void take_cell(void *context, const ws_text_row *row, ws_span cell) {
    table_reader *self = context;
    const place at = {cell, row->cells.line, row->width};
    if (at.column == 1)
        self->rejected.line = 0;
    if (row->cells.in_comment || self->rejected.line)
        return;
    const ws_span grouped = grouped_number(self, row, at);
    self->previous = cell;
    bool is_good = true;
    if (grouped.length)
        self->rejected =
            (place){grouped, at.line,
                    self->layout.first_column + 1 < at.column ? at.column - 1 : at.column};
    else if (self->array->data)
        is_good = !is_wanted(self, at) || cell.length == 0 || convert_cell(self, at);
    else if (is_wanted(self, at)) // an empty row's cells come here too, and must leave no trace
        is_good = cell.length > 0 && !ws_spaces_may_separate(row, cell) && check_cell(self, at);
    else
        is_good = !would_lose_number(self, at) && !would_lose_sign(self, row, at) &&
                  !would_lose_change(self, at) && !ends_in_whole_part(self, at);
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

// Notes the decimal mark that a cell shows, or only hints at: "12,50 €" and 1.234.567 do that, as
// do 31.01.2024 outside plain CSV, and between semicolons 1.1, which may number a section.
static void note_mark(ws_span cell, char separator, bool *is_hinted, bool *is_shown) {
    const ws_cell_kind kind = ws_cell_classify(cell);
    if (!ws_has_digit(cell) || (kind == WS_CELL_WORD && !ws_cell_is_amount(cell)))
        return;
    if (kind != WS_CELL_NUMBER) {
        const size_t start = strcspn(cell.chars, "0123456789");
        cell = (ws_span){cell.chars + start,
                         WS_MIN(strspn(cell.chars + start, "0123456789.,"), cell.length - start)};
    }
    is_hinted[WS_MARK_COMMA] |= separator != ',' && cell.length == strlen("31.01.2024") &&
                                cell.chars[2] == '.' && cell.chars[5] == '.';
    ws_numeral numeral;
    const bool point = ws_numeral_scan(cell, WS_MARK_POINT, &numeral);
    if (point == ws_numeral_scan(cell, WS_MARK_COMMA, &numeral))
        return;
    const ws_mark mark = point ? WS_MARK_POINT : WS_MARK_COMMA;
    const bool may_be_address = cell.length >= strlen("1.100.100.100");
    const bool may_be_section = point && separator == ';' && !strchr("0-", *cell.chars);
    is_hinted[mark] |= has_mark(cell, mark) || (has_mark(cell, !mark) && !may_be_address);
    is_shown[mark] |= kind == WS_CELL_NUMBER && has_mark(cell, mark) && !may_be_section;
}

// Chooses a mark for values such as 1.250, which are numbers with either. Other columns may hold
// lists, dates or addresses, so their mark settles nothing unless the separator suggests it too.
// Spreadsheets use semicolons because their decimal mark is the comma, but they keep the points of
// a column that they hold as text, so only plain CSV gets thousands this way.
static bool settle_ambiguous_mark(table_reader *self, ws_error *error) {
    const char separator = self->sample.separator;
    bool is_hinted[WS_MARK_COUNT] = {false}, is_shown[WS_MARK_COUNT] = {false};
    for (size_t i = 0; i < self->sample.count; i++) {
        ws_cursor cells = self->sample.rows[i].row.cells;
        for (ws_span cell; ws_sample_is_typical(&self->sample, i) && ws_next_cell(&cells, &cell);)
            note_mark(cell, separator, is_hinted, is_shown);
    }
    const ws_mark usual = separator == ';' ? WS_MARK_COMMA : WS_MARK_POINT;
    self->mark = usual;
    const bool makes_thousands = self->under[!usual].ambiguous.line > 0;
    if ((separator == ',' || (separator == ';' && !makes_thousands)) && is_shown[usual] &&
        !is_hinted[!usual])
        return true;
    const ws_mark mark = self->mark = self->under[usual].ambiguous.line ? usual : !usual;
    const mark_summary *found = &self->under[mark];
    const ws_span cell = found->ambiguous.cell;
    // Beside 950, 1.234 has the shape of a grouped integer, and 1.200 all the more. That is no
    // doubt in plain CSV, and only padding is in the other forms that NumPy writes.
    const bool is_numpy_form = separator == ' ' || self->sample.width == 1;
    const bool looks_grouped = found->has_integers &&
                               WS_MAX(found->most_positive, found->most_negative) < 10000 &&
                               (separator != ',' || cell.chars[cell.length] == '"') &&
                               (found->has_padding || !(is_numpy_form || is_shown[mark]));
    return (!looks_grouped && !is_hinted[!mark] && !self->under[!mark].ambiguous.line &&
            (mark == usual || (mark == WS_MARK_POINT && is_shown[mark]))) ||
           WS_REFUSE(error,
                     "%s could have decimals or thousands; say --decimal point or --decimal comma",
                     describe(found->ambiguous).text);
}

// Whether nothing shows that the line is one cell: no quotes, no name above it and no option.
static bool is_bare_line(const table_reader *self, place at) {
    const ws_sample *sample = &self->sample;
    return sample->width == 1 && !self->layout.data.is_separator_given &&
           !self->layout.has_header && at.cell.chars[at.cell.length] != '"';
}

static bool settle_mark(table_reader *self, ws_error *error) {
    const mark_summary *point = &self->under[WS_MARK_POINT], *comma = &self->under[WS_MARK_COMMA];
    self->mark = self->reading->mark;
    if (self->mark != WS_MARK_UNKNOWN)
        return true;
    if (point->invalid.line && comma->invalid.line)
        return WS_REFUSE(error,
                         "%s has a decimal comma, but %s a point; use one of them throughout",
                         describe(point->invalid).text, describe(comma->invalid).text);
    if (point->invalid.line && is_bare_line(self, point->invalid))
        return WS_REFUSE(error,
                         "%s could be two cells or have a decimal comma; correct it, or say "
                         "--decimal comma",
                         describe(point->invalid).text);
    if (point->invalid.line && !comma->has_fractions && self->sample.separator != ';')
        return WS_REFUSE(error,
                         "%s could be an address or have thousands; say --decimal comma for "
                         "thousands, or else leave that column out",
                         describe(point->invalid).text);
    self->mark = point->invalid.line ? WS_MARK_COMMA : WS_MARK_POINT;
    if (point->invalid.line || comma->invalid.line ||
        !(point->ambiguous.line || comma->ambiguous.line))
        return true;
    return settle_ambiguous_mark(self, error);
}

static ws_element narrowest_element(const mark_summary *found) {
    for (uint32_t size = 4; size <= 8 && !found->needs_floats; size += 4) {
        const uint64_t most = size == 4 ? UINT32_MAX : UINT64_MAX;
        if (found->most_negative <= most / 2 + 1 && found->most_positive <= most / 2)
            return (ws_element){WS_SIGNED, size};
        if (found->most_negative == 0 && found->most_positive <= most)
            return (ws_element){WS_UNSIGNED, size};
    }
    return (ws_element){WS_FLOAT, 8};
}

static ws_label remark_on(const table_reader *self) {
    ws_label remark = self->layout.remark;
    if (self->tally.first_line > 1)
        ws_label_add_item(&remark, ", ", "from line %zu", self->tally.first_line);
    else if (self->layout.has_labels)
        ws_label_add_item(&remark, ", ", "line 1 read as data");
    if (self->mark == WS_MARK_COMMA && self->under[self->mark].has_fractions)
        ws_label_add_item(&remark, ", ", "with decimal commas");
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

// Rows like 12,000.00 would each be cut in two.
static bool check_not_grouped(const table_reader *self, ws_error *error) {
    const ws_sample *sample = &self->sample;
    bool are_grouped = sample->separator == ',' && sample->width > 1 && !self->layout.has_header &&
                       !self->layout.data.is_separator_given;
    for (size_t i = 0; are_grouped && i < sample->count; i++) {
        const ws_span text = ws_row_text(&sample->rows[i].row);
        ws_numeral numeral;
        are_grouped =
            !ws_sample_is_typical(sample, i) ||
            (has_mark(text, WS_MARK_POINT) && ws_numeral_scan(text, WS_MARK_POINT, &numeral));
    }
    return !are_grouped ||
           WS_REFUSE(error,
                     "%s, could be several cells or have thousands; say --separator comma, or "
                     "--separator tab if each row is one number",
                     ws_row_describe(ws_sample_typical_row(sample)).text);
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
    *array = (ws_array){0};
    if (!check_is_dense(text, error) || !ws_sample_best(text, reading, &self.sample, error) ||
        !ws_table_layout_find(&self.sample, reading, &self.layout, error) ||
        !check_not_grouped(&self, error) || !check_rows(&self, error) || !settle_mark(&self, error))
        return false;
    array->element = narrowest_element(&self.under[self.mark]);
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
