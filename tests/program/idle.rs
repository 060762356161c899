//! `dusklife idle`: on a real X server, and with stand-ins for GNOME and a Wayland compositor.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use wayland_protocols::ext::idle_notify::v1::server::ext_idle_notification_v1::ExtIdleNotificationV1;
use wayland_protocols::ext::idle_notify::v1::server::ext_idle_notifier_v1::{
    ExtIdleNotifierV1, Request,
};
use wayland_server::protocol::wl_seat::WlSeat;
use wayland_server::{
    Client, DataInit, Dispatch, Display, DisplayHandle, GlobalDispatch, ListeningSocket, New,
    Resource,
};

use crate::desktop::{Desktop, Process, is_bright, is_burning};
use crate::user::{Picture, User};
use crate::waiting::{POLL_INTERVAL, assert_throughout, await_changes, eventually};

fn await_saver(desktop: &Desktop) {
    desktop.await_picture("the saver shows", |screen| screen.share(is_burning) > 0.0003);
}

fn is_black(desktop: &Desktop) -> bool {
    desktop.screenshot().share(|pixel| pixel != [0; 3]) == 0.0
}

/// Waits until the watcher has made three more of the queries that `queries` counts, and asserts
/// that no saver shows meanwhile.
#[track_caller]
fn assert_holds_off(desktop: &Desktop, queries: &AtomicU64) {
    await_changes(3, "the watcher asks again", || {
        assert!(is_black(desktop), "the saver shows");
        queries.load(SeqCst)
    });
}

