#!/usr/bin/env bash
# Draws the README's animation and the galleries. It needs ImageMagick and ffmpeg.
set -euo pipefail
cd "$(dirname "$0")"
config=$(mktemp -d)
trap 'rm -r "$config"' EXIT
# A view that keeps still packs far better.
echo 'look.drift = false' >"$config/config.toml"
dusklife() { cargo run --release --quiet -- --config-dir "$config" "$@"; }

dusklife render twilight.gif --resolution 840x420 --seed 11 --skip 2500 --frames 75 --fps 15 --loop
dive=(--set look.view=depths --set look.drift=true --seed 2 --at 21:00)
# The film runs at twice the real speed. The encoder libwebp_anim would smear it.
dusklife render - "${dive[@]}" --resolution 1280x720 --seconds 68 --fps 6 |
  ffmpeg -v error -y -r 12 -i - -ss 2 -vf scale=640:-2:flags=area -c:v libwebp -quality 45 -loop 0 depths.webp
dusklife render - "${dive[@]}" --seconds 70 --fps 10 |
  ffmpeg -v error -y -i - -q:v 3 -update 1 \
    -vf "select='eq(n,110)+eq(n,190)+eq(n,340)+eq(n,430)+eq(n,530)+eq(n,660)',scale=600:-1:flags=area,tile=3x2" depths.jpg
dusklife render "$config/clock.png" --scene clock --seed 3 --at 2027-01-31T21:47:59 --frames 34 --fps 15
ffmpeg -v error -y -i "$config/clock.png" -vf scale=1200:-1 -q:v 3 -update 1 clock.jpg
dusklife render "$config/labels.png" --resolution 1200x600 --cell-size 8 --seed 72 --skip 5480 --set look.labels=all
convert "$config/labels.png" -quality 88 -sampling-factor 4:4:4 labels.jpg
for theme in $(dusklife list themes | cut -d' ' -f1); do
  dusklife render "$theme.png" --theme "$theme" --resolution 640x360 --seed 3 --skip 700
done
for rule in 4555 planet; do
  dusklife render "$rule.png" --rule "$rule" --resolution 640x480 --seed 2 --skip 1200
done
dusklife render tower.png --resolution 640x480 --set look.view=tower --seed 2 --skip 700

# Each scene after 10 seconds, 2 minutes and 5 minutes, at the speed that it saves with its board.
for scene in $(dusklife list scenes | cut -d' ' -f1); do
  dusklife simulate --scene "$scene" --session -g 0 >/dev/null
  speed=$(awk '$1 == "speed" { print $3; exit }' "$config"/boards/*.toml)
  # The display hurries a soup along first.
  hurried=$(dusklife simulate --scene "$scene" --seed 1 --size 320x180 -g 0 2>/dev/null |
    awk -F, 'NR == 2 && $2 > 7000 { print 400 }' || true)
  for seconds in 10 120 300; do
    sheet+=("$config/$scene-$seconds.png")
    skip=$(awk "BEGIN { print int($speed * $seconds + ${hurried:-0}) }")
    dusklife render "${sheet[-1]}" --scene "$scene" --seed 1 --skip "$skip" --at "2027-01-31T21:$((40 + seconds / 60))"
    mogrify -resize 640x360 "${sheet[-1]}"
  done
done
montage "${sheet[@]}" -tile 6x -geometry 256x144+1+1 -background black -quality 80 scenes.jpg
dusklife render "$config/orbium-10.png" --rule orbium --seed 2
montage "$config"/{abyss,wings,orbium}-10.png -tile 3x \
  -geometry 480x270+1+1 -background black -quality 88 lenia.jpg
montage "$config"/{circuit,abyss,aurora,atlas,kaleidoscope,tower}-120.png -tile 3x \
  -geometry 400x225+1+1 -background black -quality 85 some-scenes.jpg
montage "$config"/{horizon-120,island-10,arctic-300,outlands-120}.png -tile 2x \
  -geometry 600x338+1+1 -background black -quality 88 flights.jpg
dusklife render "$config/horizon.png" --scene horizon --seed 1 --skip 480
convert "$config/horizon.png" -resize 1206x -quality 88 -sampling-factor 4:4:4 horizon.jpg
