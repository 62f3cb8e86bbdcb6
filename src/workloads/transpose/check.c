// Every element must arrive with the bits that it had.
#include "workloads/transpose/workload.h"

#include "base/cancel.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 64 }; // so that both matrices are read from the cache

typedef struct comparison {
    const ws_array *a, *b;
    size_t wrong, first_wrong; // as an index into B
    ws_verdict verdict;
} comparison;

static uint32_t bits_at(const ws_array *matrix, size_t index) {
    uint32_t bits = 0;
    memcpy(&bits, (const float *)matrix->data + index, sizeof bits);
    return bits;
}

static void compare_block(comparison *self, size_t top, size_t left) {
    const size_t rows = self->b->rows, columns = self->b->columns;
    for (size_t row = top; row < WS_MIN(top + BLOCK, rows); row++) {
        for (size_t column = left; column < WS_MIN(left + BLOCK, columns); column++) {
            if (bits_at(self->b, row * columns + column) == bits_at(self->a, column * rows + row))
                continue;
            self->first_wrong = WS_MIN(self->first_wrong, row * columns + column);
            self->wrong++;
            ws_verdict_mark(&self->verdict,
                            row / ws_divide_up(rows, WS_VERDICT_EDGE) * WS_VERDICT_EDGE +
                                column / ws_divide_up(columns, WS_VERDICT_EDGE));
        }
    }
}

bool ws_transpose_check(ws_job *job, ws_verdict *verdict, ws_error *error) {
    (void)error;
    ws_transposed *own = ws_transposed_of(job);
    comparison self = {ws_transpose_input(job), &own->b, .first_wrong = SIZE_MAX};
    const size_t rows = own->b.rows, columns = own->b.columns;
    for (size_t top = 0; top < rows && !ws_cancelled(); top += BLOCK)
        for (size_t left = 0; left < columns; left += BLOCK)
            compare_block(&self, top, left);
    *verdict = self.verdict;
    verdict->correct = self.wrong == 0;
    verdict->was_seen = verdict->correct && own->right_runs++ > 0;
    verdict->message =
        ws_format("%s elements are in their places", ws_format_count(rows * columns).text);
    if (verdict->correct)
        return true;
    const size_t row = self.first_wrong / columns, column = self.first_wrong % columns;
    const ws_label found = bits_at(self.b, self.first_wrong) == WS_POISON
                               ? ws_format("not written")
                               : ws_format("%.9g", ((const float *)self.b->data)[self.first_wrong]);
    verdict->message =
        ws_format("B[%zu][%zu] is %s, expected %.9g; %s of %s are wrong", row, column, found.text,
                  ((const float *)self.a->data)[column * rows + row],
                  ws_format_count(self.wrong).text, ws_format_count(rows * columns).text);
    return true;
}
