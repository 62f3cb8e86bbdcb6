// Tries the sizes and radii that a submission may treat specially.
#include "grade/search.h"

#include <math.h>

enum { LONGEST_SIDE = 1 << 17, HUGE_GRID = 1 << 25, MOST_ITEMS_IN_ALL = 48 << 20 };

// Sides that the solution fails at are likely to fail it with any radius.
static bool was_tried(const ws_search *self, const ws_test_case *wanted) {
    for (const ws_test_case *old = self->dismissed; old < self->dismissed + self->dismissals; old++)
        if (old->sides[0] == wanted->sides[0] && old->sides[1] == wanted->sides[1])
            return true;
    for (const ws_test_case *old = self->sizes; old < self->sizes + self->size_count; old++)
        if (old->column == wanted->column &&
            memcmp(old->lets, wanted->lets, sizeof old->lets) == 0 &&
            old->sides[0] == wanted->sides[0] && old->sides[1] == wanted->sides[1])
            return true;
    return false;
}

// The grid's work-items in that case, or 0 if the task's lines refuse it, as `require` does.
static double items_in(const ws_search *self, ws_test_case wanted) {
    ws_grader *grader = self->grader;
    ws_lines lines = {0};
    ws_error refusal;
    if (!ws_choose_case(grader, wanted, &refusal))
        return 0;
    const ws_choices choices = ws_choices_of(&grader->task, grader->method);
    const bool is_allowed =
        ws_lines_read(&lines, self->lines.path, self->task_text.chars, &choices, &refusal);
    ws_lines_free(&lines);
    return is_allowed ? ws_size_volume(grader->task.size) : 0;
}

static void try_size(ws_search *self, ws_test_case wanted) {
    ws_grader *grader = self->grader;
    if (!ws_search_goes_on(self) || self->size_count == WS_MOST_SUGGESTED ||
        was_tried(self, &wanted))
        return;
    const double items = items_in(self, wanted);
    const bool is_quick = grader->grading->takes_huge_sizes && !grader->is_miscompiled;
    if (items == 0 || items > (is_quick ? HUGE_GRID : LONGEST_SIDE) ||
        (items > LONGEST_SIDE && self->items + items > MOST_ITEMS_IN_ALL))
        return;
    self->sizes[self->size_count++] = wanted;
    self->items += items;
    grader->limit = grader->grading->limit * fmax(items / (32 * WS_LARGE_GRID), 1);
    ws_search_try(self, wanted, true);
    grader->limit = grader->grading->limit;
}

static ws_test_case with_sides(const ws_search *self, uint32_t first, uint32_t last) {
    ws_test_case wanted = self->bases[self->base];
    wanted.pattern = WS_USUAL_PATTERN;
    wanted.sides[0] = first;
    wanted.sides[1] = last;
    return wanted;
}

static void try_sides(ws_search *self, double first, double last) {
    if (fmin(first, last) >= 1 && first * last <= HUGE_GRID)
        try_size(self, with_sides(self, (uint32_t)first, (uint32_t)last));
}

// The other side is ragged, and past a few tiles unless that would take long.
static void try_as_side(ws_search *self, double side) {
    const double other = self->grid_let_count == 1 ? 1 : side < 500 ? 131 : 19;
    try_sides(self, side, other);
    if (self->grid_let_count > 1)
        try_sides(self, other, side);
}

// A grid with just so many work-items, and one with a few rows more.
static void try_as_area(ws_search *self, double area) {
    enum { ROW = 4099 };
    double side = floor(sqrt(area));
    while (fmod(area, side) != 0)
        side--;
    if (self->grid_let_count > 1 && area <= 32 * WS_LARGE_GRID)
        try_sides(self, area / side, side);
    if (area > 16 * WS_LARGE_GRID)
        try_sides(self, ROW, floor(area / ROW) + 2);
}

// Gives the literal as a size, or 0 if it is none.
static double as_size(ws_literal literal, bool is_compared) {
    const double size = fabs(literal.value);
    return literal.is_compared == is_compared && size == floor(size) && size > 2 && size < HUGE_GRID
               ? size
               : 0;
}

// Two bounds may both be met exactly, or both passed, or the larger passed and the smaller not
// reached, as in a wide and low picture.
static void try_pair(ws_search *self, double a, double b) {
    try_sides(self, a, b);
    try_sides(self, a + 1, b + 1);
    if (a != b)
        try_sides(self, a + (a > b ? 1 : -1), b + (b > a ? 1 : -1));
}

