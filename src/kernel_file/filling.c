// Gives a kernel file's arrays and values what their lines say.
#include "kernel_file/dispatch.h"

#include "base/random.h"
#include "io/file.h"
#include "os/files.h"

#include <math.h>

enum { LARGEST_FILTER = 256 }; // in items

typedef struct filler {
    ws_lines *lines;
    const ws_file_array *array;
    ws_assignment *line;
    uint8_t *memory;
    bool is_normalised; // the array's integers stand for fractions, as the kernel reads them
} filler;

static long double most_of(ws_element element) {
    return ldexpl(1, 8 * (int)element.size - (element.kind == WS_SIGNED)) - 1;
}

static long double least_of(ws_element element) {
    return element.kind == WS_SIGNED ? -most_of(element) - 1 : 0;
}

static uint8_t *address_of(const filler *self, size_t item, const ws_number *number) {
    return self->memory + self->array->offset + item * self->array->stride + number->offset;
}

// Returns whether the type holds the value: a float roughly, and an integer exactly.
static bool store(const filler *self, size_t item, const ws_number *number, long double value) {
    const ws_element element = number->element;
    double room = 0;
    ws_array one = {element, .rows = 1, .columns = 1, .data = &room};
    bool fits = true;
    if (element.kind == WS_FLOAT && element.size == 4) {
        const float rounded = (float)value;
        memcpy(&room, &rounded, sizeof rounded);
        fits = isfinite(rounded) || !isfinite((double)value);
    } else if (element.kind == WS_FLOAT) {
        ws_array_set(&one, 0, (ws_exact_value){.nearest = (double)value});
        fits = isfinite(ws_array_get(&one, 0).nearest) || !isfinite((double)value);
    } else {
        fits = value >= least_of(element) && value <= most_of(element) && value == truncl(value);
        const uint64_t bits = !fits ? 0 : value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
        memcpy(&room, &bits, sizeof bits);
    }
    memcpy(address_of(self, item, number), &room, element.size);
    return fits;
}

static void store_or_refuse(const filler *self, size_t item, const ws_number *number,
                            long double value) {
    const ws_element element = number->element;
    if (!store(self, item, number, value))
        ws_refuse_line(self->lines, self->line->line, "%s has %s of %u bits, and cannot hold %.10g",
                       self->line->name,
                       element.kind == WS_FLOAT    ? "floats"
                       : element.kind == WS_SIGNED ? "integers"
                                                   : "unsigned integers",
                       8 * element.size, (double)value);
}

static long double take_value(const filler *self, const char **text, bool is_float) {
    const ws_span word = {*text, strcspn(*text, ", \t")};
    if (!is_float || !ws_span_is_one_of(word, "nan, -nan, inf, -inf"))
        return ws_take_number(self->lines, self->line->line, text, !is_float);
    *text += word.length;
    ws_take_sign(text, "");
    return strtold(word.chars, NULL);
}

// One value stands for all the numbers, or of a matrix for its diagonal, as in GLSL.
static void fill_with_values(const filler *self) {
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
            store_or_refuse(self, given / array->number_count, number, value);
        given++;
    } while (ws_take_sign(&text, ","));
    ws_expect_end(self->lines, self->line->line, text);
    if (given != count && given != 1)
        ws_refuse_line(self->lines, self->line->line, "%s takes %s, and this line has %zu",
                       self->line->name, ws_counted(count, "value", "values").text, given);
    for (size_t i = given; i < count; i++) {
        const size_t rows = matrix ? matrix->element->count : 1;
        store_or_refuse(self, i / array->number_count, &array->numbers[i % array->number_count],
                        !matrix || i / rows == i % rows ? value : 0);
    }
}

