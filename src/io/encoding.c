// iconv does the converting, but the encoding is recognised here. The detectors of ICU, uchardet,
// enca and libmagic each fail on some plain tables: they miss UTF-16 without a byte-order mark, or
// find too few letters among the digits to tell Latin-1 or UTF-8 from other encodings.
#include "io/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static bool starts_with(const ws_text *bytes, const char *mark, size_t length) {
    return bytes->length >= length && memcmp(bytes->chars, mark, length) == 0;
}

static bool is_utf8(const char *text) {
    while (*text) {
        if ((unsigned char)*text < 0x80) { // by far the commonest case, so it is spared the call
            text++;
            continue;
        }
        const char *start = text;
        ws_utf8_next(&text);
        if (text == start + 1) // only a bad byte is taken alone
            return false;
    }
    return true;
}

// NULL for UTF-8. Any other 8-bit text is read as Latin-1, which gets the digits of every such
// encoding right, and the usual letters of Windows-1252.
static const char *encoding_of(const ws_text *bytes) {
    if (starts_with(bytes, "\xff\xfe\0\0", 4) || starts_with(bytes, "\0\0\xfe\xff", 4))
        return "UTF-32";
    if (starts_with(bytes, "\xff\xfe", 2) || starts_with(bytes, "\xfe\xff", 2))
        return "UTF-16";
    // In UTF-16, one of the two bytes of an ASCII character is zero.
    if (bytes->length >= 2 && !bytes->chars[0] != !bytes->chars[1])
        return bytes->chars[0] ? "UTF-16LE" : "UTF-16BE";
    return starts_with(bytes, "\ufeff", 3) || is_utf8(bytes->chars) ? NULL : "ISO-8859-1";
}

static bool convert(const char *encoding, const ws_text *bytes, ws_text *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *from = bytes->chars;
    size_t left = bytes->length;
    bool has_more = true;
    while (has_more) {
        char block[1 << 14], *to = block;
        size_t room = sizeof block;
        const size_t result = iconv(converter, &from, &left, &to, &room);
        has_more = result == (size_t)-1 && errno == E2BIG;
        ws_text_append(text, block, sizeof block - room);
    }
    iconv_close(converter);
    return left == 0;
}

bool ws_decode_text(ws_text *bytes, ws_error *error) {
    const char *encoding = encoding_of(bytes);
    bool is_whole = true;
    if (encoding) {
        ws_text text = {0};
        is_whole = convert(encoding, bytes, &text);
        ws_text_free(bytes);
        *bytes = text;
    }
    if (bytes->failed)
        return WS_FAIL(error, WS_ERROR_LIMIT, "it does not fit in memory");
    if (!is_whole || strlen(bytes->chars) != bytes->length)
        return WS_FAIL(error, WS_ERROR_FILE,
                       "it is neither .npy nor undamaged text; save it as CSV, or with numpy.save");
    return true;
}
