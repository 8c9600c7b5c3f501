//! Dealings with the window manager, or with the lack of one.

use anyhow::{Context, Result};
use x11rb::properties::WmSizeHints;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, PropMode,
    StackMode, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Desktop;
use crate::frame::LEAST_SIZE;
use crate::gfx::WindowRect;

impl Desktop {
    /// The main monitor's place on the desktop.
    pub fn monitor(&self) -> Option<WindowRect> {
        let monitors = self
            .connection
            .randr_get_monitors(self.root, true)
            .ok()
            .and_then(|cookie| cookie.reply().ok());
        let main = monitors
            .and_then(|reply| reply.monitors.into_iter().min_by_key(|monitor| !monitor.primary));
        main.map(|main| {
            WindowRect::new(main.x.into(), main.y.into(), main.width.into(), main.height.into())
        })
        .or_else(|| self.place_of(self.root).ok())
    }

    fn place_of(&self, window: Window) -> Result<WindowRect> {
        let place = self.connection.get_geometry(window)?.reply()?;
        Ok(WindowRect::new(place.x.into(), place.y.into(), place.width.into(), place.height.into()))
    }

    /// Gives the window its class, icon and least size.
    pub(super) fn introduce(&self) -> Result<()> {
        let (connection, replace) = (&self.connection, PropMode::REPLACE);
        connection.change_property8(
            replace,
            self.window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            b"retrolife\0retrolife\0",
        )?;
        connection.change_property32(
            replace,
            self.window,
            self.atoms._NET_WM_ICON,
            AtomEnum::CARDINAL,
            &icon(),
        )?;
        WmSizeHints { min_size: Some(LEAST_SIZE), ..WmSizeHints::new() }
            .set_normal_hints(connection, self.window)?;
        Ok(())
    }

    pub(in crate::host::native) fn toggle_full_screen(&mut self) -> Result<()> {
        let check = self.connection.get_property(
            false,
            self.root,
            self.atoms._NET_SUPPORTING_WM_CHECK,
            AtomEnum::WINDOW,
            0,
            1,
        )?;
        if check.reply()?.value_len > 0 {
            const TOGGLE: u32 = 2;
            let data = [TOGGLE, self.atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
            let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
            self.connection.send_event(
                false,
                self.root,
                EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY,
                message,
            )?;
            return Ok(());
        }
        let place = match self.before_full_screen.take() {
            Some(before) => before,
            None => {
                self.before_full_screen = Some(self.place_of(self.window)?);
                self.monitor().context("the size of the screen is not known")?
            }
        };
        let change = ConfigureWindowAux::new()
            .x(place.x)
            .y(place.y)
            .width(place.width as u32)
            .height(place.height as u32);
        self.connection
            .configure_window(self.window, &change.border_width(0).stack_mode(StackMode::ABOVE))?
            .check()?;
        Ok(())
    }
}

/// A glider, as its width, its height and its pixels.
fn icon() -> Vec<u32> {
    const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let pixels = WindowRect::new(0, 0, 64, 64).points().map(|at| {
        let is_cell = GLIDER
            .iter()
            .any(|&(x, y)| WindowRect::new(6 + 18 * x, 6 + 18 * y, 16, 16).contains(at));
        if is_cell { 0xFF55_FFFF } else { 0xFF17_181C }
    });
    [64, 64].into_iter().chain(pixels).collect()
}