// The ends of the range that a random number of this type comes from.
static void find_range(const filler *self, const ws_number *number, const ws_choices *choices,
                       long double range[2]) {
    const ws_element element = number->element;
    const bool is_float = element.kind == WS_FLOAT;
    const long double scale = self->is_normalised ? most_of(element) : 1;
    // Extremes are past what a half holds, but so that products of several are still finite.
    const long double reach =
        element.size > 2 && choices->pattern == WS_RANDOM_AS_EXTREMES ? 0x1p17L : 1;
    range[0] = is_float ? -reach : least_of(element);
    range[1] = is_float ? reach : most_of(element);
    if (!self->line->has_range)
        return;
    range[0] = self->line->low * scale;
    range[1] = self->line->high * scale;
    if (!is_float) { // in a struct, one range serves floats and integers alike
        range[0] = self->array->number_count > 1 ? fmaxl(ceill(range[0]), least_of(element))
                                                 : ceill(range[0]);
        range[1] = fmaxl(floorl(range[1]), range[0]);
    }
    store_or_refuse(self, 0, number, range[0]);
    store_or_refuse(self, 0, number, range[1]);
}

static long double extreme(const long double range[2], bool is_float, uint64_t bits) {
    const long double nudge = is_float ? (range[1] - range[0]) / 1024 : 1;
    const long double values[] = {
        range[0], range[1], range[0] + nudge, range[1] - nudge,
        0,        nudge,    -nudge,           is_float ? range[1] : floorl(range[1] / 2) + 1};
    return fminl(fmaxl(values[bits >> 61], range[0]), range[1]);
}

// Whole numbers from 1 to 99 as far as the range has those, and 200 steps for floats.
static long double small(const long double range[2], bool is_float, long double share) {
    if (is_float)
        return range[0] + roundl(200 * share) * (range[1] - range[0]) / 200;
    const long double low =
        range[1] - range[0] < 100 ? range[0] : fminl(fmaxl(range[0], 1), range[1] - 98);
    return low + floorl(share * fminl(range[1] - low + 1, 99));
}

static long double nearest_zero(const long double range[2]) {
    return fminl(fmaxl(0, range[0]), range[1]);
}

// Evenly drawn numbers nearly all have the same magnitude. These have any, down to what a float
// result's tolerance still shows.
static long double spread(const long double range[2], bool is_float, long double even,
                          uint64_t bits) {
    const long double least = nearest_zero(range),
                      away = (even - least) / (long double)(1ULL << bits % (is_float ? 14 : 32));
    return least + (is_float ? away : truncl(away));
}

static long double share_from(uint64_t bits) {
    return (long double)(int64_t)(bits >> 1) * 0x1p-63L;
}

static long double random_number(const ws_choices *choices, const long double range[2],
                                 bool is_float, uint64_t bits, long double progress) {
    const long double share = choices->pattern == WS_RANDOM_AS_RAMP ? progress : share_from(bits);
    if (choices->pattern == WS_RANDOM_AS_EXTREMES)
        return extreme(range, is_float, bits);
    if (choices->pattern == WS_RANDOM_AS_SMALL)
        return small(range, is_float, share);
    const long double even =
        range[0] + (is_float ? share * (range[1] - range[0])
                             : (long double)(uint64_t)(share * (range[1] - range[0] + 1)));
    return choices->pattern == WS_RANDOM_AS_SPREAD ? spread(range, is_float, even, bits) : even;
}

// Like Sobel's filter, this has zeros, and is mirrored along its last axis and negated along its
// first. The weights are small multiples of one step, so they sum to exactly zero in any order. A
// wide one has no corners, like a disc.
static long double filter_weight(const filler *self, const long double range[2], bool is_float,
                                 uint64_t stream, size_t item) {
    const ws_file_array *array = self->array;
    const long double reach = fminl(-range[0], range[1]),
                      usual_step = is_float && reach > 0 ? ldexpl(0.25L, ilogbl(reach)) : 1,
                      step = self->line->spacing > 0 ? self->line->spacing : usual_step;
    const bool negates = reach >= step, has_rows = array->rank > 1 && array->shape[0] > 1;
    const size_t rows = has_rows ? array->shape[0] : array->count, length = array->count / rows,
                 columns = has_rows ? array->shape[array->rank - 1] : 1;
    const size_t row = item / length, opposite = rows - 1 - row, column = item % columns;
    // The items that mirror one another have the same place.
    const size_t place = (negates || !has_rows ? WS_MIN(row, opposite) : row) * length +
                         item % length - column + WS_MIN(column, columns - 1 - column);
    if (place % 4 == 2 || (place == 0 && columns >= 5) || (negates && row == opposite))
        return nearest_zero(range);
    stream += place;
    const uint64_t bits = ws_random_next(&stream);
    if (!negates)
        return small(range, is_float, share_from(bits));
    const long double weight = step * fminl((long double)(1 + bits % 4), floorl(reach / step));
    return (row < opposite) == (bits >> 63) ? weight : -weight;
}

