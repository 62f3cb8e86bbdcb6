// How the sort views look at the keys: one by one when few are visible, else summed up on the GPU.
#ifndef WS_WORKLOADS_SORT_VIEWS_LENS_H
#define WS_WORKLOADS_SORT_VIEWS_LENS_H

#include "ui/draw/layers.h"
#include "ui/view.h"
#include "workloads/sort/workload.h"

enum { WS_LENS_KEYS = 2048, WS_LENS_LEVELS = 256, WS_LENS_COLUMNS = 2048 };

// The kinds of summarise.comp.
typedef enum ws_summary_kind {
    WS_SUMMARY_BARS,
    WS_SUMMARY_DENSITY,
    WS_SUMMARY_MEAN
} ws_summary_kind;

typedef struct ws_key_range {
    size_t first, count;
} ws_key_range;

// Starts zeroed.
typedef struct ws_lens {
    const ws_sort_job *job;
    ws_key_type type;
    size_t count;
    double low, high; // of the input's finite keys

    // Keys as read from the device. A short array is read whole after each step, which also shows
    // where each key came from. Of a long one, only the visible part is read.
    ws_key_range held;
    uint64_t held_revision;
    size_t held_step;
    uint64_t keys[WS_LENS_KEYS], earlier[WS_LENS_KEYS];
    uint32_t origins[WS_LENS_KEYS];
    bool has_origins;

    GLuint program, image;
    struct {
        uint64_t revision;
        ws_key_range range;
        size_t columns;
    } summarised;
} ws_lens;

void ws_lens_attach(ws_lens *lens, const ws_playback *playback);

// At most WS_LENS_KEYS keys, as they are once `steps_done` steps have run.
void ws_lens_read(const ws_lens *lens, size_t steps_done, ws_key_range range, uint64_t *keys);

// These two serve as a ws_view's functions, for a state that starts with a lens.
bool ws_lens_observe(void *state, ws_canvas *canvas, const ws_playback *playback, ws_error *error);
void ws_lens_destroy(void *state, const ws_gl *gl);

// The x axis for the stage's camera, laid out over `area`.
ws_axis ws_lens_axis(const ws_lens *lens, ws_stage *stage, ws_rect area);
ws_key_range ws_lens_visible(const ws_lens *lens, const ws_axis *axis);

// Makes lens->keys hold `range`. False if that is too many keys to look at one by one.
bool ws_lens_hold(ws_lens *lens, const ws_playback *playback, ws_key_range range);

static inline uint64_t ws_lens_key(const ws_lens *lens, size_t position) {
    return lens->keys[position - lens->held.first];
}

float ws_lens_level(const ws_lens *lens, uint64_t key); // from 0 to 1
ws_colour ws_lens_colour(const ws_lens *lens, const ws_theme *theme, uint64_t key);

// Runs summarise.comp into `image`, which has `columns` floats per row.
bool ws_lens_summarise_into(ws_lens *lens, const ws_canvas *canvas, const ws_playback *playback,
                            ws_summary_kind kind, ws_key_range range, size_t columns, GLuint image,
                            size_t row, ws_error *error);

// A picture of the range, no wider than `area`, made again only if something changed.
bool ws_lens_summarise(ws_lens *lens, const ws_stage *stage, ws_summary_kind kind,
                       ws_key_range range, ws_rect area, ws_heatmap *picture, ws_error *error);

// The pass that ran last, or NULL.
const ws_sort_pass *ws_lens_pass(const ws_lens *lens, const ws_playback *playback);

void ws_lens_legend(const ws_lens *lens, ws_stage *stage);

// Underlines the positions whose final keys are wrong, if any are.
void ws_lens_mark_wrong(const ws_lens *lens, ws_stage *stage, const ws_plot *plot);

// Sets the tooltip to the key under the pointer.
void ws_lens_hover(const ws_lens *lens, ws_stage *stage, const ws_plot *plot);

#endif
