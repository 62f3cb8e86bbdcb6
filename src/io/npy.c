#include "io/npy.h"

#include "base/number.h"
#include "io/dtype.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, MAX_HEADER = 1 << 20, HEADER_ALIGNMENT = 64 };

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

static unsigned version_of(const char *bytes, size_t size) {
    return size > MAGIC_SIZE ? (unsigned char)bytes[MAGIC_SIZE] : 1;
}

// Finds where the header's text starts and ends. Either may lie beyond `size`.
static bool locate_header(const char *bytes, size_t size, size_t *start, size_t *end,
                          ws_error *error) {
    if (!ws_npy_recognise(bytes, size))
        return WS_REFUSE(error, "it is not a .npy file; write it with numpy.save");
    const unsigned version = version_of(bytes, size);
    if (version < 1 || version > 3)
        return WS_REFUSE(error, "it is .npy version %u, and 1 to 3 are known", version);
    const size_t length_at = MAGIC_SIZE + 2, length_size = version == 1 ? 2 : 4;
    uint32_t length = 0;
    *start = length_at + length_size;
    if (size >= *start)
        memcpy(&length, bytes + length_at, length_size);
    if (length >= MAX_HEADER)
        return WS_REFUSE(error, "its header claims %u bytes, and the limit is %d", length,
                         MAX_HEADER - 1);
    *end = *start + length;
    return true;
}

// Free the header even if this fails.
static bool parse_header(ws_span text, unsigned version, ws_literal *header, ws_error *error) {
    ws_text copy = {0}; // which ends with a zero
    ws_error fault = {WS_ERROR_LIMIT, "it does not fit in memory"};
    ws_text_append(&copy, text.chars, text.length);
    const bool ok = !copy.failed && ws_literal_parse(copy.chars, version == 3, header, &fault);
    ws_text_free(&copy);
    if (!ok)
        return WS_FAIL(error, fault.status, "its header cannot be read: %s", fault.message);
    return true;
}

static bool read_shape(const ws_literal *shape, ws_array *array, ws_error *error) {
    const ws_literal *extents = shape->items;
    const size_t rank = shape->item_count;
    for (size_t i = 0; i < rank; i++)
        if (extents[i].kind != WS_LITERAL_COUNT)
            return WS_REFUSE(error, "its header has no valid shape");
    if (rank > 2)
        return WS_REFUSE(error,
                         "it has more than two dimensions; reshape it to a vector or a matrix");
    array->is_matrix = rank == 2;
    array->rows = rank > 0 ? extents[0].number : 1;
    array->columns = rank > 1 ? extents[1].number : 1;
    return true;
}

static bool narrow_to_column(const ws_reading *reading, layout *found, ws_error *error) {
    const uint64_t number = ws_reading_column_number(reading);
    if (number < 1 || number > found->shape.columns)
        return WS_REFUSE(error, "it has no column '%s'; its columns are 1 to %zu", reading->column,
                         found->shape.columns);
    found->offset = (number - 1) * found->column_step;
    found->shape.columns = 1;
    return true;
}

static bool read_header(const ws_literal *header, const ws_reading *reading, layout *found,
                        ws_error *error) {
    const ws_literal *descr = ws_literal_lookup(header, "descr"),
                     *order = ws_literal_lookup(header, "fortran_order"),
                     *extents = ws_literal_lookup(header, "shape");
    if (!descr || !extents || extents->kind != WS_LITERAL_TUPLE || !order ||
        order->kind != WS_LITERAL_BOOL)
        return WS_REFUSE(error, "its header is not one that NumPy writes");
    ws_dtype dtype;
    ws_array *shape = &found->shape;
    if (!ws_dtype_read(descr, reading, &dtype, error))
        return false;
    if (!read_shape(extents, shape, error))
        return false;
    const bool by_columns = order->number != 0;
    const size_t size = dtype.item_size;
    shape->element = dtype.element;
    found->big_endian = dtype.is_big_endian;
    found->offset = dtype.offset;
    found->data_size = (double)shape->rows * (double)shape->columns * (double)size;
    found->row_step = by_columns ? size : size * shape->columns;
    found->column_step = by_columns ? size * shape->rows : size;
    if (!reading->column || dtype.is_record)
        return true;
    return narrow_to_column(reading, found, error);
}

static bool find_layout(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                        layout *found, ws_error *error) {
    size_t start = 0, end = 0;
    if (!locate_header(bytes, known, &start, &end, error))
        return false;
    if (end > known)
        return WS_REFUSE(error, "it ends inside its header; was it copied whole?");
    *found = (layout){.data_start = end};
    ws_literal header = {0};
    bool ok = parse_header((ws_span){bytes + start, end - start}, version_of(bytes, known), &header,
                           error);
    if (ok)
        ok = read_header(&header, reading, found, error);
    ws_literal_free(&header);
    if (!ok)
        return false;
    const double held = (double)size - (double)found->data_start;
    if (size && found->data_size > held)
        return WS_REFUSE(
            error, "its header claims %.0f bytes of data, but it holds %.0f; was it copied whole?",
            found->data_size, held);
    if (size && found->data_size < held)
        return WS_REFUSE(error, "more data follows its array; save one array per file");
    return ws_reading_check_count(reading, (double)found->shape.rows * (double)found->shape.columns,
                                  error);
}

bool ws_npy_check(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                  ws_error *error) {
    size_t start = 0, end = 0;
    if (!locate_header(bytes, known, &start, &end, error))
        return false;
    if (end > known) // a long header is judged once the whole file is there
        return true;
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