// In a large array so few items keep their `usual` value that empty tiles lie beside others. A
// single item keeps it too, since a factor of zero would hide all the rest.
static long double sparse(const filler *self, const long double range[2], bool is_float,
                          uint64_t start, size_t item, long double usual) {
    enum { RARITY = 256 };
    if (self->array->count == 1)
        return usual;
    if (self->array->count <= LARGEST_FILTER)
        return filter_weight(self, range, is_float, start, item);
    uint64_t state = ~start + item;
    return ws_random_next(&state) % RARITY == 0 ? usual : nearest_zero(range);
}

// Where its range has both signs, a faint filter of two axes is also a column times a row, with no
// symmetry, as a shortcut for separable filters would want it.
static long double faint(const filler *self, const long double range[2], uint64_t start,
                         size_t item, long double usual) {
    const long double reach = fminl(-range[0], range[1]), least = nearest_zero(range);
    if (self->array->rank != 2 || reach <= 0)
        return least + (usual - least) * 0x1p-30L;
    uint64_t row = start + item / self->array->shape[1],
             column = ~start + item % self->array->shape[1];
    return ldexpl((long double)(1 + ws_random_next(&row) % 8) *
                      ((long double)(ws_random_next(&column) % 16) - 7.5L),
                  ilogbl(reach) - 36);
}

static long double snap(const ws_assignment *line, const long double range[2], long double value) {
    return line->spacing > 0
               ? fminl(fmaxl(roundl(value / line->spacing) * line->spacing, range[0]), range[1])
               : value;
}

static int compare_numbers(const void *left, const void *right) {
    const long double a = *(const long double *)left, b = *(const long double *)right;
    return (a > b) - (a < b);
}

static void store_sorted(const filler *self, const ws_number *number, long double *values) {
    const size_t count = self->array->count, split = WS_MIN(self->line->split, count);
    qsort(values, split, sizeof *values, compare_numbers);
    qsort(values + split, count - split, sizeof *values, compare_numbers);
    for (size_t item = 0; item < count; item++)
        store(self, item, number, values[item]);
    free(values);
}

static bool is_filter(const filler *self) {
    return self->array->count <= LARGEST_FILTER &&
           4 * (double)self->array->count <= ws_size_volume(ws_lines_size(self->lines));
}

static bool is_made_faint(const filler *self, const ws_choices *choices, const ws_number *number) {
    return choices->pattern == WS_RANDOM_AS_FAINT && number->element.kind == WS_FLOAT &&
           number->element.size > 2 && is_filter(self);
}

// Numbers with the same place get the same random bits. Kernels take shortcuts for symmetric
// filters, so a square one equals its transpose in one pattern, and itself turned half round in
// another.
static size_t place_of(const filler *self, const ws_choices *choices, size_t index) {
    const ws_file_array *array = self->array;
    const size_t side = array->shape[0];
    if (choices->pattern == WS_RANDOM_AS_EQUAL)
        return 0;
    if (array->rank != 2 || array->shape[1] != side || array->number_count != 1 || !is_filter(self))
        return index;
    if (choices->pattern == WS_RANDOM_AS_SPREAD)
        return WS_MIN(index, index % side * side + index / side);
    return choices->pattern == WS_RANDOM_AS_EXTREMES ? WS_MIN(index, array->count - 1 - index)
                                                     : index;
}

// It has the whole range of its type, with nothing to shape it.
static bool takes_any_bits(const ws_assignment *line, const ws_choices *choices,
                           const ws_number *number) {
    return number->element.kind != WS_FLOAT && !line->has_range && !line->is_sorted &&
           line->spacing == 0 && choices->pattern == WS_RANDOM_AS_IS;
}

static long double *room_for_sorting(const filler *self) {
    long double *room = ws_allocate(self->array->count, sizeof *room, NULL);
    if (!room)
        ws_refuse_line(self->lines, self->line->line, "there is not enough memory to sort %s",
                       self->line->name);
    return room;
}

