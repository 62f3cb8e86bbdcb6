// The first rows of a text table, split by one separator.
#include "io/table.h"

// A sample of very long rows ends early: after this many bytes, once it has this many rows of
// numbers.
enum { ENOUGH_BYTES = 1 << 20, ENOUGH_LONG_ROWS = 3 };

static void count_cell(void *context, const ws_text_row *row, ws_span cell) {
    ws_sampled_row *sampled = context;
    ws_cell_kind kind = row->cells.in_comment ? WS_CELL_EMPTY : ws_cell_classify(cell);
    kind = kind == WS_CELL_NUMBER && ws_spaces_may_separate(row, cell) ? WS_CELL_OTHER : kind;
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

static void take_rows(ws_cursor text, ws_sample *sample) {
    const char *start = text.at;
    size_t with_numbers = 0;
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
}

// If most rows under a header start like "#1001,10", then that is how their labels are written.
// Returns the index of that header, or else the count of rows.
static size_t header_of_hash_labels(const ws_sample *sample) {
    size_t header = sample->count, marked = 0, plain = 0;
    for (size_t i = 0; i < sample->count && sample->separator != ' '; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (!row->cells.in_comment && sample->rows[i].numbers > 0)
            plain++;
        else if (!row->cells.in_comment && row->filled > 1 && marked + plain == 0)
            header = i;
        else if (row->cells.in_comment && header < i && row->cells.at[-1] == '#' &&
                 *row->cells.at != ' ' && row->width == sample->rows[header].row.width)
            marked += ws_row_has_number(row, 1);
    }
    return marked > plain ? header : sample->count;
}

void ws_sample_take(ws_cursor text, char separator, ws_sample *sample) {
    *sample = (ws_sample){.separator = separator};
    text.separator = separator;
    take_rows(text, sample);
    const size_t header = header_of_hash_labels(sample);
    if (header < sample->count) {
        text = sample->rows[header].before;
        text.has_hash_labels = true;
        sample->count = header;
        take_rows(text, sample);
    }
    find_typical_rows(sample);
}

bool ws_sample_has_comment_of_names(const ws_sample *sample) {
    for (size_t i = 0; i < sample->first_typical; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        const ws_span last = ws_cell_at(row, sample->filled - 1);
        if (row->cells.in_comment && row->mark != 2 && sample->filled > 1 &&
            row->filled == sample->filled && !ws_row_has_number(row, 0) && last.chars[-1] != ' ' &&
            ws_cell_at(row, 0).length > 0)
            return true;
    }
    return false;
}
