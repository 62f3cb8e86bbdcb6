#!/usr/bin/env bash
# Checks the layout of all C and OpenCL C, runs clang-tidy on all C, and flake8 on Python.
# Run scripts/test.sh first.
# With --quick, the static analyser gives up on a function after a tenth of its usual steps.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

depth=()
[[ ${1:-} == --quick ]] && depth=(--extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=22500})
install_packages "${lint_packages[@]}"
cd "$root"
sources() { git ls-files --cached --others --exclude-standard -z -- "$@"; }
sources '*.c' '*.h' '*.cu' '*.cl' | xargs -0 clang-format --dry-run --Werror
sources '*.py' | xargs -0 /usr/bin/python3 -m flake8
# One file per run: clang-tidy 14 carries its knowledge of va_list from one file into the next.
tidy() {
  xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet "${depth[@]}" "$@" 2> >(grep -v 'warnings\? generated' >&2)
}
sources '*.c' ':!*/windows/*' | tidy -p build
[[ -f build-windows/compile_commands.json ]] || scripts/windows.sh
sources '*/windows/*.c' | tidy -p build-windows --extra-arg=--target=x86_64-w64-mingw32
echo "clang-format, clang-tidy and flake8 found nothing."
