#include "workloads/sort/views/segments.h"

// With less room than this for each border, they would hide the keys.
static const float least_spacing = 8;
static const float gap = 5;

// The index of the first offset that is past `position`.
static size_t first_border_after(const ws_sort_order *order, size_t position) {
    size_t low = 0, high = order->segment_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (order->offsets[middle] <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A border alone is easily lost beside the tall bar that ends a sorted segment.
static void underline(ws_canvas *canvas, const ws_plot *plot, float left, float right) {
    if (right > left)
        ws_draw_rect(canvas, (ws_rect){left, ws_bottom(plot->area) + 2, right - left, 3}, 1.5f,
                     canvas->theme.text);
}

static void draw_borders(ws_canvas *canvas, const ws_plot *plot, const uint32_t *positions,
                         size_t count) {
    float left = plot->area.x;
    for (size_t i = 0; i < count; i++) {
        const float x = ws_plot_x(plot, positions[i]);
        const ws_rect border = {x - 0.5f, plot->area.y, 1, plot->area.height};
        ws_draw_rect(canvas, ws_canvas_snap(canvas, border), 0, canvas->theme.text);
        underline(canvas, plot, left, x - gap / 2);
        left = x + gap / 2;
    }
    underline(canvas, plot, left, ws_right(plot->area));
}

void ws_mark_segments(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot) {
    const ws_sort_order *order = &ws_sort_problem_of(shown->job)->order;
    const ws_key_range visible = ws_shown_keys_visible(shown, &plot->x);
    if (order->segment_count < 2 || visible.count == 0)
        return;
    const size_t first = first_border_after(order, visible.first);
    const size_t end = first_border_after(order, visible.first + visible.count - 1);
    const bool has_room = (float)(end - first) * least_spacing <= plot->area.width;
    if (has_room)
        draw_borders(stage->canvas, plot, order->offsets + first, end - first);
    ws_legend_entry(stage->canvas, &stage->legend, WS_SWATCH_LINE, stage->canvas->theme.text,
                    ws_format("%s segments%s", ws_format_count(order->segment_count).text,
                              has_room ? "" : ", zoom in to see")
                        .text);
}
