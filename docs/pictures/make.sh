#!/usr/bin/env bash
# Draws the README's animation and the gallery.
set -euo pipefail
cd "$(dirname "$0")"
config=$(mktemp -d)
trap 'rm -r "$config"' EXIT
# A view that keeps still packs far better.
echo 'look.drift = false' >"$config/config.toml"
dusklife() { cargo run --release --quiet -- --config-dir "$config" "$@"; }

dusklife render twilight.gif --resolution 840x420 --seed 11 --skip 2500 --frames 75 --fps 15
for theme in $(dusklife list themes | cut -d' ' -f1); do
  dusklife render "$theme.png" --theme "$theme" --resolution 640x360 --seed 3 --skip 700
done
for rule in 4555 planet; do
  dusklife render "$rule.png" --rule "$rule" --resolution 640x480 --seed 2 --skip 1200
done
echo 'look.view = "tower"' >>"$config/config.toml"
dusklife render tower.png --resolution 640x480 --cell-size 4 --seed 2
