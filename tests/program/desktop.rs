//! A virtual X screen, and processes that never outlive their test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::user::{Picture, User};

const PATIENCE: Duration = Duration::from_secs(40);

/// Polls until `attempt` gives something; the test fails if that takes too long.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "timed out waiting until {what}");
        pause(50);
    }
}

pub fn pause(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

/// Software OpenGL takes every core, so the tests that use it take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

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
    /// Asks first, so that servers remove their sockets and parents end their children.
    fn drop(&mut self) {
        if self.is_running() {
            self.signal("TERM");
            let _ = (0..60).find(|_| {
                pause(50);
                !self.is_running()
            });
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
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// With no window manager.
    pub fn bare(width: u32, height: u32) -> Self {
        Self::serve(&format!("-screen 0 {width}x{height}x24"), take_turn())
    }

    /// A new server under the same number, as after logging out and in.
    pub fn restarted(mut self) -> Self {
        let screen = &self.connection.setup().roots[0];
        let size = format!("{}x{}", screen.width_in_pixels, screen.height_in_pixels);
        self.server.signal("TERM");
        self.server.exit_code();
        Self::serve(&format!("{} -screen 0 {size}x24", self.display), self._turn)
    }

    fn serve(screen: &str, turn: MutexGuard<'static, ()>) -> Self {
        let arguments = format!("{screen} -displayfd 1 -noreset -nolisten tcp -s 0");
        let mut command = Command::new("Xvfb");
        let mut server = Process::start(
            command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let connection = x11rb::connect(Some(&display)).unwrap().0;
        Self { display, connection, _window_manager: None, server, _turn: turn }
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

    /// For dusklife, with its messages going to the user's `messages` file.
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

    /// Waits until the picture has not changed for a second.
    #[track_caller]
    pub fn await_stillness(&self) -> Picture {
        eventually("the picture is still", || {
            let before = self.screenshot();
            pause(1_000);
            Some(self.screenshot()).filter(|after| *after == before)
        })
    }
}

pub fn is_bright(pixel: [u8; 3]) -> bool {
    pixel.iter().any(|&channel| channel > 150)
}

/// A hot cell of the twilight theme, and not the warm grey of openbox's title bar, which shows
/// before a window has the keyboard.
pub fn is_burning([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green > 150 && blue < green - 20
}
