// The sizes at which a submission is judged: those that its task lists, and some that are added.
#include "grade/judging.h"

#include <inttypes.h>
#include <math.h>

static bool is_longer_along(ws_size size, size_t axis) {
    return size.shape[axis] > size.shape[1 - axis];
}

// Stretches the let that makes the grid longer along the axis which no listed size favours. It
// leaves the task as it is if there is no such axis or let.
static void turn(ws_grader *self) {
    const ws_file_summary *own = self->method->own;
    bool is_listed[2] = {false};
    for (size_t i = 0; i < 2 * (size_t)own->column_count; i++)
        is_listed[i % 2] |= is_longer_along(own->sizes[i / 2], i % 2);
    const size_t axis = !is_listed[1];
    for (uint64_t factor = 2; !is_listed[axis] && factor <= 8; factor *= 2) {
        for (size_t let = 0; let < own->let_count; let++) {
            ws_task turned = self->task;
            ws_task_set(&turned, 1 + let, factor * (uint64_t)own->lets[let].values[0]);
            turned.workload->resize(&turned, 0);
            if (is_longer_along(turned.size, axis)) {
                self->task = turned;
                return;
            }
        }
    }
}

// Values for the first and the last of the grid's lets. Any between them get the smaller.
static const uint32_t awkward_sides[WS_SIZE_WIDENED - WS_SIZE_AWKWARD][2] = {
    {97, 97},   // one past several tiles
    {100, 128}, // whole vectors on one side, and whole tiles on the other
    {128, 100},  {1031, 19},
    {19, 1031},  {13441, 97}, // one past a multiple of 12, 14, 28, 30, 60 and 128
    {97, 13441}, [WS_SIZE_WIDEST - WS_SIZE_AWKWARD] = {66001, 2}, // past a 16-bit coordinate
    {2, 66001},  [WS_SIZE_FULL_HD - WS_SIZE_AWKWARD] = {1920, 1080}};

size_t ws_find_grid_lets(const ws_grader *self, bool sizes_grid[WS_MAX_OPTIONS]) {
    ws_task doubled = {self->task.workload, .size = self->method->own->sizes[0]};
    WS_ASSERT(doubled.workload->resize);
    doubled.workload->resize(&doubled, 1); // which gives a value to each of the grid's lets
    size_t count = 0;
    for (size_t let = 0; let < WS_MAX_OPTIONS; let++)
        count += sizes_grid[let] = doubled.options[let].is_given;
    return count;
}

// A grid with one let gets the first side, or the area if that is large.
static void give_sides(ws_grader *self, const uint32_t sides[2]) {
    bool sizes_grid[WS_MAX_OPTIONS];
    const size_t count = ws_find_grid_lets(self, sizes_grid);
    const uint64_t area = (uint64_t)sides[0] * sides[1],
                   first = count == 1 && area > WS_LARGE_GRID ? area : sides[0];
    for (size_t let = 1, given = 0; let < WS_MAX_OPTIONS; let++) {
        if (!sizes_grid[let])
            continue;
        given++;
        ws_task_set(&self->task, let,
                    given == 1       ? first
                    : given == count ? sides[1]
                                     : WS_MIN(sides[0], sides[1]));
    }
    self->task.workload->resize(&self->task, 0);
}

// It leaves the task as it is unless that lists an odd size, since it may be meant only for round
// ones.
static void make_awkward(ws_grader *self, const uint32_t sides[2]) {
    const ws_file_summary *own = self->method->own;
    bool lists_odd = false, sizes_grid[WS_MAX_OPTIONS];
    for (const ws_size *size = own->sizes; size < own->sizes + own->column_count; size++)
        lists_odd |= ws_size_volume(*size) > 1 && fmod(ws_size_volume(*size), 2) == 1;
    if (!lists_odd || ws_find_grid_lets(self, sizes_grid) < 1U + (sides[0] < sides[1]))
        return;
    const ws_task plain = self->task;
    give_sides(self, sides);
    if (ws_size_volume(self->task.size) > 32 * WS_LARGE_GRID)
        self->task = plain;
}

bool ws_is_new_beside_grid(const ws_grader *self, uint32_t column) {
    const ws_file_summary *own = self->method->own;
    bool sizes_grid[WS_MAX_OPTIONS], is_new = true;
    ws_find_grid_lets(self, sizes_grid);
    for (uint32_t earlier = 0; is_new && earlier < column; earlier++) {
        is_new = false;
        for (size_t let = 0; let < own->let_count; let++)
            is_new |= !sizes_grid[1 + let] &&
                      own->lets[let].values[earlier] != own->lets[let].values[column];
    }
    return is_new;
}

