//! X11, through a second connection beside minifb's.
//!
//! minifb polls the buttons, which loses every click of a touch screen; cannot sleep until there
//! is input; and sends whole frames. This connection hears every click, can be waited on, and sends
//! only what changed. minifb keeps the window and the keyboard.

mod drop;
mod grab;
mod manager;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use minifb::Window;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    self, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, ImageFormat, KeyButMask,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::drop::DropSite;
use self::grab::Grab;
use super::Happening;
use super::keyboard::Keyboard;
use crate::gfx::{Picture, WindowPoint, WindowRect};
use crate::ui::{Action, Button, Modifiers};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_ICON,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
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

pub struct Desktop {
    connection: RustConnection,
    atoms: Atoms,
    root: xproto::Window,
    /// minifb's window, once it has been adopted, with what it takes to draw on it.
    window: xproto::Window,
    depth: u8,
    context: xproto::Gcontext,
    drop_site: Option<DropSite>,
    grab: Grab,
    /// The window's place before it filled a screen that has no window manager.
    before_full_screen: Option<WindowRect>,
    /// An event that was read while looking to see whether there were any.
    peeked: Option<Event>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let (atoms, root) =
            (Atoms::new(&connection)?.reply()?, connection.setup().roots[screen].root);
        connection.xinput_xi_query_version(2, 0)?.reply().context("the display has no XInput 2")?;
        Ok(Self {
            connection,
            atoms,
            root,
            window: 0,
            depth: 0,
            context: 0,
            drop_site: None,
            grab: Grab::Unwanted,
            before_full_screen: None,
            peeked: None,
        })
    }

    /// Starts listening to a window that minifb has made.
    pub(super) fn adopt(&mut self, window: &Window, is_kiosk: bool) -> Result<()> {
        let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else {
            bail!("the window is not an X11 one")
        };
        let connection = &self.connection;
        self.window = handle.window as u32;
        // minifb's requests are on another connection, so they may not have been read yet.
        window.get_position();
        let events = EventMask::KEY_PRESS
            | EventMask::EXPOSURE
            | EventMask::FOCUS_CHANGE
            | EventMask::STRUCTURE_NOTIFY;
        connection.change_window_attributes(
            self.window,
            &ChangeWindowAttributesAux::new().event_mask(events),
        )?;
        // Only one client may have the core button events, and that is minifb.
        let mask = XIEventMask::BUTTON_PRESS
            | XIEventMask::BUTTON_RELEASE
            | XIEventMask::MOTION
            | XIEventMask::ENTER
            | XIEventMask::LEAVE;
        let pointer =
            xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![mask] };
        connection.xinput_xi_select_events(self.window, &[pointer])?.check()?;
        self.depth = connection.get_geometry(self.window)?.reply()?.depth;
        self.context = connection.generate_id()?;
        connection.create_gc(self.context, self.window, &Default::default())?;
        if is_kiosk {
            self.grab = Grab::Wanted;
        } else {
            self.drop_site = Some(DropSite::new(self)?);
        }
        self.introduce()
    }

    pub(super) fn bell(&self) -> Result<()> {
        self.connection.bell(0)?;
        Ok(())
    }

    /// Sleeps until there is input or a signal, but no longer than given.
    pub(super) fn wait(&mut self, longest: Duration) -> Result<()> {
        self.connection.flush()?;
        self.peeked = self.next_event()?;
        if self.peeked.is_none() {
            _ = poll(
                &mut [PollFd::new(self.connection.stream(), PollFlags::IN)],
                Some(&Timespec::try_from(longest)?),
            );
        }
        Ok(())
    }

    fn next_event(&mut self) -> Result<Option<Event>> {
        self.peeked.take().map_or_else(
            || self.connection.poll_for_event().context("the display has gone"),
            |event| Ok(Some(event)),
        )
    }

    /// Everything since the last call. The keys come from minifb, and each is put in its place
    /// among the clicks by the copy of it that this connection hears.
    pub(super) fn happenings(
        &mut self,
        window: &mut Window,
        keyboard: &Keyboard,
    ) -> Result<Vec<Happening>> {
        let mut happenings = Vec::new();
        // Asking this connection first means that minifb is not called once the display has gone.
        self.peeked = self.next_event()?;
        window.update();
        self.keep_grab()?;
        self.connection.sync()?;
        while let Some(event) = self.next_event()? {
            self.follow_grab(&event)?;
            happenings.extend(match event {
                Event::KeyPress(_) => {
                    let stroke = keyboard.next_stroke().or_else(|| {
                        window.update();
                        keyboard.next_stroke()
                    });
                    stroke.map(Happening::Key)
                }
                Event::XinputMotion(event) => Some(pointer(Action::Move, &event)),
                Event::XinputButtonPress(event) if (4..=7).contains(&event.detail) => {
                    let (across, away) =
                        [(0, 1), (0, -1), (-1, 0), (1, 0)][event.detail as usize - 4];
                    let roll = super::notch(across, away, modifiers(event.mods.effective));
                    Some(Happening::Rolled(place(event.event_x, event.event_y), roll))
                }
                Event::XinputButtonPress(event) => {
                    button(event.detail).map(|button| pointer(Action::Press(button), &event))
                }
                Event::XinputButtonRelease(event) => {
                    button(event.detail).map(|button| pointer(Action::Release(button), &event))
                }
                Event::XinputEnter(event) | Event::XinputLeave(event) => Some(Happening::Pointer(
                    Action::Move,
                    place(event.event_x, event.event_y),
                    modifiers(event.mods.effective),
                )),
                Event::FocusOut(_) if self.grab != Grab::Held => {
                    keyboard.release_all();
                    Some(Happening::Blurred)
                }
                Event::Expose(_) => Some(Happening::Exposed),
                Event::KeyRelease(_) | Event::ConfigureNotify(_) => {
                    window.update();
                    None
                }
                event => self.follow_drop(&event).unwrap_or_default().map(Happening::Dropped),
            });
        }
        happenings.extend(std::iter::from_fn(|| keyboard.next_stroke()).map(Happening::Key));
        Ok(happenings)
    }

    pub(super) fn present(
        &mut self,
        _window: &mut Window,
        picture: &Picture,
        damage: &[WindowRect],
    ) -> Result<()> {
        // Small requests stay in the cache, and are within every server's limit.
        let most_pixels = (self.connection.maximum_request_bytes().min(256 << 10) / 4 - 16) as i32;
        let mut pixels = Vec::new();
        for rect in damage.iter().filter(|rect| !rect.is_empty()) {
            let rows = (most_pixels / rect.width).max(1);
            for top in (0..rect.height).step_by(rows as usize) {
                let band = rect.top_edge(rows).offset(0, top).intersection(*rect);
                pixels.clear();
                picture.rows(band).for_each(|row| pixels.extend_from_slice(row));
                let (width, height, bytes) =
                    (band.width as u16, band.height as u16, bytemuck::cast_slice(&pixels));
                let (format, x, y) = (ImageFormat::Z_PIXMAP, band.x as i16, band.y as i16);
                self.connection.put_image(
                    format,
                    self.window,
                    self.context,
                    width,
                    height,
                    x,
                    y,
                    0,
                    self.depth,
                    bytes,
                )?;
            }
        }
        Ok(self.connection.flush()?)
    }
}

fn pointer(action: Action, event: &xinput::ButtonPressEvent) -> Happening {
    Happening::Pointer(action, place(event.event_x, event.event_y), modifiers(event.mods.effective))
}

fn place(x: xinput::Fp1616, y: xinput::Fp1616) -> WindowPoint {
    WindowPoint::new(x >> 16, y >> 16)
}

fn button(number: u32) -> Option<Button> {
    [Button::Left, Button::Middle, Button::Right].get((number as usize).checked_sub(1)?).copied()
}

fn modifiers(state: u32) -> Modifiers {
    let masks = [
        (KeyButMask::SHIFT, Modifiers::SHIFT),
        (KeyButMask::CONTROL, Modifiers::CTRL),
        (KeyButMask::MOD1, Modifiers::ALT),
    ];
    masks
        .into_iter()
        .filter(|&(mask, _)| state & u32::from(mask) != 0)
        .map(|(_, modifier)| modifier)
        .collect()
}
