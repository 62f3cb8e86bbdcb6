# warpscope::sort, which needs nothing at run time but its caller's GL context.

# How to include the project's inner headers.
add_library(warpscope_headers INTERFACE)
target_include_directories(warpscope_headers INTERFACE
  "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/include")

warpscope_glob(library_sources src/library/*.c)
warpscope_glob(sort_shaders shaders/sort/*.comp shaders/sort/*.glsl
  shaders/reduce/tuned.comp shaders/reduce/quads.glsl
  shaders/scan/look_back.comp shaders/scan/reset.comp shaders/scan/serial.comp shaders/scan/*.glsl)
add_library(warpscope_sort_objects OBJECT ${library_sources}
  src/base/error.c src/base/number.c src/base/text.c src/gpu/plan.c src/gpu/source.c
  src/gpu/gl/buffer.c src/gpu/gl/dispatcher.c src/gpu/gl/gl.c src/gpu/gl/program.c src/gpu/gl/state.c)
warpscope_embed(warpscope_sort_objects ws_sort_files ${sort_shaders})
warpscope_strict(warpscope_sort_objects)
target_link_libraries(warpscope_sort_objects PRIVATE warpscope_headers)
set_target_properties(warpscope_sort_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# Static, or shared with BUILD_SHARED_LIBS.
add_library(warpscope_sort $<TARGET_OBJECTS:warpscope_sort_objects>)
add_library(warpscope::sort ALIAS warpscope_sort)
target_include_directories(warpscope_sort INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(warpscope_sort PROPERTIES
  OUTPUT_NAME warpscope-sort EXPORT_NAME sort LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
