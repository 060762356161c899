//! A second connection to the X server, beside miniquad's, for features that miniquad lacks.

mod drops;
mod input;
mod session;
mod surface;
mod wallpaper;

use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use drops::Drops;
use surface::Surface;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::cookie::Cookie;
use x11rb::errors::ConnectionError;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt,
    EventMask, MapState, PropMode, Screen, StackMode, Visibility, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::x11_utils::TryParse;

use super::{TITLE, variable};
use crate::app::monitors::{self, Monitor, WindowPlacement};
use crate::base::geometry::{Point, Rect, Size};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_SUPPORTED, _NET_SUPPORTING_WM_CHECK, _NET_WM_FULLSCREEN_MONITORS, _NET_WM_NAME, _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN, _SCREENSAVER_VERSION, UTF8_STRING, SaverSuspend,
        _GTK_FRAME_EXTENTS, _NET_CLIENT_LIST, _NET_WM_DESKTOP, _NET_WM_OPAQUE_REGION, _NET_WM_WINDOW_TYPE, _NET_WM_WINDOW_TYPE_DESKTOP,
        _NET_WM_STATE_BELOW, _NET_WM_STATE_SKIP_PAGER, _NET_WM_STATE_SKIP_TASKBAR, _NET_WM_STATE_STICKY,
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection,
        XdndStatus, UriList: b"text/uri-list",
    }
}

/// A temporary title that only our window has, so that this connection can find the window.
pub fn passing_title() -> String {
    format!("{TITLE} {}", std::process::id())
}

pub struct X11 {
    connection: RustConnection,
    screen: usize,
    density: OnceCell<f64>,
    pub root: Window,
    atoms: Atoms,
    pub is_xwayland: bool,
    /// miniquad's window, and the placement that it should keep.
    placed: Option<(Window, WindowPlacement)>,
    surfaces: Vec<Surface>,
    /// The window that had the keyboard focus before the screensaver took it.
    earlier_focus: Option<Window>,
    news: RefCell<News>,
}

/// The state that the server's events update.
#[derive(Default)]
struct News {
    drops: Option<Drops>,
    obscured: BTreeSet<Window>,
    /// The area of each surface that needs redrawing.
    exposed: BTreeMap<Window, Rect>,
    was_pressed: bool,
    has_new_manager: bool,
    has_any: bool,
}

/// The reply to a request, or `None` on any error.
fn reply<T: TryParse>(request: Result<Cookie<RustConnection, T>, ConnectionError>) -> Option<T> {
    request.ok()?.reply().ok()
}

