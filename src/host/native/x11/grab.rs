//! Keeping the keyboard from the window manager, whose shortcuts would let a visitor out of the
//! kiosk.
//!
//! A grab sends every key to this connection alone, so each is passed on to minifb.

use anyhow::Result;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt as _, EventMask, GrabMode, GrabStatus, KeyPressEvent};
use x11rb::wrapper::ConnectionExt as _;

use super::Desktop;

/// Set in the type of an event that a client sent, which minifb will have had too.
const SENT: u8 = 0x80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grab {
    Unwanted,
    Wanted,
    Held,
}

impl Desktop {
    /// A grab fails until the window is on show, so it is tried until it holds.
    pub(super) fn keep_grab(&mut self) -> Result<()> {
        if self.grab == Grab::Wanted {
            let grab = self.connection.grab_keyboard(
                false,
                self.window,
                x11rb::CURRENT_TIME,
                GrabMode::ASYNC,
                GrabMode::ASYNC,
            )?;
            if grab.reply()?.status == GrabStatus::SUCCESS {
                self.grab = Grab::Held;
            }
        }
        Ok(())
    }

    pub(super) fn follow_grab(&mut self, event: &Event) -> Result<()> {
        match event {
            _ if self.grab != Grab::Held => {}
            // Hiding the window ends the grab.
            Event::UnmapNotify(_) => {
                self.grab = Grab::Wanted;
                self.connection.map_window(self.window)?;
            }
            Event::KeyPress(press) => self.pass_on(press)?,
            Event::KeyRelease(release) => {
                // A key that is held repeats as a release and a press at the same moment.
                self.connection.sync()?;
                self.peeked = self.next_event()?;
                let moment = |key: KeyPressEvent| (key.detail, key.time);
                if !matches!(self.peeked, Some(Event::KeyPress(next)) if moment(next) == moment(*release))
                {
                    self.pass_on(release)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn pass_on(&self, key: &KeyPressEvent) -> Result<()> {
        if key.response_type & SENT == 0 {
            // With no mask, it goes to the client that made the window.
            self.connection.send_event(false, self.window, EventMask::NO_EVENT, key)?.check()?;
        }
        Ok(())
    }
}
