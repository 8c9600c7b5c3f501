//! macOS. minifb gives the keys and takes whole frames; the pointer is polled, and AppKit is asked
//! for the rest.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use minifb::{InputCallback, Key as Physical, MouseButton, MouseMode, Window, WindowOptions};
use objc2::rc::Retained;
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{
    NSApplication, NSBeep, NSEvent, NSScreen, NSWindow, NSWindowCollectionBehavior,
    NSWindowStyleMask, NSWorkspace,
};

use super::Happening;
use super::keyboard::{Name, Press};
use crate::gfx::{Picture, WindowPoint, WindowRect};
use crate::ui::{Action, Button, Key, Modifiers};

/// Short enough to see the click of a real mouse.
const POLL: Duration = Duration::from_millis(8);

pub struct Desktop {
    main_thread: MainThreadMarker,
    window: Option<Retained<NSWindow>>,
    keys: Option<Receiver<Happening>>,
    /// The modifier keys that are down.
    held: Vec<(u32, Modifiers)>,
    pointer: WindowPoint,
    buttons: [(Button, bool); 3],
    is_active: bool,
    hides_pointer: bool,
    reduces_motion: bool,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        Ok(Self {
            main_thread: MainThreadMarker::new().context("this is not the main thread")?,
            window: None,
            keys: None,
            held: Vec::new(),
            pointer: WindowPoint::ORIGIN,
            buttons: [Button::Left, Button::Middle, Button::Right].map(|button| (button, false)),
            is_active: false,
            hides_pointer: false,
            reduces_motion: false,
        })
    }

    pub fn monitor(&self) -> Option<WindowRect> {
        let size = NSScreen::mainScreen(self.main_thread)?.visibleFrame().size;
        Some(WindowRect::new(0, 0, size.width as i32, size.height as i32))
    }

    pub(super) fn window_options(&self) -> WindowOptions {
        WindowOptions::default()
    }

    pub(super) fn adopt(&mut self, window: &mut Window, _is_kiosk: bool) -> Result<()> {
        let (sender, receiver) = mpsc::channel();
        window.set_input_callback(Box::new(Keys(sender)));
        self.keys = Some(receiver);
        let application = NSApplication::sharedApplication(self.main_thread);
        let address = window.get_window_handle().addr();
        self.window =
            application.windows().iter().find(|it| Retained::as_ptr(it).addr() == address);
        // Quit would end the process at once. Closing the window lets unsaved work be kept.
        let menu = application.mainMenu().and_then(|bar| bar.itemAtIndex(0)?.submenu());
        for item in menu.iter().flat_map(|menu| menu.itemArray()) {
            if item.action() == Some(sel!(terminate:)) {
                // SAFETY: `performClose:` is an action of every window, and the target outlives it.
                #[allow(unsafe_code)]
                unsafe {
                    item.setTarget(self.window.as_deref().map(AsRef::as_ref));
                    item.setAction(Some(sel!(performClose:)));
                }
            }
        }
        Ok(())
    }

    /// Only the main thread may draw. The system shows a spinning pointer when that is held up.
    pub(super) fn painter(&self) -> Option<super::busy::Painter> {
        None
    }

    pub(super) fn is_full_screen(&self) -> bool {
        self.window
            .as_ref()
            .is_some_and(|it| it.styleMask().contains(NSWindowStyleMask::FullScreen))
    }

    pub(super) fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        let window = self.window.as_ref().context("Full screen is not to be had here")?;
        if is_on != self.is_full_screen() {
            window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
            window.toggleFullScreen(None);
        }
        Ok(())
    }

    pub(super) fn bell(&self) {
        NSBeep();
    }

    pub(super) fn wait(&mut self, longest: Duration) -> Result<()> {
        std::thread::sleep(longest.min(POLL));
        Ok(())
    }

    pub(super) fn happenings(&mut self, window: &mut Window) -> Result<Vec<Happening>> {
        window.update();
        let mut happenings = Vec::from_iter(self.keys.iter().flat_map(Receiver::try_iter));
        happenings.iter_mut().for_each(|happening| self.follow_modifiers(happening));
        let is_active = self.window.as_ref().is_none_or(|window| window.isKeyWindow());
        if std::mem::replace(&mut self.is_active, is_active) != is_active {
            self.held.clear();
            happenings.extend([Happening::Blurred, Happening::Exposed]);
        }
        self.follow_pointer(window, &mut happenings);
        let reduces_motion =
            NSWorkspace::sharedWorkspace().accessibilityDisplayShouldReduceMotion();
        if std::mem::replace(&mut self.reduces_motion, reduces_motion) != reduces_motion {
            happenings.push(Happening::ReducedMotion(reduces_motion));
        }
        // By now the window has gone, so not even a kiosk can stay.
        if !window.is_open() {
            happenings.push(Happening::Ending);
        }
        Ok(happenings)
    }

    fn modifiers(&self) -> Modifiers {
        self.held.iter().map(|&(_, modifier)| modifier).collect()
    }

    fn follow_modifiers(&mut self, happening: &mut Happening) {
        match happening {
            Happening::KeyDown(press) => {
                press.modifiers = self.modifiers();
                press.has_alt_graph = press.modifiers - Modifiers::SHIFT == Modifiers::ALT;
                if let Name::Modifier(modifier) = press.name {
                    self.held.push((press.code, modifier));
                }
            }
            Happening::KeyUp(code) => self.held.retain(|(held, _)| held != code),
            _ => {}
        }
    }

    fn follow_pointer(&mut self, window: &mut Window, happenings: &mut Vec<Happening>) {
        let is_inside =
            self.is_active && window.get_unscaled_mouse_pos(MouseMode::Discard).is_some();
        // Hiding the pointer hides it everywhere, and each call is counted.
        if std::mem::replace(&mut self.hides_pointer, is_inside) != is_inside {
            window.set_cursor_visibility(!is_inside);
        }
        let (at, modifiers) = (window.get_unscaled_mouse_pos(MouseMode::Pass), self.modifiers());
        let at = at.map_or(self.pointer, |(x, y)| WindowPoint::new(x as i32, y as i32));
        if std::mem::replace(&mut self.pointer, at) != at {
            happenings.push(Happening::Pointer(Action::Move, at, modifiers));
        }
        if let Some((across, away)) = window.get_scroll_wheel() {
            let sign = |turn: f32| if turn == 0.0 { 0 } else { turn.signum() as i32 };
            happenings.push(Happening::wheel(at, (sign(across), sign(away)), modifiers));
        }
        for (button, was_down) in &mut self.buttons {
            let is_down = match button {
                Button::Left => window.get_mouse_down(MouseButton::Left),
                Button::Right => window.get_mouse_down(MouseButton::Right),
                Button::Middle => {
                    (is_inside || *was_down) && NSEvent::pressedMouseButtons() & 1 << 2 != 0
                }
            };
            if std::mem::replace(was_down, is_down) != is_down {
                let action = if is_down { Action::Press } else { Action::Release };
                happenings.push(Happening::Pointer(action(*button), at, modifiers));
            }
        }
    }

    pub(super) fn present(
        &mut self,
        window: &mut Window,
        picture: &Picture,
        _damage: &[WindowRect],
    ) -> Result<()> {
        let (width, height) = (picture.width as usize, picture.height as usize);
        Ok(window.update_with_buffer(&picture.pixels, width, height)?)
    }
}

