#include "workloads/sort/views/structure.h"

#include "workloads/sort/views/traced.h"

#include <string.h>

enum { MAX_WIRES = 256 };

typedef struct overlay {
    const ws_shown_keys *shown;
    const ws_pass *pass;
    ws_stage *stage;
    ws_canvas *canvas;
    const ws_plot *plot;
    ws_rect band;
    size_t first, end; // the visible keys
    float key_width;
    ws_traced_keys traced;
} overlay;

static bool swaps(const ws_pass *pass) {
    return pass->role == WS_SHADER_BITONIC || pass->role == WS_SHADER_BITONIC_WIDE ||
           pass->role == WS_SHADER_BITONIC_TILE;
}

static float x_of(const overlay *on, double position) {
    return ws_plot_x(on->plot, position);
}

// The keys that one work group is responsible for, if they are one range; otherwise 0.
static size_t keys_per_group(const ws_pass *pass) {
    const size_t threads = pass->group_size[0], stride = ws_pass_arg(pass, "stride").value;
    switch (pass->role) {
    case WS_SHADER_BITONIC: return stride <= threads ? 2 * threads : 0;
    case WS_SHADER_TWO_PHASE_SEARCH: return 2 * threads * stride;
    case WS_SHADER_PARTITION: return ws_pass_arg(pass, "tile_keys").value;
    case WS_SHADER_BITONIC_WIDE:
    case WS_SHADER_RADIX_RESET:
    case WS_SHADER_RADIX_SCAN:
    case WS_SHADER_RADIX_SERIAL_SCAN: return 0;
    default: return ws_sort_group_elements(pass);
    }
}

// Words that the work tables do not have read as zeros.
static void read_table(const overlay *on, size_t first, size_t count, uint32_t *words) {
    ws_job *job = on->shown->job;
    memset(words, 0, 4 * count);
    if (4 * (first + count) <= job->plan.buffers[WS_BUFFER_WORK].size)
        ws_runner_read(&job->runner, ws_sort_buffer_names[WS_BUFFER_WORK], 4 * first, 4 * count,
                       words, NULL);
}

// Says in the legend where a mark comes from.
static void explain(const overlay *on, ws_swatch swatch, ws_colour colour, const char *text,
                    bool is_traced) {
    ws_legend_entry(on->canvas, &on->stage->legend, swatch, colour,
                    ws_format("%s%s", text, is_traced ? "" : " (derived)").text);
}

static bool is_traced_border(const overlay *on, size_t position) {
    const uint16_t *group = &on->traced.group[position];
    return group[0] != group[-1] && group[0] != WS_NOBODY && group[-1] != WS_NOBODY;
}

static void draw_border(const overlay *on, size_t position) {
    const float x = x_of(on, (double)position);
    ws_draw_dashes(on->canvas, (ws_point){x, on->plot->area.y},
                   (ws_point){x, ws_bottom(on->plot->area)}, on->canvas->theme.text);
}

static void draw_traced_borders(const overlay *on) {
    size_t count = 0;
    for (size_t i = on->first + 1; i < on->end; i++)
        count += is_traced_border(on, i);
    if (count == 0 || 16 * (float)count > on->plot->area.width)
        return;
    for (size_t i = on->first + 1; i < on->end; i++)
        if (is_traced_border(on, i))
            draw_border(on, i);
    explain(on, WS_SWATCH_DASHES, on->canvas->theme.text, "work group", true);
}

static void draw_derived_borders(const overlay *on) {
    const size_t span = keys_per_group(on->pass);
    if (span == 0 || (float)span * on->key_width < 16 || span >= on->shown->count)
        return;
    for (size_t border = ws_round_up(on->first + 1, span); border < on->end; border += span)
        draw_border(on, border);
    explain(on, WS_SWATCH_DASHES, on->canvas->theme.text,
            on->pass->role == WS_SHADER_PARTITION ? "tile" : "work group", false);
}

