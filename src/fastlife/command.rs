//! Everything that FastLife can be told to do, and the menus and keys that say so.

use super::field::FIELD;
use super::help;
use super::views::Motion;
use crate::life::Cell;
use crate::ui::{Event, Item, Key, Menu};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Command {
    Open(Commands),
    /// Abandons whatever is half done.
    Cancel,
    Go,
    Stop,
    Step,
    Undo,
    Clear,
    Swap,
    Plot,
    Zoom,
    Xpand,
    Move(Motion),
    /// Centres the Magnify Window on a cell, and zooms.
    ZoomTo(Cell),
    /// Toggles a cell. With the button `held`, dragging then draws a line.
    Enter {
        cell: Cell,
        held: bool,
    },
    DragTo(Cell),
    /// Asks for an AREA.
    Select(Operation),
    /// Gives a corner or a POSITION.
    Pick(Cell),
    StartOver,
    Relative,
    Absolute,
    Catalogue,
    TurnPage(i32),
    /// Reads the image with this place in the catalogue.
    Read(usize),
    /// Accepts the typed line, or else its default.
    Answer,
    Replace,
    Rename,
    ToggleTrace,
    Back,
    Forward,
    NextVariation,
    SaveVariation,
    EndVary,
    Help(&'static help::Page),
    SaveAndQuit,
    Quit,
}

/// What is done with an AREA.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operation {
    Yank,
    Copy,
    Blank,
    Write,
    Rotate,
    Vary,
}

/// A Command Menu that is always the same.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Commands {
    Main,
    Area,
    Paste,
    Trace,
    Xtra,
    Vary,
    Quit,
}

pub const PLACEMENTS: &[(&str, Command)] =
    &[("Relative", Command::Relative), ("Absolute", Command::Absolute)];
pub const REPLACE: &[(&str, Command)] = &[("Yes", Command::Replace), ("No", Command::Rename)];
/// Letters spell a name in the catalogue, so its menu is labelled with other keys.
pub const PAGING: &[(&str, Command)] =
    &[("PgUp", Command::TurnPage(-1)), ("PgDn", Command::TurnPage(1)), ("Esc", Command::Cancel)];

impl Commands {
    pub fn menu(self) -> Menu<Command> {
        use Command::*;
        match self {
            Self::Main => menu(
                "",
                &[
                    ("Go", Go),
                    ("Step", Step),
                    ("Area", Open(Self::Area)),
                    ("Paste", Open(Self::Paste)),
                    ("Undo", Undo),
                    ("Read", Catalogue),
                    ("Write", Select(Operation::Write)),
                    ("Zoom", Zoom),
                    ("Trace", Open(Self::Trace)),
                    ("Xtra", Open(Self::Xtra)),
                    ("Help", Help(&help::CONTENTS)),
                    ("Quit", Open(Self::Quit)),
                ],
            ),
            Self::Area => menu(
                "AREA",
                &[
                    ("Yank", Select(Operation::Yank)),
                    ("Copy", Select(Operation::Copy)),
                    ("Blank", Select(Operation::Blank)),
                ],
            ),
            Self::Paste => menu("PASTE the save buffer", PLACEMENTS),
            Self::Trace => menu(
                "TRACE",
                &[("Toggle", ToggleTrace), ("Back", Back), ("Forward", Forward), ("Quit", Cancel)],
            ),
            Self::Xtra => menu(
                "XTRA",
                &[
                    ("Clear", Clear),
                    ("Swap", Swap),
                    ("Xpand", Xpand),
                    ("Rotate", Select(Operation::Rotate)),
                    ("Plot", Plot),
                    ("Vary", Select(Operation::Vary)),
                ],
            ),
            Self::Vary => menu(
                "VARY",
                &[
                    ("Next", NextVariation),
                    ("Continue", Go),
                    ("Save", SaveVariation),
                    ("Quit", EndVary),
                ],
            ),
            Self::Quit => {
                menu("QUIT", &[("Save", SaveAndQuit), ("Discard", Quit), ("Cancel", Cancel)])
            }
        }
    }
}

pub fn menu(title: impl Into<String>, items: &[(&str, Command)]) -> Menu<Command> {
    Menu::new(title, items.iter().map(|&(label, command)| Item::new(label, command)))
}

pub fn help_menu() -> Menu<Command> {
    let pages = help::PAGES.iter().map(|page| Item::new(page.name, Command::Help(page)));
    Menu::new("", pages.chain([Item::new("Quit", Command::Cancel)]))
}

/// What a key of the cursor pad does, wherever the field is on show.
pub fn motion(key: Key, event: Event) -> Option<Motion> {
    if event.ctrl() {
        let last = FIELD.bottom_right();
        let centre = match key {
            Key::Home => Cell::ORIGIN,
            Key::PageUp => Cell::new(last.x, 0),
            Key::End => Cell::new(0, last.y),
            Key::PageDown => last,
            Key::Left => FIELD.centre(),
            _ => return None,
        };
        return Some(Motion::WindowTo(centre));
    }
    let (cursor, window) = if event.shift() { (10, 1) } else { (1, 10) };
    match key {
        Key::Keypad5 => Some(Motion::CursorToMiddle),
        Key::Home => Some(Motion::WindowBy(-window, 0)),
        Key::End => Some(Motion::WindowBy(window, 0)),
        Key::PageUp => Some(Motion::WindowBy(0, -window)),
        Key::PageDown => Some(Motion::WindowBy(0, window)),
        _ => key.direction().map(|(dx, dy)| Motion::CursorBy(dx * cursor, dy * cursor)),
    }
}
