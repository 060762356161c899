# shellcheck shell=bash
# Functions that run programs under Xvfb and measure them. Source this file.

program=${DUSKLIFE_BENCH_PROGRAM:-target/release/dusklife}
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; rm -rf "$work"' EXIT

desktop() {
  rm -f "$work/display"
  Xvfb -displayfd 3 -nolisten tcp -screen 0 "$1x24" 3>"$work/display" 2>/dev/null &
  server=$!
  started+=("$server")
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
  start "$program" --config-dir "$work/config" --seed 1 "${@:2}"
}
stop() {
  kill "$process"
  wait "$process" || true
}
nanoseconds() {
  for id in "$@"; do cat /proc/"$id"/task/*/schedstat; done | awk '{ sum += $1 } END { printf "%.0f", sum }'
}
# percent [FURTHER PROCESS]: the share of a core that the last program takes over 16 seconds.
percent() {
  local before
  before=$(nanoseconds "$process" "$@")
  sleep "${seconds:-16}"
  awk "BEGIN { printf \"%.2f\", ($(nanoseconds "$process" "$@") - $before) / ${seconds:-16}e7 }"
}
# load NAME [FURTHER PROCESS]
load() { echo "  $1: $(percent "${@:2}")% of a core"; }
megabytes() { awk '/VmHWM/ { print int($2 / 1024) }' /proc/"$process"/status; }