// Each number has a stream of its own, so it is the same whatever type its neighbours have.
static void fill_randomly(const filler *self, const ws_choices *choices, size_t ordinal) {
    const ws_file_array *array = self->array;
    const ws_assignment *line = self->line;
    for (size_t i = 0; i < array->number_count; i++) {
        const ws_number *number = &array->numbers[i];
        const bool is_float = number->element.kind == WS_FLOAT;
        const bool is_raw = takes_any_bits(line, choices, number);
        const bool is_faint = is_made_faint(self, choices, number);
        long double range[2];
        find_range(self, number, choices, range);
        long double *kept = line->is_sorted ? room_for_sorting(self) : NULL;
        uint64_t seed = choices->seed;
        const uint64_t start = ws_random_next(&seed) + ((uint64_t)ordinal << 40);
        for (size_t item = 0; item < array->count; item++) {
            const size_t index = item * array->number_count + i;
            uint64_t state = start + place_of(self, choices, index);
            const uint64_t bits = ws_random_next(&state);
            if (is_raw) {
                memcpy(address_of(self, item, number), &bits, number->element.size);
                continue;
            }
            long double value = random_number(
                choices, range, is_float, bits,
                (long double)index / (long double)(array->count * array->number_count));
            if (choices->pattern == WS_RANDOM_AS_SPARSE)
                value = sparse(self, range, is_float, start, item, value);
            if (is_faint)
                value = faint(self, range, start, item, value);
            value = snap(line, range, value);
            if (kept)
                kept[item] = value;
            else
                store(self, item, number, value);
        }
        if (kept)
            store_sorted(self, number, kept);
    }
}

// Integers start again at 0 when they run out.
static void fill_with_ramp(const filler *self) {
    const ws_file_array *array = self->array;
    uint64_t index = 0;
    for (size_t item = 0; item < array->count; item++) {
        for (const ws_number *number = array->numbers;
             number < array->numbers + array->number_count; number++, index++) {
            if (number->element.kind == WS_FLOAT)
                store(self, item, number, (long double)index);
            else
                memcpy(address_of(self, item, number), &index, number->element.size);
        }
    }
}

static void fill_with_poison(const filler *self) {
    const ws_file_array *array = self->array;
    const ws_number *last = &array->numbers[array->number_count - 1];
    uint8_t *start = self->memory + array->offset;
    ws_fill_words(start,
                  (size_t)(address_of(self, array->count - 1, last) - start) + last->element.size,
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
static void fill_from_picture(const filler *self, const ws_array *picture) {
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
    const double most = (double)most_of(picture->element);
    for (size_t i = 0; i < array->number_count; i++) {
        const ws_number *number = &array->numbers[i];
        const bool is_float = number->element.kind == WS_FLOAT;
        const double own_most = is_float ? 1 : (double)most_of(number->element);
        const double scale =
            is_float || self->is_normalised || own_most < most ? own_most / most : 1;
        for (size_t item = 0; item < array->count; item++) {
            const size_t index = item * array->number_count + i;
            const double value =
                scale * channel_of(picture, index / channels, index % channels, channels, most);
            store(self, item, number, is_float ? value : rint(value));
        }
    }
}

static void fill_from_table(const filler *self, const ws_array *file) {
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
                memcpy(address_of(self, item, number), (char *)file->data + index * element.size,
                       element.size);
                continue;
            }
            const ws_exact_value exact = ws_array_get(file, index);
            long double value = exact.magnitude
                                    ? copysignl((long double)exact.magnitude, exact.nearest)
                                    : exact.nearest;
            if (self->is_normalised && file->element.kind == WS_FLOAT)
                value = rintl(value * most_of(element));
            store_or_refuse(self, item, number, value);
        }
    }
}

static void fill_with_bytes(const filler *self) {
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
    filler self = {lines, array, line,
                   .is_normalised = line->format && line->format->is_normalised};
    self.memory = memory;
    switch (line->fill) {
    case WS_FILL_VALUES: fill_with_values(&self); break;
    case WS_FILL_RAMP: fill_with_ramp(&self); break;
    case WS_FILL_RANDOM: fill_randomly(&self, choices, ordinal); break;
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
                memset(address_of(&self, item, &array->numbers[i]), 0,
                       array->numbers[i].element.size);
    }
}
