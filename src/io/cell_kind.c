#include "io/cell_kind.h"

#include <ctype.h>

static const char currencies[] =
    "USD, EUR, GBP, CHF, JPY, CNY, INR, CAD, AUD, NZD, SEK, NOK, DKK, PLN, CZK, HUF, BRL, MXN, "
    "ZAR, "
    "KRW, HKD, SGD, kr, kr., Rs, Rs., Rp, RM, R, Fr., zł, Kč, Ft, lei, руб, руб.";

size_t ws_count_characters(ws_span text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += (text.chars[i] & 0xc0) != 0x80;
    return count;
}

ws_span ws_last_word(ws_span text, const char *stops) {
    ws_span last = {text.chars + text.length, 0};
    while (last.chars > text.chars && !strchr(stops, last.chars[-1]))
        last = (ws_span){last.chars - 1, last.length + 1};
    return last;
}

// A spreadsheet's errors, such as #DIV/0! and #WERT!, have other names in each language.
static bool is_error_code(ws_span cell) {
    if (cell.length < 4 || *cell.chars != '#' || !strchr("!?", cell.chars[cell.length - 1]))
        return false;
    return !memchr(cell.chars, ' ', cell.length) && !islower((unsigned char)cell.chars[1]);
}

static ws_span without_brackets(ws_span cell) {
    const size_t bracket = cell.length > 2 && strchr("([", *cell.chars);
    return (ws_span){cell.chars + bracket, cell.length - 2 * bracket};
}

static bool is_missing(ws_span cell) {
    static const char spellings[] = "NA, N/A, n.a., <NA>, NaT, null, \\N, none, nil, missing, "
                                    "undefined, #N/A, #NV, #N/D, #N/B, #Error, blank, empty, "
                                    "absent, unknown, pending, TBD, DNF, DSQ, ND, n.d., BDL, BLQ, "
                                    "OVLD";
    cell = without_brackets(cell); // as in (null) and [blank]
    return ws_span_is_one_of(cell, spellings) || is_error_code(cell) ||
           ws_starts_with(cell.chars, "#N/A ");
}

// Arabic, Persian, and the scripts from Devanagari to Sinhala, which have theirs at the same place.
static bool is_eastern_digit(const unsigned char *at) {
    return (at[0] == 0xd9 && at[1] >= 0xa0 && at[1] <= 0xa9) ||
           (at[0] == 0xdb && at[1] >= 0xb0 && at[1] <= 0xb9) ||
           (at[0] == 0xe0 && at[1] <= 0xb7 && at[1] % 2 == 1 && at[2] >= 0xa6 && at[2] <= 0xaf);
}

// "x1" and "2024 results" are names. "12a" and "2024-01-31" are not.
static bool is_word(ws_span cell) {
    size_t letters = 0, digits = 0;
    for (size_t i = 0; i < cell.length; i++) {
        const unsigned char character = (unsigned char)cell.chars[i];
        if (isdigit(character) || is_eastern_digit((const unsigned char *)cell.chars + i)) {
            digits++;
            continue;
        }
        // A UTF-8 character counts by its first byte, but not a sign or a full-width digit.
        letters +=
            isalpha(character) || (character > 0xc2 && character != 0xe2 && character != 0xef);
        if (letters >= (digits ? 4 : 1))
            return true;
    }
    return false;
}

ws_cell_kind ws_cell_classify(ws_span cell) {
    ws_numeral numeral;
    if (cell.length == 0)
        return WS_CELL_EMPTY;
    if (ws_numeral_scan(cell, WS_MARK_POINT, &numeral) ||
        ws_numeral_scan(cell, WS_MARK_COMMA, &numeral))
        return WS_CELL_NUMBER;
    if (is_missing(cell))
        return WS_CELL_MISSING;
    return is_word(cell) ? WS_CELL_WORD : WS_CELL_OTHER;
}

bool ws_cell_is_year(ws_span cell) {
    uint64_t year = 0;
    return ws_parse_count(cell.chars, cell.length, &year) && year >= 1900 && year <= 2100;
}

