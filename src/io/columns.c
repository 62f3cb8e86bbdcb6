// What the sampled rows of a text table have in each column.
#include "io/header.h"

void ws_count_columns(ws_table_top *self) {
    const ws_sample *sample = self->sample;
    for (size_t row = 0; row < sample->count; row++) {
        ws_cursor cells = sample->rows[row].row.cells;
        ws_span cell;
        for (size_t i = 0;
             ws_sample_is_typical(sample, row) && i < sample->filled && ws_next_cell(&cells, &cell);
             i++) {
            const ws_cell_kind kind = ws_cell_classify(cell);
            self->columns[i].numbers += kind == WS_CELL_NUMBER;
            self->columns[i].missing += kind == WS_CELL_MISSING;
            self->columns[i].texts += kind > WS_CELL_MISSING;
        }
    }
    for (size_t i = 0; i < sample->filled; i++)
        self->numeric_count += ws_column_is_numeric(self, i);
}

int64_t ws_column_counts_from(const ws_table_top *self, size_t column, const ws_text_row *above) {
    const ws_sample *sample = self->sample;
    uint64_t start = 0, rows = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const ws_text_row *row = &sample->rows[i].row;
        if (!ws_sample_is_typical(sample, i) || (above && row <= above))
            continue;
        const ws_span cell = ws_cell_at(row, column);
        uint64_t value = 0;
        if (!ws_parse_count(cell.chars, cell.length, &value) || (rows > 0 && value != start + rows))
            return -1;
        start = rows++ ? start : value;
    }
    return rows > 0 && start <= INT64_MAX ? (int64_t)start : -1;
}

ws_span ws_steady_cell(const ws_table_top *self, size_t column) {
    ws_span first = {0};
    for (size_t i = self->first_row; column < self->sample->width && i < self->sample->count; i++) {
        if (!ws_sample_is_typical(self->sample, i))
            continue;
        const ws_span cell = ws_cell_at(&self->sample->rows[i].row, column);
        first = first.chars ? first : cell;
        if (!ws_is_same_text(cell, first))
            return (ws_span){0};
    }
    return first;
}

const ws_text_row *ws_first_typical_row(const ws_table_top *self) {
    for (size_t i = self->first_row; i < self->sample->count; i++)
        if (ws_sample_is_typical(self->sample, i))
            return &self->sample->rows[i].row;
    return ws_sample_typical_row(self->sample);
}
