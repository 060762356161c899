//! A Wayland connection, separate from miniquad's, for monitors, idle time and surfaces.

pub mod lent;
mod outputs;
mod roles;
mod seat;
mod surfaces;

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use outputs::Output;
pub use roles::Level;
use seat::Seat;
use surfaces::Surface;
use wayland_client::backend::WaylandError;
use wayland_client::globals::{Global, GlobalList, registry_queue_init};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, delegate_noop};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notification_v1::{
    self, ExtIdleNotificationV1,
};
use wayland_protocols::ext::idle_notify::v1::client::ext_idle_notifier_v1::ExtIdleNotifierV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;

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
    output_manager: Option<ZxdgOutputManagerV1>,
    surfaces: Vec<Surface>,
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

on_event!(ExtIdleNotificationV1, (), |state, _, event, (), _| {
    state.is_idle = matches!(event, ext_idle_notification_v1::Event::Idled);
});
delegate_noop!(State: ignore WlSeat);
delegate_noop!(State: ExtIdleNotifierV1);

pub struct Notifier {
    object: ExtIdleNotifierV1,
    seat: WlSeat,
    /// The notification that has been asked for, and its delay.
    current: Option<(ExtIdleNotificationV1, Duration)>,
}

impl Drop for Wayland {
    /// Closes the surfaces, since a lent connection stays open.
    fn drop(&mut self) {
        self.close_surfaces();
    }
}

impl Wayland {
    pub fn connect() -> Result<Self> {
        let connection = match lent::display() {
            Some(lent) => lent.connection.clone().map_err(Error::msg),
            None => Connection::connect_to_env().map_err(Error::from),
        };
        let connection = connection.context("cannot reach the Wayland display")?;
        let (globals, queue) = registry_queue_init(&connection)?;
        let mut wayland = Self { connection, globals, queue, state: State::default() };
        wayland.find_outputs()?;
        Ok(wayland)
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

    fn offers<I: Proxy>(&self) -> bool {
        !self.offered::<I>().is_empty()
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
        Some(Notifier { object: self.bind(1).ok()?, seat: self.bind(1).ok()?, current: None })
    }

    /// Whether the user has been idle for `delay`, counting from no earlier than the first call
    /// with that delay. The compositor keeps the time, and itself honours any window that inhibits
    /// idleness.
    pub fn is_idle(&mut self, notifier: &mut Notifier, delay: Duration) -> Result<bool> {
        if let Some((outdated, _)) = notifier.current.take_if(|it| it.1 != delay) {
            outdated.destroy();
            // Take in any event of the old notification's that is still on its way.
            self.queue.roundtrip(&mut self.state)?;
            self.state.is_idle = false;
        }
        notifier.current.get_or_insert_with(|| {
            let millis = delay.as_millis() as u32;
            let handle = self.queue.handle();
            (notifier.object.get_idle_notification(millis, &notifier.seat, &handle, ()), delay)
        });
        self.exchange().context("the Wayland display has gone")?;
        Ok(self.state.is_idle)
    }
}
