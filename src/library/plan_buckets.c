// The bucket sort: sample, deal and finish. buckets.glsl has the idea.
#include "library/call.h"

enum {
    MOST_DIGIT_BITS = 9, // Two digits must fit into a word beside a slot.
    LEAST_BUCKETS = 8,
    RANKED_BY_GROUP = 32, // keys of the sample, as in bucket_sample.comp
    MOST_SAMPLED = 4      // for each bucket
};

// How one slab is cut up. A tile has as many keys as a batch has on average.
typedef struct slab_layout {
    uint32_t slab_keys, tile_keys, tiles, buckets, samples;
    uint32_t items; // of the dealing
} slab_layout;

// A batch can be larger than the average by a bucket or so, and the finishing has room for that.
static uint32_t spare_items(uint32_t items) {
    return items / 4 + 3;
}

// Buckets of a quarter of a tile, with four samples each, leave about one sort in ten with a
// batch that is too large. Smaller ones hardly ever do.
uint32_t ws_most_slab_keys(const ws_sort_device *device) {
    return device->most_buckets * device->bucket_tile.group_size * device->bucket_tile.items / 4;
}

static uint32_t slab_keys_of(const ws_sort_planner *planner) {
    const uint32_t most = ws_most_slab_keys(&planner->device), unit = ws_merge_tile_keys(planner);
    return planner->count <= most ? planner->count : most - most % unit;
}

// A slab takes only one or two waves of work groups, and a wave that is nearly empty costs as much
// as a full one. So the tiles shrink to fill whole waves.
static uint32_t even_tile_keys(const ws_sort_device *device, uint32_t slab_keys) {
    const ws_tile_shape most = device->bucket_tile;
    const uint64_t tiles = ws_round_up(
        ws_divide_up(slab_keys, (uint64_t)most.group_size * most.items), device->multiprocessors);
    return (uint32_t)WS_MAX(ws_divide_up(slab_keys, tiles), 2 * (uint64_t)most.group_size);
}

static slab_layout lay_out_slab(const ws_sort_planner *planner) {
    const ws_sort_device *device = &planner->device;
    const uint32_t group_size = device->bucket_tile.group_size;
    slab_layout slab = {slab_keys_of(planner), .items = device->bucket_tile.items};
    slab.tile_keys = even_tile_keys(device, slab.slab_keys);
    if (ws_wants_small_tiles(planner))
        slab.tile_keys = (uint32_t)WS_MIN(slab.tile_keys, ws_divide_up(slab.slab_keys, 4));
    slab.tiles = (uint32_t)ws_divide_up(slab.slab_keys, slab.tile_keys);
    while (device->multiprocessors > 1 && slab.items > 4 &&
           slab.tile_keys <= group_size * slab.items / 2)
        slab.items /= 2;
    const uint32_t spare = group_size * spare_items(slab.items);
    const uint32_t wanted = 1u << ws_log2_up(ws_divide_up(slab.slab_keys, spare / 4));
    slab.buckets = WS_MIN(WS_MAX(wanted, LEAST_BUCKETS), device->most_buckets);
    const bool has_room = slab.slab_keys / slab.buckets <= spare / 3;
    slab.samples = WS_MAX(slab.buckets * (has_room ? 2 : MOST_SAMPLED), RANKED_BY_GROUP);
    return slab;
}

static uint32_t slab_words(const slab_layout *slab) {
    return 2 * slab->buckets + (1 + slab->tiles) * (slab->buckets + 1);
}

static ws_pass *add_slab_pass(ws_sort_planner *planner, const slab_layout *slab,
                              ws_sort_shader shader, ws_tile_shape shape, const char *defines) {
    const uint32_t groups =
        shader == WS_SHADER_BUCKET_SAMPLE ? slab->samples / RANKED_BY_GROUP : slab->tiles;
    ws_pass *pass = ws_sort_add_pass_with(planner, shader, shape, defines);
    pass->groups[0] = groups * (size_t)ws_divide_up(planner->count, slab->slab_keys);
    ws_pass_set(pass, "slab_groups", groups);
    ws_pass_set(pass, "slab_keys", slab->slab_keys);
    ws_pass_set(pass, "slab_words", slab_words(slab));
    ws_pass_set(pass, "tile_keys", slab->tile_keys);
    ws_pass_set(pass, "bucket_count", slab->buckets);
    return pass;
}

static void add_sampling(ws_sort_planner *planner, const slab_layout *slab) {
    const uint32_t most = MOST_SAMPLED * planner->device.most_buckets;
    const uint32_t group_size = WS_MAX(
        WS_MIN(planner->device.max_group_size, planner->device.most_buckets), RANKED_BY_GROUP);
    ws_pass *pass = add_slab_pass(planner, slab, WS_SHADER_BUCKET_SAMPLE,
                                  (ws_tile_shape){group_size, most / group_size, .rounds = 1}, "");
    ws_pass_set(pass, "sample_count", slab->samples);
    ws_pass_set(pass, "seed", planner->seed);
}

// Both other passes sort a tile by a digit, which has at most this many bits.
static void add_tile_pass(ws_sort_planner *planner, const slab_layout *slab, ws_sort_shader shader,
                          uint32_t items, uint32_t digit_bits) {
    const ws_tile_shape shape = {planner->device.bucket_tile.group_size, items, .rounds = 1};
    const bool only_values =
        planner->is_argsort && !planner->is_watched && shader == WS_SHADER_BUCKET_FINISH;
    const ws_defines defines =
        ws_define("DIGIT_BITS=%uu%s", digit_bits, only_values ? " VALUES_ONLY" : "");
    ws_sort_cross(planner, add_slab_pass(planner, slab, shader, shape, defines.text));
}

bool ws_buckets_can_sort(const ws_sort_planner *planner) {
    return ws_key_size(planner->variant.type) == 4 && !planner->variant.segmented;
}

void ws_plan_buckets(ws_sort_planner *planner) {
    const slab_layout slab = lay_out_slab(planner);
    const uint32_t team_size = planner->device.team_size,
                   bucket_bits = ws_log2_up(planner->device.most_buckets);
    // These shaders are fast only if a team's lanes run in step, even where they use no subgroups.
    planner->device.team_size = planner->device.lanes_in_step;
    planner->method = WS_SORT_BUCKETS;
    add_sampling(planner, &slab);
    add_tile_pass(planner, &slab, WS_SHADER_BUCKET_DEAL, slab.items, bucket_bits);
    add_tile_pass(planner, &slab, WS_SHADER_BUCKET_FINISH, slab.items + spare_items(slab.items),
                  WS_MIN(bucket_bits, MOST_DIGIT_BITS));
    planner->device.team_size = team_size;
    planner->work_words = slab_words(&slab) * (size_t)ws_divide_up(planner->count, slab.slab_keys);
    ws_plan_merge_levels(planner, slab.slab_keys);
}