// A bound is met on both its sides, as a side of the grid and as its area. Shortcuts like a power
// of two, so it also gets the next of those, and a multiple that is none.
static void try_bound(ws_search *self, double bound) {
    const double power = exp2(floor(log2(fmax(bound, 1))) + 1);
    for (int step = -1; bound > 0 && step <= 1; step++)
        if (bound <= LONGEST_SIDE || self->grid_let_count == 1)
            try_as_side(self, bound + step);
    if (bound >= 128)
        try_sides(self, power, self->grid_let_count > 1 ? fmin(power, 256) : 1);
    if (bound >= 16 && bound <= 4096)
        try_as_side(self, 3 * bound);
    if (bound > 500)
        try_as_area(self, bound);
}

static void try_bounds(ws_search *self) {
    const ws_literal *items = self->own.items, *end = items + self->own.count;
    for (const ws_literal *next = items; next < end; next++)
        try_bound(self, as_size(*next, true));
    for (const ws_literal *a = items; self->grid_let_count > 1 && a < end; a++)
        for (const ws_literal *b = items; b < end; b++)
            if (as_size(*a, true) > 0 && as_size(*b, true) > 0)
                try_pair(self, as_size(*a, true), as_size(*b, true));
}

// For a case in which only the result is of interest.
static void try_untraced(ws_search *self, ws_test_case wanted, uint32_t first, uint32_t last) {
    wanted.pattern = WS_USUAL_PATTERN;
    wanted.sides[0] = first;
    wanted.sides[1] = last;
    const double items = items_in(self, wanted);
    if (items > 0 && items <= LONGEST_SIDE)
        ws_search_try(self, wanted, false);
}

// These need no literal, as with `height < radius`.
static void try_shapes(ws_search *self) {
    static const uint32_t shapes[][2] = {{131, 1}, {1, 131}, {131, 2}, {2, 131}, {256, 256}};
    for (size_t i = 0; self->grid_let_count > 1 && i < WS_COUNT(shapes); i++)
        try_untraced(self, self->bases[self->base], shapes[i][0], shapes[i][1]);
}

// The sum of the values that a listed size gives to the lets that are not the grid's.
static int64_t reach_of(const ws_search *self, const bool sizes_grid[WS_MAX_OPTIONS],
                        uint32_t column) {
    const ws_file_summary *own = self->grader->method->own;
    int64_t sum = 0;
    for (size_t let = 1; let <= own->let_count; let++)
        sum += sizes_grid[let] ? 0 : own->lets[let - 1].values[column];
    return sum;
}

// A shortcut for inner tiles goes wrong only if the last tile is narrower than the halo, by just
// the amount that the kernel has misjudged. So the widest halo meets every narrow last tile, and
// every grid so small that the halo wraps round it.
static void try_remainders(ws_search *self, const bool sizes_grid[WS_MAX_OPTIONS]) {
    enum { WIDEST = 16 };
    ws_test_case wanted = {0};
    for (uint32_t column = 1; column < self->grader->method->own->column_count; column++)
        if (reach_of(self, sizes_grid, column) > reach_of(self, sizes_grid, wanted.column))
            wanted.column = column;
    const int64_t reach = reach_of(self, sizes_grid, wanted.column);
    for (uint32_t rest = 1; rest < WS_MIN(reach, WIDEST); rest++) {
        const bool is_flat = self->grid_let_count == 1;
        const uint32_t ragged = (is_flat ? 1024 : 128) + rest, tiny = rest + 2;
        try_untraced(self, wanted, ragged, is_flat ? 1 : ragged);
        try_untraced(self, wanted, tiny, is_flat ? 1 : tiny);
    }
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b > 0) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

// The values from the least of a let's to its greatest, in the steps of the listed ones.
typedef struct ladder {
    uint64_t least, step, count;
    uint64_t is_listed; // has a bit for each value
} ladder;

// Radii of 1, 2 and 5 suggest 3 and 4, but widths of 3 and 7 suggest no even one. Powers of two
// suggest nothing, since the task may need those, and then the count is 0.
static ladder ladder_of(const ws_file_summary *own, size_t let) {
    const int64_t *values = own->lets[let - 1].values;
    int64_t least = values[0], most = values[0];
    for (uint32_t column = 0; column < own->column_count; column++) {
        least = WS_MIN(least, values[column]);
        most = WS_MAX(most, values[column]);
    }
    ladder made = {.least = (uint64_t)least};
    bool are_powers = true;
    for (uint32_t column = 0; column < own->column_count; column++) {
        made.step = common_divisor(made.step, (uint64_t)(values[column] - least));
        are_powers &= values[column] > 0 && (values[column] & (values[column] - 1)) == 0;
    }
    if (least < 0 || are_powers || made.step == 0 ||
        (uint64_t)(most - least) / made.step > WS_MOST_BETWEEN)
        return made;
    made.count = (uint64_t)(most - least) / made.step + 1;
    for (uint32_t column = 0; column < own->column_count; column++)
        made.is_listed |= 1ULL << (uint64_t)(values[column] - least) / made.step;
    return made;
}

