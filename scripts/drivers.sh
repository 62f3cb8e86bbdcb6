#!/usr/bin/env bash
# Runs --conform on further drivers, none of which needs a GPU.
#
#   scripts/drivers.sh                     all of them
#   scripts/drivers.sh zink-8 intel        only these
#   scripts/drivers.sh --quick ...         only a few setups and sizes
#   scripts/drivers.sh intel -- COMMAND    your own command on that driver
#
# Drivers that Debian lacks come from conda-forge, which needs micromamba. They take about 1 GB in
# build-drivers/, or in $WARPSCOPE_DRIVERS.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

drivers=(zink-4 zink-8 zink-16 llvmpipe intel small-pocl idle)
store=${WARPSCOPE_DRIVERS:-$root/build-drivers}
program=$root/build/warpscope

fail() {
  echo "drivers.sh: $*" >&2
  exit 1
}

fetch() {
  [[ ! -f $store/$1/complete ]] || return 0
  command -v micromamba >/dev/null || fail "$1 comes from conda-forge; install micromamba first"
  rm -rf "${store:?}/$1"
  micromamba create --quiet --yes --prefix "$store/$1" --override-channels --channel conda-forge \
    "$1" </dev/null >&2
  touch "$store/$1/complete"
}

use_current_mesa() {
  fetch mesalib
  export LD_LIBRARY_PATH=$store/mesalib/lib
  export __EGL_VENDOR_LIBRARY_FILENAMES=$store/mesalib/share/glvnd/egl_vendor.d/50_mesa.json
  # Two versions of Mesa crash each other through a shared cache.
  export MESA_SHADER_CACHE_DIR=$store/shader-cache
  export WARPSCOPE_TEST_WITHOUT_ES=1 # conda-forge builds it without OpenGL ES
}

# Sets up the environment, and `sign`: what --devices prints only if that driver is really in use.
use() {
  case $1 in
    zink-4 | zink-8 | zink-16)
      use_current_mesa
      export VK_ICD_FILENAMES=$store/mesalib/share/vulkan/icd.d/lvp_icd.$(uname -m).json
      export GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 LP_NATIVE_VECTOR_WIDTH=$((32 * ${1#zink-}))
      export force_gl_renderer=FakeGPU # so that it gets a GPU's paths and tile shapes
      sign="subgroups +${1#zink-} lanes"
      ;;
    llvmpipe)
      use_current_mesa
      export GALLIUM_DRIVER=llvmpipe
      sign="Mesa (2[5-9]|[3-9][0-9])\."
      ;;
    intel)
      fetch intel-opencl-rt
      export OCL_ICD_VENDORS=$store/intel-opencl-rt/etc/OpenCL/vendors
      sign="platform +Intel"
      ;;
    small-pocl)
      export POCL_MAX_WORK_GROUP_SIZE=64
      sign="work-group size +up to 64$"
      ;;
    idle) # both APIs accept all work and run none
      export GALLIUM_NOOP=1 OPENCL_LAYERS=$root/build/tests/libtest_layer.so
      export WARPSCOPE_TEST_FAULT=lazy-launch
      sign="OpenGL devices"
      ;;
    *) fail "there is no driver '$1'; there are ${drivers[*]}" ;;
  esac
}

check_gl() {
  if $is_quick; then
    "$program" --conform sort reduce scan select --method auto,tuned --size 3001,140001 --pattern random --type f32 \
      --path auto --pairs --descending --segments 1,500 --lengths power-law --op sum --exclusive
    return
  fi
  "$program" --conform sort reduce scan select library
  # These are about OpenGL's state and errors, of which --conform knows nothing.
  run_tests "$root/build" -R '^(library_(calls|state|devices|warnings|watchdog|bad_offsets)|sort_verdict)$'
}

check_opencl() {
  local only=()
  ! $is_quick || only=(--size 150 --pattern random --rng philox --layout tuned --lanes 33 --tile 5)
  "$program" --conform matmul mat4 pi transpose "${only[@]}"
}

check_idle() {
  local pattern status report
  for pattern in random sorted; do
    status=0
    report=$("$program" --bench --size 100 --pattern $pattern --repeat 2 --no-baseline --no-peaks --json - \
      2>/dev/null) || status=$?
    ((status == 1)) || fail "a driver that runs nothing gave status $status"
    [[ $report == *'"verified": 0'* && $report != *'"verified": 1'* ]] ||
      fail "a driver that runs nothing was verified"
  done
}

is_quick=false
if [[ ${1:-} == --quick ]]; then
  is_quick=true
  shift
fi
chosen=()
while (($#)) && [[ $1 != -- ]]; do
  chosen+=("$1")
  shift
done
((${#chosen[@]})) || chosen=("${drivers[@]}")

install_packages "${build_packages[@]}" "${driver_packages[@]}" "${test_packages[@]}" libvulkan1
build "$root/build" -DWARPSCOPE_TESTS=ON

for driver in "${chosen[@]}"; do
  echo "== $driver" >&2
  (
    use "$driver"
    if (($# > 1)); then exec "${@:2}"; fi
    export XDG_CACHE_HOME=$root/build/tests/cache # the peaks of these drivers are not the user's
    grep -Eq "$sign" <<<"$("$program" --devices)" || fail "$driver did not load"
    case $driver in
      zink-* | llvmpipe) check_gl ;;
      idle) check_idle ;;
      *) check_opencl ;;
    esac
  )
done
(($#)) || echo "These drivers passed: ${chosen[*]}."
