// The part of OpenGL that the library uses, so that it compiles with no GL header. The program also
// includes GLAD's header, and then the compiler checks that the two agree.
#ifndef WS_GPU_GL_NAMES_H
#define WS_GPU_GL_NAMES_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define WS_GL_CALL __stdcall
#else
#define WS_GL_CALL
#endif

typedef char GLchar;
typedef unsigned char GLboolean, GLubyte;
typedef int GLint, GLsizei;
typedef unsigned int GLbitfield, GLenum, GLuint;
typedef int64_t GLint64;
#ifdef _WIN64
typedef long long GLintptr, GLsizeiptr;
#else
typedef long GLintptr, GLsizeiptr;
#endif

#define GL_FALSE 0
#define GL_TRUE 1
#define GL_NO_ERROR 0
#define GL_OUT_OF_MEMORY 0x0505
#define GL_VENDOR 0x1F00
#define GL_RENDERER 0x1F01
#define GL_VERSION 0x1F02
#define GL_EXTENSIONS 0x1F03
#define GL_NUM_EXTENSIONS 0x821D
#define GL_MAJOR_VERSION 0x821B
#define GL_MINOR_VERSION 0x821C
#define GL_CONTEXT_PROFILE_MASK 0x9126
#define GL_CONTEXT_COMPATIBILITY_PROFILE_BIT 0x00000002

#define GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS 0x90DB
#define GL_MAX_COMPUTE_SHARED_MEMORY_SIZE 0x8262
#define GL_MAX_COMPUTE_WORK_GROUP_COUNT 0x91BE
#define GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS 0x90EB
#define GL_MAX_COMPUTE_WORK_GROUP_SIZE 0x91BF
#define GL_MAX_SHADER_COMPILER_THREADS_ARB 0x91B0
#define GL_MAX_SHADER_STORAGE_BLOCK_SIZE 0x90DE
#define GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS 0x90DD
#define GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT 0x90DF
#define GL_SUBGROUP_SIZE_KHR 0x9532
#define GL_SUBGROUP_SUPPORTED_STAGES_KHR 0x9533
#define GL_SUBGROUP_SUPPORTED_FEATURES_KHR 0x9534
#define GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR 0x00000008
#define GL_SUBGROUP_FEATURE_SHUFFLE_BIT_KHR 0x00000010
#define GL_COMPUTE_SHADER_BIT 0x00000020

#define GL_BUFFER 0x82E0
#define GL_BUFFER_ACCESS_FLAGS 0x911F
#define GL_BUFFER_MAPPED 0x88BC
#define GL_BUFFER_SIZE 0x8764
#define GL_COPY_READ_BUFFER 0x8F36
#define GL_COPY_READ_BUFFER_BINDING 0x8F36
#define GL_COPY_WRITE_BUFFER 0x8F37
#define GL_COPY_WRITE_BUFFER_BINDING 0x8F37
#define GL_DISPATCH_INDIRECT_BUFFER 0x90EE
#define GL_DISPATCH_INDIRECT_BUFFER_BINDING 0x90EF
#define GL_SHADER_STORAGE_BUFFER 0x90D2
#define GL_SHADER_STORAGE_BUFFER_BINDING 0x90D3
#define GL_SHADER_STORAGE_BUFFER_START 0x90D4
#define GL_SHADER_STORAGE_BUFFER_SIZE 0x90D5
#define GL_SPARSE_STORAGE_BIT_ARB 0x0400
#define GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX 0x9049
#define GL_STATIC_COPY 0x88E6
#define GL_STREAM_READ 0x88E1
#define GL_MAP_READ_BIT 0x0001
#define GL_MAP_PERSISTENT_BIT 0x0040
#define GL_COMMAND_BARRIER_BIT 0x00000040
#define GL_BUFFER_UPDATE_BARRIER_BIT 0x00000200
#define GL_SHADER_STORAGE_BARRIER_BIT 0x00002000

#define GL_IMAGE_BINDING_NAME 0x8F3A
#define GL_IMAGE_BINDING_LEVEL 0x8F3B
#define GL_IMAGE_BINDING_LAYERED 0x8F3C
#define GL_IMAGE_BINDING_LAYER 0x8F3D
#define GL_IMAGE_BINDING_ACCESS 0x8F3E
#define GL_IMAGE_BINDING_FORMAT 0x906E
#define GL_MAX_TEXTURE_BUFFER_SIZE 0x8C2B
#define GL_R32UI 0x8236
#define GL_READ_ONLY 0x88B8
#define GL_TEXTURE_BINDING_BUFFER 0x8C2C
#define GL_TEXTURE_BUFFER 0x8C2A
#define GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT 0x919F
#define GL_SHADER_IMAGE_ACCESS_BARRIER_BIT 0x00000020

#define GL_PROGRAM 0x82E2
#define GL_CURRENT_PROGRAM 0x8B8D
#define GL_PROGRAM_PIPELINE_BINDING 0x825A
#define GL_COMPILE_STATUS 0x8B81
#define GL_LINK_STATUS 0x8B82
#define GL_DELETE_STATUS 0x8B80
#define GL_VERTEX_SHADER 0x8B31
#define GL_TESS_CONTROL_SHADER 0x8E88
#define GL_TESS_EVALUATION_SHADER 0x8E87
#define GL_GEOMETRY_SHADER 0x8DD9
#define GL_FRAGMENT_SHADER 0x8B30
#define GL_COMPUTE_SHADER 0x91B9
#define GL_ACTIVE_SUBROUTINE_UNIFORMS 0x8DE6
#define GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS 0x8E47
#define GL_TRANSFORM_FEEDBACK_ACTIVE 0x8E24
#define GL_TRANSFORM_FEEDBACK_PAUSED 0x8E23

