//! A connection of our own to the X server, for what miniquad's does not offer.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt,
    CreateGCAux, EventMask, ImageFormat, InputFocus, MapState, PropMode, StackMode, Visibility,
    Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::drops::Drops;
use super::{TITLE, variable};
use crate::app::monitors;
use crate::app::monitors::{Monitor, WindowPlacement};
use crate::base::geometry::{Point, Rect, Size};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_SUPPORTING_WM_CHECK, _NET_WM_FULLSCREEN_MONITORS, _NET_WM_NAME, _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN, _SCREENSAVER_VERSION, UTF8_STRING,
    }
}

/// A title that only our window has, by which to find it.
pub fn passing_title() -> String {
    format!("{TITLE} {}", std::process::id())
}

pub struct X11 {
    connection: RustConnection,
    root: Window,
    atoms: Atoms,
    pub is_xwayland: bool,
    /// Our window, and where it belongs.
    placed: Option<(Window, WindowPlacement)>,
    drops: RefCell<Option<Drops>>,
    is_obscured: Cell<bool>,
    is_disturbed: Cell<bool>,
}

/// Tries for two seconds, which a window manager may need to answer.
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    for _ in 0..200 {
        if let Some(found) = attempt()? {
            return Ok(found);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    bail!("waited in vain until {what}")
}

impl X11 {
    pub fn connect() -> Result<Self> {
        let unreachable =
            || format!("cannot reach the display {}", variable("DISPLAY").unwrap_or_default());
        let (connection, screen) = x11rb::connect(None).with_context(unreachable)?;
        let (root, atoms) =
            (connection.setup().roots[screen].root, Atoms::new(&connection)?.reply()?);
        // Older versions of XWayland have no extension to be known by.
        let is_xwayland = connection.extension_information("XWAYLAND")?.is_some()
            || variable("WAYLAND_DISPLAY").is_some();
        Ok(Self {
            connection,
            root,
            atoms,
            is_xwayland,
            placed: None,
            drops: None.into(),
            is_obscured: false.into(),
            is_disturbed: false.into(),
        })
    }

    /// Empty if the window lacks it, or is gone.
    fn property(&self, window: Window, property: impl Into<u32>) -> Vec<u8> {
        let cookie =
            self.connection.get_property(false, window, property.into(), AtomEnum::ANY, 0, 1 << 16);
        cookie.ok().and_then(|it| it.reply().ok()).map(|it| it.value).unwrap_or_default()
    }

    fn children(&self, window: Window) -> Vec<Window> {
        let tree = self.connection.query_tree(window).ok().and_then(|it| it.reply().ok());
        tree.map(|it| it.children).unwrap_or_default()
    }

    pub fn has_window_manager(&self) -> bool {
        !self.property(self.root, self.atoms._NET_SUPPORTING_WM_CHECK).is_empty()
    }

    pub fn xscreensaver_is_running(&self) -> bool {
        self.children(self.root)
            .into_iter()
            .any(|it| !self.property(it, self.atoms._SCREENSAVER_VERSION).is_empty())
    }

    /// In the server's order.
    pub fn monitors(&self) -> Result<Vec<Monitor>> {
        let resources =
            String::from_utf8_lossy(&self.property(self.root, AtomEnum::RESOURCE_MANAGER))
                .into_owned();
        let dpi = resources
            .lines()
            .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<f64>().ok());
        let density =
            dpi.map(|dpi| dpi / 96.0).filter(|it| (0.25..=16.0).contains(it)).unwrap_or(1.0);
        let listed =
            self.connection.randr_get_monitors(self.root, true).ok().and_then(|it| it.reply().ok());
        let mut monitors = Vec::new();
        for monitor in listed.into_iter().flat_map(|it| it.monitors) {
            let name = self.connection.get_atom_name(monitor.name)?.reply()?.name;
            let size = Size::new(monitor.width.into(), monitor.height.into());
            let area = Rect::new(Point::new(monitor.x.into(), monitor.y.into()), size);
            monitors.push(Monitor {
                name: String::from_utf8_lossy(&name).into(),
                area,
                density,
                is_main: monitor.primary,
            });
        }
        if monitors.is_empty() {
            monitors.push(Monitor {
                name: "screen".into(),
                area: self.locate(None)?.1,
                density,
                is_main: true,
            });
        }
        Ok(monitors)
    }

    /// A window, or else the root, with its area on the desktop.
    pub fn locate(&self, window: Option<u64>) -> Result<(u64, Rect)> {
        let id = window.unwrap_or(self.root.into());
        let find = || {
            let window = u32::try_from(id)?;
            let size = self.connection.get_geometry(window)?.reply()?;
            let corner = self.connection.translate_coordinates(window, self.root, 0, 0)?.reply()?;
            let corner = Point::new(corner.dst_x.into(), corner.dst_y.into());
            anyhow::Ok(Rect::new(corner, Size::new(size.width.into(), size.height.into())))
        };
        Ok((id, find().ok().with_context(|| format!("there is no window {id:#x}"))?))
    }

    pub fn idle_time(&self) -> Result<Duration> {
        let information = self.connection.screensaver_query_info(self.root)?.reply()?;
        Ok(Duration::from_millis(information.ms_since_user_input.into()))
    }

    /// A window manager's frames put a window a few levels down.
    fn find(&self, title: &str, under: Window, depth: u32) -> Option<Window> {
        self.children(under).into_iter().rev().find_map(|window| {
            let is_it = self.property(window, self.atoms._NET_WM_NAME) == title.as_bytes();
            if is_it { Some(window) } else { self.find(title, window, depth.checked_sub(1)?) }
        })
    }

    fn is_viewable(&self, window: Window) -> Result<bool> {
        Ok(self.connection.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE)
    }

    pub fn place(&mut self, placement: &WindowPlacement) -> Result<()> {
        let window =
            wait_for("the window exists", || Ok(self.find(&passing_title(), self.root, 3)))?;
        for (name, kind) in [
            (self.atoms._NET_WM_NAME, self.atoms.UTF8_STRING),
            (AtomEnum::WM_NAME.into(), AtomEnum::STRING.into()),
        ] {
            self.connection.change_property8(
                PropMode::REPLACE,
                window,
                name,
                kind,
                TITLE.as_bytes(),
            )?;
        }
        let news = EventMask::VISIBILITY_CHANGE | EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE;
        self.connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(news))?;
        match *placement {
            WindowPlacement::Window(_) | WindowPlacement::Fullscreen(None) => {}
            WindowPlacement::Fullscreen(Some(area)) => self.ask_for_fullscreen(window, area)?,
            WindowPlacement::Cover(area) => self.take_from_manager(window, self.root, area)?,
            WindowPlacement::Inside(parent) => {
                let size = self.locate(Some(parent))?.1.size();
                self.take_from_manager(window, parent as Window, size.into())?;
                if parent == u64::from(self.root) {
                    self.connection.configure_window(
                        window,
                        &ConfigureWindowAux::new().stack_mode(StackMode::BELOW),
                    )?;
                }
            }
        }
        if !matches!(placement, WindowPlacement::Inside(_)) {
            self.drops = Some(Drops::accept(&self.connection, self.root, window)?).into();
        }
        self.placed = Some((window, placement.clone()));
        self.keep_place()
    }

    fn ask_for_fullscreen(&self, window: Window, area: Rect) -> Result<()> {
        // A window on a desktop that is not showing is never viewable, and is asked for anyway.
        let _ = wait_for("the window shows", || Ok(self.is_viewable(window)?.then_some(())));
        // Some managers go by where the window is, and others by the monitor's number.
        self.connection.configure_window(
            window,
            &geometry(area.grown(-area.height().min(area.width()) / 4)),
        )?;
        if let Some(index) = self.monitors()?.iter().position(|it| it.area == area) {
            let index = index as u32;
            self.ask_manager(
                window,
                self.atoms._NET_WM_FULLSCREEN_MONITORS,
                [index, index, index, index, 1],
            )?;
        }
        self.ask_for_state(window, true)
    }

    fn ask_manager(&self, window: Window, kind: u32, data: [u32; 5]) -> Result<()> {
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(
            false,
            self.root,
            to_manager,
            ClientMessageEvent::new(32, window, kind, data),
        )?;
        Ok(())
    }

    fn ask_for_state(&self, window: Window, fullscreen: bool) -> Result<()> {
        let data = [fullscreen.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
        self.ask_manager(window, self.atoms._NET_WM_STATE, data)
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        ensure!(self.has_window_manager(), "That needs a window manager.");
        let (window, placement) = self.placed.take().context("there is no window")?;
        let area = monitors::windowed(monitors::normalised(self.monitors()?).first());
        self.placed = Some((window, WindowPlacement::Window(area.size())));
        if let WindowPlacement::Cover(_) = placement {
            self.connection.unmap_window(window)?;
            self.connection.change_window_attributes(
                window,
                &ChangeWindowAttributesAux::new().override_redirect(0),
            )?;
            self.connection.configure_window(window, &geometry(area))?;
            self.connection.map_window(window)?;
        }
        self.ask_for_state(window, fullscreen)?;
        // One that began as fullscreen has no size worth going back to.
        if let WindowPlacement::Fullscreen(_) = placement {
            self.connection.configure_window(window, &geometry(area))?;
        }
        Ok(self.connection.flush()?)
    }

    pub fn take_dropped(&self) -> Option<PathBuf> {
        self.read_news().ok()?;
        self.drops.borrow_mut().as_mut()?.file.take()
    }

    /// A manager lets go of a window that is unmapped, and ignores one that overrides it.
    fn take_from_manager(&self, window: Window, parent: Window, area: Rect) -> Result<()> {
        let _ = wait_for("the window shows", || Ok(self.is_viewable(window)?.then_some(())));
        self.connection.change_window_attributes(
            window,
            &ChangeWindowAttributesAux::new().override_redirect(1),
        )?;
        self.connection.unmap_window(window)?;
        let is_free =
            || Ok((self.connection.query_tree(window)?.reply()?.parent == self.root).then_some(()));
        let _ = wait_for("the window manager lets go", is_free);
        self.connection.reparent_window(window, parent, area.left as i16, area.top as i16)?;
        self.connection.configure_window(
            window,
            &geometry(area).border_width(0).stack_mode(StackMode::ABOVE),
        )?;
        Ok(self.connection.map_window(window)?.check()?)
    }

    pub fn keep_place(&self) -> Result<()> {
        match self.placed {
            // No manager gives this window the keyboard, so it must take it.
            Some((window, WindowPlacement::Cover(_))) => {
                self.connection.set_input_focus(
                    InputFocus::POINTER_ROOT,
                    window,
                    x11rb::CURRENT_TIME,
                )?;
            }
            Some((window, WindowPlacement::Inside(parent))) => {
                self.connection.configure_window(
                    window,
                    &geometry(self.locate(Some(parent))?.1.size().into()),
                )?;
            }
            _ => {}
        }
        Ok(self.connection.flush()?)
    }

    fn read_news(&self) -> Result<()> {
        while let Some(event) = self.connection.poll_for_event()? {
            self.is_disturbed.set(true);
            if let Some(drops) = &mut *self.drops.borrow_mut() {
                drops.follow(&self.connection, &event)?;
            }
            if let Event::VisibilityNotify(change) = event {
                self.is_obscured.set(change.state == Visibility::FULLY_OBSCURED);
            }
        }
        Ok(())
    }

    pub fn is_seen(&self) -> Result<bool> {
        self.read_news()?;
        let power = self.connection.dpms_info().ok().and_then(|it| it.reply().ok());
        let asleep = power.is_some_and(|it| it.state && it.power_level != DPMSMode::ON);
        let viewable =
            self.placed.as_ref().map_or(Ok(true), |&(window, _)| self.is_viewable(window))?;
        Ok(viewable && !asleep && !self.is_obscured.get())
    }

    pub fn needs_attention(&self, lately: Duration) -> Result<bool> {
        self.read_news()?;
        Ok(self.is_disturbed.take() || !self.is_obscured.get() && self.idle_time()? < lately)
    }
}

