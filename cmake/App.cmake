# The program. All of it but main() is a library, which the tests link to as well.

find_package(Threads REQUIRED)
if(WIN32)
  include(cmake/Windows.cmake)
  set(other_system posix)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(app_packages IMPORTED_TARGET
    glfw3>=3.3 egl OpenCL cglm freetype2 libpng jansson libuv)
  if(NOT app_packages_FOUND)
    message(FATAL_ERROR "Libraries are missing; scripts/run.sh installs or lists them.")
  endif()
  set(app_libraries PkgConfig::app_packages)
  set(other_system windows)
endif()

include(cmake/Glad.cmake)

function(warpscope_find_font variable)
  set(folders opentype/inter truetype/inter truetype/jetbrains-mono inter rsms-inter-fonts
    jetbrains-mono-fonts OTF TTF opentype truetype)
  find_file(${variable} NAMES ${ARGN} PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    message(FATAL_ERROR "The font ${ARGV1} is missing (Debian: fonts-inter and "
      "fonts-jetbrains-mono). Install it, or set ${variable} to its path.")
  endif()
endfunction()
warpscope_find_font(WARPSCOPE_FONT_REGULAR Inter-Regular.otf Inter-Regular.ttf)
warpscope_find_font(WARPSCOPE_FONT_SEMIBOLD Inter-SemiBold.otf Inter-SemiBold.ttf)
warpscope_find_font(WARPSCOPE_FONT_MONO JetBrainsMono-Regular.ttf JetBrainsMono-Regular.otf)

warpscope_glob(core_sources src/*/*.c src/*/*/*.c src/*/*/*/*.c)
list(REMOVE_ITEM core_sources src/workloads/pi/mpi_main.c)
list(FILTER core_sources EXCLUDE REGEX "/(${other_system}|hooks)/")
warpscope_glob(device_sources shaders/*/*.comp shaders/*/*.glsl shaders/*/*.vert shaders/*/*.frag
  kernels/*/*.cl kernels/*/*.h)

# How to include the project's inner headers.
add_library(warpscope_headers INTERFACE)
target_include_directories(warpscope_headers INTERFACE
  "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/src/include")

# It compiles the sort library's files itself, because it calls more than their public functions.
add_library(warpscope_core STATIC ${core_sources} "${dropin_shaders}")
add_dependencies(warpscope_core warpscope-dropin warpscope_glad)
warpscope_embed(warpscope_core ws_app_files ${device_sources})
warpscope_embed(warpscope_core ws_font_files "regular=${WARPSCOPE_FONT_REGULAR}"
  "semibold=${WARPSCOPE_FONT_SEMIBOLD}" "monospaced=${WARPSCOPE_FONT_MONO}")
warpscope_embed(warpscope_core ws_report_files "h100=${PROJECT_SOURCE_DIR}/assets/h100.json")
warpscope_glob(tour assets/tour/*)
list(TRANSFORM tour REPLACE "(.*/(.*))" "built-in tour/\\2=${PROJECT_SOURCE_DIR}/\\1")
warpscope_embed(warpscope_core ws_tour_files ${tour})
warpscope_embed(warpscope_core ws_dumped_files assets/dumped-0.1-0.2.txt)
warpscope_glob(exercises assets/exercises/*)
list(TRANSFORM exercises REPLACE "(.*/(.*))" "built-in tasks/\\2=${PROJECT_SOURCE_DIR}/\\1")
warpscope_embed(warpscope_core ws_exercise_files ${exercises})
warpscope_embed(warpscope_core ws_prelude_files
  "opencl=${PROJECT_SOURCE_DIR}/src/scope/rewrite/prelude.cl"
  "glsl=${PROJECT_SOURCE_DIR}/src/scope/rewrite/prelude.glsl")
warpscope_strict(warpscope_core)
if(WIN32)
  # OpenGL's and OpenCL's headers bring these into most files, and reading them takes longer than all
  # the rest. The files for Windows alone do without, because clang-tidy cannot read GCC's copy.
  target_precompile_headers(warpscope_core PRIVATE <windows.h> <intrin.h>)
  list(FILTER core_sources INCLUDE REGEX "/windows/")
  set_source_files_properties(${core_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
target_include_directories(warpscope_core PRIVATE "${PROJECT_SOURCE_DIR}") # kernels/mat4/square.h
target_compile_definitions(warpscope_core PUBLIC
  CL_TARGET_OPENCL_VERSION=120 GLFW_INCLUDE_NONE WS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpscope_core PUBLIC warpscope_headers warpscope_glad ${app_libraries} m
  Threads::Threads ${CMAKE_DL_LIBS})
# Where the installed program finds its shared libraries, from its own folder.
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_property(SOURCE src/os/files.c PROPERTY
  COMPILE_DEFINITIONS WS_MODULE_FOLDER="${bin_to_lib}/warpscope")

add_executable(warpscope src/main.c $<$<BOOL:${WIN32}>:packaging/windows.rc>)
warpscope_strict(warpscope)
target_link_libraries(warpscope PRIVATE warpscope_core)

# The two libraries that --inspect puts into another program.
function(warpscope_hooks api)
  set(target warpscope-inspect-${api})
  list(TRANSFORM ARGN PREPEND src/inspect/hooks/)
  add_library(${target} MODULE ${ARGN} src/inspect/hooks/capture.c src/inspect/hooks/logbook.c
    src/inspect/hooks/table.c src/gpu/image.c)
  warpscope_strict(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
  # The program has no sanitizers, and gl_loading.c says why it must be optimised.
  target_compile_options(${target} PRIVATE -O2 -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  target_link_libraries(${target} PRIVATE warpscope_headers Threads::Threads ${CMAKE_DL_LIBS})
  target_include_directories(${target} SYSTEM PRIVATE "${glad}/include")
  add_dependencies(${target} warpscope_glad)
  add_dependencies(warpscope ${target})
endfunction()

if(NOT WIN32)
  warpscope_hooks(cl opencl.c)
  warpscope_hooks(gl gl_barriers.c gl_capture.c gl_commands.c gl_loading.c gl_programs.c)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(MPI_FOUND)
  add_executable(warpscope-mpi src/workloads/pi/mpi_main.c)
  warpscope_strict(warpscope-mpi)
  target_link_libraries(warpscope-mpi PRIVATE warpscope_core MPI::MPI_C)
endif()

if(WARPSCOPE_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75 90)
  endif()
  enable_language(CUDA)
  warpscope_glob(cuda_sources src/work/*.cu src/workloads/*/peers/*.cu)
  add_library(warpscope-cuda MODULE ${cuda_sources})
  set_target_properties(warpscope-cuda PROPERTIES CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden)
  target_link_libraries(warpscope-cuda PRIVATE warpscope_headers cublas)
endif()
