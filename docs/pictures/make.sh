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
