//! A window behind all others, and what hides it.

use anyhow::{Result, bail};
use x11rb::properties::{WmClass, WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClipOrdering, ConfigureWindowAux, ConnectionExt, MapState,
    PropMode, StackMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{X11, wait_for};
use crate::app::monitors::{self, WindowPlacement};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::text::printable;
use crate::platform::TITLE;

/// A window of this depth may be transparent.
const WITH_ALPHA: u8 = 32;

impl X11 {
    fn is_desktop(&self, window: Window) -> bool {
        self.lists(window, self.atoms._NET_WM_WINDOW_TYPE, self.atoms._NET_WM_WINDOW_TYPE_DESKTOP)
    }

    /// A program that shows icons on the desktop may paint a background with them.
    pub fn check_for_desktops(&self) -> Result<Option<String>> {
        let clients = self.property(self.root, self.atoms._NET_CLIENT_LIST);
        let mut clients = clients.as_chunks().0.iter().map(|&it| Window::from_ne_bytes(it));
        let is_ours = |window| self.property(window, self.atoms._NET_WM_NAME) == TITLE.as_bytes();
        let Some(theirs) = clients.find(|&it| self.is_desktop(it) && !is_ours(it)) else {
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

    /// It is left to the window manager only if that knows what a desktop is.
    pub(super) fn show_behind(&self, window: Window, area: Rect) -> Result<()> {
        const ALL_DESKTOPS: u32 = u32::MAX;
        let x = &self.connection;
        let atoms = &self.atoms;
        let set = |property, kind: AtomEnum, values: &[u32]| {
            x.change_property32(PropMode::REPLACE, window, property, kind, values).map(drop)
        };
        set(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[atoms._NET_WM_WINDOW_TYPE_DESKTOP])?;
        set(atoms._NET_WM_DESKTOP, AtomEnum::CARDINAL, &[ALL_DESKTOPS])?;
        let states = [
            atoms._NET_WM_STATE_BELOW,
            atoms._NET_WM_STATE_STICKY,
            atoms._NET_WM_STATE_SKIP_PAGER,
            atoms._NET_WM_STATE_SKIP_TASKBAR,
        ];
        set(atoms._NET_WM_STATE, AtomEnum::ATOM, &states)?;
        let class = b"dusklife-wallpaper\0dusklife\0";
        x.change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, class)?;
        WmHints { input: Some(false), ..WmHints::new() }.set(x, window)?;
        let position = (WmSizeHintsSpecification::UserSpecified, area.left as i32, area.top as i32);
        WmSizeHints { position: Some(position), ..WmSizeHints::new() }
            .set_normal_hints(x, window)?;
        if self.lists(self.root, atoms._NET_SUPPORTED, atoms._NET_WM_WINDOW_TYPE_DESKTOP) {
            let managed = ChangeWindowAttributesAux::new().override_redirect(0);
            x.change_window_attributes(window, &managed)?;
        }
        let lower =
            || x.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::BELOW));
        lower()?;
        x.map_window(window)?;
        // A manager puts a new desktop window over the one that has the icons.
        let _ = wait_for("the window shows", || Ok(self.is_viewable(window)?.then_some(())));
        lower()?;
        // Clicks go to the root window, and so to its menu. Openbox heeds this only once it shows.
        Ok(x.shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, window, 0, 0, &[])?
            .check()?)
    }

    /// The server tells that only where there is no compositor, and only of the very last pixel.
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
        // All questions go out before the first answer is awaited.
        let ask = |&window| Ok((window, x.get_window_attributes(window)?, x.get_geometry(window)?));
        let mut covers = Vec::new();
        for (window, about, place) in above.iter().map(ask).collect::<Result<Vec<_>>>()? {
            // It may have gone since.
            let (Ok(about), Ok(place)) = (about.reply(), place.reply()) else { continue };
            let is_opaque = || {
                place.depth != WITH_ALPHA
                    || !self.property(window, self.atoms._NET_WM_OPAQUE_REGION).is_empty()
            };
            if about.map_state == MapState::VIEWABLE
                && about.class == WindowClass::INPUT_OUTPUT
                && is_opaque()
            {
                let size = Size::new(place.width.into(), place.height.into());
                covers.push(Rect::new(Point::new(place.x.into(), place.y.into()), size));
            }
        }
        Ok(monitors::is_covered(area, &covers))
    }
}
