// The source, coloured, with each line's accesses and their cost in the gutter.
#include "ui/scope/parts.h"

#include "scope/judge.h"
#include "ui/scope/outline.h"

enum { MOST_LINES = 1000, TITLE = 20, ROW = 16, WIDE_GUTTER = 216, NARROW_GUTTER = 104 };
enum { NUMBER_WIDTH = 32, NUMBER_GAP = 12, MARGIN = 8, IDLE_WIDTH = 40 };
enum { HANGING_INDENT = 4, MOST_ROWS_OF_LINE = 4 }; // for a line that is wrapped

typedef struct line {
    uint32_t rank; // if not all lines fit, those of the lowest rank are shown
    bool has_site, is_shown;
} line;

// Lines of a lower rank than this are those that the step cannot be understood without.
enum { FIRST_SPARE_RANK = MOST_LINES + 1 };

typedef struct listing {
    const ws_scope *scope;
    const ws_source *source;
    const char *file;
    uint32_t current, marked[4]; // line numbers of the step, and of a finding and its callers; or 0
    uint32_t first, count;       // the number of lines[0], and how many lines there are
    ws_code_line code[MOST_LINES];
    line lines[MOST_LINES];
    float advance, gutter_width;
    uint32_t columns; // the characters that fit a row, if they also take the gutter's room
    // Some access would not fit beside its gutter, so lines lose the indentation that all indented
    // ones share, and half of the rest.
    bool is_tight;
    uint32_t common_indent;
} listing;

static uint32_t line_here(const listing *self, uint32_t number) {
    return number && ws_source_file(self->source, number) == self->file ? ws_source_line(number)
                                                                        : 0;
}

// The text is the expanded one, in which a #line says where each stretch comes from.
static void find_lines(listing *self) {
    uint32_t number = 0;
    bool is_open = false;
    for (const char *text = self->source->text.chars; *text; text += *text == '\n') {
        const uint32_t index = line_here(self, number++) - self->first;
        if (ws_starts_with(text, "#line ")) {
            number = (uint32_t)strtoul(text + 6, NULL, 10);
        } else if (index < MOST_LINES && number > ws_source_line(number)) {
            self->code[index] = (ws_code_line){text, .starts_in_comment = is_open};
            self->count = WS_MAX(self->count, index + 1);
        }
        while (*text && *text != '\n') {
            const size_t comment = ws_comment_length(text, &is_open);
            text += WS_MAX(comment, 1);
        }
    }
}

static bool is_here(const listing *self, const ws_line_cost *cost) {
    return strcmp(ws_source_file(&cost->kernel->source, cost->line), self->file) == 0;
}

