#!/usr/bin/env bash
# Installs what is missing, builds Warpscope, and starts it with the arguments given.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${driver_packages[@]}"
build "$root/build"
exec "$root/build/warpscope" "$@"
