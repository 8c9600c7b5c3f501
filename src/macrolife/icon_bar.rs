//! The icon bar, with the disc on its left and the applications on its right.

use super::command::Command;
use super::menus::Root;
use super::skin::{self, BLACK, LINE, PALE_GREY, SCREEN};
use crate::gfx::{Align, Canvas, Point, Rect};

const BAR: Rect = SCREEN.bounds().bottom_edge(66);
const SIDE: i32 = 34;
const GAP: i32 = 8;

/// An icon on the bar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Disc,
    MacroLife,
    Help,
    TaskManager,
}

impl Icon {
    const ALL: [Self; 4] = [Self::Disc, Self::MacroLife, Self::Help, Self::TaskManager];

    /// The icon at a point, or near enough for a finger.
    pub fn at(at: Point) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|icon| icon.rect().trimmed(-GAP / 2, -GAP, -GAP / 2, -LINE).contains(at))
    }

    fn rect(self) -> Rect {
        let from_right = |place: i32| BAR.right() - place * (SIDE + GAP);
        let (x, drop) = match self {
            Self::Disc => (GAP, 8),
            Self::MacroLife => (from_right(3), 20),
            Self::Help => (from_right(2), 20),
            Self::TaskManager => (from_right(1), 20),
        };
        Rect::new(x, BAR.y + drop, SIDE, SIDE)
    }

    /// What Select or Adjust on it does. Without a command they open its menu.
    pub fn command(self) -> Option<Command> {
        match self {
            Self::Disc => Some(Command::ShowDirectory(String::new())),
            Self::MacroLife => Some(Command::ShowPlane),
            Self::Help => Some(Command::ShowInteractiveHelp),
            Self::TaskManager => None,
        }
    }

    /// The menu that it has.
    pub fn menu(self) -> Option<Root> {
        match self {
            Self::MacroLife => Some(Root::IconBar),
            Self::TaskManager => Some(Root::TaskManager),
            Self::Disc | Self::Help => None,
        }
    }
}

/// Draws the bar and its icons.
pub fn draw(canvas: &mut Canvas) {
    canvas.fill(BAR, PALE_GREY);
    canvas.fill(BAR.top_edge(1), BLACK);
    let pictures =
        [("Disc", "disc"), ("MacroLife", "macrolife"), ("Help", "help"), ("Task Manager", "acorn")];
    for (icon, (label, picture)) in Icon::ALL.into_iter().zip(pictures) {
        skin::sprite_in(canvas, picture, icon.rect());
        canvas.control(icon.rect(), label);
    }
    skin::write(
        canvas,
        Icon::Disc.rect().bottom_edge(LINE).offset(0, LINE),
        Align::Centre,
        BLACK,
        "Disc",
    );
}
