pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
# Debian's own Python is the one that sees python3-numpy.
find_program(WARPSCOPE_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_support STATIC support/support.c support/es.c support/screen.c
  support/sort_trial.c support/tables.c fuzz/properties.c fuzz/kernel.c)
warpscope_strict(test_support)
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC warpscope_core PkgConfig::cmocka)

# The tests have a cache folder of their own. Each run starts with no peaks and no tuning in it, and
# keeps what the drivers have compiled.
set(cache "${CMAKE_CURRENT_BINARY_DIR}/cache")
file(MAKE_DIRECTORY "${cache}")
add_test(NAME empty_cache COMMAND "${CMAKE_COMMAND}" -E rm -rf "${cache}/warpscope")
set_property(TEST empty_cache PROPERTY FIXTURES_SETUP cache)

# No test skips: what one needs is installed by scripts/test.sh, and its absence is a failure.
function(warpscope_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "SKIPPED|skipped="
    FIXTURES_REQUIRED cache ENVIRONMENT "XDG_CACHE_HOME=${cache}")
endfunction()

warpscope_glob(unit_tests tests/*/test_*.c tests/workloads/*/test_*.c)
foreach(file IN LISTS unit_tests)
  string(REGEX REPLACE ".*/(.*)/test_(.*)\\.c" "\\1_\\2" name "${file}")
  add_executable(${name} "${PROJECT_SOURCE_DIR}/${file}")
  warpscope_strict(${name})
  target_link_libraries(${name} PRIVATE test_support)
  warpscope_test(${name} ${name})
endforeach()

# Without libFuzzer they are only compiled, for the warnings and clang-tidy.
foreach(parser IN ITEMS size text npy kernel)
  if(WARPSCOPE_FUZZ)
    add_executable(fuzz_${parser} fuzz/target.c)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${parser} OBJECT fuzz/target.c)
  endif()
  warpscope_strict(fuzz_${parser})
  target_compile_definitions(fuzz_${parser} PRIVATE CHECK=check_${parser})
  target_link_libraries(fuzz_${parser} PRIVATE test_support)
endforeach()

add_library(test_layer MODULE layer/layer.c layer/sharing.c layer/faults.c)
add_library(keep_loaded MODULE support/keep_loaded.c)
foreach(module IN ITEMS test_layer keep_loaded)
  warpscope_strict(${module})
  # They count as part of the system, and also load into programs without sanitizers.
  target_compile_options(${module} PRIVATE -fno-sanitize=all)
  target_link_options(${module} PRIVATE -fno-sanitize=all)
endforeach()
target_compile_definitions(test_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(test_layer PRIVATE PkgConfig::app_packages)

add_executable(expand_shaders support/expand_shaders.c)
warpscope_strict(expand_shaders)
target_link_libraries(expand_shaders PRIVATE test_support)

# Built here for the warnings and clang-tidy; a test builds it against the installed package.
find_package(OpenGL REQUIRED)
add_executable(particles ../examples/particles/particles.c)
warpscope_strict(particles)
target_compile_definitions(particles PRIVATE SHADERS="${PROJECT_SOURCE_DIR}/examples/particles")
target_link_libraries(particles PRIVATE warpscope::sort PkgConfig::app_packages OpenGL::OpenGL)

# The sharing path, with the layer standing in for a driver that has one.
set_property(TEST gpu_sharing APPEND PROPERTY ENVIRONMENT "OPENCL_LAYERS=$<TARGET_FILE:test_layer>")

warpscope_glob(end_to_end_tests tests/e2e/test_*.py)
if(WARPSCOPE_SANITIZE) # nobody installs such a build
  list(FILTER end_to_end_tests EXCLUDE REGEX "installed|package")
endif()
foreach(file IN LISTS end_to_end_tests)
  string(REGEX REPLACE "tests/e2e/test_(.*)\\.py" "e2e_\\1" name "${file}")
  warpscope_test(${name} "${WARPSCOPE_PYTHON}" -B "${PROJECT_SOURCE_DIR}/${file}")
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "WARPSCOPE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
set_property(TEST e2e_regression PROPERTY RUN_SERIAL ON)

# scripts/test.sh leaves these out unless it is given --all, so as to stay under ten minutes.
set_property(TEST library_argsort library_buckets library_properties library_records
  window_large_views window_lecture_hall window_legible window_session window_show
  e2e_conform e2e_conform_faults e2e_course e2e_dropin e2e_grid e2e_inspect e2e_inspect_gl e2e_interaction
  e2e_kernel_files e2e_machine e2e_numbers e2e_own_kernels e2e_peaks e2e_release_files e2e_release_seeds
  e2e_release_sources e2e_release_window e2e_shaders e2e_sort_verdict e2e_trace e2e_verdict e2e_worker
  APPEND PROPERTY LABELS thorough)

# These spend their time in the drivers or in waiting, so CI leaves them out under sanitizers.
set_property(TEST library_argsort library_buckets library_large library_live_count library_properties library_segments
  pi_methods reduce_methods scan_methods transpose_methods
  window_grid window_large_views window_lecture_hall window_legible window_session window_show
  library_devices library_prepare library_records library_warnings e2e_check e2e_exercises e2e_grid
  e2e_answering e2e_ci e2e_conform e2e_conform_faults e2e_course e2e_devices e2e_dropin
  e2e_exact e2e_faults e2e_inspect e2e_interaction e2e_kernel_files e2e_machine e2e_matrices e2e_numbers e2e_own_kernels
  e2e_own_window e2e_peaks e2e_pi e2e_pictures e2e_regression e2e_release e2e_release_seeds
  e2e_release_files e2e_release_sources e2e_release_window e2e_shaders e2e_signals e2e_sort_verdict e2e_structure
  e2e_trace e2e_verdict e2e_window e2e_worker APPEND PROPERTY LABELS slow)

# The longest start first, so that no core stands idle at the end.
set_property(TEST library_properties window_legible e2e_check e2e_interaction e2e_numbers e2e_own_kernels
  e2e_pictures e2e_verdict e2e_worker e2e_kernel_files e2e_release_files PROPERTY COST 100)
set_property(TEST e2e_course e2e_machine PROPERTY COST 300)
