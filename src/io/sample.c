#include "io/sample.h"

#include "base/number.h"
#include "io/numeral.h"

enum { ENOUGH_BYTES = 1 << 20, ENOUGH_LONG_ROWS = 3 };

static void count_cell(void *context, const ws_text_row *row, ws_span cell) {
    ws_sampled_row *sampled = context;
    const ws_cell_kind kind = row->cells.in_comment ? WS_CELL_EMPTY : ws_cell_classify(cell);
    sampled->numbers += kind == WS_CELL_NUMBER;
    sampled->texts += kind > WS_CELL_NUMBER;
}

static void find_typical_rows(ws_sample *sample) {
    // Titles come first, so in a tie the later width wins.
    for (size_t i = 0; i < sample->count; i++) {
        size_t alike = 0;
        for (size_t j = 0; sample->rows[i].numbers && j <= i; j++)
            alike +=
                sample->rows[j].numbers && sample->rows[j].row.width == sample->rows[i].row.width;
        if (alike > 0 && alike >= sample->typical_count) {
            sample->typical_count = alike;
            sample->width = sample->rows[i].row.width;
        }
    }
    for (size_t i = sample->count; i-- > 0;) {
        if (ws_sample_is_typical(sample, i)) {
            sample->first_typical = i;
            sample->filled = WS_MAX(sample->filled, sample->rows[i].row.filled);
        }
    }
}

void ws_sample_take(ws_cursor text, char separator, ws_sample *sample) {
    const char *start = text.at;
    size_t with_numbers = 0;
    *sample = (ws_sample){.separator = separator};
    text.separator = separator;
    while (sample->count < WS_SAMPLE_ROWS &&
           (text.at - start < ENOUGH_BYTES || with_numbers < ENOUGH_LONG_ROWS)) {
        ws_sampled_row next = {.before = text};
        if (!ws_next_row(&text, &next.row, count_cell, &next))
            break;
        with_numbers += next.numbers > 0;
        // A long preamble must leave room for the data.
        if (!next.row.cells.in_comment || sample->count < WS_SAMPLE_ROWS / 2)
            sample->rows[sample->count++] = next;
    }
    find_typical_rows(sample);
}
