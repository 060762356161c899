//! Routes the saver's and the wallpaper's surfaces, and the saver's input, to Wayland or to X11.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, poll};

use super::bus::Buses;
use super::gnome::GnomeSaver;
use super::processes::Search;
use super::wayland::{Level, Wayland};
use super::x11::X11;
use super::{Desktop, NEEDS_X11, lender};
use crate::app::dismissal::Input;
use crate::app::monitors::WindowPlacement;
use crate::base::geometry::Rect;
use crate::platform::{
    Draw, Environment, Lender, SaverInput, Screens, SurfaceState, SurfaceSupport, Surfaces,
};

/// How often a wallpaper asks D-Bus whether the screen is locked, which takes a dozen calls.
const LOCK_CHECK: Duration = Duration::from_secs(5);
/// The programs that draw a wallpaper with layer-shell.
const WALLPAPER_PROGRAMS: &[&str] =
    &["swaybg", "hyprpaper", "wpaperd", "wbg", "mpvpaper", "swww-daemon", "awww-daemon"];

/// Tracks the things that can hide a wallpaper: a lock screen, GNOME's Overview, and other
/// wallpaper programs.
pub struct Rivals {
    buses: Buses,
    is_locked: bool,
    lock_checked_at: Option<Instant>,
    /// The search for other wallpaper programs, if ours is a layer of the user's compositor.
    programs: Option<Search>,
    /// The other wallpaper program that was running when ours opened.
    other_program: Option<&'static str>,
}

impl Rivals {
    fn new(shares_a_layer: bool) -> Self {
        let mut rivals = Self {
            buses: Buses::connect(),
            is_locked: false,
            lock_checked_at: None,
            programs: shares_a_layer.then(|| Search::new(WALLPAPER_PROGRAMS)),
            other_program: None,
        };
        rivals.other_program = rivals.running_program();
        rivals
    }

    fn running_program(&mut self) -> Option<&'static str> {
        Some(self.programs.as_mut()?.found().first()?.name)
    }

    /// Whether a lock screen or GNOME's Overview has taken the place of the whole desktop.
    fn hide_desktop(&mut self) -> bool {
        if self.lock_checked_at.is_none_or(|it| it.elapsed() >= LOCK_CHECK) || self.is_locked {
            self.is_locked = self.buses.is_locked();
            self.lock_checked_at = Some(Instant::now());
        }
        self.is_locked
            || Environment::current() == Environment::Gnome && self.buses.gnome_overview_is_open()
    }
}

impl Desktop {
    /// The connection to the compositor, if surfaces are opened through it.
    fn wayland_in_use(&mut self) -> Option<&mut Wayland> {
        if self.uses_wayland { self.wayland.as_mut() } else { None }
    }

    fn x11_mut(&mut self) -> Result<&mut X11> {
        self.x11.as_mut().context(NEEDS_X11)
    }

    fn open_saver(&mut self, area: Rect) -> Result<()> {
        let monitors = self.monitors();
        let wayland = self.wayland.as_mut().context("there is no compositor")?;
        if let Some(gnome) = &self.gnome {
            gnome.prepare();
        }
        let surface = wayland.open_surface(Some(area), Level::Saver)?;
        if let Some(gnome) = &mut self.gnome {
            let monitor = monitors.iter().find(|it| it.area == area);
            let name = monitor.map_or("", |it| &it.name);
            let state = wayland.surface_state(surface).context("the monitor has gone")?;
            gnome.open_overlay(name, state.screen, &monitors);
        }
        Ok(())
    }
}

impl Surfaces for Desktop {
    fn surface_support(&self) -> SurfaceSupport {
        match &self.x11 {
            _ if self.uses_wayland => SurfaceSupport::Required,
            Some(x11) => x11.surface_support(),
            None => SurfaceSupport::None,
        }
    }

    fn become_wallpaper(&mut self) -> Result<Option<String>> {
        let environment = Environment::current();
        if environment == Environment::Plasma && lender().is_none() {
            bail!("Plasma paints its own background; `dusklife install --wallpaper` puts it there");
        }
        let shares_a_layer = lender().is_none() && self.has_layers();
        let rivals = self.rivals.insert(Rivals::new(shares_a_layer));
        if shares_a_layer || self.uses_wayland {
            self.uses_wayland = true;
            self.x11 = None;
            return Ok(rivals.other_program.map(|name| {
                format!(
                    "{name} draws a background too, so the wallpaper lies over that, and over any \
                     desktop widgets; without {name} it also reaches behind the bars"
                )
            }));
        }
        match &self.x11 {
            Some(x11) if !x11.is_xwayland || environment == Environment::Gnome => {
                x11.check_for_desktops()
            }
            None if environment == Environment::Gnome => bail!("GNOME needs XWayland for it"),
            _ => bail!("this Wayland compositor has no background layer"),
        }
    }

