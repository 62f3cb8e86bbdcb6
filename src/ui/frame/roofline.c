// Each method's rate against the work that it does per byte, under the roofs that the peaks set.
#include "ui/frame/frame.h"

enum { LABEL_HEIGHT = 15, MOST_ROOFS = 5, MOST_LABELS = WS_MAX_RECORDS + MOST_ROOFS };

typedef struct segment {
    ws_point from, to;
} segment;

typedef struct roof {
    segment line;
    ws_label label;
    ws_colour colour;
    enum { FLAT, LOWER_SLOPE, UPPER_SLOPE } kind;
} roof;

typedef struct chart {
    ws_frame *frame;
    const ws_results *results;
    const ws_peaks *peaks;
    bool is_recorded;
    const ws_record *dots[WS_MAX_RECORDS]; // the records that are plotted, with the newest last
    size_t dot_count;
    const char *problem; // the dots of this problem are bright; NULL if there is no such problem
    ws_plot plot;
    roof roofs[MOST_ROOFS];
    size_t roof_count;
    ws_rect taken[2 * MOST_LABELS]; // the room that the dots, and after them the labels, fill
    size_t taken_count;
    segment leaders[MOST_LABELS]; // the lines from labels to what they name
    size_t leader_count;
} chart;

static double intensity_of(const ws_record *record) {
    return record->measurement.cost.operations / record->measurement.cost.bytes;
}

static double rate_of(const ws_record *record) {
    return record->measurement.cost.operations / record->measurement.seconds;
}

// The roofs are one API's, so only what ran through that belongs under them.
static bool is_plotted(const chart *self, const ws_record *record) {
    const ws_measurement *measured = &record->measurement;
    const ws_workload *workload = self->frame->task->workload;
    return (self->is_recorded ? record->workload == workload
                              : record->workload->uses_opencl == workload->uses_opencl) &&
           !record->is_from_sweep && record->method && measured->verdict.correct &&
           measured->seconds > 0 && measured->cost.bytes > 0 && measured->cost.operations > 0;
}

static bool is_current(const chart *self, const ws_record *record) {
    return record->workload == self->frame->task->workload && self->problem &&
           strcmp(record->problem.text, self->problem) == 0;
}

// A recording has sizes of its own. The size that the window shows is made bright if the recording
// has it, and otherwise the recording's last.
static void choose_dots(chart *self) {
    const ws_label size = ws_size_name(self->frame->task->size);
    self->problem = self->is_recorded ? NULL : self->frame->shown->problem.text;
    for (size_t i = 0; i < self->results->record_count; i++) {
        const ws_record *record = &self->results->records[i];
        if (!is_plotted(self, record))
            continue;
        self->dots[self->dot_count++] = record;
        if (self->is_recorded && (!self->problem || strcmp(self->problem, size.text) != 0))
            self->problem = record->problem.text;
    }
}

static void widen(ws_axis *axis, double value, double margin) {
    if (value > 0 && isfinite(value)) {
        axis->low = fmin(axis->low, value / margin);
        axis->high = fmax(axis->high, value * margin);
    }
}

static void widen_for(const chart *self, ws_axis *x, ws_axis *y) {
    const double memory = ws_peaks_memory(self->peaks);
    for (size_t peak = WS_PEAK_FP32; peak <= WS_PEAK_INT32; peak++) {
        widen(x, self->peaks->rates[peak] / memory, 8);
        widen(y, self->peaks->rates[peak], 2.5);
    }
    for (size_t i = 0; i < self->dot_count; i++) {
        widen(x, intensity_of(self->dots[i]), 3);
        widen(y, rate_of(self->dots[i]), 2);
    }
    widen(y, memory * x->low, 1);
}

static bool overlap(ws_rect a, ws_rect b) {
    return a.x < ws_right(b) && b.x < ws_right(a) && a.y < ws_bottom(b) && b.y < ws_bottom(a);
}

