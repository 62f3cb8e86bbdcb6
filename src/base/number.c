// Whole-number arithmetic, and numbers as people type and read them.
#include "base/core.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct cursor {
    const char *at, *end;
} cursor;

static bool take(cursor *text, char wanted) {
    const bool found = text->at < text->end && *text->at == wanted;
    text->at += found;
    return found;
}

// Appends digits to `value`, with single underscores between them. Returns how many digits it
// took, or 0 on failure.
static uint64_t take_digits(cursor *text, uint64_t *value) {
    uint64_t digits = 0;
    while (text->at < text->end && isdigit((unsigned char)*text->at)) {
        const uint64_t digit = (uint64_t)(*text->at++ - '0');
        if (*value > (UINT64_MAX - digit) / 10)
            return 0;
        *value = *value * 10 + digit;
        digits++;
        if (text->end - text->at > 1 && isdigit((unsigned char)text->at[1]))
            take(text, '_');
    }
    return digits;
}

static bool multiply_by_power(uint64_t *value, uint64_t base, uint64_t exponent) {
    if (exponent > 64)
        return false;
    for (; exponent > 0; exponent--) {
        if (base && *value > UINT64_MAX / base)
            return false;
        *value *= base;
    }
    return true;
}

bool ws_parse_count(const char *text, size_t length, uint64_t *count) {
    cursor rest = {text, text + length};
    uint64_t value = 0, exponent = 0, decimals = 0;
    if (!take_digits(&rest, &value))
        return false;
    if (take(&rest, '^')) {
        *count = 1;
        return take_digits(&rest, &exponent) && rest.at == rest.end &&
               multiply_by_power(count, value, exponent);
    }
    if (take(&rest, '.'))
        decimals = take_digits(&rest, &value);
    if (take(&rest, 'e') || take(&rest, 'E')) {
        take(&rest, '+');
        if (!take_digits(&rest, &exponent))
            return false;
    }
    *count = value;
    // Without an exponent 1.000 could be one or a thousand, so it is refused.
    return rest.at == rest.end && rest.at[-1] != '.' && decimals <= exponent &&
           multiply_by_power(count, 10, exponent - decimals);
}

ws_label ws_format_count(uint64_t count) {
    uint64_t unit = 1;
    while (count / unit >= 1000)
        unit *= 1000;
    ws_label label = ws_format("%" PRIu64, count / unit);
    for (unit /= 1000; unit > 0; unit /= 1000)
        ws_label_append(&label, ",%03" PRIu64, count / unit % 1000);
    return label;
}

ws_label ws_counted(uint64_t count, const char *one, const char *many) {
    return ws_format("%s %s", ws_format_count(count).text, count == 1 ? one : many);
}

ws_label ws_format_figure(double value) {
    int decimals = 0;
    double bound = 99.95;
    while (value > 0 && value < bound && decimals < 6) {
        decimals++;
        bound /= 10;
    }
    return ws_format("%.*f", decimals, value);
}

// Divides `value` by `step` until it is short, but at most `most` times, and returns how often.
static size_t scale_down(double *value, double step, size_t most) {
    size_t times = 0;
    for (; *value >= 999.5 && times < most; times++)
        *value /= step;
    return times;
}

ws_label ws_format_seconds(double seconds) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    double value = seconds * 1e9;
    const size_t unit = scale_down(&value, 1000, WS_COUNT(units) - 1);
    return ws_format("%s %s", ws_format_figure(value).text, units[unit]);
}

ws_label ws_format_bytes(double bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    const size_t unit = scale_down(&bytes, 1024, WS_COUNT(units) - 1);
    return ws_format("%.*g %s", bytes < 999.5 ? 3 : 9, bytes, units[unit]);
}

ws_label ws_format_rate(double rate, const char *things) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    const size_t prefix = scale_down(&rate, 1000, WS_COUNT(prefixes) - 1);
    // A prefix joins a unit's symbol, as in GB, but stands apart from a word.
    const bool is_apart = prefix > 0 && !isupper((unsigned char)things[0]);
    return ws_format("%s %s%s%s/s", ws_format_figure(rate).text, prefixes[prefix],
                     is_apart ? " " : "", things);
}
