#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, and runs the tests.
# With no argument, it leaves out the few that are labelled `thorough`; --all runs those too.
# Other arguments go to ctest, as in: scripts/test.sh -R sort
set -euo pipefail
source "$(dirname "$0")/packages.sh"

(($#)) || thorough_packages=()
(($#)) || set -- --label-exclude thorough
[[ $1 != --all ]] || shift
install_packages "${build_packages[@]}" "${driver_packages[@]}" "${test_packages[@]}" \
  "${thorough_packages[@]}"
build "$root/build" -DWARPSCOPE_TESTS=ON -DWARPSCOPE_WERROR=ON
run_tests "$root/build" "$@"
