#!/usr/bin/env bash
# Assembles the tensor kernels' PTX for the GPUs that they are meant for, which needs no GPU.
# clang stands in for NVIDIA's OpenCL compiler; ptxas comes with the CUDA toolkit.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

PATH=$PATH:/usr/local/cuda/bin
if ! command -v ptxas >/dev/null; then
  echo "The tensor kernels were not assembled, because there is no ptxas here."
  exit 0
fi
llvm=15
! grep -qx 'VERSION_CODENAME=trixie' /etc/os-release || llvm=19
install_packages "clang-$llvm" "libclc-$llvm"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# assemble TARGET FILE INSTRUCTION DEFINES...: the instruction must be in what is assembled.
assemble() {
  local target=$1 file=$2 instruction=$3 defines=("${@:4}")
  "clang-$llvm" -x cl -cl-std=CL1.2 -target nvptx64--nvidiacl -march=sm_80 -O2 -w -S -o "$scratch/ptx" \
    -Xclang -mlink-builtin-bitcode -Xclang /usr/lib/clc/nvptx64--nvidiacl.bc \
    -Dasm=__asm__ "${defines[@]/#/-D}" "$root/kernels/matmul/$file"
  # As gpu/cl/hopper.c does.
  sed -i -e 's/^\.version .*/.version 8.0/' -e "s/^\.target sm_80/.target $target/" \
    -e 's|//sm_90a ||' "$scratch/ptx"
  grep -q "^[^/]*$instruction" "$scratch/ptx"
  ptxas --gpu-name "$target" --warn-on-spills -o "$scratch/cubin" "$scratch/ptx"
  echo "$file assembles for $target."
}

assemble sm_90a tensor_wgmma.cl wgmma.mma_async BLOCK_M=128 BLOCK_N=128 BLOCK_K=96 ITEM_M=16 ITEM_N=128 POOL_BYTES=98352
for target in sm_80 sm_89; do
  assemble $target tensor_mma.cl mma.sync BLOCK_M=128 BLOCK_N=128 BLOCK_K=48 ITEM_M=32 ITEM_N=64
done
assemble sm_80 tensor.cl mma.sync BLOCK_M=64 BLOCK_N=128 BLOCK_K=48 ITEM_M=64 ITEM_N=32 PACK_ROWS=8
