// Generates keys on the host, bit for bit as shaders/sort/generate.comp does on the device.
#include "workloads/sort/reference.h"

enum { DRAWS = 10 };

typedef struct generator {
    ws_pattern pattern;
    uint32_t count;
    uint32_t rise;                        // the step in height between keys of a sorted pattern
    uint32_t masks[DRAWS], shifts[DRAWS]; // what the seed does to a position, for each draw
} generator;

// A key's height from 0 to 1, as a 64-bit fraction.
typedef struct height {
    uint32_t low, high;
} height;

static uint32_t scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

static uint32_t draw_at(const generator *source, uint32_t position, size_t draw) {
    return scramble(position ^ source->masks[draw]) + scramble(position + source->shifts[draw]);
}

static height noise_at(const generator *source, uint32_t position) {
    return (height){draw_at(source, position, 1), draw_at(source, position, 0)};
}

static uint32_t mean_of_eight(const generator *source, uint32_t position) {
    uint32_t mean = 0;
    for (size_t draw = 2; draw < DRAWS; draw++)
        mean += draw_at(source, position, draw) / 8;
    return mean;
}

static uint32_t depth_at(const generator *source, uint32_t position) {
    const uint32_t part = draw_at(source, position, 0) % 70;
    uint32_t bell = 0;
    for (size_t draw = 2; draw < 5; draw++)
        bell += draw_at(source, position, draw) >> 8;
    const uint32_t depth = part < 42   ? 0x2800000u + bell
                           : part < 63 ? (7 + part % 3 * 3) * 0x1000000u + bell / 256
                                       : (draw_at(source, position, 1) | 0x80000000u) >> part % 7;
    return depth - depth % (UINT32_C(1) << ws_log2_up((depth >> 24) + 1));
}

static height height_at(const generator *source, uint32_t position) {
    const uint32_t rise = source->rise, from_end = source->count - 1 - position;
    const height noise = noise_at(source, position);
    const height sorted = {noise.low, position * rise};
    const uint32_t one_of_few = (noise.high % 8 + 1) * 0x1c71c71cu;
    switch (source->pattern) {
    case WS_PATTERN_RANDOM: break;
    case WS_PATTERN_SORTED: return sorted;
    case WS_PATTERN_REVERSED: return (height){noise.low, from_end * rise};
    case WS_PATTERN_NEARLY_SORTED: return noise.low % 32 == 0 ? noise : sorted;
    case WS_PATTERN_FEW_UNIQUE: return (height){one_of_few, one_of_few};
    case WS_PATTERN_EQUAL: return noise_at(source, 0);
    case WS_PATTERN_SAWTOOTH: return (height){0, position * rise * 8};
    case WS_PATTERN_ORGAN_PIPE: return (height){0, WS_MIN(position, from_end) * rise * 2};
    case WS_PATTERN_GAUSSIAN: return (height){noise.low, mean_of_eight(source, position)};
    case WS_PATTERN_DEPTHS: return (height){0, depth_at(source, position)};
    }
    return noise;
}

// Integers span their whole range, and floats [-1, 1) unless they are depths. Nothing here rounds.
static uint64_t key_of(ws_key_type type, ws_pattern pattern, height at) {
    if (ws_key_is_float(type) && pattern == WS_PATTERN_DEPTHS)
        return ws_number_from(type, at.high * 0x1p-24);
    const uint64_t fraction = (uint64_t)at.high << 32 | at.low;
    const uint64_t integer = ws_key_is_signed(type) ? fraction ^ UINT64_C(1) << 63 : fraction;
    if (type == WS_KEY_F32)
        return ws_number_from(type, ((int32_t)(at.high >> 7) - (1 << 24)) * 0x1p-24);
    if (type == WS_KEY_F64)
        return ws_number_from(type,
                              (double)((int64_t)(fraction >> 11) - (INT64_C(1) << 52)) * 0x1p-52);
    return ws_key_size(type) == 8 ? integer : integer >> 32;
}

void ws_host_keys_generate(ws_array *keys, ws_pattern pattern, uint64_t seed) {
    const ws_key_type type = ws_number_type_for(keys->element);
    if (keys->rows == 0)
        return;
    generator source = {.pattern = pattern, .count = (uint32_t)keys->rows};
    source.rise = UINT32_MAX / source.count;
    for (uint32_t draw = 0; draw < DRAWS; draw++) {
        source.masks[draw] = scramble((uint32_t)seed + 0x9e3779b9u * (draw + 1));
        source.shifts[draw] = scramble(source.masks[draw] + (uint32_t)(seed >> 32) + 1);
    }
    for (uint32_t position = 0; position < source.count; position++)
        ws_number_put(type, keys->data, position,
                      key_of(type, pattern, height_at(&source, position)));
}
