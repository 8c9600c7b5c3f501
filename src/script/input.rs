//! Input, whether a person's or a script's.

use crate::frame::Place;
use crate::ui::{Action, Modifiers};

/// Something done with the keyboard or pointer, as it comes.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub action: Action,
    pub at: Place,
    pub modifiers: Modifiers,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Origin {
    /// A mouse or a key.
    Person,
    /// The finger with this number, whose presses are of the left button.
    Touch(u32),
    /// A key that is being held down.
    Repeat,
    /// A script says outright which presses are the second of a double click.
    Script { double: bool, is_tour: bool },
}
