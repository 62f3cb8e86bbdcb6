#include "workloads/sort/views/order.h"

// Whether neighbours in the input differ so much that from afar they would blur into one colour.
static bool starts_as_noise(const ws_shown_keys *shown) {
    const void *input = ws_job_input(shown->job)->data;
    double jumps = 0;
    for (size_t i = 1; i < WS_FIRST_CLOSE_UP; i++)
        jumps += fabs(ws_shown_keys_whole_level(shown, ws_number_at(shown->type, input, i)) -
                      ws_shown_keys_whole_level(shown, ws_number_at(shown->type, input, i - 1)));
    return jumps > 0.05 * WS_FIRST_CLOSE_UP;
}

// The length of the runs that a pass works towards, or 0 if it changes none.
static size_t run_made_by(const ws_pass *pass) {
    const size_t run = ws_pass_arg(pass, "run_length").value;
    switch (pass->role) {
    case WS_SHADER_TILE_SORT: return pass->group_size[0] * pass->items;
    case WS_SHADER_MULTIWAY_MERGE: return run * ws_pass_arg(pass, "run_count").value;
    case WS_SHADER_BUCKET_DEAL: return ws_pass_arg(pass, "tile_keys").value;
    case WS_SHADER_BUCKET_FINISH: return ws_pass_arg(pass, "slab_keys").value;
    case WS_SHADER_RADIX_SCATTER:
    case WS_SHADER_RADIX_SWEEP:
    case WS_SHADER_RADIX_SERIAL_SCATTER:
    case WS_SHADER_RADIX_SINGLE:
    case WS_SHADER_SEGMENT_SORT: return SIZE_MAX;
    default: return 2 * run;
    }
}

// A close-up lasts for several merges, so that the runs are seen to grow.
size_t ws_shown_keys_close_up(const ws_shown_keys *shown, size_t steps_done) {
    enum { FEWEST_RUNS = 8 };
    if (shown->count <= WS_MOST_HELD_KEYS || !starts_as_noise(shown))
        return shown->count;
    size_t run = 0, keys = WS_FIRST_CLOSE_UP;
    for (size_t step = steps_done; step > 0; step--)
        run = WS_MAX(run, run_made_by(ws_sort_last_pass(shown->job, step)));
    const ws_sort_order *order = &ws_sort_problem_of(shown->job)->order;
    if (order->segment_count > 1) // no run outgrows its segment
        run = WS_MIN(run, shown->count / order->segment_count);
    while (keys < shown->count && keys / FEWEST_RUNS < run)
        keys *= WS_CLOSE_UP_FACTOR;
    return 2 * keys <= shown->count ? keys : shown->count;
}

uint32_t ws_shown_keys_bits_after(const ws_shown_keys *shown, size_t steps_done) {
    const int bits = (int)ws_sort_bits_done(shown->job, steps_done);
    // Small integers are in order as soon as the bits in which they differ are.
    const bool is_sorted = !ws_key_is_float(shown->type) &&
                           floor(ldexp(shown->low, -bits)) == floor(ldexp(shown->high, -bits));
    return shown->count <= WS_MOST_HELD_KEYS || is_sorted ? 0 : (uint32_t)bits;
}

ws_plot ws_shown_keys_plot_order(ws_shown_keys *shown, ws_stage *stage, ws_rect area) {
    const size_t keys = ws_shown_keys_close_up(shown, stage->playback->done);
    if (stage->camera.count == 0 && keys < shown->count) {
        stage->camera.count = (double)keys;
        ws_legend_note(&stage->legend, "the first %s of %s keys", ws_format_count(keys).text,
                       ws_format_count(shown->count).text);
    }
    shown->bits = ws_shown_keys_bits_after(shown, stage->playback->done);
    ws_plot plot = ws_shown_keys_plot(shown, stage, area);
    if (shown->bits == 0)
        return plot;
    plot.y = (ws_axis){ws_low_bits_name(shown->bits), 0, exp2(shown->bits) - 1, WS_AXIS_LINEAR};
    const bool are_flipped =
        ws_key_is_float(shown->type) || ws_sort_problem_of(shown->job)->order.descending;
    ws_legend_note(&stage->legend, "by %s, sorted so far%s", plot.y.title,
                   are_flipped ? " (some inverted)" : "");
    return plot;
}
