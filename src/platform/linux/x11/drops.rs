//! Files dropped on the window, by the XDND protocol. miniquad takes only plain paths, and file
//! managers offer URIs, so a hidden window of ours acts as the XdndProxy of miniquad's window.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection,
        XdndStatus, UriList: b"text/uri-list",
    }
}

pub struct Drops {
    atoms: Atoms,
    window: Window,
    proxy: Window,
    source: Window,
    pub file: Option<PathBuf>,
}

impl Drops {
    pub fn accept(connection: &RustConnection, root: Window, window: Window) -> Result<Self> {
        let atoms = Atoms::new(connection)?.reply()?;
        let proxy = connection.generate_id()?;
        connection.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &Default::default(),
        )?;
        for owner in [proxy, window] {
            let set = |property, kind, value| {
                connection
                    .change_property32(PropMode::REPLACE, owner, property, kind, &[value])
                    .map(drop)
            };
            set(atoms.XdndAware, AtomEnum::ATOM, VERSION)?;
            set(atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        }
        Ok(Self { atoms, window, proxy, source: 0, file: None })
    }

    pub fn follow(&mut self, connection: &RustConnection, event: &Event) -> Result<()> {
        let Self { atoms, window, proxy, .. } = *self;
        let answer = |source, kind, data: [u32; 5]| {
            let message = ClientMessageEvent::new(32, source, kind, data);
            connection.send_event(false, source, EventMask::NO_EVENT, message).map(drop)
        };
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                answer(
                    message.data.as_data32()[0],
                    atoms.XdndStatus,
                    [window, 1, 0, 0, atoms.XdndActionCopy],
                )?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                self.source = source;
                connection.convert_selection(
                    proxy,
                    atoms.XdndSelection,
                    atoms.UriList,
                    atoms.UriList,
                    time,
                )?;
            }
            Event::SelectionNotify(_) => {
                let list = connection.get_property(
                    true,
                    proxy,
                    atoms.UriList,
                    AtomEnum::ANY,
                    0,
                    1 << 14,
                )?;
                self.file = first_file(&list.reply()?.value);
                answer(
                    self.source,
                    atoms.XdndFinished,
                    [window, self.file.is_some().into(), atoms.XdndActionCopy, 0, 0],
                )?;
            }
            _ => return Ok(()),
        }
        Ok(connection.flush()?)
    }
}

/// The path of the first `file://HOST/PATH` in a list of URIs.
fn first_file(list: &[u8]) -> Option<PathBuf> {
    let mut lines = list.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let rest = lines.find_map(|line| line.strip_prefix(b"file://"))?;
    let path = &rest[rest.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_decode(path).collect()).into())
}
