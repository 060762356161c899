//! Two virtual monitors: 600x480 on the left, and 480x300 on the right.

use crate::desktop::{Desktop, is_burning};
use crate::user::{Picture, User};
use crate::waiting::eventually;

const RIGHT: &str = "xrandr --setmonitor R 480/127x300/79+600+0 none";

pub fn two_monitors() -> Desktop {
    let mut desktop = Desktop::bare(1_080, 480);
    desktop.tool("xrandr --setmonitor *L 600/159x480/127+0+0 screen");
    desktop.tool(RIGHT);
    desktop.manage_windows();
    desktop
}

/// Whether each of three areas is wholly drawn on: the left monitor, the right monitor, and the
/// gap under the right monitor.
pub fn covered(screen: &Picture) -> [bool; 3] {
    let parts = [
        screen.part(0, 0, 600, 480),
        screen.part(600, 0, 480, 300),
        screen.part(600, 300, 480, 180),
    ];
    parts.map(|part| {
        part.share(|pixel| pixel == [0; 3] || pixel == [255; 3]) < 0.001
            && part.share(is_burning) > 0.0
    })
}

#[test]
#[ignore = "needs Xvfb, xrandr and openbox"]
fn list_screens_shows_what_was_found() {
    let desktop = two_monitors();
    let output = User::new()
        .command("list screens")
        .current_dir(".")
        .env("DISPLAY", &desktop.display)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "L  600x480+0+0    scale 1  main\nR  480x300+600+0  scale 1\n"
    );
}

#[test]
#[ignore = "needs Xvfb, xrandr, openbox, xdotool and Mesa"]
fn every_layout_covers_the_monitors_and_one_input_ends_them_all() {
    let desktop = two_monitors();
    desktop.tool("xsetroot -solid white");
    let creep = format!("xdotool{}", " mousemove_relative 1 0 sleep 0.15".repeat(12));
    for (layout, input, boards) in [
        ("span", "xdotool key a", &[("session", [180, 80])][..]),
        ("each", &creep, &[("session", [100, 80]), ("session-R", [80, 50])]),
        ("each", "xdotool key a", &[("session", [100, 80]), ("session-R", [80, 50])]),
        ("main", "xdotool click 1", &[("session", [100, 80])]),
    ] {
        let user = User::with_config(&format!("screens.layout = '{layout}'"));
        desktop.tool("xdotool mousemove 800 100");
        let mut saver = desktop.open(&user, "--saver");
        let screen = desktop
            .await_picture(layout, |screen| covered(screen) == [true, layout != "main", false]);
        assert_eq!(
            screen.part(600, 0, 480, 300).share(|pixel| pixel == [0; 3]) == 1.0,
            layout == "main"
        );
        desktop.tool(input);
        assert_eq!((saver.exit_code(), user.read("messages")), (Some(0), String::new()));
        desktop.await_picture("all windows have gone", |screen| {
            screen.share(|pixel| pixel == [255; 3]) == 1.0
        });
        for (session, size) in boards {
            assert_eq!(user.saved_size(session), *size);
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xrandr, openbox, xdotool and Mesa"]
fn a_glider_crosses_from_one_monitor_to_the_next() {
    let desktop = two_monitors();
    let user = User::with_config("gliders.enabled = false\nlife.speed = 30");
    user.write(
        "dusklife/session.toml",
        "version = 1\n[settings]\nrule = 'life'\nedges = 'wrap'\n[board]\nwidth = 180\nheight = 80\n\
         generation = 0\ncells = '5$75bo$76bo$74b3o!'",
    );
    let mut display = desktop.open(&user, "");
    for x in [0, 600] {
        desktop.await_picture("the glider is there", |screen| {
            screen.part(x, 0, 480, 300).share(is_burning) > 0.0
        });
    }
    desktop.tool("xdotool key Escape");
    assert_eq!(display.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb, xrandr, openbox and Mesa"]
fn unplugging_and_plugging_in_a_monitor_loses_nothing() {
    let desktop = two_monitors();
    for (layout, session, size) in [("span", "session", [180, 80]), ("each", "session-R", [80, 50])]
    {
        let user = User::with_config(&format!("screens.layout = '{layout}'"));
        let generation =
            || user.toml(&format!("dusklife/{session}.toml"))["board"]["generation"].as_integer();
        let saver = desktop.open(&user, "--saver --fresh");
        desktop.await_picture("both show", |screen| covered(screen) == [true, true, false]);
        desktop.tool("xrandr --delmonitor R");
        eventually("it has saved", || {
            user.path(&format!("dusklife/{session}.toml")).exists().then_some(())
        });
        let unplugged_at = generation();
        desktop.await_picture("one shows", |screen| covered(screen) == [true, false, false]);
        desktop.tool(RIGHT);
        desktop.await_picture("both show again", |screen| covered(screen) == [true, true, false]);
        saver.stop();
        assert!(generation() > unplugged_at);
        assert_eq!(user.saved_size(session), size);
        assert!(user.kept_ids().is_empty());
    }
}
