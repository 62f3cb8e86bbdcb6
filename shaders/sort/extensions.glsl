// What the shaders ask of the compiler. GLSL wants this before any code.

// Arrays indexed by a loop counter stay in registers only if the loop is unrolled.
#pragma optionNV(unroll all)

#include "shaders/common/es.glsl"

#ifndef GL_ES
#extension GL_EXT_shader_integer_mix : enable
#endif

#if SUBGROUPS == 2
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : enable
#elif SUBGROUPS == 1
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#endif