static uint32_t distance(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

static bool is_marked(const listing *self, uint32_t number) {
    bool is_any = false;
    for (size_t i = 0; i < WS_COUNT(self->marked); i++)
        is_any |= self->marked[i] == number;
    return is_any;
}

static void promote_statement(listing *self, uint32_t index, uint32_t rank) {
    for (uint32_t i = 0; i < self->count; i++)
        if (self->code[i].statement == self->code[index].statement)
            self->lines[i].rank = WS_MIN(self->lines[i].rank, rank);
}

// First come the lines of the step and of the finding, and then the conditions and loops around the
// step, from the inside out. Of the rest, lines near any access come first, so that the listing
// stays still from step to step.
static void rank_lines(listing *self) {
    const ws_trace *trace = self->scope->trace;
    for (uint32_t i = 0; i < self->count; i++) {
        const uint32_t number = self->first + i;
        uint32_t nearest = MOST_LINES;
        for (const ws_line_cost *cost = trace->lines; cost < trace->lines + trace->line_count;
             cost++)
            if (is_here(self, cost))
                nearest = WS_MIN(nearest, distance(number, ws_source_line(cost->line)));
        const uint32_t away = distance(number, self->current);
        self->lines[i].has_site = nearest == 0;
        self->lines[i].rank = number == self->current || is_marked(self, number)
                                  ? 0
                                  : FIRST_SPARE_RANK + WS_MIN(nearest, away) * MOST_LINES + away;
    }
    uint32_t index = self->current - self->first;
    for (uint32_t rank = 1; index < self->count; index = self->code[index].control)
        promote_statement(self, index, rank++);
}

// One row of a line that may be wrapped.
typedef struct piece {
    const char *text, *end;
    uint32_t indent, columns; // in characters; the second counts the indent too
} piece;

static bool is_line_end(const char *text) {
    return text[strspn(text, " \t\r")] == '\n' || text[strspn(text, " \t\r")] == '\0';
}

// As much of the text as fits a row. It breaks at a space, unless that would leave half of it
// empty.
static piece take_piece(const listing *self, const char *text, uint32_t indent) {
    text += strspn(text, " \t");
    piece all = {text, text, indent, indent}, to_space = all;
    while (!is_line_end(all.end) && (all.columns < self->columns || all.end == text)) {
        ws_utf8_next(&all.end);
        all.columns++;
        if (*all.end == ' ')
            to_space = all;
    }
    return is_line_end(all.end) || 2 * to_space.columns < self->columns + indent ||
                   to_space.end == text
               ? all
               : to_space;
}

// Returns how many rows the line takes.
static uint32_t wrap(const listing *self, uint32_t index, piece pieces[MOST_ROWS_OF_LINE]) {
    const ws_code_line *code = &self->code[index];
    const uint32_t halved = (code->indent - WS_MIN(code->indent, self->common_indent)) / 2;
    const uint32_t indent = WS_MIN(self->is_tight ? halved : code->indent, self->columns / 2);
    uint32_t count = 1;
    pieces[0] = take_piece(self, code->text ? code->text : "", indent);
    for (; count < MOST_ROWS_OF_LINE && !is_line_end(pieces[count - 1].end); count++)
        pieces[count] = take_piece(self, pieces[count - 1].end, indent + HANGING_INDENT);
    return count;
}

static uint32_t rows_of(const listing *self, uint32_t index) {
    piece pieces[MOST_ROWS_OF_LINE];
    return wrap(self, index, pieces);
}

static void choose_layout(listing *self, float width) {
    self->advance = ws_text_width(self->scope->canvas, WS_MONO_SMALL, "0");
    self->gutter_width = width > 800 ? WIDE_GUTTER : NARROW_GUTTER;
    self->columns =
        (uint32_t)fmaxf((width - NUMBER_WIDTH - NUMBER_GAP - MARGIN) / self->advance, 1);
    bool is_tight = false;
    self->common_indent = UINT32_MAX;
    for (uint32_t i = 0; i < self->count; i++) {
        piece pieces[MOST_ROWS_OF_LINE];
        if (self->code[i].indent > 0 && !self->code[i].starts_in_comment)
            self->common_indent = WS_MIN(self->common_indent, self->code[i].indent);
        is_tight |=
            self->lines[i].has_site &&
            (wrap(self, i, pieces) > 1 ||
             (float)(self->columns - WS_MIN(pieces[0].columns, self->columns)) * self->advance <
                 NARROW_GUTTER);
    }
    self->is_tight = is_tight;
}

// Shows lines in the order of their ranks. One that is too long for the rows left is passed over.
static void choose_lines(listing *self, uint32_t rows) {
    bool is_tried[MOST_LINES] = {0};
    for (uint32_t tried = 0; rows > 0 && tried < self->count; tried++) {
        uint32_t best = MOST_LINES;
        for (uint32_t i = 0; i < self->count; i++)
            if (!is_tried[i] &&
                (best == MOST_LINES || self->lines[i].rank < self->lines[best].rank))
                best = i;
        const uint32_t needed = rows_of(self, best);
        is_tried[best] = true;
        self->lines[best].is_shown = needed <= rows || tried == 0;
        rows -= self->lines[best].is_shown ? WS_MIN(needed, rows) : 0;
    }
}

static ws_colour colour_of_word(const listing *self, ws_label word) {
    static const char keywords[] =
        " if else for while do return break continue switch case const void struct layout uniform "
        "buffer shared"
        " __kernel kernel __global global __local local __constant define ";
    const ws_scope *scope = self->scope;
    const ws_copy *copy = &scope->pass->kernel->copy;
    for (size_t i = 0; i < copy->array_count; i++)
        if (strcmp(copy->arrays[i].name, word.text) == 0)
            return scope->theme->text;
    if (strcmp(word.text, "barrier") == 0 || ws_starts_with(word.text, "atom"))
        return scope->theme->text;
    return strstr(keywords, ws_format(" %s ", word.text).text) ? scope->theme->miss
                                                               : scope->theme->muted;
}

// `comment_end` is where the comment ends that an earlier piece of the line may have begun.
static void draw_piece(const listing *self, piece part, ws_rect row, bool *is_open,
                       const char **comment_end) {
    ws_canvas *canvas = self->scope->canvas;
    ws_point pen = {row.x + (float)part.indent * self->advance, ws_centre(row).y};
    for (const char *text = part.text; text < part.end;) {
        if (text >= *comment_end)
            *comment_end = text + ws_comment_length(text, is_open);
        const bool is_comment = text < *comment_end;
        const size_t length =
            WS_MIN(is_comment ? (size_t)(*comment_end - text) : WS_MAX(ws_word_length(text), 1),
                   (size_t)(part.end - text));
        ws_label word = ws_format("%.*s", (int)length, text);
        for (char *tab = strchr(word.text, '\t'); tab; tab = strchr(tab, '\t'))
            *tab = ' ';
        pen.x += strcmp(word.text, " ") == 0 ? self->advance
                                             : ws_draw_text(canvas, pen, WS_LEFT, WS_MONO_SMALL,
                                                            is_comment ? self->scope->theme->faint
                                                                       : colour_of_word(self, word),
                                                            word.text);
        text += length;
    }
}

// The gutter has three columns, but a narrow gutter shows only the middle one.
static void draw_columns(const ws_scope *scope, ws_rect gutter, const ws_label cells[3],
                         ws_colour colour, ws_colour middle) {
    if (gutter.width >= WIDE_GUTTER) {
        ws_draw_text_in(scope->canvas, ws_cut_left(&gutter, 64), WS_RIGHT, WS_MONO_SMALL, colour,
                        cells[0].text);
        ws_draw_text_in(scope->canvas, ws_cut_right(&gutter, IDLE_WIDTH), WS_RIGHT, WS_MONO_SMALL,
                        colour, cells[2].text);
    }
    ws_draw_text_in(scope->canvas, gutter, WS_RIGHT, WS_MONO_SMALL, middle, cells[1].text);
}

// Shows the number of all the line's accesses, and the cost of its most wasteful one. `room` is
// what the code has left of the row, and a figure that does not fit there is left to the tooltip.
static void draw_gutter(const listing *self, uint32_t number, ws_rect room, bool is_pointed_at) {
    const ws_scope *scope = self->scope;
    const ws_trace *trace = scope->trace;
    const ws_line_cost *worst = NULL;
    uint64_t accesses = 0;
    ws_label details = {""};
    for (const ws_line_cost *cost = trace->lines; cost < trace->lines + trace->line_count; cost++) {
        if (ws_source_line(cost->line) != number || !is_here(self, cost))
            continue;
        accesses += cost->accesses;
        worst = !worst || ws_line_waste(cost) > ws_line_waste(worst) ? cost : worst;
        if (cost->array)
            ws_label_add_item(&details, "; ", "%s %s: %s, %.0f%% idle", ws_act_verb(cost->act),
                              cost->array->name, ws_line_cost_label(cost).text,
                              100 * ws_line_idle_share(cost, trace->warp));
    }
    if (!worst)
        return;
    if (is_pointed_at)
        scope->stage->tooltip = details;
    const ws_label cells[] = {ws_format_count(accesses), ws_line_cost_label(worst),
                              ws_format("%.0f%%", 100 * ws_line_idle_share(worst, trace->warp))};
    if (room.width < self->gutter_width && self->gutter_width >= WIDE_GUTTER)
        ws_cut_right(&room, IDLE_WIDTH);
    if (room.width < ws_text_width(scope->canvas, WS_MONO_SMALL, cells[1].text))
        return;
    draw_columns(scope, ws_cut_right(&room, self->gutter_width), cells, scope->theme->muted,
                 ws_line_waste(worst) >= 2 ? scope->theme->bad : scope->theme->muted);
}

// Cuts the line's rows off the top of `area`.
static void draw_line(const listing *self, uint32_t index, ws_rect *area) {
    const ws_scope *scope = self->scope;
    const uint32_t number = self->first + index;
    piece pieces[MOST_ROWS_OF_LINE];
    const uint32_t count = WS_MIN(wrap(self, index, pieces), (uint32_t)(area->height / ROW));
    ws_rect rows = ws_cut_top(area, (float)(count * ROW));
    const bool is_pointed_at = ws_contains(rows, scope->stage->pointer);
    if (count == 0)
        return;
    if (is_marked(self, number) || number == self->current)
        ws_draw_rect(scope->canvas, rows, 2,
                     is_marked(self, number) ? ws_fade(scope->theme->bad, 0.2f)
                                             : ws_fade(scope->theme->rule, 0.8f));
    if (number == self->current)
        ws_draw_rect(scope->canvas, (ws_rect){rows.x, rows.y, 3, rows.height}, 0,
                     scope->theme->accent);
    ws_draw_text_in(scope->canvas, (ws_rect){rows.x, rows.y, NUMBER_WIDTH, ROW}, WS_RIGHT,
                    WS_MONO_SMALL,
                    number == self->current ? scope->theme->accent : scope->theme->faint,
                    ws_format("%u", number).text);
    ws_cut_left(&rows, NUMBER_WIDTH + NUMBER_GAP);
    bool is_open = self->code[index].starts_in_comment;
    const char *comment_end = pieces[0].text;
    ws_rect row = {0};
    for (uint32_t i = 0; i < count; i++) {
        row = ws_cut_top(&rows, ROW);
        draw_piece(self, pieces[i], row, &is_open, &comment_end);
    }
    ws_cut_left(&row, (float)pieces[count - 1].columns * self->advance);
    if (!is_line_end(pieces[count - 1].end))
        ws_draw_text_start(scope->canvas, row, WS_LEFT, WS_MONO_SMALL, scope->theme->faint, "…");
    row = ws_inset(row, MARGIN, 0);
    if (self->lines[index].has_site)
        draw_gutter(self, number, row, is_pointed_at);
}

static void prepare(listing *self, const ws_scope *scope, float width) {
    const ws_traced_pass *pass = scope->pass;
    const uint32_t site =
        scope->instruction ? ws_site_of(pass, &pass->accesses[scope->instruction->first])->line : 0;
    *self = (listing){scope, &pass->kernel->source,
                      .file = ws_source_file(&pass->kernel->source, site)};
    self->current = line_here(self, site);
    for (size_t i = 0; scope->finding && i < 2; i++) {
        self->marked[i] = line_here(self, scope->finding->lines[i]);
        self->marked[2 + i] = line_here(self, scope->finding->callers[i]);
    }
    self->first = 1 + self->current - WS_MIN(self->current, MOST_LINES / 2);
    find_lines(self);
    ws_outline(self->code, self->count);
    rank_lines(self);
    choose_layout(self, width);
}

float ws_scope_listing_height(const ws_scope *scope, float width) {
    listing self;
    prepare(&self, scope, width);
    uint32_t rows = 0;
    for (uint32_t i = 0; i < self.count; i++)
        rows += self.lines[i].rank < FIRST_SPARE_RANK ? rows_of(&self, i) : 0;
    return (float)(TITLE + rows * ROW) + 0.5f; // so that rounding loses no row
}

void ws_scope_draw_listing(const ws_scope *scope, ws_rect area) {
    listing self;
    prepare(&self, scope, area.width);
    ws_rect title = ws_cut_top(&area, TITLE);
    ws_cut_right(&title, MARGIN);
    draw_columns(scope, ws_cut_right(&title, self.gutter_width),
                 (ws_label[]){{"accesses"}, {"one request"}, {"idle"}}, scope->theme->faint,
                 scope->theme->faint);
    ws_draw_text_start(scope->canvas, title, WS_LEFT, WS_MONO, scope->theme->text,
                       ws_source_base_name(self.file));
    choose_lines(&self, (uint32_t)(area.height / ROW));
    for (uint32_t i = 0, last = UINT32_MAX; i < self.count; i++) {
        if (!self.lines[i].is_shown)
            continue;
        if (last != UINT32_MAX && last + 1 != i)
            ws_draw_dashes(scope->canvas, (ws_point){area.x, area.y},
                           (ws_point){ws_right(area), area.y}, scope->theme->rule);
        draw_line(&self, i, &area);
        last = i;
    }
}
