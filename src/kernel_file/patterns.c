// What `random` stands for in each of the patterns.
#include "kernel_file/filler.h"

#include "base/random.h"

// The ends of the range that a random number of this type comes from.
static void find_range(const ws_filler *self, const ws_number *number, const ws_choices *choices,
                       long double range[2]) {
    const ws_element element = number->element;
    const bool is_float = element.kind == WS_FLOAT;
    const long double scale = self->is_normalised ? ws_most_of(element) : 1;
    // Extremes are past what a half holds, but so that products of several are still finite.
    const long double reach =
        element.size > 2 && choices->pattern == WS_RANDOM_AS_EXTREMES ? 0x1p17L : 1;
    range[0] = is_float ? -reach : ws_least_of(element);
    range[1] = is_float ? reach : ws_most_of(element);
    if (!self->line->has_range)
        return;
    range[0] = self->line->low * scale;
    range[1] = self->line->high * scale;
    if (!is_float) { // in a struct, one range serves floats and integers alike
        range[0] = self->array->number_count > 1 ? fmaxl(ceill(range[0]), ws_least_of(element))
                                                 : ceill(range[0]);
        range[1] = fmaxl(floorl(range[1]), range[0]);
    }
    ws_put_or_refuse(self, 0, number, range[0]);
    ws_put_or_refuse(self, 0, number, range[1]);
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
static long double filter_weight(const ws_filler *self, const long double range[2], bool is_float,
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
static long double sparse(const ws_filler *self, const long double range[2], bool is_float,
                          uint64_t start, size_t item, long double usual) {
    enum { RARITY = 256 };
    if (self->array->count == 1)
        return usual;
    if (self->array->count <= WS_LARGEST_FILTER)
        return filter_weight(self, range, is_float, start, item);
    uint64_t state = ~start + item;
    return ws_random_next(&state) % RARITY == 0 ? usual : nearest_zero(range);
}

// Where its range has both signs, a faint filter of two axes is also a column times a row, with no
// symmetry, as a shortcut for separable filters would want it.
static long double faint(const ws_filler *self, const long double range[2], uint64_t start,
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

static void store_sorted(const ws_filler *self, const ws_number *number, long double *values) {
    const size_t count = self->array->count, split = WS_MIN(self->line->split, count);
    qsort(values, split, sizeof *values, compare_numbers);
    qsort(values + split, count - split, sizeof *values, compare_numbers);
    for (size_t item = 0; item < count; item++)
        ws_put_number(self, item, number, values[item]);
    free(values);
}

static bool is_filter(const ws_filler *self) {
    return self->array->count <= WS_LARGEST_FILTER &&
           4 * (double)self->array->count <= ws_size_volume(ws_lines_size(self->lines));
}

static bool is_made_faint(const ws_filler *self, const ws_choices *choices,
                          const ws_number *number) {
    return choices->pattern == WS_RANDOM_AS_FAINT && number->element.kind == WS_FLOAT &&
           number->element.size > 2 && is_filter(self);
}

// Numbers with the same place get the same random bits. Kernels take shortcuts for symmetric
// filters, so a square one equals its transpose in one pattern, and itself turned half round in
// another.
static size_t place_of(const ws_filler *self, const ws_choices *choices, size_t index) {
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

// The grader's largest arrays are mostly of this kind, and the general way is several times slower.
static bool fill_with_plain_floats(const ws_filler *self, const ws_choices *choices,
                                   const ws_number *number, const long double range[2],
                                   uint64_t start) {
    const ws_file_array *array = self->array;
    if (number->element.kind != WS_FLOAT || number->element.size != sizeof(float) ||
        self->line->is_sorted || self->line->spacing > 0 || choices->pattern != WS_RANDOM_AS_IS)
        return false;
    const long double low = range[0], width = range[1] - range[0];
    const size_t count = array->count, step = array->number_count, stride = array->stride;
    uint8_t *place = ws_place_in(self, 0, number);
    for (size_t item = 0; item < count; item++) {
        uint64_t state = start + item * step;
        const float value = (float)(low + share_from(ws_random_next(&state)) * width);
        memcpy(place + item * stride, &value, sizeof value);
    }
    return true;
}

static long double *room_for_sorting(const ws_filler *self) {
    long double *room = ws_allocate(self->array->count, sizeof *room, NULL);
    if (!room)
        ws_refuse_line(self->lines, self->line->line, "there is not enough memory to sort %s",
                       self->line->name);
    return room;
}

static long double patterned_number(const ws_filler *self, const ws_choices *choices,
                                    const ws_number *number, const long double range[2],
                                    uint64_t start, size_t item, uint64_t bits) {
    const ws_file_array *array = self->array;
    const bool is_float = number->element.kind == WS_FLOAT;
    const size_t index = item * array->number_count + (size_t)(number - array->numbers);
    const long double value =
        random_number(choices, range, is_float, bits,
                      (long double)index / (long double)(array->count * array->number_count));
    if (choices->pattern == WS_RANDOM_AS_SPARSE)
        return sparse(self, range, is_float, start, item, value);
    return is_made_faint(self, choices, number) ? faint(self, range, start, item, value) : value;
}

// Each number has a stream of its own, so it is the same whatever type its neighbours have.
void ws_fill_randomly(const ws_filler *self, const ws_choices *choices, size_t ordinal) {
    const ws_file_array *array = self->array;
    const ws_assignment *line = self->line;
    for (size_t i = 0; i < array->number_count; i++) {
        const ws_number *number = &array->numbers[i];
        const bool is_float = number->element.kind == WS_FLOAT;
        long double range[2];
        find_range(self, number, choices, range);
        ws_planting planted = choices->planted;
        const bool plants = (planted.array == ordinal + 1 || planted.array == WS_EVERY_ARRAY) &&
                            ws_prepare_planting(self, number, &planted, range);
        const bool is_raw = !plants && takes_any_bits(line, choices, number);
        uint64_t seed = choices->seed;
        const uint64_t start = ws_random_next(&seed) + ((uint64_t)ordinal << 40);
        if (!plants && fill_with_plain_floats(self, choices, number, range, start + i))
            continue;
        long double *kept = line->is_sorted ? room_for_sorting(self) : NULL;
        for (size_t item = 0; item < array->count; item++) {
            const size_t index = item * array->number_count + i;
            uint64_t state = start + place_of(self, choices, index);
            const uint64_t bits = ws_random_next(&state);
            if (is_raw) {
                memcpy(ws_place_in(self, item, number), &bits, number->element.size);
                continue;
            }
            const long double value =
                snap(line, range,
                     plants ? ws_planted_number(self, &planted, range, is_float, item, bits)
                            : patterned_number(self, choices, number, range, start, item, bits));
            if (kept)
                kept[item] = value;
            else
                ws_put_number(self, item, number, value);
        }
        if (kept)
            store_sorted(self, number, kept);
    }
}
