//! Wayland layer-shell surfaces, which lie above or below all windows on a monitor.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wayland_client::delegate_noop;
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_callback::WlCallback;
use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_region::WlRegion;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_shm_pool::WlShmPool;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use wayland_protocols::wp::viewporter::client::wp_viewport::WpViewport;
use wayland_protocols::wp::viewporter::client::wp_viewporter::WpViewporter;
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_shell_v1::{self, ZwlrLayerShellV1};
use wayland_protocols_wlr::layer_shell::v1::client::zwlr_layer_surface_v1::{
    self, Anchor, KeyboardInteractivity, ZwlrLayerSurfaceV1,
};

use super::{State, Wayland, on_event};
use crate::base::geometry::{Rect, Size};
use crate::platform::system::memory::SharedPixels;
use crate::platform::{Draw, SurfaceState, TITLE, sides};

/// A surface counts as hidden if its frame callback takes this long. Compositors send none for a
/// surface that they do not show.
const UNSEEN_AFTER: Duration = Duration::from_secs(1);
/// The compositor may hold one buffer while we draw in the other.
const BUFFERS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Saver,
    Wallpaper,
    /// One transparent pixel on top, since only a visible surface can keep the screen awake.
    Inhibitor,
}

pub struct Layer {
    level: Level,
    output: usize,
    surface: WlSurface,
    viewport: WpViewport,
    role: ZwlrLayerSurfaceV1,
    memory: WlShm,
    is_closed: bool,
    /// The time of the frame callback request that the compositor has not answered yet.
    waiting_since: Option<Instant>,
    buffers: Vec<Buffer>,
    /// The areas that changed in the last frame, and so are out of date in the other buffer.
    last_damage: Vec<Rect>,
}

struct Buffer {
    object: WlBuffer,
    pixels: SharedPixels,
    is_held: bool,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.object.destroy();
    }
}

impl Wayland {
    pub fn has_layers(&self) -> bool {
        !self.offered::<ZwlrLayerShellV1>().is_empty() && !self.offered::<WpViewporter>().is_empty()
    }

    /// Keeps the screen awake until this connection closes.
    pub fn inhibit_idle(&mut self) -> Result<()> {
        let manager = self.bind::<ZwpIdleInhibitManagerV1>(1)?;
        self.open_layer(None, Level::Inhibitor)?;
        manager.create_inhibitor(&self.state.layers[0].surface, &self.queue.handle(), ());
        Ok(self.queue.roundtrip(&mut self.state).map(drop)?)
    }

    /// Opens a layer on the output that has this area, or on the first output if `area` is `None`.
    pub fn open_layer(&mut self, area: Option<Rect>, level: Level) -> Result<()> {
        let handle = self.queue.handle();
        let index = self.state.layers.len();
        if index == 0 {
            self.find_outputs()?;
        }
        if index == 0 && level == Level::Saver {
            self.listen_to_seats();
        }
        let outputs = &self.state.outputs;
        let output = outputs.iter().position(|it| area.is_none_or(|area| it.area() == area));
        let output = output.context("the monitor has gone")?;
        let compositor = self.bind::<WlCompositor>(4)?;
        let surface = compositor.create_surface(&handle, ());
        let viewport = self.bind::<WpViewporter>(1)?.get_viewport(&surface, &handle, ());
        let layer = match level {
            Level::Wallpaper => zwlr_layer_shell_v1::Layer::Background,
            Level::Saver | Level::Inhibitor => zwlr_layer_shell_v1::Layer::Overlay,
        };
        let shell = self.bind::<ZwlrLayerShellV1>(1)?;
        let monitor = Some(&outputs[output].object);
        let role = shell.get_layer_surface(&surface, monitor, layer, TITLE.into(), &handle, index);
        if level == Level::Inhibitor {
            role.set_size(1, 1);
            role.set_anchor(Anchor::Top | Anchor::Left);
        } else {
            role.set_anchor(Anchor::all());
        }
        // Cover the desktop's panels too.
        role.set_exclusive_zone(-1);
        if level == Level::Saver {
            role.set_keyboard_interactivity(KeyboardInteractivity::Exclusive);
        } else {
            surface.set_input_region(Some(&compositor.create_region(&handle, ())));
        }
        surface.commit();
        let memory = self.bind(1)?;
        self.state.layers.push(Layer {
            level,
            output,
            surface,
            viewport,
            role,
            memory,
            is_closed: false,
            waiting_since: None,
            buffers: Vec::new(),
            last_damage: Vec::new(),
        });
        self.queue.roundtrip(&mut self.state)?;
        // A surface shows, and gets input, only once it has pixels.
        self.paint(index, Size::new(1, 1), &mut |_, damage| damage.push(Size::new(1, 1).into()))
            .map(drop)
    }

