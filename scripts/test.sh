#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, and runs the tests.
# Arguments go to ctest, as in: scripts/test.sh -R sort
set -euo pipefail
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${driver_packages[@]}" "${test_packages[@]}"
build "$root/build" -DWARPSCOPE_TESTS=ON -DWARPSCOPE_WERROR=ON
run_tests "$root/build" "$@"
