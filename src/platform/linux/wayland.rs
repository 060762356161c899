//! What a Wayland compositor tells about its outputs and about idleness.

use std::time::Duration;

use anyhow::{Context, Result};
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::protocol::wl_registry;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    self, ExtIdleNotificationV1,
};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;

use crate::app::monitors::Monitor;
use crate::base::geometry::{Point, Rect, Size};

pub struct Wayland {
    globals: GlobalList,
    queue: EventQueue<Events>,
}

#[derive(Default)]
struct Events {
    outputs: Vec<Output>,
    idle: bool,
}

#[derive(Default)]
struct Output {
    name: String,
    corner: Point,
    size: Size,
    is_turned: bool,
    scale: i32,
}

pub struct Notifier(ExtIdleNotifierV1, WlSeat);

impl Wayland {
    pub fn connect() -> Result<Self> {
        let connection =
            Connection::connect_to_env().context("cannot reach the Wayland display")?;
        let (globals, queue) = registry_queue_init(&connection)?;
        Ok(Self { globals, queue })
    }

    pub fn monitors(&mut self) -> Result<Vec<Monitor>> {
        let mut heard = Events::default();
        for global in
            self.globals.contents().clone_list().iter().filter(|it| it.interface == "wl_output")
        {
            let (handle, index) = (self.queue.handle(), heard.outputs.len());
            self.globals.registry().bind::<WlOutput, _, _>(
                global.name,
                global.version.min(4),
                &handle,
                index,
            );
            heard
                .outputs
                .push(Output { name: format!("output {}", index + 1), ..Output::default() });
        }
        self.queue.roundtrip(&mut heard)?;
        let monitor = |Output { name, corner, size, is_turned, scale }| {
            let size = if is_turned { Size::new(size.height, size.width) } else { size };
            // An output's corner is in points, so its size must be too.
            let scale = scale.max(1).unsigned_abs();
            let area = Rect::new(corner, Size::new(size.width / scale, size.height / scale));
            Monitor { name, area, density: scale.into(), is_main: false }
        };
        Ok(heard.outputs.into_iter().map(monitor).collect())
    }

    /// `None` if the compositor lacks ext-idle-notify.
    pub fn notifier(&self) -> Option<Notifier> {
        let handle = self.queue.handle();
        Some(Notifier(
            self.globals.bind(&handle, 1..=1, ()).ok()?,
            self.globals.bind(&handle, 1..=1, ()).ok()?,
        ))
    }

    /// The compositor counts, and holds off by itself while a window inhibits idleness.
    pub fn wait_until_idle(
        &mut self,
        Notifier(notifier, seat): &Notifier,
        after: Duration,
    ) -> Result<()> {
        let notification = notifier.get_idle_notification(
            after.as_millis() as u32,
            seat,
            &self.queue.handle(),
            (),
        );
        let mut heard = Events::default();
        while !heard.idle {
            self.queue.blocking_dispatch(&mut heard).context("the Wayland display has gone")?;
        }
        notification.destroy();
        Ok(())
    }
}

delegate_noop!(Events: ignore WlSeat);
delegate_noop!(Events: ExtIdleNotifierV1);

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for Events {
    fn event(
        _: &mut Self,
        _: &wl_registry::WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<ExtIdleNotificationV1, ()> for Events {
    fn event(
        heard: &mut Self,
        _: &ExtIdleNotificationV1,
        event: ext_idle_notification_v1::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        heard.idle = matches!(event, ext_idle_notification_v1::Event::Idled);
    }
}

impl Dispatch<WlOutput, usize> for Events {
    fn event(
        heard: &mut Self,
        _: &WlOutput,
        event: wl_output::Event,
        &index: &usize,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let Some(output) = heard.outputs.get_mut(index) else { return };
        match event {
            wl_output::Event::Geometry { x, y, transform, .. } => {
                output.corner = Point::new(x.into(), y.into());
                // The odd transforms are the quarter turns.
                output.is_turned = u32::from(transform) % 2 == 1;
            }
            wl_output::Event::Mode { flags: WEnum::Value(flags), width, height, .. }
                if flags.contains(wl_output::Mode::Current) =>
            {
                output.size = Size::new(width.unsigned_abs(), height.unsigned_abs());
            }
            wl_output::Event::Scale { factor } => output.scale = factor,
            wl_output::Event::Name { name } => output.name = name,
            _ => {}
        }
    }
}
