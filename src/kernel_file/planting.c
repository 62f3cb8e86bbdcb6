// Gives a random array a number that the kernel may treat specially.
#include "kernel_file/filler.h"

// Binomial weights are positive and symmetric, and each axis's sum to exactly 1.
static long double blur_weight(const ws_file_array *array, size_t item) {
    long double weight = 1;
    for (size_t axis = array->rank; axis-- > 0; item /= array->shape[axis]) {
        const size_t last = array->shape[axis] - 1;
        for (size_t k = 0; k < item % array->shape[axis]; k++)
            weight = weight * (long double)(last - k) / (long double)(k + 1);
        weight = ldexpl(weight, -(int)last);
    }
    return weight;
}

// A quarter are the value itself, and as many its opposite and its two neighbours. The rest are no
// more than twice as large, so that a tolerance which follows the results hides none of them.
static long double around(long double value, bool is_float, uint64_t bits) {
    const long double nudge = is_float ? value * 0x1p-20L : 1;
    const long double nearby[] = {value,  value,  value,         value,
                                  -value, -value, value - nudge, value + nudge};
    return bits % 16 < WS_COUNT(nearby) ? nearby[bits % 16]
                                        : value * ((long double)(bits >> 40) * 0x1p-22L - 2);
}

bool ws_prepare_planting(const ws_filler *self, const ws_number *number, ws_planting *planted,
                         long double range[2]) {
    const bool is_float = number->element.kind == WS_FLOAT;
    if (planted->shape == WS_PLANT_PASSED_ON)
        *planted = self->array->count <= WS_LARGEST_FILTER
                       ? (ws_planting){planted->array, WS_PLANT_CENTRE, .value = 1}
                       : (ws_planting){planted->array, WS_PLANT_AROUND, .value = planted->value};
    if (self->is_normalised)
        planted->value = rint(planted->value * (double)ws_most_of(number->element));
    const double size = fabs(planted->value);
    if (is_float && number->element.size == 2 && size < 0x1p-10)
        return false;
    const bool is_open = is_float && number->element.size > 2 && !self->line->has_range;
    if (!is_open && (planted->value < range[0] || planted->value > range[1]))
        planted->value = -planted->value;
    if (!is_open)
        return planted->value >= range[0] && planted->value <= range[1] &&
               (is_float || size == floor(size));
    range[0] = -HUGE_VALL;
    range[1] = HUGE_VALL;
    return true;
}

long double ws_planted_number(const ws_filler *self, const ws_planting *planted,
                              const long double range[2], bool is_float, size_t item,
                              uint64_t bits) {
    const size_t count = self->array->count;
    long double value = planted->value;
    const bool is_dented = planted->shape == WS_PLANT_DENTED_BLUR;
    if (planted->shape == WS_PLANT_BLUR || is_dented)
        value *= blur_weight(self->array, item) / (is_float ? 1 : blur_weight(self->array, 0));
    else if (planted->shape == WS_PLANT_EMBOSS)
        value = item < count / 2 ? -value : value;
    else if (planted->shape == WS_PLANT_CENTRE)
        value = item == count / 2 ? value : 0;
    else if (planted->shape == WS_PLANT_AROUND && item > 0 && item != count / 2 && item + 1 < count)
        value = around(value, is_float, bits);
    if (is_dented && item == planted->dent)
        value -= is_float ? value / 8 : 1;
    return fminl(fmaxl(is_float ? value : truncl(value), range[0]), range[1]);
}
