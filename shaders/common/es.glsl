// Makes up for what GLSL ES 3.10 lacks. It goes with the extensions, before any code.

#ifdef GL_ES
// Without it, a compiler may add floats in another order, which changes only how they round.
#ifdef GL_EXT_gpu_shader5
#extension GL_EXT_gpu_shader5 : enable
#else
#define precise
#endif

// There a barrier need not make stores to shared memory visible.
#define barrier() do { memoryBarrierShared(); barrier(); } while (false)
#endif
