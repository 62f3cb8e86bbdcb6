#ifndef WS_BASE_SIMD_H
#define WS_BASE_SIMD_H

// Builds a function a second time for processors with wide vectors and FMA, chosen at start-up.
// Host baselines use it so that a portable binary does not flatter the GPU.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
#define WS_ALSO_WIDE __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WS_ALSO_WIDE
#endif

#define WS_ALWAYS_INLINE inline __attribute__((always_inline))

#endif
