// What several of the sort's views share, beside the keys.
#ifndef WS_WORKLOADS_SORT_VIEWS_PARTS_H
#define WS_WORKLOADS_SORT_VIEWS_PARTS_H

#include "workloads/sort/views/keys.h"

enum { WS_NO_INDEX = UINT16_MAX };

// The arrays are indexed by a key's position, and hold WS_NO_INDEX where there is no answer.
typedef struct ws_traced_keys {
    bool is_known;   // If false, the pass was not traced, and all other fields are zero.
    bool has_groups; // Some key has a group.
    uint16_t partner[WS_MOST_HELD_KEYS]; // the other key of an invocation that reads just two
    uint16_t group[WS_MOST_HELD_KEYS];   // the work group that is responsible for the key
    bool is_start[WS_MOST_HELD_KEYS];    // Some invocation's first write goes here.
} ws_traced_keys;

// Whether the job is one of the four plain sorts, and small enough for the views to use a trace.
bool ws_sort_wants_trace(const ws_job *job);

// Describes the pass that ran last once `steps_done` steps are done.
ws_traced_keys ws_trace_keys(const ws_playback *playback, size_t steps_done);

// Lists the positions that an invocation of the latest pass reads, in order, apart from its own.
// Returns how many it listed.
size_t ws_trace_reads(const ws_playback *playback, size_t invocation, size_t *positions,
                      size_t most);

// The position that a bitonic pass compares with `position`, or SIZE_MAX. Without a trace, the
// answer is what the built-in shader would do.
size_t ws_partner_of(const ws_traced_keys *traced, const ws_pass *pass, size_t position);

enum { WS_MOST_WIRES = 256 };

// The strip above the bars, in which a method shows how it works.
typedef struct ws_band {
    ws_shown_keys *shown;
    const ws_pass *pass;
    ws_stage *stage;
    ws_canvas *canvas;
    const ws_plot *plot;
    ws_rect area;
    size_t first, end; // the range of the visible positions
    float key_width;
    ws_traced_keys traced;
} ws_band;

static inline float ws_band_x(const ws_band *on, double position) {
    return ws_plot_x(on->plot, position);
}

// Draws the latest pass into `band`, which lies above the plot and shares its x axis, and draws the
// work groups' borders on the plot. It calls the functions below.
void ws_draw_structure(ws_shown_keys *shown, ws_stage *stage, const ws_plot *plot, ws_rect band);

// Whether the pass swaps keys in place, as a bitonic one does. The others copy keys.
bool ws_pass_swaps(const ws_pass *pass);

// Reads words of the work buffer. A range that goes past its end reads as zeros.
void ws_band_read_table(const ws_band *on, size_t first, size_t count, uint32_t *words);

// Adds an entry to the legend. Unless it comes from a trace, it is marked "(derived)".
void ws_band_explain(const ws_band *on, ws_swatch swatch, ws_colour colour, const char *text,
                     bool is_traced);

// Only one key in this many gets a wire, so that wires stay apart. The number is odd, so that the
// wires do not fall in step with a power-of-two pattern.
size_t ws_band_wire_spacing(const ws_band *on);

// Draws a line from a position before the pass, at the top, to one after it, at the bottom.
void ws_band_draw_wire(const ws_band *on, double from, double to, float width, ws_colour colour);
void ws_band_draw_moves(const ws_band *on, float opacity); // such a line for each key

// Each of these draws one kind of pass.
void ws_band_draw_searches(const ws_band *on);   // a merge by rank
void ws_band_draw_stretches(const ws_band *on);  // a batched merge
void ws_band_draw_refinement(const ws_band *on); // either pass of a two-phase merge
void ws_band_draw_cuts(const ws_band *on);       // a partition along the merge path
void ws_band_draw_radix(const ws_band *on);      // a radix pass over all keys
void ws_band_draw_splitters(const ws_band *on);  // a bucket sort's sampling or dealing

// The bitonic network for 32 keys has 15 passes.
enum { WS_CIRCUIT_WIRES = 32, WS_CIRCUIT_PASSES = 15, WS_MOST_NETWORK_WIRES = 64 };

// Whether the job is the plain bitonic sort, of so few keys that its whole network fits the stage.
bool ws_circuit_suits(const ws_job *job);

// `keys` has the keys on the wires after each pass.
void ws_circuit_draw(uint64_t keys[][WS_MOST_NETWORK_WIRES], const ws_shown_keys *shown,
                     ws_stage *stage);

#endif