// They are apart if either axis separates them, or if all four corners lie on one side of the line.
static bool crosses(segment line, ws_rect rect) {
    const float dx = line.to.x - line.from.x, dy = line.to.y - line.from.y;
    const ws_rect bounds = {fminf(line.from.x, line.to.x), fminf(line.from.y, line.to.y), fabsf(dx),
                            fabsf(dy)};
    const ws_point centre = ws_centre(rect);
    return overlap(bounds, rect) &&
           2 * fabsf(dx * (centre.y - line.from.y) - dy * (centre.x - line.from.x)) <=
               fabsf(dx) * rect.height + fabsf(dy) * rect.width;
}

static bool is_free(const chart *self, ws_rect wanted) {
    const ws_rect area = self->plot.area;
    bool is_clear = wanted.x >= area.x && ws_right(wanted) <= ws_right(area) &&
                    wanted.y >= area.y - 8 && ws_bottom(wanted) <= ws_bottom(area);
    for (size_t i = 0; is_clear && i < self->taken_count; i++)
        is_clear = !overlap(wanted, self->taken[i]);
    for (size_t i = 0; is_clear && i < self->roof_count; i++)
        is_clear = !crosses(self->roofs[i].line, ws_inset(wanted, -2, 0));
    for (size_t i = 0; is_clear && i < self->leader_count; i++)
        is_clear = !crosses(self->leaders[i], wanted);
    return is_clear;
}

// The label has the ground behind it, which hides the lines of the grid.
static void draw_label(chart *self, ws_rect room, ws_style style, ws_colour colour,
                       const char *text) {
    WS_ASSERT(self->taken_count < WS_COUNT(self->taken));
    self->taken[self->taken_count++] = room;
    ws_draw_block(self->frame->canvas, ws_inset(room, 0, 1), 0, self->frame->theme->ground);
    ws_draw_text_in(self->frame->canvas, room, WS_LEFT, style, colour, text);
}

static bool crosses_label(const chart *self, segment line) {
    bool is_crossed = false;
    for (size_t i = self->dot_count; i < self->taken_count; i++)
        is_crossed |= crosses(line, self->taken[i]);
    return is_crossed;
}

// Words right beside a dot are taken for its name, wherever their line leads.
static bool is_beside_dot(const chart *self, ws_rect room, ws_point own) {
    bool is_beside = false;
    for (size_t i = 0; i < self->dot_count; i++)
        is_beside |=
            overlap(ws_inset(room, -8, -6), self->taken[i]) && !ws_contains(self->taken[i], own);
    return is_beside;
}

static void draw_leader(chart *self, segment line, ws_colour colour) {
    WS_ASSERT(self->leader_count < WS_COUNT(self->leaders));
    self->leaders[self->leader_count++] = line;
    ws_draw_line(self->frame->canvas, line.from, line.to, 1, ws_fade(colour, 0.5f));
}

static void add_slope(chart *self, double rate, double ceiling, const char *name,
                      ws_colour colour) {
    const ws_plot *plot = &self->plot;
    if (!(rate > 0))
        return;
    const double start = fmax(plot->x.low, plot->y.low / rate), end = fmax(ceiling / rate, start);
    self->roofs[self->roof_count++] =
        (roof){{ws_plot_point(plot, start, start * rate), ws_plot_point(plot, end, end * rate)},
               ws_format("%s %s", name, ws_format_rate(rate, "B").text),
               colour,
               rate > ws_peaks_memory(self->peaks) ? UPPER_SLOPE : LOWER_SLOPE};
}

static void add_flat(chart *self, ws_peak peak, ws_colour colour) {
    const ws_plot *plot = &self->plot;
    const double rate = self->peaks->rates[peak];
    const double fastest = fmax(self->peaks->rates[WS_PEAK_CACHE], ws_peaks_memory(self->peaks));
    if (!(rate > 0))
        return;
    const ws_point from = ws_plot_point(plot, fmax(rate / fastest, plot->x.low), rate);
    self->roofs[self->roof_count++] =
        (roof){{from, {ws_right(plot->area), from.y}},
               ws_format("%s %s", ws_peak_names[peak],
                         ws_format_rate(rate, peak == WS_PEAK_INT32 ? "OP" : "FLOP").text),
               colour,
               FLAT};
}

