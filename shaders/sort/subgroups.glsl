// Enables the extensions that teams.glsl uses. GLSL wants them before any code.

#if SUBGROUPS == 2
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#elif SUBGROUPS == 1
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#endif
