// The plans of the library's calls.
#ifndef WS_LIBRARY_PLANS_H
#define WS_LIBRARY_PLANS_H

#include "library/planner.h"

enum { WS_DIGIT_BITS = 8, WS_DIGITS = 1 << WS_DIGIT_BITS }; // of the radix sort

#define WS_SORT_SOURCE "the unsorted keys"

// Each adds passes to a plan that has begun. All but the checks make them its run.
void ws_plan_sort(ws_sort_planner *planner);
// It sorts pairs, of which the keys come from one more buffer, WS_SORT_SOURCE, and the values are
// their positions there. `key_stride` is in keys.
void ws_plan_argsort(ws_sort_planner *planner, uint32_t key_stride);
void ws_plan_fill(ws_sort_planner *planner, uint64_t key);
void ws_plan_generate(ws_sort_planner *planner, ws_pattern pattern, uint64_t seed);
void ws_plan_check_equal(ws_sort_planner *planner, uint64_t key);
void ws_plan_check_sorted(ws_sort_planner *planner);

// The methods that ws_plan_sort chooses among. They may leave the keys in the scratch buffer.
void ws_plan_merge(ws_sort_planner *planner);
void ws_plan_batched(ws_sort_planner *planner);
void ws_plan_two_phase(ws_sort_planner *planner);
void ws_plan_merge_path(ws_sort_planner *planner);
bool ws_merges_in_stretches(const ws_sort_planner *planner); // whether that takes one pass a level
void ws_plan_multiway(ws_sort_planner *planner);
void ws_plan_bitonic(ws_sort_planner *planner);
void ws_plan_bitonic_fused(ws_sort_planner *planner);
void ws_plan_radix(ws_sort_planner *planner);
bool ws_plan_radix_single(ws_sort_planner *planner); // false if the keys are too many for it
void ws_plan_by_length(ws_sort_planner *planner);    // for segments, where the radix sort can sweep

// Turns the passes so far, which sort pairs, into an argsort's.
void ws_sort_start_from_source(ws_sort_planner *planner, uint32_t key_stride);

// Fits a finished plan to a device with few storage blocks.
void ws_sort_share_blocks(ws_plan *plan, const ws_sort_device *device);

// The shape of a radix pass, for these keys.
ws_tile_shape ws_radix_tile(const ws_sort_planner *planner);

// The most items, going down from the wanted number by `step`, whose tile fits shared memory beside
// `other_bytes`.
ws_tile_shape ws_fit_merge_tile(const ws_sort_planner *planner, ws_tile_shape wanted, uint32_t step,
                                uint32_t other_bytes);

#endif