bool ws_cell_is_unit(ws_span cell) {
    return ws_span_is_one_of(
        without_brackets(cell),
        "k, m, b, bn, mn, thousand, million, billion, trillion, lakh, crore, cr, dr, "
        "mg, g, kg, t, lb, lbs, oz, mm, cm, km, mi, ft, ml, l, ns, us, µs, ms, s, sec, min, h, "
        "kb, mb, gb, tb, kib, mib, gib, tib, w, kw, mw, hz, khz, mhz, ghz, usd, eur, gbp, "
        "v, mv, ma, pa, hpa, kpa, bar, j, kwh, deg, °c, degc, seconds, volts, m/s, km/h, 1/s, "
        "rpm, ppm, ppb, ohm, kohm, mbar, psi, °f, degf, µm, nm, m/s2, m/s^2, m/s², %, °, %rh, db, "
        "dbm");
}

bool ws_cell_is_boolean(ws_span cell) {
    return ws_span_is_one_of(cell,
                             "true, false, yes, no, wahr, falsch, vrai, faux, verdadero, falso");
}

bool ws_cells_make_date(ws_span word, ws_span number) {
    return (number.length <= 2 || ws_cell_is_year(number)) &&
           ws_span_is_one_of(
               word, "jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec, q1, q2, q3, q4");
}

bool ws_is_name_of_labels(ws_span name) {
    return ws_span_is_one_of(
        ws_last_word(name, " _"),
        "note, notes, remark, remarks, comment, comments, description, status, result, name, "
        "label, item, product, category, class, group, type, kind, species, variety, grade, sex, "
        "gender, size, color, colour, state, country, continent, city, region, location, site, "
        "store, department, dept, team, role, title, user, customer, payee, id, tag, word, file, "
        "date, time, day, weekday, month, treatment, condition, method, model, level, sensor, "
        "host");
}

