#include "io/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static bool starts_with(const ws_text *bytes, const char *mark, size_t length) {
    return bytes->length >= length && memcmp(bytes->chars, mark, length) == 0;
}

static bool is_utf8(const char *text) {
    while (*text) {
        const char *start = text;
        if ((unsigned char)*text < 0x80)
            text++;
        else if (ws_utf8_next(&text) && text == start + 1)
            return false;
    }
    return true;
}

// NULL for UTF-8. Other 8-bit encodings have Latin-1's digits, and Windows' Western one its
// letters.
static const char *encoding_of(const ws_text *bytes) {
    if (starts_with(bytes, "\xff\xfe\0\0", 4) || starts_with(bytes, "\0\0\xfe\xff", 4))
        return "UTF-32";
    if (starts_with(bytes, "\xff\xfe", 2) || starts_with(bytes, "\xfe\xff", 2))
        return "UTF-16";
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
        has_more = iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno == E2BIG;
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
    return (is_whole && strlen(bytes->chars) == bytes->length) ||
           WS_FAIL(error, WS_ERROR_FILE,
                   "it is neither .npy nor undamaged text; save it as CSV, or with numpy.save");
}
