#!/usr/bin/env bash
# Every figure of docs/performance.md: the benchmarks beside bgolly, and then the real window
# under Xvfb beside an empty one and cloudlife. A pattern file as the argument is also timed on the plane.
# Needs Debian's golly, xscreensaver-data-extra, xvfb, openbox, xdotool, x11-utils and Mesa.
set -euo pipefail
[ $# = 0 ] || { DUSKLIFE_BENCH_PATTERN=$(realpath "$1") && export DUSKLIFE_BENCH_PATTERN; }
cd "$(dirname "$0")/.."

cargo build --release --quiet
bench=$(cargo bench --no-run --bench speed 2>&1 | grep -o 'target/release/deps/speed-[0-9a-f]*')
[ -n "${DUSKLIFE_BENCH_WINDOW_ONLY:-}" ] || "$bench"

source benches/desktop.sh

printf '\nwindow\n'
desktop 1920x1080
start /usr/libexec/xscreensaver/cloudlife --root
load "cloudlife, with the X server" "$server"
stop
show "" --saver
load "--saver on a fresh soup, with the X server" "$server"
stop
target/release/dusklife --config-dir "$work/config" simulate --session -g 3000 >/dev/null
start target/release/dusklife --config-dir "$work/config" --saver
load "--saver from generation 3,000, with the X server" "$server"
echo "  its peak memory: $(megabytes) MB"
xset s activate
load "blanked" "$server"
xset s reset
stop
show "" --wallpaper
load "--wallpaper"
load "--wallpaper, with the X server" "$server"
xev -geometry 1920x1080 >/dev/null &
cover=$!
started+=("$cover")
sleep 3
load "--wallpaper, covered"
kill "$cover"
stop
show 'clock.show = "cells"' --wallpaper
load "--wallpaper with the clock"
stop
show ""
load "1080p, software OpenGL"
xdotool key space sleep 5
load "paused"
xdotool key space search --name '^dusklife$' windowminimize sleep 3
load "hidden"
stop
for config in 'life.rule = "4555"' 'life.rule = "swarm"' 'look.view = "tower"'; do
  show "$config"
  load "1080p, $config"
  stop
done

desktop 3840x2160
start "$bench" empty-window
empty=$(megabytes)
stop
memory() {
  show "$@"
  # Long enough for a save.
  sleep 28
  echo "  4K, $*: $(($(megabytes) - empty)) MB beyond an empty window's $empty"
  stop
}
memory 'look = { quality = "high" }'
memory 'look = { quality = "high", cell_size = 1 }'
memory 'look = { quality = "high", cell_size = 1 }' --saver

benches/scenes.sh