// One bracket per `span` keys, along the height `y`.
static void draw_brackets(const overlay *on, size_t span, float y) {
    if (span == 0 || (float)span * on->key_width < 6)
        return;
    for (size_t begin = on->first / span * span; begin < on->end; begin += span) {
        const float left = x_of(on, (double)WS_MAX(begin, on->first)) + 1;
        const float right = x_of(on, (double)WS_MIN(begin + span, on->end)) - 1;
        ws_draw_rect(on->canvas, (ws_rect){left, y - 1.5f, right - left, 3}, 1.5f,
                     on->canvas->theme.faint);
    }
}

// Looks at one key in this many, so that wires stay apart. Odd, so that no pattern is missed.
static size_t wire_spacing(const overlay *on) {
    return (size_t)ws_divide_up(on->end - on->first, MAX_WIRES) | 1;
}

static void draw_arc(const overlay *on, size_t a, size_t b, float rise, float width,
                     ws_colour colour) {
    const float from = x_of(on, (double)a + 0.5), to = x_of(on, (double)b + 0.5);
    const float floor = ws_bottom(on->band) - 4, top = floor - rise * 4 / 3;
    const ws_point points[] = {{from, floor}, {from, top}, {to, top}, {to, floor}};
    ws_draw_curve(on->canvas, points, width, colour);
}

static void draw_comparators(const overlay *on) {
    const ws_theme *theme = &on->canvas->theme;
    const bool knows_swaps = on->shown->has_origins && on->pass->role == WS_SHADER_BITONIC;
    const size_t reach = (size_t)ws_pass_arg(on->pass, "stride").value *
                         (ws_pass_arg(on->pass, "mirrored").value ? 2 : 1);
    const float room = fminf(on->band.height - 12, 10 + (float)reach * on->key_width * 0.4f);
    for (size_t i = on->first; i < on->end; i += wire_spacing(on)) {
        const size_t partner = ws_partner_of(&on->traced, on->pass, i);
        if (partner >= on->shown->count || (partner < i && partner >= on->first))
            continue;
        const bool swapped = knows_swaps && on->shown->origins[i] != i;
        const float rise = room * sqrtf(fminf(fabsf((float)partner - (float)i) / (float)reach, 1));
        draw_arc(on, i, partner, rise, 1,
                 swapped ? ws_fade(theme->accent, 0.9f) : ws_fade(theme->muted, 0.45f));
    }
    explain(on, WS_SWATCH_LINE, theme->muted,
            on->pass->role == WS_SHADER_BITONIC ? "compared" : "first of four steps",
            on->traced.is_known);
    if (knows_swaps)
        ws_legend_entry(on->canvas, &on->stage->legend, WS_SWATCH_LINE, theme->accent, "swapped");
}

// From a position before the pass, at the top of the band, to one after it, at the bottom.
static void draw_wire(const overlay *on, double from, double to, float width, ws_colour colour) {
    const float top = on->band.y + 8, bottom = ws_bottom(on->band) - 8;
    ws_draw_line(on->canvas, (ws_point){x_of(on, from), top}, (ws_point){x_of(on, to), bottom},
                 width, colour);
}

static void draw_moves(const overlay *on) {
    const ws_shown_keys *shown = on->shown;
    if (!shown->has_origins)
        return;
    for (size_t i = on->first; i < on->end; i += wire_spacing(on))
        draw_wire(on, shown->origins[i] + 0.5, (double)i + 0.5, 1,
                  ws_fade(ws_shown_keys_colour(shown, &on->canvas->theme, shown->keys[i]), 0.75f));
    ws_legend_entry(on->canvas, &on->stage->legend, WS_SWATCH_LINE,
                    ws_theme_map(&on->canvas->theme, WS_MAP_SEQUENTIAL, 0.5f),
                    swaps(on->pass) ? "where each key ends up" : "copied from above to below");
}

static void draw_marker(const overlay *on, size_t position, ws_colour colour) {
    ws_draw_disc(on->canvas, (ws_point){x_of(on, (double)position), ws_bottom(on->band) - 8},
                 ws_clamp(on->key_width, 1.5f, 3), colour);
}

