//! A display that another program lends to us, to show our picture within its own.

use std::os::unix::net::UnixStream;
use std::sync::OnceLock;

use wayland_client::Connection;

use crate::platform::{Lender, variable};

pub struct LentDisplay {
    pub lender: Lender,
    /// The one connection that there is. Every `Wayland` of this process shares it.
    pub connection: Result<Connection, String>,
}

/// The display that this process has been lent, if any. swaylock-plugin passes an open socket in
/// `WAYLAND_SOCKET`, and our Plasma package the path of one in `DUSKLIFE_PLASMA_SOCKET`.
pub fn display() -> Option<&'static LentDisplay> {
    static DISPLAY: OnceLock<Option<LentDisplay>> = OnceLock::new();
    let connect = || {
        let (lender, connection) = match variable("DUSKLIFE_PLASMA_SOCKET") {
            Some(path) => (Lender::Plasma, connect_to(&path)),
            None => {
                variable("WAYLAND_SOCKET")?;
                (Lender::Locker, Connection::connect_to_env().map_err(Into::into))
            }
        };
        Some(LentDisplay { lender, connection: connection.map_err(|it| it.to_string()) })
    };
    DISPLAY.get_or_init(connect).as_ref()
}

fn connect_to(path: &str) -> anyhow::Result<Connection> {
    Ok(Connection::from_socket(UnixStream::connect(path)?)?)
}

/// The name of the monitor that Plasma's display stands for, or `None` for the main monitor.
pub fn plasma_monitor() -> Option<String> {
    variable("DUSKLIFE_PLASMA_MONITOR")
}
