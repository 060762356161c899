//! The wallpaper on X11.

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, CreateWindowAux, PropMode, WindowClass};
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::{Desktop, is_bright};
use crate::install::files_under;
use crate::monitors::{covered, two_monitors};
use crate::user::User;
use crate::waiting::{await_steady, eventually};

/// A config that makes the wallpaper as fast and bright as the saver, so the same checks find it.
pub const LIVELY: &str = "wallpaper = { pace = 1, brightness = 1, fps = 15 }\n";

/// Opens a white window of an EWMH type, such as `NORMAL` or `DOCK`.
fn open_window(desktop: &Desktop, kind: &str, [x, y, width, height]: [u16; 4]) -> u32 {
    let server = &desktop.connection;
    let screen = &desktop.connection.setup().roots[0];
    let window = server.generate_id().unwrap();
    let white = CreateWindowAux::new().background_pixel(screen.white_pixel);
    let class = WindowClass::INPUT_OUTPUT;
    server
        .create_window(
            0,
            window,
            screen.root,
            x as i16,
            y as i16,
            width,
            height,
            0,
            class,
            0,
            &white,
        )
        .unwrap();
    let [property, kind] = ["_NET_WM_WINDOW_TYPE".into(), format!("_NET_WM_WINDOW_TYPE_{kind}")]
        .map(|name| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
    server.change_property32(PropMode::REPLACE, window, property, AtomEnum::ATOM, &[kind]).unwrap();
    server
        .change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"icons\0Icons\0",
        )
        .unwrap();
    server.map_window(window).unwrap().check().unwrap();
    desktop.await_picture("the window shows", |it| it.share(|pixel| pixel == [255; 3]) > 0.01);
    window
}

