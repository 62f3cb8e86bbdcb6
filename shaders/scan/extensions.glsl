// What the shaders that look back ask of the compiler. GLSL wants this before any code.

#if SHUFFLES
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#endif

// Arrays indexed by a loop counter stay in registers only if the loop is unrolled.
#pragma optionNV(unroll all)

#include "shaders/common/es.glsl"
