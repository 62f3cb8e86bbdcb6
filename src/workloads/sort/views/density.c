// Position against value: a dot for each key, or how many keys fall on each pixel.
#include "workloads/sort/views/order.h"

enum { SAMPLES = 64, TEETH = 4 };

typedef struct density {
    ws_shown_keys shown;
    // For each byte of a key, its value in evenly spaced keys, as read at `sampled_revision`.
    uint8_t digits[sizeof(uint64_t)][SAMPLES];
    uint64_t sampled_revision;
} density;

static void observe(ws_view_state *state, const ws_playback *playback, ws_error *error) {
    (void)error;
    ws_shown_keys_take(&WS_STATE(density, state->own)->shown, playback);
}

// How many of the first keys show one byte's order. The latest byte rises once over the whole
// array, and each byte before it rises once in every bin of the next.
static size_t reach_of(const ws_shown_keys *shown, size_t byte) {
    if (8 * byte >= shown->bits)
        return shown->count;
    const size_t finer_bits = shown->bits - 8 * (byte + 1);
    return WS_MAX(WS_MIN(TEETH * (uint64_t)shown->count >> finer_bits, shown->count), SAMPLES);
}

static void sample_digits(density *view, const ws_playback *playback) {
    const ws_shown_keys *shown = &view->shown;
    const bool descending = ws_sort_problem_of(shown->job)->order.descending;
    uint64_t keys[SAMPLES] = {0};
    for (size_t byte = 0; byte < ws_key_size(shown->type); byte++) {
        const size_t reach = reach_of(shown, byte);
        for (size_t i = 0; i < SAMPLES; i++) {
            if (8 * byte < shown->bits) // the unsorted bytes use the latest one's keys
                ws_shown_keys_read(shown, playback->done, (ws_key_range){i * reach / SAMPLES, 1},
                                   &keys[i]);
            view->digits[byte][i] =
                (uint8_t)(ws_key_rank(shown->type, descending, keys[i]) >> 8 * byte);
        }
    }
    view->sampled_revision = playback->revision;
}

// The sorted bits make the same diagonal after every pass of a radix sort, so a small chart of each
// byte shows how far it has come: noise, then a ramp, and then ever finer teeth.
static void draw_digits(density *view, ws_stage *stage, ws_rect area) {
    ws_canvas *canvas = stage->canvas;
    const ws_theme *theme = &canvas->theme;
    const ws_shown_keys *shown = &view->shown;
    if (view->sampled_revision != stage->playback->revision)
        sample_digits(view, stage->playback);
    const size_t bytes = ws_key_size(shown->type);
    const float pitch = (area.width + 16) / (float)bytes;
    for (size_t byte = 0; byte < bytes; byte++) {
        const size_t reach = reach_of(shown, byte);
        const bool is_sorted = 8 * byte < shown->bits, is_latest = 8 * byte + 8 == shown->bits;
        ws_rect chart = {area.x + pitch * (float)byte, area.y, pitch - 16, area.height};
        const ws_rect title = ws_cut_top(&chart, 20);
        const ws_label labels[] = {
            ws_format("bits %zu–%zu, %s", 8 * byte, 8 * byte + 7,
                      reach < shown->count
                          ? ws_format("first %s keys", ws_format_count(reach).text).text
                          : "whole array"),
            ws_format("%zu–%zu", 8 * byte, 8 * byte + 7)};
        for (size_t i = 0; i < WS_COUNT(labels); i++) {
            if (ws_text_width(canvas, WS_SMALL, labels[i].text) > title.width)
                continue;
            ws_draw_text_in(canvas, title, WS_LEFT, WS_SMALL,
                            is_latest ? theme->accent : theme->muted, labels[i].text);
            break;
        }
        if (ws_contains(chart, stage->pointer))
            stage->tooltip = labels[0];
        const float width = chart.width / SAMPLES;
        for (size_t i = 0; i < SAMPLES; i++) {
            const float height = ws_mix(1, chart.height, (float)view->digits[byte][i] / 255);
            ws_draw_block(
                canvas,
                (ws_rect){chart.x + width * (float)i, ws_bottom(chart) - height, width, height}, 0,
                is_latest   ? theme->accent
                : is_sorted ? theme->hit
                            : theme->faint);
        }
    }
    ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, theme->accent, "latest byte, %d samples",
                    SAMPLES);
    if (shown->bits > 8)
        ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, theme->hit, "earlier byte, first bins");
    ws_legend_entry(&stage->legend, WS_SWATCH_BLOCK, theme->faint, "to come");
}

static void draw_dots(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot,
                      size_t visible) {
    const float progress = shown->has_origins ? ws_eased(stage->playback->phase) : 1;
    const float radius = ws_clamp(56 / sqrtf((float)visible + 1), 1.5f, 6);
    ws_canvas_clip(stage->canvas, ws_inset(plot->area, -4, -8));
    for (size_t i = 0; i < shown->held.count; i++) {
        const double to = (double)(shown->held.first + i),
                     from = progress < 1 ? shown->origins[i] : to;
        const ws_point at = {ws_plot_x(plot, from + (to - from) * progress + 0.5),
                             ws_bottom(plot->area) -
                                 plot->area.height * ws_shown_keys_level(shown, shown->keys[i])};
        ws_draw_disc(stage->canvas, at, radius,
                     ws_shown_keys_colour(shown, &stage->canvas->theme, shown->keys[i]));
    }
    ws_canvas_clip(stage->canvas, stage->canvas->bounds);
    ws_shown_keys_legend(shown, stage);
}

static void draw(ws_stage *stage) {
    density *view = WS_STATE(density, stage->state->own);
    ws_shown_keys *shown = &view->shown;
    ws_rect area = ws_plot_area(stage->area);
    const bool has_digits =
        ws_shown_keys_bits_after(shown, stage->playback->done) > 0 && area.height >= 200;
    const ws_rect strip = ws_cut_top(&area, has_digits ? 8 * roundf(area.height / 32) : 0);
    const ws_plot plot = ws_shown_keys_plot_order(shown, stage, area);
    const ws_key_range visible = ws_shown_keys_visible(shown, &plot.x);
    ws_draw_axes(stage->canvas, &plot, true);
    if (ws_shown_keys_hold(shown, stage->playback, visible)) {
        draw_dots(shown, stage, &plot, visible.count);
    } else {
        if (!ws_shown_keys_draw_summary(shown, stage, WS_SUMMARY_DENSITY, visible, area))
            return;
        ws_legend_map(&stage->legend, WS_MAP_SEQUENTIAL, "share of a column's keys, log scale",
                      "0.1%", "100%");
    }
    if (has_digits)
        draw_digits(view, stage, (ws_rect){strip.x, strip.y - 24, strip.width, strip.height - 8});
    ws_shown_keys_mark(shown, stage, &plot);
}

const ws_view ws_density_view = {
    .name = "density",
    .key = 4,
    .state = WS_STATE_OF(density),
    .observe = observe,
    .draw = draw,
};
