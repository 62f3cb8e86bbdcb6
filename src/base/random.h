// Repeatable pseudo-random numbers for generated input.
#ifndef WS_BASE_RANDOM_H
#define WS_BASE_RANDOM_H

#include <stdint.h>

// SplitMix64: advances `state` and returns 64 well-mixed bits.
static inline uint64_t ws_random_next(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint32_t ws_random_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)(((ws_random_next(state) >> 32) * bound) >> 32);
}

#endif
