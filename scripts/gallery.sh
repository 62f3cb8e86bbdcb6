#!/usr/bin/env bash
# Draws the pictures of the README and the docs with the real program. rates.png needs a GPU;
# docs/performance.md has its command.
set -euo pipefail
source "$(dirname "$0")/packages.sh"

install_packages "${build_packages[@]}" "${driver_packages[@]}" "${test_packages[@]}"
build "$root/build" -DWARPSCOPE_TESTS=ON
mkdir -p "$root/assets/pictures"
cd "$root/assets/pictures"

draw() {
  local name=$1
  shift
  "$root/build/warpscope" "$@" --screenshot "$name.png"
}

draw bars sort --method bitonic --step 29
draw merge sort --method merge --step 6
draw two-phase sort --method two-phase --step 30
draw radix sort --method radix --step 12
draw history sort --method bitonic --view history --step end
draw network sort --method bitonic --size 16 --view network --step 7
draw path sort --method batched --size 64 --stride 8 --view path --step 6
draw tiles matmul --method tiled
draw traffic matmul --method tiled --view traffic
draw cube matmul --method tiled --view cube
draw mosaic mat4 --step 6
draw board pi --method int32 --step 17
draw convergence pi --view convergence --step end
draw generator pi --view generator
draw tree scan --method blelloch --step end
draw scope transpose --method tiled --view scope
draw life --kernel "$root/examples/kernels/life.comp" --step 60
draw grid --kernel "$root/examples/lectures/add.cl" --view grid --focus 3,0 --step end
draw picture sort --view picture --step 14
ffmpeg -v error -y -i picture.png -q:v 6 picture.jpg
rm picture.png
draw roofline matmul --method tiled --race naive --beside h100

# A few of the tour's scenes, played faster and at fewer frames a second, to keep the file small.
grep -E -e 'method (radix|merge) --present|--view (workers|grid)|mirror' "$root/assets/tour/scenes.txt" |
  sed -E 's/--seconds [0-9]+/--seconds 3/; s/(--view scope)/\1 --step 2 --seconds 3/' >"$root/build/tour-excerpt.txt"
rm -rf "$root/build/tour-frames"
"$root/build/warpscope" --scenes "$root/build/tour-excerpt.txt" --window 960x600 --record "$root/build/tour-frames"
ffmpeg -v error -y -framerate 60 -i "$root/build/tour-frames/%05d.png" -filter_complex \
  'fps=8,split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none:diff_mode=rectangle' tour.gif
rm -r "$root/build/tour-frames"

xvfb-run -a -s "-screen 0 1280x720x24" "$root/build/tests/particles" 1 "$root/build/particles.ppm"
ffmpeg -v error -y -i "$root/build/particles.ppm" -q:v 6 particles.jpg
du -ch ./* | tail -n 1
