#!/bin/sh
# Uses the commands, flags and config keys of the first release as its manual describes them. The
# argument is the program. `expected.txt` holds the output that the manual promises. It pins no
# value that comes from a seed, since a seed may give a different run in a later release.
# shellcheck disable=SC2016
set -eu
here=$(cd "$(dirname "$0")" && pwd)
program=$1
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
export DUSKLIFE_CONFIG_DIR=config
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME

# Only tables, patterns and exit codes are compared, since messages may change.
run() {
  echo "dusklife $*"
  "$program" "$@" 2>/dev/null || echo "exit $?"
}
quietly() { run "$@" | sed -n '1p; /^exit [0-9]*$/p'; }
# Prints a simulation's CSV header, and the generation of each row.
rows() { run "$@" | sed '/^[0-9]/s/,.*//'; }
# Checks that a command which needs a display parses: unknown flags are reported before --help.
accepts() { quietly "$@" --help; }
lists() {
  "$program" list "$1" | cut -d' ' -f1 >listed
  shift
  for name in "$@"; do grep -x -- "$name" listed; done
}

echo '[[0,1,0],[0,0,1],[1,1,1]]' | run step
echo '[[true,true,true]]' | run step --edges wrap
printf '0 1 0\n0 1 0\n0 1 0\n' | run step - -g 3
printf '!Name: Blinker\nOOO\n' | run step --to cells
printf '#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n' | run step
printf '#Life 1.06\n0 0\n1 0\n2 0\n' | run step --to matrix
printf '[M2]\n.*$..*$***$\n4 0 0 0 1\n' | run step --to cells
printf '#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L AB$CA\n' | run step
printf 'x = 3, y = 3, rule = LifeHistory\n.A$2.C$3A!\n' | run step --to RLE
echo '[[[1,1],[1,1]],[[1,0],[0,0]]]' | run step --rule 4555 --size 4x4x4 --to rle
for rule in highlife 23/3 'Day & Night' B03/S23 g4b2s345 B3/S2-i34q B2/S34H B2/S013V life:T9,8; do
  run step r-pentomino --generations 6 --rule "$rule" --to rle
done
run step glider -g 30 --size 6x5
run step glider -g 30 --size 6x5 --edges dead
run --edges infinite step glider
run step no-such-pattern
run step glider --rule WireWorld
run step glider -g many

rows simulate -g 400 --every 200 --seed 1 --size 90x60 --boards boards
ls boards
seeded() { "$program" simulate -g 400 --every 200 --seed "$1" --size 90x60; }
[ "$(seeded 1)" = "$(seeded 1)" ] && echo "one seed gives one run"
[ "$(seeded 1)" != "$(seeded 2)" ] && echo "another seed gives another"
rows simulate --generations 20 --every 10 --seed 2 --size 64x48 --edges dead --session
rows simulate -g 10 --session --config-dir config
rows simulate -g 0 --seed 3 --cell-size 40 --session --fresh
quietly simulate -g 2 --rule 4555 --size 9x9x9

quietly render a.png --resolution 64x48 --skip 2 --session
quietly render b.png gosper-gun --resolution 64x48 --frames 2 --fps 5 --theme aurora --speed 9
quietly render c.gif --resolution 64x48 --frames 2 --showcase
ls ./*.png ./*.gif

lists themes twilight fireflies oled paper lighthouse territories aurora embers neon phosphor
lists rules life highlife day-and-night seeds maze mazectric life-without-death replicator 2x2 \
  morley pedestrian-life drylife diamoeba coral anneal coagulations walled-cities tlife just-friends \
  hexlife brians-brain star-wars frogs fireworks bloomerang lava 4555 5766 planet sun swarm
lists patterns block beehive loaf boat eater blinker toad beacon pulsar octagon fumarole \
  figure-eight galaxy tumbler pentadecathlon queen-bee-shuttle twin-bees-shuttle glider lwss mwss hwss \
  schick-engine coe-ship dart canada-goose spider weekender loafer copperhead gosper-gun new-gun \
  simkin-gun puffer-train blinker-puffer space-rake noahs-ark r-pentomino acorn rabbits diehard \
  thunderbird pi-heptomino small-exploder exploder

run config path
cp "$here/../fixtures/format-1/config.toml" config
quietly config check
VISUAL=true quietly config edit
echo 'look.fps = "many"' >config/config.toml
quietly config check

for session in "$here"/../fixtures/format-1/session-*.toml; do
  rm -r config
  mkdir config
  cp "$session" config/session.toml
  # A board that the first release saved must open with the same cells.
  quietly simulate --session -g 0 --boards stored
  cat stored/*
  rm -r stored
done

quietly --version
accepts glider --window=640x480 --saver --rule life --edges wrap --theme oled --seed 1
accepts --window --settings
accepts --screen main --cell-size 4 --speed 30 --fresh --showcase
accepts --root --window-id 0x1F
accepts -root -window-id 31
accepts list screens
accepts install --dry-run
accepts uninstall --dry-run
accepts idle --after 60 --installed-by file
