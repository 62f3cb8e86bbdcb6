// How the sort views look at the keys: one by one when few are visible, else summed up on the GPU.
#ifndef WS_WORKLOADS_SORT_VIEWS_KEYS_H
#define WS_WORKLOADS_SORT_VIEWS_KEYS_H

#include "ui/draw/layers.h"
#include "ui/view.h"
#include "workloads/sort/workload.h"

enum { WS_MOST_HELD_KEYS = 2048, WS_SUMMARY_LEVELS = 256, WS_SUMMARY_COLUMNS = 2048 };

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
typedef struct ws_shown_keys {
    ws_job *job;
    ws_key_type type;
    size_t count;
    double low, high; // of the input's finite keys

    // Keys as read from the device. A short array is read whole after each step, which also shows
    // where each key came from. Of a long one, only the visible part is read.
    ws_key_range held;
    uint64_t held_revision;
    size_t held_step;
    uint64_t keys[WS_MOST_HELD_KEYS], earlier[WS_MOST_HELD_KEYS];
    uint32_t origins[WS_MOST_HELD_KEYS];
    bool has_origins;

    uint32_t bins[256]; // a radix pass's, as of this revision
    uint64_t bins_revision;

    GLuint program, image; // made when first needed
    struct {
        uint64_t revision;
        ws_key_range range;
        size_t columns;
    } summarised;
} ws_shown_keys;

void ws_shown_keys_attach(ws_shown_keys *shown, ws_job *job);
void ws_shown_keys_close(ws_shown_keys *shown, const ws_gl *gl);

// At most WS_MOST_HELD_KEYS keys, as they are once `steps_done` steps have run.
void ws_shown_keys_read(const ws_shown_keys *shown, size_t steps_done, ws_key_range range,
                        uint64_t *keys);

// These two serve as the functions of a view that has no other state.
bool ws_shown_keys_observe(ws_state state, ws_canvas *canvas, const ws_playback *playback,
                           ws_error *error);
void ws_shown_keys_destroy(ws_state state, const ws_gl *gl);

// The x axis for the stage's camera, laid out over `area`.
ws_axis ws_shown_keys_axis(const ws_shown_keys *shown, ws_stage *stage, ws_rect area);
ws_key_range ws_shown_keys_visible(const ws_shown_keys *shown, const ws_axis *axis);

// Makes shown->keys hold `range`. False if that is too many keys to look at one by one.
bool ws_shown_keys_hold(ws_shown_keys *shown, const ws_playback *playback, ws_key_range range);

static inline uint64_t ws_shown_keys_at(const ws_shown_keys *shown, size_t position) {
    return shown->keys[position - shown->held.first];
}

float ws_shown_keys_level(const ws_shown_keys *shown, uint64_t key); // from 0 to 1
ws_colour ws_shown_keys_colour(const ws_shown_keys *shown, const ws_theme *theme, uint64_t key);

// A key's own value, briefly; and whether that of each of these keys is at most `width` wide.
ws_label ws_shown_keys_number(const ws_shown_keys *shown, uint64_t key);
bool ws_shown_keys_numbers_fit(const ws_shown_keys *shown, ws_canvas *canvas, const uint64_t *keys,
                               size_t count, float width);

// A key as a round patch of its colour.
void ws_shown_keys_draw_badge(const ws_shown_keys *shown, ws_canvas *canvas, ws_rect badge,
                              uint64_t key, bool has_number);

// Runs summarise.comp into `image`, which has `columns` floats per row.
bool ws_shown_keys_summarise_into(ws_shown_keys *shown, const ws_canvas *canvas,
                                  const ws_playback *playback, ws_summary_kind kind,
                                  ws_key_range range, size_t columns, GLuint image, size_t row,
                                  ws_error *error);

// A picture of the range, no wider than `area`, made again only if something changed.
bool ws_shown_keys_summarise(ws_shown_keys *shown, const ws_stage *stage, ws_summary_kind kind,
                             ws_key_range range, ws_rect area, ws_heatmap *picture,
                             ws_error *error);

void ws_shown_keys_legend(const ws_shown_keys *shown, ws_stage *stage);

// Underlines the positions whose final keys are wrong, if any are.
void ws_shown_keys_mark_wrong(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot);

// Sets the tooltip to the key under the pointer.
void ws_shown_keys_hover(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot);

#endif
