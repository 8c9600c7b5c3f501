//! Keeping the keyboard and the pointer from the window manager, whose shortcuts would let a visitor
//! out of the kiosk.

use anyhow::Result;
use x11rb::CURRENT_TIME;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    ConnectionExt as _, Device, DeviceType, EventMode, GrabOwner, XIEventMask,
};
use x11rb::protocol::xproto::{ConnectionExt as _, GrabMode, GrabStatus};

use super::link::Link;
use super::{keys, pointer};

const EVERY_DESKTOP: u32 = u32::MAX;
/// Marks a request as the user's own, which a window manager is not to refuse.
const PAGER: u32 = 2;

pub struct Grab {
    is_held: bool,
}

impl Grab {
    pub fn new(link: &Link) -> Result<Self> {
        // GNOME on Wayland ignores a grab from a window that has not said this.
        link.ask_manager(link.atoms._XWAYLAND_MAY_GRAB_KEYBOARD, [1, CURRENT_TIME, 0, 0, 0])?;
        Ok(Self { is_held: false })
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// A grab fails until the window is on show, so it is tried until it holds.
    pub fn keep(&mut self, link: &Link) -> Result<()> {
        if self.is_held {
            return Ok(());
        }
        self.is_held = true;
        for device in link.connection.xinput_xi_query_device(Device::ALL_MASTER)?.reply()?.infos {
            let is_keyboard = device.type_ == DeviceType::MASTER_KEYBOARD;
            let events: XIEventMask = if is_keyboard { keys::events() } else { pointer::events() };
            let grab = link.connection.xinput_xi_grab_device(
                link.window,
                CURRENT_TIME,
                x11rb::NONE,
                device.deviceid,
                GrabMode::ASYNC,
                GrabMode::ASYNC,
                GrabOwner::NO_OWNER,
                &[events.into()],
            )?;
            self.is_held &= grab.reply()?.status == GrabStatus::SUCCESS;
        }
        Ok(())
    }

    pub fn follow(&mut self, link: &Link, event: &Event) -> Result<()> {
        match event {
            // Hiding the window ends the grab, and so does a window manager's coming or going.
            Event::UnmapNotify(_) => {
                self.is_held = false;
                link.connection.map_window(link.window)?;
                link.ask_manager(link.atoms._NET_WM_DESKTOP, [EVERY_DESKTOP, PAGER, 0, 0, 0])?;
                link.ask_manager(link.atoms._NET_ACTIVE_WINDOW, [PAGER, CURRENT_TIME, 0, 0, 0])?;
            }
            // The server keeps a grabbed touch until it is told whose it is.
            Event::XinputTouchBegin(touch) if self.is_held => {
                link.connection.xinput_xi_allow_events(
                    CURRENT_TIME,
                    touch.deviceid,
                    EventMode::ACCEPT_TOUCH,
                    touch.detail,
                    link.window,
                )?;
            }
            _ => {}
        }
        Ok(())
    }
}
