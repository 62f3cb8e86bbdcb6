#include "gpu/guard.h"

#include "base/number.h"
#include "base/random.h"

// Zones are read after every run, which bounds them.
enum { LEAST_BYTES = 64 << 10, MOST_BYTES = 64 << 20 };

size_t ws_guard_size(size_t size, uint64_t reach, uint64_t largest) {
    const uint64_t wanted = WS_MIN(WS_MAX(reach, LEAST_BYTES), MOST_BYTES);
    const uint64_t room = largest > size ? (largest - size) / 2 : 0;
    return (size_t)WS_MIN(ws_round_up(wanted, WS_GUARD_UNIT), room - room % WS_GUARD_UNIT);
}

uint32_t ws_guard_word(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        hash += (unsigned char)*name;
        hash = ws_random_next(&hash);
    }
    return 0x7f800001 | (uint32_t)(hash & 0x3fffff);
}

bool ws_guard_is_intact(const uint32_t *zone, size_t size, ws_guard_side side, const char *name,
                        ws_label *breach) {
    const uint32_t word = ws_guard_word(name);
    const size_t count = size / sizeof word;
    size_t changed = 0;
    for (size_t i = 0; i < count; i++)
        changed += zone[i] != word;
    if (changed == 0)
        return true;
    size_t nearest = 0;
    while (zone[side == WS_GUARD_AFTER ? nearest : count - 1 - nearest] == word)
        nearest++;
    *breach = ws_format("it wrote %s %s: %s bytes, ", side == WS_GUARD_AFTER ? "past" : "before",
                        name, ws_format_count(changed * sizeof word).text);
    const char *edge = side == WS_GUARD_AFTER ? "end" : "start";
    if (nearest == 0)
        ws_label_append(breach, "right at its %s", edge);
    else
        ws_label_append(breach, "%s bytes or more from its %s",
                        ws_format_count(nearest * sizeof word).text, edge);
    return false;
}
