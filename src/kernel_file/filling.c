// Gives a kernel file's arrays and values what their lines say.
#include "kernel_file/filler.h"

#include "io/file.h"
#include "os/files.h"

#include <math.h>

static long double take_value(const ws_filler *self, const char **text, bool is_float) {
    const ws_span word = {*text, strcspn(*text, ", \t")};
    if (!is_float || !ws_span_is_one_of(word, "nan, -nan, inf, -inf"))
        return ws_take_number(self->lines, self->line->line, text, !is_float);
    *text += word.length;
    ws_take_sign(text, "");
    return strtold(word.chars, NULL);
}

// One value stands for all the numbers, or of a matrix for its diagonal, as in GLSL.
static void fill_with_values(const ws_filler *self) {
    const ws_file_array *array = self->array;
    const size_t count = array->count * array->number_count;
    const ws_type *matrix = array->type && array->type->kind == WS_TYPE_MATRIX ? array->type : NULL;
    const char *text = self->line->values;
    size_t given = 0;
    long double value = 0;
    do {
        const ws_number *number = &array->numbers[given % array->number_count];
        value = take_value(self, &text, number->element.kind == WS_FLOAT);
        if (given < count)
            ws_put_or_refuse(self, given / array->number_count, number, value);
        given++;
    } while (ws_take_sign(&text, ","));
    ws_expect_end(self->lines, self->line->line, text);
    if (given != count && given != 1)
        ws_refuse_line(self->lines, self->line->line, "%s takes %s, and this line has %zu",
                       self->line->name, ws_counted(count, "value", "values").text, given);
    for (size_t i = given; i < count; i++) {
        const size_t rows = matrix ? matrix->element->count : 1;
        ws_put_or_refuse(self, i / array->number_count, &array->numbers[i % array->number_count],
                         !matrix || i / rows == i % rows ? value : 0);
    }
}

// Integers start again at 0 when they run out.
static void fill_with_ramp(const ws_filler *self) {
    const ws_file_array *array = self->array;
    uint64_t index = 0;
    for (size_t item = 0; item < array->count; item++) {
        for (const ws_number *number = array->numbers;
             number < array->numbers + array->number_count; number++, index++) {
            if (number->element.kind == WS_FLOAT)
                ws_put_number(self, item, number, (long double)index);
            else
                memcpy(ws_place_in(self, item, number), &index, number->element.size);
        }
    }
}

static void fill_with_poison(const ws_filler *self) {
    const ws_file_array *array = self->array;
    const ws_number *last = &array->numbers[array->number_count - 1];
    uint8_t *start = self->memory + array->offset;
    ws_fill_words(start,
                  (size_t)(ws_place_in(self, array->count - 1, last) - start) + last->element.size,
                  WS_POISON);
}

static ws_label shape_text(const size_t *shape, size_t rank) {
    ws_label text = {""};
    for (size_t axis = 0; axis < rank; axis++)
        ws_label_append(&text, "[%zu]", shape[axis]);
    return text;
}

// Of a pixel with `have` channels, the channel `index` of `wanted`, from 0 to `most`. Grey has the
// weights of ITU-R BT.601.
static double channel_of(const ws_array *picture, size_t pixel, size_t index, size_t wanted,
                         double most) {
    const size_t have = picture->columns, first = pixel * have;
    if (wanted % 2 == 0 && index + 1 == wanted)
        return have % 2 == 0 ? ws_array_get(picture, first + have - 1).nearest : most;
    if (have <= 2 || wanted > 2)
        return ws_array_get(picture, first + (have > 2 ? index : 0)).nearest;
    return 0.299 * ws_array_get(picture, first).nearest +
           0.587 * ws_array_get(picture, first + 1).nearest +
           0.114 * ws_array_get(picture, first + 2).nearest;
}