static void draw_roofs(chart *self) {
    const ws_theme *theme = self->frame->theme;
    const ws_task *task = self->frame->task;
    // A kernel file names no kind of arithmetic, which leaves a peak that is no roof.
    const ws_peak own = WS_MAX(task->workload->cost(task).arithmetic, WS_PEAK_FP32);
    const double *rates = self->peaks->rates;
    const double highest =
        fmax(rates[WS_PEAK_FP32], fmax(rates[WS_PEAK_FP64], rates[WS_PEAK_INT32]));
    add_flat(self, own, theme->hit);
    for (ws_peak peak = WS_PEAK_FP32; peak <= WS_PEAK_INT32; peak++)
        if (peak != own)
            add_flat(self, peak, theme->faint);
    if (rates[WS_PEAK_CACHE] > ws_peaks_memory(self->peaks))
        add_slope(self, rates[WS_PEAK_CACHE], highest, "cache", theme->miss);
    // This comes last, so that a cache that is hardly faster does not hide it.
    add_slope(self, ws_peaks_memory(self->peaks), highest, "memory", theme->hit);
    for (const roof *one = self->roofs; one < self->roofs + self->roof_count; one++)
        ws_draw_line(self->frame->canvas, one->line.from, one->line.to, 2, one->colour);
}

static ws_point point_along(segment line, float share) {
    return (ws_point){ws_mix(line.from.x, line.to.x, share), ws_mix(line.from.y, line.to.y, share)};
}

// A flat roof is labelled above or below its right end. A slope's words go where the line leads
// away from them, on the side that has no other slope. Returns whether there was room.
static bool label_beside(chart *self, const roof *one) {
    const float width = ws_text_width(self->frame->canvas, WS_MONO_SMALL, one->label.text) + 1;
    for (int place = 0; place < (one->kind == FLAT ? 2 : 6); place++) {
        const bool is_above = one->kind == FLAT ? place == 0 : one->kind == UPPER_SLOPE;
        const ws_point at =
            point_along(one->line, one->kind == FLAT ? 1 : 0.15f * (float)(6 - place));
        const float to_the_left = one->kind == FLAT ? -width - 1 : -width - 6;
        const ws_rect room = {at.x + (one->kind == LOWER_SLOPE ? 6 : to_the_left),
                              at.y + (is_above ? -LABEL_HEIGHT - 2.0f : 2.0f), width, LABEL_HEIGHT};
        if (is_free(self, room)) {
            draw_label(self, room, WS_MONO_SMALL, one->colour, one->label.text);
            return true;
        }
    }
    return false;
}

// Finds the shortest of a few lines from `named` to the edge of `room`, and returns its length. One
// that would run through a label counts as longer than any that does not.
static float find_leader(const chart *self, segment named, ws_rect room, segment *leader) {
    float least = INFINITY;
    for (int tenth = 1; tenth < 10; tenth += 2) {
        const ws_point from = point_along(named, 0.1f * (float)tenth);
        const segment line = {from,
                              {ws_clamp(from.x, room.x - 2, ws_right(room) + 2),
                               ws_clamp(from.y, room.y, ws_bottom(room))}};
        const float length =
            hypotf(line.to.x - from.x, line.to.y - from.y) +
            (crosses_label(self, line) ? self->plot.area.width + self->plot.area.height : 0);
        *leader = length < least ? line : *leader;
        least = fminf(least, length);
    }
    return least;
}

// In a crowded chart a label takes the nearest free place anywhere, with a line to the roof or the
// dot that it names. Only a roof's can do without that line, since its figure tells which it is.
static void label_apart(chart *self, segment named, bool is_roof, ws_colour colour,
                        const char *text) {
    enum { ACROSS = 8, DOWN = 4 }; // the distances between the places that are tried
    const ws_rect area = self->plot.area;
    const ws_style style = is_roof ? WS_MONO_SMALL : WS_SMALL;
    const float width = ws_text_width(self->frame->canvas, style, text) + 1;
    ws_rect best = {0};
    segment leader = {0};
    float least = INFINITY;
    for (int down = 0; (float)down < area.height; down += DOWN)
        for (int in = 1; (float)in + width < area.width; in += ACROSS) {
            const ws_rect room = {ws_right(area) - width - (float)in, area.y + (float)down, width,
                                  LABEL_HEIGHT};
            const float length = is_free(self, room) && !is_beside_dot(self, room, named.from)
                                     ? find_leader(self, named, room, &leader)
                                     : INFINITY;
            best = length < least ? room : best;
            least = fminf(least, length);
        }
    find_leader(self, named, best, &leader);
    if (best.width == 0 || (crosses_label(self, leader) && !is_roof))
        return;
    if (!crosses_label(self, leader))
        draw_leader(self, leader, colour);
    draw_label(self, best, style, colour, text);
}

