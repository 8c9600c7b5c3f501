//! The desktop's wish for less motion, which GNOME, KDE and Xfce publish through XSETTINGS.

use anyhow::Result;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, EventMask};

use super::link::Link;

pub fn is_change(link: &Link, event: &Event) -> bool {
    matches!(event, Event::PropertyNotify(change) if change.atom == link.atoms._XSETTINGS_SETTINGS)
}

/// Whether animations are turned off. It also asks to hear of any change.
pub fn reduces_motion(link: &Link) -> Result<bool> {
    const NAME: &[u8] = b"Gtk/EnableAnimations";
    let connection = &link.connection;
    let selection = format!("_XSETTINGS_S{}", link.screen_number);
    let selection = connection.intern_atom(false, selection.as_bytes())?.reply()?.atom;
    let owner = connection.get_selection_owner(selection)?.reply()?.owner;
    if owner == x11rb::NONE {
        return Ok(false);
    }
    link.listen(owner, EventMask::PROPERTY_CHANGE)?;
    let name = link.atoms._XSETTINGS_SETTINGS;
    let all =
        connection.get_property(false, owner, name, AtomEnum::ANY, 0, 1 << 16)?.reply()?.value;
    // A name is followed by four bytes of serial number, and then four of its value.
    let value = memchr::memmem::find(&all, NAME).and_then(|at| all[at + NAME.len()..].get(4..8));
    Ok(value == Some(&[0; 4]))
}
