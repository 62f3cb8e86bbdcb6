// Holds a submission to its own pace where the budget cannot tell serial code: at a size that
// leaves most lanes idle in any kernel, and on input other than the usual. A pace is a span over
// the solution's in the same case, so it allows for a radius, and for a block in each work-item.
#include "grade/judging.h"

#include <math.h>

enum { FACTOR = 2, FEW_STEPS = 24 };

// The solution has not been traced at a suggested size, so its longest at any like it stands in.
static uint64_t solutions_span(const ws_grader *self, ws_test_case traced) {
    const uint64_t *spans = self->grading->spans;
    if (!traced.sides[0])
        return spans[traced.column];
    const bool has_first_lets = traced.column == 0 && !traced.lets[0].index;
    uint64_t longest = spans[0];
    for (uint32_t column = 1; column < WS_SIZES_END; column++)
        if (!has_first_lets || (column >= WS_SIZE_TURNED && column < WS_SIZE_WIDENED))
            longest = WS_MAX(longest, spans[column]);
    return longest;
}

// A chain of atomics rightly follows the input, and so may any chain if the solution's does. A long
// and narrow grid may rightly be longer than the kernel's own, which then loops.
void ws_note_pace(ws_grader *self, ws_test_case traced, ws_seriality found) {
    const ws_grading *grading = self->grading;
    const uint64_t solutions = solutions_span(self, traced);
    const bool is_other_input =
        traced.column == 0 && !traced.sides[0] && traced.pattern != WS_USUAL_PATTERN;
    if (solutions == 0 || !self->method->own->has_budget ||
        (is_other_input && (grading->span_follows_input || found.atomics > 0)))
        return;
    if (!is_other_input && !ws_is_unbudgeted(grading, traced.column) &&
        ws_fills_groups(self->task.size, self->method->own->sizes[0])) {
        self->pace.usual = fmax(self->pace.usual, (double)found.span / (double)solutions);
        return;
    }
    const uint64_t scale = WS_MAX(solutions, grading->spans[0]);
    const double pace = ((double)found.span - FEW_STEPS) / (double)scale;
    if (ws_size_volume(self->task.size) > WS_LARGE_GRID || pace <= self->pace.slowest)
        return;
    self->pace.slowest = pace;
    self->pace.span = found.span;
    self->pace.scale = scale;
    self->pace.where =
        ws_format("%s%s", is_other_input ? "on some input, " : "", ws_case_text(self).text);
}

ws_label ws_pace_excess(const ws_grader *self) {
    const ws_pace *pace = &self->pace;
    if (pace->usual == 0 || pace->slowest <= FACTOR * pace->usual)
        return (ws_label){""};
    const double most = FACTOR * pace->usual * (double)pace->scale + FEW_STEPS;
    return ws_format("%s of its accesses must follow one another, where its span elsewhere allows "
                     "%s; let the whole group share the work here too (%s)",
                     ws_format_count(pace->span).text, ws_format_count((uint64_t)most).text,
                     pace->where.text);
}
