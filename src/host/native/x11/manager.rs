//! Dealings with the window manager, or with the lack of one.

use anyhow::{Context, Result};
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ConfigureWindowAux, ConnectionExt as _, PropMode, StackMode, UNMAP_NOTIFY_EVENT,
    UnmapNotifyEvent, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::link::Link;
use crate::frame::LEAST_SIZE;
use crate::gfx::WindowRect;
use crate::host::native::icon;

/// The main monitor's place on the desktop.
pub fn monitor(link: &Link) -> Option<WindowRect> {
    let cookie = link.connection.randr_get_monitors(link.root, true).ok();
    let monitors = cookie.and_then(|cookie| cookie.reply().ok());
    let main = monitors.and_then(|reply| reply.monitors.into_iter().min_by_key(|it| !it.primary));
    main.map(|it| WindowRect::new(it.x.into(), it.y.into(), it.width.into(), it.height.into()))
        .or_else(|| place_of(link, link.root).ok())
}

fn place_of(link: &Link, window: Window) -> Result<WindowRect> {
    let place = link.connection.get_geometry(window)?.reply()?;
    Ok(WindowRect::new(place.x.into(), place.y.into(), place.width.into(), place.height.into()))
}

/// Whether a window manager is running. One that has ended leaves the name of a window that is gone.
fn is_managed(link: &Link) -> bool {
    let check = |window| link.property(window, link.atoms._NET_SUPPORTING_WM_CHECK).pop();
    check(link.root).is_some_and(|window| check(window) == Some(window))
}

/// Gives the window its class, icon, least size and border.
pub fn introduce(link: &Link) -> Result<()> {
    let Link { connection, window, .. } = link;
    let (class, name) = (AtomEnum::WM_CLASS, b"retrolife\0retrolife\0");
    connection.change_property8(PropMode::REPLACE, *window, class, AtomEnum::STRING, name)?;
    let picture = Vec::from_iter([icon::SIDE as u32; 2].into_iter().chain(icon::pixels()));
    link.set_property(*window, link.atoms._NET_WM_ICON, AtomEnum::CARDINAL, &picture)?;
    WmSizeHints { min_size: Some(LEAST_SIZE), ..WmSizeHints::new() }
        .set_normal_hints(connection, *window)?;
    connection.delete_property(*window, link.atoms._MOTIF_WM_HINTS)?;
    if is_managed(link) {
        // A window manager applies its rules for a class as a window appears, and minifb has shown
        // it already. So it is withdrawn and shown again, with no chance to act in between.
        connection.grab_server()?;
        connection.unmap_window(*window)?;
        link.tell_manager(UnmapNotifyEvent {
            response_type: UNMAP_NOTIFY_EVENT,
            event: link.root,
            window: *window,
            ..Default::default()
        })?;
        connection.map_window(*window)?;
        connection.ungrab_server()?;
    }
    Ok(())
}

#[derive(Default)]
pub struct FullScreen {
    is_on: bool,
    /// Whether a window manager last said that it was on.
    is_granted: bool,
    /// Whether nothing may end it.
    pub is_locked: bool,
    /// The window's place before it filled a screen that has no window manager.
    before: Option<WindowRect>,
}

impl FullScreen {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn set(&mut self, link: &Link, is_on: bool) -> Result<()> {
        self.is_on = is_on;
        if is_managed(link) {
            let change = [is_on.into(), link.atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
            return link.ask_manager(link.atoms._NET_WM_STATE, change);
        }
        let place = if is_on {
            self.before.get_or_insert(place_of(link, link.window)?);
            monitor(link).context("the size of the screen is not known")?
        } else {
            self.before.take().map_or_else(|| place_of(link, link.window), Ok)?
        };
        let change = ConfigureWindowAux::new()
            .x(place.x)
            .y(place.y)
            .width(place.width as u32)
            .height(place.height as u32)
            .border_width(0)
            .stack_mode(StackMode::ABOVE);
        Ok(link.connection.configure_window(link.window, &change)?.check()?)
    }

    /// Keeps up with the screen's size, and with a window manager's coming, going and own choices.
    pub fn follow(&mut self, link: &Link, event: &Event) -> Result<()> {
        let is_upset = match event {
            Event::ConfigureNotify(change) => change.window == link.root,
            Event::ReparentNotify(_) => true,
            Event::PropertyNotify(change) if change.window == link.root => {
                change.atom == link.atoms._NET_SUPPORTING_WM_CHECK
            }
            Event::PropertyNotify(change) if change.atom == link.atoms._NET_WM_STATE => {
                let states = link.property(link.window, change.atom);
                let is_on = states.contains(&link.atoms._NET_WM_STATE_FULLSCREEN);
                let has_changed = std::mem::replace(&mut self.is_granted, is_on) != is_on;
                if has_changed && !self.is_locked {
                    self.is_on = is_on;
                }
                has_changed && !is_on
            }
            _ => false,
        };
        if is_upset && self.is_on { self.set(link, true) } else { Ok(()) }
    }
}
