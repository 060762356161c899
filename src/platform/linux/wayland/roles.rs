//! Puts a Wayland surface on a monitor: as a layer where the compositor has layer-shell, and
//! otherwise as a fullscreen xdg-shell window.

use anyhow::Result;
use wayland_client::delegate_noop;
use wayland_client::protocol::wl_output::WlOutput;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_protocols::xdg::shell::client::xdg_surface::{self, XdgSurface};
use wayland_protocols::xdg::shell::client::xdg_toplevel::{self, XdgToplevel};
use wayland_protocols::xdg::shell::client::xdg_wm_base::{self, XdgWmBase};
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::{
    Layer, ZwlrLayerShellV1,
};
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_surface_v1::{
    self, Anchor, KeyboardInteractivity, ZwlrLayerSurfaceV1,
};

use super::{State, Wayland, on_event};
use crate::base::geometry::Size;
use crate::platform::TITLE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Saver,
    Wallpaper,
    /// A wallpaper over another program's. The order within a layer is not ours to choose, so it
    /// goes in the layer above, and leaves out the room of the bars that share that layer.
    UpperWallpaper,
    /// One transparent pixel on top, since only a visible surface can keep the screen awake.
    Inhibitor,
}

pub enum Role {
    Layer(ZwlrLayerSurfaceV1),
    Window(XdgSurface, XdgToplevel),
}

impl Role {
    pub fn destroy(&self) {
        match self {
            Self::Layer(layer) => layer.destroy(),
            Self::Window(surface, toplevel) => {
                toplevel.destroy();
                surface.destroy();
            }
        }
    }
}

impl Wayland {
    pub fn has_layers(&self) -> bool {
        self.offers::<ZwlrLayerShellV1>()
    }

    pub(super) fn has_shell(&self) -> bool {
        self.has_layers() || self.offers::<XdgWmBase>()
    }

    /// Gives a role to the surface that will have this index.
    pub(super) fn give_role(
        &self,
        surface: &WlSurface,
        index: usize,
        output: &WlOutput,
        level: Level,
    ) -> Result<Role> {
        let handle = self.queue.handle();
        if !self.has_layers() && level != Level::Inhibitor {
            let window = self.bind::<XdgWmBase>(1)?.get_xdg_surface(surface, &handle, index);
            let toplevel = window.get_toplevel(&handle, index);
            toplevel.set_title(TITLE.into());
            // The desktop takes the window's name and icon from the menu entry with this name.
            toplevel.set_app_id(TITLE.into());
            toplevel.set_fullscreen(Some(output));
            return Ok(Role::Window(window, toplevel));
        }
        let layer = match level {
            Level::Wallpaper => Layer::Background,
            Level::UpperWallpaper => Layer::Bottom,
            Level::Saver | Level::Inhibitor => Layer::Overlay,
        };
        let shell = self.bind::<ZwlrLayerShellV1>(1)?;
        let role =
            shell.get_layer_surface(surface, Some(output), layer, TITLE.into(), &handle, index);
        if level == Level::Inhibitor {
            role.set_size(1, 1);
            role.set_anchor(Anchor::Top | Anchor::Left);
        } else {
            role.set_anchor(Anchor::all());
        }
        if level != Level::UpperWallpaper {
            // Reach under or over the desktop's bars too.
            role.set_exclusive_zone(-1);
        }
        if level == Level::Saver {
            role.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
        }
        Ok(Role::Layer(role))
    }
}

delegate_noop!(State: ZwlrLayerShellV1);

on_event!(ZwlrLayerSurfaceV1, usize, |state, role, event, &index, _| {
    let Some(surface) = state.surfaces.get_mut(index) else { return };
    match event {
        zwlr_layer_surface_v1::Event::Configure { serial, width, height } => {
            role.ack_configure(serial);
            surface.resize(Size::new(width, height));
            surface.is_configured = true;
        }
        zwlr_layer_surface_v1::Event::Closed => surface.is_closed = true,
        _ => {}
    }
});

on_event!(XdgWmBase, (), |_, shell, event, (), _| {
    if let xdg_wm_base::Event::Ping { serial } = event {
        shell.pong(serial);
    }
});

on_event!(XdgSurface, usize, |state, role, event, &index, _| {
    if let (xdg_surface::Event::Configure { serial }, Some(surface)) =
        (event, state.surfaces.get_mut(index))
    {
        role.ack_configure(serial);
        surface.is_configured = true;
    }
});

on_event!(XdgToplevel, usize, |state, _, event, &index, _| {
    let Some(surface) = state.surfaces.get_mut(index) else { return };
    match event {
        xdg_toplevel::Event::Configure { width, height, .. } => {
            surface.resize(Size::new(width.unsigned_abs(), height.unsigned_abs()));
        }
        xdg_toplevel::Event::Close => surface.is_closed = true,
        _ => {}
    }
});
