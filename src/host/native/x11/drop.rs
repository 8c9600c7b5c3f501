//! Receiving a dropped file, by the XDND protocol.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, Window, WindowClass,
};

use super::link::Link;

const XDND_VERSION: u32 = 5;

/// Messages about a window go to the client that made it, so a proxy of our own stands in for
/// minifb's.
pub struct DropSite {
    proxy: Window,
    /// The window that the file is coming from.
    source: Window,
}

impl DropSite {
    pub fn new(link: &Link) -> Result<Self> {
        let Link { connection, atoms, .. } = link;
        let proxy = connection.generate_id()?;
        connection.create_window(
            0,
            proxy,
            link.root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &Default::default(),
        )?;
        for window in [link.window, proxy] {
            link.set_property(window, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
            link.set_property(window, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        Ok(Self { proxy, source: 0 })
    }

    /// Plays our part in a drop, and gives the file at its end.
    pub fn follow(&mut self, link: &Link, event: &Event) -> Result<Option<PathBuf>> {
        let (connection, atoms, window) = (&link.connection, link.atoms, link.window);
        let tell = |source: Window, kind: Atom, data: [u32; 5]| {
            connection
                .send_event(
                    false,
                    source,
                    EventMask::NO_EVENT,
                    ClientMessageEvent::new(32, source, kind, data),
                )
                .map(drop)
        };
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                tell(
                    message.data.as_data32()[0],
                    atoms.XdndStatus,
                    [window, 1, 0, 0, atoms.XdndActionCopy],
                )?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                self.source = source;
                connection.convert_selection(
                    self.proxy,
                    atoms.XdndSelection,
                    atoms.URI_LIST,
                    atoms.XdndSelection,
                    time,
                )?;
            }
            Event::SelectionNotify(_) => {
                let list = connection
                    .get_property(true, self.proxy, atoms.XdndSelection, AtomEnum::ANY, 0, 1 << 16)?
                    .reply()?;
                let path = first_file(&String::from_utf8_lossy(&list.value));
                tell(
                    self.source,
                    atoms.XdndFinished,
                    [window, path.is_some().into(), atoms.XdndActionCopy, 0, 0],
                )?;
                return Ok(path);
            }
            _ => {}
        }
        Ok(None)
    }
}

fn first_file(uri_list: &str) -> Option<PathBuf> {
    let host_and_path = uri_list.lines().find_map(|uri| uri.strip_prefix("file://"))?;
    let path = &host_and_path[host_and_path.find('/')?..];
    Some(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
}
