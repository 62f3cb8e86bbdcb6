#!/usr/bin/env bash
# Runs libFuzzer on the parsers: scripts/fuzz.sh [SECONDS_EACH [size|text|npy ...]]
# What it learns, and any input that fails, stays in build-fuzz/.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

seconds=${1:-600}
parsers=("${@:2}")
((${#parsers[@]})) || parsers=(size text npy)
install_packages "${build_packages[@]}" "${test_packages[@]}" "${fuzz_packages[@]}"
build "$root/build-fuzz" -DCMAKE_C_COMPILER=clang -DWARPSCOPE_TESTS=ON -DWARPSCOPE_FUZZ=ON
cd "$root/build-fuzz"
for parser in "${parsers[@]}"; do
  mkdir -p "corpus/$parser"
  "tests/fuzz_$parser" "corpus/$parser" -dict="$root/tests/fuzz/words.dict" -max_len=2048 \
    -max_total_time="$seconds" -timeout=5 -malloc_limit_mb=64 -print_final_stats=1
done
