#!/usr/bin/env bash
# Plasma on two monitors, with its own locker and power manager, and a German keyboard.
# shellcheck source=tests/desktops/common.sh
source common.sh
export XDG_CURRENT_DESKTOP=KDE KDE_SESSION_VERSION=6 XDG_SESSION_TYPE=wayland XDG_MENU_PREFIX=plasma-

# KWin shows each monitor in a window of this X server.
outer() { DISPLAY=:9 "$@"; }
capture() { outer import -window root "$1"; }
key() { outer xdotool key "${@:-a}"; }
move() { outer xdotool mousemove "$1" "$2"; }
locker() { gdbus call --session -d org.freedesktop.ScreenSaver -o /ScreenSaver -m "org.freedesktop.ScreenSaver.$1" "${@:2}"; }
is_locked() { says true locker GetActive >/dev/null; }
script() { gdbus call --session -d org.kde.plasmashell -o /PlasmaShell -m org.kde.PlasmaShell.evaluateScript "$1"; }
left=800x500+0+0 right=800x500+800+0

kwriteconfig6 --file kxkbrc --group Layout --key LayoutList de
kwriteconfig6 --file kxkbrc --group Layout --key Use true
Xvfb :9 -screen 0 1600x500x24 &
eventually outer xdpyinfo >/dev/null 2>&1
KWIN_COMPOSE=Q kwin_wayland --x11-display :9 --xwayland --width 800 --height 500 --output-count 2 &
eventually test -S /tmp/.X11-unix/X0
monitor_window() { outer xwininfo -root -children | awk '/800x500/ { print $1; exit }'; }
outer xdotool windowmove "$(monitor_window)" 800 0
export WAYLAND_DISPLAY=wayland-0 DISPLAY=:0 QT_QPA_PLATFORM=wayland
dbus-update-activation-environment --all
plasmashell &
plasmashell=$!
"$(echo /usr/lib/*/libexec/org_kde_powerdevil)" &
eventually says "('2',)" script 'print(desktops().length)' >/dev/null
move 400 250

# The password is "lazy". These are the keys for it on a German keyboard, by their US names.
unlock() {
  move 400 260
  move 410 270
  key ctrl+a l a y z Return
  sleep 2
  not is_locked
}
lock_after() {
  kwriteconfig6 --file kscreenlockerrc --group Daemon --key Timeout "$1"
  gdbus call --session -d org.kde.screensaver -o /ScreenSaver -m org.kde.screensaver.configure
}
# inhibit SERVICE PATH INTERFACE: holds an inhibitor until this process is killed.
inhibit() {
  exec python3 -c 'import dbus, signal, sys
dbus.SessionBus().call_blocking(*sys.argv[1:], "Inhibit", "ss", ["player", "playing"])
signal.pause()' "$@"
}
above_the_panel=800x430+0+0

step 'it comes before the lock, and does not put the lock off'
configure
says 'starts after 2.5 minutes without input. It is then on show for 2.5 minutes, until the screen locks' dusklife install
lock_after 0.3
key shift
left_at=$SECONDS
eventually shows 1 $left $right
keep saver
not is_locked
eventually is_locked
test $((SECONDS - left_at)) -le 22
eventually not running --saver
lock_after 5
eventually unlock

step 'a film holds it off, music does not, and a key ends it'
inhibit org.freedesktop.ScreenSaver /ScreenSaver org.freedesktop.ScreenSaver &
film=$!
inhibit org.freedesktop.PowerManagement.Inhibit /org/freedesktop/PowerManagement/Inhibit org.freedesktop.PowerManagement.Inhibit &
music=$!
eventually says "through KDE's power manager" dusklife doctor
configure 'idle.after_seconds = 2'
throughout 7 not running --saver
kill $film
eventually shows 1 $left $right
configure
key
eventually not running --saver
kill $music