    fn open_surface(&mut self, placement: &WindowPlacement) -> Result<()> {
        let is_upper = self.rivals.as_ref().is_some_and(|it| it.other_program.is_some());
        let level = if is_upper { Level::UpperWallpaper } else { Level::Wallpaper };
        match (self.wayland_in_use(), placement) {
            (Some(_), &WindowPlacement::Cover(area)) => self.open_saver(area),
            (Some(wayland), &WindowPlacement::Behind(area)) => {
                wayland.open_surface(Some(area), level).map(drop)
            }
            _ => self.x11_mut()?.open_surface(placement),
        }
    }

    fn serve_surfaces(&mut self) -> Result<()> {
        self.gnome.as_ref().map_or(Ok(()), GnomeSaver::serve)?;
        match self.wayland_in_use() {
            Some(wayland) => wayland.exchange(),
            None => self.x11_mut()?.serve_surfaces(),
        }
    }

    fn await_news(&mut self, longest: Duration) {
        let socket = match (&self.wayland, &self.x11) {
            (Some(wayland), _) if self.uses_wayland => wayland.socket(),
            (_, Some(x11)) if !x11.has_exposures() => x11.socket(),
            _ => return,
        };
        let mut watched = [PollFd::from_borrowed_fd(socket, PollFlags::IN)];
        // A signal interrupts the wait, so that the caller can stop at once.
        let _ = poll(&mut watched, longest.try_into().ok().as_ref());
    }

    fn is_hidden(&mut self, surface: usize) -> bool {
        self.rivals.as_mut().is_some_and(Rivals::hide_desktop)
            || self.x11.as_ref().is_some_and(|it| it.is_covered(surface).unwrap_or(false))
    }

    fn has_lost_place(&mut self) -> bool {
        self.rivals.as_mut().is_some_and(|it| it.running_program() != it.other_program)
            || self.x11.as_ref().is_some_and(X11::has_new_manager)
    }

    fn surface_state(&mut self, surface: usize) -> Option<SurfaceState> {
        let overlay = self.gnome.as_ref().and_then(|it| it.overlay_screen(surface));
        let Some(wayland) = self.wayland_in_use() else {
            return self.x11.as_mut()?.surface_state(surface).ok();
        };
        let state = wayland.surface_state(surface)?;
        // The compositor sends no frame callbacks for a window that its overlay covers.
        Some(overlay.map_or(state, |screen| SurfaceState { screen, is_seen: true }))
    }

    fn paint(&mut self, surface: usize, area: Rect, draw: Draw) -> Result<bool> {
        if let Some((x11, overlay)) = self.gnome.as_mut().and_then(|it| it.overlay(surface)) {
            return x11.paint(overlay, area, draw).map(|()| true);
        }
        match self.wayland_in_use() {
            Some(wayland) => wayland.paint(surface, area.size(), draw),
            None => self.x11_mut()?.paint(surface, area, draw).map(|()| true),
        }
    }
}

impl SaverInput for Desktop {
    /// Always false on a locker's display, where we are behind the lock on purpose.
    fn is_locked(&self) -> bool {
        let is_x11_locked = self.x11.as_ref().is_some_and(|x11| x11.is_locked().unwrap_or(false));
        lender() != Some(Lender::Locker) && (is_x11_locked || Buses::connect().is_locked())
    }

    fn become_saver(&mut self) -> Result<()> {
        if self.wayland.is_none() {
            return self.x11.as_mut().map_or(Ok(()), X11::listen_for_input);
        }
        self.uses_wayland = true;
        let x11 = self.x11.take();
        if !self.has_layers() {
            self.gnome = GnomeSaver::new(x11);
        }
        Ok(())
    }

    fn take_input(&mut self) -> Vec<Input> {
        let Some(wayland) = self.wayland_in_use() else {
            return self.x11.as_ref().and_then(|x11| x11.take_input().ok()).unwrap_or_default();
        };
        let mut input = wayland.take_input();
        let gets_all_input = wayland.has_keyboard_and_pointer();
        match &mut self.gnome {
            Some(gnome) if gets_all_input => gnome.forget_input(),
            Some(gnome) => input.extend(gnome.take_input()),
            None => {}
        }
        input
    }

    /// Empty on Wayland, where a held key does not repeat in the window that gets the focus next.
    fn held_keys(&self) -> Vec<u16> {
        let x11 = self.x11.as_ref().filter(|it| !it.is_xwayland);
        x11.and_then(|it| it.held_keys().ok()).unwrap_or_default()
    }

    fn hide(&mut self, keeps_keys: bool) {
        if let Some(gnome) = &self.gnome {
            gnome.hide();
        }
        if let Some(wayland) = self.wayland_in_use() {
            wayland.close_surfaces();
        } else if let Some(x11) = &self.x11 {
            let _ = x11.hide(keeps_keys);
        }
    }
}