fn geometry(area: Rect) -> ConfigureWindowAux {
    ConfigureWindowAux::new()
        .x(area.left as i32)
        .y(area.top as i32)
        .width(area.size().width)
        .height(area.size().height)
}

pub struct Preview {
    x11: X11,
    window: Window,
    context: u32,
    depth: u8,
}

impl Preview {
    pub fn open(window: u64) -> Result<Self> {
        let x11 = X11::connect()?;
        let window = x11.locate(Some(window))?.0 as Window;
        let depth = x11.connection.get_geometry(window)?.reply()?.depth;
        ensure!(
            matches!(depth, 24 | 32),
            "the window has {depth} bits of colour; a preview needs 24"
        );
        let context = x11.connection.generate_id()?;
        x11.connection.create_gc(context, window, &CreateGCAux::new())?.check()?;
        Ok(Self { x11, window, context, depth })
    }

    /// `None` once the window is gone.
    pub fn size(&self) -> Option<Size> {
        self.x11.locate(Some(self.window.into())).ok().map(|(_, area)| area.size())
    }

    /// Takes BGRA. A failure means that the window is gone, which [`Self::size`] then says.
    pub fn present(&self, size: Size, bytes: &[u8]) {
        const ROWS: usize = 32;
        let row = size.width as usize * 4;
        for (index, band) in bytes.chunks(row * ROWS).enumerate() {
            let (width, height, y) =
                (size.width as u16, (band.len() / row) as u16, (index * ROWS) as i16);
            let (format, connection) = (ImageFormat::Z_PIXMAP, &self.x11.connection);
            let _ = connection.put_image(
                format,
                self.window,
                self.context,
                width,
                height,
                0,
                y,
                0,
                self.depth,
                band,
            );
        }
        let _ = self.x11.connection.flush();
    }
}
