// Plants in the input the numbers that a submission may treat specially.
#include "grade/search.h"

#include <math.h>

// Products of four such floats are still normal.
static const double tiny = 0x1p-30, huge = 0x1p30;

// A likely value is also tried at a ragged edge and with each radius, where a kernel may go another
// way. One that a comparison names is traced too, since its branch has not been so far.
typedef enum likelihood { POSSIBLE, LIKELY, NAMED } likelihood;

static void plant(ws_search *self, ws_planting planted, likelihood odds) {
    const uint32_t added = self->grader->grading->added_sizes;
    ws_search_try(self, (ws_test_case){0, WS_RANDOM_AS_IS, .planted = planted}, odds == NAMED);
    for (uint32_t column = WS_SIZE_WIDENED; odds >= LIKELY && column < WS_SIZE_ENLARGED; column++)
        if (added & ws_size_bit(column))
            ws_search_try(self, (ws_test_case){column, WS_RANDOM_AS_IS, .planted = planted}, false);
}

// A float far from 1 may well be the start of a search for the least, and then no input should beat
// it. So such a one is planted only if it is compared.
static bool can_take(const ws_assignment *line, ws_literal literal) {
    const double size = fabs(literal.value), reach = literal.is_compared ? 0x1p110 : huge;
    const bool is_whole = line->components && !line->format && line->element.kind != WS_FLOAT;
    if (line->has_range && (size < line->low || size > line->high) &&
        (-size < line->low || -size > line->high))
        return false;
    return is_whole ? size == floor(size) : size <= reach && size >= 1 / reach;
}

static void plant_in(ws_search *self, const ws_assignment *line, uint32_t array) {
    uint64_t count = 1;
    for (size_t axis = 0; axis < line->rank; axis++)
        count *= line->shape[axis];
    const bool is_filter = count > 1 && count <= WS_LARGEST_FILTER;
    for (const ws_literal *next = self->own.items; next < self->own.items + self->own.count;
         next++) {
        if (!can_take(line, *next))
            continue;
        plant(self, (ws_planting){array, WS_PLANT_AROUND, .value = next->value},
              next->is_compared ? NAMED : POSSIBLE);
        if (is_filter && next->is_compared)
            plant(self, (ws_planting){array, WS_PLANT_THROUGHOUT, .value = next->value}, NAMED);
    }
    for (size_t i = 0; i < 2; i++)
        if (can_take(line, (ws_literal){.value = i ? huge : tiny}))
            plant(self, (ws_planting){array, WS_PLANT_AROUND, .value = i ? huge : tiny}, LIKELY);
    if (!is_filter)
        return;
    if (can_take(line, (ws_literal){.value = tiny})) // as far under FLT_EPSILON as that is under 1
        plant(self, (ws_planting){array, WS_PLANT_AROUND, .value = 0x1p-50}, POSSIBLE);
    plant(self, (ws_planting){array, WS_PLANT_THROUGHOUT, .value = 1}, POSSIBLE);
    plant(self, (ws_planting){array, WS_PLANT_CENTRE, .value = 1}, POSSIBLE);
    plant(self, (ws_planting){array, WS_PLANT_EMBOSS, .value = 1}, POSSIBLE);
    plant(self, (ws_planting){array, WS_PLANT_BLUR, .value = 1}, POSSIBLE);
    // A kernel may guess from a few weights that a filter is symmetric, or from their sum that it
    // is a blur.
    const uint32_t row = (uint32_t)line->shape[line->rank - 1] % (uint32_t)count;
    const uint32_t dents[] = {1, row, (uint32_t)count / 2 - 1};
    for (size_t i = 0; i < WS_COUNT(dents); i++)
        plant(self, (ws_planting){array, WS_PLANT_DENTED_BLUR, 1, .dent = dents[i]}, POSSIBLE);
}

void ws_search_values(ws_search *self) {
    uint32_t arrays = 0;
    for (size_t i = 0; i < self->lines.assignment_count; i++)
        if (self->lines.assignments[i].fill == WS_FILL_RANDOM)
            plant_in(self, &self->lines.assignments[i], ++arrays);
    if (arrays < 2)
        return;
    // The first is so that a term which is added hides no tiny product. The others are for a
    // kernel that treats a value of its result specially.
    plant(self, (ws_planting){WS_EVERY_ARRAY, WS_PLANT_AROUND, .value = tiny}, POSSIBLE);
    for (size_t i = 0; i < self->own.count && self->own.items[i].is_compared; i++)
        if (fabs(self->own.items[i].value) <= huge && fabs(self->own.items[i].value) >= tiny)
            plant(self,
                  (ws_planting){WS_EVERY_ARRAY, WS_PLANT_PASSED_ON,
                                .value = self->own.items[i].value},
                  POSSIBLE);
}
