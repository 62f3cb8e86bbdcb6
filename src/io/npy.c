// NumPy's .npy format: versions 1 to 3, either byte order, C or Fortran order.
#include "io/reading.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, MAX_HEADER = 1 << 20, HEADER_ALIGNMENT = 64 };

// Where the wanted elements lie in the file. All figures are in bytes.
typedef struct npy_layout {
    ws_npy_header header;
    size_t text_start, data_start; // of the header's text and of the array
    size_t row_step, column_step;
} npy_layout;

bool ws_npy_recognise(const char *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

// Finds where the header's text and the data start. Either may lie beyond the `known` bytes.
static bool locate_header(const char *bytes, size_t known, npy_layout *layout, ws_error *error) {
    if (!ws_npy_recognise(bytes, known))
        return WS_REFUSE(error, "it is not a .npy file; write it with numpy.save");
    const unsigned version = known > MAGIC_SIZE ? (unsigned char)bytes[MAGIC_SIZE] : 1;
    if (version < 1 || version > 3)
        return WS_REFUSE(error, "it is .npy version %u, and 1 to 3 are known", version);
    const size_t length_at = MAGIC_SIZE + 2, length_size = version == 1 ? 2 : 4;
    uint32_t length = 0;
    layout->text_start = length_at + length_size;
    if (known >= layout->text_start)
        memcpy(&length, bytes + length_at, length_size);
    layout->data_start = layout->text_start + length;
    return length < MAX_HEADER ||
           WS_REFUSE(error, "its header claims %u bytes, and the limit is %d", length,
                     MAX_HEADER - 1);
}

static bool parse_header(const char *bytes, const ws_reading *reading, npy_layout *layout,
                         ws_error *error) {
    ws_text text = {0}; // a copy, so that a zero ends it
    ws_text_append(&text, bytes + layout->text_start, layout->data_start - layout->text_start);
    const bool is_utf8 = bytes[MAGIC_SIZE] == 3; // earlier versions are Latin-1
    const bool ok = text.failed
                        ? WS_FAIL(error, WS_ERROR_LIMIT, "its header does not fit in memory")
                        : ws_npy_header_parse(text.chars, is_utf8, reading, &layout->header, error);
    ws_text_free(&text);
    return ok;
}

// `size` is that of the whole file, or 0 if it is not known.
static bool find_elements(size_t size, const ws_reading *reading, npy_layout *layout,
                          ws_error *error) {
    ws_npy_header *header = &layout->header;
    ws_array *shape = &header->shape;
    const size_t item = header->item_size;
    // These are doubles, because a header may claim more than 64 bits can count.
    const double claimed = (double)shape->rows * (double)shape->columns * (double)item,
                 held = (double)size - (double)layout->data_start;
    if (size && claimed > held)
        return WS_REFUSE(
            error, "its header claims %.0f bytes of data, but it holds %.0f; was it copied whole?",
            claimed, held);
    if (size && claimed < held)
        return WS_REFUSE(error, "more data follows its array; save one array per file");
    layout->row_step = header->is_fortran_order ? item : item * shape->columns;
    layout->column_step = header->is_fortran_order ? item * shape->rows : item;
    if (reading->column && !header->is_record) {
        const uint64_t number = ws_reading_column_number(reading);
        if (number < 1 || number > shape->columns)
            return WS_REFUSE(error, "it has no column '%s'; its columns are 1 to %zu",
                             reading->column, shape->columns);
        header->offset = (number - 1) * layout->column_step;
        shape->columns = 1;
    }
    return ws_reading_check_count(reading, (double)shape->rows * (double)shape->columns, error);
}

bool ws_npy_check(const char *bytes, size_t known, size_t size, const ws_reading *reading,
                  ws_error *error) {
    npy_layout layout;
    if (!locate_header(bytes, known, &layout, error))
        return false;
    return layout.data_start > known || (parse_header(bytes, reading, &layout, error) &&
                                         find_elements(size, reading, &layout, error));
}

static void copy_elements(const char *bytes, const npy_layout *layout, ws_array *array) {
    const ws_npy_header *header = &layout->header;
    const size_t size = array->element.size, count = ws_array_count(array);
    const size_t start = layout->data_start + header->offset;
    char *to = array->data;
    if (count > 0 && !header->is_big_endian && !header->is_boolean && layout->column_step == size &&
        layout->row_step == size * array->columns) {
        memcpy(to, bytes + start, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const char *from = bytes + start + i / array->columns * layout->row_step +
                           i % array->columns * layout->column_step;
        for (size_t byte = 0; byte < size; byte++)
            *to++ = from[header->is_big_endian ? size - 1 - byte : byte];
        if (header->is_boolean)
            to[-1] = (char)(*from != 0);
    }
}

bool ws_npy_parse(const char *bytes, size_t size, const ws_reading *reading, ws_array *array,
                  ws_error *error) {
    npy_layout layout;
    *array = (ws_array){0};
    if (!locate_header(bytes, size, &layout, error))
        return false;
    if (layout.data_start > size)
        return WS_REFUSE(error, "it ends inside its header; was it copied whole?");
    if (!parse_header(bytes, reading, &layout, error) ||
        !find_elements(size, reading, &layout, error))
        return false;
    *array = layout.header.shape;
    array->is_boolean = layout.header.is_boolean;
    if (!ws_array_allocate(array, error))
        return false;
    copy_elements(bytes, &layout, array);
    return true;
}

void ws_npy_write(const ws_array *array, FILE *stream) {
    ws_label shape = array->is_matrix ? ws_format("%zu, %zu", array->rows, array->columns)
                                      : ws_format("%zu,", array->rows);
    for (size_t axis = 0; axis < array->rank; axis++)
        shape = ws_format("%s%s%zu", axis ? shape.text : "", axis ? ", " : "", array->shape[axis]);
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