static void draw_batches(const overlay *on) {
    const size_t stride = ws_pass_arg(on->pass, "stride").value;
    if ((float)stride * on->key_width < 8)
        return;
    for (size_t i = on->first; i < on->end; i++)
        if (on->traced.is_known ? on->traced.is_start[i] : i % stride == 0)
            ws_draw_disc(on->canvas, (ws_point){x_of(on, (double)i + 0.5), ws_bottom(on->band) - 8},
                         3.5f, on->canvas->theme.accent);
    explain(on, WS_SWATCH_DOT, on->canvas->theme.accent, "an invocation's start",
            on->traced.is_known);
}

// The searched output positions, each joined to the two places where it cuts the runs.
static void draw_splits(const overlay *on, size_t start, size_t spacing, size_t keys_per_entry) {
    const ws_colour accent = on->canvas->theme.accent;
    const size_t run = ws_pass_arg(on->pass, "run_length").value;
    const size_t first = start + ws_round_up(on->first - WS_MIN(start, on->first), spacing);
    const size_t step =
        spacing * (ws_divide_up((on->end - on->first) / spacing + 1, MAX_WIRES / 2) | 1);
    uint32_t splits[WS_MOST_HELD_KEYS];
    const size_t first_entry = first / keys_per_entry;
    const size_t entries = first < on->end ? (on->end - 1) / keys_per_entry + 1 - first_entry : 0;
    if (entries <= WS_MOST_HELD_KEYS)
        read_table(on, first_entry, entries, splits);
    for (size_t position = first; position < on->end; position += step) {
        size_t index = position / keys_per_entry - first_entry;
        if (entries > WS_MOST_HELD_KEYS &&
            (on->end - first) / step <= 16) { // few enough to fetch singly
            read_table(on, first_entry + index, 1, splits);
            index = 0;
        } else if (entries > WS_MOST_HELD_KEYS) {
            draw_marker(on, position, accent);
            continue;
        }
        const size_t begin = position - position % (2 * run);
        const size_t middle = WS_MIN(begin + run, on->shown->count);
        const float strength = (float)spacing * on->key_width > 24 ? 1 : 0.5f;
        draw_wire(on, (double)(begin + splits[index]), (double)position, 1,
                  ws_fade(accent, strength));
        draw_wire(on, (double)(middle + position - begin) - splits[index], (double)position, 1,
                  ws_fade(accent, strength));
        draw_marker(on, position, accent);
    }
    ws_legend_entry(on->canvas, &on->stage->legend, WS_SWATCH_LINE, accent,
                    "where an output cuts its two runs");
}

static uint32_t digit_of(const overlay *on, uint64_t key) {
    const uint64_t rank =
        ws_key_rank(on->shown->type, ws_sort_problem_of(on->shown->job)->order.descending, key);
    return (uint32_t)(rank >> ws_pass_arg(on->pass, "shift").value & 255);
}

static void draw_digit_strip(const overlay *on, const uint64_t *keys, float y) {
    for (size_t i = on->first; i < on->end; i++) {
        const ws_rect cell = {x_of(on, (double)i), y, on->key_width, 8};
        const float level = (float)digit_of(on, keys[i - on->shown->held.first]) / 255;
        ws_draw_rect(on->canvas, ws_canvas_snap(on->canvas, cell), 0,
                     ws_theme_map(&on->canvas->theme, WS_MAP_DIVERGING, level));
    }
}

// The table's own totals, which lie at the start of the work buffer.
static void draw_bins(const overlay *on) {
    uint32_t totals[256];
    read_table(on, ws_pass_arg(on->pass, "sweep").value * WS_COUNT(totals), WS_COUNT(totals),
               totals);
    double start = 0;
    for (size_t digit = 0; digit < 256; digit++) {
        const float left = x_of(on, start), right = x_of(on, start + totals[digit]);
        const ws_rect bin = {left, ws_bottom(on->band) - 8, right - left, 8};
        ws_draw_rect(on->canvas, ws_canvas_snap(on->canvas, bin), 0,
                     ws_theme_map(&on->canvas->theme, WS_MAP_DIVERGING, (float)digit / 255));
        start += totals[digit];
    }
}

