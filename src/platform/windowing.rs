//! What each system's `Desktop` does. The defaults are for a system that needs or has nothing.

use std::ffi::c_void;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::app::dismissal::Input;
use crate::app::monitors::{Abilities, Monitor, WindowPlacement};
use crate::base::geometry::Rect;
use crate::render::camera::Screen;
use crate::render::raster::Target;

/// Draws a picture, and adds the areas that have changed to the list.
pub type Draw<'a> = &'a mut dyn FnMut(&mut Target, &mut Vec<Rect>);

/// How the system can show `raster`'s pixels with no OpenGL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has them all"))]
pub enum SurfaceSupport {
    None,
    /// There may be a graphics card too.
    Possible,
    /// OpenGL would be done in software.
    NoCard,
    /// No OpenGL window could choose its monitor.
    Required,
}

#[derive(Clone, Copy, Debug)]
pub struct SurfaceState {
    pub screen: Screen,
    pub is_seen: bool,
}

/// The desktop as a whole.
pub trait Screens {
    /// The main one first.
    fn monitors(&self) -> Vec<Monitor>;

    fn abilities(&self) -> Abilities;

    /// What kind of display it is, for a bug report.
    fn description(&self) -> String;

    /// The window that a screensaver host wants filled, and where it lies.
    fn host_window(&self) -> Result<(u64, Rect)> {
        bail!("--root is for X11")
    }
}

/// The one window that miniquad opens.
pub trait GlWindow {
    fn is_wayland(&self) -> bool {
        false
    }

    /// The title to open it with.
    fn title(&self) -> String {
        super::TITLE.to_owned()
    }

    /// `view` is macOS's.
    fn place(&mut self, placement: &WindowPlacement, view: *mut c_void) -> Result<()>;

    /// Returns `false` where that is left to miniquad.
    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<bool>;

    /// Pixels to a point, where miniquad is not told.
    fn density(&self) -> Option<f64> {
        None
    }

    /// A file that was dropped on it, where miniquad does not see that.
    fn take_dropped(&self) -> Option<PathBuf> {
        None
    }

    fn begin_frame(&mut self) {}

    /// Has `save` run between two frames, if the system ends the process without another.
    fn on_termination(&mut self, _save: Box<dyn Fn()>) {}

    /// Has `may_quit` decide, between two frames, if the system asks before it ends the process.
    fn on_quit_request(&mut self, _may_quit: Box<dyn Fn() -> bool>) {}

    /// Undoes whatever has disturbed it.
    fn keep_place(&self) {}

    /// Whether it is on a monitor that is awake.
    fn is_seen(&mut self) -> bool;

    /// Whether it may have had news `lately`.
    fn needs_attention(&self, lately: Duration) -> bool;
}

/// Windows of our own that take `raster`'s pixels. They are numbered in the order of opening.
pub trait Surfaces {
    fn surface_support(&self) -> SurfaceSupport {
        SurfaceSupport::None
    }

    /// Call it before opening any that lie `Behind`. The error says why this desktop can have
    /// none, and the text why they may not show.
    fn become_wallpaper(&mut self) -> Result<Option<String>> {
        Ok(None)
    }

    /// Takes `Cover`, `Behind` and `Inside`. It is black until it is painted.
    fn open_surface(&mut self, placement: &WindowPlacement) -> Result<()>;

    /// Answers the system, and repairs what it has damaged.
    fn serve_surfaces(&mut self) -> Result<()>;

    /// Sleeps, but no longer than until there is something to serve.
    fn await_news(&mut self, longest: Duration);

    /// `None` once it is gone.
    fn surface_state(&mut self, surface: usize) -> Option<SurfaceState>;

    /// Whether a lock screen or other windows hide one that lies `Behind`. This may take a
    /// millisecond.
    fn is_hidden(&mut self, surface: usize) -> bool;

    /// Each `area` has a buffer of its own. Returns `false` if the system is still reading that.
    fn paint(&mut self, surface: usize, area: Rect, draw: Draw) -> Result<bool>;
}

/// A saver's coming and going.
pub trait SaverInput {
    /// Whether the screen is locked, so that no saver should start.
    fn is_locked(&self) -> bool;

    /// Call it before anything is planned or opened.
    fn become_saver(&mut self) -> Result<()> {
        Ok(())
    }

    /// The input since the last call, whichever program it went to.
    fn take_input(&mut self) -> Vec<Input>;

    /// The system's codes of the keys that are down, where a held key would repeat in the next window.
    fn held_keys(&self) -> Vec<u16>;

    /// Takes the picture off the screen at once. With `keeps_keys`, no other program gets any
    /// for as long as this lives.
    fn hide(&mut self, keeps_keys: bool);
}