step 'the wallpaper is on each screen, under the icons, and comes back if it crashes'
script 'desktops()[1].wallpaperPlugin = "org.kde.color"'
says Done dusklife install --wallpaper
eventually shows 0.99 $above_the_panel $right
says 'ok    wallpaper    it is running' dusklife doctor
mkdir -p "$HOME/Desktop"
touch "$HOME/Desktop/A file.txt"
eventually not shows 0.99 200x200+0+0
keep wallpaper
rm "$HOME/Desktop/A file.txt"
processes --wallpaper | xargs kill -KILL
eventually moves $right
eventually shows 0.99 $above_the_panel $right

step 'it rests on the screen that a maximised window covers'
on_the_left=$(pgrep -P "$(pgrep -f 'start --wallpaper [^ ]* $|start --wallpaper [^ ]*$')")
zenity --text-info </dev/null &
window=$!
eventually not shows 0.9 $above_the_panel
key super+Prior
eventually rests "$on_the_left"
moves $right
kill $window
eventually not rests "$on_the_left"
eventually moves $above_the_panel

step 'Plasma survives changes of screens and activities, and no process is left behind'
activities() {
  gdbus call --session -d org.kde.ActivityManager -o /ActivityManager/Activities \
    -m "org.kde.ActivityManager.Activities.$1" "${@:2}" | cut -d "'" -f 2
}
wallpapers() { [ "$(processes --wallpaper | wc -l)" = "$1" ]; }
first=$(activities CurrentActivity)
second=$(activities AddActivity Second)
activities SetCurrentActivity "$second"
eventually wallpapers 0
activities SetCurrentActivity "$first"
eventually wallpapers 2
activities RemoveActivity "$second"
kscreen-doctor output.1.scale.2 output.2.disable
eventually wallpapers 1
eventually moves 800x300+0+0
kscreen-doctor output.1.scale.1 output.2.enable output.2.position.800,0
eventually wallpapers 2
eventually moves $above_the_panel
eventually moves $right
kill -0 $plasmashell

step "behind the lock it shows no mistake of the config, and leaves the keyboard's layout alone"
kwriteconfig6 --file kscreenlockerrc --group Greeter --key WallpaperPlugin org.kde.color
says Done dusklife install --lock-screen
says 'ok    lock screen  dusklife is behind' dusklife doctor
echo 'secret = 1' >>"$config/config.toml"
locker Lock
eventually running --lock-screen
# A notice would be in the top left corner, and the lock's clock is in the middle.
eventually shows 1 120x500+0+0 120x500+800+0
keep lock-screen
eventually moves 120x500+0+0
configure
eventually unlock
eventually not running --lock-screen

step 'if it crashes or is missing, the lock holds and still unlocks'
locker Lock
eventually shows 1 120x500+0+0
rm "$HOME/.local/share/dusklife/dusklife"
processes --lock-screen | xargs kill -KILL
throughout 3 is_locked
not shows 0.01 $left
keep lock-screen-without
eventually unlock

step 'uninstall brings back the previous pictures'
says Done dusklife uninstall --lock-screen
says org.kde.color kreadconfig6 --file kscreenlockerrc --group Greeter --key WallpaperPlugin
eventually moves $right
uninstall
says org.kde.image,org.kde.color script 'print(desktops().map(it => it.wallpaperPlugin).join())'
eventually not shows 0.01 $left
keep uninstalled

step 'it does so too while Plasma is not running'
says Done dusklife install --wallpaper
eventually shows 0.99 $right
gdbus call --session -d org.kde.plasmashell -o /MainApplication -m org.qtproject.Qt.QCoreApplication.quit || true
wait $plasmashell
eventually not running --wallpaper
says "previous wallpaper" dusklife uninstall
grep -q '^wallpaperplugin=org.kde.color' "$HOME/.config/plasma-org.kde.plasma.desktop-appletsrc"
not grep -q '^wallpaperplugin=org.dusklife' "$HOME/.config/plasma-org.kde.plasma.desktop-appletsrc"
