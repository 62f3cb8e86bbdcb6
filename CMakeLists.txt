cmake_minimum_required(VERSION 3.21)

# The version stands in the public header.
file(STRINGS src/include/warpscope/sort.h version REGEX "^#define WARPSCOPE_VERSION_")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/include/warpscope/sort.h)
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version "." version)
project(warpscope VERSION ${version} LANGUAGES C
  DESCRIPTION "Watch, verify and time real GPU work")

option(WARPSCOPE_APP "Build the program, and not only the sort library" ${PROJECT_IS_TOP_LEVEL})
option(WARPSCOPE_CUDA "Build the CUB, cuBLAS and cuRAND peers, with nvcc" OFF)
option(WARPSCOPE_TESTS "Build the tests" OFF)
option(WARPSCOPE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(WARPSCOPE_FUZZ "Build the libFuzzer targets among the tests; needs Clang" OFF)
option(WARPSCOPE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

if(WARPSCOPE_SANITIZE OR WARPSCOPE_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g1 -O1 -fno-omit-frame-pointer
    $<$<BOOL:${WARPSCOPE_FUZZ}>:-fsanitize=fuzzer-no-link>)
  # Linked statically, as Clang does by itself, so that tests/leaks.supp can tell it from a driver.
  add_link_options(${sanitizers} "$<$<C_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
endif()

include(GNUInstallDirs)
include(cmake/Helpers.cmake)
include(cmake/SortLibrary.cmake)
if(WARPSCOPE_APP)
  include(cmake/App.cmake)
endif()
if(WIN32 AND WARPSCOPE_APP)
  include(cmake/Zip.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
if(WARPSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
