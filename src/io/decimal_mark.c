#include "io/decimal_mark.h"

static bool has_mark(ws_span cell, ws_mark mark) {
    return memchr(cell.chars, mark == WS_MARK_POINT ? '.' : ',', cell.length) != NULL;
}

static void note_number(ws_mark_summary *found, const ws_numeral *numeral) {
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

bool ws_mark_note(ws_mark_evidence *self, ws_cell_place at) {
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
        self->under[mark].has_thousands |= is_marked && fits[mark] && has_mark(at.cell, !mark);
    }
    for (ws_mark mark = 0; is_marked && mark < WS_MARK_COUNT; mark++)
        self->under[mark].has_sure_thousands |=
            fits[mark] && has_mark(at.cell, !mark) &&
            (!fits[!mark] || (mark == WS_MARK_POINT && at.cell.chars[at.cell.length] == '"'));
    if (is_marked && fits[WS_MARK_POINT] && fits[WS_MARK_COMMA]) {
        ws_mark_summary *found = &self->under[has_mark(at.cell, WS_MARK_COMMA)];
        found->ambiguous = found->ambiguous.line ? found->ambiguous : at;
        found->has_padding |= at.cell.chars[at.cell.length - 1] == '0';
    }
    const ws_mark asked = self->asked;
    return asked == WS_MARK_UNKNOWN ? fits[WS_MARK_POINT] || fits[WS_MARK_COMMA] : fits[asked];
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
static bool settle_ambiguous_mark(ws_mark_evidence *self, ws_error *error) {
    const char separator = self->sample->separator;
    bool is_hinted[WS_MARK_COUNT] = {false}, is_shown[WS_MARK_COUNT] = {false};
    for (size_t i = 0; i < self->sample->count; i++) {
        ws_cursor cells = self->sample->rows[i].row.cells;
        for (ws_span cell; ws_sample_is_typical(self->sample, i) && ws_next_cell(&cells, &cell);)
            note_mark(cell, separator, is_hinted, is_shown);
    }
    const ws_mark usual = separator == ';' ? WS_MARK_COMMA : WS_MARK_POINT;
    self->mark = usual;
    const bool makes_thousands = self->under[!usual].ambiguous.line > 0;
    if ((separator == ',' || (separator == ';' && !makes_thousands)) && is_shown[usual] &&
        !is_hinted[!usual])
        return true;
    const ws_mark mark = self->mark = self->under[usual].ambiguous.line ? usual : !usual;
    const ws_mark_summary *found = &self->under[mark];
    const ws_span cell = found->ambiguous.cell;
    // Beside 950, 1.234 has the shape of a grouped integer, and 1.200 all the more. That is no
    // doubt in plain CSV, and only padding is in the other forms that NumPy writes.
    const bool is_numpy_form = separator == ' ' || self->sample->width == 1;
    const bool looks_grouped = found->has_integers &&
                               WS_MAX(found->most_positive, found->most_negative) < 10000 &&
                               (separator != ',' || cell.chars[cell.length] == '"') &&
                               (found->has_padding || !(is_numpy_form || is_shown[mark]));
    return (!looks_grouped && !is_hinted[!mark] && !self->under[!mark].ambiguous.line &&
            (mark == usual || (mark == WS_MARK_POINT && is_shown[mark]))) ||
           WS_REFUSE(error,
                     "%s could have decimals or thousands; say --decimal point or --decimal comma",
                     ws_place_describe(found->ambiguous).text);
}

// Whether nothing shows that the line is one cell: no quotes, no name above it and no option.
static bool is_bare_line(const ws_mark_evidence *self, ws_cell_place at) {
    const ws_sample *sample = self->sample;
    return sample->width == 1 && !self->layout->data.is_separator_given &&
           !self->layout->has_header && at.cell.chars[at.cell.length] != '"';
}

bool ws_mark_settle(ws_mark_evidence *self, ws_error *error) {
    const ws_mark_summary *point = &self->under[WS_MARK_POINT],
                          *comma = &self->under[WS_MARK_COMMA];
    self->mark = self->asked;
    if (self->mark != WS_MARK_UNKNOWN)
        return true;
    if (point->invalid.line && comma->invalid.line)
        return WS_REFUSE(
            error, "%s has a decimal comma, but %s a point; use one of them throughout",
            ws_place_describe(point->invalid).text, ws_place_describe(comma->invalid).text);
    if (point->invalid.line && is_bare_line(self, point->invalid))
        return WS_REFUSE(error,
                         "%s could be two cells or have a decimal comma; correct it, or say "
                         "--decimal comma",
                         ws_place_describe(point->invalid).text);
    if (point->invalid.line && !comma->has_fractions && self->sample->separator != ';')
        return WS_REFUSE(error,
                         "%s could be an address or have thousands; say --decimal comma for "
                         "thousands, or else leave that column out",
                         ws_place_describe(point->invalid).text);
    self->mark = point->invalid.line ? WS_MARK_COMMA : WS_MARK_POINT;
    // A cell that is typed with the other mark must not turn any decimals into thousands.
    const ws_mark_summary *other = &self->under[!self->mark];
    if (other->invalid.line && other->ambiguous.line && !self->under[self->mark].has_sure_thousands)
        return WS_REFUSE(
            error, "%s could have decimals or thousands; say --decimal point or --decimal comma",
            ws_place_describe(other->ambiguous).text);
    if (point->invalid.line || comma->invalid.line ||
        !(point->ambiguous.line || comma->ambiguous.line))
        return true;
    return settle_ambiguous_mark(self, error);
}

ws_element ws_mark_narrowest_element(const ws_mark_evidence *self) {
    const ws_mark_summary *found = &self->under[self->mark];
    for (uint32_t size = 4; size <= 8 && !found->needs_floats; size += 4) {
        const uint64_t most = size == 4 ? UINT32_MAX : UINT64_MAX;
        if (found->most_negative <= most / 2 + 1 && found->most_positive <= most / 2)
            return (ws_element){WS_SIGNED, size};
        if (found->most_negative == 0 && found->most_positive <= most)
            return (ws_element){WS_UNSIGNED, size};
    }
    return (ws_element){WS_FLOAT, 8};
}
