// The bucket sort's splitters, as levels across the bars.
#include "workloads/sort/views/parts.h"

enum { MOST_LEVELS = 32 };

// The table gives each splitter's position in the input, as buckets.glsl lays it out. Each slab has
// its own, and these are of the first slab that is in sight.
void ws_band_draw_splitters(const ws_band *on) {
    const ws_theme *theme = &on->canvas->theme;
    const size_t buckets = ws_pass_arg(on->pass, "bucket_count").value,
                 slab_keys = ws_pass_arg(on->pass, "slab_keys").value, slab = on->first / slab_keys,
                 spacing = (size_t)ws_divide_up(buckets, MOST_LEVELS);
    const float left = ws_band_x(on, (double)on->first),
                right = ws_band_x(on, (double)WS_MIN((slab + 1) * slab_keys, on->end));
    for (size_t bucket = spacing; bucket < buckets; bucket += spacing) {
        uint32_t position;
        ws_band_read_table(on, slab * ws_pass_arg(on->pass, "slab_words").value + 2 * bucket + 1, 1,
                           &position);
        if (position >= on->shown->count) // an edited shader may write anything
            continue;
        const uint64_t key =
            ws_number_at(on->shown->type, ws_job_input(on->shown->job)->data, position);
        const float y = ws_bottom(on->plot->area) -
                        ws_mix(2, on->plot->area.height, ws_shown_keys_level(on->shown, key));
        ws_draw_line(on->canvas, (ws_point){left, y}, (ws_point){right, y}, 1.5f, theme->accent);
        if (on->pass->role == WS_SHADER_BUCKET_SAMPLE && position >= on->first &&
            position < on->end)
            ws_draw_disc(on->canvas, (ws_point){ws_band_x(on, position + 0.5), y}, 5,
                         theme->accent);
    }
    ws_legend_entry(&on->stage->legend, WS_SWATCH_LINE, theme->accent, "%s",
                    spacing > 1 ? ws_format("one splitter in %zu", spacing).text : "splitter");
}
