#include "io/npy.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, MAX_HEADER = 1 << 14, HEADER_ALIGNMENT = 64 };

// Where the wanted elements lie.
typedef struct layout {
    ws_array shape; // without data
    bool big_endian;
    size_t data_start;
    double data_size;                     // which the header may claim to be anything
    size_t offset, row_step, column_step; // in bytes
} layout;

bool ws_npy_recognise(const char *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

// The header is a Python dictionary. Returns the text of a key's value onwards, or "".
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_element(const char *text, layout *found, ws_error *error) {
    const size_t length = strcspn(text, "'\"");
    if (length == 3 && strchr("<>|=", text[0]) && strchr("iuf", text[1]) &&
        strchr(text[1] == 'f' ? "248" : "1248", text[2])) {
        found->shape.element = (ws_element){(ws_element_kind)text[1], (uint32_t)(text[2] - '0')};
        found->big_endian = text[0] == '>';
        return true;
    }
    return WS_FAIL(error, WS_ERROR_FILE,
                   "its dtype is %.*s, not an 8- to 64-bit integer or a 16- to 64-bit float; "
                   "convert it with astype()",
                   (int)WS_MIN(length, 16), text);
}

// In bytes, for any type with a fixed size: '<f4', '|b1', '<U5', '<M8[ns]'. Otherwise 0.
static size_t size_of_type(const char *type) {
    uint64_t count = 0;
    if (strlen(type) < 3 || !ws_parse_count(type + 2, strspn(type + 2, "0123456789"), &count) ||
        count > 1 << 24)
        return 0;
    return type[1] == 'U' ? 4 * count : count;
}

// "[('key', '<f4'), ('position', '<u4')]". Returns the size of a record, or 0.
static size_t parse_fields(const char *text, const ws_reading *reading, layout *found,
                           ws_error *error) {
    ws_label names = {""}, chosen = {""};
    const uint64_t wanted = ws_reading_column_number(reading);
    size_t size = 0;
    for (uint64_t number = 1; *(text += strspn(text, "[, ")) != ']'; number++) {
        char name[64], type[16];
        int length = 0;
        if (sscanf(text, "('%63[^']', '%15[^']')%n", name, type, &length) != 2 || length == 0 ||
            !size_of_type(type))
            return WS_FAIL(error, WS_ERROR_FILE,
                           "its records are nested or padded, or hold objects; save one field");
        if (number == wanted ||
            (!*chosen.text && reading->column && strcmp(name, reading->column) == 0)) {
            chosen = ws_format("%s", type);
            found->offset = size;
        }
        ws_label_append(&names, "%s%s", size ? ", " : "", name);
        size += size_of_type(type);
        text += length;
    }
    if (!*chosen.text)
        return WS_FAIL(error, WS_ERROR_FILE,
                       "it holds records; sort one of their fields with --column: %s", names.text);
    return parse_element(chosen.text, found, error) ? size : 0;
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
static size_t copy_header(const unsigned char *bytes, size_t size, char header[MAX_HEADER],
                          ws_error *error) {
    const unsigned version = size > MAGIC_SIZE ? bytes[MAGIC_SIZE] : 1;
    const size_t start = MAGIC_SIZE + 2 + (version == 1 ? 2 : 4);
    if (version < 1 || version > 3)
        return WS_FAIL(error, WS_ERROR_FILE, "it is .npy version %u, and 1 to 3 are known",
                       version);
    uint32_t length = 0;
    if (size >= start)
        memcpy(&length, bytes + MAGIC_SIZE + 2, start - MAGIC_SIZE - 2);
    if (length >= MAX_HEADER)
        return WS_FAIL(error, WS_ERROR_FILE, "its header claims %u bytes, and the limit is %d",
                       length, MAX_HEADER - 1);
    if (size < start || length > size - start)
        return WS_FAIL(error, WS_ERROR_FILE, "it ends inside its header; was it copied whole?");
    memcpy(header, bytes + start, length);
    header[length] = '\0';
    return start + length;
}

static bool narrow_to_column(const ws_reading *reading, layout *found, ws_error *error) {
    const uint64_t number = ws_reading_column_number(reading);
    if (number < 1 || number > found->shape.columns)
        return WS_FAIL(error, WS_ERROR_FILE, "it has no column '%s'; its columns are 1 to %zu",
                       reading->column, found->shape.columns);
    found->offset = (number - 1) * found->column_step;
    found->shape.columns = 1;
    return true;
}

static bool parse_header(const char *header, const ws_reading *reading, layout *found,
                         ws_error *error) {
    const char *type = value_of(header, "'descr'"), *order = value_of(header, "'fortran_order'");
    const bool by_columns = strncmp(order, "True", 4) == 0, has_records = *type == '[';
    ws_array *shape = &found->shape;
    if (!*type || (!by_columns && strncmp(order, "False", 5) != 0))
        return WS_FAIL(error, WS_ERROR_FILE, "its header is not one that NumPy writes");
    size_t size = 0;
    if (has_records)
        size = parse_fields(type, reading, found, error);
    else if (parse_element(type, found, error))
        size = shape->element.size;
    // Keys come in alphabetical order, so this passes over a field that is called "shape".
    if (!size || !parse_shape(value_of(has_records ? order : header, "'shape'"), shape, error))
        return false;
    found->data_size = (double)shape->rows * (double)shape->columns * (double)size;
    found->row_step = by_columns ? size : size * shape->columns;
    found->column_step = by_columns ? size * shape->rows : size;
    return !reading->column || has_records || narrow_to_column(reading, found, error);
}

static bool find_layout(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                        layout *found, ws_error *error) {
    char header[MAX_HEADER];
    if (!ws_npy_recognise(bytes, known))
        return WS_FAIL(error, WS_ERROR_FILE, "it is not a .npy file; write it with numpy.save");
    *found =
        (layout){.data_start = copy_header((const unsigned char *)bytes, known, header, error)};
    if (!found->data_start || !parse_header(header, reading, found, error))
        return false;
    const double held = (double)size - (double)found->data_start;
    if (size && found->data_size > held)
        return WS_FAIL(
            error, WS_ERROR_FILE,
            "its header claims %.0f bytes of data, but it holds %.0f; was it copied whole?",
            found->data_size, held);
    if (size && found->data_size < held)
        return WS_FAIL(error, WS_ERROR_FILE,
                       "more data follows its array; save one array per file");
    return ws_reading_check_count(reading, (double)found->shape.rows * (double)found->shape.columns,
                                  error);
}

bool ws_npy_check(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                  ws_error *error) {
    layout found;
    return find_layout(bytes, known, size, reading, &found, error);
}

static void copy_elements(const char *data, const layout *found, ws_array *array) {
    const size_t size = array->element.size, count = ws_array_count(array);
    char *to = array->data;
    if (count > 0 && !found->big_endian && found->column_step == size &&
        found->row_step == size * array->columns) {
        memcpy(to, data + found->offset, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const char *from = data + found->offset + i / array->columns * found->row_step +
                           i % array->columns * found->column_step;
        for (size_t byte = 0; byte < size; byte++)
            *to++ = from[found->big_endian ? size - 1 - byte : byte];
    }
}

bool ws_npy_parse(const char *bytes, size_t size, const ws_reading *reading, ws_array *array,
                  ws_error *error) {
    layout found;
    *array = (ws_array){0};
    if (!find_layout(bytes, size, size, reading, &found, error))
        return false;
    *array = found.shape;
    if (!ws_array_allocate(array, error))
        return false;
    copy_elements(bytes + found.data_start, &found, array);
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
