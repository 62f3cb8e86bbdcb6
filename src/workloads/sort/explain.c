// What each pass of a sort does, in words.
#include "workloads/sort/workload.h"

#include "base/number.h"

#define TEXT(number) (ws_format_count(number).text)

static void explain_merge(const ws_sort_pass *pass, ws_step_info *info) {
    const uint64_t run = pass->args[WS_ARG_RUN_LENGTH], stride = pass->args[WS_ARG_STRIDE];
    const uint64_t tile = (uint64_t)pass->shape.group_size * pass->shape.items;
    info->label = ws_format("Merge runs of %s", TEXT(run));
    switch (pass->shader) {
    case WS_SHADER_MERGE:
        info->sentence = ws_format("Each key counts the smaller keys in the sibling run by binary "
                                   "search, and is copied to its place in a run of %s.",
                                   TEXT(2 * run));
        break;
    case WS_SHADER_BATCHED:
        info->sentence = ws_format("Each invocation searches once for its start on the merge "
                                   "path, then merges %s outputs in a row.",
                                   TEXT(stride));
        break;
    case WS_SHADER_TWO_PHASE_SEARCH:
        info->label = ws_format("Search at spacing %s", TEXT(stride));
        info->sentence = ws_format("Finds how many keys come from the left run at each odd "
                                   "multiple of %s, between two known answers. No key moves.",
                                   TEXT(stride));
        break;
    case WS_SHADER_TWO_PHASE_GATHER:
        info->label = ws_format("Gather runs of %s", TEXT(2 * run));
        info->sentence = ws_format("The merge path is known, so each position fetches its key "
                                   "without comparing anything.");
        break;
    case WS_SHADER_TILE_SORT:
        info->label = ws_format("Sort tiles of %s", TEXT(tile));
        info->sentence = ws_format("Each invocation sorts %u keys in registers, and its work "
                                   "group merges those runs in shared memory.",
                                   pass->shape.items);
        break;
    case WS_SHADER_PARTITION:
        info->label = ws_format("Partition runs of %s", TEXT(run));
        info->sentence = ws_format("One binary search per output tile finds the two pieces of "
                                   "input that will fill it. No key moves.");
        break;
    case WS_SHADER_TILE_MERGE:
        info->sentence = ws_format("Each work group loads its two pieces into shared memory, and "
                                   "merges them into a tile of %s keys.",
                                   TEXT(tile));
        break;
    default:
        info->label = ws_format("Merge %u runs of %s", pass->shape.items, TEXT(run));
        info->sentence = ws_format("Each key counts the smaller keys in all %u runs at once, and "
                                   "is copied to its place.",
                                   pass->shape.items);
    }
}

static void explain_bitonic(const ws_sort_pass *pass, ws_step_info *info) {
    const uint64_t half = pass->args[WS_ARG_RUN_LENGTH], stride = pass->args[WS_ARG_STRIDE];
    const bool mirrored = pass->args[WS_ARG_MIRRORED];
    if (pass->shader == WS_SHADER_BITONIC_WIDE) {
        info->label = ws_format("Strides %s to %s", TEXT(stride), TEXT(stride / 8));
        info->sentence = ws_format("Each invocation loads 16 far-apart keys and does four steps "
                                   "in registers, on the way to sorted blocks of %s.",
                                   TEXT(2 * half));
    } else if (pass->shader == WS_SHADER_BITONIC_TILE && mirrored) {
        info->label = ws_format("Sort tiles of %s", TEXT(2 * half));
        info->sentence = ws_format("Each work group runs the network's first %u stages on its "
                                   "tile, in shared memory.",
                                   ws_log2_up(2 * half));
    } else if (pass->shader == WS_SHADER_BITONIC_TILE) {
        info->label = ws_format("Strides %s to 1", TEXT(stride));
        info->sentence = ws_format("The remaining steps stay inside a tile, so one dispatch "
                                   "finishes the blocks of %s in shared memory.",
                                   TEXT(2 * half));
    } else if (mirrored) {
        info->label = ws_format("Mirror blocks of %s", TEXT(2 * half));
        info->sentence = ws_format("Each key meets its mirror image in the block. Afterwards the "
                                   "left half holds all the keys that come first.");
    } else {
        info->label = ws_format("Stride %s", TEXT(stride));
        info->sentence = ws_format("Each key meets the one %s away, and they swap if out of "
                                   "order, on the way to sorted blocks of %s.",
                                   TEXT(stride), TEXT(2 * half));
    }
}

static void explain_radix(const ws_sort_pass *pass, ws_step_info *info) {
    const uint32_t shift = pass->args[WS_ARG_SHIFT];
    const ws_label bits =
        ws_format("%sbits %u–%u", pass->args[WS_ARG_BY_LABEL] ? "segment " : "", shift, shift + 7);
    switch (pass->shader) {
    case WS_SHADER_RADIX_LABEL:
        info->label = ws_format("Label segments");
        info->sentence = ws_format("Each key is given its segment's number, to be sorted by last.");
        break;
    case WS_SHADER_RADIX_SINGLE:
        info->label = ws_format("Sort in one work group");
        info->sentence = ws_format("So few keys fit on one multiprocessor, which sorts them by "
                                   "every digit in turn without leaving the chip.");
        break;
    case WS_SHADER_RADIX_RESET:
        info->label = ws_format("Reset the tables");
        info->sentence = ws_format("Clears the bins' sizes, and the entries through which tiles "
                                   "tell each other their counts.");
        break;
    case WS_SHADER_RADIX_HISTOGRAM:
        info->label = ws_format("Count all digits");
        info->sentence = ws_format(
            "One read of the keys gives the size of every bin of every later pass. No key moves.");
        break;
    case WS_SHADER_RADIX_COUNT:
    case WS_SHADER_RADIX_SERIAL_COUNT:
        info->label = ws_format("Count %s", bits.text);
        info->sentence = ws_format("Counts how often each of the 256 digits occurs in each chunk "
                                   "of up to %s keys. No key moves.",
                                   TEXT(pass->args[WS_ARG_CHUNK_KEYS]));
        break;
    case WS_SHADER_RADIX_SCAN:
    case WS_SHADER_RADIX_SERIAL_SCAN:
        info->label = ws_format("Scan %s", bits.text);
        info->sentence = ws_format("Running sums of the counts say where each chunk's keys of "
                                   "each digit go. No key moves.");
        break;
    default:
        info->label = ws_format("Scatter by %s", bits.text);
        info->sentence = ws_format("Each key is copied to its digit's bin. Keys with the same "
                                   "digit keep their order, so earlier digits stay sorted.");
    }
}

ws_step_info ws_sort_explain(const ws_sort_plan *plan, size_t index) {
    const ws_sort_pass *pass = &plan->passes[index];
    ws_step_info info = {.groups = pass->groups, .group_size = pass->shape.group_size};
    if (pass->shader == WS_SHADER_COPY) {
        info.label = ws_format("Copy back");
        info.sentence = ws_format("An odd number of passes left the keys in the scratch buffer, "
                                  "so they are copied home.");
    } else if (plan->method == WS_SORT_RADIX) {
        explain_radix(pass, &info);
    } else if (plan->method == WS_SORT_BITONIC || plan->method == WS_SORT_BITONIC_FUSED) {
        explain_bitonic(pass, &info);
    } else {
        explain_merge(pass, &info);
    }
    return info;
}