/// Repeats `attempt` until it gives a value, for up to two seconds: window managers can be slow.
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
        let root = connection.setup().roots[screen].root;
        let atoms = Atoms::new(&connection)?.reply()?;
        // Older versions of XWayland lack the XWAYLAND extension, so check the environment too.
        let is_xwayland = connection.extension_information("XWAYLAND")?.is_some()
            || variable("WAYLAND_DISPLAY").is_some();
        Ok(Self {
            connection,
            root,
            atoms,
            is_xwayland,
            placed: None,
            screen,
            density: OnceCell::new(),
            surfaces: Vec::new(),
            earlier_focus: None,
            news: RefCell::default(),
        })
    }

    /// A window property's value, which is empty if the property or the window does not exist.
    fn property(&self, window: Window, property: impl Into<u32>) -> Vec<u8> {
        let cookie =
            self.connection.get_property(false, window, property.into(), AtomEnum::ANY, 0, 1 << 16);
        reply(cookie).map(|it| it.value).unwrap_or_default()
    }

    fn children(&self, window: Window) -> Vec<Window> {
        reply(self.connection.query_tree(window)).map(|it| it.children).unwrap_or_default()
    }

    pub fn has_window_manager(&self) -> bool {
        !self.property(self.root, self.atoms._NET_SUPPORTING_WM_CHECK).is_empty()
    }

    /// Whether the window manager lets a window choose the monitor that it fills.
    pub fn heeds_monitors(&self) -> bool {
        self.lists(self.root, self.atoms._NET_SUPPORTED, self.atoms._NET_WM_FULLSCREEN_MONITORS)
    }

    /// Whether a property has this atom among its values.
    fn lists(&self, window: Window, property: u32, atom: u32) -> bool {
        self.property(window, property).as_chunks().0.contains(&atom.to_ne_bytes())
    }

    fn screen(&self) -> &Screen {
        &self.connection.setup().roots[self.screen]
    }

    /// The pixels per point, from `Xft.dpi`. It is read only once, as in miniquad.
    fn density(&self) -> f64 {
        *self.density.get_or_init(|| {
            let resources = self.property(self.root, AtomEnum::RESOURCE_MANAGER);
            let dpi = String::from_utf8_lossy(&resources)
                .lines()
                .find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<f64>().ok());
            dpi.map(|dpi| dpi / 96.0).filter(|it| (0.25..=16.0).contains(it)).unwrap_or(1.0)
        })
    }

    pub fn monitors(&self) -> Result<Vec<Monitor>> {
        let density = self.density();
        let listed = reply(self.connection.randr_get_monitors(self.root, true));
        let mut monitors = Vec::new();
        for monitor in listed.into_iter().flat_map(|it| it.monitors) {
            let name = self.connection.get_atom_name(monitor.name)?.reply()?.name;
            let name = String::from_utf8_lossy(&name).into();
            let area = rect(monitor.x, monitor.y, monitor.width, monitor.height);
            monitors.push(Monitor { name, area, density, is_main: monitor.primary });
        }
        if monitors.is_empty() {
            let area = self.area_of(self.root.into())?;
            monitors.push(Monitor { name: "screen".into(), area, density, is_main: true });
        }
        Ok(monitors)
    }

    /// A window's area on the desktop.
    pub fn area_of(&self, id: u64) -> Result<Rect> {
        let find = || {
            let window = u32::try_from(id)?;
            let size = self.connection.get_geometry(window)?.reply()?;
            let corner = self.connection.translate_coordinates(window, self.root, 0, 0)?.reply()?;
            anyhow::Ok(rect(corner.dst_x, corner.dst_y, size.width, size.height))
        };
        find().ok().with_context(|| format!("there is no window {id:#x}"))
    }

    /// Finds a window by its title. It searches `depth` levels down, past window managers' frames.
    /// The innermost match counts, since GNOME's frames copy the title.
    fn find(&self, title: &str, under: Window, depth: u32) -> Option<Window> {
        self.children(under).into_iter().rev().find_map(|window| {
            let inner = depth.checked_sub(1).and_then(|depth| self.find(title, window, depth));
            inner.or_else(|| self.has_title(window, title).then_some(window))
        })
    }

    fn is_viewable(&self, window: Window) -> Result<bool> {
        Ok(self.connection.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE)
    }

    /// Waits briefly for a window to be viewable. One on a hidden virtual desktop never is.
    fn await_viewable(&self, window: Window) {
        let _ = wait_for("the window shows", || Ok(self.is_viewable(window)?.then_some(())));
    }

    fn set_area(&self, window: Window, area: Rect) -> Result<()> {
        self.connection.configure_window(window, &geometry(area))?;
        Ok(())
    }

    fn lower(&self, window: Window) -> Result<()> {
        let below = ConfigureWindowAux::new().stack_mode(StackMode::BELOW);
        self.connection.configure_window(window, &below)?;
        Ok(())
    }

    /// Sets whether the window manager controls a window. It takes effect at the next mapping.
    fn set_managed(&self, window: Window, is_managed: bool) -> Result<()> {
        let attributes = ChangeWindowAttributesAux::new().override_redirect(u32::from(!is_managed));
        self.connection.change_window_attributes(window, &attributes)?;
        Ok(())
    }

    fn set_title(&self, window: Window) -> Result<()> {
        let title = TITLE.as_bytes();
        let old = (AtomEnum::WM_NAME.into(), AtomEnum::STRING.into());
        for (name, kind) in [(self.atoms._NET_WM_NAME, self.atoms.UTF8_STRING), old] {
            self.connection.change_property8(PropMode::REPLACE, window, name, kind, title)?;
        }
        Ok(())
    }

    /// Sets `WM_CLASS`, by which a desktop finds the window's menu entry, and so its name and icon.
    fn set_class(&self, window: Window, class: &[u8]) -> Result<()> {
        let x = &self.connection;
        x.change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, class)?;
        Ok(())
    }

    fn has_title(&self, window: Window, title: &str) -> bool {
        self.property(window, self.atoms._NET_WM_NAME) == title.as_bytes()
    }

    pub fn place(&mut self, placement: &WindowPlacement) -> Result<()> {
        let window =
            wait_for("the window exists", || Ok(self.find(&passing_title(), self.root, 3)))?;
        self.set_title(window)?;
        let news = EventMask::VISIBILITY_CHANGE | EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE;
        self.connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(news))?;
        match *placement {
            WindowPlacement::Window(_) | WindowPlacement::Fullscreen(None) => {}
            WindowPlacement::Fullscreen(Some(area)) => self.ask_for_fullscreen(window, area)?,
            WindowPlacement::Cover(area) => self.take_from_manager(window, self.root, area)?,
            WindowPlacement::Behind(_) => bail!("a wallpaper needs no OpenGL"),
            WindowPlacement::Inside(parent) => {
                let size = self.area_of(parent)?.size();
                self.take_from_manager(window, parent as Window, size.into())?;
                if parent == u64::from(self.root) {
                    self.lower(window)?;
                }
            }
        }
        if !matches!(placement, WindowPlacement::Inside(_)) {
            self.news.borrow_mut().drops = Some(Drops::accept(self, window)?);
        }
        self.placed = Some((window, placement.clone()));
        self.keep_place()
    }

    fn ask_for_fullscreen(&self, window: Window, area: Rect) -> Result<()> {
        self.await_viewable(window);
        // Window managers pick the monitor by position or by index, so set both.
        self.set_area(window, area.grown(-area.height().min(area.width()) / 4))?;
        if let Some(index) = self.monitors()?.iter().position(|it| it.area == area) {
            let index = index as u32;
            let data = [index, index, index, index, 1];
            self.ask_manager(window, self.atoms._NET_WM_FULLSCREEN_MONITORS, data)?;
        }
        self.ask_for_state(window, true)
    }

    fn ask_manager(&self, window: Window, kind: u32, data: [u32; 5]) -> Result<()> {
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let message = ClientMessageEvent::new(32, window, kind, data);
        self.connection.send_event(false, self.root, to_manager, message)?;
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
            self.set_managed(window, true)?;
            self.set_area(window, area)?;
            self.connection.map_window(window)?;
        }
        self.ask_for_state(window, fullscreen)?;
        // A window that began as fullscreen has no useful size to return to.
        if let WindowPlacement::Fullscreen(_) = placement {
            self.set_area(window, area)?;
        }
        Ok(self.connection.flush()?)
    }

    pub fn take_dropped(&self) -> Option<PathBuf> {
        self.read_news().ok()?.drops.as_mut()?.file.take()
    }

    /// Takes a window from the window manager and puts it in `parent`. A manager releases a window
    /// that is unmapped, and then ignores it if it is override-redirect.
    fn take_from_manager(&self, window: Window, parent: Window, area: Rect) -> Result<()> {
        self.await_viewable(window);
        self.set_managed(window, false)?;
        self.connection.unmap_window(window)?;
        let is_free =
            || Ok((self.connection.query_tree(window)?.reply()?.parent == self.root).then_some(()));
        let _ = wait_for("the window manager lets go", is_free);
        self.connection.reparent_window(window, parent, area.left as i16, area.top as i16)?;
        let on_top = geometry(area).border_width(0).stack_mode(StackMode::ABOVE);
        self.connection.configure_window(window, &on_top)?;
        Ok(self.connection.map_window(window)?.check()?)
    }

    pub fn keep_place(&self) -> Result<()> {
        match self.placed {
            Some((window, WindowPlacement::Cover(_))) => self.take_focus(window)?,
            Some((window, WindowPlacement::Inside(parent))) => {
                self.set_area(window, self.area_of(parent)?.size().into())?;
            }
            _ => {}
        }
        Ok(self.connection.flush()?)
    }

    fn read_news(&self) -> Result<RefMut<'_, News>> {
        let mut news = self.news.borrow_mut();
        while let Some(event) = self.connection.poll_for_event()? {
            news.has_any = true;
            news.was_pressed |= input::is_press(&event);
            if let Some(drops) = &mut news.drops {
                drops.follow(self, &event)?;
            }
            match event {
                Event::Expose(part) => {
                    let area = news.exposed.entry(part.window).or_default();
                    *area = area.union(rect(part.x, part.y, part.width, part.height));
                }
                Event::PropertyNotify(change) if change.atom == self.atoms._NET_SUPPORTED => {
                    news.has_new_manager = true;
                }
                Event::VisibilityNotify(change) if change.state == Visibility::FULLY_OBSCURED => {
                    news.obscured.insert(change.window);
                }
                Event::VisibilityNotify(change) => _ = news.obscured.remove(&change.window),
                _ => {}
            }
        }
        Ok(news)
    }

    fn shows(&self, window: Window) -> Result<bool> {
        let is_obscured = self.news.borrow().obscured.contains(&window);
        Ok(!is_obscured && self.is_viewable(window)? && !self.is_dark())
    }

    pub fn is_seen(&self) -> Result<bool> {
        self.read_news()?;
        self.placed.as_ref().map_or(Ok(true), |&(window, _)| self.shows(window))
    }

    pub fn needs_attention(&self, lately: Duration) -> Result<bool> {
        let mut news = self.read_news()?;
        Ok(take(&mut news.has_any) || news.obscured.is_empty() && self.idle_time()? < lately)
    }
}

fn rect<T: Into<i64>>(x: T, y: T, width: u16, height: u16) -> Rect {
    Rect::new(Point::new(x.into(), y.into()), Size::new(width.into(), height.into()))
}

fn geometry(area: Rect) -> ConfigureWindowAux {
    ConfigureWindowAux::new()
        .x(area.left as i32)
        .y(area.top as i32)
        .width(area.size().width)
        .height(area.size().height)
}