static void list_between(ws_search *self, size_t let) {
    const ladder values = ladder_of(self->grader->method->own, let);
    for (uint64_t i = 0; i < values.count; i++)
        if (!(values.is_listed >> i & 1))
            self->bases[self->base_count++] =
                (ws_test_case){.lets = {{let, values.least + i * values.step}}};
}

// One let may follow from another, as a width does from a radius, but not if they rise together
// between some listed sizes and part between others.
static bool are_independent(const ws_file_summary *own, const size_t lets[2]) {
    const int64_t *a = own->lets[lets[0] - 1].values, *b = own->lets[lets[1] - 1].values;
    bool agree = false, part = false;
    for (uint32_t i = 0; i < own->column_count; i++) {
        for (uint32_t j = 0; j < own->column_count; j++) {
            agree |= a[i] < a[j] && b[i] < b[j];
            part |= a[i] < a[j] && b[i] >= b[j];
        }
    }
    return agree && part;
}

// Two radii are tried in every pair. Tracing takes longer, so it is kept for the extreme pairs, and
// for two diagonals, which have each value beside a smaller, an equal or a larger one.
static void try_pairs_of(ws_search *self, const size_t lets[2]) {
    const ws_file_summary *own = self->grader->method->own;
    const ladder a = ladder_of(own, lets[0]), b = ladder_of(own, lets[1]);
    for (uint64_t i = 0; are_independent(own, lets) && i < a.count * b.count; i++) {
        const uint64_t x = i % a.count, y = i / a.count;
        const bool is_extreme = (x == 0 || x + 1 == a.count) && (y == 0 || y + 1 == b.count);
        const ws_test_case wanted = {
            .pattern = WS_USUAL_PATTERN,
            .lets = {{lets[0], a.least + x * a.step}, {lets[1], b.least + y * b.step}},
            .sides = {ws_widened_sides[0], ws_widened_sides[1]}};
        if (items_in(self, wanted) > 0)
            ws_search_try(self, wanted,
                          is_extreme || x == y || x + y + 1 == WS_MIN(a.count, b.count));
    }
}

// Counts the lets beside the grid's that have several values, and gives the first two.
static size_t find_varied_lets(const ws_search *self, const bool sizes_grid[WS_MAX_OPTIONS],
                               size_t varied[2]) {
    const ws_file_summary *own = self->grader->method->own;
    size_t count = 0;
    for (size_t let = 1; let <= own->let_count; let++) {
        bool varies = false;
        for (uint32_t column = 1; !sizes_grid[let] && column < own->column_count; column++)
            varies |= own->lets[let - 1].values[column] != own->lets[let - 1].values[0];
        if (varies && count < 2)
            varied[count] = let;
        count += varies;
    }
    return count;
}

void ws_search_sizes(ws_search *self) {
    bool sizes_grid[WS_MAX_OPTIONS];
    self->grid_let_count = ws_find_grid_lets(self->grader, sizes_grid);
    for (uint32_t column = 0; column < self->grader->method->own->column_count; column++)
        if (ws_is_new_beside_grid(self->grader, column))
            self->bases[self->base_count++] = (ws_test_case){.column = column};
    size_t varied[2] = {0};
    const size_t varied_count = find_varied_lets(self, sizes_grid, varied);
    if (varied_count == 1)
        list_between(self, varied[0]);
    if (varied_count == 2)
        try_pairs_of(self, varied);
    for (self->base = 0; self->base < self->base_count; self->base++) {
        if (self->bases[self->base].lets[0].index) // the listed values have had this size
            try_sides(self, ws_widened_sides[0], ws_widened_sides[1]);
        try_shapes(self);
    }
    self->base = 0;
    if (self->grid_let_count > 1) { // traced, since a kernel may turn serial for a single row
        try_sides(self, 257, 1);
        try_sides(self, 1, 257);
    }
    try_remainders(self, sizes_grid);
    // A float holds every index only up to 2^24. A size past that takes a second or two.
    if (self->own.rounds_floats && !self->solutions.rounds_floats)
        try_as_area(self, 0x1p24);
    try_bounds(self);
    for (const ws_literal *next = self->own.items; next < self->own.items + self->own.count;
         next++) {
        const double side = as_size(*next, false);
        if (side > 0 && side <= WS_LARGE_GRID && !ws_has_literal(&self->solutions, next->value))
            try_as_side(self, side);
    }
    for (self->base = 1; self->base < self->base_count; self->base++)
        try_bounds(self);
}
