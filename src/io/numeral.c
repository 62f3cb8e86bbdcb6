// A number of a text table, in its many spellings.
#include "io/reading.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

const char *const ws_mark_names[] = {"point", "comma", NULL};

// Copies a cell to a numeral's text, piece by piece.
typedef struct scanner {
    const char *at, *end;
    char *to;
} scanner;

static bool take(scanner *scan, const char *wanted) {
    const char *at = scan->at;
    for (; *wanted; wanted++, at++)
        if (at == scan->end || *at != *wanted)
            return false;
    scan->at = at;
    return true;
}

static size_t copy_digits(scanner *scan) {
    size_t count = 0;
    for (; scan->at < scan->end && *scan->at >= '0' && *scan->at <= '9'; count++)
        *scan->to++ = *scan->at++;
    return count;
}

static void copy_sign(scanner *scan) {
    if (take(scan, "-") || take(scan, "\u2212"))
        *scan->to++ = '-';
    else
        take(scan, "+");
}

static bool take_group_mark(scanner *scan, ws_mark mark) {
    static const char *const others[] = {" ", "'", "\u2019", "\u00a0", "\u2009", "\u202f"};
    bool found = take(scan, mark == WS_MARK_POINT ? "," : ".");
    for (size_t i = 0; !found && i < WS_COUNT(others); i++)
        found = take(scan, others[i]);
    return found;
}

// Fortran writes a D, but only with a decimal mark before it or a sign after it. 12D3 is a code.
static bool copy_exponent(scanner *scan, bool has_mark) {
    const char letter = *scan->at++;
    const bool has_sign = scan->at < scan->end && strchr("+-", *scan->at);
    if (!strchr(has_mark || has_sign ? "eEdD" : "eE", letter))
        return false;
    *scan->to++ = 'e';
    copy_sign(scan);
    return copy_digits(scan) > 0;
}

static bool copy_name(scanner *scan) {
    // AIX prints NaNQ and NaNS, and Windows' C library the last four.
    static const char *const names[][2] = {
        {"nan", "nan"},     {"inf", "inf"},     {"infinity", "inf"}, {"\u221e", "inf"},
        {"nanq", "nan"},    {"nans", "nan"},    {"1.#INF", "inf"},   {"1.#IND", "nan"},
        {"1.#QNAN", "nan"}, {"nan(ind)", "nan"}};
    const ws_span rest = {scan->at, (size_t)(scan->end - scan->at)};
    if (rest.length < 3 || (isdigit((unsigned char)rest.chars[0]) && rest.chars[2] != '#'))
        return false;
    for (size_t i = 0; i < WS_COUNT(names); i++) {
        if (ws_span_is(rest, names[i][0])) {
            memcpy(scan->to, names[i][1], sizeof "nan");
            return true;
        }
    }
    return false;
}

bool ws_numeral_scan(ws_span cell, ws_mark mark, ws_numeral *numeral) {
    scanner scan = {cell.chars, cell.chars + cell.length, numeral->text};
    numeral->is_whole = false;
    if (cell.length + sizeof "nan" > sizeof numeral->text)
        return false;
    copy_sign(&scan);
    if (copy_name(&scan))
        return true;
    const char *first = scan.at;
    size_t digits = copy_digits(&scan);
    bool is_grouped = false;
    for (; digits >= 1 && digits <= 3 && *first != '0' && take_group_mark(&scan, mark);
         is_grouped = true)
        if (copy_digits(&scan) != 3)
            return false;
    numeral->is_whole = scan.at == scan.end;
    const bool has_mark = take(&scan, mark == WS_MARK_POINT ? "." : ",");
    if (has_mark) {
        *scan.to++ = '.';
        const size_t decimals = copy_digits(&scan);
        if (mark == WS_MARK_COMMA && decimals == 0) // "1," is part of a list
            return false;
        digits += decimals;
    }
    if (digits == 0 || (scan.at < scan.end && (is_grouped || !copy_exponent(&scan, has_mark))))
        return false;
    *scan.to = '\0';
    return scan.at == scan.end;
}

bool ws_numeral_to_double(const ws_numeral *numeral, double *value) {
    const char *text = numeral->text, *significant = text + strspn(text, "-0.");
    *value = strtod(text, NULL);
    if (!isdigit((unsigned char)*significant)) // zero, nan or inf
        return true;
    if (*value == 0 || isinf(*value))
        return false;
    if (!numeral->is_whole || fabs(*value) < 0x1p53)
        return true;
    char digits[DBL_MAX_10_EXP + 2];
    snprintf(digits, sizeof digits, "%.0f", fabs(*value));
    return strcmp(digits, significant) == 0;
}

bool ws_numeral_to_integer(const ws_numeral *numeral, ws_exact_value *value) {
    if (!numeral->is_whole)
        return false;
    const bool is_negative = numeral->text[0] == '-';
    errno = 0;
    *value =
        ws_exact_value_of_integer(is_negative, strtoull(numeral->text + is_negative, NULL, 10));
    return errno == 0;
}
