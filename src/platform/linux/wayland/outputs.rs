//! The compositor's monitors.

use anyhow::Result;
use wayland_client::globals::GlobalListContents;
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};

use super::{State, Wayland, on_event};
use crate::app::monitors::Monitor;
use crate::base::geometry::{Point, Rect, Size};
use crate::render::camera::Screen;

pub struct Output {
    /// The registry's number for the output.
    pub global: u32,
    pub object: WlOutput,
    name: String,
    /// The position on the desktop, in points.
    corner: Point,
    /// The size in points, if xdg-output reports it. Unlike `scale`, it gives a fractional scale.
    points: Option<Size>,
    mode: Size,
    is_turned: bool,
    scale: u32,
}

/// The pixels in a point. Wayland's scales are multiples of 1/120, so this rounds to one, since
/// `points` is itself rounded.
pub fn density(pixels: Size, points: Size) -> f64 {
    let steps = 120.0 * f64::from(pixels.width) / f64::from(points.width.max(1));
    (steps.round() / 120.0).clamp(0.25, 16.0)
}

impl Output {
    pub fn screen(&self) -> Screen {
        let Size { width, height } = self.mode;
        let pixels = if self.is_turned { Size::new(height, width) } else { self.mode };
        Screen { pixels, density: self.points.map_or(self.scale.into(), |it| density(pixels, it)) }
    }

    pub fn area(&self) -> Rect {
        let Size { width, height } = self.screen().pixels;
        let rounded = Size::new(width / self.scale, height / self.scale);
        Rect::new(self.corner, self.points.unwrap_or(rounded))
    }
}

impl Wayland {
    /// Binds the outputs that there are now, and reads their details. Events bring later ones.
    pub(super) fn find_outputs(&mut self) -> Result<()> {
        self.state.output_manager = self.bind(2).ok();
        for global in self.offered::<WlOutput>() {
            let registry = self.globals.registry();
            self.state.add_output(registry, global.name, global.version, &self.queue.handle());
        }
        self.queue.roundtrip(&mut self.state)?;
        Ok(())
    }

    /// The monitors, as of the last events that were handled.
    pub fn monitors(&self) -> Vec<Monitor> {
        let monitor = |it: &Output| Monitor {
            area: it.area(),
            density: it.screen().density,
            name: it.name.clone(),
            is_main: false,
        };
        self.state.outputs.iter().map(monitor).collect()
    }
}

impl State {
    fn add_output(
        &mut self,
        registry: &WlRegistry,
        global: u32,
        version: u32,
        handle: &QueueHandle<Self>,
    ) {
        // The event for an output may still be queued when `find_outputs` has already bound it.
        if self.output(global).is_some() {
            return;
        }
        let object = registry.bind(global, version.min(4), handle, global);
        if let Some(manager) = &self.output_manager {
            manager.get_xdg_output(&object, handle, global);
        }
        self.outputs.push(Output {
            global,
            object,
            name: format!("output {}", self.outputs.len() + 1),
            corner: Point::ORIGIN,
            points: None,
            mode: Size::default(),
            is_turned: false,
            scale: 1,
        });
    }

    fn output(&mut self, global: u32) -> Option<&mut Output> {
        self.outputs.iter_mut().find(|it| it.global == global)
    }
}

on_event!(WlRegistry, GlobalListContents, |state, registry, event, _, handle| match event {
    wl_registry::Event::Global { name, interface, version }
        if interface == WlOutput::interface().name =>
    {
        state.add_output(registry, name, version, handle);
    }
    wl_registry::Event::GlobalRemove { name } => state.outputs.retain(|it| it.global != name),
    _ => {}
});

delegate_noop!(State: ZxdgOutputManagerV1);

on_event!(WlOutput, u32, |state, _, event, &global, _| {
    let Some(output) = state.output(global) else { return };
    match event {
        wl_output::Event::Geometry { x, y, transform, .. } => {
            // Prefer xdg-output's position, since wlroots reports every output at the origin here.
            if output.points.is_none() {
                output.corner = Point::new(x.into(), y.into());
            }
            // The odd transforms are the quarter turns.
            output.is_turned = u32::from(transform) % 2 == 1;
        }
        wl_output::Event::Mode { flags: WEnum::Value(flags), width, height, .. }
            if flags.contains(wl_output::Mode::Current) =>
        {
            output.mode = Size::new(width.unsigned_abs(), height.unsigned_abs());
        }
        wl_output::Event::Scale { factor } => output.scale = factor.clamp(1, 16).unsigned_abs(),
        wl_output::Event::Name { name } => output.name = name,
        _ => {}
    }
});

on_event!(ZxdgOutputV1, u32, |state, _, event, &global, _| {
    let Some(output) = state.output(global) else { return };
    match event {
        zxdg_output_v1::Event::LogicalPosition { x, y } => {
            output.corner = Point::new(x.into(), y.into())
        }
        zxdg_output_v1::Event::LogicalSize { width, height } => {
            output.points = Some(Size::new(width.unsigned_abs(), height.unsigned_abs()));
        }
        zxdg_output_v1::Event::Name { name } => output.name = name,
        _ => {}
    }
});
