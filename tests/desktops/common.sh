# shellcheck shell=bash
# Helpers for the tests of the desktops. Each test must define `capture FILE`, to take a screenshot.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2; capture /mnt/failed.png' ERR
set -o errtrace
exec 3>&1 >&2

# The program is not on the PATH, so `install` copies it into the home folder.
dusklife() { /mnt/bin/dusklife "$@"; }
config=$HOME/.config/dusklife

# Names the next part of the test, in the log and on standard output.
step() { for stream in 2 3; do printf '%4d s  %s: %s\n' $SECONDS "${0%.sh}" "$1" >&$stream; done; }

# Repeats a command until it succeeds, for up to a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    [ $SECONDS -lt $deadline ] || { echo "timed out: $*" && return 1; }
    sleep 0.2
  done
}

# throughout SECONDS COMMAND: checks that a command succeeds for that long.
throughout() {
  local deadline=$((SECONDS + $1))
  shift
  while [ $SECONDS -le $deadline ]; do
    "$@" || { echo "ceased to hold: $*" && return 1; }
    sleep 0.2
  done
}

# shellcheck disable=SC2251 # The status is the function's.
not() { ! "$@"; }

# says TEXT COMMAND: checks that a command prints a text, whatever its exit code.
says() {
  local text=$1 output
  shift
  output=$("$@" 2>&1) || true
  [[ $output == *"$text"* ]] || { echo "expected \"$text\" in: $output" && return 1; }
}

# Writes a config with these lines. All its colours are green, which no desktop's own are.
configure() {
  mkdir -p "$config"
  printf '%s\n' "$@" 'wallpaper = { pace = 1, brightness = 1, fps = 30 }' '[colours]' \
    'sky = "#064012"' 'afterglow = "#064012"' 'newborn = "#50e060"' 'settled = "#50e060"' 'trail = "#20a030"' 'glow = "#20a030"' >"$config/config.toml"
}

# shows LEAST [AREA]...: whether dusklife fills that share of each area, given as WxH+X+Y.
shows() {
  local least=$1 area
  shift
  capture /mnt/last.png
  for area in "$@"; do
    [ "$(magick /mnt/last.png -crop "$area" +repage -sample 25% -alpha off -fx 'g > r + 0.03 && g > b + 0.03' \
      -format "%[fx:mean >= $least]" info:)" = 1 ] || return 1
  done
}

# Keeps a screenshot under a name, once the picture has had time to fade in.
keep() { sleep 1.5 && capture "/mnt/$1.png"; }

picture() { capture /mnt/last.png && magick /mnt/last.png -crop "$1" +repage -format '%#' info:; }
moves() { [ "$(picture "$1")" != "$(sleep 0.3 && picture "$1")" ]; }

# The process IDs of dusklife that have this argument.
processes() { pgrep -f "^[^ ]*(/.*)?/dusklife (.* )?$1( |$)"; }
running() { processes "$1" >/dev/null; }
has_bus_name() { says true gdbus call "$1" -d org.freedesktop.DBus -o / -m org.freedesktop.DBus.NameHasOwner "$2" >/dev/null; }

# Whether a process sleeps less than half as often as it would if it drew 30 frames a second.
rests() {
  sleeps() { awk '/^voluntary_ctxt/ { print $2 }' "/proc/$1/status"; }
  local before
  before=$(sleeps "$1")
  sleep 3
  [ $(($(sleeps "$1") - before)) -lt 45 ]
}

# Checks that `uninstall` ends every process, and leaves only the config folder.
uninstall() {
  says Done dusklife uninstall
  not running idle
  not running --wallpaper
  [ -z "$(find "$HOME" -ipath '*dusklife*' -not -type d -not -path "$config/*" -not -path "$HOME/.cache/*")" ]
}
