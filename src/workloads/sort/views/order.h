// Drawn whole, a long array that is half sorted looks like noise. These choose the keys and the
// bits in which its order so far can be seen.
#ifndef WS_WORKLOADS_SORT_VIEWS_ORDER_H
#define WS_WORKLOADS_SORT_VIEWS_ORDER_H

#include "workloads/sort/views/keys.h"

// A close-up is of a long array's first keys. Each has this many times the keys of the one before.
enum { WS_FIRST_CLOSE_UP = 256, WS_CLOSE_UP_FACTOR = 16 };

// Like ws_shown_keys_plot, but shows the order that a long array has so far, which all its whole
// keys would hide. It sets shown->bits, and chooses a close-up unless the user has zoomed.
ws_plot ws_shown_keys_plot_order(ws_shown_keys *shown, ws_stage *stage, ws_rect area);

// How many keys to show once `steps_done` steps are done: the first close-up that holds a few runs,
// or all of them. It never shrinks from one step to the next.
size_t ws_shown_keys_close_up(const ws_shown_keys *shown, size_t steps_done);

// What shown->bits should be once `steps_done` steps are done.
uint32_t ws_shown_keys_bits_after(const ws_shown_keys *shown, size_t steps_done);

#endif