static void draw_radix(const overlay *on) {
    const ws_shown_keys *shown = on->shown;
    const int shader = on->pass->role;
    const bool counts = shader == WS_SHADER_RADIX_COUNT || shader == WS_SHADER_RADIX_SERIAL_COUNT;
    const bool moves = ws_sort_pass_crosses(on->pass);
    const bool held =
        on->first >= shown->held.first && on->end <= shown->held.first + shown->held.count;
    const bool shows_digits =
        held && !ws_pass_arg(on->pass, "by_label").value && (!moves || shown->has_origins);
    if (shows_digits || !counts)
        ws_legend_map(on->canvas, &on->stage->legend, WS_MAP_DIVERGING,
                      counts ? "digit" : "digit and its bin", "0", "255");
    if (shows_digits)
        draw_digit_strip(on, moves ? shown->earlier : shown->keys, on->band.y);
    if (!counts)
        draw_bins(on);
    if (moves)
        draw_moves(on);
}

static void draw_runs(const overlay *on, size_t before, size_t after) {
    if (before)
        draw_brackets(on, before, on->band.y + 4);
    draw_brackets(on, after, ws_bottom(on->band) - 2);
    if ((float)after * on->key_width >= 6)
        ws_legend_entry(on->canvas, &on->stage->legend, WS_SWATCH_LINE, on->canvas->theme.faint,
                        swaps(on->pass) ? "block" : "run");
}

static void draw_pass(const overlay *on) {
    const ws_pass *pass = on->pass;
    const size_t run = ws_pass_arg(pass, "run_length").value,
                 stride = ws_pass_arg(pass, "stride").value;
    const size_t tile = (size_t)pass->group_size[0] * pass->items;
    switch (pass->role) {
    case WS_SHADER_BITONIC:
    case WS_SHADER_BITONIC_WIDE:
        draw_runs(on, 0, 2 * run);
        draw_comparators(on);
        break;
    case WS_SHADER_TWO_PHASE_SEARCH:
        draw_runs(on, run, 2 * run);
        draw_splits(on, stride, 2 * stride, 1);
        break;
    case WS_SHADER_PARTITION:
        draw_runs(on, run, 2 * run);
        draw_splits(on, 0, ws_pass_arg(pass, "tile_keys").value,
                    ws_pass_arg(pass, "tile_keys").value);
        break;
    case WS_SHADER_TILE_SORT:
    case WS_SHADER_BITONIC_TILE:
        draw_runs(on, 0, run ? 2 * run : tile);
        draw_moves(on);
        break;
    case WS_SHADER_OTHER:
    case WS_SHADER_RADIX_SINGLE:
    case WS_SHADER_COPY: draw_moves(on); break;
    case WS_SHADER_RADIX_RESET:
    case WS_SHADER_RADIX_LABEL: break;
    default:
        if (!run) {
            draw_radix(on);
            break;
        }
        draw_runs(on, run,
                  run * (pass->role == WS_SHADER_MULTIWAY_MERGE
                             ? ws_pass_arg(pass, "run_count").value
                             : 2));
        draw_moves(on);
        if (pass->role == WS_SHADER_BATCHED)
            draw_batches(on);
    }
}

void ws_draw_structure(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot,
                       ws_rect band) {
    const ws_key_range visible = ws_shown_keys_visible(shown, &plot->x);
    const overlay on = {
        .shown = shown,
        .pass = ws_sort_last_pass(shown->job, stage->playback->done),
        .stage = stage,
        .canvas = stage->canvas,
        .plot = plot,
        .band = band,
        .first = visible.first,
        .end = visible.first + visible.count,
        .key_width = plot->area.width / (float)(plot->x.high - plot->x.low),
        .traced = ws_trace_keys(stage->playback, stage->playback->done),
    };
    if (!on.pass)
        return;
    // Zoomed in, wires are cut off at the sides of the plot, so the legend must keep within them.
    const float left = visible.count < shown->count ? plot->area.x : 0;
    stage->legend.rest.width -= fmaxf(left - stage->legend.rest.x, 0);
    stage->legend.rest.x = fmaxf(left, stage->legend.rest.x);
    ws_canvas_clip(on.canvas, (ws_rect){left, band.y, ws_right(plot->area) + 8 - left,
                                        on.canvas->bounds.height});
    draw_pass(&on);
    (on.traced.has_groups ? draw_traced_borders : draw_derived_borders)(&on);
    ws_canvas_clip(on.canvas, on.canvas->bounds);
}
