#include "io/npy.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, MAX_HEADER = 1 << 12, HEADER_ALIGNMENT = 64 };

typedef struct layout {
    bool big_endian, fortran_order;
} layout;

bool ws_npy_recognise(const char *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

// The header is a Python dictionary. Returns the text of a key's value onwards, or "".
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_element(const char *text, ws_element *element, layout *order, ws_error *error) {
    const size_t length = strcspn(text, "'\"");
    if (length == 3 && strchr("<>|=", text[0]) && strchr("iuf", text[1]) &&
        strchr(text[1] == 'f' ? "248" : "1248", text[2])) {
        *element = (ws_element){(ws_element_kind)text[1], (uint32_t)(text[2] - '0')};
        order->big_endian = text[0] == '>';
        return true;
    }
    return WS_FAIL(error, WS_ERROR_FILE,
                   "its dtype is %.*s, not an 8- to 64-bit integer or a 16- to 64-bit float; "
                   "convert it with astype()",
                   *text == '[' ? 10 : (int)WS_MIN(length, 16), *text == '[' ? "structured" : text);
}

static bool parse_shape(const char *text, ws_array *array, ws_error *error) {
    uint64_t extents[2] = {1, 1};
    size_t rank = 0;
    bool valid = *text == '(';
    for (text += valid; valid && *(text += strspn(text, ", L")) != ')'; rank++) {
        if (rank == 2 && isdigit((unsigned char)*text))
            return WS_FAIL(error, WS_ERROR_FILE,
                           "it has more than two dimensions; reshape it to a vector or a matrix");
        const size_t digits = strspn(text, "0123456789");
        valid = rank < 2 && ws_parse_count(text, digits, &extents[rank]);
        text += digits;
    }
    array->is_matrix = rank == 2;
    array->rows = extents[0];
    array->columns = extents[1];
    return valid || WS_FAIL(error, WS_ERROR_FILE, "its header has no valid shape");
}

// Returns the size of everything before the data, or 0.
static size_t parse_header(const unsigned char *bytes, size_t size, ws_array *array, layout *order,
                           ws_error *error) {
    const unsigned version = size > MAGIC_SIZE ? bytes[MAGIC_SIZE] : 1;
    const size_t start = MAGIC_SIZE + 2 + (version == 1 ? 2 : 4);
    if (version < 1 || version > 3)
        return WS_FAIL(error, WS_ERROR_FILE, "it is .npy version %u, and 1 to 3 are known",
                       version);
    uint32_t length = 0;
    if (size >= start)
        memcpy(&length, bytes + MAGIC_SIZE + 2, start - MAGIC_SIZE - 2);
    if (size < start || length > size - start)
        return WS_FAIL(error, WS_ERROR_FILE, "it ends inside its header; was it copied whole?");

    char header[MAX_HEADER] = "";
    memcpy(header, bytes + start, WS_MIN(length, MAX_HEADER - 1));
    const char *fortran = value_of(header, "fortran_order");
    order->fortran_order = strncmp(fortran, "True", 4) == 0;
    if (!*value_of(header, "descr") || (!order->fortran_order && strncmp(fortran, "False", 5) != 0))
        return WS_FAIL(error, WS_ERROR_FILE, "its header is not one that NumPy writes");
    return parse_element(value_of(header, "descr"), &array->element, order, error) &&
                   parse_shape(value_of(header, "shape"), array, error)
               ? start + length
               : 0;
}

static void copy_elements(const char *data, layout order, ws_array *array) {
    const size_t size = array->element.size, count = ws_array_count(array);
    char *to = array->data;
    if (!order.big_endian && !order.fortran_order) {
        memcpy(to, data, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t source =
            order.fortran_order ? i % array->columns * array->rows + i / array->columns : i;
        for (size_t byte = 0; byte < size; byte++)
            *to++ = data[source * size + (order.big_endian ? size - 1 - byte : byte)];
    }
}

bool ws_npy_parse(const char *bytes, size_t size, ws_array *array, ws_error *error) {
    *array = (ws_array){0};
    layout order = {0};
    if (!ws_npy_recognise(bytes, size))
        return WS_FAIL(error, WS_ERROR_FILE, "it is not a .npy file; write it with numpy.save");
    const size_t start = parse_header((const unsigned char *)bytes, size, array, &order, error);
    if (!start)
        return false;
    const double claimed = (double)array->rows * (double)array->columns * array->element.size;
    if (claimed > (double)(size - start))
        return WS_FAIL(
            error, WS_ERROR_FILE,
            "its header claims %.0f bytes of data, but it holds %zu; was it copied whole?", claimed,
            size - start);
    if (claimed < (double)(size - start))
        return WS_FAIL(error, WS_ERROR_FILE,
                       "more data follows its array; save one array per file");
    if (!ws_array_allocate(array, error))
        return false;
    copy_elements(bytes + start, order, array);
    return true;
}

void ws_npy_write(const ws_array *array, FILE *stream) {
    const ws_label shape = array->is_matrix ? ws_format("%zu, %zu", array->rows, array->columns)
                                            : ws_format("%zu,", array->rows);
    ws_label dtype = ws_format("'<%c%u'", (char)array->element.kind, array->element.size);
    if (array->positions)
        dtype = ws_format("[('key', %s), ('position', '<u4')]", dtype.text);
    const ws_label header =
        ws_format("{'descr': %s, 'fortran_order': False, 'shape': (%s), }", dtype.text, shape.text);
    const size_t start = MAGIC_SIZE + 4;
    const size_t length = ws_round_up(start + strlen(header.text) + 1, HEADER_ALIGNMENT) - start;
    const unsigned char version_and_length[] = {1, 0, (unsigned char)length,
                                                (unsigned char)(length >> 8)};
    fputs(magic, stream);
    fwrite(version_and_length, 1, sizeof version_and_length, stream);
    fprintf(stream, "%-*s\n", (int)length - 1, header.text);
    if (!array->positions)
        fwrite(array->data, array->element.size, ws_array_count(array), stream);
    for (size_t i = 0; array->positions && i < array->rows; i++) {
        fwrite((const char *)array->data + i * array->element.size, array->element.size, 1, stream);
        fwrite(&array->positions[i], sizeof array->positions[i], 1, stream);
    }
}
