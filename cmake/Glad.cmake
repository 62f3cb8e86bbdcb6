# GLAD 2, which loads OpenGL for the program. It is generated at build time, with a table of
# functions for each context. OpenGL ES is merged in, because the library's code also runs there.

find_program(WARPSCOPE_GLAD glad NO_CMAKE_FIND_ROOT_PATH)
if(NOT WARPSCOPE_GLAD)
  message(FATAL_ERROR "GLAD 2's generator is missing (Debian: python3-glad; PyPI: glad2).")
endif()

set(glad "${PROJECT_BINARY_DIR}/generated/glad")
add_custom_command(OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
  # With --reproducible it reads its own copy of the specification, and needs no network.
  COMMAND "${WARPSCOPE_GLAD}" --quiet --reproducible --merge --api gl:core=4.3,gles2=3.1
          --extensions GL_ARB_buffer_storage,GL_ARB_sparse_buffer,GL_ARB_parallel_shader_compile
          --out-path "${glad}" c --mx
  COMMENT "Generating GLAD"
  VERBATIM)
add_library(warpscope_glad STATIC "${glad}/src/gl.c")
target_include_directories(warpscope_glad SYSTEM PUBLIC "${glad}/include")
