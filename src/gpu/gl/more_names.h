// The rest of OpenGL, for the program. The library is compiled without this file.
#ifndef WS_GPU_GL_MORE_NAMES_H
#define WS_GPU_GL_MORE_NAMES_H

#define GL_GLEXT_PROTOTYPES // only for their types
#include <GL/glcorearb.h>

// clang-format off
#define WS_GL_MORE_FUNCTIONS(DO) \
    DO(ActiveTexture) DO(BindFramebuffer) DO(BindRenderbuffer) DO(BindVertexArray) \
    DO(BindVertexBuffer) DO(BlendFuncSeparate) DO(BlitFramebuffer) \
    DO(Clear) DO(ClearColor) DO(CopyBufferSubData) DO(DeleteFramebuffers) DO(DeleteQueries) \
    DO(DeleteRenderbuffers) DO(DeleteVertexArrays) DO(Disable) DO(DisableVertexAttribArray) \
    DO(DrawArrays) DO(Enable) DO(EnableVertexAttribArray) DO(Finish) DO(FramebufferRenderbuffer) \
    DO(GenFramebuffers) DO(GenQueries) DO(GenRenderbuffers) DO(GenVertexArrays) \
    DO(GetActiveUniform) DO(GetBufferSubData) DO(GetQueryObjectui64v) DO(GetUniformfv) \
    DO(PixelStorei) DO(QueryCounter) DO(ReadPixels) DO(RenderbufferStorage) DO(Scissor) \
    DO(TexStorage2D) DO(TexSubImage2D) DO(Uniform1f) DO(Uniform1i) DO(Uniform2d) DO(Uniform2f) \
    DO(Uniform4f) DO(VertexAttribBinding) DO(VertexAttribFormat) DO(VertexAttribIFormat) \
    DO(Viewport)
// clang-format on

#endif
