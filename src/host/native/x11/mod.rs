//! X11, through a second connection beside minifb's.
//!
//! minifb polls the buttons, which loses every click of a touch screen; cannot sleep until there
//! is input; and sends whole frames. This connection hears all input, can be waited on, and sends
//! only what changed. minifb keeps the window, and turns keys into text.

mod drop;
mod grab;
mod keys;
mod link;
mod manager;
mod pointer;
mod settings;
mod surface;

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use minifb::{Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, EventMask};
use x11rb::wrapper::ConnectionExt as _;

use self::drop::DropSite;
use self::grab::Grab;
use self::keys::Keys;
use self::link::Link;
use self::manager::FullScreen;
use self::surface::Surface;
use super::Happening;
use super::busy::Painter;
use crate::gfx::{Picture, WindowRect};

pub struct Desktop {
    link: Link,
    surface: Surface,
    keys: Keys,
    full_screen: FullScreen,
    /// A kiosk has a grab, and any other window takes drops.
    grab: Option<Grab>,
    drop_site: Option<DropSite>,
    /// An event that was read while looking to see whether there were any.
    peeked: Option<Event>,
    happenings: Vec<Happening>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        let link = Link::connect()?;
        let cookie = link.connection.xinput_xi_query_version(2, 2).ok();
        let version = cookie.and_then(|cookie| cookie.reply().ok());
        ensure!(
            version.is_some_and(|it| (it.major_version, it.minor_version) >= (2, 2)),
            "the display has no XInput 2.2"
        );
        Ok(Self {
            surface: Surface::new(&link)?,
            link,
            keys: Keys::default(),
            full_screen: FullScreen::default(),
            grab: None,
            drop_site: None,
            peeked: None,
            happenings: Vec::new(),
        })
    }

    pub fn monitor(&self) -> Option<WindowRect> {
        manager::monitor(&self.link)
    }

    pub(super) fn window_options(&self) -> WindowOptions {
        let has_alpha = self.surface.has_alpha();
        // minifb allows alpha only with no border, which `introduce` gives back.
        WindowOptions { transparency: has_alpha, borderless: has_alpha, ..WindowOptions::default() }
    }

    pub(super) fn adopt(&mut self, window: &mut Window, is_kiosk: bool) -> Result<()> {
        let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else {
            bail!("the window is not an X11 one")
        };
        self.link.window = handle.window as u32;
        let link = &self.link;
        window.set_cursor_visibility(false);
        // minifb's requests are on another connection, so they may not have been read yet.
        window.get_position();
        let changes = EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE;
        let sent_keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        link.listen(link.root, changes)?;
        link.listen(
            link.window,
            changes | sent_keys | EventMask::EXPOSURE | EventMask::FOCUS_CHANGE,
        )?;
        let input = xinput::EventMask {
            deviceid: xinput::Device::ALL_MASTER.into(),
            mask: vec![keys::events() | pointer::events()],
        };
        link.connection.xinput_xi_select_events(link.window, &[input])?.check()?;
        self.keys.adopt(window);
        self.surface.adopt(link)?;
        manager::introduce(link)?;
        self.full_screen.is_locked = is_kiosk;
        if is_kiosk {
            self.grab = Some(Grab::new(link)?);
        } else {
            self.drop_site = Some(DropSite::new(link)?);
        }
        self.read_settings();
        Ok(())
    }

    pub(super) fn painter(&self) -> Option<Painter> {
        surface::painter(self.link.window).ok()
    }

    fn read_settings(&mut self) {
        let reduces_motion = settings::reduces_motion(&self.link).unwrap_or_default();
        self.happenings.push(Happening::ReducedMotion(reduces_motion));
    }

    pub(super) fn is_full_screen(&self) -> bool {
        self.full_screen.is_on()
    }

    pub(super) fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        self.full_screen.set(&self.link, is_on)
    }

    pub(super) fn bell(&self) {
        // The next request will find that the display has gone.
        _ = self.link.connection.bell(0);
    }

    pub(super) fn wait(&mut self, longest: Duration) -> Result<()> {
        self.link.connection.flush()?;
        self.peeked = self.next_event()?;
        if self.peeked.is_none() {
            _ = poll(
                &mut [PollFd::new(self.link.connection.stream(), PollFlags::IN)],
                Some(&Timespec::try_from(longest)?),
            );
        }
        Ok(())
    }

    fn next_event(&mut self) -> Result<Option<Event>> {
        self.peeked.take().map_or_else(
            || self.link.connection.poll_for_event().context("the display has gone"),
            |event| Ok(Some(event)),
        )
    }

    pub(super) fn happenings(&mut self, window: &mut Window) -> Result<Vec<Happening>> {
        // Asking this connection first means that minifb is not called once the display has gone.
        self.follow_events(window)?;
        window.update();
        if self.keys.has_typed() {
            // These are for keys that have only just been sent, or else from an input method.
            self.link.connection.sync()?;
            self.follow_events(window)?;
            self.keys.take_typed(&mut self.happenings);
        }
        if let Some(grab) = &mut self.grab {
            grab.keep(&self.link)?;
        }
        if !window.is_open() {
            self.happenings.push(Happening::CloseAsked);
        }
        // A file manager is waiting to hear of its drop, which may take long to open.
        self.link.connection.flush()?;
        Ok(std::mem::take(&mut self.happenings))
    }

    fn follow_events(&mut self, window: &mut Window) -> Result<()> {
        while let Some(event) = self.next_event()? {
            let link = &self.link;
            self.full_screen.follow(link, &event)?;
            self.keys.follow(link, window, &event, &mut self.happenings)?;
            self.happenings.extend(pointer::happening(&event));
            if let Some(grab) = &mut self.grab {
                grab.follow(link, &event)?;
            }
            if let Some(Ok(Some(path))) = self.drop_site.as_mut().map(|it| it.follow(link, &event))
            {
                self.happenings.push(Happening::Dropped(path));
            }
            match event {
                Event::FocusOut(_) if !self.grab.as_ref().is_some_and(Grab::is_held) => {
                    self.happenings.push(Happening::Blurred);
                }
                Event::Expose(_) => self.happenings.push(Happening::Exposed),
                _ if settings::is_change(link, &event) => self.read_settings(),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn present(
        &mut self,
        _window: &mut Window,
        picture: &Picture,
        damage: &[WindowRect],
    ) -> Result<()> {
        self.surface.present(&self.link, picture, damage)
    }
}
