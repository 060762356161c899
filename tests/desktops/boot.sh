#!/usr/bin/env bash
# Starts a system in the Debian tree, and runs one desktop's test in it as an ordinary user.
# `.ci/desktops` calls this in new namespaces, as `boot.sh TREE FOLDER DESKTOP`. FOLDER becomes /mnt.
set -euo pipefail
tree=$1 folder=$2 desktop=$3
# Whatever is installed has to survive these characters in a path.
home="/home/owner/100% it's mine"

mount -t proc proc "$tree/proc"
mount --rbind /dev "$tree/dev"
# GNOME starts no X server without /sys.
mount --rbind /sys "$tree/sys"
for name in run tmp home/owner; do mount -t tmpfs tmpfs "$tree/$name"; done
chmod a+rwx "$folder"
mount --bind "$folder" "$tree/mnt"
mkdir -p "$tree/run/dbus" "$tree/run/user/owner" "$tree$home"
chmod 700 "$tree/run/user/owner"
mkdir -m 1777 "$tree/tmp/.X11-unix"
chroot "$tree" chown owner /run/user/owner "$home"

# The system bus is private, so the test may run system services on it.
sed 's/<deny /<allow /; /<includedir>\|<standard_system_servicedirs/d' "$tree/usr/share/dbus-1/system.conf" >"$tree/run/bus.conf"
chroot "$tree" dbus-daemon --config-file=/run/bus.conf --fork
case $desktop in
# GNOME looks for this folder to tell whether logind runs.
gnome) mkdir -p "$tree/run/systemd/seats" ;;
xfce)
  # Xfce runs savers only from a few system folders, where the `.deb` puts a link.
  mkdir -p "$tree/usr/libexec/xscreensaver"
  mount --bind "$folder/bin" "$tree/usr/libexec/xscreensaver"
  ;;
sway)
  mkdir -p "$tree"/run/systemd/{inhibit,seats,sessions,users}
  chroot "$tree" /usr/lib/systemd/systemd-logind &
  chroot "$tree" /usr/lib/polkit-1/polkitd --no-debug &
  ;;
esac

chroot "$tree" setpriv --reuid=owner --regid=owner --clear-groups env -i --chdir=/mnt \
  HOME="$home" USER=owner LANG=C.UTF-8 PATH=/usr/bin XDG_RUNTIME_DIR=/run/user/owner \
  dbus-run-session bash "$desktop.sh"
