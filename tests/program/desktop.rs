//! A virtual X screen, and processes that never outlive their test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::user::{Picture, User};
use crate::waiting::{assert_throughout, await_changes, await_steady, eventually, poll};

/// A saver ignores the pointer for its first 700 ms. Seeing this many frames takes at least as long.
pub const GRACE_FRAMES: u32 = 15;

pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn assert_runs_for(&mut self, interval: Duration) {
        assert_throughout(interval, "the process runs", || self.is_running());
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the process ends", || self.0.try_wait().unwrap()).code()
    }

    #[track_caller]
    pub fn stop(mut self) {
        self.signal("TERM");
        assert_eq!(self.exit_code(), Some(0));
    }
}

impl Drop for Process {
    /// Sends SIGTERM before SIGKILL, so that servers remove their sockets and parents end their children.
    fn drop(&mut self) {
        if self.is_running() {
            self.signal("TERM");
            poll(Duration::from_secs(3), || (!self.is_running()).then_some(()));
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    pub connection: RustConnection,
    _window_manager: Option<Process>,
    pub server: Process,
}

impl Desktop {
    /// Starts an X server with no window manager.
    pub fn bare(width: u32, height: u32) -> Self {
        // No display number is used twice, so that a process which outlives its server cannot
        // connect to the server of another test.
        static NUMBER: AtomicU32 = AtomicU32::new(100);
        eventually("Xvfb starts on a free display number", || {
            Self::serve(format!(":{}", NUMBER.fetch_add(1, Ordering::Relaxed)), width, height)
        })
    }

    /// Starts a new server with the same display number, as after logging out and in.
    pub fn restarted(mut self) -> Self {
        let screen = &self.connection.setup().roots[0];
        let width = screen.width_in_pixels.into();
        let height = screen.height_in_pixels.into();
        self.server.signal("TERM");
        self.server.exit_code();
        Self::serve(self.display, width, height).unwrap()
    }

    /// Returns `None` if the display number is taken.
    fn serve(display: String, width: u32, height: u32) -> Option<Self> {
        let arguments = format!(
            "{display} -screen 0 {width}x{height}x24 -displayfd 1 -noreset -nolisten tcp -s 0"
        );
        let mut command = Command::new("Xvfb");
        let mut server = Process::start(
            command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        // Xvfb prints its display number once it accepts connections.
        BufReader::new(server.0.stdout.take().unwrap()).lines().next()?.unwrap();
        let connection = x11rb::connect(Some(&display)).unwrap().0;
        Some(Self { display, connection, _window_manager: None, server })
    }

    pub fn new(width: u32, height: u32) -> Self {
        let mut desktop = Self::bare(width, height);
        desktop.manage_windows();
        desktop
    }

    pub fn manage_windows(&mut self) {
        // Openbox announces itself before it is ready, and a window that opens then may never show.
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "xprop -root -format STARTED 8s -set STARTED yes"]);
        self._window_manager = Some(Process::start(
            openbox.env("DISPLAY", &self.display).stdout(Stdio::null()).stderr(Stdio::null()),
        ));
        eventually("openbox is up", || {
            self.tool("xprop -root STARTED").contains("yes").then_some(())
        });
    }

    /// Runs a command such as `xdotool key q`, and returns what it prints.
    pub fn tool(&self, line: &str) -> String {
        let mut command = Command::new("timeout");
        let output =
            command.arg("20").args(line.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Makes a dusklife command for this display. Its stderr goes to the user's `messages` file.
    pub fn command(&self, user: &User, arguments: &str) -> Command {
        let messages = std::fs::File::create(user.path("messages")).unwrap();
        let mut command = user.command(arguments);
        command.env("DISPLAY", &self.display).stdout(Stdio::null()).stderr(messages);
        command
    }

    pub fn open(&self, user: &User, arguments: &str) -> Process {
        Process::start(&mut self.command(user, arguments))
    }

    /// Opens dusklife, and waits until it shows bright cells.
    #[track_caller]
    pub fn show(&self, user: &User, arguments: &str) -> Process {
        self.await_picture("the screen is free", |screen| screen.share(is_bright) == 0.0);
        let process = self.open(user, arguments);
        self.await_picture("cells show", |screen| screen.share(is_burning) > 0.0003);
        process
    }

    pub fn screenshot(&self) -> Picture {
        let screen = &self.connection.setup().roots[0];
        let width = screen.width_in_pixels;
        let height = screen.height_in_pixels;
        let image =
            self.connection.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, 0, width, height, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        let pixels =
            bytes.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect();
        Picture { width: width.into(), pixels }
    }

    #[track_caller]
    pub fn await_picture(&self, what: &str, matches: impl Fn(&Picture) -> bool) -> Picture {
        eventually(what, || Some(self.screenshot()).filter(&matches))
    }

    #[track_caller]
    pub fn await_movement(&self) {
        let before = self.screenshot();
        self.await_picture("the picture moves", |screen| screen.difference(&before, 60) > 0.0005);
    }

    #[track_caller]
    pub fn await_frames(&self, count: u32) {
        await_changes(count, "new frames show", || self.screenshot());
    }

    /// Waits until the picture has not changed for a second.
    #[track_caller]
    pub fn await_stillness(&self) -> Picture {
        await_steady(Duration::from_secs(1), "the picture is still", || Some(self.screenshot()))
    }
}

pub fn is_bright(pixel: [u8; 3]) -> bool {
    pixel.iter().any(|&channel| channel > 150)
}

/// Matches the orange of a newborn cell in the twilight theme. It must not match the warm grey of
/// openbox's title bar, which shows before a window has the keyboard focus.
pub fn is_burning([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green > 150 && blue < green - 20
}
