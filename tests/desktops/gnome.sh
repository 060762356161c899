#!/usr/bin/env bash
# GNOME Shell on two monitors. Its session manager needs systemd, so the test itself locks the screen.
# shellcheck source=tests/desktops/common.sh
source common.sh
export XDG_CURRENT_DESKTOP=GNOME XDG_SESSION_TYPE=wayland

shell() { gdbus call --session -d org.gnome.Shell -o /org/gnome/Shell -m org.gnome.Shell.Eval "$1"; }
in_shell() { says '(true,' shell "$1"; }
holds() { says "(true, 'true')" shell "Boolean($1)"; }
capture() {
  gdbus call --session -d org.gnome.Shell -o /org/gnome/Shell/Screenshot \
    -m org.gnome.Shell.Screenshot.Screenshot false false "$1" >/dev/null
}
key() { in_shell "for (const down of [1, 0]) global.keys.notify_keyval(GLib.get_monotonic_time(), ${1:-0x61}, down)"; }
move() { in_shell "global.mouse.notify_absolute_motion(GLib.get_monotonic_time(), $1, $2)"; }
click() { in_shell "for (const down of [1, 0]) global.mouse.notify_button(GLib.get_monotonic_time(), $1, down)"; }
has_our_name_and_icon() {
  local app='imports.gi.Shell.WindowTracker.get_default().focus_app'
  holds "$app.get_name() == 'Dusklife'" && holds "$app.get_icon().to_string() == 'dusklife'"
}
left=960x540+0+0 right=800x450+960+0

# GNOME has a lock screen only under logind and GDM, so those two are stand-ins.
python3 -m dbusmock --system --template logind >/dev/null &
python3 -m dbusmock --system org.gnome.DisplayManager /org/gnome/DisplayManager/Manager org.gnome.DisplayManager.Manager >/dev/null &
for name in org.freedesktop.login1 org.gnome.DisplayManager; do eventually has_bus_name --system $name; done
gdbus call --system -d org.gnome.DisplayManager -o /org/gnome/DisplayManager/Manager \
  -m org.freedesktop.DBus.Mock.AddProperty org.gnome.DisplayManager.Manager Version '<"48.0">'
gdbus call --system -d org.freedesktop.login1 -o /org/freedesktop/login1 \
  -m org.freedesktop.DBus.Mock.AddSession c1 seat0 "$(id -u)" owner true
gsettings set org.gnome.shell welcome-dialog-last-shown-version 999
XDG_SESSION_ID=c1 gnome-shell --headless --wayland --unsafe-mode --virtual-monitor 960x540 --virtual-monitor 800x450 &
eventually holds '!Main.layoutManager._startingUp' >/dev/null
in_shell 'const seat = global.stage.context.get_backend().get_default_seat();
  global.keys = seat.create_virtual_device(1); global.mouse = seat.create_virtual_device(0)'
XAUTHORITY=$(echo "$XDG_RUNTIME_DIR"/.mutter-Xw*)
export WAYLAND_DISPLAY=wayland-0 DISPLAY=:0 XAUTHORITY
move 480 400

step 'it comes before the lock, whatever an earlier release wrote in the config'
configure '[idle]' "# How long \`dusklife idle\` waits without input before it starts the saver. From 1 to 86400." 'after_seconds = 300'
says 'starts after 2.5 minutes without input. It is then on show for 2.5 minutes' dusklife install
grep -q '^after_seconds = "auto"' "$config/config.toml"
configure 'idle.after_seconds = 300'
says 'never see it' dusklife install
says 'FAIL  timing' dusklife doctor
configure

step 'the autostart entry starts the watcher, for GLib and for systemd'
entry=$HOME/.config/autostart/dusklife-idle.desktop
kill "$(processes idle)"
eventually not running idle
gio launch "$entry"
eventually running idle
mkdir /tmp/units
/usr/lib/systemd/user-generators/systemd-xdg-autostart-generator /tmp/units /tmp/units /tmp/units
grep -q '^ExecStart=.*/dusklife" idle' /tmp/units/app-dusklife*.service

step 'it follows a shorter lock delay, covers the Overview, and a key ends it'
in_shell 'Main.overview.show()'
eventually holds Main.overview.visible
gsettings set org.gnome.desktop.session idle-delay 12
eventually shows 1 $left $right
keep saver
has_our_name_and_icon
key
eventually not running --saver
not shows 0.01 $left

step 'it covers a menu, a notification and a window that is always on top'
zenity --info --text 'On top' &
dialog=$!
eventually holds 'global.display.focus_window'
in_shell 'global.display.focus_window.make_above(); Main.panel.statusArea.quickSettings.menu.open()'
notify-send --urgency critical Hello
eventually shows 1 $left $right
keep saver-over-all
move 500 410
sleep 0.3
move 520 420
eventually not running --saver
kill $dialog
in_shell 'Main.messageTray.getSources().forEach(it => it.destroy())'

step "a key ends it even while the desktop's own menu has the keyboard"
move 700 400
click 3
eventually shows 1 $right
# The saver cannot tell such a key from the last input before its start, so it waits a moment.
press() { key && sleep 0.5 && not running --saver; }
eventually press
key 0xff1b

step 'it ends when the screen locks, and does not start again until after the unlock'
eventually shows 1 $left $right
in_shell 'Main.screenShield.lock(false)'
eventually not running --saver
throughout 8 not running --saver
in_shell 'Main.screenShield.deactivate(false)'
eventually shows 1 $left $right
gsettings reset org.gnome.desktop.session idle-delay
key
eventually not running --saver

step 'the window has our name and icon, and goes fullscreen'
dusklife --window=400x300 &
eventually holds 'global.display.focus_window?.get_title() == "dusklife"'
has_our_name_and_icon
fill_monitor() { key 0xffc8 && sleep 2 && holds 'global.display.focus_window.is_fullscreen()'; }
eventually fill_monitor
kill "$(processes --window=400x300)"
eventually not running --window=400x300

step 'the wallpaper is on both monitors and on every workspace, behind windows'
says Done dusklife install --wallpaper
below_the_bar=960x500+0+40
eventually shows 1 $below_the_bar $right
keep wallpaper
says 'ok    wallpaper    it is running' dusklife doctor
zenity --info --text 'In front' &
dialog=$!
eventually not shows 0.98 $below_the_bar
keep wallpaper-behind
in_shell 'global.workspace_manager.get_workspace_by_index(1).activate(global.get_current_time())'
eventually shows 1 $below_the_bar $right
eventually moves $below_the_bar
kill $dialog

step "it lets clicks through to the desktop's menu, and rests in the Overview"
click 3
eventually holds 'Main.modalCount == 1'
# The menu misses a key that comes while it is still opening.
close_menu() { key 0xff1b && sleep 0.5 && holds 'Main.modalCount == 0'; }
eventually close_menu
in_shell 'Main.overview.show()'
eventually rests "$(processes --wallpaper)"
capture /mnt/overview.png
holds 'imports.gi.Shell.AppSystem.get_default().get_running().length == 0'
in_shell 'Main.overview.hide()'
eventually shows 1 $below_the_bar $right
eventually not rests "$(processes --wallpaper)"

step uninstall
uninstall
eventually not shows 0.01 $left
