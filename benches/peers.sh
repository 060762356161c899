#!/usr/bin/env bash
# Every figure of docs/performance.md: the benchmarks beside bgolly, and then the real window
# under Xvfb beside an empty one. A pattern file as the argument is also timed on the plane.
# Needs Debian's golly, xvfb, openbox, xdotool and Mesa.
set -euo pipefail
[ $# = 0 ] || { DUSKLIFE_BENCH_PATTERN=$(realpath "$1") && export DUSKLIFE_BENCH_PATTERN; }
cd "$(dirname "$0")/.."

cargo build --release --quiet
bench=$(cargo bench --no-run --bench speed 2>&1 | grep -o 'target/release/deps/speed-[0-9a-f]*')
[ -n "${DUSKLIFE_BENCH_WINDOW_ONLY:-}" ] || "$bench"

work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; rm -rf "$work"' EXIT

desktop() {
  rm -f "$work/display"
  Xvfb -displayfd 3 -nolisten tcp -screen 0 "$1x24" 3>"$work/display" 2>/dev/null &
  started+=($!)
  until [ -s "$work/display" ]; do sleep 0.1; done
  DISPLAY=:$(cat "$work/display")
  export DISPLAY
  openbox &>/dev/null &
  started+=($!)
  sleep 1
}
start() {
  "$@" &
  process=$!
  started+=("$process")
  sleep 6
}
show() {
  rm -rf "$work/config"
  mkdir "$work/config"
  echo "$1" >"$work/config/config.toml"
  start target/release/dusklife --config-dir "$work/config" --seed 1 "${@:2}"
}
stop() {
  kill "$process"
  wait "$process" || true
}
nanoseconds() { cat /proc/"$process"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }
load() {
  local before
  before=$(nanoseconds)
  sleep 16
  echo "  $1: $(awk "BEGIN { printf \"%.1f\", ($(nanoseconds) - $before) / 16e7 }")% of a core"
}
megabytes() { awk '/VmHWM/ { print int($2 / 1024) }' /proc/"$process"/status; }

printf '\nwindow\n'
desktop 1920x1080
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
