// Options that take a list: sizes and methods.
#include "app/options.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

static ws_span trimmed(const char *text, size_t length) {
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    for (; length > 0 && isspace((unsigned char)*text); length--)
        text++;
    return (ws_span){text, length};
}

static bool parse_size(ws_span item, ws_size *size) {
    uint64_t extents[3];
    size_t rank = 0, start = 0;
    for (size_t i = 0; i <= item.length; i++) {
        if (i < item.length && tolower((unsigned char)item.chars[i]) != 'x')
            continue;
        if (rank == 3 || !ws_parse_count(item.chars + start, i - start, &extents[rank++]))
            return false;
        start = i + 1;
    }
    if (rank == 1)
        *size = (ws_size){.count = extents[0]};
    else if (rank == 3)
        *size = (ws_size){.m = extents[0], .k = extents[1], .n = extents[2]};
    return rank == 1 || (rank == 3 && size->m && size->k && size->n);
}

static bool add_size(ws_sweep *sweep, ws_size size, ws_error *error) {
    for (size_t i = 0; i < sweep->count; i++)
        if (memcmp(&sweep->items[i], &size, sizeof size) == 0)
            return true; // two rows of a report must not share a name
    if (sweep->count == WS_MAX_SWEEP)
        return WS_FAIL(error, WS_ERROR_ARGUMENT, "a list has at most %d sizes", WS_MAX_SWEEP);
    sweep->items[sweep->count++] = size;
    return true;
}

static bool add_range(ws_sweep *sweep, ws_span item, size_t dots, ws_error *error) {
    uint64_t from = 0, to = 0;
    if (!ws_parse_count(item.chars, dots, &from) ||
        !ws_parse_count(item.chars + dots + 2, item.length - dots - 2, &to) || from < 1 ||
        from > to)
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "'%.*s' is not a sweep from 1 or more upwards, such as 2^10..2^24",
                       (int)item.length, item.chars);
    for (; add_size(sweep, (ws_size){.count = from}, error); from *= 2)
        if (from > to / 2)
            return true;
    return false;
}

static bool add_item(ws_sweep *sweep, ws_span item, ws_error *error) {
    for (size_t i = 0; i + 1 < item.length; i++)
        if (item.chars[i] == '.' && item.chars[i + 1] == '.')
            return add_range(sweep, item, i, error);
    if (item.length > 1 && item.chars[0] == '0' && isdigit((unsigned char)item.chars[1]))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "commas separate sizes, and '%.*s' is none; write a million as 1_000_000",
                       (int)item.length, item.chars);
    ws_size size;
    if (!parse_size(item, &size))
        return WS_FAIL(error, WS_ERROR_ARGUMENT,
                       "'%.*s' is not a whole number such as 1000000, 1e8 or 2^24, nor a shape "
                       "such as 1024x512x768",
                       (int)item.length, item.chars);
    return add_size(sweep, size, error);
}

bool ws_parse_sweep(const char *text, ws_sweep *sweep, ws_error *error) {
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        if (!add_item(sweep, trimmed(text, length), error))
            return false;
        text += length;
        if (!*text)
            return true;
    }
}

bool ws_parse_methods(const char *text, ws_request *request, ws_error *error) {
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        const ws_span name = trimmed(text, length);
        if (request->method_count == WS_COUNT(request->methods))
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "there are not that many methods; see --list");
        char *slot = request->methods[request->method_count];
        snprintf(slot, sizeof request->methods[0], "%.*s", (int)name.length, name.chars);
        size_t first = 0;
        while (strcmp(request->methods[first], slot) != 0)
            first++;
        request->method_count += first == request->method_count;
        text += length;
        if (!*text)
            return true;
    }
}
