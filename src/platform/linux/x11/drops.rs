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
use x11rb::wrapper::ConnectionExt as _;

use super::X11;

const VERSION: u32 = 5;

pub struct Drops {
    window: Window,
    proxy: Window,
    source: Window,
    pub file: Option<PathBuf>,
}

impl Drops {
    pub fn accept(X11 { connection: x, root, atoms, .. }: &X11, window: Window) -> Result<Self> {
        let proxy = x.generate_id()?;
        let class = WindowClass::INPUT_ONLY;
        x.create_window(0, proxy, *root, 0, 0, 1, 1, 0, class, 0, &Default::default())?;
        for owner in [proxy, window] {
            let mode = PropMode::REPLACE;
            x.change_property32(mode, owner, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
            x.change_property32(mode, owner, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        Ok(Self { window, proxy, source: 0, file: None })
    }

    pub fn follow(&mut self, X11 { connection: x, atoms, .. }: &X11, event: &Event) -> Result<()> {
        let Self { window, proxy, .. } = *self;
        let answer = |source, kind, data: [u32; 5]| {
            let message = ClientMessageEvent::new(32, source, kind, data);
            x.send_event(false, source, EventMask::NO_EVENT, message).map(drop)
        };
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                let [source, ..] = message.data.as_data32();
                answer(source, atoms.XdndStatus, [window, 1, 0, 0, atoms.XdndActionCopy])?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                self.source = source;
                x.convert_selection(
                    proxy,
                    atoms.XdndSelection,
                    atoms.UriList,
                    atoms.UriList,
                    time,
                )?;
            }
            Event::SelectionNotify(_) => {
                let list = x.get_property(true, proxy, atoms.UriList, AtomEnum::ANY, 0, 1 << 14)?;
                self.file = first_file(&list.reply()?.value);
                let data = [window, self.file.is_some().into(), atoms.XdndActionCopy, 0, 0];
                answer(self.source, atoms.XdndFinished, data)?;
            }
            _ => return Ok(()),
        }
        Ok(x.flush()?)
    }
}

/// The path of the first `file://HOST/PATH` in a list of URIs.
fn first_file(list: &[u8]) -> Option<PathBuf> {
    let mut lines = list.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let rest = lines.find_map(|line| line.strip_prefix(b"file://"))?;
    let path = &rest[rest.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_decode(path).collect()).into())
}
