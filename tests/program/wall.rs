//! The clock, night dimming and `keep_awake`, which a display on a wall uses.

use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use x11rb::protocol::screensaver::{ConnectionExt, State};

use crate::desktop::{Desktop, Process, is_bright};
use crate::idle::start_bus;
use crate::user::User;
use crate::waiting::{assert_throughout, eventually};

const EMPTY: &str = "life.start = 'empty'\ngliders.enabled = false\n";

/// Makes a version 1 TZif file for a time zone that is always `hours` ahead of UTC.
fn zone(hours: i32) -> Vec<u8> {
    let counts = [0, 0, 0, 0, 1, 4].map(u32::to_be_bytes);
    [&b"TZif"[..], &[0; 16], counts.as_flattened(), &(3_600 * hours).to_be_bytes(), b"\0\0ABC\0"]
        .concat()
}

#[test]
#[ignore = "needs Xvfb"]
fn the_clock_and_the_night_follow_a_change_of_zone() {
    let hour = (std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3_600 % 24) as i32;
    let config = "clock.show = 'cells'\nlook = { night = '21:00-05:00', night_brightness = 0 }";
    let desktop = Desktop::bare(640, 360);
    let user = User::with_config(&format!("{EMPTY}{config}"));
    user.write("zone", zone(12 - hour));
    let mut command = user.command("--saver");
    let saver =
        Process::start(command.env("DISPLAY", &desktop.display).env("TZ", user.path("zone")));
    for _ in 0..2 {
        desktop.await_picture("the time shows", |it| it.share(is_bright) > 0.01);
        user.write("zone", zone(-hour));
        desktop.await_picture("it is night", |it| it.share(|pixel| pixel == [0; 3]) == 1.0);
        user.write("zone", zone(12 - hour));
    }
    saver.stop();
}

struct ScreenSaver(Sender<String>);

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl ScreenSaver {
    fn inhibit(&self, program: String, _reason: String) -> u32 {
        self.0.send(program).map_or(0, |()| 1)
    }
}

#[test]
#[ignore = "needs Xvfb, xset and dbus-daemon"]
fn keep_awake_holds_off_blanking_for_as_long_as_it_is_set() {
    let desktop = Desktop::bare(320, 200);
    let user = User::with_config("idle.keep_awake = true");
    let (_bus, address) = start_bus(&user);
    let (sender, inhibitors) = channel();
    let _service = zbus::blocking::connection::Builder::address(address.as_str())
        .and_then(|it| it.name("org.freedesktop.ScreenSaver"))
        .and_then(|it| it.serve_at("/org/freedesktop/ScreenSaver", ScreenSaver(sender))?.build())
        .unwrap();
    let mut command = user.command("--saver");
    let saver = Process::start(
        command.env("DISPLAY", &desktop.display).env("DBUS_SESSION_BUS_ADDRESS", &address),
    );
    assert_eq!(inhibitors.recv_timeout(Duration::from_secs(40)).unwrap(), "dusklife");
    let is_blank = || {
        let root = x11rb::connection::Connection::setup(&desktop.connection).roots[0].root;
        let information = desktop.connection.screensaver_query_info(root).unwrap().reply().unwrap();
        State::from(information.state) == State::ON
    };
    desktop.tool("xset s 1");
    assert_throughout(Duration::from_millis(2_500), "the screen stays on", || !is_blank());
    user.write("dusklife/config.toml", "idle.keep_awake = false");
    eventually("the screen blanks", || is_blank().then_some(()));
    saver.stop();
}