static bool is_chosen(const chart *self, const ws_record *record) {
    const ws_selection *selection = self->frame->shown->selection;
    return is_current(self, record) &&
           (record->method == selection->method || record->method == selection->rival);
}

static ws_colour colour_of(const chart *self, const ws_record *record) {
    if (!is_current(self, record))
        return self->frame->theme->faint;
    return is_chosen(self, record) ? self->frame->theme->accent : self->frame->theme->text;
}

static ws_point point_of(const chart *self, const ws_record *record) {
    return ws_plot_point(&self->plot, intensity_of(record), rate_of(record));
}

static void draw_dot(chart *self, const ws_record *record) {
    const ws_point at = point_of(self, record);
    ws_draw_disc(self->frame->canvas, at, 6.5f, self->frame->theme->ground);
    ws_draw_disc(self->frame->canvas, at, 5, colour_of(self, record));
    if (hypotf(self->frame->pointer.x - at.x, self->frame->pointer.y - at.y) > 8)
        return;
    const ws_limit limit =
        ws_binding_limit(self->peaks, &record->measurement.cost, record->measurement.seconds);
    self->frame->tooltip =
        ws_format("%s/%s, %s: %s", record->workload->name, record->method->name,
                  record->problem.text, ws_format_rate(rate_of(record), "OP").text);
    if (limit.name)
        ws_label_append(&self->frame->tooltip, ", %.0f%% of the %s limit", 100 * limit.share,
                        limit.name);
}

// A name goes in the nearest free place, with a line to its dot if that is not right beside it.
static void draw_name(chart *self, const ws_record *record) {
    const ws_point at = point_of(self, record);
    const ws_colour colour = colour_of(self, record);
    const ws_label name = record->workload == self->frame->task->workload
                              ? ws_format("%s", record->method->name)
                              : ws_format("%s/%s", record->workload->name, record->method->name);
    const float width = ws_text_width(self->frame->canvas, WS_SMALL, name.text) + 1;
    for (int place = 0; place < 22; place++) {
        const int rows = place / 2 % 2 ? (place / 2 + 1) / 2 : -(place / 4);
        const float side = place % 2 ? -1 : 1, gap = rows ? 20 : 9,
                    y = at.y + (float)rows * LABEL_HEIGHT;
        const ws_rect room = {at.x + side * gap - (side < 0 ? width : 0), y - LABEL_HEIGHT / 2.0f,
                              width, LABEL_HEIGHT - 0.5f};
        const segment leader = {at, {at.x + side * (gap - 3), y}};
        if (!is_free(self, room) ||
            (rows && (crosses_label(self, leader) || is_beside_dot(self, room, at))))
            continue;
        if (rows)
            draw_leader(self, leader, colour);
        draw_label(self, room, WS_SMALL, colour, name.text);
        return;
    }
    if (is_current(self, record))
        label_apart(self, (segment){at, at}, false, colour, name.text);
}

// Labels that come first get the best places: those that fit beside their roofs, then the bright
// dots' names, then the other roofs', and last the dim dots'.
static void draw_labels(chart *self) {
    bool is_labelled[MOST_ROOFS] = {0};
    for (size_t i = 0; i < self->roof_count; i++)
        is_labelled[i] = label_beside(self, &self->roofs[i]);
    for (size_t i = self->dot_count; i-- > 0;)
        if (is_current(self, self->dots[i]))
            draw_name(self, self->dots[i]);
    for (size_t i = 0; i < self->roof_count; i++)
        if (!is_labelled[i])
            label_apart(self, self->roofs[i].line, true, self->roofs[i].colour,
                        self->roofs[i].label.text);
    for (size_t i = self->dot_count; i-- > 0;)
        if (!is_current(self, self->dots[i]))
            draw_name(self, self->dots[i]);
}

