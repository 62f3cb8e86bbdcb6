// Draws a pass over the bars: which work group takes which keys, and what moves where.
#include "workloads/sort/views/parts.h"

// The keys that one work group is responsible for, if they are one range; otherwise 0.
static size_t keys_per_group(const ws_pass *pass) {
    const size_t threads = pass->group_size[0], stride = ws_pass_arg(pass, "stride").value;
    switch (pass->role) {
    case WS_SHADER_BITONIC: return stride <= threads ? 2 * threads : 0;
    case WS_SHADER_TWO_PHASE_SEARCH: return 2 * threads * stride;
    case WS_SHADER_PARTITION: return ws_pass_arg(pass, "tile_keys").value;
    case WS_SHADER_MULTIWAY_MERGE: return threads / WS_MULTIWAY_SHARES;
    case WS_SHADER_SEGMENT_WINDOWS: // only the GPU knows what these groups take
    case WS_SHADER_SEGMENT_SORT:
    case WS_SHADER_BUCKET_SAMPLE:
    case WS_SHADER_BUCKET_FINISH:
    case WS_SHADER_SEGMENT_HISTOGRAM:
    case WS_SHADER_SEGMENT_SWEEP:
    case WS_SHADER_BITONIC_WIDE:
    case WS_SHADER_RADIX_RESET:
    case WS_SHADER_RADIX_SCAN:
    case WS_SHADER_RADIX_SERIAL_SCAN: return 0;
    default: return ws_sort_group_elements(pass);
    }
}

static bool is_traced_border(const ws_band *on, size_t position) {
    const uint16_t *group = &on->traced.group[position];
    return group[0] != group[-1] && group[0] != WS_NO_INDEX && group[-1] != WS_NO_INDEX;
}

static void draw_border(const ws_band *on, size_t position) {
    const float x = ws_band_x(on, (double)position);
    ws_draw_dashes(on->canvas, (ws_point){x, on->plot->area.y},
                   (ws_point){x, ws_bottom(on->plot->area)}, on->canvas->theme.text);
}

static void draw_traced_borders(const ws_band *on) {
    size_t count = 0;
    for (size_t i = on->first + 1; i < on->end; i++)
        count += is_traced_border(on, i);
    if (count == 0 || 16 * (float)count > on->plot->area.width)
        return;
    for (size_t i = on->first + 1; i < on->end; i++)
        if (is_traced_border(on, i))
            draw_border(on, i);
    ws_band_explain(on, WS_SWATCH_DASHES, on->canvas->theme.text, "work group", true);
}

static void draw_derived_borders(const ws_band *on) {
    const size_t span = keys_per_group(on->pass);
    if (span == 0 || (float)span * on->key_width < 16 || span >= on->shown->count)
        return;
    for (size_t border = ws_round_up(on->first + 1, span); border < on->end; border += span)
        draw_border(on, border);
    ws_band_explain(on, WS_SWATCH_DASHES, on->canvas->theme.text,
                    on->pass->role == WS_SHADER_PARTITION ? "tile" : "work group", false);
}

// One bracket per `span` keys, along the height `y`.
static void draw_brackets(const ws_band *on, size_t span, float y) {
    if (span == 0 || (float)span * on->key_width < 6)
        return;
    for (size_t begin = on->first / span * span; begin < on->end; begin += span) {
        const float left = ws_band_x(on, (double)WS_MAX(begin, on->first)) + 1;
        const float right = ws_band_x(on, (double)WS_MIN(begin + span, on->end)) - 1;
        ws_draw_rect(on->canvas, (ws_rect){left, y - 1.5f, right - left, 3}, 1.5f,
                     on->canvas->theme.faint);
    }
}

static void draw_arc(const ws_band *on, size_t a, size_t b, float rise, float width,
                     ws_colour colour) {
    const float from = ws_band_x(on, (double)a + 0.5), to = ws_band_x(on, (double)b + 0.5);
    const float floor = ws_bottom(on->area) - 4, top = floor - rise * 4 / 3;
    const ws_point points[] = {{from, floor}, {from, top}, {to, top}, {to, floor}};
    ws_draw_curve(on->canvas, points, width, colour);
}