const uint32_t ws_widened_sides[2] = {99, 98}; // three and two past several tiles

// A teacher may list a radius only with a tiny picture. This takes the column with the `wanted`th
// different values of such lets, and gives it a grid that fills groups. It leaves the task as it is
// if there are fewer.
static void widen(ws_grader *self, uint32_t wanted) {
    const ws_task first = self->task;
    make_awkward(self, ws_widened_sides);
    if (memcmp(&self->task.size, &first.size, sizeof first.size) == 0)
        return;
    for (uint32_t column = 0; column < self->method->own->column_count; column++) {
        if (!ws_is_new_beside_grid(self, column) || wanted-- > 0)
            continue;
        self->task.column = column;
        self->task.workload->resize(&self->task, 0);
        return;
    }
    self->task = first;
}

bool ws_choose_case(ws_grader *self, ws_test_case wanted, ws_error *error) {
    const ws_workload *workload = self->task.workload;
    const uint32_t column = wanted.column >= WS_SIZE_TURNED ? 0 : wanted.column;
    self->task = (ws_task){workload, self->method->own->sizes[column],
                           .column = workload->resize ? column : 0, .planted = wanted.planted};
    if (wanted.pattern != WS_USUAL_PATTERN)
        ws_task_set(&self->task, 0, wanted.pattern);
    for (size_t i = 0; i < WS_COUNT(wanted.lets) && wanted.lets[i].index; i++)
        ws_task_set(&self->task, wanted.lets[i].index, wanted.lets[i].value);
    if (wanted.sides[0])
        give_sides(self, wanted.sides);
    else if (wanted.column == WS_SIZE_TURNED)
        turn(self);
    else if (wanted.column > WS_SIZE_TURNED && wanted.column < WS_SIZE_WIDENED)
        make_awkward(self, awkward_sides[wanted.column - WS_SIZE_AWKWARD]);
    else if (wanted.column >= WS_SIZE_WIDENED && wanted.column < WS_SIZE_ENLARGED)
        widen(self, wanted.column - WS_SIZE_WIDENED);
    // Doubling keeps whole tiles whole.
    for (int i = 0; wanted.column == WS_SIZE_ENLARGED && workload->resize && i <= 16 &&
                    ws_size_volume(self->task.size) <= WS_LARGE_GRID;
         i++)
        workload->resize(&self->task, 1);
    return ws_task_fit_size(&self->task, error);
}

double ws_column_volume(const ws_grader *self, uint32_t column) {
    if (column == WS_SIZE_ENLARGED)
        return HUGE_VAL;
    if (column < WS_SIZE_AWKWARD)
        return ws_size_volume(self->method->own->sizes[column == WS_SIZE_TURNED ? 0 : column]);
    const uint32_t *sides =
        column < WS_SIZE_WIDENED ? awkward_sides[column - WS_SIZE_AWKWARD] : ws_widened_sides;
    return (double)sides[0] * sides[1];
}

// Only a task has the sizes of all its columns, so any other file's keep their order.
void ws_order_columns(ws_grader *self) {
    for (uint32_t column = 0; column < self->method->own->column_count; column++) {
        uint32_t place = self->column_count++;
        for (; ws_is_submission(self->method) && place > 0 &&
               ws_column_volume(self, self->columns[place - 1]) > ws_column_volume(self, column);
             place--)
            self->columns[place] = self->columns[place - 1];
        self->columns[place] = column;
    }
    for (uint32_t column = WS_SIZE_TURNED; column < WS_SIZES_END; column++)
        if (self->grading->added_sizes & ws_size_bit(column))
            self->columns[self->column_count++] = column;
}

ws_label ws_case_text(const ws_grader *self) {
    const ws_workload *workload = self->task.workload;
    ws_label lets = {""};
    for (size_t i = 1; workload->resize && workload->options[i].name; i++)
        ws_label_add_item(&lets, ", ", "%s = %" PRId64, workload->options[i].name,
                          (int64_t)self->task.options[i].value);
    return lets.text[0] ? ws_format("at %s", lets.text)
                        : ws_format("at size %s", ws_size_name(self->task.size).text);
}
