// How the sort views look at the keys: one by one when few are visible, else summed up on the GPU.
#ifndef WS_WORKLOADS_SORT_VIEWS_KEYS_H
#define WS_WORKLOADS_SORT_VIEWS_KEYS_H

#include "ui/draw/canvas.h"
#include "ui/view.h"
#include "workloads/sort/workload.h"

enum { WS_MOST_HELD_KEYS = 2048, WS_SUMMARY_LEVELS = 256, WS_SUMMARY_COLUMNS = 2048 };

// The values of summarise.comp's uniform `kind`.
typedef enum ws_summary_kind {
    WS_SUMMARY_BARS,
    WS_SUMMARY_DENSITY,
    WS_SUMMARY_MEAN
} ws_summary_kind;

typedef struct ws_key_range {
    size_t first, count;
} ws_key_range;

typedef struct ws_key_summary {
    uint64_t revision;
    ws_key_range range;
    size_t columns;
} ws_key_summary;

// The part of a sort view's state that all of them have. It starts zeroed.
typedef struct ws_shown_keys {
    ws_job *job;
    ws_key_type type;
    size_t count;
    double low, high; // the range of the value axis and of the colours
    uint32_t bits;    // unless 0, heights and colours are of this many low bits of a key's rank

    // The keys in the range `held`, as read from the device. A short array is read whole after each
    // step, and matched with the `earlier` keys to find their `origins`. Of a long array, only the
    // visible part is read.
    ws_key_range held;
    uint64_t held_revision; // the playback's revision when a long array was read
    size_t held_step;       // the steps that were done when a short array was read
    uint64_t keys[WS_MOST_HELD_KEYS], earlier[WS_MOST_HELD_KEYS];
    uint32_t origins[WS_MOST_HELD_KEYS];
    bool has_origins;

    uint32_t bins[256]; // a radix pass's count of each digit, read at bins_revision
    uint64_t bins_revision;

    ws_key_summary summarised; // what the state's first buffer shows
} ws_shown_keys;

void ws_shown_keys_attach(ws_shown_keys *shown, ws_job *job);

// Reads at most WS_MOST_HELD_KEYS keys. `steps_done` must be the number of steps that have run,
// which decides the buffer that holds the keys.
void ws_shown_keys_read(const ws_shown_keys *shown, size_t steps_done, ws_key_range range,
                        uint64_t *keys);

// Sets origins[i] to the index in `earlier` of the key later[i], matching equal keys in their
// order. A key that did not move, or that has no match, gets its own index.
void ws_match_keys(const uint64_t *earlier, const uint64_t *later, size_t count, uint32_t *origins);

// Takes note of a step. The second is the `observe` of a view whose whole state is a ws_shown_keys.
void ws_shown_keys_take(ws_shown_keys *shown, const ws_playback *playback);
void ws_shown_keys_observe(ws_view_state *state, const ws_playback *playback, ws_error *error);

// Keys against the positions that the stage's camera sees, laid out over `area`.
ws_plot ws_shown_keys_plot(const ws_shown_keys *shown, ws_stage *stage, ws_rect area);
ws_key_range ws_shown_keys_visible(const ws_shown_keys *shown, const ws_axis *axis);

// Makes shown->keys hold `range`. False if that is too many keys to look at one by one.
bool ws_shown_keys_hold(ws_shown_keys *shown, const ws_playback *playback, ws_key_range range);

// A name for the low `bits` of a key, such as "bits 0–15". For 0 it is "key".
const char *ws_low_bits_name(uint32_t bits);

// A key's place between `low` and `high`, from 0 to 1, whatever shown->bits is.
double ws_shown_keys_whole_level(const ws_shown_keys *shown, uint64_t key);

// A key's place on the value axis, from 0 to 1, and the colour for that.
float ws_shown_keys_level(const ws_shown_keys *shown, uint64_t key);
ws_colour ws_shown_keys_colour(const ws_shown_keys *shown, const ws_theme *theme, uint64_t key);

// A key's value as short text, and whether that text is at most `width` wide for all of `keys`.
ws_label ws_shown_keys_number(const ws_shown_keys *shown, uint64_t key);
bool ws_shown_keys_numbers_fit(const ws_shown_keys *shown, ws_canvas *canvas, const uint64_t *keys,
                               size_t count, float width);

// Draws a key as a rounded patch of its colour.
void ws_shown_keys_draw_badge(const ws_shown_keys *shown, ws_canvas *canvas, ws_rect badge,
                              uint64_t key, bool has_number);

// Runs summarise.comp, the state's first program, into its first buffer, which has `columns` floats
// per row.
bool ws_shown_keys_summarise_into(const ws_shown_keys *shown, ws_view_state *state,
                                  const ws_playback *playback, ws_summary_kind kind,
                                  ws_key_range range, size_t columns, size_t row, ws_error *error);

// Draws a picture of `range` with at most a column for each pixel of `area`. The picture is kept
// until the keys, the range or the width change.
bool ws_shown_keys_draw_summary(ws_shown_keys *shown, const ws_stage *stage, ws_summary_kind kind,
                                ws_key_range range, ws_rect area);

void ws_shown_keys_legend(const ws_shown_keys *shown, ws_stage *stage);

// Marks a plot of positions with the segments' borders, the keys that end up wrong, and the key
// under the pointer.
void ws_shown_keys_mark(const ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot);

#endif
