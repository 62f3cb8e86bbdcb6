#!/usr/bin/env bash
# Installs what is missing, builds, and makes a Debian package in build/.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${deb_packages[@]}"
build "$root/build"
cd "$root/build"
cpack