bool ws_cell_is_known_currency(ws_span cell) {
    const ws_span sign = ws_last_word(cell, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool is_in_currency_block = sign.length == 3 && ws_starts_with(sign.chars, "\xe2\x82") &&
                                      (unsigned char)sign.chars[2] >= 0xa0; // as € and ₹ are
    return is_in_currency_block || ws_span_is_one_of(sign, "$, £, ¥, ￥") ||
           ws_span_is_one_of(cell, currencies);
}

bool ws_cell_is_currency(ws_span cell) {
    return ws_cell_is_known_currency(cell) ||
           (cell.length == 3 && strspn(cell.chars, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") >= 3);
}

// No list has every currency, so after a minus any short word may be one.
static bool may_be_currency(ws_span cell) {
    return cell.length <= strlen("руб.") && strcspn(cell.chars, "0123456789->=") >= cell.length;
}

bool ws_cell_is_sign(ws_span cell) {
    // Accounts mark a loss with a bracket or a triangle, and laboratories mark a limit with <.
    static const char *const signs[] = {"(",      "<",      ">",      "≤",      "≥",      "▲",
                                        "△",      "▼",      "-",      "\u2010", "\u2011", "\u2012",
                                        "\u2013", "\u2014", "\u2015", "\u2212", "\ufe63", "\uff0d"};
    enum { FIRST_MINUS = 8 };
    // Every label between spaces comes here, and most start and end with a letter or a digit.
    if (cell.length == 0 || (isalnum((unsigned char)*cell.chars) &&
                             isalnum((unsigned char)cell.chars[cell.length - 1])))
        return false;
    for (size_t i = 0; i < WS_COUNT(signs); i++) {
        const size_t length = strlen(signs[i]);
        if (cell.length < length)
            continue;
        const ws_span after = {cell.chars + length, cell.length - length},
                      before = {cell.chars, after.length};
        if (!memcmp(cell.chars, signs[i], length) && (!after.length || ws_cell_is_currency(after) ||
                                                      (i >= FIRST_MINUS && may_be_currency(after))))
            return true;
        if (!memcmp(cell.chars + before.length, signs[i], length) && ws_cell_is_currency(before))
            return true;
    }
    const ws_span end = ws_last_word(cell, "-"); // as in "Rent-$", but not "BTC-USD"
    return end.length < cell.length && ws_cell_is_known_currency(end) &&
           !isalpha((unsigned char)end.chars[end.length - 1]);
}

// Takes off a currency's code, as in "CHF 5" and "5 EUR", or a short unit, as in "5 kg".
static ws_span without_unit(ws_span cell) {
    static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (cell.length > 4 && strspn(cell.chars, capitals) == 3 && cell.chars[3] == ' ')
        return (ws_span){cell.chars + 4, cell.length - 4};
    for (size_t length = 1; length <= 3 && length + 1 < cell.length; length++) {
        const char *unit = cell.chars + cell.length - length;
        if (unit[-1] == ' ' && (islower((unsigned char)*unit) || strspn(unit, capitals) >= 3))
            return (ws_span){cell.chars, cell.length - length - 1};
    }
    return cell;
}

static size_t leading(ws_span cell, const char *characters) {
    return WS_MIN(strspn(cell.chars, characters), cell.length);
}

// Finds numbers in spellings that the reader refuses. Dates such as 1/2/24 and 1/2024 are not
// among them.
static bool is_unreadable_number(ws_span cell) {
    const size_t first = 1 + strspn(cell.chars + 1, "0123456789.");
    const bool is_fortran = first + 4 == cell.length && strchr("+-", cell.chars[first]) &&
                            memchr(cell.chars, '.', first); // 1.0-100 has no room for an E
    const bool is_complex = strchr("ij", cell.chars[cell.length - 1]) != NULL;
    const bool is_indian = leading(cell, "0123456789,") == cell.length; // 1,23,456
    const size_t slash = leading(cell, "0123456789-+ ");
    const bool is_fraction =
        slash > 0 && slash + 1 < cell.length && cell.chars[slash] == '/' &&
        slash + 1 + strspn(cell.chars + slash + 1, "0123456789") >= cell.length &&
        !ws_cell_is_year((ws_span){cell.chars, slash}) &&
        !ws_cell_is_year((ws_span){cell.chars + slash + 1, cell.length - slash - 1});
    return is_fortran || is_complex || is_indian || is_fraction;
}

bool ws_cell_is_amount(ws_span cell) {
    static const char *const signs[] = {"(", ")", "$", "%", "€", "£", "¥", "₹", " ", "\u00a0"};
    cell = without_unit(cell);
    if (cell.length > 1 && strchr("+-", *cell.chars) && !isalnum((unsigned char)cell.chars[1]))
        cell = (ws_span){cell.chars + 1, cell.length - 1}; // as in -$5
    for (size_t i = 0; i < WS_COUNT(signs); i++) {
        const size_t length = strlen(signs[i]);
        if (cell.length > length && memcmp(cell.chars, signs[i], length) == 0)
            cell = (ws_span){cell.chars + length, cell.length - length};
        if (cell.length > length && !memcmp(cell.chars + cell.length - length, signs[i], length))
            cell.length -= length;
    }
    const ws_cell_kind kind = ws_cell_classify(cell);
    return kind == WS_CELL_NUMBER ||
           (kind == WS_CELL_OTHER && cell.length > 1 && is_unreadable_number(cell));
}

bool ws_has_figure(ws_span text) {
    const char *end = text.chars + text.length;
    for (const char *at = text.chars; (at += strcspn(at, "0123456789\r\n")) < end; at++) {
        if (!isdigit((unsigned char)*at))
            continue;
        const ws_span figure = {at, strspn(at, "0123456789")},
                      stem = ws_last_word((ws_span){text.chars, (size_t)(at - text.chars)}, " ");
        const unsigned char before = stem.length ? (unsigned char)at[-1] : ' ';
        const bool is_index = figure.length == 1 && (isalpha(before) || strchr("_^", before)) &&
                              !(stem.length > 1 && ws_cell_is_known_currency(stem));
        if (!is_index && !(ws_cell_is_year(figure) && strchr(" _(", before)))
            return true;
        at += figure.length - 1;
    }
    return false;
}

bool ws_cell_is_date_or_time(ws_span cell) {
    const size_t digits = leading(cell, "0123456789");
    if (digits == 0 || digits == cell.length || ws_cell_is_amount(cell))
        return false;
    const char mark = cell.chars[digits];
    size_t parts = 1;
    for (size_t i = 0; i < cell.length && cell.chars[i] != ' '; i++)
        parts += cell.chars[i] == mark;
    return mark == ':' || ws_cell_is_year(ws_last_word(cell, "-/. ")) ||
           (strchr("-/.Q", mark) && (parts == 3 || ws_cell_is_year((ws_span){cell.chars, digits})));
}

ws_label ws_cell_quote(ws_span cell) {
    enum { SHOWN = 40 };
    size_t length = 0;
    while (length < WS_MIN(cell.length, SHOWN) && !strchr("\r\n", cell.chars[length]))
        length++;
    ws_label quoted =
        ws_format("'%.*s%s'", (int)length, cell.chars, length < cell.length ? "…" : "");
    for (char *tab = strchr(quoted.text, '\t'); tab; tab = strchr(tab, '\t'))
        *tab = ' ';
    return quoted;
}
