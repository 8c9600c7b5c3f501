//! What FastLife is waiting for.

use super::catalogue::Catalogue;
use super::command::{self, Command, Commands, Operation};
use super::dos::Dos;
use super::files::{Name, Saving};
use super::{help, title};
use crate::life::{Area, Block, Cell};
use crate::program::{Destination, Pace, Sequence};
use crate::ui::{LineEditor, Menu, Millis};

pub enum Mode {
    Menu(Commands),
    /// The left button is down, and was last over this cell.
    Drawing(Cell),
    Running(Pace),
    Selecting(Selection),
    Prompt(Prompt),
    Catalogue(Catalogue),
    /// An image has been read, and is to go in as Relative or Absolute.
    Read {
        name: String,
        image: Block,
    },
    /// The name is taken.
    Replace {
        name: Name,
        saving: Saving,
    },
    Help(&'static help::Page),
    /// The PC is counting its memory.
    StartUp(Sequence, Destination),
    Dos(Dos),
    Title(Sequence),
}

impl Mode {
    pub const MAIN: Self = Self::Menu(Commands::Main);

    pub fn title(now: Millis) -> Self {
        Self::Title(Sequence::begin(now, title::LENGTH))
    }

    /// What follows a start-up or the title page.
    pub fn sequel(&self, now: Millis) -> Self {
        match self {
            Self::StartUp(_, Destination::Shell) => Self::Dos(Dos::after_start_up()),
            Self::StartUp(_, Destination::Program) => Self::title(now),
            _ => Self::MAIN,
        }
    }

    /// Whether FastLife has yet to start.
    pub fn is_outside(&self) -> bool {
        matches!(self, Self::StartUp(..) | Self::Dos(_) | Self::Title(_))
    }

    /// The Command Menu, if there is one.
    pub fn menu(&self) -> Option<Menu<Command>> {
        Some(match self {
            Self::Menu(commands) => commands.menu(),
            Self::Drawing(_) => Commands::Main.menu(),
            Self::Catalogue(catalogue) => {
                let is_paged = catalogue.page().1 > 1;
                command::menu("READ", &command::PAGING[if is_paged { 0 } else { 2 }..])
            }
            Self::Read { name, .. } => command::menu(format!("READ {name}"), command::PLACEMENTS),
            Self::Replace { saving, .. } => command::menu(saving.title(), command::REPLACE),
            Self::Help(_) => command::help_menu(),
            Self::Running(_) | Self::Selecting(_) | Self::Prompt(_) => return None,
            Self::StartUp(..) | Self::Dos(_) | Self::Title(_) => return None,
        })
    }

    /// What an upper-case letter or the right button goes on to pick.
    pub fn first_item(&self) -> Option<Command> {
        match self {
            Self::Catalogue(_) => Some(Command::Read(0)),
            _ => self.menu()?.items.first()?.command,
        }
    }
}

/// A POSITION, AREA or RANGE that is being given.
pub struct Selection {
    pub purpose: Purpose,
    /// The beginning corner.
    pub first: Option<Cell>,
    /// Where the mouse pointer or the Magnify Cursor is, whichever moved last.
    pub aim: Cell,
}

pub enum Purpose {
    Area(Operation),
    /// How far Vary is to move this AREA.
    Range(Block),
    /// Where this is to go.
    Position(Block),
}

impl Selection {
    /// The cells between the beginning corner and the aim.
    pub fn area(&self) -> Option<Area> {
        self.first.map(|first| Area::spanning(first, self.aim))
    }
}

/// A question that is answered with a typed line.
pub struct Prompt {
    pub question: Question,
    pub default: String,
    pub editor: LineEditor,
}

pub enum Question {
    Interval,
    Phases { area: Block, range: Cell },
    Name(Saving),
}

impl Prompt {
    /// More than any right answer needs, so that a long one is refused instead of being cut short.
    const CAPACITY: usize = 20;

    pub fn new(question: Question, default: impl ToString) -> Self {
        Self { question, default: default.to_string(), editor: LineEditor::new("", Self::CAPACITY) }
    }

    /// The same question, with nothing typed.
    pub fn again(self) -> Self {
        Self::new(self.question, self.default)
    }

    pub fn answer(&self) -> &str {
        match self.editor.text().trim() {
            "" => &self.default,
            typed => typed,
        }
    }

    /// The answer as a number from 1 to `most`, or else the complaint.
    pub fn number(&self, most: u32) -> Result<u32, String> {
        let number = self.answer().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| format!("Type a whole number from 1 to {most}"))
    }
}
