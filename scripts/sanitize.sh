#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan. Arguments go to ctest.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${driver_packages[@]}" "${test_packages[@]}" \
  "${thorough_packages[@]}"
build "$root/build-sanitize" -DWARPSCOPE_TESTS=ON -DWARPSCOPE_SANITIZE=ON
# 99 is a status that the program never gives, so no test takes a finding for an expected failure.
# GCC 12's leak check can crash on the thread-local storage of drivers, unless it leaves that alone.
export ASAN_OPTIONS=exitcode=99:malloc_context_size=2:intercept_tls_get_addr=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export LSAN_OPTIONS="suppressions='$root/tests/leaks.supp':print_suppressions=0"
# What the drivers compiled for the ordinary tests need not be compiled again.
export POCL_CACHE_DIR=$root/build/tests/cache/pocl/kcache MESA_SHADER_CACHE_DIR=$root/build/tests/cache
mkdir -p "$POCL_CACHE_DIR"
LD_PRELOAD=$root/build-sanitize/tests/libkeep_loaded.so run_tests "$root/build-sanitize" "$@"