static void draw_comparators(const ws_band *on) {
    const ws_theme *theme = &on->canvas->theme;
    const bool knows_swaps = on->shown->has_origins && on->pass->role == WS_SHADER_BITONIC;
    const size_t reach = (size_t)ws_pass_arg(on->pass, "stride").value *
                         (ws_pass_arg(on->pass, "mirrored").value ? 2 : 1);
    const float room =
        fminf(on->area.height - 12, on->area.height / 3 + (float)reach * on->key_width * 0.4f);
    for (size_t i = on->first; i < on->end; i += ws_band_wire_spacing(on)) {
        const size_t partner = ws_partner_of(&on->traced, on->pass, i);
        if (partner >= on->shown->count || (partner < i && partner >= on->first))
            continue;
        const bool swapped = knows_swaps && on->shown->origins[i] != i;
        const float rise = room * sqrtf(fminf(fabsf((float)partner - (float)i) / (float)reach, 1));
        draw_arc(on, i, partner, rise, ws_clamp(on->key_width / 6, 1, 2.5f),
                 swapped ? ws_fade(theme->accent, 0.9f) : ws_fade(theme->muted, 0.45f));
    }
    ws_band_explain(on, WS_SWATCH_LINE, theme->muted,
                    on->pass->role == WS_SHADER_BITONIC ? "compared" : "first of four steps",
                    on->traced.is_known);
    if (knows_swaps)
        ws_legend_entry(&on->stage->legend, WS_SWATCH_LINE, theme->accent, "swapped");
}

// Marks the sorted runs before and after a pass that merges or that sorts tiles.
static void draw_runs(const ws_band *on) {
    const ws_pass *pass = on->pass;
    const size_t run = ws_pass_arg(pass, "run_length").value;
    const size_t joined =
        pass->role == WS_SHADER_MULTIWAY_MERGE ? ws_pass_arg(pass, "run_count").value : 2;
    const size_t after =
        pass->role == WS_SHADER_TILE_SORT ? pass->group_size[0] * pass->items : joined * run;
    draw_brackets(on, ws_pass_swaps(pass) ? 0 : run, on->area.y + 4);
    draw_brackets(on, after, ws_bottom(on->area) - 2);
    if ((float)after * on->key_width >= 6)
        ws_legend_entry(&on->stage->legend, WS_SWATCH_LINE, on->canvas->theme.faint,
                        ws_pass_swaps(pass) ? "block" : "run");
}

static void draw_pass(const ws_band *on) {
    draw_runs(on);
    switch (on->pass->role) {
    case WS_SHADER_BITONIC:
    case WS_SHADER_BITONIC_WIDE: draw_comparators(on); break;
    case WS_SHADER_TWO_PHASE_SEARCH:
    case WS_SHADER_TWO_PHASE_GATHER: ws_band_draw_refinement(on); break;
    case WS_SHADER_PARTITION: ws_band_draw_cuts(on); break;
    case WS_SHADER_MERGE: ws_band_draw_searches(on); break;
    case WS_SHADER_BATCHED: ws_band_draw_stretches(on); break;
    case WS_SHADER_BUCKET_SAMPLE: ws_band_draw_splitters(on); break;
    case WS_SHADER_BUCKET_DEAL:
        ws_band_draw_moves(on, 0.75f);
        ws_band_draw_splitters(on);
        break;
    case WS_SHADER_RADIX_RESET:
    case WS_SHADER_RADIX_LABEL: break;
    case WS_SHADER_RADIX_COUNT:
    case WS_SHADER_RADIX_SCAN:
    case WS_SHADER_RADIX_SCATTER:
    case WS_SHADER_RADIX_HISTOGRAM:
    case WS_SHADER_RADIX_SWEEP:
    case WS_SHADER_RADIX_SERIAL_COUNT:
    case WS_SHADER_RADIX_SERIAL_SCAN:
    case WS_SHADER_RADIX_SERIAL_SCATTER: ws_band_draw_radix(on); break;
    default: ws_band_draw_moves(on, 0.75f); // also for segments, which each have bins of their own
    }
}

void ws_draw_structure(ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot, ws_rect band) {
    const ws_key_range visible = ws_shown_keys_visible(shown, &plot->x);
    const ws_band on = {
        .shown = shown,
        .pass = ws_sort_last_pass(shown->job, stage->playback->done),
        .stage = stage,
        .canvas = stage->canvas,
        .plot = plot,
        .area = band,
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
