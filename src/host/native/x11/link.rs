//! The second connection, and the window that it is about.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
    PropMode, Screen, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        _MOTIF_WM_HINTS,
        _NET_ACTIVE_WINDOW,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_DESKTOP,
        _NET_WM_ICON,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _XSETTINGS_SETTINGS,
        _XWAYLAND_MAY_GRAB_KEYBOARD,
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        URI_LIST: b"text/uri-list",
    }
}

pub struct Link {
    pub connection: RustConnection,
    pub atoms: Atoms,
    pub screen_number: usize,
    pub root: Window,
    /// minifb's window, once it has been adopted.
    pub window: Window,
}

impl Link {
    pub fn connect() -> Result<Self> {
        let (connection, screen_number) = x11rb::connect(None)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        let root = connection.setup().roots[screen_number].root;
        Ok(Self { connection, atoms, screen_number, root, window: x11rb::NONE })
    }

    pub fn screen(&self) -> &Screen {
        &self.connection.setup().roots[self.screen_number]
    }

    pub fn listen(&self, window: Window, events: EventMask) -> Result<()> {
        let change = ChangeWindowAttributesAux::new().event_mask(events);
        self.connection.change_window_attributes(window, &change)?;
        Ok(())
    }

    /// A property of 32-bit values. It is empty if it, or its window, is not there.
    pub fn property(&self, window: Window, name: Atom) -> Vec<u32> {
        let cookie = self.connection.get_property(false, window, name, AtomEnum::ANY, 0, 64).ok();
        let reply = cookie.and_then(|cookie| cookie.reply().ok());
        reply.and_then(|reply| Some(reply.value32()?.collect())).unwrap_or_default()
    }

    pub fn set_property(
        &self,
        window: Window,
        name: Atom,
        kind: AtomEnum,
        values: &[u32],
    ) -> Result<()> {
        self.connection.change_property32(PropMode::REPLACE, window, name, kind, values)?;
        Ok(())
    }

    /// Sends an event to the window manager, if there is one.
    pub fn tell_manager(&self, event: impl Into<[u8; 32]>) -> Result<()> {
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, mask, event)?;
        Ok(())
    }

    /// Asks the window manager for something about the window.
    pub fn ask_manager(&self, kind: Atom, data: [u32; 5]) -> Result<()> {
        self.tell_manager(ClientMessageEvent::new(32, self.window, kind, data))
    }
}
