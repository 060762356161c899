//! The program under headless sway, with two outputs.

use std::fs;
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{Event, WlRegistry};
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

use crate::desktop::{GRACE_FRAMES, Process, is_burning};
use crate::user::{Picture, User};
use crate::waiting::{await_changes, eventually};

struct Sway {
    _compositor: Process,
    user: User,
}

struct Mouse;
delegate_noop!(Mouse: ZwlrVirtualPointerManagerV1);
delegate_noop!(Mouse: ZwlrVirtualPointerV1);

impl Dispatch<WlRegistry, GlobalListContents> for Mouse {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

const OUTPUTS: [&str; 2] = ["HEADLESS-1", "HEADLESS-2"];

impl Sway {
    fn start(xwayland: bool) -> Self {
        let user = User::new();
        let config = format!(
            "xwayland {}\noutput HEADLESS-1 mode 600x480 position 0 0\n\
             output HEADLESS-2 mode 900x540 scale 1.5 position 600 0\nexec env > variables\n",
            if xwayland { "force" } else { "disable" }
        );
        user.write("sway", config);
        let mut sway = user.unprivileged("sway");
        sway.args(["--unsupported-gpu", "--config", "sway"]).env("XDG_RUNTIME_DIR", user.path(""));
        sway.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_HEADLESS_OUTPUTS", "2"),
        ]);
        let compositor = Process::start(sway.stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("sway is up", || {
            fs::read_to_string(user.path("variables")).ok().filter(|it| it.contains("SWAYSOCK"))
        });
        Self { _compositor: compositor, user }
    }

    fn inside(&self, mut command: Command) -> Command {
        command.envs(self.user.read("variables").lines().filter_map(|line| line.split_once('=')));
        command
    }