/// minifb's callbacks, which unlike its polling lose no key.
struct Keys(Sender<Happening>);

impl InputCallback for Keys {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            _ = self.0.send(Happening::Typed(character));
        }
    }

    fn set_key_state(&mut self, physical: Physical, is_down: bool) {
        let (code, name, modifiers) = (physical as u32, name(physical), Modifiers::empty());
        let press = Press { code, name, modifiers, has_alt_graph: false };
        _ = self.0.send(if is_down { Happening::KeyDown(press) } else { Happening::KeyUp(code) });
    }
}

fn name(physical: Physical) -> Name {
    use Physical as P;
    let after =
        |first: Physical, count| (physical as u8).checked_sub(first as u8).filter(|&n| n < count);
    if let Some(place) = after(P::A, 26) {
        return Name::Letter(char::from(b'a' + place));
    }
    Name::Key(match physical {
        P::Space => return Name::Letter(' '),
        P::LeftShift | P::RightShift => return Name::Modifier(Modifiers::SHIFT),
        P::LeftAlt | P::RightAlt => return Name::Modifier(Modifiers::ALT),
        // Cmd does what Ctrl does elsewhere.
        P::LeftCtrl | P::RightCtrl | P::LeftSuper | P::RightSuper => {
            return Name::Modifier(Modifiers::CTRL);
        }
        P::Enter | P::NumPadEnter => Key::Enter,
        P::Escape => Key::Escape,
        P::Tab => Key::Tab,
        P::Backspace => Key::Backspace,
        P::Insert | P::NumPad0 => Key::Insert,
        P::Delete | P::NumPadDot => Key::Delete,
        P::Home | P::NumPad7 => Key::Home,
        P::End | P::NumPad1 => Key::End,
        P::PageUp | P::NumPad9 => Key::PageUp,
        P::PageDown | P::NumPad3 => Key::PageDown,
        P::Up | P::NumPad8 => Key::Up,
        P::Down | P::NumPad2 => Key::Down,
        P::Left | P::NumPad4 => Key::Left,
        P::Right | P::NumPad6 => Key::Right,
        P::NumPad5 => Key::Keypad5,
        _ => return after(P::F1, 12).map_or(Name::Other, |n| Name::Key(Key::Function(n + 1))),
    })
}