// The chosen dots are drawn on top.
static void draw_dots(chart *self) {
    for (int rank = 0; rank <= 2; rank++)
        for (size_t i = 0; i < self->dot_count; i++)
            if (is_current(self, self->dots[i]) + is_chosen(self, self->dots[i]) == rank)
                draw_dot(self, self->dots[i]);
}

static void draw_chart(chart *self, ws_rect area, ws_axis x, ws_axis y) {
    ws_frame *frame = self->frame;
    const bool is_opencl = frame->task->workload->uses_opencl;
    ws_label about = ws_format("%s · %s", self->results->devices[is_opencl].text,
                               is_opencl ? "OpenCL" : "OpenGL");
    if (!self->problem)
        about = ws_format("the report has no verified %s", frame->task->workload->name);
    else if (self->is_recorded)
        about = ws_format("%s · %s", self->problem, about.text);
    ws_rect title = ws_cut_top(&area, 24);
    ws_cut_right(&title, 16);
    const char *kind = self->is_recorded ? "Recorded" : "Measured here";
    ws_draw_text_in(frame->canvas,
                    ws_cut_left(&title, ws_text_width(frame->canvas, WS_STRONG, kind) + 8), WS_LEFT,
                    WS_STRONG, frame->theme->text, kind);
    if (area.width < 440)
        title = ws_cut_top(&area, 16);
    ws_draw_text_start(frame->canvas, title, WS_LEFT, WS_SMALL, frame->theme->muted, about.text);
    self->plot = (ws_plot){ws_plot_area(ws_inset(area, 0, 2)), x, y};
    ws_draw_axes(frame->canvas, &self->plot, true);
    for (size_t i = 0; i < self->dot_count; i++) {
        const ws_point at = point_of(self, self->dots[i]);
        self->taken[self->taken_count++] = (ws_rect){at.x - 6, at.y - 6, 12, 12};
    }
    draw_roofs(self);
    draw_labels(self);
    draw_dots(self);
}

void ws_draw_roofline(ws_frame *frame, ws_rect area) {
    const ws_frame_content *shown = frame->shown;
    const bool is_opencl = frame->task->workload->uses_opencl;
    chart charts[2] = {{frame, shown->results, .peaks = &shown->results->peaks[is_opencl]}};
    const size_t count = shown->recorded ? 2 : 1;
    if (shown->recorded)
        charts[1] = (chart){frame, shown->recorded, &shown->recorded->peaks[is_opencl],
                            .is_recorded = true};
    ws_rect footer = ws_cut_bottom(&area, area.width < 880 ? 2 * WS_LEGEND_ROW + 1 : 28);
    ws_frame_last_tab(frame, &footer, "B", "Recorded GPU", shown->recorded != NULL,
                      (ws_action){WS_DO_BESIDE, 0});
    ws_legend legend = {frame->canvas, .rest = ws_inset(footer, 0, footer.height < 40 ? 4 : 0)};
    ws_legend_entry(&legend, WS_SWATCH_DOT, frame->theme->accent, "chosen");
    ws_legend_entry(&legend, WS_SWATCH_DOT, frame->theme->text, "other methods");
    ws_legend_entry(&legend, WS_SWATCH_DOT, frame->theme->faint, "other inputs");
    ws_legend_entry(&legend, WS_SWATCH_LINE, frame->theme->miss, "cache");
    ws_legend_note(&legend, "F-keys add methods. Their work is derived.");
    ws_axis x = {"operations per byte", 1.0 / 16, 64, WS_AXIS_LOG};
    ws_axis y = {"operations per second", INFINITY, 0, WS_AXIS_METRIC};
    for (size_t i = 0; i < count; i++) {
        choose_dots(&charts[i]);
        widen_for(&charts[i], &x, &y);
    }
    if (!(y.low < y.high))
        y = (ws_axis){y.title, 1e9, 1e12, y.kind};
    const float width = area.width / (float)count;
    for (size_t i = 0; i < count; i++)
        draw_chart(&charts[i], ws_cut_left(&area, width), x, y);
}
