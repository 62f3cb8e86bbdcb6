// What each pass of a sort does, in words.
#include "workloads/sort/workload.h"

#define IN_DIGITS(number) (ws_format_count(number).text)

typedef struct words {
    ws_label label, sentence;
} words;

static words explain_merge(const ws_pass *pass) {
    const uint64_t run = ws_pass_arg(pass, "run_length").value,
                   stride = ws_pass_arg(pass, "stride").value;
    const uint64_t tile = (uint64_t)pass->group_size[0] * pass->items;
    const ws_label merging = ws_format("Merge runs of %s", IN_DIGITS(run));
    switch (pass->role) {
    case WS_SHADER_MERGE:
        return (words){merging,
                       ws_format("Each key counts the smaller keys in the sibling run by binary "
                                 "search, and is copied to its place in a run of %s.",
                                 IN_DIGITS(2 * run))};
    case WS_SHADER_BATCHED:
        return (words){merging,
                       ws_format("Each invocation searches once for its start on the merge "
                                 "path, then merges %s in a row.",
                                 ws_counted(stride, "output", "outputs").text)};
    case WS_SHADER_TWO_PHASE_SEARCH:
        return (words){ws_format("Search at spacing %s", IN_DIGITS(stride)),
                       ws_format("Finds how many keys come from the left run at each odd "
                                 "multiple of %s, between two known answers. No key moves.",
                                 IN_DIGITS(stride))};
    case WS_SHADER_TWO_PHASE_GATHER:
        return (words){ws_format("Gather runs of %s", IN_DIGITS(2 * run)),
                       {"The merge path is known, so each position fetches its key "
                        "without comparing anything."}};
    case WS_SHADER_TILE_SORT:
        return (words){ws_format("Sort tiles of %s", IN_DIGITS(tile)),
                       ws_format("Each invocation sorts %u keys in registers, and its work "
                                 "group merges those runs in shared memory.",
                                 pass->items)};
    case WS_SHADER_PARTITION:
        return (words){ws_format("Partition runs of %s", IN_DIGITS(run)),
                       {"One search per output tile finds the two pieces of "
                        "input that will fill it. No key moves."}};
    case WS_SHADER_TILE_MERGE:
        return (words){merging,
                       ws_format("Each work group loads its two pieces into shared memory, and "
                                 "merges them into a tile of %s keys.",
                                 IN_DIGITS(tile))};
    case WS_SHADER_STRETCH_MERGE:
        return (words){merging,
                       ws_format("Each work group searches for the pieces that will fill its %s "
                                 "outputs, and merges them in shared memory.",
                                 IN_DIGITS(ws_sort_group_elements(pass)))};
    default: {
        const uint32_t runs =
            (uint32_t)WS_MIN(ws_pass_arg(pass, "run_count").value,
                             ws_divide_up(ws_pass_arg(pass, "max_count").value, run));
        return (words){ws_format("Merge %u runs of %s", runs, IN_DIGITS(run)),
                       ws_format("Each key counts the smaller keys in all %u runs at once, and "
                                 "is copied to its place.",
                                 runs)};
    }
    }
}

static words explain_bitonic(const ws_pass *pass) {
    const uint64_t half = ws_pass_arg(pass, "run_length").value,
                   stride = ws_pass_arg(pass, "stride").value;
    const bool mirrored = ws_pass_arg(pass, "mirrored").value;
    if (pass->role == WS_SHADER_BITONIC_WIDE)
        return (words){ws_format("Strides %s to %s", IN_DIGITS(stride), IN_DIGITS(stride / 8)),
                       ws_format("Each invocation loads 16 far-apart keys and does four steps "
                                 "in registers, on the way to sorted blocks of %s.",
                                 IN_DIGITS(2 * half))};
    if (pass->role == WS_SHADER_BITONIC_TILE && mirrored)
        return (words){ws_format("Sort tiles of %s", IN_DIGITS(2 * half)),
                       ws_format("Each work group runs the network's first %u stages on its "
                                 "tile, in shared memory.",
                                 ws_log2_up(2 * half))};
    if (pass->role == WS_SHADER_BITONIC_TILE)
        return (words){ws_format("Strides %s to 1", IN_DIGITS(stride)),
                       ws_format("The remaining steps stay inside a tile, so one dispatch "
                                 "finishes the blocks of %s in shared memory.",
                                 IN_DIGITS(2 * half))};
    if (mirrored)
        return (words){ws_format("Mirror blocks of %s", IN_DIGITS(2 * half)),
                       {"Each key meets its mirror image in the block. Afterwards the "
                        "left half holds all the keys that come first."}};
    return (words){ws_format("Stride %s", IN_DIGITS(stride)),
                   ws_format("Each key meets the one %s away, and they swap if out of "
                             "order, on the way to sorted blocks of %s.",
                             IN_DIGITS(stride), IN_DIGITS(2 * half))};
}