    fn tool(&self, line: &str) {
        let output = self
            .inside(self.user.program("timeout"))
            .arg("20")
            .args(line.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    }

    fn screenshot(&self, output: &str) -> Picture {
        self.tool(&format!("grim -l 0 -o {output} shot.png"));
        self.user.pictures("shot.png").remove(0)
    }

    #[track_caller]
    fn await_frames(&self, count: u32) {
        await_changes(count, "new frames show", || self.screenshot(OUTPUTS[0]));
    }

    fn await_cells(&self, outputs: &[&str]) {
        for output in outputs {
            let is_covered = |it: &Picture| {
                it.share(is_burning) > 0.001
                    && it.at(0, 0)[1] < 60
                    && it.share(|pixel| pixel == [0; 3]) == 0.0
            };
            eventually(output, || Some(self.screenshot(output)).filter(is_covered));
        }
    }

    fn plug_in_mouse(&self) -> Connection {
        let name = self
            .user
            .read("variables")
            .lines()
            .find_map(|it| it.strip_prefix("WAYLAND_DISPLAY=").map(String::from));
        let connection =
            Connection::from_socket(UnixStream::connect(self.user.path(&name.unwrap())).unwrap())
                .unwrap();
        let (globals, mut queue) = registry_queue_init(&connection).unwrap();
        let manager: ZwlrVirtualPointerManagerV1 =
            globals.bind(&queue.handle(), 1..=1, ()).unwrap();
        manager.create_virtual_pointer(None, &queue.handle(), ());
        queue.roundtrip(&mut Mouse).unwrap();
        connection
    }

    /// Adds an output, and waits until it shows cells. Headless sway 1.7 cannot remove an output.
    fn add_output(&self) {
        self.tool("swaymsg create_output ; output HEADLESS-3 mode 500x400");
        self.await_cells(&["HEADLESS-3"]);
    }

    fn saver(&self) -> Process {
        let saver = Process::start(&mut self.inside(self.user.command("--saver")));
        self.await_cells(&OUTPUTS);
        saver
    }
}

#[test]
#[ignore = "needs sway, grim, wtype and Xwayland"]
fn each_output_is_covered_at_its_own_scale_and_one_input_ends_both() {
    for xwayland in [false, true] {
        let sway = Sway::start(xwayland);
        let screens = sway.inside(sway.user.command("list screens")).output().unwrap().stdout;
        assert_eq!(
            String::from_utf8(screens).unwrap(),
            "HEADLESS-1  600x480+0+0    scale 1    main\nHEADLESS-2  600x360+600+0  scale 1.5\n"
        );
        // A seat offers a pointer only while it has a pointing device.
        let _mouse = sway.plug_in_mouse();
        let mut saver = sway.saver();
        sway.await_frames(GRACE_FRAMES);
        sway.tool("swaymsg seat seat0 cursor move 1 0");
        sway.await_frames(7);
        // The pointer enters the other output, far from where it was on this one, but does not move.
        sway.tool("swaymsg seat seat0 cursor set 1100 50");
        sway.await_frames(7);
        assert!(saver.is_running());
        sway.tool(if xwayland { "swaymsg seat seat0 cursor move 40 0" } else { "wtype a" });
        assert_eq!(saver.exit_code(), Some(0));
        assert!(OUTPUTS.iter().all(|it| sway.screenshot(it).share(is_burning) == 0.0));
        assert_eq!(
            ["session", "session-HEADLESS-2"].map(|it| sway.user.saved_size(it)),
            [[100, 80], [100, 60]]
        );
    }
}

#[test]
#[ignore = "needs sway and grim"]
fn it_follows_outputs_that_come_and_change() {
    let sway = Sway::start(false);
    let saver = sway.saver();
    sway.add_output();
    sway.tool("swaymsg output HEADLESS-2 mode 1200x540");
    eventually("it has saved the wider board, on its way to a restart", || {
        (sway.user.saved_size("session-HEADLESS-2") == [134, 60]).then_some(())
    });
    sway.await_cells(&OUTPUTS);
    saver.stop();
    assert!(sway.user.kept_ids().is_empty());
}

#[test]
#[ignore = "needs sway and grim"]
fn a_signal_that_comes_with_a_change_of_outputs_still_ends_it() {
    let sway = Sway::start(false);
    let mut saver = sway.saver();
    saver.signal("STOP");
    sway.tool("swaymsg output HEADLESS-2 mode 1200x540");
    // It checks the outputs once a second, so it will find both things in its next frame.
    saver.assert_runs_for(Duration::from_secs(1));
    saver.signal("TERM");
    saver.signal("CONT");
    assert_eq!(saver.exit_code(), Some(0));
    assert_eq!(sway.user.saved_size("session"), [100, 80]);
}

#[test]
#[ignore = "needs sway 1.7, which lacks ext-idle-notify"]
fn install_says_so_where_nothing_can_start_the_saver() {
    let sway = Sway::start(false);
    for (command, code) in [("install --dry-run", 0), ("install", 1), ("install", 1)] {
        let output = sway.inside(sway.user.command(command)).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{said}");
        assert!(said.contains("swayidle"), "{said}");
        assert!(!said.contains("Done"), "{said}");
    }
}

#[test]
#[ignore = "needs sway, grim and wtype"]
fn the_wallpaper_is_on_each_output_and_outlives_input_and_the_saver() {
    let sway = Sway::start(false);
    sway.user.write(
        "dusklife/config.toml",
        format!("{}idle.keep_awake = true", crate::wallpaper::LIVELY),
    );
    let mut wallpaper = Process::start(&mut sway.inside(sway.user.command("--wallpaper")));
    sway.await_cells(&OUTPUTS);
    let mut saver = Process::start(&mut sway.inside(sway.user.command("--saver --theme paper")));
    for output in OUTPUTS {
        eventually("the saver is over it", || {
            (sway.screenshot(output).at(300, 200)[2] > 150).then_some(())
        });
    }
    assert!(!sway.screenshot(OUTPUTS[0]).has_notice());
    sway.await_frames(GRACE_FRAMES);
    sway.tool("wtype a");
    assert_eq!(saver.exit_code(), Some(0));
    sway.add_output();
    sway.await_cells(&OUTPUTS);
    sway.user.run("uninstall");
    assert_eq!(wallpaper.exit_code(), Some(0));
    assert_eq!(sway.user.saved_size("session-wallpaper-HEADLESS-2"), [100, 60]);
}
