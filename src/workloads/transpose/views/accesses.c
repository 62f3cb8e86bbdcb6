#include "workloads/transpose/views/accesses.h"

#include "base/number.h"
#include "workloads/transpose/workload.h"

enum { WARP = 32, BANKS = 32, SECTOR_WORDS = 8, BLOCK = 16 };
typedef enum place { IN_A, IN_TILE, IN_B } place;

// The cells of a square that one instruction of a warp touches, all in a row or all in a column.
typedef struct access {
    size_t edge;
    size_t line;    // the first row or column
    size_t lines;   // how many
    size_t spacing; // between the cells of a line
    bool is_column;
    size_t pitch; // words from one row to the next
} access;

static access access_of(const ws_playback *playback, place where) {
    const ws_job *job = playback->job;
    const ws_array *a = ws_transpose_input(job);
    const int variant = job->method->variant;
    const bool is_block = ws_transposed_of(job)->is_in_registers;
    access self = {is_block ? BLOCK : ws_transposed_of(job)->tile, .lines = 1, .spacing = 1};
    self.is_column = where == IN_TILE || (where == IN_B && variant == WS_TRANSPOSE_NAIVE);
    self.pitch = where == IN_A ? a->columns : a->rows;
    if (where == IN_TILE)
        self.pitch = self.edge + (variant != WS_TRANSPOSE_TILED);
    if (variant == WS_TRANSPOSE_TUNED && !is_block) { // each work-item has four of a line's cells
        self.lines = WS_MAX((size_t)4 * WARP / self.edge, 1);
        self.spacing = where == IN_TILE ? 4 : 1;
    }
    const size_t turns = self.edge / self.lines;
    self.line = WS_MIN((size_t)(playback->phase * (float)turns), turns - 1) * self.lines;
    if (playback->phase >= 1)
        self.line = turns / 3 * self.lines;
    return self;
}

static bool touches(const access *self, size_t row, size_t column) {
    const size_t line = self->is_column ? column : row, along = self->is_column ? row : column;
    return line - self->line < self->lines && along % self->spacing == 0;
}

// Sectors in global memory, or in local memory the most words that one bank is asked for.
static size_t cost_of(const access *self, place where) {
    size_t asked[BANKS] = {0}, most = 0, sectors = 0, last_sector = SIZE_MAX;
    for (size_t cell = 0; cell < self->edge * self->edge; cell++) {
        const size_t row = cell / self->edge, column = cell % self->edge,
                     word = row * self->pitch + column;
        if (!touches(self, row, column) || (where != IN_TILE && column >= self->pitch))
            continue;
        asked[word % BANKS]++;
        most = WS_MAX(most, asked[word % BANKS]);
        sectors += word / SECTOR_WORDS != last_sector;
        last_sector = word / SECTOR_WORDS;
    }
    return where == IN_TILE ? most : sectors;
}

static void draw_square(ws_canvas *canvas, const access *self, place where, ws_rect square) {
    const float cell = square.width / (float)self->edge;
    ws_draw_rect(canvas, square, 0, canvas->theme.surface);
    for (size_t i = 0; i < self->edge * self->edge; i++) {
        const size_t row = i / self->edge, column = i % self->edge;
        const bool is_touched = touches(self, row, column);
        ws_colour colour = canvas->theme.accent;
        if (where == IN_TILE)
            colour =
                ws_fade(ws_theme_map(&canvas->theme, WS_MAP_SEQUENTIAL,
                                     (float)((row * self->pitch + column) % BANKS) / (BANKS - 1)),
                        is_touched ? 1 : 0.25f);
        if (where == IN_TILE || is_touched)
            ws_draw_rect(
                canvas,
                ws_canvas_snap(canvas, (ws_rect){square.x + (float)column * cell,
                                                 square.y + (float)row * cell, cell, cell}),
                0, colour);
    }
    ws_draw_frame(canvas, square, 1, canvas->theme.rule);
    if (where == IN_TILE)
        ws_draw_frame(canvas,
                      (ws_rect){square.x + (float)self->line * cell, square.y,
                                (float)self->lines * cell, square.height},
                      1, canvas->theme.accent);
}

static void draw_place(ws_stage *stage, place where, ws_rect area) {
    static const char *const titles[] = {"Reading A", "Turning the tile", "Writing B"};
    ws_canvas *canvas = stage->canvas;
    const ws_job *job = stage->playback->job;
    const bool in_registers = ws_transposed_of(job)->is_in_registers;
    const bool has_no_tile =
        where == IN_TILE && (in_registers || job->method->variant == WS_TRANSPOSE_NAIVE);
    const access self = access_of(stage->playback, where);
    const float room = fminf(area.height - 48, area.width - 16);
    const float cell = floorf(room / (float)self.edge * canvas->scale) / canvas->scale;
    const float edge = cell > 0 ? cell * (float)self.edge : fmaxf(room, 0);
    ws_draw_text_in(canvas, ws_cut_top(&area, 24), WS_MIDDLE, WS_STRONG,
                    has_no_tile ? canvas->theme.faint : canvas->theme.text, titles[where]);
    const ws_rect square = ws_canvas_snap(canvas, ws_fit(ws_cut_top(&area, edge), 1));
    const size_t cost = cost_of(&self, where);
    ws_label words = ws_format("%zu sector%s of 32 bytes", cost, cost == 1 ? "" : "s");
    if (where == IN_TILE)
        words = cost > 1 ? ws_format("%zu-way bank conflict", cost) : ws_format("no bank conflict");
    if (has_no_tile) {
        ws_draw_frame(canvas, square, 1, canvas->theme.rule);
        words = ws_format("%s", in_registers ? "in registers" : "no local memory");
    } else {
        draw_square(canvas, &self, where, square);
    }
    ws_draw_text_in(canvas, ws_cut_top(&area, 24), WS_MIDDLE,
                    area.width >= 170 ? WS_MONO : WS_MONO_SMALL,
                    has_no_tile ? canvas->theme.muted : canvas->theme.text, words.text);
    if (where == IN_TILE && !has_no_tile)
        ws_legend_map(canvas, &stage->legend, WS_MAP_SEQUENTIAL, "bank", "0", "31");
}

void ws_draw_accesses(ws_stage *stage, ws_rect area) {
    const float width = area.width / 3;
    for (place where = IN_A; where <= IN_B; where++)
        draw_place(stage, where, ws_cut_left(&area, width));
    ws_legend_entry(stage->canvas, &stage->legend, WS_SWATCH_BLOCK, stage->canvas->theme.accent,
                    ws_transposed_of(stage->playback->job)->is_in_registers
                        ? "one vector, derived from the method"
                        : "one warp's access, derived from the method");
}