// Floats get the samples as fractions, and so do the integers that stand for those. Bytes get 8
// bits.
static void fill_from_picture(const ws_filler *self, const ws_array *picture) {
    const ws_file_array *array = self->array;
    const size_t count = array->count * array->number_count, channels = count / picture->rows;
    if (count % picture->rows != 0 || channels > 4 ||
        (array->rank > 1 && array->shape[0] != picture->shape[0]))
        ws_refuse_line(self->lines, self->line->line,
                       "%s has %s pixels of up to four numbers, which does not fit %s%s; write "
                       "[height][width], "
                       "with no let for those names, to take them from the file",
                       ws_base_name(self->line->path), shape_text(picture->shape, 2).text,
                       self->line->type ? self->line->type : "",
                       shape_text(array->shape, array->rank).text);
    const double most = (double)ws_most_of(picture->element);
    for (size_t i = 0; i < array->number_count; i++) {
        const ws_number *number = &array->numbers[i];
        const bool is_float = number->element.kind == WS_FLOAT;
        const double own_most = is_float ? 1 : (double)ws_most_of(number->element);
        const double scale =
            is_float || self->is_normalised || own_most < most ? own_most / most : 1;
        for (size_t item = 0; item < array->count; item++) {
            const size_t index = item * array->number_count + i;
            const double value =
                scale * channel_of(picture, index / channels, index % channels, channels, most);
            ws_put_number(self, item, number, is_float ? value : rint(value));
        }
    }
}

static void fill_from_table(const ws_filler *self, const ws_array *file) {
    const ws_file_array *array = self->array;
    const size_t plain[] = {file->rows, file->columns}, *shape = file->rank ? file->shape : plain;
    const size_t rank = file->rank ? file->rank : 1 + (size_t)file->is_matrix;
    if (ws_array_count(file) != array->count * array->number_count ||
        (rank > 1 && array->rank > 1 && shape[0] != array->shape[0]))
        ws_refuse_line(self->lines, self->line->line, "%s has the shape %s, and this line has %s%s",
                       ws_base_name(self->line->path), shape_text(shape, rank).text,
                       shape_text(array->shape, array->rank).text,
                       array->number_count > 1
                           ? ws_format(" of %zu numbers each", array->number_count).text
                           : "");
    for (size_t item = 0, index = 0; item < array->count; item++) {
        for (const ws_number *number = array->numbers;
             number < array->numbers + array->number_count; number++, index++) {
            const ws_element element = number->element;
            if (element.kind == file->element.kind && element.size == file->element.size) {
                memcpy(ws_place_in(self, item, number), (char *)file->data + index * element.size,
                       element.size);
                continue;
            }
            const ws_exact_value exact = ws_array_get(file, index);
            long double value = exact.magnitude
                                    ? copysignl((long double)exact.magnitude, exact.nearest)
                                    : exact.nearest;
            if (self->is_normalised && file->element.kind == WS_FLOAT)
                value = rintl(value * ws_most_of(element));
            ws_put_or_refuse(self, item, number, value);
        }
    }
}

static void fill_with_bytes(const ws_filler *self) {
    const size_t size = self->array->count * self->array->stride;
    const ws_file_info info = ws_path_info(self->line->path);
    ws_text bytes = {0};
    ws_error failure;
    if (info.exists && info.status.st_size != size)
        ws_refuse_line(self->lines, self->line->line, "%s has %s bytes, and this line takes %s",
                       ws_base_name(self->line->path), ws_format_count(info.status.st_size).text,
                       ws_format_count(size).text);
    if (!ws_file_read(self->line->path, NULL, &bytes, &failure))
        ws_refuse_line(self->lines, self->line->line, "%s", failure.message);
    memcpy(self->memory + self->array->offset, bytes.chars, WS_MIN(size, bytes.length));
    ws_text_free(&bytes);
}

void ws_fill_array(ws_lines *lines, const ws_file_array *array, const ws_choices *choices,
                   size_t ordinal, uint8_t *memory) {
    ws_assignment *line = array->line;
    ws_filler self = {lines, array, line,
                      .is_normalised = line->format && line->format->is_normalised};
    self.memory = memory;
    switch (line->fill) {
    case WS_FILL_VALUES: fill_with_values(&self); break;
    case WS_FILL_RAMP: fill_with_ramp(&self); break;
    case WS_FILL_RANDOM: ws_fill_randomly(&self, choices, ordinal); break;
    case WS_FILL_FILE:
        if (ws_has_extension(line->path, ".bin")) {
            fill_with_bytes(&self);
            break;
        }
        (ws_has_extension(line->path, ".png") ? fill_from_picture : fill_from_table)(
            &self, ws_assignment_file(lines, line));
        ws_array_free(&line->file);
        break;
    case WS_FILL_OUT: fill_with_poison(&self); break;
    default:
        for (size_t item = 0; item < array->count; item++)
            for (size_t i = 0; i < array->number_count; i++)
                memset(ws_place_in(&self, item, &array->numbers[i]), 0,
                       array->numbers[i].element.size);
    }
}