fn dismiss(desktop: &Desktop) {
    desktop.tool("xdotool key a");
    desktop.await_picture("the saver goes", |screen| screen.share(is_bright) == 0.0);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn on_x11_it_waits_for_the_user_to_leave_again_and_again() {
    let desktop = Desktop::new(400, 300);
    let user = User::with_config("idle.after_seconds = 2");
    let mut watcher = desktop.open(&user, "idle --speed 40");
    assert_throughout(Duration::from_secs(4), "typing holds the saver off", || {
        desktop.tool("xdotool key a");
        is_black(&desktop)
    });
    await_saver(&desktop);
    dismiss(&desktop);
    eventually("the first has saved", || user.path("dusklife/session.toml").exists().then_some(()));
    await_saver(&desktop);
    desktop.await_movement();
    await_saver(&desktop);
    assert_eq!(user.read("messages"), "");
    assert_eq!(user.toml("dusklife/session.toml")["settings"]["speed"].as_float(), Some(40.0));
    // A watcher that is killed takes its saver with it, after a save.
    let generation = user.saved_generation();
    watcher.0.kill().unwrap();
    eventually("the saver has saved", || (user.saved_generation() > generation).then_some(()));
}

#[test]
#[ignore = "needs Xvfb, openbox and Chromium"]
fn it_holds_off_while_chromium_plays_a_video() {
    let desktop = Desktop::new(500, 400);
    let user = User::new();
    user.write(
        "film.html",
        "<body style=margin:0><video autoplay muted style='width:100%'></video><script>
         const canvas = document.createElement('canvas'), pen = canvas.getContext('2d');
         setInterval(() => { pen.fillStyle = '#00c000'; pen.fillRect(0, 0, 300, 150) }, 50);
         document.querySelector('video').srcObject = canvas.captureStream();</script>",
    );
    let mut chromium = user.program("chromium");
    chromium.args([
        "--no-sandbox",
        "--no-first-run",
        "--disable-gpu",
        "--disable-background-networking",
        "--kiosk",
        "film.html",
    ]);
    let browser = Process::start(chromium.env("DISPLAY", &desktop.display).stderr(Stdio::null()));
    let plays = |screen: &Picture| screen.share(|[red, green, _]| green > 150 && red < 60) > 0.2;
    desktop.await_picture("the film plays", plays);
    let _watcher = desktop.open(&user, "idle --after 1");
    assert_throughout(Duration::from_millis(3_500), "the film shows", || {
        plays(&desktop.screenshot())
    });
    drop(browser);
    await_saver(&desktop);
}

#[test]
#[ignore = "needs Xvfb"]
fn after_logging_out_and_in_the_new_watcher_takes_over() {
    let user = User::new();
    user.write("entry", "");
    let first = Desktop::bare(400, 300);
    let mut old = first.open(&user, "idle --after 600 --installed-by entry");
    let display = first.display.clone();
    eventually("it watches", || {
        user.path(&format!("dusklife/idle-{}.lock", &display[1..])).exists().then_some(())
    });
    // The old watcher is slow to notice that its server has gone, and so still holds the lock.
    old.signal("STOP");
    let second = first.restarted();
    let mut new = second.open(&user, "idle --after 1 --installed-by entry");
    new.assert_runs_for(Duration::from_secs(1));
    old.signal("CONT");
    assert_eq!(old.exit_code(), Some(1));
    await_saver(&second);
}

pub fn start_bus(user: &User) -> (Process, String) {
    let mut daemon = user.program("dbus-daemon");
    let address = format!("unix:path={}", user.path("bus").display());
    daemon.args(["--session", "--nofork", "--print-address", "--address", &address]);
    let mut bus = Process::start(daemon.stdout(Stdio::piped()).stderr(Stdio::null()));
    BufReader::new(bus.0.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    (bus, address)
}

/// The inhibitions that programs have requested, and how often the watcher has asked about them.
#[derive(Default)]
struct Inhibitions {
    /// Bit flags. In KDE, 1 prevents suspending and 4 keeps the screen on. In GNOME, 8 keeps it on.
    kinds: AtomicU64,
    queries: AtomicU64,
}

impl Inhibitions {
    fn include(&self, kinds: u32) -> bool {
        self.queries.fetch_add(1, SeqCst);
        self.kinds.load(SeqCst) & u64::from(kinds) != 0
    }
}

struct PolicyAgent(Arc<Inhibitions>);
struct PowerManagement(Arc<Inhibitions>);
struct XfceScreenSaver(Arc<Inhibitions>);

#[zbus::interface(name = "org.kde.Solid.PowerManagement.PolicyAgent")]
impl PolicyAgent {
    fn has_inhibition(&self, kinds: u32) -> bool {
        self.0.include(kinds)
    }
}

#[zbus::interface(name = "org.freedesktop.PowerManagement.Inhibit")]
impl PowerManagement {
    fn has_inhibit(&self) -> bool {
        self.0.include(1)
    }
}

#[zbus::interface(name = "org.xfce.ScreenSaver")]
impl XfceScreenSaver {
    fn get_inhibitors(&self) -> Vec<String> {
        if self.0.include(4) { vec!["Application=\"Parole\"".into()] } else { Vec::new() }
    }
}

#[test]
#[ignore = "needs Xvfb and dbus-daemon"]
fn on_kde_and_xfce_a_film_holds_it_off_and_music_does_not() {
    for is_kde in [true, false] {
        let desktop = Desktop::bare(400, 300);
        let user = User::new();
        let inhibitions = Arc::new(Inhibitions::default());
        let (_bus, address) = start_bus(&user);
        let serve = || {
            let builder = zbus::blocking::connection::Builder::address(address.as_str())?;
            match is_kde {
                true => builder
                    .name("org.kde.Solid.PowerManagement.PolicyAgent")?
                    .name("org.freedesktop.PowerManagement")?
                    .serve_at(
                        "/org/kde/Solid/PowerManagement/PolicyAgent",
                        PolicyAgent(inhibitions.clone()),
                    )?
                    .serve_at(
                        "/org/freedesktop/PowerManagement/Inhibit",
                        PowerManagement(inhibitions.clone()),
                    )?,
                false => builder
                    .name("org.xfce.ScreenSaver")?
                    .serve_at("/org/xfce/ScreenSaver", XfceScreenSaver(inhibitions.clone()))?,
            }
            .build()
        };
        let _services = serve().unwrap();
        inhibitions.kinds.store(1 | 4, SeqCst);
        let mut command = user.command("idle --after 1");
        let _watcher = Process::start(
            command.env("DISPLAY", &desktop.display).env("DBUS_SESSION_BUS_ADDRESS", &address),
        );
        assert_holds_off(&desktop, &inhibitions.queries);
        inhibitions.kinds.store(1, SeqCst);
        await_saver(&desktop);
    }
}

struct IdleMonitor(Arc<AtomicU64>);

#[zbus::interface(name = "org.gnome.Mutter.IdleMonitor")]
impl IdleMonitor {
    fn get_idletime(&self) -> u64 {
        self.0.load(SeqCst)
    }
}

struct SessionManager(Arc<Inhibitions>);

#[zbus::interface(name = "org.gnome.SessionManager")]
impl SessionManager {
    fn is_inhibited(&self, flags: u32) -> bool {
        flags == 8 && self.0.include(flags)
    }
}

/// A mock Wayland compositor with a seat and optionally ext-idle-notify. It has no surfaces, so the
/// saver opens on X11, as it would on XWayland.
#[derive(Default)]
struct Compositor {
    waiting: Vec<(ExtIdleNotificationV1, u32)>,
}

impl<I: Resource + 'static> GlobalDispatch<I, ()> for Compositor
where
    Self: Dispatch<I, ()>,
{
    fn bind(
        _: &mut Self,
        _: &DisplayHandle,
        _: &Client,
        new: New<I>,
        (): &(),
        init: &mut DataInit<Self>,
    ) {
        init.init(new, ());
    }
}

macro_rules! on_request {
    ($interface:ty, $handle:expr) => {
        impl Dispatch<$interface, ()> for Compositor {
            fn request(
                state: &mut Self,
                _: &Client,
                _: &$interface,
                request: <$interface as Resource>::Request,
                (): &(),
                _: &DisplayHandle,
                init: &mut DataInit<Self>,
            ) {
                let handle: fn(&mut Self, _, &mut DataInit<Self>) = $handle;
                handle(state, request, init);
            }
        }
    };
}

on_request!(WlSeat, |_, _, _| {});
on_request!(ExtIdleNotificationV1, |_, _, _| {});
on_request!(ExtIdleNotifierV1, |state, request, init| {
    if let Request::GetIdleNotification { id, timeout, .. } = request {
        state.waiting.push((init.init(id, ()), timeout));
    }
});

/// Runs the compositor until the caller drops `idle_time`, which is in milliseconds.
fn run_compositor(user: &User, has_notifier: bool, idle_time: Arc<AtomicU64>) {
    let socket = ListeningSocket::bind_absolute(user.path("wayland")).unwrap();
    std::thread::spawn(move || {
        let mut display = Display::<Compositor>::new().unwrap();
        let mut state = Compositor::default();
        display.handle().create_global::<Compositor, WlSeat, ()>(1, ());
        if has_notifier {
            display.handle().create_global::<Compositor, ExtIdleNotifierV1, ()>(1, ());
        }
        while Arc::strong_count(&idle_time) > 1 {
            if let Ok(Some(stream)) = socket.accept() {
                display.handle().insert_client(stream, Arc::new(())).unwrap();
            }
            display.dispatch_clients(&mut state).unwrap();
            let due = state
                .waiting
                .extract_if(.., |(_, timeout)| u64::from(*timeout) <= idle_time.load(SeqCst));
            for (notification, _) in due {
                notification.idled();
            }
            let _ = display.flush_clients();
            std::thread::sleep(POLL_INTERVAL);
        }
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, Mesa and dbus-daemon"]
fn on_wayland_it_asks_the_compositor_or_gnome_and_holds_off_for_a_film() {
    for has_notifier in [true, false] {
        let desktop = Desktop::new(400, 300);
        let user = User::new();
        let idle_time = Arc::new(AtomicU64::new(900));
        let inhibitions = Arc::new(Inhibitions::default());
        run_compositor(&user, has_notifier, idle_time.clone());

        let (_bus, address) = start_bus(&user);
        let gnome_time = if has_notifier { Arc::default() } else { idle_time.clone() };
        let _gnome = zbus::blocking::connection::Builder::address(address.as_str())
            .and_then(|it| {
                it.name("org.gnome.Mutter.IdleMonitor")?.name("org.gnome.SessionManager")
            })
            .and_then(|it| {
                it.serve_at("/org/gnome/Mutter/IdleMonitor/Core", IdleMonitor(gnome_time))
            })
            .and_then(|it| {
                it.serve_at("/org/gnome/SessionManager", SessionManager(inhibitions.clone()))?
                    .build()
            })
            .unwrap();

        let mut command = user.command("idle --after 1");
        command.env("DISPLAY", &desktop.display).env("WAYLAND_DISPLAY", user.path("wayland"));
        let _watcher = Process::start(command.env("DBUS_SESSION_BUS_ADDRESS", &address));
        assert_throughout(Duration::from_secs(3), "no saver shows", || is_black(&desktop));
        inhibitions.kinds.store(8, SeqCst);
        idle_time.store(60_000, SeqCst);
        assert_holds_off(&desktop, &inhibitions.queries);
        inhibitions.kinds.store(0, SeqCst);
        await_saver(&desktop);
        idle_time.store(0, SeqCst);
        dismiss(&desktop);
    }
}
