// Writes one number into an array, in the array's type.
#include "kernel_file/filler.h"

bool ws_put_number(const ws_filler *self, size_t item, const ws_number *number, long double value) {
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
        fits =
            value >= ws_least_of(element) && value <= ws_most_of(element) && value == truncl(value);
        const uint64_t bits = !fits ? 0 : value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
        memcpy(&room, &bits, sizeof bits);
    }
    memcpy(ws_place_in(self, item, number), &room, element.size);
    return fits;
}

void ws_put_or_refuse(const ws_filler *self, size_t item, const ws_number *number,
                      long double value) {
    const ws_element element = number->element;
    if (!ws_put_number(self, item, number, value))
        ws_refuse_line(self->lines, self->line->line, "%s has %s of %u bits, and cannot hold %.10g",
                       self->line->name,
                       element.kind == WS_FLOAT    ? "floats"
                       : element.kind == WS_SIGNED ? "integers"
                                                   : "unsigned integers",
                       8 * element.size, (double)value);
}
