#!/usr/bin/env bash
# sway on two outputs, with swaybg, swayidle, swaylock and the real logind.
# shellcheck source=tests/desktops/common.sh
source common.sh
export XDG_CURRENT_DESKTOP=sway WLR_BACKENDS=headless WLR_RENDERER=pixman WLR_HEADLESS_OUTPUTS=2

capture() { grim -l 0 "$1"; }
# A headless sway has a keyboard only while wtype runs, and swaylock aborts without one.
keys() { wtype -s 300 "$@" -s 1000000 & }
# Runs dusklife as swaylock-plugin does, with an open socket and no other way to the display.
on_a_socket() {
  exec python3 -c 'import os, socket, sys
display = socket.socket(socket.AF_UNIX)
display.connect(os.environ["XDG_RUNTIME_DIR"] + "/" + os.environ.pop("WAYLAND_DISPLAY"))
display.set_inheritable(True)
os.environ["WAYLAND_SOCKET"] = str(display.fileno())
os.execv("/mnt/bin/dusklife", ["/mnt/bin/dusklife", sys.argv[1]])' "$1"
}
left=640x400+0+0 right=640x400+640+0

cat >/tmp/sway <<END
xwayland disable
output HEADLESS-1 mode 640x400 position 0 0
output HEADLESS-2 mode 640x400 position 640 0
output * bg #6040a0 solid_color
bar {
  position top
}
END
sway --unsupported-gpu --config /tmp/sway &
SWAYSOCK=$XDG_RUNTIME_DIR/sway-ipc.$(id -u).$!.sock
export WAYLAND_DISPLAY=wayland-1 SWAYSOCK
eventually pgrep swaybar

step "it comes before swayidle's lock, ends with it, and install gives sway's line"
configure
swayidle timeout 16 swaylock &
swayidle=$!
eventually says 'would start after 8 seconds without input' dusklife install --dry-run
says "add to ~/.config/sway/config: exec '" dusklife install
keys a
eventually shows 1 $left $right
keep saver
eventually pgrep swaylock
eventually not running --saver
kill $swayidle
unlock() { keys lazy -k Return && sleep 2 && not pgrep swaylock; }
eventually unlock

step "a shortened delay applies at once, but logind's idle inhibitor holds it off"
systemd-inhibit --what=idle sleep infinity &
film=$!
eventually says 'through logind' dusklife doctor
configure 'idle.after_seconds = 2'
throughout 7 not running --saver
kill $film
eventually shows 1 $left $right
configure
eventually moves $left
keys a
eventually not running --saver

step 'the wallpaper shows over swaybg and leaves the bar, also after a reload'
says 'swaybg draws a background too' dusklife install --wallpaper
below_the_bar=1280x360+0+40
eventually shows 1 $below_the_bar
not shows 0.5 1280x10+0+0
keep wallpaper
# A reload starts swaybg anew, and the newer surface in a layer is on top.
swaymsg reload
sleep 1
eventually shows 1 $below_the_bar
throughout 2 shows 1 $below_the_bar
says 'swaybg draws a background too' dusklife doctor
uninstall
eventually not shows 0.01 $below_the_bar

step 'it runs on an inherited socket alone, and follows the outputs there'
pkill swaybg
for flag in --lock-screen --wallpaper --saver; do
  on_a_socket $flag &
  display=$!
  eventually shows 1 $below_the_bar
  swaymsg output HEADLESS-2 mode 800x400
  eventually shows 1 160x360+1280+40
  swaymsg output HEADLESS-2 mode 640x400
  eventually shows 1 $below_the_bar
  kill $display
  wait $display
  eventually not shows 0.01 $below_the_bar
done