    pub fn layer_state(&self, index: usize) -> Option<SurfaceState> {
        let layer = self.state.layers.get(index).filter(|it| !it.is_closed)?;
        let is_seen = layer.waiting_since.is_none_or(|it| it.elapsed() < UNSEEN_AFTER);
        Some(SurfaceState { screen: self.state.outputs[layer.output].screen(), is_seen })
    }

    pub fn paint(&mut self, index: usize, size: Size, draw: Draw) -> Result<bool> {
        let handle = self.queue.handle();
        let layer = &mut self.state.layers[index];
        layer.buffers.retain(|it| it.is_held || it.pixels.size == size);
        if layer.buffers.iter().all(|it| it.is_held) && layer.buffers.len() < BUFFERS {
            let pixels = SharedPixels::new(size)?;
            let [_, _, width, height] = sides(size.into());
            let pool =
                layer.memory.create_pool(pixels.descriptor(), 4 * width * height, &handle, ());
            let format =
                if layer.level == Level::Inhibitor { Format::Argb8888 } else { Format::Xrgb8888 };
            let object = pool.create_buffer(0, width, height, 4 * width, format, &handle, index);
            pool.destroy();
            layer.buffers.push(Buffer { object, pixels, is_held: false });
        }
        let Some(buffer) = layer.buffers.iter_mut().find(|it| !it.is_held && !layer.is_closed)
        else {
            return Ok(false);
        };
        let mut damage = Vec::new();
        buffer.pixels.draw(draw, &mut damage);
        buffer.is_held = true;
        layer.surface.attach(Some(&buffer.object), 0, 0);
        for part in damage.iter().chain(&layer.last_damage) {
            let [x, y, width, height] = sides(*part);
            layer.surface.damage_buffer(x, y, width, height);
        }
        layer.last_damage = damage;
        if layer.waiting_since.is_none() {
            layer.surface.frame(&handle, index);
            layer.waiting_since = Some(Instant::now());
        }
        layer.surface.commit();
        self.queue.flush()?;
        Ok(true)
    }

    pub fn close_layers(&mut self) {
        for layer in &self.state.layers {
            layer.role.destroy();
        }
        let _ = self.queue.flush();
    }
}

delegate_noop!(State: WlCompositor);
delegate_noop!(State: WlRegion);
delegate_noop!(State: WlShmPool);
delegate_noop!(State: ZwpIdleInhibitManagerV1);
delegate_noop!(State: ZwpIdleInhibitorV1);
delegate_noop!(State: WpViewport);
delegate_noop!(State: WpViewporter);
delegate_noop!(State: ZwlrLayerShellV1);
delegate_noop!(State: ignore WlShm);
delegate_noop!(State: ignore WlSurface);

on_event!(WlCallback, usize, |state, _, _, &index, _| state.layers[index].waiting_since = None);

on_event!(WlBuffer, usize, |state, object, _, &index, _| {
    if let Some(buffer) = state.layers[index].buffers.iter_mut().find(|it| it.object == *object) {
        buffer.is_held = false;
    }
});

on_event!(ZwlrLayerSurfaceV1, usize, |state, role, event, &index, _| {
    let layer = &mut state.layers[index];
    match event {
        zwlr_layer_surface_v1::Event::Configure { serial, width, height } => {
            role.ack_configure(serial);
            // Scale the buffer, which is in physical pixels, to the surface's logical size.
            layer.viewport.set_destination(width.max(1) as i32, height.max(1) as i32);
        }
        zwlr_layer_surface_v1::Event::Closed => layer.is_closed = true,
        _ => {}
    }
});
