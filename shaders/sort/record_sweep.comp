#version 430 core
// radix_sweep.comp for records. records.glsl has the idea.
//
// Defined by the host: READS_ARRAYS for the first sweep, WRITES_ARRAYS for the last, and PACKS. At
// the end of an argsort, also VALUES_ONLY. Records are bound in the place of the values, and packed
// words in that of the keys.

#define WORK_QUALIFIERS coherent volatile
#define STAGES_EARLY
#include "records.glsl"

#if !READS_ARRAYS
layout(std430, binding = 2) readonly buffer RecordsIn { uvec2 records_in[]; };
#endif
#if !WRITES_ARRAYS
layout(std430, binding = 3) writeonly buffer RecordsOut { uvec2 records_out[]; };
#endif

uniform uint planned_sweep; // of four
uniform uint side_records;

// A record's value goes through the stage as a label does.
#if PACKS && WRITES_ARRAYS
const uint LABEL_WORDS = 0u;
#define PADDING_KEY 0xffffffffu
#else
const uint LABEL_WORDS = 1u;
#define PADDING_KEY LAST_KEY
#endif

const uint POSITION_BITS = 32u - DIGIT_BITS;

uint sweep = 0u, last_sweep = 3u;
uint least_top = 0u; // With three sweeps, the last digit counts from that of the least key.

// Returns whether this sweep is needed.
bool choose_digit() {
    used_bits = DIGIT_BITS - settled[USES_BYTES];
    uint least = ~settled[NOT_LEAST] >> 2u * DIGIT_BITS;
    if (!bool(READS_ARRAYS) && (settled[GREATEST] >> 2u * DIGIT_BITS) - least < DIGITS) {
        last_sweep = 2u;
        least_top = least;
    }
    sweep = bool(READS_ARRAYS) ? 0u : bool(WRITES_ARRAYS) ? last_sweep : planned_sweep;
    return bool(WRITES_ARRAYS) || sweep < last_sweep;
}

// Only padding would be larger than a digit.
uint last_digit(Key key) {
    return min((ordinal(key) >> used_bits * last_sweep) - least_top, DIGITS - 1u);
}

uint digit_of(Key key, uint value) {
#if !WRITES_ARRAYS
    return digit_at(key, used_bits * sweep);
#elif PACKS
    return key >> POSITION_BITS;
#else
    return last_digit(key);
#endif
}

uint bin_of(uint digit) {
    return (digit + uint(WRITES_ARRAYS) * least_top) % DIGITS;
}

void load_item(uint position, out Key key, out uint value) {
    uint side = (sweep + 1u) % 2u * side_records;
#if READS_ARRAYS
    key = load_key(position);
    value = load_value(position);
#elif PACKS && WRITES_ARRAYS
    key = keys_in[2u * (first[0] + side) + position];
    value = 0u;
#else
    uvec2 record = records_in[first[2] + side + position];
    key = record.x;
    value = record.y;
#endif
}

void store_item(uint position, Key key, uint value) {
#if PACKS && WRITES_ARRAYS
    store_value(position, key % (1u << POSITION_BITS));
#elif WRITES_ARRAYS
#ifndef VALUES_ONLY
    store_key(position, key);
#endif
    store_value(position, value);
#else
    uint side = sweep % 2u * side_records;
    if (bool(PACKS) && sweep + 1u == last_sweep)
        keys_out[2u * (first[1] + side) + position] = last_digit(key) << POSITION_BITS | value;
    else
        records_out[first[3] + side + position] = uvec2(key, value);
#endif
}

#include "radix_stage.glsl"

#include "look_back.glsl"

void find_places(uint tile) {
    find_places_in(Stretch(0u, key_count(), 0u, 0u), tile);
}

void main() {
    uint tile = group_index(), count = key_count();
    if (tile * TILE < count && choose_digit()) // the same for the whole group, as barriers require
        scatter_keys(tile, tile * TILE, min(count - tile * TILE, TILE));
}
