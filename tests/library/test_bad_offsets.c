// Whatever the segment offsets hold, a sort only reorders pairs, and writes nothing else.
#include "support/sort_trial.h"

#include "base/random.h"
#include "gpu/gl/transfer.h"

#include <string.h>

enum { MOST_KEYS = 5000, MOST_OFFSETS = 300, ZONE = 4096, POISON = 0x5a };

// One buffer holds all of it. Keys and values are bound together with the zones around them.
typedef struct arrays {
    uint8_t first_zone[ZONE];
    uint32_t keys[MOST_KEYS];
    uint8_t second_zone[ZONE];
    uint32_t values[MOST_KEYS];
    uint8_t third_zone[ZONE];
    uint32_t offsets[MOST_OFFSETS], count;
} arrays;

typedef enum fault { KNOWN_CASE, DESCENDING, SHUFFLED, ONE_WRONG, PAST_END, GARBAGE, FAULTS } fault;

static uint32_t offset_at(fault kind, uint32_t index, uint32_t segments, uint32_t count,
                          uint64_t *random) {
    const uint32_t even = index * count / segments;
    switch (kind) {
    case KNOWN_CASE: return (const uint32_t[]){0, 3000, 1000, 5000}[index];
    case DESCENDING: return count - even;
    case SHUFFLED: return ws_random_below(random, count + 1);
    case ONE_WRONG: return index == segments / 2 ? ws_random_below(random, count + 1) : even;
    case PAST_END: return ws_random_below(random, 8) ? 2 * even : UINT32_MAX;
    default: return (uint32_t)ws_random_next(random) >> ws_random_below(random, 32);
    }
}

static const char *find_damage(const arrays *before, arrays *after) {
    bool seen[MOST_KEYS] = {0};
    for (uint32_t i = 0; i < before->count; i++) {
        const uint32_t origin = after->values[i];
        if (origin >= before->count || seen[origin])
            return "a pair was lost";
        if (after->keys[i] != before->keys[origin])
            return "a key was parted from its value";
        seen[origin] = true;
        after->keys[i] = before->keys[i];
        after->values[i] = before->values[i];
    }
    return memcmp(before, after, sizeof *before) ? "something outside the range changed" : NULL;
}

static void try_offsets(ws_sorter *sorter, ws_sort_method method, fault kind, uint64_t seed) {
    static arrays before, after;
    uint64_t random = seed;
    const bool known = kind == KNOWN_CASE;
    const uint32_t bound = known ? MOST_KEYS : 2 + ws_random_below(&random, MOST_KEYS - 1);
    const uint32_t segments =
        known ? 3 : 1 + ws_random_below(&random, seed % 2 ? MOST_OFFSETS - 1 : 9);
    memset(&before, POISON, sizeof before);
    before.count = known || seed % 3 ? bound : ws_random_below(&random, bound);
    for (uint32_t i = 0; i < bound; i++) {
        before.keys[i] = (uint32_t)ws_random_next(&random);
        before.values[i] = i;
    }
    for (uint32_t i = 0; i <= segments; i++)
        before.offsets[i] = offset_at(kind, i, segments, bound, &random);

    ws_error error;
    GLuint buffer = ws_gl_buffer_create(&sorter->gl, sizeof before, "arrays", &error);
    MUST(buffer);
    ws_gl_buffer_write(&sorter->gl, buffer, 0, sizeof before, &before);
    // The type and order are those of another test's segments, whose compiled shaders are cached.
    const ws_sort_params params = {.keys = {buffer, offsetof(arrays, keys)},
                                   .values = {buffer, offsetof(arrays, values)},
                                   .type = WS_KEY_U32,
                                   .descending = true,
                                   .count = bound,
                                   .device_count = {buffer, offsetof(arrays, count)},
                                   .segment_offsets = {buffer, offsetof(arrays, offsets)},
                                   .segment_count = segments,
                                   .method = method};
    MUST(ws_sort(sorter, &params, &error));
    ws_gl_buffer_read(&sorter->gl, buffer, 0, sizeof after, &after);
    ws_gl_buffer_destroy(&sorter->gl, &buffer);
    const char *damage = find_damage(&before, &after);
    REQUIRE(!damage, ws_format("method %d path %d fault %d seed %u: %s", (int)method,
                               (int)sorter->device.path, (int)kind, (unsigned)seed, damage)
                         .text);
}

static void try_method(ws_machine *machine, ws_sort_method method, ws_sort_path path) {
    ws_sorter *sorter = make_sorter(machine, path);
    sorter->dispatcher.places[WS_BUFFER_KEYS].margin = ZONE;
    sorter->dispatcher.places[WS_BUFFER_VALUES].margin = ZONE;
    try_offsets(sorter, method, KNOWN_CASE, 0);
    for (fault kind = DESCENDING; kind < FAULTS; kind++)
        for (uint64_t seed = 0; seed < 6; seed++)
            try_offsets(sorter, method, kind, 6 * (uint64_t)kind + seed);
    ws_sorter_destroy(sorter);
}

static void comparison_sorts_lose_nothing(void **state) {
    for (ws_sort_method method = WS_SORT_AUTO; method < WS_SORT_RADIX; method++)
        try_method(*state, method, WS_PATH_AUTO);
    try_method(*state, WS_SORT_AUTO, WS_PATH_SUBGROUP); // which sorts segments by their length
}

static void radix_sorts_lose_nothing(void **state) {
    for (ws_sort_path path = WS_PATH_SUBGROUP; path <= WS_PATH_SOFTWARE; path++)
        try_method(*state, WS_SORT_RADIX, path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(comparison_sorts_lose_nothing),
                                       cmocka_unit_test(radix_sorts_lose_nothing)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
