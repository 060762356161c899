//! Puts the wallpaper's window behind all others on X11, and detects when it is covered.

use anyhow::{Result, bail};
use x11rb::properties::{WmClass, WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, MapState, PropMode, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{X11, rect};
use crate::app::monitors::{self, WindowPlacement};
use crate::base::geometry::Rect;
use crate::base::text::printable;
use crate::platform::TITLE;

/// A window of this depth may be transparent.
const WITH_ALPHA: u8 = 32;

impl X11 {
    fn is_desktop(&self, window: Window) -> bool {
        self.lists(window, self.atoms._NET_WM_WINDOW_TYPE, self.atoms._NET_WM_WINDOW_TYPE_DESKTOP)
    }

    /// Checks for a program that shows the desktop's icons, since its window would be above ours.
    /// It is an error if that window is opaque, and a warning if it may be transparent.
    pub fn check_for_desktops(&self) -> Result<Option<String>> {
        let clients = self.property(self.root, self.atoms._NET_CLIENT_LIST);
        let mut clients = clients.as_chunks().0.iter().map(|&it| Window::from_ne_bytes(it));
        let Some(theirs) = clients.find(|&it| self.is_desktop(it) && !self.has_title(it, TITLE))
        else {
            return Ok(None);
        };
        let class = WmClass::get(&self.connection, theirs)?.reply().ok().flatten();
        let name = class.map_or("another program".into(), |it| {
            printable(&String::from_utf8_lossy(it.instance()))
        });
        if self.connection.get_geometry(theirs)?.reply()?.depth != WITH_ALPHA {
            bail!("{name} paints a background with its icons, which would hide it");
        }
        Ok(Some(format!("{name} shows the desktop's icons, and may paint over the wallpaper")))
    }

    /// Maps a window as the desktop's background. It bypasses the window manager unless the manager
    /// supports `_NET_WM_WINDOW_TYPE_DESKTOP`.
    pub(super) fn show_behind(&self, window: Window, area: Rect) -> Result<()> {
        const ALL_DESKTOPS: u32 = u32::MAX;
        let x = &self.connection;
        let atoms = &self.atoms;
        let set = |property, kind: AtomEnum, values: &[u32]| {
            x.change_property32(PropMode::REPLACE, window, property, kind, values).map(drop)
        };
        set(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[atoms._NET_WM_WINDOW_TYPE_DESKTOP])?;
        set(atoms._NET_WM_DESKTOP, AtomEnum::CARDINAL, &[ALL_DESKTOPS])?;
        // Claim to draw our own shadow, since GNOME's would fall on the next monitor.
        set(atoms._GTK_FRAME_EXTENTS, AtomEnum::CARDINAL, &[0; 4])?;
        let states = [
            atoms._NET_WM_STATE_BELOW,
            atoms._NET_WM_STATE_STICKY,
            atoms._NET_WM_STATE_SKIP_PAGER,
            atoms._NET_WM_STATE_SKIP_TASKBAR,
        ];
        set(atoms._NET_WM_STATE, AtomEnum::ATOM, &states)?;
        self.set_class(window, b"dusklife-wallpaper\0dusklife\0")?;
        // Listen for a new window manager before asking about this one, so that none is missed.
        let properties = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        x.change_window_attributes(self.root, &properties)?;
        WmHints { input: Some(false), ..WmHints::new() }.set(x, window)?;
        let position = (WmSizeHintsSpecification::UserSpecified, area.left as i32, area.top as i32);
        WmSizeHints { position: Some(position), ..WmSizeHints::new() }
            .set_normal_hints(x, window)?;
        if self.lists(self.root, atoms._NET_SUPPORTED, atoms._NET_WM_WINDOW_TYPE_DESKTOP) {
            self.set_managed(window, true)?;
        }
        self.lower(window)?;
        x.map_window(window)?;
        // Lower it again, since a manager puts a new desktop window over the one with the icons.
        self.await_viewable(window);
        self.lower(window)?;
        // Let clicks through to the root window. Openbox honours this only on a mapped window.
        self.let_input_through(window)
    }

    /// Whether a window manager has started or restarted since a wallpaper was shown. It may then
    /// stack its windows below ours, and forget that ours lets clicks through.
    pub fn has_new_manager(&self) -> bool {
        self.news.borrow().has_new_manager
    }

    /// Whether other windows cover a wallpaper surface. The server's visibility events are not
    /// enough: they stop under a compositor, and come only when every pixel is covered.
    pub fn is_covered(&self, surface: usize) -> Result<bool> {
        let x = &self.connection;
        let surface = &self.surfaces[surface];
        let WindowPlacement::Behind(area) = surface.placement else { return Ok(false) };
        let stack = self.children(self.root);
        let mut frame = surface.window;
        while !stack.contains(&frame) {
            frame = x.query_tree(frame)?.reply()?.parent;
        }
        let above = stack.rsplit(|&it| it == frame).next().unwrap_or_default();
        // Send all the requests before waiting for the first reply.
        let ask = |&window| Ok((window, x.get_window_attributes(window)?, x.get_geometry(window)?));
        let mut covers = Vec::new();
        for (window, about, place) in above.iter().map(ask).collect::<Result<Vec<_>>>()? {
            // The window may have been destroyed meanwhile.
            let (Ok(about), Ok(place)) = (about.reply(), place.reply()) else { continue };
            let is_opaque = || {
                place.depth != WITH_ALPHA
                    || !self.property(window, self.atoms._NET_WM_OPAQUE_REGION).is_empty()
            };
            if about.map_state == MapState::VIEWABLE
                && about.class == WindowClass::INPUT_OUTPUT
                && is_opaque()
            {
                covers.push(rect(place.x, place.y, place.width, place.height));
            }
        }
        Ok(monitors::is_covered(area, &covers))
    }
}
