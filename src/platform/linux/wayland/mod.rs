//! A Wayland connection, separate from miniquad's, for monitors, idle time and layer surfaces.

mod layers;
mod outputs;
mod seat;

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use anyhow::{Context, Result};
use layers::Layer;
pub use layers::Level;
use outputs::Output;
use seat::Seat;
use wayland_client::backend::WaylandError;
use wayland_client::globals::{Global, GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    self, ExtIdleNotificationV1,
};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;

pub struct Wayland {
    connection: Connection,
    globals: GlobalList,
    queue: EventQueue<State>,
    state: State,
}

/// The state that the compositor's events update.
#[derive(Default)]
struct State {
    outputs: Vec<Output>,
    layers: Vec<Layer>,
    seat: Seat,
    is_idle: bool,
}

/// Implements `Dispatch` for a Wayland interface whose objects have user data of type `$data`.
macro_rules! on_event {
    ($interface:ty, $data:ty,
     |$state:pat_param, $object:pat_param, $event:pat_param, $own:pat_param, $queue:pat_param|
     $body:expr) => {
        impl wayland_client::Dispatch<$interface, $data> for State {
            fn event(
                $state: &mut Self,
                $object: &$interface,
                $event: <$interface as wayland_client::Proxy>::Event,
                $own: &$data,
                _: &wayland_client::Connection,
                $queue: &wayland_client::QueueHandle<Self>,
            ) {
                $body
            }
        }
    };
}
use on_event;

on_event!(WlRegistry, GlobalListContents, |_, _, _, _, _| {});
on_event!(ExtIdleNotificationV1, (), |state, _, event, (), _| {
    state.is_idle = matches!(event, ext_idle_notification_v1::Event::Idled);
});
delegate_noop!(State: ignore WlSeat);
delegate_noop!(State: ExtIdleNotifierV1);

pub struct Notifier(ExtIdleNotifierV1, WlSeat);

impl Wayland {
    pub fn connect() -> Result<Self> {
        let connection =
            Connection::connect_to_env().context("cannot reach the Wayland display")?;
        let (globals, queue) = registry_queue_init(&connection)?;
        Ok(Self { connection, globals, queue, state: State::default() })
    }

    pub fn socket(&self) -> BorrowedFd<'_> {
        self.connection.as_fd()
    }

    /// The globals of one interface that the compositor offers.
    fn offered<I: Proxy>(&self) -> Vec<Global> {
        let mut all = self.globals.contents().clone_list();
        all.retain(|it| it.interface == I::interface().name);
        all
    }

    fn bind<I: Proxy + 'static>(&self, newest: u32) -> Result<I>
    where
        State: Dispatch<I, ()>,
    {
        let lacks = || format!("the compositor lacks {}", I::interface().name);
        self.globals.bind(&self.queue.handle(), 1..=newest, ()).with_context(lacks)
    }

    /// Sends pending requests and handles pending events, without blocking.
    pub fn exchange(&mut self) -> Result<()> {
        self.queue.flush()?;
        match self.queue.prepare_read().map(|it| it.read()) {
            Some(Err(WaylandError::Io(error)))
                if error.kind() == std::io::ErrorKind::WouldBlock => {}
            outcome => drop(outcome.transpose()?),
        }
        self.queue.dispatch_pending(&mut self.state)?;
        Ok(())
    }

    /// `None` if the compositor lacks ext-idle-notify.
    pub fn notifier(&self) -> Option<Notifier> {
        Some(Notifier(self.bind(1).ok()?, self.bind(1).ok()?))
    }

    /// Blocks until the user has been idle for `after`. The compositor keeps the time, and itself
    /// honours any window that inhibits idleness.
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
        self.state.is_idle = false;
        while !self.state.is_idle {
            let dispatched = self.queue.blocking_dispatch(&mut self.state);
            dispatched.context("the Wayland display has gone")?;
        }
        notification.destroy();
        Ok(())
    }
}
