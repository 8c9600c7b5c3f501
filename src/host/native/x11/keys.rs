//! The keyboard.
//!
//! minifb says nothing of a key that it has no name for, as are all the letters of a Cyrillic
//! layout. So keys are heard here, through XInput, which keeps them from minifb. Each press is then
//! passed on to it, to learn what Xlib says it types, dead keys and Compose included.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use anyhow::Result;
use minifb::{InputCallback, Window};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::XIEventMask;
use x11rb::protocol::xproto::{
    ConnectionExt as _, EventMask, KEY_PRESS_EVENT, KeyButMask, KeyPressEvent,
};
use xkeysym::key;

use super::link::Link;
use crate::host::native::Happening;
use crate::host::native::keyboard::{Name, Press};
use crate::ui::{Key, Modifiers};

/// Each row of QWERTY's letters, with the code of its first key.
const QWERTY: [(usize, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

pub fn events() -> XIEventMask {
    XIEventMask::KEY_PRESS | XIEventMask::KEY_RELEASE
}

pub fn modifiers(state: u32) -> Modifiers {
    let masks = [
        (KeyButMask::SHIFT, Modifiers::SHIFT),
        (KeyButMask::CONTROL, Modifiers::CTRL),
        (KeyButMask::MOD1, Modifiers::ALT),
    ];
    masks.into_iter().filter(|&(mask, _)| state & u32::from(mask) != 0).map(|it| it.1).collect()
}

/// The characters that minifb has given. Clones share them.
#[derive(Clone, Default)]
struct Typed(Rc<RefCell<VecDeque<char>>>);

impl InputCallback for Typed {
    fn add_char(&mut self, code: u32) {
        self.0.borrow_mut().extend(char::from_u32(code));
    }
}

#[derive(Default)]
pub struct Keys {
    /// Each key's name by its code, or nothing until the layout has been read.
    names: Vec<Name>,
    typed: Typed,
}

impl Keys {
    pub fn adopt(&self, window: &mut Window) {
        window.set_input_callback(Box::new(self.typed.clone()));
    }

    pub fn has_typed(&self) -> bool {
        !self.typed.0.borrow().is_empty()
    }

    pub fn take_typed(&self, happenings: &mut Vec<Happening>) {
        happenings.extend(self.typed.0.take().into_iter().map(Happening::Typed));
    }

    pub fn follow(
        &mut self,
        link: &Link,
        window: &mut Window,
        event: &Event,
        happenings: &mut Vec<Happening>,
    ) -> Result<()> {
        match event {
            Event::MappingNotify(_) => self.names.clear(),
            Event::XinputKeyPress(key) => {
                self.take_typed(happenings);
                let state = key.mods.effective | u32::from(key.group.effective) << 13;
                happenings.push(Happening::KeyDown(self.press(link, key.detail, state)?));
                let copy = KeyPressEvent {
                    response_type: KEY_PRESS_EVENT,
                    detail: key.detail as u8,
                    time: key.time,
                    root: link.root,
                    event: link.window,
                    state: (state as u16).into(),
                    same_screen: true,
                    ..Default::default()
                };
                // With no mask, it goes to the client that made the window.
                link.connection
                    .send_event(false, link.window, EventMask::NO_EVENT, copy)?
                    .check()?;
                window.update();
                if !self.has_typed() {
                    // Xlib queues a composed character as another event.
                    window.update();
                }
                self.take_typed(happenings);
            }
            // Another program sent this one, and minifb has it too, perhaps with others after it.
            Event::KeyPress(key) => {
                let press = self.press(link, key.detail.into(), key.state.into())?;
                window.update();
                let is_text = matches!(press.name, Name::Letter(_) | Name::Other);
                let typed = self.typed.0.borrow_mut().pop_front_if(|c| is_text || c.is_control());
                happenings.push(Happening::KeyDown(press));
                happenings.extend(typed.map(Happening::Typed));
            }
            Event::XinputKeyRelease(key) => happenings.push(Happening::KeyUp(key.detail)),
            Event::KeyRelease(key) => happenings.push(Happening::KeyUp(key.detail.into())),
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, link: &Link, code: u32, state: u32) -> Result<Press> {
        if self.names.is_empty() {
            self.names = read_layout(link)?;
        }
        Ok(Press {
            code,
            name: self.names.get(code as usize).copied().unwrap_or(Name::Other),
            modifiers: modifiers(state),
            has_alt_graph: state & u32::from(KeyButMask::MOD5) != 0,
        })
    }
}

/// Names each key by what it is in the first layout.
fn read_layout(link: &Link) -> Result<Vec<Name>> {
    let setup = link.connection.setup();
    let (first, count) = (setup.min_keycode, setup.max_keycode - setup.min_keycode + 1);
    let map = link.connection.get_keyboard_mapping(first, count)?.reply()?;
    let mut names = vec![Name::Other; 256];
    let keys = map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1));
    for (slot, symbols) in names[first.into()..].iter_mut().zip(keys) {
        *slot = name(symbols[0]);
    }
    let places = || QWERTY.into_iter().flat_map(|(code, row)| (code..).zip(row.chars()));
    if !places().any(|(code, _)| matches!(names[code], Name::Letter(_))) {
        for (code, letter) in places() {
            names[code] = Name::Letter(letter);
        }
    }
    Ok(names)
}

fn name(symbol: u32) -> Name {
    Name::Key(match symbol {
        key::a..=key::z | key::space => return Name::Letter(char::from(symbol as u8)),
        key::Shift_L | key::Shift_R => return Name::Modifier(Modifiers::SHIFT),
        key::Control_L | key::Control_R => return Name::Modifier(Modifiers::CTRL),
        key::Alt_L | key::Alt_R => return Name::Modifier(Modifiers::ALT),
        key::F1..=key::F12 => Key::Function((symbol - key::F1 + 1) as u8),
        key::Return | key::KP_Enter => Key::Enter,
        key::Escape => Key::Escape,
        key::Tab => Key::Tab,
        key::BackSpace => Key::Backspace,
        key::Insert | key::KP_Insert => Key::Insert,
        key::Delete | key::KP_Delete => Key::Delete,
        key::Home | key::KP_Home => Key::Home,
        key::End | key::KP_End => Key::End,
        key::Prior | key::KP_Prior => Key::PageUp,
        key::Next | key::KP_Next => Key::PageDown,
        key::Up | key::KP_Up => Key::Up,
        key::Down | key::KP_Down => Key::Down,
        key::Left | key::KP_Left => Key::Left,
        key::Right | key::KP_Right => Key::Right,
        key::KP_Begin => Key::Keypad5,
        _ => return Name::Other,
    })
}
