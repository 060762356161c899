//! Wayland surfaces that show software-rendered pixels, each on one monitor.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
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

use super::outputs::density;
use super::roles::{Level, Role};
use super::{State, Wayland, on_event};
use crate::base::geometry::{Rect, Size};
use crate::platform::system::memory::SharedPixels;
use crate::platform::{Draw, SurfaceState, sides};
use crate::render::camera::Screen;

/// A surface counts as hidden if its frame callback takes this long. Compositors send none for a
/// surface that they do not show.
const UNSEEN_AFTER: Duration = Duration::from_secs(1);
/// How long a compositor may take to give a new surface its size.
const CONFIGURING: Duration = Duration::from_secs(10);
/// The compositor may hold one buffer while we draw in the other.
const BUFFERS: usize = 2;

pub struct Surface {
    level: Level,
    /// The registry's number for the surface's output.
    output: u32,
    object: WlSurface,
    viewport: WpViewport,
    role: Role,
    memory: WlShm,
    /// The size that the compositor has given the surface, in points.
    points: Size,
    pub is_configured: bool,
    pub is_closed: bool,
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

impl Drop for Surface {
    fn drop(&mut self) {
        self.role.destroy();
        self.viewport.destroy();
        self.object.destroy();
    }
}

impl Surface {
    /// Scales the buffers, which are in physical pixels, to a size in points. An empty size means
    /// that the compositor leaves the size as it is.
    pub fn resize(&mut self, points: Size) {
        if points.area() > 0 {
            self.points = points;
        }
        self.viewport.set_destination(self.points.width as i32, self.points.height as i32);
    }

    /// The pixels that the surface takes up on its output, and their density.
    fn screen_on(&self, output: Screen) -> Screen {
        match (&self.role, self.level) {
            // GNOME may report an output's size in pixels, so only a window's size gives the scale.
            (Role::Window(..), _) => {
                Screen { density: density(output.pixels, self.points), ..output }
            }
            (_, Level::UpperWallpaper) => {
                let scaled = |points: u32| (f64::from(points) * output.density).round() as u32;
                let pixels = Size::new(scaled(self.points.width), scaled(self.points.height));
                Screen { pixels, ..output }
            }
            _ => output,
        }
    }
}

impl Wayland {
    pub fn has_surfaces(&self) -> bool {
        self.has_shell() && self.offers::<WpViewporter>()
    }

    /// Keeps the screen awake until this is dropped.
    pub fn inhibit_idle(&mut self) -> Result<()> {
        let manager = self.bind::<ZwpIdleInhibitManagerV1>(1)?;
        self.open_surface(None, Level::Inhibitor)?;
        manager.create_inhibitor(&self.state.surfaces[0].object, &self.queue.handle(), ());
        Ok(self.queue.roundtrip(&mut self.state).map(drop)?)
    }

    /// Opens a surface on the output that has this area, or on the first if `area` is `None`.
    /// Returns its index.
    pub fn open_surface(&mut self, area: Option<Rect>, level: Level) -> Result<usize> {
        let handle = self.queue.handle();
        let index = self.state.surfaces.len();
        if index == 0 && level == Level::Saver {
            self.listen_to_seats();
        }
        let output = self.state.outputs.iter().find(|it| area.is_none_or(|area| it.area() == area));
        let output = output.context("the monitor has gone")?;
        let compositor = self.bind::<WlCompositor>(4)?;
        let object = compositor.create_surface(&handle, ());
        let viewport = self.bind::<WpViewporter>(1)?.get_viewport(&object, &handle, ());
        let role = self.give_role(&object, index, &output.object, level)?;
        if level != Level::Saver {
            object.set_input_region(Some(&compositor.create_region(&handle, ())));
        }
        object.commit();
        let surface = Surface {
            level,
            output: output.global,
            object,
            viewport,
            role,
            memory: self.bind(1)?,
            points: output.area().size().covering(Size::new(1, 1)),
            is_configured: false,
            is_closed: false,
            waiting_since: None,
            buffers: Vec::new(),
            last_damage: Vec::new(),
        };
        self.state.surfaces.push(surface);
        self.await_configure(index)?;
        // A surface shows, and gets input, only once it has pixels.
        self.paint(index, Size::new(1, 1), &mut |_, damage| damage.push(Size::new(1, 1).into()))?;
        Ok(index)
    }

    fn await_configure(&mut self, index: usize) -> Result<()> {
        let start = Instant::now();
        loop {
            self.queue.roundtrip(&mut self.state)?;
            let surface = &self.state.surfaces[index];
            if surface.is_configured || surface.is_closed {
                return Ok(());
            }
            ensure!(start.elapsed() < CONFIGURING, "the compositor gives the surface no size");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn surface_state(&self, index: usize) -> Option<SurfaceState> {
        let surface = self.state.surfaces.get(index).filter(|it| !it.is_closed)?;
        let output = self.state.outputs.iter().find(|it| it.global == surface.output)?;
        let is_seen = surface.waiting_since.is_none_or(|it| it.elapsed() < UNSEEN_AFTER);
        Some(SurfaceState { screen: surface.screen_on(output.screen()), is_seen })
    }

    pub fn paint(&mut self, index: usize, size: Size, draw: Draw) -> Result<bool> {
        let handle = self.queue.handle();
        let surface = &mut self.state.surfaces[index];
        surface.buffers.retain(|it| it.is_held || it.pixels.size == size);
        let fitting = surface.buffers.iter().filter(|it| it.pixels.size == size).count();
        if surface.buffers.iter().all(|it| it.is_held) && fitting < BUFFERS {
            let pixels = SharedPixels::new(size)?;
            let [_, _, width, height] = sides(size.into());
            let pool =
                surface.memory.create_pool(pixels.descriptor(), 4 * width * height, &handle, ());
            let format =
                if surface.level == Level::Inhibitor { Format::Argb8888 } else { Format::Xrgb8888 };
            let object = pool.create_buffer(0, width, height, 4 * width, format, &handle, index);
            pool.destroy();
            surface.buffers.push(Buffer { object, pixels, is_held: false });
        }
        let Some(buffer) = surface.buffers.iter_mut().find(|it| !it.is_held && !surface.is_closed)
        else {
            return Ok(false);
        };
        let mut damage = Vec::new();
        buffer.pixels.draw(draw, &mut damage);
        buffer.is_held = true;
        surface.object.attach(Some(&buffer.object), 0, 0);
        for part in damage.iter().chain(&surface.last_damage) {
            let [x, y, width, height] = sides(*part);
            surface.object.damage_buffer(x, y, width, height);
        }
        surface.last_damage = damage;
        if surface.waiting_since.is_none() {
            surface.object.frame(&handle, index);
            surface.waiting_since = Some(Instant::now());
        }
        surface.object.commit();
        self.queue.flush()?;
        Ok(true)
    }

    pub fn close_surfaces(&mut self) {
        self.state.surfaces.clear();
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
delegate_noop!(State: ignore WlShm);
delegate_noop!(State: ignore WlSurface);

on_event!(WlCallback, usize, |state, _, _, &index, _| {
    if let Some(surface) = state.surfaces.get_mut(index) {
        surface.waiting_since = None;
    }
});

on_event!(WlBuffer, usize, |state, object, _, &index, _| {
    let Some(surface) = state.surfaces.get_mut(index) else { return };
    if let Some(buffer) = surface.buffers.iter_mut().find(|it| it.object == *object) {
        buffer.is_held = false;
    }
});
