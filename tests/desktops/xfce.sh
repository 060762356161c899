#!/usr/bin/env bash
# Xfce's screensaver on X11, with dusklife as its theme.
# shellcheck source=tests/desktops/common.sh
source common.sh
export XDG_CURRENT_DESKTOP=XFCE DISPLAY=:9

capture() { import -window root "$1"; }
setting() { xfconf-query --channel xfce4-screensaver --create --property "/saver/$1" "${@:2}"; }
screen=800x500+0+0

Xvfb :9 -screen 0 800x500x24 -noreset &
eventually xdpyinfo >/dev/null 2>&1
dusklife package-files /tmp/files
entry=$HOME/.local/share/applications/screensavers/dusklife.desktop
install -D /tmp/files/screensaver.desktop "$entry"
setting mode --type int --set 2
setting themes/list --type string --force-array --set screensavers-dusklife
xfce4-screensaver &
eventually has_bus_name --session org.xfce.ScreenSaver

step "the watcher comes before Xfce's saver, and holds off for its inhibitors"
configure
says "starts after 2.5 minutes without input. It is then on show for 2.5 minutes, until the system's own saver" dusklife install
setting idle-activation/delay --type int --set 2
says 'starts after 1 minute' dusklife doctor
xfce4-screensaver-command --inhibit &
film=$!
eventually says "through Xfce's screensaver" dusklife doctor
configure 'idle.after_seconds = 2'
throughout 5 not running --saver
kill $film
eventually shows 1 $screen

step "Xfce's saver takes over, shows dusklife behind its lock, and unlocks"
xfce4-screensaver-command --lock
eventually not running --saver
configure
eventually running --root
# A notice, such as one that the board is in use, would be at the top.
eventually shows 1 800x300+0+200
throughout 2 shows 1 $screen
eventually moves $screen
keep lock-screen
unlock() { xdotool key shift sleep 2 key l a z y Return sleep 2 && says 'is inactive' xfce4-screensaver-command --query; }
eventually unlock
eventually not running --root
rm "$entry"
uninstall
