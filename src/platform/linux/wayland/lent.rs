//! A display that another program lends to us, to show our picture within its own.

use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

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
            Some(path) => (Lender::Plasma, connect_to(path)),
            None => {
                variable("WAYLAND_SOCKET")?;
                (Lender::Locker, Connection::connect_to_env().map_err(Into::into))
            }
        };
        Some(LentDisplay { lender, connection: connection.map_err(|it| it.to_string()) })
    };
    DISPLAY.get_or_init(connect).as_ref()
}

/// Connects to Plasma's display. When that goes before we have a surface, Qt removes the socket's
/// file but leaves the connection open and unanswered, so a thread closes it then.
fn connect_to(path: String) -> anyhow::Result<Connection> {
    let stream = UnixStream::connect(&path)?;
    let connection = Connection::from_socket(stream.try_clone()?)?;
    std::thread::spawn(move || {
        while Path::new(&path).exists() {
            std::thread::sleep(Duration::from_secs(1));
        }
        stream.shutdown(Shutdown::Both)
    });
    Ok(connection)
}

/// The name of the monitor that Plasma's display stands for, or `None` for the main monitor.
pub fn plasma_monitor() -> Option<String> {
    variable("DUSKLIFE_PLASMA_MONITOR")
}