// clang-format off
// Both OpenGL 4.3 and OpenGL ES 3.1 have these.
#define WS_GL_COMMON_FUNCTIONS(DO) \
    DO(void, ActiveShaderProgram, (GLuint, GLuint)) \
    DO(void, AttachShader, (GLuint, GLuint)) \
    DO(void, BindBuffer, (GLenum, GLuint)) \
    DO(void, BindBufferBase, (GLenum, GLuint, GLuint)) \
    DO(void, BindBufferRange, (GLenum, GLuint, GLuint, GLintptr, GLsizeiptr)) \
    DO(void, BindImageTexture, (GLuint, GLuint, GLint, GLboolean, GLint, GLenum, GLenum)) \
    DO(void, BindTexture, (GLenum, GLuint)) \
    DO(void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum)) \
    DO(void, CompileShader, (GLuint)) \
    DO(GLuint, CreateProgram, (void)) \
    DO(GLuint, CreateShader, (GLenum)) \
    DO(void, DeleteBuffers, (GLsizei, const GLuint *)) \
    DO(void, DeleteProgram, (GLuint)) \
    DO(void, DeleteProgramPipelines, (GLsizei, const GLuint *)) \
    DO(void, DeleteShader, (GLuint)) \
    DO(void, DeleteTextures, (GLsizei, const GLuint *)) \
    DO(void, DispatchCompute, (GLuint, GLuint, GLuint)) \
    DO(void, DispatchComputeIndirect, (GLintptr)) \
    DO(void, Flush, (void)) \
    DO(void, GenBuffers, (GLsizei, GLuint *)) \
    DO(void, GenProgramPipelines, (GLsizei, GLuint *)) \
    DO(void, GenTextures, (GLsizei, GLuint *)) \
    DO(void, GetBufferParameteri64v, (GLenum, GLenum, GLint64 *)) \
    DO(GLenum, GetError, (void)) \
    DO(void, GetInteger64i_v, (GLenum, GLuint, GLint64 *)) \
    DO(void, GetInteger64v, (GLenum, GLint64 *)) \
    DO(void, GetIntegeri_v, (GLenum, GLuint, GLint *)) \
    DO(void, GetIntegerv, (GLenum, GLint *)) \
    DO(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    DO(void, GetProgramPipelineiv, (GLuint, GLenum, GLint *)) \
    DO(void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    DO(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    DO(void, GetShaderSource, (GLuint, GLsizei, GLsizei *, GLchar *)) \
    DO(void, GetShaderiv, (GLuint, GLenum, GLint *)) \
    DO(const GLubyte *, GetString, (GLenum)) \
    DO(const GLubyte *, GetStringi, (GLenum, GLuint)) \
    DO(GLint, GetUniformLocation, (GLuint, const GLchar *)) \
    DO(GLboolean, IsBuffer, (GLuint)) \
    DO(GLboolean, IsShader, (GLuint)) \
    DO(GLboolean, IsTexture, (GLuint)) \
    DO(void, LinkProgram, (GLuint)) \
    DO(void *, MapBufferRange, (GLenum, GLintptr, GLsizeiptr, GLbitfield)) \
    DO(void, MemoryBarrier, (GLbitfield)) \
    DO(void, PauseTransformFeedback, (void)) \
    DO(void, ResumeTransformFeedback, (void)) \
    DO(void, ShaderSource, (GLuint, GLsizei, const GLchar *const *, const GLint *)) \
    DO(void, Uniform1ui, (GLint, GLuint)) \
    DO(void, Uniform1uiv, (GLint, GLsizei, const GLuint *)) \
    DO(void, Uniform2ui, (GLint, GLuint, GLuint)) \
    DO(void, Uniform4uiv, (GLint, GLsizei, const GLuint *)) \
    DO(GLboolean, UnmapBuffer, (GLenum)) \
    DO(void, UseProgram, (GLuint))

// OpenGL ES 3.1 lacks these.
#define WS_GL_DESKTOP_FUNCTIONS(DO) \
    DO(void, BufferPageCommitmentARB, (GLenum, GLintptr, GLsizeiptr, GLboolean)) \
    DO(void, BufferStorage, (GLenum, GLsizeiptr, const void *, GLbitfield)) \
    DO(void, GetProgramStageiv, (GLuint, GLenum, GLenum, GLint *)) \
    DO(void, GetUniformSubroutineuiv, (GLenum, GLint, GLuint *)) \
    DO(void, MaxShaderCompilerThreadsARB, (GLuint)) \
    DO(void, ObjectLabel, (GLenum, GLuint, GLsizei, const GLchar *)) \
    DO(void, TexBufferRange, (GLenum, GLenum, GLuint, GLintptr, GLsizeiptr)) \
    DO(void, UniformSubroutinesuiv, (GLenum, GLsizei, const GLuint *))
// clang-format on

#endif
