//! The icon bar, with the disc and Apps on its left and the applications on its right.

use super::command::Command;
use super::dialogue::Subject;
use super::filer::APPS;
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
    Apps,
    MacroLife,
    Help,
    Palette,
    TaskManager,
}

impl Icon {
    /// The icons on the bar. MacroLife's is there only while it `is_loaded`.
    fn all(is_loaded: bool) -> impl Iterator<Item = Self> {
        let all =
            [Self::Disc, Self::Apps, Self::MacroLife, Self::Help, Self::Palette, Self::TaskManager];
        all.into_iter().filter(move |&icon| is_loaded || icon != Self::MacroLife)
    }

    /// The icon at a point, or near enough for a finger.
    pub fn at(at: Point, is_loaded: bool) -> Option<Self> {
        Self::all(is_loaded)
            .find(|icon| icon.rect().trimmed(-GAP / 2, -GAP, -GAP / 2, -LINE).contains(at))
    }

    fn label_and_picture(self) -> (&'static str, &'static str) {
        match self {
            Self::Disc => ("Disc", "disc"),
            Self::Apps => ("Apps", "apps"),
            Self::MacroLife => ("MacroLife", "macrolife"),
            Self::Help => ("Help", "help"),
            Self::Palette => ("Palette", "palette"),
            Self::TaskManager => ("Task Manager", "acorn"),
        }
    }

    fn rect(self) -> Rect {
        let from_right = |place: i32| BAR.right() - place * (SIDE + GAP);
        let (x, drop) = match self {
            Self::Disc => (GAP, 8),
            Self::Apps => (SIDE + 2 * GAP, 8),
            Self::MacroLife => (from_right(4), 20),
            Self::Help => (from_right(3), 20),
            Self::Palette => (from_right(2), 20),
            Self::TaskManager => (from_right(1), 20),
        };
        Rect::new(x, BAR.y + drop, SIDE, SIDE)
    }

    /// What Select or Adjust on it does. Without a command they open its menu.
    pub fn command(self) -> Option<Command> {
        match self {
            Self::Disc => Some(Command::ShowDirectory(String::new())),
            Self::Apps => Some(Command::ShowDirectory(APPS.into())),
            Self::Palette => Some(Command::Ask(Subject::Palette)),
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
            Self::Disc | Self::Apps | Self::Help | Self::Palette => None,
        }
    }
}

/// Draws the bar and its icons.
pub fn draw(canvas: &mut Canvas, is_loaded: bool) {
    canvas.fill(BAR, PALE_GREY);
    canvas.fill(BAR.top_edge(1), BLACK);
    for icon in Icon::all(is_loaded) {
        let ((label, picture), rect) = (icon.label_and_picture(), icon.rect());
        skin::sprite_in(canvas, picture, rect);
        canvas.control(rect, label);
        if matches!(icon, Icon::Disc | Icon::Apps) {
            skin::write(
                canvas,
                rect.bottom_edge(LINE).offset(0, LINE),
                Align::Centre,
                BLACK,
                label,
            );
        }
    }
}
