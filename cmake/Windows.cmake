# What the program links to on Windows. scripts/windows.sh builds these libraries.

enable_language(RC)
add_library(windows_libraries INTERFACE)
set(app_libraries windows_libraries)

find_path(WARPSCOPE_HEADERS uv.h REQUIRED)
target_include_directories(windows_libraries SYSTEM INTERFACE
  "${WARPSCOPE_HEADERS}" "${WARPSCOPE_HEADERS}/freetype2")
foreach(names IN ITEMS libglfw3.a "libuv_a.a;libuv.a" libjansson.a libfreetype.a libpng16.a libz.a)
  list(GET names 0 first)
  find_library(WARPSCOPE_${first} NAMES ${names} REQUIRED)
  target_link_libraries(windows_libraries INTERFACE "${WARPSCOPE_${first}}")
endforeach()

# OpenCL.dll is loaded only when it is first called, so that the program starts without it.
set(opencl_functions "")
foreach(header IN ITEMS cl.h cl_gl.h)
  file(STRINGS "${WARPSCOPE_HEADERS}/CL/${header}" lines REGEX "^cl[A-Z][A-Za-z0-9]*\\(")
  string(REGEX MATCHALL "cl[A-Z][A-Za-z0-9]*" names "${lines}")
  list(APPEND opencl_functions ${names})
endforeach()
list(REMOVE_DUPLICATES opencl_functions)
list(JOIN opencl_functions "\n" opencl_functions)
file(WRITE "${PROJECT_BINARY_DIR}/OpenCL.def" "LIBRARY OpenCL.dll\nEXPORTS\n${opencl_functions}\n")
execute_process(COMMAND "${CMAKE_DLLTOOL}" --input-def OpenCL.def --output-delaylib libOpenCL.a
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)

target_link_libraries(windows_libraries INTERFACE "${PROJECT_BINARY_DIR}/libOpenCL.a"
  opengl32 dbghelp iphlpapi psapi userenv ws2_32)
target_compile_definitions(windows_libraries INTERFACE WIN32_LEAN_AND_MEAN)
# GCC cannot align Windows' stack for AVX, so the assembler makes every vector move an unaligned one.
# MinGW's isnan and isfinite raise the warning on every double.
target_compile_options(windows_libraries INTERFACE
  "$<$<COMPILE_LANGUAGE:C>:-Wa$<COMMA>-muse-unaligned-vector-move;-Wno-float-conversion>")
# Threads get as much stack as they do on Linux.
target_link_options(windows_libraries INTERFACE -static -Wl,--stack,8388608)
