#!/usr/bin/env bash
# The cost of each scene as `--saver` at 1920x1080 with no graphics card, X server included, in times
# XScreenSaver's cloudlife. The arguments name the scenes, and none means all. It needs what peers.sh does.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${DUSKLIFE_BENCH_PROGRAM:-}" ] || cargo build --release --quiet
source benches/desktop.sh

desktop 1920x1080
# The screen would blank after ten minutes, and the saver rest.
xset s off
start /usr/libexec/xscreensaver/cloudlife --root
peer=$(percent "$server")
stop
echo "cloudlife: $peer% of a core"
scenes=$(IFS=, && echo "${*:-all}")
for scene in $("$program" --config-dir "$work/list" list scenes "$scenes" | cut -d' ' -f1); do
  show "" --saver --scene "$scene"
  # The depths are measured over two whole levels.
  share=$(seconds=$([ "$scene" = depths ] && echo 140 || echo 16) && percent "$server")
  printf '%-14s %4.1f times, %5.2f%%, %d MB\n' "$scene" "$(awk "BEGIN { print $share / $peer }")" "$share" "$(megabytes)"
  stop
done

[ $# = 0 ] || exit 0
mkdir -p "$work"/many/{scenes,themes}
for number in $(seq 300); do echo 'extends = "aurora"' >"$work/many/themes/t$number.toml"; done
for number in $(seq 972); do echo "look.theme = 't$((number % 300 + 1))'" >"$work/many/scenes/s$number.toml"; done
TIMEFORMAT='a start with 1,000 scenes and 314 themes: %R s'
time "$program" --config-dir "$work/many" render "$work/first.png" --scene all --resolution 64x64 --skip 0
