//! The compositor's monitors.

use anyhow::Result;
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::{WEnum, delegate_noop};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};

use super::{State, Wayland, on_event};
use crate::app::monitors::Monitor;
use crate::base::geometry::{Point, Rect, Size};
use crate::render::camera::Screen;

pub struct Output {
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

impl Output {
    pub fn screen(&self) -> Screen {
        let Size { width, height } = self.mode;
        let pixels = if self.is_turned { Size::new(height, width) } else { self.mode };
        // Wayland scales are multiples of 1/120. Round to one, since `points` is itself rounded.
        let exact = |points: Size| {
            (120.0 * f64::from(pixels.width) / f64::from(points.width.max(1))).round() / 120.0
        };
        Screen { pixels, density: self.points.map_or(self.scale.into(), exact).clamp(0.25, 16.0) }
    }

    pub fn area(&self) -> Rect {
        let Size { width, height } = self.screen().pixels;
        let rounded = Size::new(width / self.scale, height / self.scale);
        Rect::new(self.corner, self.points.unwrap_or(rounded))
    }
}

impl Wayland {
    /// Binds every output and reads its details. Call this only once on a connection.
    pub(super) fn find_outputs(&mut self) -> Result<()> {
        let handle = self.queue.handle();
        let manager = self.bind::<ZxdgOutputManagerV1>(2).ok();
        for (index, global) in self.offered::<WlOutput>().iter().enumerate() {
            let object =
                self.globals.registry().bind(global.name, global.version.min(4), &handle, index);
            if let Some(manager) = &manager {
                manager.get_xdg_output(&object, &handle, index);
            }
            self.state.outputs.push(Output {
                object,
                name: format!("output {}", index + 1),
                corner: Point::ORIGIN,
                points: None,
                mode: Size::default(),
                is_turned: false,
                scale: 1,
            });
        }
        self.queue.roundtrip(&mut self.state)?;
        Ok(())
    }

    pub fn monitors() -> Result<Vec<Monitor>> {
        let mut wayland = Self::connect()?;
        wayland.find_outputs()?;
        let monitor = |it: Output| Monitor {
            area: it.area(),
            density: it.screen().density,
            name: it.name,
            is_main: false,
        };
        Ok(wayland.state.outputs.into_iter().map(monitor).collect())
    }
}

delegate_noop!(State: ZxdgOutputManagerV1);

on_event!(WlOutput, usize, |state, _, event, &index, _| {
    let output = &mut state.outputs[index];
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
        wl_output::Event::Scale { factor } => output.scale = factor.max(1).unsigned_abs(),
        wl_output::Event::Name { name } => output.name = name,
        _ => {}
    }
});

on_event!(ZxdgOutputV1, usize, |state, _, event, &index, _| {
    let output = &mut state.outputs[index];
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
