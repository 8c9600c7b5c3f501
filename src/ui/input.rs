//! What a person does, once the workspace has cleaned it up.
//!
//! A program can rely on three things: the pointer has moved to a place before a button is pressed
//! there; only one button is down at a time; and every press is followed by its release.

use crate::gfx::Point;

/// A time on the program's clock, or a length of time.
pub type Millis = u64;

/// A mouse button.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Button {
    Left,
    Middle,
    Right,
}

bitflags::bitflags! {
    /// The keys that are held down with a press or another key.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Modifiers: u8 {
        const SHIFT = 1;
        const CTRL = 2;
        const ALT = 4;
    }
}

/// A key that programs can be told of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Key {
    /// A character as typed. Under Ctrl or Alt, a letter is in lower case.
    Char(char),
    Enter,
    Escape,
    Tab,
    Backspace,
    Insert,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Up,
    Down,
    Left,
    Right,
    Keypad5,
    /// Alt, pressed and let go with no other key.
    Alt,
    /// Function keys belong to the frame, except that Alt+F4 reaches the program.
    Function(u8),
}

impl Key {
    /// Which way an arrow key points.
    pub fn direction(self) -> Option<(i32, i32)> {
        match self {
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }
}

/// One thing done with the keyboard or mouse.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Action {
    Key(Key),
    Move,
    Press(Button),
    Release(Button),
}

/// An action, with where and when it happened.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub action: Action,
    /// Where the pointer is. It is always on the screen.
    pub at: Point,
    pub modifiers: Modifiers,
    /// Whether this is the second press of a double click.
    pub double: bool,
    pub now: Millis,
}

impl Event {
    /// Whether Shift is down.
    pub fn shift(self) -> bool {
        self.modifiers.contains(Modifiers::SHIFT)
    }

    /// Whether Ctrl is down.
    pub fn ctrl(self) -> bool {
        self.modifiers.contains(Modifiers::CTRL)
    }

    /// Whether Alt is down.
    pub fn alt(self) -> bool {
        self.modifiers.contains(Modifiers::ALT)
    }

    /// The character that this types, unless Ctrl or Alt makes it a command.
    pub fn typed(self) -> Option<char> {
        match self.action {
            Action::Key(Key::Char(character)) if !self.ctrl() && !self.alt() => Some(character),
            _ => None,
        }
    }
}