static words explain_radix(const ws_pass *pass) {
    const uint32_t shift = (uint32_t)ws_pass_arg(pass, "shift").value;
    const ws_label bits = ws_format(
        "%sbits %u–%u", ws_pass_arg(pass, "by_label").value ? "segment " : "", shift, shift + 7);
    switch (pass->role) {
    case WS_SHADER_RADIX_LABEL:
        return (words){{"Label segments"},
                       {"Each key is given its segment's number, to be sorted by last."}};
    case WS_SHADER_RADIX_SINGLE:
        return (words){{"Sort in one work group"},
                       {"So few keys fit on one multiprocessor, which sorts them by "
                        "every digit in turn without leaving the chip."}};
    case WS_SHADER_RADIX_RESET:
        return (words){{"Reset the tables"},
                       {"Clears the bins' sizes, and the entries through which tiles "
                        "tell each other their counts."}};
    case WS_SHADER_RADIX_HISTOGRAM:
        return (words){{"Count all digits"},
                       {"One read of the keys gives the size of every bin of every later pass. No "
                        "key moves."}};
    case WS_SHADER_RADIX_COUNT:
    case WS_SHADER_RADIX_SERIAL_COUNT:
        return (words){ws_format("Count %s", bits.text),
                       ws_format("Counts how often each of the 256 digits occurs in each chunk "
                                 "of up to %s keys. No key moves.",
                                 IN_DIGITS(ws_pass_arg(pass, "chunk_keys").value))};
    case WS_SHADER_RADIX_SCAN:
    case WS_SHADER_RADIX_SERIAL_SCAN:
        return (words){ws_format("Scan %s", bits.text),
                       {"Running sums of the counts say where each chunk's keys of "
                        "each digit go. No key moves."}};
    default:
        return (words){ws_format("Scatter by %s", bits.text),
                       {"Each key is copied to its digit's bin. Keys with the same "
                        "digit keep their order, so earlier digits stay sorted."}};
    }
}

static words explain_by_length(const ws_pass *pass) {
    const uint32_t shift = (uint32_t)ws_pass_arg(pass, "shift").value;
    switch (pass->role) {
    case WS_SHADER_RADIX_RESET:
        return (words){{"Reset the tables"}, {"Empties the list of long segments."}};
    case WS_SHADER_SEGMENT_WINDOWS:
        return (words){
            {"Share out the segments"},
            ws_format("Finds the segments that start in each window of %s keys. No key moves.",
                      IN_DIGITS(ws_pass_arg(pass, "window_keys").value))};
    case WS_SHADER_SEGMENT_SORT:
        return (words){{"Sort short segments"},
                       ws_format("Segments of up to %s keys are sorted on chip. Longer ones go "
                                 "on a list, for a radix sort.",
                                 IN_DIGITS(pass->group_size[0] * pass->items))};
    case WS_SHADER_SEGMENT_HISTOGRAM:
        return (words){
            {"Count long segments"},
            {"Gives each listed segment the size of every bin of every later pass. No key moves."}};
    default:
        return (words){ws_format("Long ones by bits %u–%u", shift, shift + 7),
                       ws_format("Each key of a listed segment is copied to its digit's bin, %s.",
                                 ws_pass_arg(pass, "sweep").value % 2
                                     ? "back in the array"
                                     : "in the scratch buffer, which is not shown")};
    }
}

static words explain_buckets(const ws_pass *pass) {
    const uint64_t buckets = ws_pass_arg(pass, "bucket_count").value,
                   tile = ws_pass_arg(pass, "tile_keys").value;
    if (pass->role == WS_SHADER_BUCKET_SAMPLE)
        return (words){{"Choose splitters"},
                       ws_format("A random sample of %s keys is ranked, and evenly spaced ones "
                                 "become the borders of %s buckets. No key moves.",
                                 IN_DIGITS(ws_pass_arg(pass, "sample_count").value),
                                 IN_DIGITS(buckets))};
    if (pass->role == WS_SHADER_BUCKET_DEAL)
        return (words){ws_format("Deal into %s buckets", IN_DIGITS(buckets)),
                       ws_format("Each key finds its bucket by binary search, and each tile of %s "
                                 "is put in the order of its buckets.",
                                 IN_DIGITS(tile))};
    return (words){{"Finish on chip"},
                   ws_format("Each work group collects a few buckets from all the tiles, about %s "
                             "keys, and sorts them in shared memory.",
                             IN_DIGITS(tile))};
}

static words explain(const ws_plan *plan, const ws_pass *pass, ws_sort_method method) {
    if (pass->role == WS_SHADER_COPY)
        return (words){{"Copy back"},
                       {"An odd number of passes left the keys in the scratch buffer, "
                        "so they are copied home."}};
    if (plan->passes[plan->run_length - 1].role == WS_SHADER_SEGMENT_SWEEP)
        return explain_by_length(pass);
    if (ws_pass_arg(pass, "bucket_count").value)
        return explain_buckets(pass);
    if (method == WS_SORT_BITONIC || method == WS_SORT_BITONIC_FUSED)
        return explain_bitonic(pass);
    return method == WS_SORT_RADIX ? explain_radix(pass) : explain_merge(pass);
}

void ws_sort_add_steps(ws_plan *plan, ws_sort_method method) {
    for (size_t i = 0; i < plan->run_length; i++) {
        const words said = explain(plan, &plan->passes[i], method);
        ws_plan_show_pass(plan, i, said.label.text, said.sentence.text);
    }
}

uint32_t ws_sort_bits_done(const ws_job *job, size_t steps_done) {
    const ws_sort_order *order = &ws_sort_problem_of(job)->order;
    for (size_t step = steps_done; step > 0 && order->segment_count <= 1; step--) {
        const ws_pass *pass = ws_sort_last_pass(job, step);
        if (pass->role == WS_SHADER_RADIX_SCATTER || pass->role == WS_SHADER_RADIX_SWEEP ||
            pass->role == WS_SHADER_RADIX_SERIAL_SCATTER)
            return (uint32_t)((ws_pass_arg(pass, "shift").value + 8) %
                              (8 * ws_key_size(order->type)));
    }
    return 0;
}