#[test]
#[ignore = "needs Xvfb, xrandr, openbox and xdotool"]
fn it_lies_behind_all_on_every_monitor_and_takes_no_input() {
    let desktop = two_monitors();
    let user = User::with_config(LIVELY);
    let window = open_window(&desktop, "NORMAL", [0, 0, 150, 100]);
    let wallpaper = desktop.open(&user, "--wallpaper");
    let picture = desktop.await_picture("both monitors have it", |it| {
        [0, 600].iter().all(|&x| it.part(x, 0, 480, 300).share(|pixel| pixel == [0; 3]) < 0.02)
    });
    assert!(picture.share(|pixel| pixel == [255; 3]) > 0.025);
    assert_eq!(desktop.connection.get_input_focus().unwrap().reply().unwrap().focus, window);
    desktop.tool("xdotool mousemove 1000 280 click 1 key q key Escape");
    let root = desktop.connection.setup().roots[0].root;
    assert_eq!(desktop.connection.query_pointer(root).unwrap().reply().unwrap().child, 0);
    desktop.tool("wmctrl -s 1");
    desktop.await_picture("the next desktop has it", |it| covered(it) == [true, true, false]);

    desktop.tool("xrandr --delmonitor R");
    desktop.await_picture("it leaves the monitor", |it| {
        // `covered` is also false for a monitor with a sky but no new cells, so check for black.
        let is_bare = it.part(600, 0, 480, 300).share(|pixel| pixel == [0; 3]) == 1.0;
        is_bare && covered(it) == [true, false, false]
    });
    user.write("dusklife/config.toml", format!("{LIVELY}look.theme = 'paper'"));
    desktop.await_picture("it follows the config", |it| it.share(is_bright) > 0.5);
    wallpaper.stop();
    assert_eq!(user.saved_size("session-wallpaper-R"), [80, 50]);
    assert!(!user.path("dusklife/session.toml").exists());
    assert!(user.read("messages").is_empty());
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn it_keeps_its_place_when_the_window_manager_starts_after_it_or_starts_again() {
    let mut desktop = Desktop::bare(640, 400);
    let user = User::with_config(LIVELY);
    let wallpaper = desktop.show(&user, "--wallpaper");
    let managed = |desktop: &Desktop| {
        let list = desktop.tool("xprop -root _NET_CLIENT_LIST");
        list.split_once("# ").map(|it| it.1.trim().to_owned()).filter(|it| !it.is_empty())
    };
    desktop.manage_windows();
    eventually("the manager has the wallpaper", || managed(&desktop));
    open_window(&desktop, "NORMAL", [0, 0, 150, 100]);

    desktop.tool("xdotool mousemove 600 380");
    desktop.tool("openbox --restart");
    let root = desktop.connection.setup().roots[0].root;
    await_steady(Duration::from_secs(3), "clicks reach the root, through the wallpaper", || {
        let under_pointer = desktop.connection.query_pointer(root).unwrap().reply().unwrap().child;
        let is_shown = desktop.screenshot().share(|pixel| pixel == [0; 3]) < 0.02;
        (under_pointer == 0 && is_shown).then_some(())
    });
    assert!(desktop.screenshot().share(|pixel| pixel == [255; 3]) > 0.01);
    wallpaper.stop();
}

#[test]
#[ignore = "needs Xvfb, openbox and wmctrl"]
fn it_rests_where_it_is_covered_and_under_the_saver() {
    // The cover leaves only a strip at the bottom in sight, as under a translucent panel.
    let desktop = Desktop::new(640, 400);
    let user = User::with_config(LIVELY);
    let wallpaper = desktop.show(&user, "--wallpaper");
    let cover = open_window(&desktop, "DOCK", [0, 0, 640, 384]);
    desktop.await_stillness();
    desktop.connection.destroy_window(cover).unwrap().check().unwrap();
    desktop.await_picture("it is whole at once", |it| {
        it.share(|pixel| pixel == [0; 3] || pixel == [255; 3]) < 0.001
    });
    desktop.await_movement();
    wallpaper.stop();

    let generation = || {
        user.toml("dusklife/session-wallpaper.toml")["board"]["generation"].as_integer().unwrap()
    };
    let before = generation();
    let saver = desktop.show(&user, "--saver");
    let mut wallpaper = desktop.open(&user, "--wallpaper");
    // A visible wallpaper would run dozens of generations in this interval.
    wallpaper.assert_runs_for(Duration::from_millis(2_500));
    wallpaper.stop();
    saver.stop();
    assert_eq!(generation(), before);
    assert!(user.saved_generation() > 0);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn install_starts_it_and_uninstall_leaves_the_desktop_as_it_was() {
    let desktop = Desktop::new(640, 400);
    let user = User::with_config(LIVELY);
    let run = |arguments: &str| {
        let output = user.command(arguments).env("DISPLAY", &desktop.display).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let before = desktop.screenshot();
    assert!(run("install --wallpaper").1.contains("start the wallpaper"));
    assert!(
        user.read(".config/autostart/dusklife-wallpaper.desktop").contains("dusklife --wallpaper")
    );
    desktop.await_movement();
    assert!(run("install --wallpaper").1.contains("already installed"));
    assert!(run("--wallpaper").1.contains("running already"));
    // Uninstalling also works without `DISPLAY`.
    assert!(user.run("uninstall").contains("end the wallpaper"));
    desktop.await_picture("it has gone", |it| *it == before);
    let left = files_under(&user.path(""));
    assert!(left.iter().all(|it| it.starts_with(user.path("dusklife"))), "{left:?}");
    assert_eq!(user.saved_size("session-wallpaper"), [107, 67]);

    let icons = open_window(&desktop, "DESKTOP", [0, 0, 640, 400]);
    eventually("it is listed", || {
        desktop.tool("wmctrl -l").contains(&format!("{icons:x}")).then_some(())
    });
    for arguments in ["--wallpaper", "install --wallpaper"] {
        let (code, said) = run(arguments);
        assert_eq!(code, Some(1), "{said}");
        assert!(said.contains("icons paints"), "{said}");
        assert!(said.contains("dusklife render"), "{said}");
    }
}

#[test]
fn the_saver_and_the_wallpaper_are_installed_and_removed_apart() {
    let user = User::new();
    let files = [
        ".local/share/dusklife/dusklife",
        ".config/autostart/dusklife-idle.desktop",
        ".config/autostart/dusklife-wallpaper.desktop",
    ];
    for (command, expected) in [
        ("install --wallpaper", [true, false, true]),
        ("uninstall --wallpaper", [false; 3]),
        ("install", [true, true, false]),
        ("install --wallpaper", [true; 3]),
        ("uninstall --wallpaper", [true, true, false]),
    ] {
        user.run(command);
        assert_eq!(files.map(|it| user.path(it).exists()), expected, "{command}");
    }
}
